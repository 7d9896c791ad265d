cdef enum:
    MOST_SLICES = 70  # a double's exponents span 2,098 bits


cdef double rescale(double* weights) noexcept nogil
cdef bint cut_slice(double* rest, double* top) noexcept nogil
