from pulje._core.limits cimport MAX_SEATS
from pulje._play.engine.log cimport Log
from pulje._play.engine.pots cimport Stakes
from pulje._play.engine.table cimport Table


cdef enum:
    # Ranks count from here. A replay puts mucked hands below an unknown one.
    UNRANKED = MAX_SEATS + 1


cdef void show_hands(Table* t, Log* log) noexcept nogil
cdef const char* show_late(Table* t, Log* log, int seat) noexcept nogil
cdef void weigh(const Table* t, Stakes* s) noexcept nogil
cdef void weigh_run(const Table* t, Stakes* s, int run) noexcept nogil
cdef void pay(Table* t, const Stakes* stakes) noexcept nogil
