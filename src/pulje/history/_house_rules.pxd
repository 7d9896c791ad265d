from libc.stdint cimport int64_t, uint32_t

from pulje._play.engine.log cimport Log
from pulje._play.engine.table cimport Round, Table


# Numbered as in pulje._play.engine.terms.
cdef extern from "terms.h":
    enum:
        OPEN_PAIR "PULJE_OPEN_PAIR"
        COMPLETED_ALL_IN "PULJE_COMPLETED_ALL_IN"
        FOLDED_ALL_IN "PULJE_FOLDED_ALL_IN"
        UNCALLABLE_RAISE "PULJE_UNCALLABLE_RAISE"
        STRADDLE_RAISE "PULJE_STRADDLE_RAISE"
        BOMB_POT "PULJE_BOMB_POT"
        ANTE_FIRST "PULJE_ANTE_FIRST"
        SHORT_BET_REOPENS "PULJE_SHORT_BET_REOPENS"


# What they need to know of a betting round, and the table does not keep.
cdef struct Course:
    int turn_from  # the turn went clockwise from here to the actor
    int64_t whole  # in limit, the last total that a whole bet reached
    int64_t raised  # the most that a bet or raise has added


cdef uint32_t rules_for_raise(const Table* t, const Course* course, int64_t total, Round* r) noexcept nogil
cdef bint may_fold_all_in(const Table* t, const Course* course, int seat) noexcept nogil
cdef void pay_antes_first(Table* t, Log* log, const int64_t* start) noexcept nogil
cdef bint may_skip_to_flop(const Table* t) noexcept nogil
