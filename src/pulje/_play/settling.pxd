from pulje._play.engine.pots cimport House, Stakes


cdef House house_of(object rake, object odd_chip) except *
cdef object settlement_of(const Stakes* stakes, tuple ranks, tuple lows)
