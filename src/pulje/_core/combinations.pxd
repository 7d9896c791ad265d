cdef inline int combination_index(int one, int other) noexcept nogil:
    """As in pulje._cards.combinations. It is inline, as a sample asks for it at every trial."""
    cdef int high = max(one, other)
    return high * (high - 1) // 2 + min(one, other)
