"""Reads an array of any integers, shape and strides into columns of bytes, a block at a time."""


# An array of integers, as rows in C order. It points into a buffer that its owner keeps.
cdef struct RowLayout:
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

cdef const char* OTHER_ORDER = b">!" if byteorder == "little" else b"<"


cdef enum:
    MOST_DIMENSIONS = 64  # as in NumPy
    BAD_CARD = PAD - 1


cdef int set_pad(RowLayout* rows, object pad, bint is_signed) except -1:
    cdef int shift = 64 - 8 * rows.size, i
    cdef object half = <uint64_t>1 << 8 * rows.size - 1
    cdef uint64_t bits
    cdef int64_t number
    rows.padded = -half <= pad < half if is_signed else 0 <= pad < 2 * half
    if not rows.padded:
        return 0
    bits = pad % (2 * half)
    number = <int64_t>(bits << shift) >> shift
    rows.pad, rows.pad_byte = 0 if rows.swapped else bits, <uint8_t>bits
    for i in range(rows.size if rows.swapped else 0):
        rows.pad = rows.pad << 8 | bits >> 8 * i & 0xFF
    rows.narrows &= rows.size == 1 or -128 < number < 127  # the ends also stand for all beyond them
    return 0


cdef bint describe(RowLayout* rows, const Py_buffer* view, int dimensions, object pad) except -1:
    """The first `dimensions` number the rows, and one more may hold their cards. False unless integers."""
    cdef const char* kind = view.format
    cdef int i
    memset(rows, 0, sizeof(RowLayout))
    if kind[0] and strchr(b"@=<>!", kind[0]):
        rows.swapped, kind = strchr(OTHER_ORDER, kind[0]) != NULL, kind + 1
    if not kind[0] or kind[1] or not strchr(b"bBhHiIlLqQ", kind[0]) or view.itemsize not in (1, 2, 4, 8):
        return False
    if not 0 < dimensions <= min(view.ndim, <int>MOST_DIMENSIONS) or view.ndim > dimensions + 1:
        return False
    rows.data, rows.shape, rows.strides = <char*>view.buf, view.shape, view.strides
    rows.dimensions, rows.size, rows.count, rows.even = dimensions, <int>view.itemsize, 1, True
    if view.ndim > dimensions:
        rows.width, rows.card_stride = <int>min(view.shape[dimensions], 255), view.strides[dimensions]
    rows.row_stride = view.strides[dimensions - 1]
    for i in range(dimensions - 1, -1, -1):
        if rows.count == 1:
            rows.row_stride = view.strides[i]
        rows.even &= view.shape[i] == 1 or view.strides[i] == rows.count * rows.row_stride
        rows.count *= view.shape[i]
    rows.narrows, rows.pad_byte = rows.even and not rows.swapped, NO_PAD
    if pad is not None:
        set_pad(rows, pad, kind[0] >= b"a")
    rows.packed = rows.narrows and rows.card_stride == rows.size and 0 < rows.width <= 7
    rows.packed &= rows.row_stride == rows.width * rows.size
    return True


cdef void find_rows(const RowLayout* rows, Py_ssize_t start, int count, Py_ssize_t* offsets) noexcept nogil:
    cdef Py_ssize_t index[MOST_DIMENSIONS]
    cdef Py_ssize_t offset = 0
    cdef int last = rows.dimensions - 1, axis, i
    if rows.even:
        for i in range(count):
            offsets[i] = (start + i) * rows.row_stride
        return
    for axis in range(last, -1, -1):
        index[axis], start = start % rows.shape[axis], start // rows.shape[axis]
        offset += index[axis] * rows.strides[axis]
    for i in range(count):
        offsets[i], axis = offset, last
        while axis and index[axis] + 1 == rows.shape[axis]:
            offset -= index[axis] * rows.strides[axis]
            index[axis], axis = 0, axis - 1
        index[axis] += 1
        offset += rows.strides[axis]


cdef void narrow_apart(
    const RowLayout* rows, const char* source, const Py_ssize_t* offsets, int count, uint8_t* cards
) noexcept nogil:
    cdef int size = rows.size, shift = 8 * (size - 1) if rows.swapped else 0, i
    cdef uint64_t value, card_bits = <uint64_t>BAD_CARD << shift
    if size == 1 and not rows.padded:
        for i in range(count):
            cards[i] = min(<uint8_t>source[offsets[i]], <uint8_t>BAD_CARD)
        return
    for i in range(count):
        value = load_unsigned(source + offsets[i], size)
        cards[i] = BAD_CARD if value & ~card_bits else <uint8_t>(value >> shift)
        cards[i] = PAD if rows.padded and value == rows.pad else cards[i]


cdef bint narrow_adjacent(
    const Kernel* kernel, const char* source, int size, int count, uint8_t* cards
) noexcept nogil:
    if kernel != NULL:
        return kernel.narrow(source, size, count, cards)
    return narrow_portably(source, size, count, cards)


cdef bint narrow_rows(
    const Kernel* kernel, const RowLayout* rows, Py_ssize_t start, int count, uint8_t* cards
) noexcept nogil:
    """Packed rows as bytes. The last is repeated to a whole step, and STEP more bytes may be read."""
    cdef int used = count * rows.width, i
    if not narrow_adjacent(kernel, rows.data + start * rows.row_stride, rows.size, used, cards):
        return False
    for i in range(used, whole_steps(count) * rows.width, 1):
        cards[i] = cards[i - rows.width]
    memset(cards + whole_steps(count) * rows.width, 0, STEP)
    return True


cdef bint transpose(
    const Kernel* kernel, const RowLayout* rows, Py_ssize_t start, int count, Column* columns
) noexcept nogil:
    """Turns packed rows into columns with a vector kernel. False if an integer does not fit a byte."""
    cdef uint8_t cards[BLOCK * 7 + STEP]
    cdef const char* source = rows.data + start * rows.row_stride
    cdef int used = count * rows.width, i
    if rows.size == 1 and start + 3 * BLOCK <= rows.count:
        for i in range(0, used, 64):
            prefetch(source + 2 * used + i)
        kernel.transpose(<const uint8_t*>source, rows.width, whole_steps(count), columns)
        return True
    # A kernel reads past the last row, so the end of an array goes through a copy as well.
    if not narrow_rows(kernel, rows, start, count, cards):
        return False
    kernel.transpose(cards, rows.width, whole_steps(count), columns)
    return True


cdef void mark_pads(uint8_t* cards, int count, int pad_byte) noexcept nogil:
    """Writes PAD for each pad, and BAD_CARD for any other byte that could pass for one."""
    cdef uint8_t pad = <uint8_t>pad_byte, mark = PAD if pad_byte != NO_PAD else BAD_CARD
    cdef int i
    for i in range(count):
        cards[i] = mark if cards[i] == pad else min(cards[i], <uint8_t>BAD_CARD)


cdef void load_columns(
    const Kernel* kernel, const RowLayout* rows, Py_ssize_t start, int count, bint may_pad, Column* columns
) noexcept nogil:
    cdef Py_ssize_t offsets[BLOCK]
    cdef bint transposed = kernel != NULL and rows.packed and transpose(kernel, rows, start, count, columns)
    cdef bint adjacent = rows.narrows and rows.row_stride == rows.size, found = False
    cdef int distinct = 1 if rows.even and rows.row_stride == 0 else count, i
    cdef const char* source
    for i in range(rows.width):
        source = rows.data + i * rows.card_stride
        if transposed or adjacent and narrow_adjacent(
            kernel, source + start * rows.size, rows.size, count, columns[i]
        ):
            if may_pad:
                mark_pads(columns[i], count, rows.pad_byte)
            continue
        if not found:
            find_rows(rows, start, distinct, offsets)
            found = True
        narrow_apart(rows, source, offsets, distinct, columns[i])
        memset(&columns[i][0] + distinct, columns[i][0], count - distinct)


cdef void store_ranks(
    const RowLayout* out, Py_ssize_t start, int count, const uint16_t* ranks
) noexcept nogil:
    cdef Py_ssize_t offsets[BLOCK]
    cdef int i
    if out.even and out.row_stride == 2:
        memcpy(out.data + 2 * start, ranks, 2 * count)
        return
    find_rows(out, start, count, offsets)
    for i in range(count):
        memcpy(out.data + offsets[i], &ranks[i], 2)
