from pulje._play.engine.dealer cimport Deck, Stacked
from pulje._play.engine.log cimport Log
from pulje._play.engine.shuffle cimport Stub
from pulje._play.engine.table cimport Cards, Setup


cdef Cards cards_from(list numbers) except *
cdef int set_key(Stub* stub, object seed) except -1
cdef object seed_of(const Stub* stub)
cdef void fill_stub(Stub* stub, const Setup* setup) noexcept
cdef tuple arrange(Deck* deck, object given)
cdef list decisions_in(const Log* log, size_t late_shows)
cdef list rows_dealt(const Log* log, size_t count)
cdef bint read_rows(object rows, Stacked* stacked) except -1
