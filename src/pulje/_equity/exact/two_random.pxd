from pulje._equity.layout cimport Spot
from pulje._equity.tally cimport Score


cdef bint has_two_random(const Spot* spot) noexcept nogil
cdef double count_two_random(const Spot* spot, Score* scores) noexcept nogil
