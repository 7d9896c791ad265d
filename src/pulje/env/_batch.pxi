"""Holds many tables of one game, and turns them into plays and into bytes."""

cdef enum:
    FULL = 1 << 30  # the table's decisions need more room before the next


cdef class TableBatch:
    """`stacks` has a row for each table or one for all, and `streams` 32 bytes for each table.

    One thread at a time may call it, but for the work of a step.
    """

    cdef readonly object rules
    cdef readonly tuple raises
    cdef readonly dict layout
    cdef readonly Py_ssize_t count
    cdef readonly int seats
    cdef int history
    cdef CompiledRules compiled  # owns shared.setup
    cdef BatchSetup shared
    cdef int size  # of an observation
    cdef PlayState opening
    cdef TableState* tables
    cdef int action_count
    cdef uint64_t* choices  # for each table, the decision that each open action is
    cdef uint32_t* legal  # for each table, a bit for each open action, and FULL
    cdef int64_t* stacks
    cdef int stride  # of those; 0 where all the tables start alike
    cdef PastAction* past  # `history` for each table
    cdef object lock
    cdef bint in_use

    def __cinit__(self, rules, const int64_t[:, ::1] stacks not None, raises, bytes streams, history=0):
        cdef Py_ssize_t index, count = len(streams) // 32
        self.rules, self.raises, self.lock = check_game(rules), read_raises(raises), RLock()
        self.history = bounded(history, "history", 0, MAX_HISTORY)
        self.compiled = compile_rules(rules, min(stacks.shape[1], 1 << 30))
        self.shared.setup, self.seats = &self.compiled.setup, self.compiled.setup.seats
        if self.seats * (self.shared.setup.last_street + 1) > MOST_SEAT_STREETS:
            raise ValueError("the tables have no room for these streets")
        spec = self.compiled.ranker._spec
        cards = self.seats * spec.hole_cards + self.shared.setup.runs * spec.board_cards
        self.shared.cards = min(cards, len(spec.deck))
        self.action_count = set_raises(&self.shared, self.raises)
        self.layout = layout_of(spec, self.seats, self.history)
        self.size = max([place.stop for place in self.layout.values()])
        self.tables = <TableState*>calloc(count, sizeof(TableState))
        self.legal = <uint32_t*>calloc(count, sizeof(uint32_t))
        self.stacks = <int64_t*>calloc(count, self.seats * sizeof(int64_t))
        self.choices = <uint64_t*>calloc(count, self.action_count * sizeof(uint64_t))
        self.past = <PastAction*>calloc(count, max(self.history, 1) * sizeof(PastAction))
        if not self.tables or not self.legal or not self.choices or not self.stacks or not self.past:
            raise MemoryError
        self.count = count
        self.seed(streams)
        for index in range(self.count):
            table = &self.tables[index]
            table.history, table.past = self.history, self.past + index * self.history
            table.decisions.bytes, table.decisions.capacity = table.decisions.first, FIRST_ROOM
        self.read_stacks(stacks, True)

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.count):
            close_decisions(&self.tables[index].decisions)
        free(self.tables)
        free(self.legal)
        free(self.choices)
        free(self.stacks)
        free(self.past)

    def locked(self, call, *arguments):
        """Other threads wait for the call. This one, in a signal handler say, would wait for ever."""
        with self.lock:
            if self.in_use:
                raise RuntimeError("these tables are in the middle of a call on this thread")
            self.in_use = True
            try:
                return call(*arguments)
            finally:
                self.in_use = False

    cdef int seed(self, bytes streams) except -1:
        """Also puts each deck in order."""
        cdef const uint8_t* data = streams
        cdef Py_ssize_t index
        cdef TableState* table
        cdef int i
        if len(streams) != 32 * self.count:
            raise ValueError("each table needs 32 random bytes")
        for index in range(self.count):
            PyErr_CheckSignals()
            table = &self.tables[index]
            memset(&table.rng, 0, sizeof(table.rng))
            for i in range(32):
                table.rng.state[i >> 3] |= <uint64_t>data[32 * index + i] << 8 * (i & 7)
            if not table.rng.state[0] | table.rng.state[1] | table.rng.state[2] | table.rng.state[3]:
                raise ValueError("a stream of zeros would never shuffle")
            for i in range(52):
                table.cards[i] = <uint8_t>(self.shared.setup.ranking.lowest_card + i)
        return 0

    cdef int read_stacks(self, const int64_t[:, ::1] stacks, bint may_stop) except -1:
        """Deals each table once, to see that somebody acts. The cards have no say in that."""
        cdef int64_t* row
        cdef Py_ssize_t index
        cdef TableState* table
        cdef Deck deck
        cdef int seat
        if not self.count or stacks.shape[0] not in (1, self.count) or stacks.shape[1] != self.seats:
            raise ValueError("the stacks are not for these tables")
        memset(&deck, 0, sizeof(Deck))
        memcpy(self.stacks, &stacks[0, 0], stacks.shape[0] * self.seats * sizeof(int64_t))
        self.stride, self.shared.opening = self.seats if stacks.shape[0] > 1 else 0, NULL
        for index in range(self.count):
            if may_stop:
                PyErr_CheckSignals()
            table, row = &self.tables[index], self.stacks + index * self.stride
            for seat in range(self.seats):
                if not 0 < row[seat] <= MAX_CHIPS:
                    raise ValueError("a stack is outside its limits")
            if self.shared.setup.pot_rules.chip > 1:
                check_whole(self.rules.chip, stacks=self.stacks_at(index))
            table.scale = scale_of(row, self.seats)
            start(table, &self.shared, &deck, row)
            if table.play.phase != BETTING:
                with error_context(f"table {index}" if self.stride else ""):
                    raise RulesError(
                        f"with the stacks {self.stacks_at(index)} nobody ever acts: the forced bets leave "
                        "no seat a choice"
                    )
        # In stud the cards say who opens, and a bomb pot opens on a flop.
        if not (self.stride or self.shared.setup.up_cards or self.shared.setup.bomb_pot):
            self.opening, self.shared.opening = self.tables.play, &self.opening
        return 0

    def stacks_at(self, Py_ssize_t index):
        cdef int seat
        if not 0 <= index < self.count:
            raise IndexError(index)
        return tuple([self.stacks[index * self.stride + seat] for seat in range(self.seats)])

    def play(self, Py_ssize_t index):
        stacks = self.stacks_at(index)
        cdef const TableState* table = &self.tables[index]
        cdef int i
        deck = [table.cards[i] for i in range(52 - self.shared.setup.ranking.lowest_card)]
        decisions = decisions_from((<char*>table.decisions.bytes)[:table.decisions.size])
        play = Play(self.rules, stacks, deck=deck, seed=0)  # no game here reshuffles
        for decision in decisions:
            PyErr_CheckSignals()
            if decision > CALLS:
                play.raise_to(decision - 1)
            else:
                (play.fold if decision == FOLDS else play.check_or_call)()
        return play

    cdef int refuse(self, Py_ssize_t index, object action, int64_t total) except -1:
        cdef int i, actions = self.action_count
        play, legal = self.play(index), [i for i in range(actions) if self.legal[index] >> i & 1]
        if action in legal:
            play.raise_to(total)  # which says what is wrong with it
        fault = "is closed" if 0 <= action < actions else f"is not one of 0 to {actions - 1}"
        raise IllegalAction(
            f"action {short_repr(action)} {fault}; the open ones are {legal}, "
            f"and by the rules seat {play.actor} may {what_is_legal(play)}",
            code="closed-action",
        )

    def save(self, seeded):
        """How the plays came about, so that loading checks it all. Numbers have their lowest byte first."""
        cdef Py_ssize_t index, size = 52 - self.shared.setup.ranking.lowest_card
        cdef list streams = [], decks = [], decisions = []
        cdef const TableState* table
        for index in range(self.count):
            PyErr_CheckSignals()
            table = &self.tables[index]
            streams.append((<char*>table.rng.state)[:32])
            decks.append((<char*>table.cards)[:size])
            decisions.append((<char*>table.decisions.bytes)[:table.decisions.size])
        stacks = (<char*>self.stacks)[:8 * (self.count * self.stride or self.seats)]
        return {
            "rules": self.rules,
            "seats": self.seats,
            "raises": [share.fraction.as_integer_ratio() for share in self.raises],
            "stacks": np.frombuffer(stacks, np.int64).astype("<i8").tobytes(),
            "streams": np.frombuffer(b"".join(streams), np.uint64).astype("<u8").tobytes(),
            "decks": b"".join(decks),
            "decisions": decisions,
            "seeded": seeded,
            "history": self.history,
        }

    def load(self, bytes decks not None, list decisions not None):
        """Brings new tables to where the saved ones stood. Raises `ValueError` where the rules do not."""
        cdef Py_ssize_t index, size = 52 - self.shared.setup.ranking.lowest_card
        cdef tuple stored = tuple(decisions)
        cdef Deck deck
        if len(decks) != size * self.count or len(stored) != self.count:
            raise ValueError("each table needs a deck and its decisions")
        memset(&deck, 0, sizeof(Deck))
        for index in range(self.count):
            PyErr_CheckSignals()
            self.load_table(index, &deck, <const uint8_t*><char*>decks + size * index, stored[index])

    cdef int load_table(self, Py_ssize_t index, Deck* deck, const uint8_t* cards, object stored) except -1:
        cdef TableState* table = &self.tables[index]
        cdef int i, lowest = self.shared.setup.ranking.lowest_card
        cdef uint64_t decision, seen = 0
        cdef uint32_t actions
        cdef bint is_open
        for i in range(52 - lowest):
            if not lowest <= cards[i] < 52 or seen >> cards[i] & 1:
                raise ValueError("a deck is not whole")
            seen |= <uint64_t>1 << cards[i]
        memcpy(table.cards, cards, 52 - lowest)
        start(table, &self.shared, deck, self.stacks + index * self.stride)
        for decision in decisions_from(<bytes?>stored):
            actions = legal_actions(table, &self.shared, self.choices + index * self.action_count)
            if decision <= CALLS:
                is_open = actions >> decision & 1
            else:
                is_open = may_raise_to(table, <int64_t>decision - 1)
            if table.play.phase != BETTING or not is_open:
                raise ValueError("a decision is not legal")
            if is_full(&table.decisions) and not grow(&table.decisions):
                raise MemoryError
            apply_decision(table, decision)
            deal(table, deck)
        return 0


@cython.final
cdef class SingleTable(TableBatch):
    """A batch of one table, which stays as it is when its play ends, and which any seat may observe.

    Each change is one critical section, so threads cannot corrupt the table.
    """

    cdef Deck deck

    cpdef int refresh(self) noexcept:
        """Gives the actor, or -1 once the play is done."""
        cdef TableState* table = self.tables
        self.legal[0] = legal_actions(table, &self.shared, self.choices) if table.play.phase == BETTING else 0
        return table.play.actor if table.play.phase == BETTING else -1

    @cython.critical_section
    def deal(self, bytes stream=None):
        if stream is not None:
            self.seed(stream)
        shuffle(self.tables, &self.shared)
        start(self.tables, &self.shared, &self.deck, self.stacks)
        return self.refresh()

    def step(self, action):
        cdef TableState* table = self.tables
        if type(action) is not int:
            action = integer(action, "action")
        cdef int number = action if 0 <= action < 32 else 31
        with cython.critical_section(self):
            if self.legal[0] >> number & 1:
                if is_full(&table.decisions) and not grow(&table.decisions):
                    raise MemoryError
                apply_decision(table, self.choices[number])
                deal(table, &self.deck)
                return self.refresh()
        if not self.legal[0]:
            raise IllegalAction("the play is over", code="play-over")
        self.refuse(0, action, 0)

    def payoffs(self):
        cdef int seat
        return [self.tables.play.stacks[seat] - self.stacks[seat] for seat in range(self.seats)]

    def observe(self, int seat):
        """New arrays, as PettingZoo's users keep them."""
        if not 0 <= seat < self.seats:
            raise IndexError(seat)
        observation, mask = zeros(self.size, cnp.NPY_FLOAT32), zeros(self.action_count, cnp.NPY_INT8)
        with cython.critical_section(self):
            write_observation(self.tables, seat, <float*>cnp.PyArray_DATA(observation))
            if seat == self.tables.play.actor:
                write_mask(self.legal[0], self.action_count, <uint8_t*>cnp.PyArray_DATA(mask))
        return {"observation": observation, "action_mask": mask}
