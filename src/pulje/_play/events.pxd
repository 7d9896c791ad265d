from pulje._play.engine.log cimport Entry
from pulje._play.engine.table cimport Cards


# Viewers besides the seats.
cdef enum:
    ONLOOKER = -1
    DEALER = -2


cdef tuple card_tuple(Cards cards, bint sees_all)
cdef object record(object kind, dict fields)
cdef object event_of(const Entry* entry, tuple street_names, int viewer)
cdef tuple payout_events(object settlement, object street)
cdef int read_event(object event, int seats, Entry* entry) except -1
