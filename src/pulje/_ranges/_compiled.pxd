# What other folders call.

from libc.stdint cimport uint64_t

from pulje._ranges.omaha.sets cimport Choose, Cursor


cdef class HandSet:
    cdef bytes data
    cdef uint64_t* words
    cdef Py_ssize_t word_count
    cdef Py_ssize_t count
    cdef readonly int size

    cdef HandSet counted(self)
    cdef HandSet joined(self, HandSet other, uint64_t flip, uint64_t either)


cdef const Choose* choose_table() noexcept nogil


cdef inline Cursor start_of(HandSet hands) noexcept:
    cdef Cursor cursor
    cdef int i
    cursor.words, cursor.word_count, cursor.size = hands.words, hands.word_count, hands.size
    cursor.word, cursor.left = -1, 0
    for i in range(6):
        cursor.cards[i] = 0
    return cursor


cdef bint read_plain_range(str text, double* weights) except -1
