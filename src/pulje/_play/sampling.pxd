from pulje._play.engine.dealer cimport Deck
from pulje._play.sight cimport Sight
from pulje._play.state cimport TableState


cdef int deal_afresh(TableState play, Deck* deck, Sight sight, object holes) except -1
