"""Lists an Omaha range in a layout, for the exact methods."""

cdef enum:
    MOST_GROUPS = 18564  # the sets of six ranks


cdef inline uint32_t group_of(const Cursor* cursor) noexcept:
    cdef uint32_t group = 0
    cdef int i
    for i in range(cursor.size):
        group += CHOOSE[0][(cursor.cards[i] >> 2) + i][i + 1]
    return group


def seat_range(EquityProblem layout not None, int number, dict sets not None, bint grouped, /):
    """`sets` are its live hands by their weights. `Enumeration` needs them `grouped` by their ranks."""
    cdef uint32_t starts[MOST_GROUPS + 1]
    cdef HandSet hands
    cdef Cursor cursor
    cdef uint64_t mask
    cdef uint32_t group
    cdef double weight
    cdef int exponent, i
    if not 0 <= number < layout.spot.players:
        raise ValueError("there is no such seat")
    cdef Seat* seat = &layout.spot.seats[number]
    if seat.combos != NULL or seat.known.count or not layout.spot.game.two_from_hole:
        raise ValueError("this is no empty seat in Omaha")
    cdef int groups = CHOOSE[0][12 + seat.missing][seat.missing] if grouped else 1
    frexp(max(sets), &exponent)
    memset(starts, 0, (groups + 1) * sizeof(uint32_t))
    for weight, hands in sets.items():
        if hands is None or hands.size != seat.missing or not hands.count or not weight > 0:
            raise ValueError("a range holds something other than weighted hands")
        cursor = start_of(hands)
        starts[1] += 0 if grouped else hands.count
        while grouped and next_hand(CHOOSE, &cursor):
            starts[group_of(&cursor) + 1] += 1
    for i in range(groups):
        starts[i + 1] += starts[i]
    seat.combos = <Combo*>malloc(starts[groups] * sizeof(Combo))
    if seat.combos == NULL:
        raise MemoryError
    for weight, hands in sets.items():
        layout.weighted |= weight != 1
        cursor, weight = start_of(hands), ldexp(weight, 1 - exponent)
        while next_hand(CHOOSE, &cursor):
            mask, group = 0, group_of(&cursor) if grouped else 0
            for i in range(cursor.size):
                mask |= T.bit[cursor.cards[i]]
            if mask & ~layout.spot.live:
                raise ValueError("a range holds a card that is not in the deck")
            seat.combos[starts[group]] = Combo(mask, weight, 0, 0)
            starts[group] += 1
    seat.combo_count = starts[groups]
    layout.ranges += 1
    layout.weight_exponent += exponent - 1
