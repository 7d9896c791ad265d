"""Two players with two cards each, as two vectors of weights."""


cdef class HeadsUp(Arena):
    """`RunoutSweep` and `Matchups` each have a `count(chunk, chunks)`, which threads may share."""

    cdef int prepare(self) except -1:
        """Called once the board and the ranges are set."""
        return 0

    cdef void finish(self) noexcept nogil:
        """Stores each hand's totals, once every chunk is done."""

    cdef int runouts_of_matchup(self) noexcept nogil:
        return binomial(T, bit_count(self.deck) - 4, 5 - self.board.count)

    def figures(self, bint whole, /):
        """What `Enumeration.count` gives for the whole job."""
        cdef ComboScore combos[COMBINATIONS]
        cdef Score scores[2]
        cdef double deals = 0, ties = 0, weight
        cdef int scored = self.tracked == 1, i
        with nogil:
            self.finish()
        memset(scores, 0, sizeof(scores))
        for i in range(COMBINATIONS):
            weight = self.own[i]
            combos[i].deals = weight * (self.met[i] * self.scale)
            combos[i].shares = weight * ((self.wins[i] + self.ties[i] / 2) * self.scale) * POT_PARTS
            combos[i].squares = 0
            deals += combos[i].deals
            ties += weight * (self.ties[i] * self.scale)
            scores[scored].wins += weight * (self.wins[i] * self.scale)
            scores[1 - scored].wins += weight * (self.losses[i] * self.scale)
        for i in range(2):
            scores[i].ties, scores[i].parts = ties, ties * (POT_PARTS // 2)
        figures = listed(deals, scores, 2, whole)
        return figures, (<char*>combos)[:sizeof(combos)] if self.tracked >= 0 else None


cdef void weigh_seat(const SpotCards* spot, const SeatHands* seat, double* weights) noexcept nogil:
    cdef uint64_t cards = spot.live | seat.known.mask, mask
    cdef int high, low, i
    for i in range(seat.combo_count):
        weights[combination_index(seat.combos[i].high, seat.combos[i].low)] = seat.combos[i].weight
    for high in range(0 if seat.combo_count else 52):
        for low in range(high):
            mask = T.bit[high] | T.bit[low]
            weights[combination_index(high, low)] = not (mask & ~cards or seat.known.mask & ~mask)


def heads_up_of(EquityProblem problem not None, /):
    """For two players in hold'em or short deck."""
    cdef const SpotCards* spot = &problem.spot
    cdef HeadsUp job = RunoutSweep() if spot.board.count >= 3 else Matchups()
    cdef int scored = spot.tracked == 1
    job.order = &T.orders[spot.game.high]
    job.board, job.live, job.tracked = spot.board, spot.live, spot.tracked
    job.deck = spot.live | spot.seats[0].known.mask | spot.seats[1].known.mask
    weigh_seat(spot, &spot.seats[scored], job.own)
    weigh_seat(spot, &spot.seats[1 - scored], job.against)
    list_hands(&job.hands, job.own, job.against)
    job.scale = rescale(job.against)
    job.prepare()
    return job


cdef HeadsUp every_hand_against(const HandKey* board, const double* weights):
    """In hold'em. The weights are checked, or NULL for any hand."""
    cdef HeadsUp job = RunoutSweep() if board.count else Matchups()
    cdef int i
    job.order = &T.orders[STANDARD]
    job.board, job.tracked, job.shares_only = board[0], -1, True
    job.deck = job.live = deck_without(board)
    list_hands(&job.hands, NULL, NULL)
    for i in range(COMBINATIONS):
        job.own[i] = job.against[i] = 1
    job.scale = 1
    if weights != NULL:
        memcpy(job.against, weights, sizeof(job.against))
        job.scale = rescale(job.against)
    job.prepare()
    return job


cdef Payoff WINS = Payoff(1, 0, 0), TIES = Payoff(0, 1, 0), SHARES = Payoff(1, 0.5, 0)


@cython.final
cdef class RunoutSweep(HeadsUp):
    """From a flop, turn or river: sorts the hands on each runout, and sweeps them for each slice of weights.

    All sums are exact, so chunks may be added up in any order.
    """

    cdef int prepare(self) except -1:
        cdef double rest[COMBINATIONS]
        cdef double top[COMBINATIONS]
        list_runouts(&self.runouts, &self.board, self.live)
        memcpy(rest, self.against, sizeof(rest))
        while self.slice_count < MOST_SLICES and cut_slice(rest, top):
            self.slices[self.slice_count] = <WeightSlice*>self.allocate(sizeof(WeightSlice))
            memcpy(self.slices[self.slice_count].weights, top, sizeof(top))
            self.slice_count += 1
        return 0

    cdef void count_runouts(self, int start, int stop, HandCounts* counts) noexcept nogil:
        cdef const Sweeper* sweeper = active_sweeper()
        cdef const Payoff* winning = &SHARES if self.shares_only else &WINS
        cdef Piece pieces[MOST_PIECES]
        cdef SortedHands ranked
        cdef HandKey river
        cdef int runout, i
        ranked.pieces = pieces
        for runout in range(start, stop):
            river = river_of(&self.board, &self.runouts, runout)
            sort_river(&ranked, self.order, &river, &self.hands)
            for i in range(self.slice_count):
                sweeper.sweep_doubles(&ranked, self.slices[i].weights, winning, counts[i].wins)
                if not self.shares_only:
                    sweeper.sweep_doubles(&ranked, self.slices[i].weights, &TIES, counts[i].ties)

    def count(self, int chunk, int chunks, /):
        cdef Arena memory = Arena()
        cdef HandCounts* counts = <HandCounts*>memory.allocate(self.slice_count * sizeof(HandCounts))
        cdef int total = self.runouts.count, hand, i
        with nogil:
            self.count_runouts(total * chunk // chunks, total * (chunk + 1) // chunks, counts)
            with self.lock:
                for i in range(self.slice_count):
                    for hand in range(COMBINATIONS):
                        self.slices[i].counts.wins[hand] += counts[i].wins[hand]
                        self.slices[i].counts.ties[hand] += counts[i].ties[hand]

    cdef void finish(self) noexcept nogil:
        cdef Piece pieces[MOST_PIECES]
        cdef double met[COMBINATIONS]
        cdef SortedHands flat
        cdef const HandCounts* counts
        # Any two hands see the same number of runouts, so what a hand meets takes one sweep.
        cdef Payoff each_runout = Payoff(0, self.runouts_of_matchup(), 0)
        cdef int hand, i
        flat.pieces = pieces
        sort_river(&flat, NULL, &self.board, &self.hands)
        for i in reversed(range(self.slice_count)):
            counts = &self.slices[i].counts
            memset(met, 0, sizeof(met))
            active_sweeper().sweep_doubles(&flat, self.slices[i].weights, &each_runout, met)
            for hand in range(COMBINATIONS):
                self.wins[hand] += counts.wins[hand]
                self.ties[hand] += counts.ties[hand]
                self.losses[hand] += met[hand] - counts.wins[hand] - counts.ties[hand]
                self.met[hand] += met[hand]
