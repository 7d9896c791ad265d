"""A duel on a flop, turn or river: a ranked for each runout, and a sweep of it for each slice of weights.

All sums are exact, so chunks may be added up in any order.
"""

cdef Payoff WINS = Payoff(1, 0, 0), TIES = Payoff(0, 1, 0), SHARES = Payoff(1, 0.5, 0)


@cython.final
cdef class Sweep:
    def __cinit__(self, Duel duel not None, /):
        cdef double rest[COMBINATIONS]
        cdef double top[COMBINATIONS]
        cdef Slice* more
        if duel.board.count < 3:
            raise ValueError("a sweep starts from a flop, a turn or a river")
        self.duel = duel
        list_runouts(&self.runouts, &duel.board, duel.live)
        memcpy(rest, duel.against, sizeof(rest))
        while self.slice_count < MOST_SLICES and cut_slice(rest, top):
            more = <Slice*>realloc(self.slices, (self.slice_count + 1) * sizeof(Slice))
            if more == NULL:
                raise MemoryError
            self.slices = more
            memcpy(more[self.slice_count].weights, top, sizeof(top))
            memset(&more[self.slice_count].counts, 0, sizeof(Counts))
            self.slice_count += 1

    def __dealloc__(self):
        free(self.slices)

    cdef void count_runouts(self, int start, int stop, Counts* counts) noexcept nogil:
        cdef const Sweeper* sweeper = active_sweeper()
        cdef const Payoff* winning = &SHARES if self.duel.shares_only else &WINS
        cdef Piece pieces[MOST_PIECES]
        cdef SortedHands ranked
        cdef HandKey river
        cdef int runout, i
        ranked.pieces = pieces
        for runout in range(start, stop):
            river = river_of(&self.duel.board, &self.runouts, runout)
            sort_river(&ranked, self.duel.order, &river, &self.duel.hands)
            for i in range(self.slice_count):
                sweeper.sweep_doubles(&ranked, self.slices[i].weights, winning, counts[i].wins)
                if not self.duel.shares_only:
                    sweeper.sweep_doubles(&ranked, self.slices[i].weights, &TIES, counts[i].ties)

    def count(self, int chunk, int chunks, /):
        if not 0 <= chunk < chunks <= 1 << 16:
            raise ValueError("no such chunk")
        cdef Counts* counts = <Counts*>calloc(max(self.slice_count, 1), sizeof(Counts))
        cdef int total = self.runouts.count, hand, i
        if counts == NULL:
            raise MemoryError
        with nogil:
            self.count_runouts(total * chunk // chunks, total * (chunk + 1) // chunks, counts)
            with self.lock:
                for i in range(self.slice_count):
                    for hand in range(COMBINATIONS):
                        self.slices[i].counts.wins[hand] += counts[i].wins[hand]
                        self.slices[i].counts.ties[hand] += counts[i].ties[hand]
        free(counts)

    cdef void fill(self, Duel duel) noexcept nogil:
        cdef Piece pieces[MOST_PIECES]
        cdef double met[COMBINATIONS]
        cdef SortedHands flat
        cdef const Counts* counts
        # Any two hands see the same number of runouts, so what a hand meets takes one sweep.
        cdef Payoff each_runout = Payoff(0, duel.runouts_of_matchup(), 0)
        cdef int hand, i
        flat.pieces = pieces
        sort_river(&flat, NULL, &duel.board, &duel.hands)
        for i in reversed(range(self.slice_count)):
            counts = &self.slices[i].counts
            memset(met, 0, sizeof(met))
            active_sweeper().sweep_doubles(&flat, self.slices[i].weights, &each_runout, met)
            for hand in range(COMBINATIONS):
                duel.wins[hand] += counts.wins[hand]
                duel.ties[hand] += counts.ties[hand]
                duel.losses[hand] += met[hand] - counts.wins[hand] - counts.ties[hand]
                duel.met[hand] += met[hand]

    def finish(self):
        """Gives the duel its counts, once every chunk is done."""
        with nogil:
            self.fill(self.duel)
