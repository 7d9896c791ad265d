from pulje._core.ranker cimport Ranker
from pulje._play.engine.pots cimport House, Stakes
from pulje._play.engine.table cimport Table


cdef House house_of(object rake, object odd_chip) except *
cdef object settlement_at(const Table* t, Stakes* stakes, Ranker ranker)
