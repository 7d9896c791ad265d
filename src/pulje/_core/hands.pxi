"""Ranks one hand or one deal. These are the public functions and methods, with no Python in front."""

cdef tuple TYPES = tuple([RANK_TYPES[name] for name in ORDERS])
cdef tuple CARDS = None


cdef inline object rank_of_number(int order, int number):
    return new_rank(<PyObject*>PyTuple_GET_ITEM(TYPES, order), number)


cdef object card_object(int card):
    global CARDS
    if CARDS is None:
        from pulje._cards.card import DECK
        CARDS = DECK
    return CARDS[card]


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


cdef int slow_rank(object cards) except 0:
    from pulje._cards.reading import read_hand
    cdef int number = plain_rank(read_hand(cards))
    if not number:
        raise RuntimeError("a hand that was read as valid is not")
    return number


def rank(cards, /):
    """The rank of the best five of 5 to 7 cards: 1 to 7462, and higher wins.

    Raises `CardError` or `CountError`.
    """
    return rank_of_number(STANDARD, quick_rank(cards) or slow_rank(cards))


def compare(a, b, /):
    """1 if hand `a` wins, -1 if `b` does, and 0 for a tie. The two may share cards.

    Raises `CardError` or `CountError`.
    """
    cdef int first = quick_rank(a), second = quick_rank(b)
    if not first or not second:
        from pulje._cards.reading import read_two_hands
        a, b = read_two_hands(a, b)
        first, second = plain_rank(a), plain_rank(b)
    return <int>(first > second) - <int>(first < second)


cdef int read_any(object cards, CardList* hand) except -1:
    if read_plain(T, cards, hand):
        return 0
    from pulje._cards.reading import read_cards
    return read_checked(T, read_cards(cards), hand)


def parse_cards(cards, /):
    """The cards as a tuple of `Card`, in the order given. A card may come only once. Raises `CardError`."""
    cdef CardList hand
    cdef int i
    read_any(cards, &hand)
    return tuple([card_object(hand.cards[i]) for i in range(hand.held.count)])


def card_bytes(cards, /):
    """The same as `parse_cards`, a byte a card."""
    cdef CardList hand
    read_any(cards, &hand)
    return PyBytes_FromStringAndSize(<const char*>hand.cards, hand.held.count)


cdef uint64_t size_bits(sizes, int fewest, int most) except? 0:
    cdef uint64_t bits = 0
    cdef int size
    for size in sizes:
        if not fewest <= size <= most:
            raise ValueError(f"the tables cannot rank {size} cards here")
        bits |= <uint64_t>1 << size
    return bits


cdef Ranking ranking_of(spec) except *:
    """Refuses a description that the tables do not cover, so that no lookup can stray."""
    cdef Ranking game
    cdef int card, fewest = 5, most = 7
    game.high = ORDERS.index(spec.high)
    game.low = NO_ORDER if spec.low is None else ORDERS.index(spec.low)
    game.two_from_hole = spec.two_from_hole
    if game.high == EIGHT_OR_BETTER or game.low not in (NO_ORDER, EIGHT_OR_BETTER):
        raise ValueError("eight-or-better is the one low half that the tables cover")
    if game.high != STANDARD and (game.two_from_hole or game.low != NO_ORDER):
        raise ValueError(f"the tables cover {spec.high} only as the best of all cards, with no low half")
    if game.high == BADUGI:
        fewest = most = 4
    elif game.high == DEUCE_TO_SEVEN:
        most = 5
    if game.two_from_hole:
        game.hole_sizes, game.board_sizes = size_bits(spec.hole, 2, 6), size_bits(spec.board, 3, 5)
        most = 11
    else:
        game.hole_sizes, game.board_sizes = size_bits(spec.hole, 0, 7), size_bits(spec.board, 0, 7)
    game.total_sizes = size_bits(spec.total, fewest, most)
    game.lowest_card = range(52).index(spec.deck[0])
    game.missing = 0
    for card in range(game.lowest_card):
        game.missing |= T.bit[card]
    return game


cdef bint next_choice(int* chosen, int size, int count) noexcept:
    """Steps through the choices of `size` from `count`, in the order of `itertools.combinations`."""
    cdef int i = size - 1, j
    while i >= 0 and chosen[i] == count - size + i:
        i -= 1
    if i < 0:
        return False
    chosen[i] += 1
    for j in range(i + 1, size):
        chosen[j] = chosen[j - 1] + 1
    return True


cdef tuple by_significance(const uint8_t* cards, const int* chosen, tuple ranks):
    cdef list ordered = []
    cdef int rank, i, used = 0
    for rank in ranks:
        for i in range(len(ranks)):
            if cards[chosen[i]] >> 2 == rank and not used >> i & 1:
                used |= 1 << i
                ordered.append(card_object(cards[chosen[i]]))
                break
    return tuple(ordered)


cdef inline int quick_game_rank(const Ranking* game, object hole, object board) noexcept:
    """Ints in the sizes that games are usually shown down at, in straight code; 0 for all else."""
    cdef HandKey own = no_cards(), shared = no_cards()
    cdef const uint16_t* row
    cdef int i
    if game.two_from_hole:
        if read_ints(T, board, 5, &shared):
            row = omaha_row(T, shared.key)  # it is seldom in a near cache, so it loads while the hand is read
            for i in range(3):
                prefetch(row + 32 * i)
            if read_ints(T, hole, 4, &own) and holding_fits(game, own, shared):
                return with_omaha_flush(T, best_in_row(T, row, own.mask, 4), &own, &shared)
    elif board is None and read_ints(T, hole, 5, &own) and holding_fits(game, own, no_cards()):
        return rank_best_five(T, &T.orders[game.high], &own)
    return 0


cdef int read_for_game(Ranker ranker, hole, board, CardList* own, CardList* shared, bint suitless) except -1:
    shared.held = no_cards()
    if read_plain(T, hole, own) and (board is None or read_plain(T, board, shared)):
        if holding_fits(&ranker.ranking, own.held, shared.held):
            return 0
    from pulje._orders.holdings import read_holding
    hole, board = read_holding(ranker._spec, hole, board, allow_suitless=suitless)
    read_checked(T, hole, own)
    read_checked(T, board, shared)
    if not holding_fits(&ranker.ranking, own.held, shared.held):
        raise RuntimeError("a holding that was read as valid is not")
    return 0


cdef int any_rank(Ranker ranker, object hole, object board, int order) except -1:
    cdef CardList own, shared
    read_for_game(ranker, hole, board, &own, &shared, True)
    return rank_in_order(T, &ranker.ranking, order, &own.held, &shared.held)


cdef tuple best_cards(Ranker ranker, object hole, object board, bint low):
    cdef CardList own, shared
    cdef HandKey mine, ours
    cdef int chosen[5]
    cdef int order = ranker.order(low), i
    read_for_game(ranker, hole, board, &own, &shared, False)
    cdef int target = rank_holding(T, &ranker.ranking, order, own.held, shared.held)
    if not target:
        return None
    cdef tuple ranks = ranker.rank_object(low, target)._hand_class()[1]
    cdef int size = min(len(ranks), 5, own.held.count + shared.held.count)
    for i in range(shared.held.count):
        own.cards[own.held.count + i] = shared.cards[i]
    for i in range(size):
        chosen[i] = i
    while True:
        mine = ours = no_cards()
        for i in range(size):
            add_card(T, &mine if chosen[i] < own.held.count else &ours, own.cards[chosen[i]])
        if mine.count == 2 or not ranker.ranking.two_from_hole:
            if rank_holding(T, &ranker.ranking, order, mine, ours) == target:
                return by_significance(own.cards, chosen, ranks)
        if not next_choice(chosen, size, own.held.count + shared.held.count):
            raise RuntimeError("no choice of cards reaches the hand's rank")


cdef tuple plain_winners(Ranker ranker, object holes, object board, int order):
    """None unless this is plainly one deal."""
    cdef CardList own, shared
    cdef uint64_t dealt = 0
    cdef int best = 1, rank, seat = 0
    cdef list seats = []
    shared.held = no_cards()
    if type(holes) is not list and type(holes) is not tuple:
        return None
    if board is not None and not read_plain(T, board, &shared):
        return None
    for hole in tuple(holes[:53]):
        if not read_plain(T, hole, &own) or own.held.mask & dealt:
            return None
        if not holding_fits(&ranker.ranking, own.held, shared.held):
            return None
        dealt |= own.held.mask
        rank = rank_holding(T, &ranker.ranking, order, own.held, shared.held)
        if rank > best:
            best, seats = rank, [seat]
        elif rank == best:
            seats.append(seat)
        seat += 1
    return tuple(seats) if seat else None


cdef tuple best_seats(Ranker ranker, object holes, object board, bint low):
    cdef int order = ranker.order(low)
    seats = plain_winners(ranker, holes, board, order)
    if seats is None:
        from pulje._orders.holdings import read_deal
        holes, board = read_deal(ranker._spec, holes, board)
        seats = plain_winners(ranker, holes, board, order)
    return seats


cdef class Ranker:
    def __cinit__(self, spec):
        self.ranking = ranking_of(spec)
        self._spec = spec

    cdef int order(self, bint low) except -1:
        if low and self.ranking.low == NO_ORDER:
            self._spec.order(low)
            raise RuntimeError("the game has no low half")
        return self.ranking.low if low else self.ranking.high

    cdef object rank_object(self, bint low, int number):
        return rank_of_number(EIGHT_OR_BETTER if low else self.ranking.high, number) if number else None

    def rank(self, hole, board=None):
        """The rank of the best hand that the game allows. Higher wins, in lowball too.

        Raises `CardError` or `CountError`.
        """
        cdef int number = quick_game_rank(&self.ranking, hole, board)
        if not number:
            number = any_rank(self, hole, board, self.ranking.high)
        return rank_of_number(self.ranking.high, number)

    def rank_low(self, hole, board=None):
        """The rank of the best low in a high-low game, or None where none qualifies.

        Raises `CardError`, `CountError`, or `OptionError` if the game has no low.
        """
        return self.rank_object(True, any_rank(self, hole, board, self.order(True)))

    def best_five(self, hole, board=None):
        """The cards that make the hand, the most significant first. In badugi, four at most.

        Raises `CardError` or `CountError`.
        """
        return best_cards(self, hole, board, False)

    def best_low(self, hole, board=None):
        """The five cards that make the low in a high-low game, or None where none qualifies.

        Raises `CardError`, `CountError`, or `OptionError` if the game has no low.
        """
        return best_cards(self, hole, board, True)

    def winners(self, holes, board=None):
        """The indices of the hands that share the pot, or its high half.

        Raises `CardError` or `CountError`.
        """
        return best_seats(self, holes, board, False)

    def low_winners(self, holes, board=None):
        """The indices of the hands that share the low half; none where no low qualifies.

        Raises `CardError`, `CountError`, or `OptionError` if the game has no low.
        """
        return best_seats(self, holes, board, True)
