from pulje._core.limits cimport MAX_SEATS
from pulje._play.engine.log cimport Log
from pulje._play.engine.shuffle cimport Stub
from pulje._play.engine.table cimport Cards, Discards, Table


cdef struct Deck:
    Stub stub
    Discards discards
    Cards given[MAX_SEATS]  # each is dealt in its turn, in place of one from the stub
    Cards given_board


cdef void deal_on(Table* t, Log* log, Deck* deck) noexcept nogil
