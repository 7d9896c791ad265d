"""Steps every table of a batch, and fills the arrays. Threads share the work a chunk of tables at a time."""

cnp.import_array()

cdef enum:
    CHUNK = 512  # tables
    WORTH_A_THREAD = 8192  # tables, which take several times as long as starting one
    GROUP = 64  # tables, which stay in a near cache through the stages of a step
    ALIGNMENT = 64  # JAX copies an array that has less

# The jobs.
cdef enum:
    REFRESH
    DEAL
    STEP
    STEP_TO_TOTALS


cdef struct IndexList:
    int count
    int tables[GROUP]


cdef inline void append_if(IndexList* indices, int index, bint wanted) noexcept nogil:
    indices.tables[indices.count] = index
    indices.count += wanted


cdef inline void prefetch_all(const void* start, size_t size) noexcept nogil:
    cdef size_t line
    for line in range(size // 64):
        prefetch(<const char*>start + 64 * line)


cdef object new_array(cnp.dtype kind, tuple shape):
    cdef Py_ssize_t size = kind.itemsize, length
    for length in shape:
        size *= length
    cdef cnp.ndarray memory = np.empty(size + ALIGNMENT, np.uint8)
    return np.ndarray(shape, kind, memory, -<size_t>cnp.PyArray_DATA(memory) % ALIGNMENT)


cdef cnp.ndarray check_output(object given, str name, cnp.dtype kind, tuple shape):
    if not cnp.PyArray_Check(given) or not cnp.PyArray_EquivTypes((<cnp.ndarray>given).descr, kind):
        found = f"an array of {given.dtype}" if cnp.PyArray_Check(given) else type_name(given)
        raise TypeError(f"out.{name} must be an array of {kind}, not {found}")
    if given.shape != shape:
        raise CountError(f"out.{name} must have the shape {shape}, got {given.shape}")
    if not cnp.PyArray_ISCARRAY(<cnp.ndarray>given):
        raise OptionError(f"out.{name} must be writable, aligned and contiguous in C order")
    return given


cdef inline bint overlap(cnp.ndarray one, cnp.ndarray other) noexcept:
    cdef size_t first = <size_t>cnp.PyArray_DATA(one), second = <size_t>cnp.PyArray_DATA(other)
    return first < second + cnp.PyArray_NBYTES(other) and second < first + cnp.PyArray_NBYTES(one)


@cython.final
cdef class Stepper(TableBatch):
    cdef readonly object state
    cdef tuple outputs  # the name, type and shape of each array of a State
    cdef list arrays  # own the memory of the next five
    cdef float* observation
    cdef uint8_t* mask
    cdef int64_t* actor
    cdef uint8_t* done
    cdef int64_t* rewards
    cdef object given  # the next three, as arrays
    cdef uint8_t[::1] moving
    cdef int64_t[::1] actions
    cdef int64_t[::1] totals
    cdef const int64_t[::1] numbers  # of all the tables, in order
    cdef cython.pymutex mutex  # guards the rest
    cdef int job
    cdef Py_ssize_t unclaimed
    cdef Py_ssize_t unfinished

    def __cinit__(self, *_):
        widths = {"observation": (self.size,), "mask": (self.action_count,), "rewards": (self.seats,)}
        shapes = [(self.count, *widths.get(name, ())) for name in ARRAY_TYPES]
        self.outputs = tuple(zip(ARRAY_TYPES, map(np.dtype, ARRAY_TYPES.values()), shapes))
        self.given = [np.zeros(self.count, kind) for kind in (np.int64, np.int64, np.bool_)]
        self.actions, self.totals, self.moving = self.given[0], self.given[1], self.given[2].view(np.uint8)
        self.numbers = np.arange(self.count, dtype=np.int64)

    cdef object new_state(self):
        return State(**{name: new_array(kind, shape) for name, kind, shape in self.outputs})

    cdef list arrays_of(self, object out):
        cdef int i, earlier
        if not isinstance(out, State):
            raise TypeError(f"out must be a State, not {type_name(out)}")
        arrays = [check_output(getattr(out, name), name, kind, shape) for name, kind, shape in self.outputs]
        for i in range(len(arrays)):
            for earlier in range(i):
                if overlap(<cnp.ndarray>arrays[i], <cnp.ndarray>arrays[earlier]):
                    first, second = self.outputs[earlier][0], self.outputs[i][0]
                    raise OptionError(f"out.{first} and out.{second} share memory")
        return arrays

    cdef inline void restart(self, Py_ssize_t index, Deck* deck) noexcept nogil:
        shuffle(&self.tables[index], &self.shared)
        start(&self.tables[index], &self.shared, deck, self.stacks + index * self.stride)

    cdef inline void advance(self, const int64_t* group, int count, Deck* deck) noexcept nogil:
        """Tables that do the same thing go together, which avoids mispredicted branches."""
        cdef IndexList by_kind[FIRST_RAISE + 1]
        cdef IndexList dealing, ended
        cdef Py_ssize_t i
        cdef int64_t action
        cdef int kind, seat
        by_kind[FOLDS].count = by_kind[CALLS].count = by_kind[FIRST_RAISE].count = 0
        dealing.count = ended.count = 0
        for i in group[:count]:
            action = self.actions[i]
            if self.job == STEP_TO_TOTALS and action >= FIRST_RAISE and self.totals[i] > 0:
                self.choices[i * self.action_count + action] = self.totals[i] + 1
            append_if(&by_kind[min(action, FIRST_RAISE)], i, self.moving[i] != 0)
        for kind in range(FIRST_RAISE + 1):
            for i in by_kind[kind].tables[:by_kind[kind].count]:
                apply_decision(&self.tables[i], self.choices[i * self.action_count + self.actions[i]])
                append_if(&dealing, i, self.tables[i].play.phase != BETTING)
        for i in dealing.tables[:dealing.count]:
            deal(&self.tables[i], deck)
            append_if(&ended, i, self.tables[i].play.phase != BETTING)
        for i in ended.tables[:ended.count]:
            self.done[i] = True
            for seat in range(self.seats):
                self.rewards[i * self.seats + seat] = (
                    self.tables[i].play.stacks[seat] - self.stacks[i * self.stride + seat]
                )
            self.restart(i, deck)

    cdef inline void report(self, Py_ssize_t index, float* row, uint8_t* mask) noexcept nogil:
        cdef TableState* table = &self.tables[index]
        cdef uint32_t actions = legal_actions(table, &self.shared, self.choices + index * self.action_count)
        self.legal[index], self.actor[index] = actions | FULL * is_full(&table.decisions), table.play.actor
        write_mask(actions, self.action_count, mask)
        memset(row, 0, self.size * sizeof(float))
        write_observation(table, table.play.actor, row)

    cdef void do_chunk(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
        cdef Py_ssize_t i
        cdef Deck deck
        memset(&deck, 0, sizeof(Deck))
        memset(&self.done[first], 0, end - first)
        memset(&self.rewards[first * self.seats], 0, (end - first) * self.seats * sizeof(int64_t))
        for i in range(first, end):
            if self.job == DEAL:
                self.restart(i, &deck)
            elif self.job >= STEP and i % GROUP == 0:
                self.advance(&self.numbers[i], min(end - i, GROUP), &deck)
            if i + GROUP < self.count:  # they are stepped out of order, which the processor cannot foresee
                prefetch_all(&self.tables[i + GROUP], sizeof(TableState))
            self.report(i, self.observation + i * self.size, self.mask + i * self.action_count)

    def step_to_seats(self, const int64_t[::1] seats not None, opponent):
        """After `accept`: steps, and lets `opponent` act until each table is done or its seat is to act.

        Gives those seats' observations and masks. Of the state, it only adds to `done` and `rewards`.
        """
        cdef int64_t[::1] waiting = np.array(self.numbers)
        cdef const int64_t[::1] answers
        cdef Py_ssize_t i, place, listed, left = self.count
        cdef float[:, ::1] rows = np.empty((left, self.size), np.float32), others
        cdef uint8_t[:, ::1] masks = np.empty((left, self.action_count), np.uint8), other_masks
        cdef Deck deck
        memset(&deck, 0, sizeof(Deck))
        self.job = STEP
        while left:
            listed, left = left, 0
            others, other_masks = np.empty_like(rows.base[:listed]), np.empty_like(masks.base[:listed])
            with nogil:
                for place in range(listed):
                    if place % GROUP == 0:
                        self.advance(&waiting[place], min(listed - place, GROUP), &deck)
                    if place + GROUP < listed:
                        prefetch_all(&self.tables[waiting[place + GROUP]], sizeof(TableState))
                    if place + 4 < listed:  # a new array is in no near cache
                        prefetch_all(&rows[waiting[place + 4], 0], self.size * sizeof(float) + 63)
                    i = waiting[left] = waiting[place]
                    if self.done[i]:  # zeros, and only a call
                        memset(&rows[i, 0], 0, self.size * sizeof(float))
                        write_mask(1 << CALLS, self.action_count, &masks[i, 0])
                    elif self.tables[i].play.actor == seats[i]:
                        self.report(i, &rows[i, 0], &masks[i, 0])
                    else:
                        self.report(i, &others[left, 0], &other_masks[left, 0])
                        left += 1
            answers = opponent(others.base[:left], other_masks.base[:left].view(bool)) if left else None
            for place in range(left):
                i = waiting[place]
                self.actions[i], self.moving[i] = answers[place], True
                if self.legal[i] & FULL and not grow(&self.tables[i].decisions):
                    raise MemoryError
        return rows.base, masks.base.view(bool)

    cdef bint do_chunks(self) noexcept nogil:
        """Until none is left to claim. Gives whether those of the other threads are finished too."""
        cdef Py_ssize_t first, taken = 0
        cdef bint finished
        while True:
            with self.mutex:
                self.unfinished -= taken
                first, taken = self.count - self.unclaimed, min(self.unclaimed, CHUNK)
                self.unclaimed -= taken
                finished = not self.unfinished
            if not taken:
                return finished
            self.do_chunk(first, first + taken)

    def work(self, _):
        with nogil:
            self.do_chunks()

    cdef object run_job(self, int job, object threads, object out):
        """Gives the state that it has filled: `out`, or a new one."""
        if threads is None:
            threads = self.count // WORTH_A_THREAD
            threads = min(threads, usable_cpus()) if threads > 1 else 1
        threads = min(threads, (self.count + CHUNK - 1) // CHUNK)
        state = self.new_state() if out is None else out
        cdef list arrays = self.arrays_of(state)
        self.observation = <float*>cnp.PyArray_DATA(arrays[0])
        self.mask = <uint8_t*>cnp.PyArray_DATA(arrays[1])
        self.actor, self.done = <int64_t*>cnp.PyArray_DATA(arrays[2]), <uint8_t*>cnp.PyArray_DATA(arrays[3])
        self.rewards = <int64_t*>cnp.PyArray_DATA(arrays[4])
        self.state, self.arrays = state, arrays
        with self.mutex:
            self.job, self.unclaimed, self.unfinished = job, self.count, self.count
        try:
            if threads > 1:
                run_chunks(self.work, threads, threads, lambda _: None)
        finally:  # Ctrl-C waits for this, so that it finds every table stepped or none
            with nogil:
                while not self.do_chunks():
                    pass
        return state

    cdef Py_ssize_t first_refusal(self, bint has_totals) noexcept nogil:
        """The first table that cannot take its action, or -1; `count` where memory has run out."""
        cdef Py_ssize_t index
        cdef int64_t action
        cdef TableState* table
        for index in range(self.count):
            action = self.actions[index] * (self.moving[index] != 0) + (not self.moving[index])  # else a call
            self.actions[index], table = action, &self.tables[index]
            if not 0 <= action < self.action_count or not self.legal[index] >> action & 1:
                return index
            if has_totals and action >= FIRST_RAISE and self.totals[index] > 0:
                if not may_raise_to(table, self.totals[index]):
                    return index
            if self.legal[index] & FULL:
                if not grow(&table.decisions):
                    return self.count
                self.legal[index] ^= FULL
        return -1

    def refresh(self):
        """Fills the arrays for tables that were just loaded. Raises `ValueError` if one has no actor."""
        cdef Py_ssize_t index
        for index in range(self.count):
            if self.tables[index].play.phase != BETTING:
                raise ValueError("a play is over")
        self.run_job(REFRESH, 1, None)

    def deal(self, threads, out=None, bytes streams=None, stacks=None):
        """With `streams`, as new tables would deal after their first play. `stacks` are known to be good."""
        state = self.new_state() if out is None else out
        self.arrays_of(state)
        try:
            if stacks is not None:
                self.read_stacks(stacks, False)
            if streams is not None:
                self.seed(streams)
                for index in range(self.count):
                    shuffle(&self.tables[index], &self.shared)
        finally:  # after Ctrl-C too, as the plays have lost their cards
            self.run_job(DEAL, threads, state)
        return state

    cpdef accept(self, actions, totals, where):
        """Checks the actions, and keeps them for the step."""
        cdef bint has_totals = totals is not None
        copy_column(actions, "actions", self.given[0])
        if where is None:
            memset(&self.moving[0], 1, self.count)
        else:
            copy_column(where, "where", self.given[2])
        if has_totals:
            copy_column(totals, "totals", self.given[1])
        with nogil:
            index = self.first_refusal(has_totals)
        if index == self.count:
            raise MemoryError
        if index >= 0:
            with error_context(f"table {index}"):
                self.refuse(index, self.actions[index], self.totals[index])

    def step(self, actions, totals, where, threads, out):
        self.accept(actions, totals, where)
        return self.run_job(STEP if totals is None else STEP_TO_TOTALS, threads, out)
