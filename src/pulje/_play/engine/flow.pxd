from libc.stdint cimport int64_t

from pulje._play.engine.log cimport Log
from pulje._play.engine.table cimport Cards, Discards, Setup, Table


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
