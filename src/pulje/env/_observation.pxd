from pulje.env._table cimport Running


cdef void observe(const Running* run, int viewer, float* out) noexcept nogil
