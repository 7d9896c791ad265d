from libc.stdint cimport uint8_t

from pulje._core.limits cimport MAX_SEATS
from pulje._play.engine.dealer cimport MOST_DEALT, Stacked
from pulje._play.engine.log cimport Log
from pulje._play.engine.shuffle cimport Stub
from pulje._play.engine.table cimport Cards, Setup


# What is to be agreed with. Of the log's cards, only those that the viewer saw are read.
cdef struct Known:
    const Setup* setup
    Log log
    int viewer
    const Cards* holes  # what each seat is to hold at the end, where that is not UNKNOWN; or NULL


cdef struct Redeal:
    Stacked stacked
    uint8_t thrown[MAX_SEATS][MOST_DEALT]  # each seat's discards in order, as places in its row


cdef bint redeal(const Known* known, Stub* chance, Redeal* deal) noexcept nogil
