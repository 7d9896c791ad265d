"""From who won a deal to each seat's wins, ties and parts of the pot.

An outcome has a bit for each seat that wins the high hand, and above those a bit for each that
wins the low.
"""

from cpython.float cimport PyFloat_FromDouble
from cpython.long cimport PyLong_FromDouble
from libc.string cimport memset

from pulje._core.tables cimport NO_ORDER


cdef void prepare_tally(Tally* tally, const Ranking* game, int players) noexcept nogil:
    cdef int bits = players if game.low == NO_ORDER else 2 * players
    tally.players = players
    tally.outcomes = 1 << bits if bits <= MAX_SEATS else 0
    memset(tally.counts, 0, tally.outcomes * sizeof(int64_t))


cdef void open_tally(Tally* tally, Score* scores) noexcept nogil:
    tally.scores = scores
    memset(scores, 0, tally.players * sizeof(Score))


cdef void close_tally(Tally* tally) noexcept nogil:
    cdef int outcome
    for outcome in range(1, tally.outcomes):
        if tally.counts[outcome]:
            credit(tally.scores, tally.players, outcome, <double>tally.counts[outcome])
            tally.counts[outcome] = 0


cdef inline object figure(double count, bint whole):
    return PyLong_FromDouble(count) if whole else PyFloat_FromDouble(count)


cdef list listed(double deals, const Score* scores, int players, bint whole):
    """The deals, and then the five figures of each seat: ints if they are `whole`."""
    cdef list figures = [figure(deals, whole)]
    cdef double count
    cdef const Score* score
    cdef int seat
    for seat in range(players):
        score = &scores[seat]
        for count in (score.wins, score.ties, score.parts, score.squares, score.lows):
            figures.append(figure(count, whole))
    return figures
