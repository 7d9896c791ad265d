"""Steps every table of a hall, and fills the arrays. Threads share the work a run of tables at a time."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memset

from pulje._play.engine.dealer cimport Deck
from pulje._play.engine.table cimport BETTING
from pulje.env._decisions cimport grow, is_full
from pulje.env._hall cimport FULL, Hall
from pulje.env._observation cimport observe
from pulje.env._table cimport FIRST_RAISE, Running, decision_for, offer, shuffle, start, take

from _thread import RLock

import numpy as np

from pulje._base.errors import at
from pulje._base.threads import run_chunks, usable_cpus
from pulje.env._arguments import copy_integers
from pulje.env._state import blank_state

cdef enum:
    RUN = 512  # tables
    WORTH_A_THREAD = 8192  # tables, which take several times as long as starting one
    ROWS_AT_ONCE = 16  # cleared with one call, and still in the nearest cache when they are written

# The jobs.
cdef enum:
    LOOK
    DEAL
    STEP
    STEP_TO_TOTALS


def _ignore(_):
    pass


@cython.final
cdef class Stepper(Hall):
    cdef readonly object state
    cdef float[:, ::1] observation
    cdef uint8_t[:, ::1] mask
    cdef int64_t[::1] actor
    cdef uint8_t[::1] done
    cdef int64_t[:, ::1] rewards
    cdef object given  # the next two, as arrays
    cdef int64_t[::1] actions
    cdef int64_t[::1] totals
    cdef object lock
    cdef bint in_use
    cdef cython.pymutex mutex  # guards the rest
    cdef int job
    cdef Py_ssize_t unclaimed
    cdef Py_ssize_t unfinished

    def __cinit__(self, *_):
        state = blank_state(self.count, self.places.size, FIRST_RAISE + self.plan.raises + 1, self.seats)
        self.state, self.observation, self.mask = state, state.observation, state.mask.view(np.uint8)
        self.actor, self.done, self.rewards = state.actor, state.done.view(np.uint8), state.rewards
        self.given = np.zeros(self.count, np.int64), np.zeros(self.count, np.int64)
        self.actions, self.totals = self.given
        self.lock = RLock()

    def alone(self, call, *arguments):
        """Other threads wait for the call. This one, in a signal handler say, would wait for ever."""
        with self.lock:
            if self.in_use:
                raise RuntimeError("these tables are in the middle of a call on this thread")
            self.in_use = True
            try:
                return call(*arguments)
            finally:
                self.in_use = False

    cdef inline void advance(self, Py_ssize_t table, int job, Deck* deck) noexcept nogil:
        cdef Running* run = &self.tables[table]
        cdef const int64_t* stacks = self.stacks + table * self.stride
        cdef int64_t total
        cdef int seat
        if job >= STEP:
            total = self.totals[table] if job == STEP_TO_TOTALS else 0
            take(run, deck, decision_for(run, &self.plan, <int>self.actions[table], total))
            if run.table.phase == BETTING:
                return
            self.done[table] = True
            for seat in range(self.seats):
                self.rewards[table, seat] = run.table.stacks[seat] - stacks[seat]
        shuffle(run, &self.plan)
        start(run, &self.plan, deck, stacks)

    cdef inline void report(self, Py_ssize_t table) noexcept nogil:
        cdef Running* run = &self.tables[table]
        cdef uint32_t actions = offer(run, &self.plan)
        cdef uint8_t* mask = &self.mask[table, 0]
        cdef int action
        self.offered[table] = actions | FULL * is_full(&run.decisions)
        for action in range(self.mask.shape[1]):
            mask[action] = actions >> action & 1
        self.actor[table] = run.table.actor
        observe(run, &self.places, run.table.actor, &self.observation[table, 0])

    cdef void do_run(self, Py_ssize_t first, Py_ssize_t end, int job) noexcept nogil:
        cdef Py_ssize_t table, rows
        cdef Deck deck
        memset(&deck, 0, sizeof(Deck))
        memset(&self.done[first], 0, end - first)
        memset(&self.rewards[first, 0], 0, (end - first) * self.seats * sizeof(int64_t))
        while first < end:
            rows = min(end - first, ROWS_AT_ONCE)
            memset(&self.observation[first, 0], 0, rows * self.places.size * sizeof(float))
            for table in range(first, first + rows if job != LOOK else first):
                self.advance(table, job, &deck)
            for table in range(first, first + rows):
                self.report(table)
            first += rows

    cdef bint do_runs(self) noexcept nogil:
        """Until none is left to claim. Gives whether those of the other threads are finished too."""
        cdef Py_ssize_t first, taken = 0
        cdef bint finished
        cdef int job
        while True:
            with self.mutex:
                self.unfinished -= taken
                first, taken = self.count - self.unclaimed, min(self.unclaimed, RUN)
                self.unclaimed -= taken
                job, finished = self.job, not self.unfinished
            if not taken:
                return finished
            self.do_run(first, first + taken, job)

    def help(self, _):
        with nogil:
            self.do_runs()

    cdef int do(self, int job, object threads) except -1:
        if threads is None:
            threads = 1 if self.count < 2 * WORTH_A_THREAD else min(usable_cpus(), self.count // WORTH_A_THREAD)
        threads = min(threads, (self.count + RUN - 1) // RUN)
        with self.mutex:
            self.job, self.unclaimed, self.unfinished = job, self.count, self.count
        try:
            if threads > 1:
                run_chunks(self.help, threads, threads, _ignore)
        finally:  # Ctrl-C waits for this, so that it finds every table stepped or none
            with nogil:
                while not self.do_runs():
                    pass
        return 0

    cdef Py_ssize_t first_refusal(self, bint has_totals) noexcept nogil:
        """The first table that cannot take its action, or that there is no memory for; else -1."""
        cdef Py_ssize_t table
        cdef int64_t action, total
        cdef Running* run
        for table in range(self.count):
            action, run = self.actions[table], &self.tables[table]
            if not 0 <= action < self.mask.shape[1] or not self.offered[table] >> action & 1:
                return table
            if has_totals and action >= FIRST_RAISE:
                total = self.totals[table]
                if total > 0 and not run.least <= total <= run.most:
                    return table
            if self.offered[table] & FULL:
                if not grow(&run.decisions):
                    return self.count
                self.offered[table] ^= FULL
        return -1

    def look(self):
        """Fills the arrays for tables that were just loaded. Raises `ValueError` if one has no actor."""
        cdef Py_ssize_t table
        for table in range(self.count):
            if self.tables[table].table.phase != BETTING:
                raise ValueError("a play is over")
        self.do(LOOK, 1)

    def deal(self, threads):
        self.do(DEAL, threads)

    def step(self, actions, totals, threads):
        cdef bint has_totals = totals is not None
        cdef Py_ssize_t table
        copy_integers(actions, "actions", self.given[0])
        if has_totals:
            copy_integers(totals, "totals", self.given[1])
        with nogil:
            table = self.first_refusal(has_totals)
        if table == self.count:
            raise MemoryError
        if table >= 0:
            with at(f"table {table}"):
                self.refuse(table, self.actions[table], self.totals[table])
        self.do(STEP_TO_TOTALS if has_totals else STEP, threads)
