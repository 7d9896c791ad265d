cdef enum:
    MOST_SLICES = 70  # a double's exponents span 2,098 bits
