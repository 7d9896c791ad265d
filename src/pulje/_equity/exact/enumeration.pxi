"""Counts every deal once.

A matchup gives each seat a hand. Matchups are visited a tuple of groups at a time, and within one
they all have the same score by ranks. A suit's correction to it depends only on which cards have
that suit, so the matchups that agree there share it.
"""

cdef enum:
    PATTERN_BITS = 10  # corrections are kept for this many cards that vary
    STEPS_PER_CHECK = 1 << 21  # also keeps every count far below 2**53, where doubles are exact


cdef struct SharedScores:
    uint64_t pattern
    double weight  # of the matchups that have used it, and are not yet in the totals
    bint known
    Score scores[MAX_SEATS]


# What the seats so far add up to.
cdef struct Matchup:
    uint64_t taken
    double weight
    uint32_t high
    uint32_t low
    uint64_t patterns[4]


cdef inline bint alike_in(uint64_t cards, int a, int b) noexcept:
    return not (cards >> SUIT_BITS * a ^ cards >> SUIT_BITS * b) & RANK_MASK


cdef bint suits_alike(const SpotCards* spot, int a, int b) noexcept:
    cdef int seat
    for seat in range(spot.players):
        if not alike_in(spot.seats[seat].known.mask, a, b):
            return False
    return alike_in(spot.live, a, b) and alike_in(spot.board.mask, a, b)


@cython.final
cdef class Enumeration(Arena):
    """The groups of a spot. `count` scores a stretch of their tuples."""

    cdef EquityProblem problem
    cdef Group* groups[MAX_SEATS]
    cdef int group_counts[MAX_SEATS]
    cdef int order[MAX_SEATS]  # of the seats: the one with most groups makes the innermost loop
    cdef int suits[4]  # those that can make a flush
    cdef int suit_count
    cdef int kinds[4]  # suits that the known cards do not tell apart share their corrections
    cdef int64_t boards
    cdef readonly object tuples

    def __cinit__(self, EquityProblem problem not None):
        cdef const SpotCards* spot = &problem.spot
        cdef int seat, suit, kind, i
        self.problem = problem
        self.tuples = 1
        for seat in range(spot.players):
            self.group_counts[seat] = list_groups(spot, &spot.seats[seat], NULL)
            self.groups[seat] = <Group*>self.allocate(self.group_counts[seat] * sizeof(Group), False)
            list_groups(spot, &spot.seats[seat], self.groups[seat])
            self.tuples *= self.group_counts[seat]
            i = seat
            while i and self.group_counts[self.order[i - 1]] > self.group_counts[seat]:
                self.order[i] = self.order[i - 1]
                i -= 1
            self.order[i] = seat
        self.boards = binomial(T, spot.live_count - spot.hole_missing, spot.board_missing)
        for suit in range(4):
            if bit_count(spot.board.mask >> SUIT_BITS * suit & RANK_MASK) + spot.board_missing >= 3:
                # With more patterns than slots, suits that shared would push each other out.
                kind = suit if spot.hole_missing > PATTERN_BITS else 0
                while not suits_alike(spot, kind, suit):
                    kind += 1
                self.suits[self.suit_count], self.kinds[self.suit_count] = suit, kind
                self.suit_count += 1

    @property
    def corrections(self):
        """How many corrections for a suit the whole job needs, at most."""
        cdef const SpotCards* spot = &self.problem.spot
        cdef uint64_t counts
        cdef int64_t patterns
        cdef int bits = 0, place, seat, i
        total = len({self.kinds[i] for i in range(self.suit_count)})
        for place in range(spot.players - 1, -1, -1):
            seat, patterns = self.order[place], 0
            bits += spot.seats[seat].missing
            for i in range(self.group_counts[seat]):
                counts = self.groups[seat][i].counts
                counts = bit_count((counts | counts >> 1 | counts >> 2) & 0x1111111111111111ULL)
                patterns += <int64_t>1 << (counts if bits <= PATTERN_BITS else 2 * counts)
            total *= patterns
        return total

    def count(self, uint64_t start, uint64_t stop, bint whole, /):
        """The figures of the tuples from `start` to `stop`, and the combinations' scores as bytes."""
        cdef EnumerationWorker worker = EnumerationWorker(self, whole)
        worker.start, worker.stop = start, stop
        with nogil:
            worker.each_group(0, 0, count_by_rank(worker.spot.live))
        worker.flush_totals()
        if worker.combos == NULL:
            return worker.figures, None
        return worker.figures, (<char*>worker.combos)[:COMBINATIONS * sizeof(ComboScore)]


@cython.final
@cython.internal
cdef class EnumerationWorker(Arena):
    """Counts one chunk of the tuples, on one thread."""

    cdef Enumeration job
    cdef const SpotCards* spot
    cdef uint64_t start
    cdef uint64_t stop
    cdef uint64_t strides[MAX_SEATS]
    cdef Holding* holdings[MAX_SEATS]
    cdef int holding_counts[MAX_SEATS]
    cdef uint64_t holes[MAX_SEATS]
    cdef Boards* boards
    cdef SharedScores by_ranks
    cdef SharedScores* corrections
    cdef int* in_use
    cdef int in_use_count
    cdef int slot_bits
    cdef double deals
    cdef Score totals[MAX_SEATS]
    cdef ComboScore* combos
    cdef int64_t steps
    cdef bint whole
    cdef list figures

    def __cinit__(self, Enumeration job not None, bint whole):
        cdef uint64_t stride = 1
        cdef int place, seat
        self.job, self.spot, self.whole = job, &job.problem.spot, whole
        self.figures = [0] * (1 + 5 * self.spot.players)
        for place in range(self.spot.players - 1, -1, -1):
            seat = job.order[place]
            self.strides[place] = stride
            stride *= job.group_counts[seat]
            self.holdings[place] = <Holding*>self.allocate(
                sizeof(Holding) << 2 * self.spot.seats[seat].missing, False
            )
        if self.spot.tracked >= 0:
            self.combos = <ComboScore*>self.allocate(COMBINATIONS * sizeof(ComboScore))
        if self.spot.board_missing:
            self.slot_bits = min(self.spot.hole_missing, <int>PATTERN_BITS)
            self.corrections = <SharedScores*>self.allocate(4 * sizeof(SharedScores) << self.slot_bits)
            self.in_use = <int*>self.allocate(4 * sizeof(int) << self.slot_bits, False)
            self.boards = <Boards*>self.allocate(sizeof(Boards), False)
            prepare_tally(&self.boards.tally, &self.spot.game, self.spot.players)

    cdef void add_to_totals(self, SharedScores* shared) noexcept nogil:
        cdef int seat
        for seat in range(self.spot.players):
            self.totals[seat].wins += shared.weight * shared.scores[seat].wins
            self.totals[seat].ties += shared.weight * shared.scores[seat].ties
            self.totals[seat].parts += shared.weight * shared.scores[seat].parts
            self.totals[seat].lows += shared.weight * shared.scores[seat].lows
        shared.weight = 0

    cdef void settle(self, bint forget) noexcept nogil:
        cdef int i
        if not self.by_ranks.known:
            return
        self.deals += self.by_ranks.weight * self.job.boards
        self.add_to_totals(&self.by_ranks)
        for i in range(self.in_use_count):
            self.add_to_totals(&self.corrections[self.in_use[i]])
            self.corrections[self.in_use[i]].known = not forget
        if forget:
            self.by_ranks.known, self.in_use_count = False, 0

    cdef int flush_totals(self) except -1:
        cdef int i
        self.settle(False)
        for i, figure in enumerate(listed(self.deals, self.totals, self.spot.players, self.whole)):
            self.figures[i] += figure
        self.deals, self.steps = 0, 0
        memset(self.totals, 0, sizeof(self.totals))
        return 0

    cdef int check_interrupt(self) except -1 with gil:
        self.flush_totals()
        return self.job.problem.check_interrupt()

    cdef int each_group(self, int place, uint64_t first, uint64_t left) except -1 nogil:
        """`first` is the number of the first tuple under the groups chosen so far."""
        cdef uint64_t stride = self.strides[place], guard = 0x8888888888888888ULL
        cdef int seat = self.job.order[place]
        cdef int begin = <int>((self.start - first) // stride) if first < self.start else 0, i
        cdef const Group* group
        cdef Matchup nobody
        memset(&nobody, 0, sizeof(Matchup))
        nobody.weight = 1
        for i in range(begin, self.job.group_counts[seat]):
            if first + i * stride >= self.stop:
                break
            group = &self.job.groups[seat][i]
            self.steps += 4
            if self.steps > STEPS_PER_CHECK:
                self.check_interrupt()
            if (left | guard) - group.counts & guard != guard:  # some rank has run out
                continue
            self.holding_counts[place] = list_holdings(
                T, self.spot, &self.spot.seats[seat], group, self.holdings[place]
            )
            self.steps += 4 * self.holding_counts[place]
            if place + 1 < self.spot.players:
                self.each_group(place + 1, first + i * stride, left - group.counts)
            else:
                self.each_holding(0, &nobody)
                self.settle(True)
        return 0

    cdef int each_holding(self, int place, const Matchup* before) except -1 nogil:
        cdef int seat = self.job.order[place], bits = self.spot.seats[seat].missing, i, suit
        cdef bint last = place + 1 == self.spot.players
        cdef const Holding* holding
        cdef Matchup matchup = before[0]
        self.steps += self.holding_counts[place]
        for i in range(self.holding_counts[place]):
            holding = &self.holdings[place][i]
            if holding.mask & before.taken:
                continue
            self.holes[seat] = holding.mask
            matchup.taken = before.taken | holding.mask
            matchup.weight = before.weight * holding.weight
            if self.spot.board_missing:
                for suit in range(4):
                    matchup.patterns[suit] = before.patterns[suit] << bits | holding.patterns[suit]
            else:
                matchup.high = better(before.high, holding.high, seat)
                matchup.low = better(before.low, holding.low, seat)
            if not last:
                self.each_holding(place + 1, &matchup)
            elif self.spot.board_missing:
                self.run_out(&matchup)
            else:
                self.showdown(&matchup)
            if self.steps > STEPS_PER_CHECK:
                self.check_interrupt()
        return 0

    cdef inline void score_combo(self, double deals, double shares) noexcept nogil:
        cdef uint64_t hole = self.holes[self.spot.tracked]
        cdef int one = card_at(lowest_bit(hole)), other = card_at(lowest_bit(hole & hole - 1))
        cdef ComboScore* combo = &self.combos[combination_index(one, other)]
        combo.deals += deals
        combo.shares += shares

    cdef inline void showdown(self, const Matchup* matchup) noexcept nogil:
        cdef int players = self.spot.players
        cdef uint32_t outcome = outcome_of(matchup.high, matchup.low, players)
        self.deals += matchup.weight
        credit(self.totals, players, outcome, matchup.weight)
        if self.combos != NULL:
            self.score_combo(matchup.weight, matchup.weight * share_of(outcome, players, self.spot.tracked))

    cdef inline void run_out(self, const Matchup* matchup) noexcept nogil:
        cdef int tracked = self.spot.tracked, index, i
        cdef uint64_t pattern
        cdef double share = 0
        cdef SharedScores* shared = &self.by_ranks
        if not shared.known:
            self.find_by_ranks(matchup.taken)
        shared.weight += matchup.weight
        if tracked >= 0:
            share = POT_PARTS * shared.scores[tracked].wins + shared.scores[tracked].parts
        for i in range(self.job.suit_count):
            pattern = matchup.patterns[self.job.suits[i]]
            index = self.job.kinds[i] << self.slot_bits | <int>(pattern & (1u << self.slot_bits) - 1)
            shared = &self.corrections[index]
            if not shared.known or shared.pattern != pattern:
                self.find_correction(index, pattern, self.job.suits[i], matchup.taken)
            shared.weight += matchup.weight
            if tracked >= 0:
                share += POT_PARTS * shared.scores[tracked].wins + shared.scores[tracked].parts
        if tracked >= 0:
            self.score_combo(matchup.weight * self.job.boards, matchup.weight * share)

    cdef void find_by_ranks(self, uint64_t taken) noexcept nogil:
        cdef int seat
        for seat in range(self.spot.players):
            self.boards.holes[seat] = key_of_mask(T, self.holes[seat])
        score_by_ranks(T, self.spot, self.boards, self.spot.live & ~taken, self.by_ranks.scores)
        self.by_ranks.known = True
        self.steps += 32 << 2 * self.spot.board_missing

    cdef void find_correction(self, int index, uint64_t pattern, int suit, uint64_t taken) noexcept nogil:
        cdef SharedScores* shared = &self.corrections[index]
        if shared.known:
            self.add_to_totals(shared)
        else:
            self.in_use[self.in_use_count] = index
            self.in_use_count += 1
        correct_for_suit(T, self.spot, self.boards, self.holes, self.spot.live & ~taken, suit, shared.scores)
        shared.pattern, shared.known = pattern, True
        self.steps += 16 << 2 * self.spot.board_missing
