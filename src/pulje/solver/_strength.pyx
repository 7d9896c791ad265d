"""Every hand's equity against one range: over all runouts, or a runout at a time."""

cimport cython
from libc.math cimport NAN
from libc.stdint cimport int32_t, uint16_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from pulje._core.kernels cimport active_sweeper
from pulje._core.limits cimport COMBINATIONS
from pulje._core.lookup cimport Held
from pulje._core.sweeper cimport MOST_PIECES, Ladder, Payoff, Piece
from pulje._equity.exact.duel cimport Duel, every_hand_against
from pulje._equity.exact.ladder cimport build_ladder, river_of
from pulje._equity.exact.sweep cimport Sweep
from pulje.solver._board cimport read_board

import numpy as np

from pulje._base.threads import run_chunks
from pulje._equity.exact.matchups import Matchups


cdef enum:
    NOT_COUNTED = 0xFFFF

cdef Payoff SHARES = Payoff(1, 0.5, 0), MET = Payoff(1, 1, 1)
# A quotient that is exactly the edge of a bin may have been rounded to just below it.
cdef double ROUNDING = 1e-15
CHUNKS = {0: 24, 3: 8, 4: 1, 5: 1}  # by the size of the board


cdef Duel duel_on(object board, bint preflop, const double[::1] against):
    cdef Held held
    read_board(board, preflop, &held)
    if against is not None and against.shape[0] != COMBINATIONS:
        raise ValueError("a vector has a weight for each combination")
    return every_hand_against(&held, NULL if against is None else &against[0])


def count_equities(board, against, threads, /):
    cdef Duel duel = duel_on(board, True, against)
    cdef int hand
    job, chunks = Sweep(duel) if duel.board.count else Matchups(duel), CHUNKS[duel.board.count]
    run_chunks(lambda chunk: job.count(chunk, chunks), chunks, threads, bool)
    job.finish()
    equities = np.empty(COMBINATIONS)
    cdef double[::1] view = equities
    for hand in range(COMBINATIONS):
        view[hand] = min((duel.wins[hand] + duel.ties[hand] / 2) / duel.met[hand], 1) if duel.met[hand] else NAN
    return equities


@cython.final
@cython.internal
cdef class Histograms:
    cdef Sweep sweep
    cdef int32_t[:, ::1] counts
    cdef cython.pymutex lock

    cdef void find_bins(self, int runout, uint16_t* found) noexcept nogil:
        cdef Piece pieces[MOST_PIECES]
        cdef double shares[COMBINATIONS]
        cdef double met[COMBINATIONS]
        cdef Held river = river_of(&self.sweep.duel.board, &self.sweep.runouts, runout)
        cdef Ladder ladder
        cdef int bins = <int>self.counts.shape[1], hand, i
        ladder.pieces = pieces
        build_ladder(&ladder, self.sweep.duel.order, &river, &self.sweep.duel.hands)
        memset(shares, 0, sizeof(shares))
        memset(met, 0, sizeof(met))
        for i in reversed(range(self.sweep.slice_count)):
            active_sweeper().sweep_doubles(&ladder, self.sweep.slices[i].weights, &SHARES, shares)
            active_sweeper().sweep_doubles(&ladder, self.sweep.slices[i].weights, &MET, met)
        for hand in range(COMBINATIONS):
            found[hand] = NOT_COUNTED
            if 0 <= shares[hand] < 2 * met[hand]:  # there is an opponent, and no weight changed after its check
                found[hand] = min(<int>((shares[hand] / met[hand] + ROUNDING) * bins), bins - 1)

    cdef void add_bins(self, const uint16_t* found, int runouts) noexcept nogil:
        cdef int32_t* counts = &self.counts[0, 0]
        cdef Py_ssize_t bins = self.counts.shape[1]
        cdef int first, runout, hand
        for first in range(0, COMBINATIONS, 34):  # a few hands at a time, whose rows stay in the cache
            for runout in range(runouts):
                for hand in range(first, first + 34):
                    if found[runout * COMBINATIONS + hand] != NOT_COUNTED:
                        counts[hand * bins + found[runout * COMBINATIONS + hand]] += 1

    def count(self, int chunk, int chunks, /):
        cdef int total = self.sweep.runouts.count, i
        cdef int start = total * chunk // chunks, runouts = total * (chunk + 1) // chunks - start
        cdef uint16_t* found = <uint16_t*>malloc(runouts * COMBINATIONS * sizeof(uint16_t))
        if found == NULL:
            raise MemoryError
        with nogil:
            for i in range(runouts):
                self.find_bins(start + i, found + i * COMBINATIONS)
            with self.lock:
                self.add_bins(found, runouts)
        free(found)


def count_histograms(board, int bins, against, threads, /):
    if not 0 < bins < NOT_COUNTED:
        raise ValueError("too few or too many bins")
    cdef Histograms job = Histograms()
    job.sweep = Sweep(duel_on(board, False, against))
    counts, chunks = np.zeros((COMBINATIONS, bins), np.int32), CHUNKS[job.sweep.duel.board.count]
    job.counts = counts
    run_chunks(lambda chunk: job.count(chunk, chunks), chunks, threads, bool)
    return counts
