from libc.stdint cimport int64_t, uint32_t

from pulje._play.engine.log cimport Log
from pulje._play.engine.table cimport Round, Table


cdef void post_forced_bets(Table* t, Log* log) noexcept nogil
cdef uint32_t leading_boards(const Table* t, bint door) noexcept nogil
cdef bint shows_open_pair(const Table* t) noexcept nogil
cdef int open_round(Table* t) noexcept nogil
cdef bint pass_turn(Table* t, int seat) noexcept nogil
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
cdef const char* raise_to(Table* t, Log* log, int64_t total) noexcept nogil
