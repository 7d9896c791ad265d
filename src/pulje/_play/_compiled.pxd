# What other folders call.

cimport cython
from libc.stdint cimport int64_t, uint32_t

from pulje._core._compiled cimport Ranker
from pulje._core.lookup cimport MAX_SEATS
from pulje._play.engine.actions cimport Action, Log, RefusalCode
from pulje._play.engine.state cimport CardRow, Claims, Deck, Discards, PlayState, Pots, Round, Setup


cdef void build_pots(const Claims* s, Pots* pots) noexcept nogil
cdef void allocate_rake(const Pots* pots, int64_t rake, bint main_pot_first, int64_t* rakes) noexcept nogil

cdef void owe_common_card(PlayState* t) noexcept nogil
cdef bint cards_owed(const PlayState* t) noexcept nogil
cdef int card_index(const CardRow* cards, int card) noexcept nogil
cdef void release_discards(Discards* pile, int seat) noexcept nogil

cdef uint32_t leading_boards(const PlayState* t, bint door) noexcept nogil
cdef bint shows_open_pair(const PlayState* t) noexcept nogil
cdef int64_t to_call(const PlayState* t) noexcept nogil
cdef int64_t max_rival_total(const PlayState* t) noexcept nogil
cdef RefusalCode raise_refusal(const PlayState* t, const Round* r, int64_t rival) noexcept nogil
cdef void size_raise(
    const PlayState* t, const Round* r, int64_t rival, int64_t* least, int64_t* most
) noexcept nogil
cdef RefusalCode raise_bounds(const PlayState* t, int64_t* least, int64_t* most) noexcept nogil
cdef int64_t round_to_legal(const PlayState* t, int64_t total) noexcept nogil
cdef void check_or_call(PlayState* t, Log* log) noexcept nogil
cdef RefusalCode fold(PlayState* t, Log* log) noexcept nogil
cdef void apply_raise(PlayState* t, Log* log, int64_t total) noexcept nogil

cdef void start_play(PlayState* t, Log* log, const Setup* setup, const int64_t* stacks) noexcept nogil
cdef void next_turn(PlayState* t, int seat) noexcept nogil
cdef int open_betting(PlayState* t) noexcept nogil
cdef void close_round(PlayState* t) noexcept nogil
cdef void next_street(PlayState* t) noexcept nogil
cdef RefusalCode choose_runs(PlayState* t, Log* log, int64_t times) noexcept nogil
cdef void next_to_draw(PlayState* t) noexcept nogil
cdef RefusalCode wrong_phase(const PlayState* t) noexcept nogil
cdef RefusalCode draw(
    PlayState* t, Log* log, Discards* pile, const CardRow* thrown, CardRow hole
) noexcept nogil
cdef RefusalCode act(PlayState* t, Log* log, int action, int64_t total) noexcept nogil

cdef void rank_run(const PlayState* t, Claims* s, int run) noexcept nogil
cdef void pay(PlayState* t, const Claims* claims) noexcept nogil

cdef void run_dealer(PlayState* t, Log* log, Deck* deck) noexcept nogil
cdef RefusalCode apply_action(PlayState* t, Log* log, Deck* deck, const Action* action) noexcept nogil

cdef object refusal_of(RefusalCode code)


@cython.final
@cython.no_gc
cdef class CompiledRules:
    cdef Setup setup
    cdef Ranker ranker
    cdef tuple street_names

    cdef int read_streets(self, object rules) except -1
    cdef int read_forced_bets(self, object rules, object forced) except -1


cdef CompiledRules compile_rules(object rules, int seats)


@cython.no_gc
cdef class BasePlay:
    cdef PlayState table
    cdef Log action_log
    # A log only grows, so snapshots and copies share its memory, with no capacity until they get their own.
    cdef object log_memory
    cdef size_t capacity
    cdef int64_t start[MAX_SEATS]
    cdef readonly int _format
    cdef readonly object rules
    """The `Rules` of the play."""
    cdef CompiledRules compiled  # owns table.setup, and never changes

    cdef int set_up(self, object rules, object stacks) except -1
    cdef int post(self) except -1
    cdef bint make_room(self) noexcept
    cdef void copy_from(self, BasePlay other) noexcept
    cdef void keep_format(self, int play_format) noexcept
    cdef void showdown(self, Claims* claims) noexcept
    cdef BasePlay snapshot(self)
    cdef tuple events(self, size_t first)


cdef inline bint has_room(BasePlay state) noexcept:
    """In the log, for one more step. Every action asks, so the usual answer costs no call."""
    return state.action_log.count + state.table.setup.log_room <= state.capacity or state.make_room()
