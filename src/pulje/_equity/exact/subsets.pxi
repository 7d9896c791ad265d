"""Two seats' hands of several cards, without visiting their matchups: Omaha ranges, or the draws in stud.

The second seat's hands are added up from the weakest, in a sum for every subset of their cards. By
inclusion and exclusion, the weight that shares no card with a hand is the total, less the sums of its cards,
plus those of its pairs, and so on. The sums are integers, so that nothing is left where all cancels.
"""

cdef double UNIT = 549755813888.0  # 2**39 to a weight of 1


cdef enum:
    RANKS = 7463
    STRENGTHS = 2 * RANKS  # in stud, a low takes its half from any hand that has none
    MOST_TO_COME = 4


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


cdef int find_twins(const SeatHands* first, const SeatHands* second, double* twins) except -1:
    """For each hand of the first range, its weight in the second, through a hash table."""
    cdef Arena memory = Arena()
    cdef int bits = (2 * <object>second.combo_count).bit_length(), i
    cdef uint32_t* numbers = <uint32_t*>memory.allocate(sizeof(uint32_t) << bits)
    cdef uint32_t number
    for i in range(second.combo_count):
        numbers[slot_of(second.combos[i].mask, second, numbers, bits)] = i + 1
    for i in range(first.combo_count):
        number = numbers[slot_of(first.combos[i].mask, second, numbers, bits)]
        twins[i] = second.combos[number - 1].weight if number else 0
    return 0


cdef inline size_t slot_of(uint64_t hand, const SeatHands* seat, const uint32_t* numbers, int bits) noexcept:
    cdef size_t place = (hand ^ hand >> 29) * 0x9E3779B97F4A7C15ULL >> 64 - bits
    while numbers[place] and seat.combos[numbers[place] - 1].mask != hand:
        place = place + 1 & (<size_t>1 << bits) - 1
    return place


@cython.final
@cython.internal
cdef class SubsetSweep(Arena):
    """One thread's sums. Each `run` adds the hands that were placed since the last to the totals."""

    cdef EquityProblem problem
    cdef const Combo* hands[2]
    cdef const double* twins  # or NULL, where the caller corrects for equal hands
    cdef uint64_t* sums
    cdef size_t sum_count
    # Each seat's hands of one strength are a linked list, numbered from 1.
    cdef uint32_t heads[2][STRENGTHS]
    cdef uint32_t* links[2]
    cdef double reached[STRENGTHS]
    cdef double wins, ties, losses

    def __cinit__(self, EquityProblem problem not None, size_t first_count, size_t second_count):
        cdef int i
        self.problem = problem
        for i in range(problem.spot.seats[0].missing):
            self.sum_count += binomial(T, 52, i)
        self.sums = <uint64_t*>self.allocate(self.sum_count * sizeof(uint64_t), False)
        self.links[0] = <uint32_t*>self.allocate((first_count + 1) * sizeof(uint32_t), False)
        self.links[1] = <uint32_t*>self.allocate((second_count + 1) * sizeof(uint32_t), False)

    cdef inline void place(self, int seat, int hand, int strength) noexcept nogil:
        self.links[seat][hand + 1], self.heads[seat][strength] = self.heads[seat][strength], hand + 1

    cdef inline double met(self, int strength, int size, bint with_twins) noexcept nogil:
        """The weight of the deals between the first seat's hands of this strength and those in the sums."""
        cdef const Combo* hands = self.hands[0]
        cdef uint32_t number = self.heads[0][strength]
        cdef double total = 0
        cdef int64_t weight
        while number:
            weight = unblocked(self.sums, hands[number - 1].mask, size)
            if with_twins:
                weight += fixed(self.twins[number - 1]) * (-1 if size & 1 else 1)
            total += hands[number - 1].weight * <double>weight
            number = self.links[0][number]
        return total

    cdef inline int sweep(self, int strengths, int size) except -1 nogil:
        cdef double beaten
        cdef uint32_t number
        cdef int strength
        memset(self.sums, 0, self.sum_count * sizeof(uint64_t))
        for strength in range(strengths):
            number = self.heads[1][strength]
            if number | self.heads[0][strength]:
                if size == 6:  # one runout can take a second
                    self.problem.check_interrupt()
                beaten = self.reached[strength] = self.met(strength, size, False)
                self.wins += beaten
                while number:
                    add_hand(self.sums, &self.hands[1][number - 1], size)
                    number = self.links[1][number]
                if self.heads[1][strength]:
                    self.reached[strength] = self.met(strength, size, self.twins != NULL)
                    self.ties += self.reached[strength] - beaten
        for strength in range(strengths if self.twins != NULL else 0):  # stud needs no losses
            if self.heads[0][strength]:
                self.losses += self.met(strength, size, True) - self.reached[strength]
        memset(self.heads[0], 0, strengths * sizeof(uint32_t))
        memset(self.heads[1], 0, strengths * sizeof(uint32_t))
        return 0

    cdef int run(self, int strengths, int size) except -1 nogil:
        if size == 4:  # a constant, so that the loops unroll
            return self.sweep(strengths, 4)
        return self.sweep(strengths, size)


cdef HandKey numbered_board(const SpotCards* spot, uint32_t runout) noexcept nogil:
    cdef HandKey board = spot.board
    cdef uint8_t cards[6]
    cdef uint64_t live = spot.live, chosen = 0
    memset(cards, 0, sizeof(cards))
    if spot.board_missing:
        chosen = hand_at(CHOOSE, runout, spot.board_missing, cards)
    while chosen:
        if chosen & 1:
            add_card(T, &board, card_at(lowest_bit(live)))
        chosen, live = chosen >> 1, live & live - 1
    return board


cdef inline void place_omaha_hands(SubsetSweep sweep, HandKey board, int size) noexcept nogil:
    cdef const uint16_t* row = omaha_row(T, board.key)
    cdef uint32_t shown = 0, suited
    cdef uint64_t hand
    cdef int shift = 0, seat, rank, i
    for i in range(4):
        if bit_count(suit_of(board.mask, i)) >= 3:
            shift, shown = SUIT_BITS * i, suit_of(board.mask, i)
    for seat in range(2):
        for i in range(sweep.problem.spot.seats[seat].combo_count):
            hand = sweep.hands[seat][i].mask
            if not hand & board.mask:
                rank, suited = best_in_row(T, row, hand, size), hand >> shift & RANK_MASK
                if shown and suited & suited - 1:
                    rank = max(rank, omaha_flush(T, suited, shown))
                sweep.place(seat, i, rank)


@cython.final
cdef class OmahaSweep(Arena):
    """Two Omaha ranges for the high hand, with a sweep for each runout."""

    cdef EquityProblem problem
    cdef double* twins
    cdef readonly int runouts

    def __cinit__(self, EquityProblem problem not None):
        cdef const SpotCards* spot = &problem.spot
        self.problem, self.runouts = problem, binomial(T, spot.live_count, spot.board_missing)
        self.twins = <double*>self.allocate(spot.seats[0].combo_count * sizeof(double))
        find_twins(&spot.seats[0], &spot.seats[1], self.twins)

    def count(self, int start, int stop, bint whole, /):
        """What `Enumeration.count` gives, for the runouts from `start` to `stop`."""
        cdef const SpotCards* spot = &self.problem.spot
        cdef const SeatHands* seats = self.problem.spot.seats
        cdef SubsetSweep sweep = SubsetSweep(self.problem, seats[0].combo_count, seats[1].combo_count)
        cdef Score scores[2]
        cdef int runout
        sweep.hands[0], sweep.hands[1], sweep.twins = seats[0].combos, seats[1].combos, self.twins
        with nogil:
            for runout in range(start, stop):
                if spot.hole_size == 4:  # a constant, as in `run`
                    place_omaha_hands(sweep, numbered_board(spot, runout), 4)
                else:
                    place_omaha_hands(sweep, numbered_board(spot, runout), spot.hole_size)
                sweep.run(RANKS, spot.hole_size)
        memset(scores, 0, sizeof(scores))
        scores[0].wins, scores[1].wins = sweep.wins / UNIT, sweep.losses / UNIT
        scores[0].ties = scores[1].ties = sweep.ties / UNIT
        scores[0].parts = scores[1].parts = scores[0].ties * (POT_PARTS // 2)
        return listed(scores[0].wins + scores[0].ties + scores[1].wins, scores, 2, whole), None


cdef inline int stud_strength(const SpotCards* spot, HandKey hand, bint low_half) noexcept nogil:
    cdef int low = rank_holding(T, &spot.game, spot.game.low, hand, spot.board) if low_half else 0
    return RANKS + low if low else rank_holding(T, &spot.game, spot.game.high, hand, spot.board)


cdef int place_draws(
    SubsetSweep sweep, Combo* draws, int count, uint64_t left, HandKey first, HandKey second, bint low_half
) noexcept nogil:
    """Appends each way to fill the two hands with the same cards from `left`, and returns the new count."""
    cdef const SpotCards* spot = &sweep.problem.spot
    cdef HandKey one, other
    cdef int own, theirs
    if first.count == spot.hole_size:
        own, theirs = stud_strength(spot, first, low_half), stud_strength(spot, second, low_half)
        draws[count] = Combo(first.mask & spot.live, 1, 0, 0)
        sweep.place(0, count, own)
        sweep.place(1, count, theirs)
        # The term of the whole draw, which the sums leave out. A tie is half a win.
        sweep.wins += (-UNIT if spot.seats[0].missing & 1 else UNIT) * ((own > theirs) + (own >= theirs)) / 2
        return count + 1
    while left:
        one, other = first, second
        add_card(T, &one, card_at(lowest_bit(left)))
        add_card(T, &other, card_at(lowest_bit(left)))
        left &= left - 1
        count = place_draws(sweep, draws, count, left, one, other, low_half)
    return count


def stud_share(EquityProblem problem not None, /):
    """The first of two stud hands' share of the pot. Third street takes hundredths of a second."""
    cdef const SpotCards* spot = &problem.spot
    cdef int half, to_come = spot.seats[0].missing, halves = 1 + (spot.game.low != NO_ORDER)
    if spot.players != 2 or spot.hole_size != 7 or not 0 < to_come == spot.seats[1].missing <= MOST_TO_COME:
        raise ValueError("these are not two stud hands with cards to come")
    cdef int count = binomial(T, spot.live_count, to_come)
    cdef SubsetSweep sweep = SubsetSweep(problem, count, count)
    cdef Combo* draws = <Combo*>sweep.allocate(count * sizeof(Combo), False)
    sweep.hands[0] = sweep.hands[1] = draws
    with nogil:
        for half in range(halves):
            place_draws(sweep, draws, 0, spot.live, spot.seats[0].known, spot.seats[1].known, half)
            sweep.run(STRENGTHS if half else RANKS, to_come)
    cdef double runouts = <double>count * binomial(T, spot.live_count - to_come, to_come)
    return (sweep.wins + sweep.ties / 2) / (UNIT * halves * runouts)
