from libc.stdint cimport uint16_t

from pulje._core.kernels cimport STEP, Column, Kernel
from pulje._core.lookup cimport Ranking
from pulje._core.tables cimport Tables


cdef enum:
    MOST_COLUMNS = 11


cdef inline int whole_steps(int count) noexcept nogil:
    return (count + STEP - 1) // STEP * STEP


cdef int rank_columns(
    const Tables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil
cdef int rank_padded_columns(
    const Tables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil
