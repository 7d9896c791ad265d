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

    def __cinit__(self, rules, const int64_t[:, ::1] stacks not None, raises, bytes streams not None):
        cdef int i
        self.rules, self.raises = check_game(rules), read_raises(raises)
        self.compiled = compile_rules(rules, min(stacks.shape[1], 1 << 30))
        self.shared.setup, self.seats = &self.compiled.setup, self.compiled.setup.seats
        if self.seats * (self.shared.setup.last_street + 1) > MOST_SEAT_STREETS:
            raise ValueError("the tables have no room for these streets")
        spec = self.compiled.ranker._spec
        cards = self.seats * spec.hole_cards + self.shared.setup.runs * spec.board_cards
        self.shared.cards = min(cards, len(spec.deck))
        self.shared.raises = min(len(self.raises), MAX_RAISES)
        for i in range(self.shared.raises):
            whole, part, parts = self.raises[i]
            self.shared.shares[i] = Ratio(whole, part, parts)
        self.action_count = FIRST_RAISE + self.shared.raises + 1
        self.layout = layout_of(spec, self.seats)
        self.size = max([place.stop for place in self.layout.values()])
        self.tables = <TableState*>calloc(len(streams) // 32, sizeof(TableState))
        self.legal = <uint32_t*>calloc(len(streams) // 32, sizeof(uint32_t))
        self.stacks = <int64_t*>calloc(stacks.shape[0], self.seats * sizeof(int64_t))
        self.choices = <uint64_t*>calloc(len(streams) // 32, self.action_count * sizeof(uint64_t))
        if not self.tables or not self.legal or not self.choices or not self.stacks:
            raise MemoryError
        self.count = len(streams) // 32
        self.seed(streams)
        self.read_stacks(stacks)

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.count):
            close_decisions(&self.tables[index].decisions)
        free(self.tables)
        free(self.legal)
        free(self.choices)
        free(self.stacks)

    cdef int set_streams(self, bytes streams) except -1:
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
        return 0

    cdef int seed(self, bytes streams) except -1:
        """Also puts each deck in order."""
        cdef Py_ssize_t index
        cdef int i
        self.set_streams(streams)
        for index in range(self.count):
            for i in range(52):
                self.tables[index].cards[i] = <uint8_t>(self.shared.setup.ranking.lowest_card + i)
        return 0

    cdef int read_stacks(self, const int64_t[:, ::1] stacks) except -1:
        """Deals each table once, to see that somebody acts. The cards have no say in that."""
        cdef int64_t largest
        cdef int64_t* row
        cdef Py_ssize_t index
        cdef TableState* table
        cdef Deck deck
        cdef int seat
        if not self.count or stacks.shape[0] not in (1, self.count):
            raise ValueError("the stacks are not for these tables")
        memset(&deck, 0, sizeof(Deck))
        memcpy(self.stacks, &stacks[0, 0], stacks.shape[0] * self.seats * sizeof(int64_t))
        self.stride = self.seats if stacks.shape[0] > 1 else 0
        for index in range(self.count):
            PyErr_CheckSignals()
            table, row, largest = &self.tables[index], self.stacks + index * self.stride, 1
            for seat in range(self.seats):
                if not 0 < row[seat] <= MAX_CHIPS:
                    raise ValueError("a stack is outside its limits")
                largest = max(largest, row[seat])
            if self.shared.setup.pot_rules.chip > 1:
                check_whole(self.rules.chip, stacks=self.stacks_at(index))
            table.scale = <float>1 / <float>largest
            open_decisions(&table.decisions)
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
            f"and by the rules seat {play.actor} "
            f"may {what_is_legal(play)}",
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


cdef object ZEROS = np.zeros, FLOAT32 = np.dtype(np.float32), INT8 = np.dtype(np.int8)


@cython.final
cdef class SingleTable(TableBatch):
    """A batch of one table, which stays as it is when its play ends, and which any seat may observe.

    Each change is one critical section, so threads cannot corrupt the table.
    """

    cdef Deck deck

    cdef int turn(self) noexcept:
        """Gives the actor, or -1 once the play is done."""
        cdef TableState* table = self.tables
        self.legal[0] = legal_actions(table, &self.shared, self.choices) if table.play.phase == BETTING else 0
        return table.play.actor if table.play.phase == BETTING else -1

    @cython.critical_section
    def refresh(self):
        return self.turn()

    @cython.critical_section
    def deal(self, bytes stream=None):
        if stream is not None:
            self.seed(stream)
        shuffle(self.tables, &self.shared)
        start(self.tables, &self.shared, &self.deck, self.stacks)
        return self.turn()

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
                return self.turn()
        if not self.legal[0]:
            raise IllegalAction(PLAY_OVER, code="play-over")
        self.refuse(0, action, 0)

    def payoffs(self):
        cdef int seat
        return [self.tables.play.stacks[seat] - self.stacks[seat] for seat in range(self.seats)]

    def observe(self, int seat):
        """New arrays, as PettingZoo's users keep them."""
        cdef int action, count = self.action_count
        cdef uint32_t actions
        if not 0 <= seat < self.seats:
            raise IndexError(seat)
        observation, mask = ZEROS(self.size, FLOAT32), ZEROS(count, INT8)
        cdef float* row = <float*>cnp.PyArray_DATA(observation)
        cdef int8_t* flags = <int8_t*>cnp.PyArray_DATA(mask)
        with cython.critical_section(self):
            observe(self.tables, seat, row)
            actions = self.legal[0] if seat == self.tables.play.actor else 0
        for action in range(count):
            flags[action] = actions >> action & 1
        return {"observation": observation, "action_mask": mask}
