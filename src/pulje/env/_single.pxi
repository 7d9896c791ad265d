"""A hall of one table, which stays as it is when its play ends, and which any seat may observe."""

cdef extern from "Python.h":
    int PyObject_GetBuffer(object array, Py_buffer* view, int flags) except -1
    void PyBuffer_Release(Py_buffer* view)
    int PyBUF_WRITABLE

cdef object ZEROS = np.zeros, FLOAT32 = np.dtype(np.float32), INT8 = np.dtype(np.int8)


cdef void* data_of(object array) except NULL:
    """Of a new array that nobody else has. A memoryview would take as long as the rest of a step."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_WRITABLE)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


@cython.final
cdef class Single(Hall):
    """Each change is one critical section, so threads cannot corrupt the table."""

    cdef Deck deck

    cdef int turn(self) noexcept:
        """Gives the actor, or -1 once the play is done."""
        cdef Running* run = self.tables
        self.offered[0] = offer(run, &self.plan, self.choices) if run.table.phase == BETTING else 0
        return run.table.actor if run.table.phase == BETTING else -1

    @cython.critical_section
    def look(self):
        return self.turn()

    @cython.critical_section
    def deal(self, bytes stream=None):
        if stream is not None:
            self.seed(stream)
        shuffle(self.tables, &self.plan)
        start(self.tables, &self.plan, &self.deck, self.stacks)
        return self.turn()

    def step(self, action):
        cdef Running* run = self.tables
        if type(action) is not int:
            action = integer(action, "action")
        cdef int number = action if 0 <= action < 32 else 31
        with cython.critical_section(self):
            if self.offered[0] >> number & 1:
                if is_full(&run.decisions) and not grow(&run.decisions):
                    raise MemoryError
                take(run, self.choices[number])
                deal(run, &self.deck)
                return self.turn()
        if not self.offered[0]:
            raise IllegalAction(PLAY_OVER, code="play-over")
        self.refuse(0, action, 0)

    def payoffs(self):
        cdef int seat
        return [self.tables.table.stacks[seat] - self.stacks[seat] for seat in range(self.seats)]

    def observe(self, int seat):
        """New arrays, as PettingZoo's users keep them."""
        cdef int action, count = self.action_count
        cdef uint32_t actions
        if not 0 <= seat < self.seats:
            raise IndexError(seat)
        observation, mask = ZEROS(self.size, FLOAT32), ZEROS(count, INT8)
        cdef float* row = <float*>data_of(observation)
        cdef int8_t* flags = <int8_t*>data_of(mask)
        with cython.critical_section(self):
            observe(self.tables, seat, row)
            actions = self.offered[0] if seat == self.tables.table.actor else 0
        for action in range(count):
            flags[action] = actions >> action & 1
        return {"observation": observation, "action_mask": mask}
