"""Draws a combination from every range at once, each whole deal as often as its weight says.

Drawing from each range by itself, and starting over when two collide, is fair but can stall. So
the most contested cards are tracked: for each set of them that is still free, a table holds the
total weight of all ways to go on, and drawing by those totals never collides on them. The other
cards that are in demand get a discount, which makes them rarer in the draw. Keeping a deal with
the product of the discounts that it did not use makes up for that exactly.

Only arithmetic that IEEE 754 fixes to the bit is used, so a seed draws alike on every machine.
"""

cdef enum:
    MOST_TRACKED = 22
    NO_CARD = MOST_TRACKED  # stands in for a card that is not tracked
    BINS = MOST_TRACKED + 1


# One slot of an alias table.
cdef struct AliasEntry:
    uint64_t threshold
    uint16_t combos[2]


# The combinations of a range that hold the same tracked cards.
cdef struct Bin:
    double weight
    int start  # in the entries
    uint32_t last  # their count less one; the count is a power of two


cdef struct AliasTable:
    const Combo* combos
    uint32_t partners[BINS]  # for each card, the same and later ones that it has a bin with
    Bin bins[BINS][BINS]
    AliasEntry entries[2 * COMBINATIONS]


cdef double ALL_BITS = 9007199254740992.0  # an entry's threshold has 53


cdef inline int place_of(int card) noexcept:
    return (card & 3) << 4 | card >> 2


cdef void balance(
    const SpotCards* spot, uint64_t tracked, bint weighted, double* odds, double* demand
) noexcept:
    """Finds odds for each card at which the ranges, drawn apart, want it no more than once a deal.

    A rough answer will do: it decides how often a draw is kept, and never which deals are likely.
    """
    cdef double wanted[64]
    cdef double total, weight, target
    cdef const SeatHands* seat
    cdef int _, place, player, high, low, i
    for place in range(64):
        odds[place] = 1
    for _ in range(150):
        memset(demand, 0, 64 * sizeof(double))
        for player in range(spot.players):
            seat = &spot.seats[player]
            total = 0
            memset(wanted, 0, sizeof(wanted))
            for i in range(seat.combo_count):
                high, low = place_of(seat.combos[i].high), place_of(seat.combos[i].low)
                weight = (seat.combos[i].weight if weighted else 1) * odds[high] * odds[low]
                wanted[high] += weight
                wanted[low] += weight
                total += weight
            for place in range(64 if total else 0):
                demand[place] += wanted[place] / total
        for place in range(64):
            if tracked >> place & 1:  # its odds are those of its being free
                target = odds[place] / (odds[place] + demand[place])
            else:
                target = odds[place] / max(demand[place], odds[place])
            odds[place] = max(sqrt(odds[place] * target), 1e-12)


def contested(EquityProblem problem not None, bint weighted, /):
    """The cards in the ranges as places in a mask, the most wanted first."""
    cdef double odds[64]
    cdef double demand[64]
    cdef int i
    balance(&problem.spot, ~<uint64_t>0, weighted, odds, demand)
    # Rounded, so that the cards of one rank stay together.
    order = sorted([(<int>(demand[i] * 1000), i & 15, i) for i in range(64) if demand[i]], reverse=True)
    return [place for _, _, place in order]


cdef void fill_alias_entries(Bin* filled, AliasEntry* entries, const double* weights) noexcept:
    """An alias table: each slot keeps its own combination below a threshold, and else gives another."""
    cdef double shares[2048]
    cdef int count = filled.last + 1, heaviest = 0, small, large = 0, i
    for i in range(count):
        shares[i] = weights[i] / filled.weight * count
        heaviest = i if shares[i] > shares[heaviest] else heaviest
    for i in range(count):
        # What rounding leaves unpaired keeps its slot, unless it is only padding.
        entries[i].threshold = <uint64_t>ALL_BITS if shares[i] > 0.5 else 0
        entries[i].combos[1] = entries[heaviest].combos[0]
    for i in range(count):
        small = i
        while small <= i and 0 <= shares[small] < 1:
            while large < count and shares[large] < 1:
                large += 1
            if large == count:
                return
            entries[small].threshold = <uint64_t>(shares[small] * ALL_BITS)
            entries[small].combos[1] = entries[large].combos[0]
            shares[large] -= 1 - shares[small]
            shares[small] = -1
            small = large


cdef void fill_alias_table(
    AliasTable* table, const SeatHands* seat, const int* numbers, const double* discounts, bint weighted
) noexcept:
    cdef double weights[2 * COMBINATIONS]
    cdef int sizes[BINS][BINS]
    cdef double weight
    cdef int first, second, high, low, start = 0, counting, entry, i
    cdef Bin* filled
    table.combos = seat.combos
    memset(weights, 0, sizeof(weights))
    for counting in (1, 0):
        memset(sizes, 0, sizeof(sizes))
        for i in range(seat.combo_count):
            high, low = place_of(seat.combos[i].high), place_of(seat.combos[i].low)
            first, second = min(numbers[high], numbers[low]), max(numbers[high], numbers[low])
            filled = &table.bins[first][second]
            if not counting:
                entry = filled.start + sizes[first][second]
                weight = seat.combos[i].weight if weighted else 1
                weights[entry] = weight * discounts[high] * discounts[low]
                filled.weight += weights[entry]
                table.entries[entry].combos[0] = <uint16_t>i
            sizes[first][second] += 1
        for first in range(BINS):
            for second in range(first, BINS):
                filled = &table.bins[first][second]
                if counting and sizes[first][second]:
                    while <int>filled.last + 1 < sizes[first][second]:
                        filled.last = 2 * filled.last + 1
                    filled.start = start
                    start += filled.last + 1
                elif filled.weight:
                    table.partners[first] |= 1u << second
                    fill_alias_entries(filled, table.entries + filled.start, weights + filled.start)


@cython.final
cdef class TwoCardSampler(Sampler):
    cdef int count
    cdef AliasTable* ranges
    cdef uint32_t tracked  # a bit for each tracked card, and one for NO_CARD
    cdef double* totals[MAX_SEATS]  # for each range, by the tracked cards that are free; below 0 for none
    cdef uint64_t discounted
    cdef double discounts[64]
    cdef int steps

    def __cinit__(self, EquityProblem problem not None, tracked, bint weighted):
        cdef const SpotCards* spot = &problem.spot
        cdef int numbers[64]
        cdef double demand[64]
        cdef uint64_t cards = 0
        cdef size_t stride = 0, states
        cdef int count = 0, place, player
        for place in range(64):
            numbers[place], self.discounts[place] = NO_CARD, 1
        for place in tracked:
            numbers[place] = count
            cards |= <uint64_t>1 << place
            count += 1
        if count:
            balance(spot, cards, weighted, self.discounts, demand)
        for place in range(64):
            if cards >> place & 1 or self.discounts[place] > 0.99:
                self.discounts[place] = 1
            else:
                self.discounted |= <uint64_t>1 << place
        self.tracked = (1u << count) - 1 | 1u << NO_CARD
        self.ranges = <AliasTable*>self.allocate(problem.ranges * sizeof(AliasTable))
        states = <size_t>1 << count
        for player in range(spot.players):
            if spot.seats[player].combo_count:
                table = &self.ranges[self.count]
                fill_alias_table(table, &spot.seats[player], numbers, self.discounts, weighted)
                # Where every card is tracked, the free ones tell whose turn it is and one table serves all.
                for place in range(BINS):
                    if table.partners[place] >> NO_CARD:
                        stride = states
                self.count += 1
                self.seats |= 1u << player
        cdef double* totals = <double*>self.allocate((states + stride * self.count) * sizeof(double))
        for place in range(self.count):
            self.totals[place] = totals + stride * place
        self.impossible = not self.total(0, self.tracked)

    cdef double total(self, int place, uint32_t free) except -2:
        if place == self.count:
            return 1
        cdef const AliasTable* table = &self.ranges[place]
        cdef double* kept = &self.totals[place][free ^ 1u << NO_CARD]
        cdef uint32_t firsts = free, seconds, rest
        cdef double total = 0
        cdef int first, second
        if kept[0]:
            return max(kept[0], 0.0)
        self.steps += 1
        if not self.steps & 0x3FFF:
            self.problem.check_interrupt()
        while firsts:
            first = lowest_bit(firsts)
            firsts &= firsts - 1
            seconds = table.partners[first] & free
            while seconds:
                second = lowest_bit(seconds)
                seconds &= seconds - 1
                rest = free & ~(1u << first | 1u << second) | 1u << NO_CARD
                total += table.bins[first][second].weight * self.total(place + 1, rest)
        kept[0] = total if total else -1
        return total

    cdef inline double total_after(self, int place, uint32_t free) noexcept nogil:
        if place + 1 == self.count:
            return 1
        return max(self.totals[place + 1][free ^ 1u << NO_CARD], 0.0)

    cdef inline const Bin* draw_bin(self, int place, uint32_t* free, Xoshiro* rng) noexcept nogil:
        cdef const AliasTable* table = &self.ranges[place]
        cdef double left = random_fraction(rng) * self.total_after(place - 1, free[0])
        cdef uint32_t firsts = free[0], seconds, rest
        cdef int first, second
        while firsts:
            first = lowest_bit(firsts)
            firsts &= firsts - 1
            seconds = table.partners[first] & free[0]
            while seconds:
                second = lowest_bit(seconds)
                seconds &= seconds - 1
                rest = free[0] & ~(1u << first | 1u << second) | 1u << NO_CARD
                left -= table.bins[first][second].weight * self.total_after(place, rest)
                if left < 0:
                    free[0] = rest
                    return &table.bins[first][second]
        return NULL  # by rounding, once in some 10**15 draws

    cdef bint attempt(self, Xoshiro* rng, uint8_t* cards) noexcept nogil:
        cdef uint32_t free = self.tracked
        cdef uint64_t taken = 0, bits, unused
        cdef const AliasTable* table
        cdef const Bin* drawn
        cdef const AliasEntry* entry
        cdef const Combo* deal[MAX_SEATS]
        cdef double keep = 1
        cdef int place
        for place in range(self.count):
            table = &self.ranges[place]
            drawn = &table.bins[<int>NO_CARD][<int>NO_CARD]
            if self.tracked != 1u << NO_CARD:
                drawn = self.draw_bin(place, &free, rng)
                if drawn == NULL:
                    return False
            bits = random_bits(rng)
            entry = &table.entries[drawn.start + (bits & drawn.last)]
            deal[place] = &table.combos[entry.combos[bits >> 11 >= entry.threshold]]
            if deal[place].mask & taken:
                return False
            taken |= deal[place].mask
        for place in range(self.count):
            memcpy(cards + 2 * place, &deal[place].high, 2)  # and the low card, which follows it
        unused = self.discounted & ~taken
        while unused:
            keep *= self.discounts[lowest_bit(unused)]
            unused &= unused - 1
        return keep == 1 or random_fraction(rng) < keep
