"""Short cuts for a spot that is written plainly: late in a play, reading it is most of the work.

They refuse nothing. Where they give None, `spots` reads the arguments and names what is wrong.
"""


@cache
def _sizes(game):
    spec = find_spec(game)
    return game_of(spec), spec.hole_cards, spec.board_cards


cdef list take(object cards, uint64_t* gone):
    cdef CardList hand
    cdef int i
    if cards is None:
        return []
    if not read_plain(T, cards, &hand) or hand.held.mask & gone[0]:
        return None
    gone[0] |= hand.held.mask
    return [hand.cards[i] for i in range(hand.held.count)]


cdef object range_weights(Ranker ranker, object player):
    if type(player) is Range:
        return player._hands.weights if player._hands.size == 2 else None
    # With a short deck, text is also checked for the cards that it names.
    if type(player) is str and not ranker.ranking.lowest_card:
        weights = PyBytes_FromStringAndSize(NULL, COMBINATIONS * sizeof(double))
        if read_plain_range(player, <double*><char*>weights):
            return weights


cdef tuple read_cards(players, board, dead, game, bint with_ranges):
    """The first five arguments of an `EquityProblem`, or None."""
    if type(game) is not Game and (type(game) is not str or game not in SPECS):
        return None
    cdef Ranker ranker
    cdef int hole_size, board_size
    ranker, hole_size, board_size = <tuple>_sizes(game)
    cdef uint64_t gone = ranker.ranking.missing
    cdef list hands = [], shared = take(board, &gone), unused = take(dead, &gone)
    if shared is None or unused is None or (type(players) is not list and type(players) is not tuple):
        return None
    for player in tuple(players if len(players) <= MAX_SEATS else ()):
        if hole_size > 2 and isinstance(player, str) and "," in player:  # it may part the terms of a range
            return None
        hand = take(player, &gone)
        if hand is None and type(player) is str and player == "random":
            hand = []
        elif hand is None or len(hand) != hole_size:
            hand = range_weights(ranker, player) if with_ranges and hand is None and hole_size == 2 else None
            if hand is None:
                return None
        hands.append(hand)
    if len(shared) > board_size or len(hands) < 2:
        return None
    if ranker.ranking.lowest_card + hole_size * len(hands) + board_size + len(unused) > 52:
        return None
    return ranker, hole_size, hands, shared, unused


def plain_spot(players, board, dead, game, /):
    """What `read_spot` gives for hands that are known or random."""
    cdef tuple cards = read_cards(players, board, dead, game, False)
    return None if cards is None else Spot(cards[0]._spec, *cards[1:])


def small_equity(players, board, dead, game, method, seed, threads):
    """What `equity` gives for a small exact job."""
    cdef EquityProblem problem
    if type(method) is not str or (method != "auto" and method != "exact"):
        return None
    if threads is not None and not (type(threads) is int and 0 < threads <= MAX_THREADS):
        return None
    if seed is not None and not (type(seed) is int and seed.bit_length() <= MAX_SEED_BITS):
        return None
    if (late := late_equity(players, board, dead, game)) is not None:
        return late
    cdef tuple cards = read_cards(players, board, dead, game, True)
    if cards is None:
        return None
    try:
        problem = EquityProblem(cards[0], cards[1], cards[2], cards[3], cards[4], -1)
    except ValueError:  # nothing is left of a range
        return None
    if small := count_small(problem):
        return exact_equity(small[0], problem.weight_exponent if problem.weighted else None)


cdef object late_equity(players, board, dead, game):
    """Known hold'em hands on the turn or the river, with no `EquityProblem`."""
    cdef HandKey holes[MAX_SEATS]
    cdef Score scores[MAX_SEATS]
    cdef CardList cards
    cdef HandKey hand
    cdef uint32_t best
    cdef int seat, card, deals = 0
    if type(game) is not str or game != "holdem" or (dead is not None and (type(dead) is not str or dead)):
        return None
    if (type(players) is not list and type(players) is not tuple) or not read_plain(T, board, &cards):
        return None
    cdef HandKey shared = cards.held, river = cards.held
    cdef uint64_t gone = shared.mask
    cdef tuple hands = tuple(players)
    cdef int seats = <int>min(len(hands), MAX_SEATS + 1)
    if not 2 <= seats <= MAX_SEATS or not 4 <= shared.count <= MAX_BOARD:
        return None
    for seat in range(seats):
        if not read_plain(T, hands[seat], &cards) or cards.held.count != 2 or cards.held.mask & gone:
            return None
        holes[seat], gone = cards.held, gone | cards.held.mask
    memset(scores, 0, seats * sizeof(Score))
    for card in range(52 if shared.count < MAX_BOARD else 1):
        if shared.count < MAX_BOARD:
            if gone & T.bit[card]:
                continue
            river.key, river.mask = shared.key + T.key[card], shared.mask | T.bit[card]
        best, deals = 0, deals + 1
        for seat in range(seats):
            hand = HandKey(holes[seat].key + river.key, holes[seat].mask | river.mask, 0, 7)
            best = better(best, rank_best_five(T, &T.orders[STANDARD], &hand), seat)
        credit(scores, seats, outcome_of(best, 0, seats), 1)
    return exact_equity(listed(deals, scores, seats, True), None)


cdef inline void rank_seat(
    const SpotCards* spot, HandKey hole, int seat, uint32_t* high, uint32_t* low
) noexcept:
    high[0] = better(high[0], rank_holding(T, &spot.game, spot.game.high, hole, spot.board), seat)
    if spot.game.low != NO_ORDER:
        low[0] = better(low[0], rank_holding(T, &spot.game, spot.game.low, hole, spot.board), seat)


cdef double showdown(const SpotCards* spot, int ranged, Score* scores) noexcept:
    """A full board, with every hand known but that of the seat `ranged`. Returns the deals."""
    cdef uint32_t known_high = 0, known_low = 0, high, low
    cdef double deals = 0
    cdef const SeatHands* seat
    cdef HandKey hole
    cdef int i
    for i in range(spot.players):
        if i != ranged:
            rank_seat(spot, spot.seats[i].known, i, &known_high, &known_low)
    if ranged < 0:
        credit(scores, spot.players, outcome_of(known_high, known_low, spot.players), 1)
        return 1
    seat = &spot.seats[ranged]
    for i in range(seat.combo_count):
        hole, high, low = seat.known, known_high, known_low
        add_card(T, &hole, seat.combos[i].high)
        add_card(T, &hole, seat.combos[i].low)
        rank_seat(spot, hole, ranged, &high, &low)
        credit(scores, spot.players, outcome_of(high, low, spot.players), seat.combos[i].weight)
        deals += seat.combos[i].weight
    return deals


cpdef tuple count_small(EquityProblem problem):
    """What `Enumeration.count` gives for a whole job of a few milliseconds at most, or else None.

    That is too little to plan, or to share among threads.
    """
    cdef const SpotCards* spot = &problem.spot
    if not (problem.known or (spot.board.count >= 3 and spot.hole_missing <= 2) or has_two_random(spot)):
        return None
    cdef Score scores[MAX_SEATS]
    cdef int ranged = -1, seat
    cdef double deals
    for seat in range(spot.players):
        if spot.seats[seat].combo_count:
            ranged = seat
    memset(scores, 0, sizeof(scores))
    if has_two_random(spot):
        with nogil:
            deals = count_two_random(spot, scores)
    elif not spot.board_missing and spot.tracked < 0 and (problem.known or ranged >= 0):
        deals = showdown(spot, ranged, scores)
    else:
        job = Enumeration(problem)
        return job.count(0, job.tuples, not problem.weighted)
    return listed(deals, scores, spot.players, not problem.weighted), None
