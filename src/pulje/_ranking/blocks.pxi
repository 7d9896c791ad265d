"""Ranks the rows of arrays, a block at a time and without the GIL.

Cards are copied into columns or registers before they are checked, and nothing read back from the output is
used as an index. So an array that changes meanwhile can spoil a result but never a lookup.
"""

np.import_array()
cdef const LookupTables* T = tables()
cdef long MOST_THREADS = MAX_THREADS


cdef enum:
    FEW_ROWS = 16  # too few to fill a vector for
    ROWS_WITH_THE_GIL = 4096  # letting go of it would cost more than a tenth of their time


cdef struct BatchJob:
    RowLayout holes
    RowLayout boards
    Ranking ranking
    int order
    bint may_pad
    bint plain_sevens  # packed rows of seven cells, which one kernel takes in one pass


cdef bint prepare(BatchJob* job, Ranker ranker, int order, bint may_pad) except -1:
    """Completes a job whose rows are described. False if they do not fit each other or the game."""
    cdef const RowLayout* holes = &job.holes
    job.ranking, job.order, job.may_pad = ranker.ranking, order, may_pad or order >= MADE_HAND
    job.plain_sevens = holes.packed and holes.width == 7 and not job.boards.width
    job.plain_sevens &= job.order < DEUCE_TO_SEVEN and not job.ranking.missing
    job.plain_sevens &= sizes_fit(&job.ranking, 7, 0)
    if holes.count != job.boards.count or max(holes.width, job.boards.width) > MAX_PADDED:
        return False
    return may_pad or sizes_fit(&job.ranking, holes.width, job.boards.width)


cdef Py_ssize_t rank_sevens(
    const BatchJob* job, Py_ssize_t start, Py_ssize_t stop, uint16_t* ranks
) noexcept nogil:
    """How many rows the kernel ranked where they lie."""
    cdef const Kernel* kernel = active_kernel()
    cdef Py_ssize_t count = (min(stop, job.holes.count - STEP) - start) // STEP * STEP
    if not job.plain_sevens or count <= 0 or not (kernel and kernel.rank_sevens):
        return 0
    cdef const char* rows = job.holes.data + start * job.holes.row_stride
    return kernel.rank_sevens(T, &T.orders[job.order], rows, job.holes.size, count, job.holes.pad_byte, ranks)


cdef int rank_block(const BatchJob* job, Py_ssize_t start, int count, uint16_t* ranks) noexcept nogil:
    """The first bad row, or -1. `ranks` has room for a whole block."""
    cdef uint8_t room[2 * MAX_PADDED * BLOCK + 64]
    cdef uint8_t* cards = room + (-<size_t>room & 63)  # no vector then lies across two lines
    cdef Column* columns = <Column*>cards
    cdef const Order* order = &T.orders[job.order if job.plain_sevens else 0]
    cdef const Kernel* kernel = active_kernel() if count >= FEW_ROWS else NULL
    cdef int holes = job.holes.width, boards = job.boards.width, steps = whole_steps(count)
    if job.plain_sevens and kernel != NULL and kernel.rank_sevens != NULL:
        if narrow_rows(kernel, &job.holes, start, count, cards):
            if kernel.rank_sevens(T, order, <char*>cards, 1, steps, job.holes.pad_byte, ranks) == steps:
                return -1
    load_columns(kernel, &job.holes, start, count, job.may_pad, columns)
    load_columns(kernel, &job.boards, start, count, job.may_pad, columns + holes)
    if job.may_pad:
        return rank_padded_columns(T, kernel, &job.ranking, job.order, columns, holes, boards, count, ranks)
    return rank_columns(T, kernel, &job.ranking, job.order, columns, holes, boards, count, ranks)


cdef Py_ssize_t rank_range(
    const BatchJob* job, const RowLayout* out, Py_ssize_t start, Py_ssize_t stop
) noexcept nogil:
    """The first bad row, or -1."""
    cdef uint16_t ranks[BLOCK]
    cdef int count, bad
    if out.even and out.row_stride == 2 and <size_t>out.data % 2 == 0:
        start += rank_sevens(job, start, stop, <uint16_t*>out.data + start)
    while start < stop:
        count = <int>min(stop - start, <Py_ssize_t>BLOCK)
        bad = rank_block(job, start, count, ranks)
        if bad >= 0:
            return start + bad
        store_ranks(out, start, count, ranks)
        start += count
    return -1


cdef int get_buffer(object array, Py_buffer* view, bint writable) except -1:
    return PyObject_GetBuffer(array, view, PyBUF_RECORDS if writable else PyBUF_RECORDS_RO)


@cython.final
@cython.internal
cdef class OutputBuffer:
    """An array's memory, for as long as this lives."""

    cdef Py_buffer view
    cdef RowLayout rows

    def __cinit__(self, array, int size, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t count):
        get_buffer(array, &self.view, True)
        if not describe(&self.rows, &self.view, self.view.ndim, None) or self.rows.size != size:
            raise ValueError("the output is not of the right type")
        if not 0 <= start <= stop <= min(count, self.rows.count):
            raise ValueError("the output does not fit these rows")

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


@cython.final
cdef class RowRanker:
    """The holdings in two arrays, a row each, and their pads. Its calls return the first bad row, or -1."""

    cdef Py_buffer views[2]
    cdef BatchJob job

    def __cinit__(self, Ranker ranker not None, holes, boards, str result, hole_pad, board_pad):
        """`result` is "high" or "low" for ranks, or in hold'em "made" or "draws"."""
        cdef int order = {"made": MADE_HAND, "draws": DRAW_FLAGS}.get(result) or ranker.order(result == "low")
        get_buffer(holes, &self.views[0], False)
        get_buffer(boards, &self.views[1], False)
        if not (
            describe(&self.job.holes, &self.views[0], self.views[0].ndim - 1, hole_pad)
            and describe(&self.job.boards, &self.views[1], self.views[1].ndim - 1, board_pad)
            and prepare(&self.job, ranker, order, hole_pad is not None or board_pad is not None)
        ):
            raise ValueError("these are not rows of integers that the game allows")

    def __dealloc__(self):
        PyBuffer_Release(&self.views[0])
        PyBuffer_Release(&self.views[1])

    def rank(self, out, Py_ssize_t start, Py_ssize_t stop, /):
        output = OutputBuffer(out, 2, start, stop, self.job.holes.count)
        with nogil:
            start = rank_range(&self.job, &output.rows, start, stop)
        return start

    def compare(self, RowRanker other not None, out, Py_ssize_t start, Py_ssize_t stop, /):
        output = OutputBuffer(out, 1, start, stop, min(self.job.holes.count, other.job.holes.count))
        cdef int8_t* results = <int8_t*>output.rows.data
        cdef uint16_t mine[BLOCK]
        cdef uint16_t theirs[BLOCK]
        cdef int count, bad = -1, other_bad, i
        if stop > 1 and not (output.rows.even and output.rows.row_stride == 1):
            raise ValueError("the results must follow each other")
        with nogil:
            while start < stop:
                count = <int>min(stop - start, <Py_ssize_t>BLOCK)
                bad = rank_block(&self.job, start, count, mine)
                other_bad = rank_block(&other.job, start, count, theirs)
                if bad >= 0 or other_bad >= 0:
                    bad = <int>min(<unsigned int>bad, <unsigned int>other_bad)  # -1 is the largest unsigned
                    break
                for i in range(count):
                    results[start + i] = <int8_t>(mine[i] > theirs[i]) - <int8_t>(mine[i] < theirs[i])
                start += count
        return -1 if bad < 0 else start + bad


cdef bint plain_rows(object array, int dimensions, RowLayout* rows, object pad) except -1:
    """Through NumPy's own interface, as a buffer takes longer to borrow than a few rows take to rank."""
    cdef Py_buffer view
    cdef char kind[2]
    if not np.PyArray_CheckExact(array) or np.PyArray_NDIM(array) != dimensions:
        return False
    if not np.PyArray_ISINTEGER(array) or not np.PyArray_ISNOTSWAPPED(array):
        return False
    kind[0], kind[1] = b"q" if np.PyArray_ISSIGNED(array) else b"Q", 0
    view.buf, view.format, view.itemsize = np.PyArray_DATA(array), kind, np.PyArray_ITEMSIZE(array)
    view.shape, view.strides = <Py_ssize_t*>np.PyArray_DIMS(array), <Py_ssize_t*>np.PyArray_STRIDES(array)
    view.ndim = dimensions
    return describe(rows, &view, 1, pad)


cdef bint one_board(object board, CardList* hand, RowLayout* rows, Py_ssize_t count) noexcept:
    hand.held = no_cards()
    if board is not None and not read_plain(T, board, hand):
        return False
    memset(rows, 0, sizeof(RowLayout))
    rows.data, rows.count, rows.width = <char*>hand.cards, count, hand.held.count
    rows.even, rows.size, rows.card_stride, rows.pad_byte = True, 1, 1, NO_PAD
    return True


cdef inline Py_ssize_t memory_bound(const RowLayout* rows, int sign) noexcept:
    """The first byte of rows in one dimension, or with a sign of 1, the byte after the last."""
    cdef Py_ssize_t down = sign * rows.row_stride * (rows.count - 1)
    cdef Py_ssize_t across = sign * rows.card_stride * max(rows.width - 1, 0)
    return <Py_ssize_t>rows.data + sign * (max(down, 0) + max(across, 0)) + (sign > 0) * rows.size


cdef inline bint overlap(const RowLayout* one, const RowLayout* other) noexcept:
    return memory_bound(one, -1) < memory_bound(other, 1) and memory_bound(other, -1) < memory_bound(one, 1)


def rank_small(Ranker ranker not None, holes, boards, bint low, pad, ranks, threads, Py_ssize_t most, /):
    """The ranks of up to `most` plainly valid rows, without the set-up of a `RowRanker`; else None."""
    cdef np.npy_intp count, bad
    cdef CardList board
    cdef RowLayout out
    cdef BatchJob job
    if pad is not None and (type(pad) is not int or 0 <= pad < 52):
        return None
    if threads is not None and (type(threads) is not int or not 0 < threads <= MOST_THREADS):
        return None
    if threads is not None and threads == 1:
        most *= 8  # chunks are then only for Ctrl-C
    if not plain_rows(holes, 2, &job.holes, pad) or not 0 < job.holes.count <= most:
        return None
    count = job.holes.count
    if not one_board(boards, &board, &job.boards, count) and not plain_rows(boards, 2, &job.boards, pad):
        return None
    if not prepare(&job, ranker, ranker.order(low), pad is not None):
        return None
    if ranks is None:
        ranks = np.PyArray_SimpleNew(1, &count, np.NPY_UINT16)
    if not plain_rows(ranks, 1, &out, None) or out.count != count or np.PyArray_TYPE(ranks) != np.NPY_UINT16:
        return None
    if not np.PyArray_ISWRITEABLE(ranks) or overlap(&out, &job.holes) or overlap(&out, &job.boards):
        return None
    if count <= ROWS_WITH_THE_GIL:
        bad = rank_range(&job, &out, 0, count)
    else:
        with nogil:
            bad = rank_range(&job, &out, 0, count)
    return ranks if bad < 0 else None
