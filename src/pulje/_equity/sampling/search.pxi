"""Looks for deals in which no two ranges share a card."""

cdef enum:
    NONE_THERE
    FOUND
    GAVE_UP
    SPARE_BITS = 13  # the first, in each suit


@cython.final
cdef class DealSearch(Arena):
    cdef EquityProblem problem
    cdef const SeatHands* seats[MAX_SEATS]  # the ranges, the narrowest first
    cdef uint64_t wanted[MAX_SEATS]  # by the ranges from here on
    cdef int count
    cdef uint64_t* dead_ends
    cdef int bits
    cdef int64_t steps

    def __cinit__(self, EquityProblem problem not None):
        cdef const SeatHands* seats = problem.spot.seats
        cdef uint64_t cards = 0
        cdef int player, i
        self.problem = problem
        for size, player in sorted([(seats[i].combo_count, i) for i in range(problem.spot.players)]):
            self.seats[self.count] = &seats[player]
            self.count += size > 0
        for player in range(self.count - 1, -1, -1):
            for i in range(self.seats[player].combo_count):
                cards |= self.seats[player].combos[i].mask
            self.wanted[player] = cards

    cdef int extend(self, int place, uint64_t taken) except -1:
        if place == self.count:
            return FOUND
        cdef const SeatHands* seat = self.seats[place]
        # The place goes into bits that a mask leaves unused, with one more so that no state is 0.
        cdef uint64_t state = taken & self.wanted[place] | (place & 7) << SPARE_BITS
        state |= (place >> 3 | 2) << SUIT_BITS + SPARE_BITS
        cdef uint64_t* dead_end = &self.dead_ends[state * 0x9E3779B97F4A7C15ULL >> 64 - self.bits]
        cdef int result, i
        if dead_end[0] == state:
            return NONE_THERE
        self.steps -= 1
        if self.steps < 0:
            return GAVE_UP
        if not self.steps & 0xFFF:
            self.problem.check_interrupt()
        for i in range(seat.combo_count):
            if not seat.combos[i].mask & taken:
                result = self.extend(place + 1, taken | seat.combos[i].mask)
                if result != NONE_THERE:
                    return result
        dead_end[0] = state
        return NONE_THERE

    def has_deal(self, int bits, /):
        """Whether there is a deal, or None if 2 ** bits partial deals did not tell. A search runs once."""
        self.dead_ends = <uint64_t*>self.allocate(sizeof(uint64_t) << bits)
        self.bits, self.steps = bits, <int64_t>1 << bits
        return (False, True, None)[self.extend(0, 0)]

    def matchups(self, int paths, /):
        """About how many ways there are to give each range a combination: Knuth's estimate of a tree."""
        cdef uint64_t choices[COMBINATIONS]
        cdef uint64_t seed = 0, taken
        cdef double total = 0, width
        cdef Xoshiro rng
        cdef int _, place, count, i
        seed_xoshiro(&rng, &seed)
        for _ in range(paths):
            taken, width = 0, 1
            for place in range(self.count):
                count = 0
                for i in range(self.seats[place].combo_count):
                    choices[count] = self.seats[place].combos[i].mask
                    count += not choices[count] & taken
                width *= count
                if not count:
                    break
                taken |= choices[random_bits(&rng) % count]
            total += width
        return total / max(paths, 1)
