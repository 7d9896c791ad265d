from libc.stdint cimport int32_t


cdef enum:
    # A hand as one suit sees it: two ranks outside the suit, one in it and one outside, or two in it.
    KINDS = 91 + 169 + 78
    WIDTH = 352  # as whole vectors


cdef struct Wins:
    int32_t over[KINDS][WIDTH]
