"""Known hands against two random ones, from the flop on, without visiting the pairs of random hands.

For each runout, the hands that are left fall into levels: all that lose to the best known hand, those that
tie with it, and one for each rank above. A hand can be dealt beside every other of its level, less those
that hold either of its cards. That counts the deals in which the two are level; of the rest that one of
them wins, each wins half.
"""

cdef enum:
    BEATEN = 0
    TIED = 1
    # Beside a board, 91 pairs of ranks make a hand each without a flush, and so many with one at most.
    MOST_LEVELS = 2 + 91 + 91


cdef struct HandLevel:
    int hands
    int rank
    uint8_t by_card[52]


cdef struct RandomPairCount:
    const SpotCards* spot
    Score* scores
    uint32_t random[2]  # each seat's bit
    double deals
    uint8_t level_of[RANKS]  # 0 for a rank not yet met on this runout
    HandLevel levels[MOST_LEVELS]


cdef bint has_two_random(const SpotCards* spot) noexcept nogil:
    cdef int random = 0, seat
    for seat in range(spot.players):
        if spot.seats[seat].combo_count or spot.seats[seat].missing == 1:
            return False
        random += spot.seats[seat].missing > 0
    if spot.game.two_from_hole or spot.game.low != NO_ORDER or spot.hole_size != 2:
        return False
    return random == 2 < spot.players and spot.board.count >= 3 and spot.tracked < 0


cdef int64_t deals_from(const HandLevel* one, const HandLevel* other) noexcept nogil:
    """The ways to deal a hand of each level. A hand meets itself through both its cards."""
    cdef int sharing = 0, card
    for card in range(52):
        sharing += one.by_card[card] * other.by_card[card]
    return one.hands * other.hands - sharing + (one.hands if one == other else 0)


cdef int sort_hands(
    RandomPairCount* count, HandKey board, const uint8_t* cards, int left, int to_beat
) noexcept nogil:
    """Puts every hand of the cards that are left into its level, and returns how many levels there are."""
    cdef const Order* order = &T.orders[count.spot.game.high]
    cdef HandKey six, seven
    cdef HandLevel* level
    cdef int used = 2, high, low, rank
    memset(count.levels, 0, used * sizeof(HandLevel))
    count.level_of[to_beat], count.levels[TIED].rank = TIED, to_beat
    for high in range(left):
        six = board
        add_card(T, &six, cards[high])
        for low in range(high):
            seven = six
            add_card(T, &seven, cards[low])
            rank = rank_best_five(T, order, &seven)
            if (rank > to_beat) & (count.level_of[rank] == 0):
                memset(&count.levels[used], 0, sizeof(HandLevel))
                count.level_of[rank], count.levels[used].rank = used, rank
                used += 1
            level = &count.levels[count.level_of[rank]]
            level.hands += 1
            level.by_card[cards[high]] += 1
            level.by_card[cards[low]] += 1
    for high in range(used):
        count.level_of[count.levels[high].rank] = BEATEN
    return used


cdef void score_runout(RandomPairCount* count, HandKey board) noexcept nogil:
    cdef const SpotCards* spot = count.spot
    cdef uint32_t best = 0, both = count.random[0] | count.random[1]
    cdef const HandLevel* levels = count.levels
    cdef uint8_t cards[52]
    cdef int players = spot.players, left = 0, card, i
    for i in range(players):
        if not spot.seats[i].missing:
            best = better(best, rank_holding(T, &spot.game, spot.game.high, spot.seats[i].known, board), i)
    cdef uint32_t known = best & HOLDERS
    for card in range(52):
        cards[left] = card
        left += spot.live & ~board.mask & T.bit[card] != 0
    cdef int used = sort_hands(count, board, cards, left, best >> RANK_SHIFT)
    cdef int64_t deals = left * (left - 1) * (left - 2) * (left - 3) // 4, level_above = 0
    cdef int64_t beaten = deals_from(&levels[BEATEN], &levels[BEATEN])
    cdef int64_t one_ties = deals_from(&levels[TIED], &levels[BEATEN])
    cdef int64_t both_tie = deals_from(&levels[TIED], &levels[TIED])
    for i in range(2, used):
        level_above += deals_from(&levels[i], &levels[i])
    count.deals += deals
    credit(count.scores, players, known, beaten)
    credit(count.scores, players, known | both, both_tie)
    credit(count.scores, players, both, level_above)
    cdef int64_t one_wins = (deals - beaten - both_tie - level_above) // 2 - one_ties
    for i in range(2):
        credit(count.scores, players, known | count.random[i], one_ties)
        credit(count.scores, players, count.random[i], one_wins)


cdef double count_two_random(const SpotCards* spot, Score* scores) noexcept nogil:
    """Adds to the scores, and returns the deals."""
    cdef RandomPairCount count
    cdef Runouts runouts
    cdef int seat, i
    memset(&count, 0, sizeof(RandomPairCount))
    count.spot, count.scores = spot, scores
    for seat in range(spot.players):
        if spot.seats[seat].missing:
            count.random[count.random[0] != 0] = 1u << seat
    list_runouts(&runouts, &spot.board, spot.live)
    for i in range(runouts.count):
        score_runout(&count, river_of(&spot.board, &runouts, i))
    return count.deals
