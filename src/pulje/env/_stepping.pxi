"""Steps every table of a hall, and fills the arrays. Threads share the work a run of tables at a time."""

cnp.import_array()

cdef enum:
    RUN = 512  # tables
    WORTH_A_THREAD = 8192  # tables, which take several times as long as starting one
    GROUP = 64  # tables, which stay in a near cache through the stages of a step
    ALIGNMENT = 64  # JAX copies an array that has less
    ARRAYS = 5  # in a State

# The jobs.
cdef enum:
    LOOK
    DEAL
    STEP
    STEP_TO_TOTALS


cdef struct Queue:
    int count
    int tables[GROUP]


cdef inline void join_if(Queue* queue, int table, bint joins) noexcept nogil:
    queue.tables[queue.count] = table
    queue.count += joins


cdef inline void fetch(const Running* run) noexcept nogil:
    cdef size_t line
    for line in range(sizeof(Running) // 64):
        prefetch(<const char*>run + 64 * line)


def _ignore(_):
    pass


cdef object new_array(cnp.dtype kind, tuple shape):
    cdef Py_ssize_t size = kind.itemsize, length
    for length in shape:
        size *= length
    cdef cnp.ndarray memory = np.empty(size + ALIGNMENT, np.uint8)
    return np.ndarray(shape, kind, memory, -<size_t>cnp.PyArray_DATA(memory) % ALIGNMENT)


cdef cnp.ndarray fillable(object given, str name, cnp.dtype kind, tuple shape):
    cdef int axis
    if not cnp.PyArray_Check(given) or not cnp.PyArray_EquivTypes((<cnp.ndarray>given).descr, kind):
        found = f"an array of {given.dtype}" if cnp.PyArray_Check(given) else type_name(given)
        raise TypeError(f"out.{name} must be an array of {kind}, not {found}")
    cdef cnp.ndarray array = <cnp.ndarray>given
    cdef bint fits = array.ndim == len(shape)
    for axis in range(array.ndim if fits else 0):
        fits &= array.shape[axis] == <Py_ssize_t>shape[axis]
    if not fits:
        raise CountError(f"out.{name} must have the shape {shape}, got {given.shape}")
    if not cnp.PyArray_ISCARRAY(array):
        raise OptionError(f"out.{name} must be writable, aligned and contiguous in C order")
    return array


cdef inline bint overlap(cnp.ndarray one, cnp.ndarray other) noexcept:
    cdef size_t first = <size_t>cnp.PyArray_DATA(one), second = <size_t>cnp.PyArray_DATA(other)
    return first < second + cnp.PyArray_NBYTES(other) and second < first + cnp.PyArray_NBYTES(one)


@cython.final
cdef class Stepper(Hall):
    cdef readonly object state
    cdef tuple forms  # the name, type and shape of each array of a State
    cdef list arrays  # own the memory of the next five
    cdef float* observation
    cdef uint8_t* mask
    cdef int64_t* actor
    cdef uint8_t* done
    cdef int64_t* rewards
    cdef object given  # the next two, as arrays
    cdef int64_t[::1] actions
    cdef int64_t[::1] totals
    cdef object lock
    cdef bint in_use
    cdef cython.pymutex mutex  # guards the rest
    cdef int job
    cdef Py_ssize_t unclaimed
    cdef Py_ssize_t unfinished

    def __cinit__(self, *_):
        self.forms = (
            ("observation", np.dtype(np.float32), (self.count, self.size)),
            ("mask", np.dtype(np.bool_), (self.count, self.action_count)),
            ("actor", np.dtype(np.int64), (self.count,)),
            ("done", np.dtype(np.bool_), (self.count,)),
            ("rewards", np.dtype(np.int64), (self.count, self.seats)),
        )
        self.given = np.zeros(self.count, np.int64), np.zeros(self.count, np.int64)
        self.actions, self.totals = self.given
        self.lock = RLock()

    def alone(self, call, *arguments):
        """Other threads wait for the call. This one, in a signal handler say, would wait for ever."""
        with self.lock:
            if self.in_use:
                raise RuntimeError("these tables are in the middle of a call on this thread")
            self.in_use = True
            try:
                return call(*arguments)
            finally:
                self.in_use = False

    cdef object new_state(self):
        return State(**{name: new_array(kind, shape) for name, kind, shape in self.forms})

    cdef list arrays_of(self, object out):
        cdef int i, earlier
        if not isinstance(out, State):
            raise TypeError(f"out must be a State, not {type_name(out)}")
        arrays = [fillable(getattr(out, name), name, kind, shape) for name, kind, shape in self.forms]
        for i in range(ARRAYS):
            for earlier in range(i):
                if overlap(<cnp.ndarray>arrays[i], <cnp.ndarray>arrays[earlier]):
                    raise OptionError(f"out.{self.forms[earlier][0]} and out.{self.forms[i][0]} share memory")
        return arrays

    cdef inline void restart(self, Py_ssize_t table, Deck* deck) noexcept nogil:
        shuffle(&self.tables[table], &self.plan)
        start(&self.tables[table], &self.plan, deck, self.stacks + table * self.stride)

    cdef inline void advance(self, Py_ssize_t first, int count, bint has_totals, Deck* deck) noexcept nogil:
        """Tables that do the same thing go together, which spares the processor its wrong guesses."""
        cdef Running* runs = self.tables + first
        cdef uint64_t decisions[GROUP]
        cdef Queue by_kind[FIRST_RAISE + 1]
        cdef Queue dealing, ended
        cdef int64_t action
        cdef int i, place, kind, seat
        by_kind[FOLDS].count = by_kind[CALLS].count = by_kind[FIRST_RAISE].count = 0
        dealing.count = ended.count = 0
        for i in range(count):
            action = self.actions[first + i]
            decisions[i] = self.choices[(first + i) * self.action_count + action]
            if has_totals and action >= FIRST_RAISE and self.totals[first + i] > 0:
                decisions[i] = self.totals[first + i] + 1
            join_if(&by_kind[min(action, FIRST_RAISE)], i, True)
        for kind in range(FIRST_RAISE + 1):
            for place in range(by_kind[kind].count):
                i = by_kind[kind].tables[place]
                take(&runs[i], decisions[i])
                join_if(&dealing, i, runs[i].table.phase != BETTING)
        for place in range(dealing.count):
            i = dealing.tables[place]
            deal(&runs[i], deck)
            join_if(&ended, i, runs[i].table.phase != BETTING)
        for place in range(ended.count):
            i = ended.tables[place]
            self.done[first + i] = True
            for seat in range(self.seats):
                self.rewards[(first + i) * self.seats + seat] = (
                    runs[i].table.stacks[seat] - self.stacks[(first + i) * self.stride + seat]
                )
            self.restart(first + i, deck)

    cdef inline void report(self, Py_ssize_t first, int count) noexcept nogil:
        cdef Running* runs = self.tables + first
        cdef uint64_t* choices = self.choices + first * self.action_count
        cdef uint32_t* offered = self.offered + first
        cdef int64_t* actor = &self.actor[first]
        cdef uint8_t* mask = self.mask + first * self.action_count
        cdef float* rows = self.observation + first * self.size
        cdef int i, action, size = self.size, action_count = self.action_count
        cdef Py_ssize_t later = self.count - first - count
        cdef uint32_t actions
        memset(rows, 0, count * size * sizeof(float))
        for i in range(count):
            if i < later:  # the next group is stepped out of order, which the processor cannot foresee
                fetch(&runs[count + i])
            actions = offer(&runs[i], &self.plan, choices + i * action_count)
            offered[i], actor[i] = actions | FULL * is_full(&runs[i].decisions), runs[i].table.actor
            for action in range(action_count):
                mask[i * action_count + action] = actions >> action & 1
            observe(&runs[i], runs[i].table.actor, rows + i * size)

    cdef void do_run(self, Py_ssize_t first, Py_ssize_t end, int job) noexcept nogil:
        cdef Py_ssize_t table
        cdef Deck deck
        cdef int count
        memset(&deck, 0, sizeof(Deck))
        memset(&self.done[first], 0, end - first)
        memset(&self.rewards[first * self.seats], 0, (end - first) * self.seats * sizeof(int64_t))
        while first < end:
            count = <int>min(end - first, GROUP)
            if job == DEAL:
                for table in range(first, first + count):
                    self.restart(table, &deck)
            elif job != LOOK:
                self.advance(first, count, job == STEP_TO_TOTALS, &deck)
            self.report(first, count)
            first += count

    cdef bint do_runs(self) noexcept nogil:
        """Until none is left to claim. Gives whether those of the other threads are finished too."""
        cdef Py_ssize_t first, taken = 0
        cdef bint finished
        cdef int job
        while True:
            with self.mutex:
                self.unfinished -= taken
                first, taken = self.count - self.unclaimed, min(self.unclaimed, RUN)
                self.unclaimed -= taken
                job, finished = self.job, not self.unfinished
            if not taken:
                return finished
            self.do_run(first, first + taken, job)

    def help(self, _):
        with nogil:
            self.do_runs()

    cdef object do(self, int job, object threads, object out, bytes streams=None):
        """Gives the state that it has filled: `out`, or a new one."""
        if threads is None:
            threads = self.count // WORTH_A_THREAD
            threads = min(threads, usable_cpus()) if threads > 1 else 1
        threads = min(threads, (self.count + RUN - 1) // RUN)
        state = self.new_state() if out is None else out
        cdef list arrays = self.arrays_of(state)
        if streams is not None:
            self.set_streams(streams)
        self.observation = <float*>cnp.PyArray_DATA(arrays[0])
        self.mask = <uint8_t*>cnp.PyArray_DATA(arrays[1])
        self.actor, self.done = <int64_t*>cnp.PyArray_DATA(arrays[2]), <uint8_t*>cnp.PyArray_DATA(arrays[3])
        self.rewards = <int64_t*>cnp.PyArray_DATA(arrays[4])
        self.state, self.arrays = state, arrays
        with self.mutex:
            self.job, self.unclaimed, self.unfinished = job, self.count, self.count
        try:
            if threads > 1:
                run_chunks(self.help, threads, threads, _ignore)
        finally:  # Ctrl-C waits for this, so that it finds every table stepped or none
            with nogil:
                while not self.do_runs():
                    pass
        return state

    cdef Py_ssize_t first_refusal(self, bint has_totals) noexcept nogil:
        """The first table that cannot take its action, or -1; `count` where memory has run out."""
        cdef Py_ssize_t table
        cdef int64_t action, total
        cdef Running* run
        for table in range(self.count):
            action, run = self.actions[table], &self.tables[table]
            if not 0 <= action < self.action_count or not self.offered[table] >> action & 1:
                return table
            if has_totals and action >= FIRST_RAISE:
                total = self.totals[table]
                if total > 0 and not may_raise_to(run, total):
                    return table
            if self.offered[table] & FULL:
                if not grow(&run.decisions):
                    return self.count
                self.offered[table] ^= FULL
        return -1

    def look(self):
        """Fills the arrays for tables that were just loaded. Raises `ValueError` if one has no actor."""
        cdef Py_ssize_t table
        for table in range(self.count):
            if self.tables[table].table.phase != BETTING:
                raise ValueError("a play is over")
        self.do(LOOK, 1, None)

    def deal(self, threads, out=None, bytes streams=None):
        """`streams` take the place of those that the tables have shuffled by."""
        return self.do(DEAL, threads, out, streams)

    def step(self, actions, totals, threads, out):
        cdef bint has_totals = totals is not None
        cdef Py_ssize_t table
        copy_integers(actions, "actions", self.given[0])
        if has_totals:
            copy_integers(totals, "totals", self.given[1])
        with nogil:
            table = self.first_refusal(has_totals)
        if table == self.count:
            raise MemoryError
        if table >= 0:
            with error_context(f"table {table}"):
                self.refuse(table, self.actions[table], self.totals[table])
        return self.do(STEP_TO_TOTALS if has_totals else STEP, threads, out)
