cdef bint read_plain_range(str text, double* weights) except -1
