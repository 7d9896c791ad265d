"""One hand at a time, in the standard order. These are the public functions, with nothing in front."""

cdef const LookupTables* T = tables()
cdef tuple CARDS = DECK
cdef list READY = [[None] * (kind._count + 1) for kind in RANK_TYPES.values()]


cdef object new_rank(int order, int number):
    rank = (<list>READY[order])[number]
    if rank is None:
        rank = READY[order][number] = int.__new__(RANK_TYPES[ORDERS[order]], number)
    return rank


cdef int plain_rank(object cards) noexcept:
    """0 unless these are plainly five to seven cards."""
    cdef CardList hand
    if read_plain(T, cards, &hand) and 5 <= hand.held.count <= 7:
        return rank_best_five(T, &T.orders[STANDARD], &hand.held)
    return 0


cdef inline int quick_rank(object cards) noexcept:
    """The same, with the commonest kinds of hand in straight code."""
    cdef HandKey held = no_cards()
    if read_ints(T, cards, 7, &held):
        return rank_best_five(T, &T.orders[STANDARD], &held)
    if read_ints(T, cards, 5, &held):
        return rank_best_five(T, &T.orders[STANDARD], &held)
    if read_letters(T, cards, 7, 2, &held) or read_letters(T, cards, 7, 3, &held):
        return rank_best_five(T, &T.orders[STANDARD], &held)
    return plain_rank(cards)


cdef int checked_rank(object cards) except 0:
    cdef int number = plain_rank(cards)
    if not number:
        raise RuntimeError("a hand that was read as valid is not")
    return number


def rank(cards, /):
    """The rank of the best five of 5 to 7 cards: 1 to 7462, and higher wins.

    Raises `CardError` or `CountError`.
    """
    cdef int number = quick_rank(cards)
    if not number:
        number = checked_rank(read_hand(cards))
    return new_rank(STANDARD, number)


def compare(a, b, /):
    """1 if hand `a` wins, -1 if `b` does, and 0 for a tie. The two may share cards.

    Raises `CardError` or `CountError`.
    """
    cdef int first = quick_rank(a), second = quick_rank(b)
    if not first or not second:
        a, b = read_two_hands(a, b)
        first, second = checked_rank(a), checked_rank(b)
    return <int>(first > second) - <int>(first < second)


cdef int read_any(object cards, CardList* hand) except -1:
    return 0 if read_plain(T, cards, hand) else read_checked(T, read_cards(cards), hand)


def parse_cards(cards, /):
    """The cards as a tuple of `Card`, in the order given. A card may come only once. Raises `CardError`."""
    cdef CardList hand
    cdef int i
    read_any(cards, &hand)
    return tuple([CARDS[hand.cards[i]] for i in range(hand.held.count)])


def card_bytes(cards, /):
    """The same as `parse_cards`, a byte a card."""
    cdef CardList hand
    read_any(cards, &hand)
    return PyBytes_FromStringAndSize(<const char*>hand.cards, hand.held.count)
