from pulje._core.lookup cimport COMBINATIONS


cdef struct Counts:
    double wins[COMBINATIONS]
    double ties[COMBINATIONS]


cdef struct Slice:
    double weights[COMBINATIONS]
    Counts counts
