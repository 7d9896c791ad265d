from pulje._core.kernels cimport STEP


cdef enum:
    MOST_COLUMNS = 11


cdef inline int whole_steps(int count) noexcept nogil:
    return (count + STEP - 1) // STEP * STEP
