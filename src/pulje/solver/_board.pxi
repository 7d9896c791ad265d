"""A board, and the rank that each hand has on it."""

cdef const LookupTables* T = tables()


cdef int read_board(object cards, bint preflop, HandKey* board) except -1:
    cdef CardList hand
    if cards is None:
        hand.held = no_cards()
    elif not read_plain(T, cards, &hand):
        with error_context("board"):
            read_checked(T, read_cards(cards), &hand)
    if not 3 <= hand.held.count <= 5:
        check_board(hand.held.count, preflop=preflop)
    board[0] = hand.held
    return 0


cdef void rank_every_hand(const HandKey* board, short* ranks) noexcept nogil:
    cdef HandKey one, both
    cdef int high, low
    for high in range(52):
        one = board[0]
        add_card(T, &one, high)
        for low in range(high):
            both = one
            add_card(T, &both, low)
            ranks[low] = 0
            if not board.mask & (T.bit[high] | T.bit[low]):
                ranks[low] = rank_best_five(T, &T.orders[STANDARD], &both)
        ranks += high


def ranks_on(board, /):
    cdef HandKey held
    read_board(board, False, &held)
    ranks = np.empty(COMBINATIONS, np.uint16)
    cdef unsigned short[::1] view = ranks
    with nogil:
        rank_every_hand(&held, <short*>&view[0])
    return ranks
