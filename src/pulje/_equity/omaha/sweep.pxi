"""Two Omaha ranges for the high hand, without visiting their matchups.

On each runout the second range's hands are added up from the weakest, in a sum for every subset of their
cards. The weight that shares no card with a hand is then the total, less the sums of its cards, plus
those of its pairs, and so on. The sums are integers, so that nothing is left where all cancels.
"""

cdef double UNIT = 549755813888.0  # 2**39 to a weight of 1


cdef enum:
    RANKS = 7463
    MOST_HANDS = 1 << 22  # of weights below 2, whose sum must fit


# A subset's place among the sums is the total of its cards' steps, each by how many cards lie below it.
cdef uint32_t STEPS[64][6]
cdef uint8_t SIZES[64]


cdef void fill_steps() noexcept:
    cdef int place, below
    for place in range(64):
        SIZES[place] = <uint8_t>bit_count(place)
        for below in range(6 if place & 15 < 13 else 0):
            STEPS[place][below] = CHOOSE[0][place - 3 * (place >> 4)][below + 1] + CHOOSE[0][52][below]


fill_steps()


cdef inline int cards_in(int subset, int size) noexcept nogil:
    return bit_count(subset) if size == 4 else SIZES[subset]  # for four cards, the compiler works it out


cdef inline void find_subsets(uint64_t hand, int size, uint32_t* places) noexcept nogil:
    cdef const uint32_t* steps
    cdef int card, subset
    places[0] = 0
    for card in range(size):
        steps, hand = STEPS[lowest_bit(hand)], hand & hand - 1
        for subset in range(1 << card):
            places[subset + (1 << card)] = places[subset] + steps[cards_in(subset, size)]


cdef inline int64_t fixed(double weight) noexcept nogil:
    return <int64_t>(weight * UNIT + 0.5)


# The whole hand has no sum, of which there would be twenty million. `twins` stands in for it.
cdef inline void add_hand(uint64_t* sums, const Combo* hand, int size) noexcept nogil:
    cdef uint32_t places[64]
    cdef uint64_t weight = fixed(hand.weight)
    cdef int subset
    find_subsets(hand.mask, size, places)
    for subset in range((1 << size) - 1):
        sums[places[subset]] += -weight if cards_in(subset, size) & 1 else weight


cdef inline int64_t unblocked(const uint64_t* sums, uint64_t hand, int size) noexcept nogil:
    cdef uint32_t places[64]
    cdef uint64_t total = 0
    cdef int subset
    find_subsets(hand, size, places)
    for subset in range((1 << size) - 1):
        total += sums[places[subset]]
    return <int64_t>total


cdef void* zeros(size_t count, size_t size) except NULL:
    cdef void* memory = calloc(count, size)
    if memory == NULL:
        raise MemoryError
    return memory


@cython.final
cdef class OmahaSweep:
    """`count` scores a stretch of the runouts."""

    cdef EquityProblem layout
    cdef double* twins  # for each hand of the first range, its weight in the second
    cdef readonly int runouts

    def __cinit__(self, EquityProblem layout not None):
        cdef const Spot* spot = &layout.spot
        if not spot.players == layout.ranges == 2 or not spot.game.two_from_hole or spot.game.low != NO_ORDER:
            raise ValueError("this spot is not two ranges for the high hand")
        if spot.seats[1].combo_count > MOST_HANDS:
            raise ValueError("the range is too large")
        self.layout, self.runouts = layout, CHOOSE[0][spot.live_count][spot.board_missing]
        self.twins = <double*>zeros(spot.seats[0].combo_count, sizeof(double))
        find_twins(&spot.seats[0], &spot.seats[1], self.twins)

    def __dealloc__(self):
        free(self.twins)

    def count(self, int start, int stop, bint whole, /):
        """What `Enumeration.count` gives."""
        if not 0 <= start <= stop <= self.runouts:
            raise ValueError("no such runouts")
        cdef Climb climb = Climb(self)
        cdef Score scores[2]
        cdef int runout
        with nogil:
            for runout in range(start, stop):
                climb.score(climb.board_of(runout))
        memset(scores, 0, sizeof(scores))
        scores[0].wins, scores[1].wins = climb.wins / UNIT, climb.losses / UNIT
        scores[0].ties = scores[1].ties = climb.ties / UNIT
        scores[0].parts = scores[1].parts = scores[0].ties * (POT_PARTS // 2)
        return listed(scores[0].wins + scores[0].ties + scores[1].wins, scores, 2, whole), None


cdef int find_twins(const Seat* first, const Seat* second, double* twins) except -1:
    """Through a hash table of the second range's hands."""
    cdef int bits = 1, i
    while 1 << bits < 2 * second.combo_count:
        bits += 1
    cdef uint32_t* numbers = <uint32_t*>zeros(1 << bits, sizeof(uint32_t))
    cdef uint32_t number
    for i in range(second.combo_count):
        numbers[slot_of(second.combos[i].mask, second, numbers, bits)] = i + 1
    for i in range(first.combo_count):
        number = numbers[slot_of(first.combos[i].mask, second, numbers, bits)]
        twins[i] = second.combos[number - 1].weight if number else 0
    free(numbers)
    return 0


cdef inline size_t slot_of(uint64_t hand, const Seat* seat, const uint32_t* numbers, int bits) noexcept:
    cdef size_t place = (hand ^ hand >> 29) * 0x9E3779B97F4A7C15ULL >> 64 - bits
    while numbers[place] and seat.combos[numbers[place] - 1].mask != hand:
        place = place + 1 & (<size_t>1 << bits) - 1
    return place


@cython.final
@cython.internal
cdef class Climb:
    """One thread's way through a stretch of runouts."""

    cdef OmahaSweep job
    cdef const Spot* spot
    cdef uint64_t* sums
    cdef size_t sum_count
    # Each range's hands of one rank are a chain, numbered from 1.
    cdef uint32_t heads[2][RANKS]
    cdef uint32_t* links[2]
    cdef double wins, ties, losses

    def __cinit__(self, OmahaSweep job not None):
        cdef int i
        self.job, self.spot = job, &job.layout.spot
        for i in range(self.spot.hole_size):
            self.sum_count += CHOOSE[0][52][i]
        self.sums = <uint64_t*>zeros(self.sum_count, sizeof(uint64_t))
        for i in range(2):
            self.links[i] = <uint32_t*>zeros(self.spot.seats[i].combo_count + 1, sizeof(uint32_t))

    def __dealloc__(self):
        free(self.sums)
        free(self.links[0])
        free(self.links[1])

    cdef HandKey board_of(self, uint32_t runout) noexcept nogil:
        cdef HandKey board = self.spot.board
        cdef uint8_t cards[6]
        cdef uint64_t live = self.spot.live, chosen = 0
        memset(cards, 0, sizeof(cards))
        if self.spot.board_missing:
            chosen = hand_at(CHOOSE, runout, self.spot.board_missing, cards)
        while chosen:
            if chosen & 1:
                add_card(T, &board, card_at(lowest_bit(live)))
            chosen, live = chosen >> 1, live & live - 1
        return board

    cdef inline void chain(self, int player, HandKey board, int size) noexcept nogil:
        cdef const Seat* seat = &self.spot.seats[player]
        cdef const uint16_t* row = omaha_row(T, board.key)
        cdef uint32_t shown = 0, suited
        cdef uint64_t hand
        cdef int shift = 0, rank, i
        for i in range(4):
            if bit_count(board.mask >> SUIT_BITS * i & RANK_MASK) >= 3:
                shift, shown = SUIT_BITS * i, board.mask >> SUIT_BITS * i & RANK_MASK
        memset(self.heads[player], 0, sizeof(self.heads[player]))
        for i in range(seat.combo_count):
            hand = seat.combos[i].mask
            if not hand & board.mask:
                rank, suited = best_in_row(T, row, hand, size), hand >> shift & RANK_MASK
                if shown and suited & suited - 1:
                    rank = max(rank, omaha_flush(T, suited, shown))
                self.links[player][i + 1], self.heads[player][rank] = self.heads[player][rank], i + 1

    cdef inline double met(self, int rank, int size, bint with_twins) noexcept nogil:
        """The weight of the deals between the first range's hands of this rank and those in the sums."""
        cdef const Combo* hands = self.spot.seats[0].combos
        cdef uint32_t number = self.heads[0][rank]
        cdef double total = 0
        cdef int64_t weight
        while number:
            weight = unblocked(self.sums, hands[number - 1].mask, size)
            if with_twins:
                weight += fixed(self.job.twins[number - 1]) * (-1 if size & 1 else 1)
            total += hands[number - 1].weight * <double>weight
            number = self.links[0][number]
        return total

    cdef inline int climb(self, HandKey board, int size) except -1 nogil:
        cdef double reached[RANKS]
        cdef double beaten
        cdef uint32_t number
        cdef int rank
        self.chain(0, board, size)
        self.chain(1, board, size)
        memset(self.sums, 0, self.sum_count * sizeof(uint64_t))
        for rank in range(RANKS):
            number = self.heads[1][rank]
            if number | self.heads[0][rank]:
                if size == 6:  # one runout can take a second
                    self.job.layout.pause()
                beaten = reached[rank] = self.met(rank, size, False)
                self.wins += beaten
                while number:
                    add_hand(self.sums, &self.spot.seats[1].combos[number - 1], size)
                    number = self.links[1][number]
                if self.heads[1][rank]:
                    reached[rank] = self.met(rank, size, True)
                    self.ties += reached[rank] - beaten
        for rank in range(RANKS):
            if self.heads[0][rank]:
                self.losses += self.met(rank, size, True) - reached[rank]
        return 0

    cdef int score(self, HandKey board) except -1 nogil:
        if self.spot.hole_size == 4:  # a constant, so that the loops unroll
            return self.climb(board, 4)
        return self.climb(board, self.spot.hole_size)
