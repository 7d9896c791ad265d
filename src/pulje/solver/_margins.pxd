from pulje._core.lookup cimport Held


cdef object count_margins(const Held* board, object threads)
