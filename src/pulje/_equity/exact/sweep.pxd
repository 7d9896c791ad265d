from pulje._core.limits cimport COMBINATIONS


cdef struct Counts:
    double wins[COMBINATIONS]
    double ties[COMBINATIONS]


cdef struct Slice:
    double weights[COMBINATIONS]
    Counts counts
