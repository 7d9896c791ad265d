"""What each hand gets against a vector of weights: at the showdown, and when the other folds."""

cdef extern from "Python.h":
    int try_buffer "PyObject_GetBuffer"(object owner, Py_buffer* view, int flags)


cdef enum:
    SWEEPS_AT_A_TIME = 8192  # between two checks for Ctrl-C
    SWEEPS_IN_A_PRODUCT = 512  # the time that a vector takes before the flop


cdef object NDARRAY = np.ndarray, EMPTY = np.empty
cdef RankPairs EVERY_HAND
list_hands(&EVERY_HAND, NULL, NULL)


cdef bint are_weights(const void* weights, Py_ssize_t vectors, bint narrow) noexcept nogil:
    if narrow:
        return active_sweeper().check_floats(<const float*>weights, vectors * COMBINATIONS)
    return active_sweeper().check_doubles(<const double*>weights, vectors * COMBINATIONS)


cdef inline bint overlap(const void* one, const void* other, size_t size) noexcept nogil:
    return <size_t>one < <size_t>other + size and <size_t>other < <size_t>one + size


cdef bint sweep_all(const Sweeps* sweeps, const double* weights, double* sums, bint exact) noexcept nogil:
    """False as soon as digits may be lost, unless the weights are a slice and so cannot lose any."""
    cdef const Sweeper* sweeper = active_sweeper()
    cdef int i
    memset(sums, 0, COMBINATIONS * sizeof(double))
    for i in range(sweeps.count):
        if not sweeper.sweep_doubles(&sweeps.rivers[i], weights, &sweeps.payoff, sums) and not exact:
            return False
    return True


cdef void sweep_by_slices(const Sweeps* sweeps, double* weights, double* sums) noexcept nogil:
    cdef double top[COMBINATIONS]
    cdef double part[COMBINATIONS]
    cdef int hand, _
    memset(sums, 0, sizeof(part))
    for _ in range(MOST_SLICES):
        if not cut_slice(weights, top):
            return
        sweep_all(sweeps, top, part, True)
        for hand in range(COMBINATIONS):
            sums[hand] += part[hand]


cdef void multiply(const float* margins, const double* weights, double* sums) noexcept nogil:
    """By rows, which are the columns with the sign turned. A hand that the range lacks then costs nothing."""
    cdef double weight
    cdef int hand, other
    memset(sums, 0, COMBINATIONS * sizeof(double))
    for other in range(COMBINATIONS):
        weight = weights[other]
        for hand in range(COMBINATIONS if weight else 0):
            sums[hand] -= weight * margins[other * COMBINATIONS + hand]


cdef bint view_vectors(object array, Py_buffer* view) noexcept:
    """True, with the view held, if the array is vectors of floats or doubles that lie one after another."""
    if type(array) is not NDARRAY:
        return False
    if try_buffer(array, view, PyBUF_RECORDS_RO) < 0:
        PyErr_Clear()
        return False
    if not (strcmp(view.format, b"f") and strcmp(view.format, b"d")) and PyBuffer_IsContiguous(view, b"C"):
        if view.ndim and view.shape[view.ndim - 1] == COMBINATIONS and <size_t>view.buf % view.itemsize == 0:
            return True
    PyBuffer_Release(view)
    return False


cdef bint check_ahead(const Py_buffer* reach) except -1:
    """The vectors after the first, so that a bad one leaves the caller's `out` as it was."""
    cdef Py_ssize_t size = COMBINATIONS * reach.itemsize, rows = reach.len // size, row = 1, count
    cdef bint good = True
    while good and row < rows:
        count = min(rows - row, <Py_ssize_t>SWEEPS_AT_A_TIME)
        with nogil:
            good = are_weights(<const char*>reach.buf + row * size, count, reach.itemsize == sizeof(float))
        row += count
        PyErr_CheckSignals()
    return good


cdef bint fits(const Py_buffer* reach, const Py_buffer* out) noexcept:
    if out.readonly or out.itemsize != reach.itemsize or out.ndim != reach.ndim:
        return False
    if memcmp(out.shape, reach.shape, reach.ndim * sizeof(Py_ssize_t)):
        return False
    return out.buf == reach.buf or not overlap(reach.buf, out.buf, reach.len)


cdef class Payoffs(Arena):
    """Payoffs(board)\n--\n\nThe compiled part of `Showdown`."""

    def __cinit__(self, board):
        cdef Runouts runouts
        cdef HandKey river
        cdef int i
        read_board(board, True, &self.board)
        runouts.count = 0
        if self.board.count:
            list_runouts(&runouts, &self.board, deck_without(&self.board))
        cdef int rivers = runouts.count + 1
        self.rivers = <SortedHands*>self.allocate(rivers * sizeof(SortedHands), False)
        # Most of this is never touched, and so takes no memory.
        self.rivers[0].pieces = <Piece*>self.allocate(rivers * MOST_PIECES * sizeof(Piece), False)
        with nogil:
            sort_river(&self.rivers[0], NULL, &self.board, &EVERY_HAND)
            for i in range(runouts.count):
                river = river_of(&self.board, &runouts, i)
                self.rivers[i + 1].pieces = self.rivers[i].pieces + MOST_BLOCKS + self.rivers[i].singles
                sort_river(&self.rivers[i + 1], &T.orders[STANDARD], &river, &EVERY_HAND)
        self.fold = Sweeps(self.rivers, 1, Payoff(0, 1, 0), 1)
        self.showdown = Sweeps(
            self.rivers + 1, runouts.count, Payoff(1, 0, -1),
            binomial(T, 48 - self.board.count, 5 - self.board.count)
        )

    @property
    def _board(self):
        return tuple([card for card in range(51, -1, -1) if self.board.mask & T.bit[card]])

    cdef const float* preflop_margins(self) noexcept nogil:
        with self.lock:
            return self.margin_rows

    cdef int keep_margins(self, object threads) except -1:
        """Two threads may both count them, so that neither waits where it could not see Ctrl-C."""
        if self.board.count or self.preflop_margins() != NULL:
            return 0
        margins = count_margins(&self.board, threads)
        cdef const float[:, ::1] rows = margins
        with self.lock:
            if self.margin_rows == NULL:
                self.margins, self.margin_rows = margins, &rows[0, 0]
        return 0

    cdef void pay(self, const Sweeps* sweeps, const void* reach, void* out, bint narrow) noexcept nogil:
        """One checked vector, of floats if `narrow`. The two may overlap."""
        cdef const Sweeper* sweeper = active_sweeper()
        cdef double weights[COMBINATIONS]
        cdef double sums[COMBINATIONS]
        cdef size_t size = COMBINATIONS * (sizeof(float) if narrow else sizeof(double))
        cdef double scale = 1
        cdef int hand
        if sweeps.count == 1 and not overlap(reach, out, size):
            if narrow:
                memset(out, 0, size)
                if sweeper.sweep_floats(sweeps.rivers, <const float*>reach, &sweeps.payoff, <float*>out):
                    return
            elif sweep_all(sweeps, <const double*>reach, <double*>out, False):
                return
        for hand in range(COMBINATIONS):
            weights[hand] = (<const float*>reach)[hand] if narrow else (<const double*>reach)[hand]
        if not sweeps.count:
            scale = rescale(weights)
            multiply(self.preflop_margins(), weights, sums)
        elif not sweep_all(sweeps, weights, sums, False):
            scale = rescale(weights)
            sweep_by_slices(sweeps, weights, sums)
        for hand in range(COMBINATIONS if sweeps.divisor != 1 else 0):
            sums[hand] /= sweeps.divisor
        for hand in range(COMBINATIONS):
            if narrow:
                (<float*>out)[hand] = <float>(sums[hand] * scale)
            else:
                (<double*>out)[hand] = sums[hand] * scale

    cdef bint pay_rows(self, const Sweeps* sweeps, const Py_buffer* reach, const Py_buffer* out) except -1:
        """False at the first vector that has a bad weight."""
        cdef Py_ssize_t size = COMBINATIONS * reach.itemsize, rows = reach.len // size, row = 0, stop
        cdef const char* vectors = <const char*>reach.buf
        cdef bint narrow = reach.itemsize == sizeof(float)
        if not sweeps.count:
            self.keep_margins(1)
        while row < rows:
            stop = min(row + SWEEPS_AT_A_TIME // (sweeps.count or SWEEPS_IN_A_PRODUCT), rows)
            with nogil:
                while row < stop and are_weights(vectors + row * size, 1, narrow):
                    self.pay(sweeps, vectors + row * size, <char*>out.buf + row * size, narrow)
                    row += 1
            if row < stop:
                return False
            PyErr_CheckSignals()
        return True

    cdef object pay_plain(self, const Sweeps* sweeps, object reach, object out):
        """None for whatever is not plainly valid: `in_blocks` then converts it, or says what is wrong."""
        cdef Py_buffer given, result
        if not view_vectors(reach, &given):
            return None
        try:
            if out is None:
                out = EMPTY(reach.shape, reach.dtype)
            elif not check_ahead(&given):
                return None
            if not view_vectors(out, &result):
                return None
            try:
                return out if fits(&given, &result) and self.pay_rows(sweeps, &given, &result) else None
            finally:
                PyBuffer_Release(&result)
        finally:
            PyBuffer_Release(&given)

    def values(self, reach, *, out=None):
        """For each hand, the weight that it beats less the weight that beats it, averaged over the runouts.

        `reach` has the shape (..., 1326), and so has the result. Hands that share a card never meet.

        Raises `RangeError` for a weight that is negative or not finite, `CountError` for a wrong shape, and
        `OptionError` if `out` is read-only.
        """
        values = self.pay_plain(&self.showdown, reach, out)
        return in_blocks(self.values, reach, out) if values is None else values

    def unblocked(self, reach, *, out=None):
        """For each hand, the weight that shares no card with it or the board. Raises as `values` does."""
        weights = self.pay_plain(&self.fold, reach, out)
        return in_blocks(self.unblocked, reach, out) if weights is None else weights

    def matrix(self, *, threads=None):
        """A new float32 array: the share of runouts that hand i wins against hand j, less the share it loses.

        Raises `OptionError` for a bad number of threads.
        """
        threads = check_threads(threads)
        self.keep_margins(threads)
        margins = count_margins(&self.board, threads) if self.board.count else self.margins
        return np.divide(margins, self.showdown.divisor, out=margins if self.board.count else None)
