"""The exact jobs that take a few milliseconds at most: too little to plan, or to share among threads."""


cdef int missing_cards(const Spot* spot) noexcept:
    cdef int missing = 0, seat
    for seat in range(spot.players):
        missing += spot.seats[seat].missing
    return missing


cdef int range_seat(const Spot* spot) noexcept:
    cdef int seat
    for seat in range(spot.players):
        if spot.seats[seat].combo_count:
            return seat
    return -1


cdef inline void rank_seat(const Spot* spot, HandKey hole, int seat, uint32_t* high, uint32_t* low) noexcept:
    high[0] = better(high[0], rank_holding(T, &spot.game, spot.game.high, hole, spot.board), seat)
    if spot.game.low != NO_ORDER:
        low[0] = better(low[0], rank_holding(T, &spot.game, spot.game.low, hole, spot.board), seat)


cdef inline void pay(Score* scores, int players, uint32_t high, uint32_t low, double weight) noexcept:
    credit(scores, players, high & HOLDERS | (low & HOLDERS if low >> RANK_SHIFT else 0) << players, weight)


cdef double show_down(const Spot* spot, int ranged, Score* scores) noexcept:
    """A full board, with every hand known but that of the seat `ranged`. Returns the deals."""
    cdef uint32_t known_high = 0, known_low = 0, high, low
    cdef double deals = 0
    cdef const Seat* seat
    cdef HandKey hole
    cdef int i
    for i in range(spot.players):
        if i != ranged:
            rank_seat(spot, spot.seats[i].known, i, &known_high, &known_low)
    if ranged < 0:
        pay(scores, spot.players, known_high, known_low, 1)
        return 1
    seat = &spot.seats[ranged]
    for i in range(seat.combo_count):
        hole, high, low = seat.known, known_high, known_low
        add_card(T, &hole, seat.combos[i].high)
        add_card(T, &hole, seat.combos[i].low)
        rank_seat(spot, hole, ranged, &high, &low)
        pay(scores, spot.players, high, low, seat.combos[i].weight)
        deals += seat.combos[i].weight
    return deals


cpdef bint is_small(EquityProblem layout) except -1:
    if layout is None:
        raise TypeError("a layout is needed")
    cdef const Spot* spot = &layout.spot
    return layout.known or (spot.board.count >= 3 and missing_cards(spot) <= 2) or has_two_random(spot)


cpdef tuple count_small(EquityProblem layout):
    """What `Enumeration.count` gives for the whole job."""
    if not is_small(layout):
        raise ValueError("this job is not a small one")
    cdef const Spot* spot = &layout.spot
    cdef Score scores[MAX_SEATS]
    cdef int ranged = range_seat(spot)
    cdef double deals
    memset(scores, 0, sizeof(scores))
    if has_two_random(spot):
        with nogil:
            deals = count_two_random(spot, scores)
    elif not spot.board_missing and spot.tracked < 0 and (layout.known or ranged >= 0):
        deals = show_down(spot, ranged, scores)
    else:
        job = Enumeration(layout)
        return job.count(0, job.tuples, not layout.weighted)
    return listed(deals, scores, spot.players, not layout.weighted), None
