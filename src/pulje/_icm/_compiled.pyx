"""The two methods of ICM. A small field is a sum over every set of players that can be left.

A large field is an integral over time. Give each player a clock that rings after an exponential time, at
the rate of their stack. The clocks then ring in the model's order of finish. So a player's equity is the
integral, over the time when their own rings, of the prize for the number that rang before. No step
subtracts, which keeps the smallest equity as precise as the largest.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport exp, expm1, log, sqrt

from pulje._core.lookup cimport bit_count, lowest_bit

from functools import cache


cdef enum:
    MOST = 13  # players; beyond this, the integral is quicker than the sum
    POINTS = 24  # of Gauss-Legendre quadrature, in each interval of time

MOST_PLAYERS = MOST

# An interval spans this many standard deviations of the count of clocks that have rung.
cdef double DEVIATIONS = 10
cdef double LONGEST_INTERVAL = 2  # in the logarithm of time
cdef double FIRST_RINGS = 8  # that are expected in the first interval
cdef double LAST_RING = 45  # in mean waits of the slowest clock; it is later once in 10**19


@cache
def _legendre():
    """The points and their weights, moved to lie between 0 and 1."""
    from numpy.polynomial.legendre import leggauss  # slow to start

    return [((1 + node) / 2, weight / 2) for node, weight in zip(*leggauss(POINTS))]


cdef struct FinishClock:
    double rate
    double equity
    # At the moment in hand: the chances that it has rung and that it has not.
    double rung
    double silent
    # The chance that `fewest`, `fewest + 1` and so on of the clocks listed before it have rung.
    double* chances
    int fewest
    int counts


cdef inline void add_clock(
    const FinishClock* clock, FinishClock* following, int paid, double negligible
) noexcept nogil:
    """Fills in the chances of the `following` one, less those at either end that make no difference."""
    cdef const double* before = clock.chances
    cdef double* after = clock.chances + clock.counts
    cdef double rung = clock.rung, silent = clock.silent
    cdef int i, first = 0, end = min(clock.counts + 1, paid + 1 - clock.fewest)
    after[0], after[clock.counts] = silent * before[0], rung * before[clock.counts - 1]
    for i in range(1, clock.counts):
        after[i] = silent * before[i] + rung * before[i - 1]
    while first < end and after[first] < negligible:
        first += 1
    while first < end and after[end - 1] < negligible:
        end -= 1
    following.chances, following.fewest, following.counts = after + first, clock.fewest + first, end - first


cdef inline double dot(const double* a, const double* b, int count) noexcept nogil:
    """In four sums, so that no addition waits for the last."""
    cdef double sums[4]
    cdef int i, lane
    sums[:] = [0, 0, 0, 0]
    for i in range(count // 4):
        for lane in range(4):
            sums[lane] += a[4 * i + lane] * b[4 * i + lane]
    for i in range(count // 4 * 4, count):
        sums[0] += a[i] * b[i]
    return sums[0] + sums[1] + sums[2] + sums[3]


@cython.final
@cython.internal
@cython.no_gc
cdef class Quadrature:
    cdef int players, paid
    cdef double negligible  # a chance
    cdef double[POINTS] nodes, weights
    cdef bytearray memory
    cdef FinishClock* clocks  # and one more, for its chances
    cdef double* prizes
    cdef double* expected  # the prize, by how many have rung of the clocks before one

    def __cinit__(self, list stacks not None, list prizes not None):
        cdef int i
        self.players, self.paid = len(stacks), len(prizes)
        for i, (node, weight) in enumerate(_legendre()):
            self.nodes[i], self.weights[i] = node, weight
        # Nobody is worth less than their share of the first prize.
        self.negligible = 1e-17 * min(stacks) / sum(stacks) * max(prizes[0] / max(prizes), 1e-20)
        # By Hoeffding's inequality, no more counts than these have a chance that is not negligible.
        cdef size_t width = min(self.paid, <int>sqrt(-2 * self.players * log(self.negligible))) + 4
        cdef size_t doubles = 2 * self.paid + 2 + (self.players + 1) * width
        self.memory = bytearray((self.players + 1) * sizeof(FinishClock) + doubles * sizeof(double))
        self.clocks = <FinishClock*><char*>self.memory
        self.prizes = <double*>(self.clocks + self.players + 1)
        self.expected = self.prizes + self.paid
        self.clocks[0].chances, self.clocks[0].counts = self.expected + self.paid + 2, 1
        self.clocks[0].chances[0] = 1
        for i in range(self.players):
            self.clocks[i].rate = stacks[i]
        for i in range(self.paid):
            self.prizes[i] = prizes[i]

    cdef bint add_moment(self, double time, double duration) noexcept nogil:
        """False once every prize is as good as taken."""
        cdef double* expected = self.expected
        cdef double rung, silent, prize
        cdef FinishClock* clock
        cdef int i, count
        for i in range(self.players):
            clock = &self.clocks[i]
            clock.rung, clock.silent = -expm1(-clock.rate * time), exp(-clock.rate * time)
            add_clock(clock, clock + 1, self.paid, self.negligible)
            if not clock[1].counts:
                return False
        for count in range(self.paid):
            expected[count] = self.prizes[count]
        # Going back, `expected` allows for the clocks after each, and its own chances for those before.
        for i in range(self.players - 1, -1, -1):
            clock = &self.clocks[i]
            rung, silent = clock.rung, clock.silent
            prize = dot(clock.chances, expected + clock.fewest, clock.counts)
            clock.equity += duration * clock.rate * silent * prize
            # From one fewer, as an earlier player does not count their own clock.
            for count in range(max(clock.fewest - 1, 0), clock.fewest + clock.counts):
                expected[count] = silent * expected[count] + rung * expected[count + 1]
        return True

    cdef double interval_from(self, double time) noexcept nogil:
        """In the logarithm of time. Fisher's information about it bounds how fast the count can move."""
        cdef double waits, information = 1e-9
        cdef int i
        for i in range(self.players):
            waits = min(self.clocks[i].rate * time, 100)
            information += waits * waits / expm1(waits)
        cdef double guess = min(LONGEST_INTERVAL, DEVIATIONS / sqrt(information))
        return min(guess, DEVIATIONS / sqrt(information * exp(guess)))  # it grows no faster than time

    cdef bint add_interval(self, double start, double length) noexcept nogil:
        """From 0, `length` is in time itself. False once every prize is as good as taken."""
        cdef double time
        cdef int node
        for node in range(<int>POINTS):
            time = start * exp(length * self.nodes[node]) if start else length * self.nodes[node]
            if not self.add_moment(time, length * self.weights[node] * (time if start else 1)):
                return False
        return True


def by_quadrature(list stacks not None, list prizes not None, /):
    """Each player's equity. Every stack is above 0, and so is a prize."""
    cdef Quadrature integral = Quadrature(stacks, prizes)
    cdef double length, time = FIRST_RINGS / sum(stacks), end = LAST_RING / min(stacks)
    cdef bint undecided
    cdef int i
    with nogil:
        undecided = integral.add_interval(0, time)
    while undecided and time < end:
        PyErr_CheckSignals()
        with nogil:
            length = integral.interval_from(time)
            undecided = integral.add_interval(time, length)
        time *= exp(length)
    return [integral.clocks[i].equity for i in range(integral.players)]


def by_subsets(list stacks not None, list prizes not None, /):
    """Each player's equity. Every stack is above 0."""
    cdef double chips[MOST]
    cdef double payouts[MOST]
    cdef double equities[MOST]
    cdef double per_chip, wins
    cdef int players = len(stacks), paid = len(prizes), place, player
    if not paid <= players <= MOST:
        raise ValueError("there is no room for this field")
    for player in range(players):
        chips[player], equities[player] = stacks[player], 0
        payouts[player] = prizes[player] if player < paid else 0
    cdef unsigned left, others, everyone = (1u << players) - 1
    # By set of players: their chips, and the chance that just they are left.
    cdef bytearray memory = bytearray(2 * (everyone + 1) * sizeof(double))
    cdef double* totals = <double*><char*>memory
    cdef double* chance = totals + everyone + 1
    for left in range(1, everyone + 1):  # by adding, as taking a large stack away would lose the small ones
        totals[left] = totals[left & left - 1] + chips[lowest_bit(left)]
    chance[everyone] = 1
    for left in range(everyone, 0, -1):
        place = players - bit_count(left)
        if place >= paid:
            continue
        per_chip, others = chance[left] / totals[left], left
        while others:
            player = lowest_bit(others)
            others &= others - 1
            wins = per_chip * chips[player]
            equities[player] += wins * payouts[place]
            chance[left ^ 1u << player] += wins
    return [equities[player] for player in range(players)]
