# What other folders call.

cimport cython
from libc.stdint cimport int64_t, uint32_t

from pulje._core._compiled cimport Ranker
from pulje._core.lookup cimport MAX_SEATS
from pulje._play.engine.dealer cimport Deck
from pulje._play.engine.log cimport Log
from pulje._play.engine.pots cimport Pots, Stakes
from pulje._play.engine.table cimport Cards, Discards, Round, Setup, Table


cdef void build_pots(const Stakes* s, Pots* pots) noexcept nogil

cdef void owe_common_card(Table* t) noexcept nogil
cdef bint cards_owed(const Table* t) noexcept nogil
cdef int place_of(const Cards* cards, int card) noexcept nogil
cdef void release_thrown(Discards* pile, int seat) noexcept nogil

cdef uint32_t leading_boards(const Table* t, bint door) noexcept nogil
cdef bint shows_open_pair(const Table* t) noexcept nogil
cdef int64_t to_call(const Table* t) noexcept nogil
cdef int64_t rivals_reach(const Table* t) noexcept nogil
cdef const char* why_no_raise(const Table* t, const Round* r, int64_t rival) noexcept nogil
cdef void size_raise(
    const Table* t, const Round* r, int64_t rival, int64_t* least, int64_t* most
) noexcept nogil
cdef const char* raise_bounds(const Table* t, int64_t* least, int64_t* most) noexcept nogil
cdef int64_t onto_a_bet(const Table* t, int64_t total) noexcept nogil
cdef void match(Table* t, Log* log) noexcept nogil
cdef const char* fold(Table* t, Log* log) noexcept nogil
cdef void put_in_raise(Table* t, Log* log, int64_t total) noexcept nogil

cdef void begin(Table* t, Log* log, const Setup* setup, const int64_t* stacks) noexcept nogil
cdef void move_on(Table* t, int seat) noexcept nogil
cdef int open_betting(Table* t) noexcept nogil
cdef void close_round(Table* t) noexcept nogil
cdef void next_street(Table* t) noexcept nogil
cdef const char* choose_runs(Table* t, Log* log, int64_t times) noexcept nogil
cdef void next_to_draw(Table* t) noexcept nogil
cdef const char* not_now(const Table* t) noexcept nogil
cdef const char* draw(Table* t, Log* log, Discards* pile, const Cards* thrown, Cards hole) noexcept nogil
cdef const char* act(Table* t, Log* log, int action, int64_t total) noexcept nogil

cdef void weigh_run(const Table* t, Stakes* s, int run) noexcept nogil
cdef void pay(Table* t, const Stakes* stakes) noexcept nogil

cdef void deal_on(Table* t, Log* log, Deck* deck) noexcept nogil


@cython.final
@cython.no_gc
cdef class Seating:
    cdef Setup setup
    cdef Ranker ranker
    cdef tuple street_names
    cdef size_t room  # the most entries that one step can log, which may be a whole play

    cdef int read_streets(self, object rules) except -1
    cdef int read_forced_bets(self, object rules, object forced) except -1


cdef Seating seating_for(object rules, int seats)


@cython.no_gc
cdef class TableState:
    cdef Table table
    cdef Log log_kept
    # A log only grows, so snapshots and copies share its memory, with no capacity until they get their own.
    cdef object log_memory
    cdef size_t capacity
    cdef int64_t start[MAX_SEATS]
    cdef readonly int _format
    cdef readonly object rules
    cdef Seating seating  # owns table.setup, and never changes

    cdef int sit_down(self, object rules, object stacks) except -1
    cdef int sit_down_like(self, TableState other) except -1
    cdef int post(self) except -1
    cdef bint make_room(self) noexcept
    cdef void take_over(self, TableState other) noexcept
    cdef void keep_format(self, int play_format) noexcept
    cdef void weigh_up(self, Stakes* stakes) noexcept
    cdef TableState snapshot(self)
    cdef tuple events(self, int viewer, size_t first)


cdef inline bint has_room(TableState state) noexcept:
    """In the log, for one more step. Every action asks, so the usual answer costs no call."""
    return state.log_kept.count + state.seating.room <= state.capacity or state.make_room()
