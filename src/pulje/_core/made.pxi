"""What a hold'em hand has made and draws to. `made` and `draws` are the public functions."""

cdef enum:  # as in Made and Draw
    NOTHING, ACE_HIGH, WEAK_PAIR, MIDDLE_PAIR, UNDERPAIR, TOP_PAIR, OVERPAIR, TWO_PAIR, TRIPS, SET
    STRAIGHT, FLUSH, FULL_HOUSE, FOUR_OF_A_KIND, STRAIGHT_FLUSH
    FLUSH_DRAW = 16
    OPEN_ENDED = 32
    GUTSHOT = 64
    BACKDOOR_FLUSH = 128
    OVERCARDS = 256


cdef enum:  # the lowest rank of each
    FIRST_STRAIGHT = 5854
    FIRST_FLUSH = 5864
    FIRST_FULL_HOUSE = 7141
    FIRST_FOUR_OF_A_KIND = 7297
    FIRST_STRAIGHT_FLUSH = 7453


cdef enum:
    ACE = 1 << 12


cdef tuple MADE, DRAWS  # the members of the two enums, by number
cdef Ranker HOLDEM = None


cdef int load_holdem() except -1:
    global MADE, DRAWS, HOLDEM
    from pulje._orders import made
    MADE = tuple(made.Made)
    DRAWS = tuple([made.Draw(flags) for flags in range(0, 2 * OVERCARDS, FLUSH_DRAW)])
    HOLDEM = Ranker(made.HOLDEM)
    return 0


cdef inline int rank_of(const HandKey* hole, const HandKey* board) noexcept nogil:
    cdef HandKey both = HandKey(
        hole.key + board.key, hole.mask | board.mask, hole.product * board.product, 2 + board.count
    )
    return rank_best_five(T, &T.orders[STANDARD], &both)


cdef inline uint32_t paired_ranks(uint64_t mask) noexcept nogil:
    cdef uint64_t either = mask | mask >> 2 * SUIT_BITS, both = mask & mask >> 2 * SUIT_BITS
    return (either & either >> SUIT_BITS | both | both >> SUIT_BITS) & RANK_MASK


cdef inline bint has_four(uint64_t mask) noexcept nogil:
    mask &= mask >> 2 * SUIT_BITS
    return mask & mask >> SUIT_BITS != 0


cdef inline int by_ranks(const HandKey* hole, const HandKey* board) noexcept nogil:
    """The classes below a straight."""
    cdef uint32_t own = ranks_in(hole.mask), shared = ranks_in(board.mask), hit = own & shared
    cdef bint pocket = not own & own - 1
    cdef uint32_t above = shared & -((own if pocket else hit) << 1)
    cdef int higher = (above != 0) + (above & above - 1 != 0)  # of the board's ranks: none, one or more
    if pocket:
        if hit:
            return SET
        return OVERPAIR if not higher else UNDERPAIR if higher == 1 and shared != above else WEAK_PAIR
    if not hit:
        return ACE_HIGH if own & ACE else NOTHING
    if hit & paired_ranks(board.mask):
        return TRIPS
    if hit == own:
        return TWO_PAIR
    return TOP_PAIR if not higher else MIDDLE_PAIR if higher == 1 else WEAK_PAIR


cdef inline int made_of(const HandKey* hole, const HandKey* board) noexcept nogil:
    cdef int rank = rank_of(hole, board)
    if rank < FIRST_STRAIGHT or has_four(board.mask):
        return by_ranks(hole, board)
    if board.count == 5 and rank == rank_best_five(T, &T.orders[STANDARD], board):
        return by_ranks(hole, board)
    return (
        STRAIGHT + (rank >= FIRST_FLUSH) + (rank >= FIRST_FULL_HOUSE) + (rank >= FIRST_FOUR_OF_A_KIND)
        + (rank >= FIRST_STRAIGHT_FLUSH)
    )


cdef inline uint32_t with_low_ace(uint32_t ranks) noexcept nogil:
    return ranks << 1 | ranks >> 12


cdef inline uint32_t straights_in(uint32_t ranks) noexcept nogil:
    """A bit for the bottom card of each."""
    cdef uint32_t run = with_low_ace(ranks)
    run &= run >> 1
    return run & run >> 2 & run >> 3


cdef inline uint32_t completing(uint32_t ranks) noexcept nogil:
    """The ranks that have four neighbours in a row: all above, all below, or some on either side."""
    cdef uint32_t held = with_low_ace(ranks)
    cdef uint32_t two_above = held >> 1 & held >> 2, two_below = held << 1 & held << 2
    cdef uint32_t found = two_above & (two_below | held >> 3 & (held >> 4 | held << 1))
    found |= two_below & held << 3 & (held << 4 | held >> 1)
    return (found >> 1 | found << 12) & RANK_MASK


cdef inline int straight_draw(uint32_t own, uint32_t shared) noexcept nogil:
    cdef uint32_t outs = completing(own | shared), doubtful = outs & completing(shared), card, alone
    while doubtful:
        card = doubtful & -doubtful
        doubtful ^= card
        alone = straights_in(shared | card)
        if straights_in(own | shared | card) ^ alone < alone:  # no higher one than the board's own
            outs ^= card
    return OPEN_ENDED * (outs & outs - 1 != 0) | GUTSHOT * ((outs != 0) & (outs & outs - 1 == 0))


cdef inline int draws_of(const HandKey* hole, const HandKey* board) noexcept nogil:
    if board.count == 5:
        return 0
    cdef int rank = rank_of(hole, board), flags = 0
    cdef uint32_t own = ranks_in(hole.mask), shared = ranks_in(board.mask)
    cdef uint64_t held = suits_with(hole.key, 1), key = hole.key + board.key
    if rank < FIRST_FLUSH:
        flags = BACKDOOR_FLUSH * ((board.count == 3) & (held & suits_with(key, 3) != 0))
        flags = FLUSH_DRAW if held & suits_with(key, 4) else flags
    if rank < FIRST_STRAIGHT:
        flags |= straight_draw(own, shared)
    if (own & own - 1 != 0) & (own & -own > shared):
        flags |= OVERCARDS * (made_of(hole, board) <= ACE_HIGH)
    return flags


cdef int read_any_holdem(object hole, object board, HandKey* own, HandKey* shared) except -1:
    cdef CardList hole_cards, board_cards
    if HOLDEM is None:
        load_holdem()
    read_for_game(HOLDEM, hole, board, &hole_cards, &board_cards, False)
    own[0], shared[0] = hole_cards.held, board_cards.held
    return 0


cdef inline int classify(object hole, object board, bint drawing) except -1:
    cdef HandKey own = no_cards(), shared = no_cards(), slow_own, slow_shared
    cdef bint plain
    if HOLDEM is not None and read_ints(T, hole, 2, &own):
        plain = read_ints(T, board, 3, &shared) or read_ints(T, board, 4, &shared)
        if (plain or read_ints(T, board, 5, &shared)) and not own.mask & shared.mask:
            return draws_of(&own, &shared) if drawing else made_of(&own, &shared)
    read_any_holdem(hole, board, &slow_own, &slow_shared)  # other variables, so that those stay in registers
    return draws_of(&slow_own, &slow_shared) if drawing else made_of(&slow_own, &slow_shared)


def made(hole, board):
    """The `Made` of a hold'em hand on a board of 3 to 5 cards. Raises `CardError` or `CountError`."""
    cdef int number = classify(hole, board, False)
    return MADE[number]


def draws(hole, board):
    """The `Draw` flags of a hold'em hand on a board of 3 to 5 cards. Raises `CardError` or `CountError`."""
    cdef int flags = classify(hole, board, True)
    return DRAWS[flags // FLUSH_DRAW]
