from libc.stdint cimport uint8_t, uint64_t

from pulje._core.limits cimport MAX_SEATS
from pulje._play.engine.log cimport Log
from pulje._play.engine.table cimport Cards, Discards, Table


# What a replay knows beside its table.
cdef struct Told:
    Table* table
    Log* log
    Discards discards
    uint64_t seen
    int undealt
    bint cards_held_back  # the deck may be shorter than `undealt` says
    uint8_t mucked[MAX_SEATS]  # 1 for the first to muck, and so on
    int culprit  # the card that a refusal is about


cdef const char* tell_hole(Told* told, int seat, const Cards* cards) noexcept nogil
cdef const char* tell_board(Told* told, const Cards* cards) noexcept nogil
cdef const char* tell_discard(Told* told, int seat, const Cards* cards) noexcept nogil
cdef const char* tell_show(Told* told, int seat, const Cards* cards) noexcept nogil
