from libc.stdint cimport uint8_t

from pulje._play.engine.log cimport Log
from pulje._play.engine.table cimport Cards, Discards, Table


cdef void owe_street(Table* t) noexcept nogil
cdef void owe_common_card(Table* t) noexcept nogil
cdef bint cards_owed(const Table* t) noexcept nogil
cdef void give(Table* t, int seat, uint8_t card) noexcept nogil
cdef void turn_up(Table* t, uint8_t card) noexcept nogil
cdef int place_of(const Cards* cards, int card) noexcept nogil
cdef bint throw(Table* t, Log* log, Discards* pile, const Cards* thrown, Cards hole) noexcept nogil
cdef void release_thrown(Discards* pile, int seat) noexcept nogil
