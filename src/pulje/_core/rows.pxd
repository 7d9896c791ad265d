from libc.stdint cimport uint8_t, uint16_t, uint64_t

from pulje._core.kernels cimport Column, Kernel


# An array of integers, as rows in C order. It points into a buffer that its owner keeps.
cdef struct Rows:
    char* data
    Py_ssize_t count
    int dimensions  # that number the rows
    const Py_ssize_t* shape
    const Py_ssize_t* strides
    bint even  # each row is `row_stride` after the last
    Py_ssize_t row_stride
    Py_ssize_t card_stride
    int width
    int size  # of one integer
    bint swapped  # its bytes are not in the machine's order
    bint narrows  # a kernel can turn it into bytes, and keep a pad apart from all else
    bint packed  # it narrows, and all its cards follow each other in memory
    bint padded  # its integers can hold the pad
    uint64_t pad  # as they do
    int pad_byte  # once narrowed, or NO_PAD


cdef bint describe(Rows* rows, const Py_buffer* view, int dimensions, object pad) except -1
cdef bint narrow_rows(
    const Kernel* kernel, const Rows* rows, Py_ssize_t start, int count, uint8_t* cards
) noexcept nogil
cdef void load_columns(
    const Kernel* kernel, const Rows* rows, Py_ssize_t start, int count, bint may_pad, Column* columns
) noexcept nogil
cdef void store_ranks(const Rows* out, Py_ssize_t start, int count, const uint16_t* ranks) noexcept nogil
