"""Short cuts for a spot that is written plainly: late in a play, reading it is most of the work.

They refuse nothing. Where they give None, `spots` reads the arguments and names what is wrong.
"""


def _sizes(game):
    spec = find_spec(game)
    return game_of(spec), spec.hole_cards, spec.board_cards


cdef object sizes_of = cache(_sizes)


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
    """The first five arguments of a `EquityProblem`, or None."""
    if type(game) is not Game and (type(game) is not str or game not in SPECS):
        return None
    cdef Ranker ranker
    cdef int hole_size, board_size
    ranker, hole_size, board_size = <tuple>sizes_of(game)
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
    return None if cards is None else GivenSpot(cards[0]._spec, *cards[1:])


def small_equity(players, board, dead, game, method, seed, threads, /):
    """What `equity` gives for a small exact job."""
    cdef EquityProblem layout
    if type(method) is not str or (method != "auto" and method != "exact"):
        return None
    if threads is not None and not (type(threads) is int and 0 < threads <= MAX_THREADS):
        return None
    if seed is not None and not (type(seed) is int and seed.bit_length() <= MAX_SEED_BITS):
        return None
    cdef tuple cards = read_cards(players, board, dead, game, True)
    if cards is None:
        return None
    try:
        layout = EquityProblem(cards[0], cards[1], cards[2], cards[3], cards[4], -1)
    except ValueError:  # nothing is left of a range
        return None
    if is_small(layout):
        return exact_equity(count_small(layout)[0], layout.weight_exponent if layout.weighted else None)
