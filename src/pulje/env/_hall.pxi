"""Holds many tables of one game, and turns them into plays and into bytes."""

cdef enum:
    FULL = 1 << 30  # the table's decisions need more room before the next


cdef class Hall:
    """`stacks` has a row for each table or one for all, and `streams` 32 bytes for each table.

    One thread at a time may call it, but for the work of a step.
    """

    cdef readonly object rules
    cdef readonly tuple raises
    cdef readonly dict layout
    cdef readonly Py_ssize_t count
    cdef readonly int seats
    cdef CompiledRules compiled  # owns plan.setup
    cdef Plan plan
    cdef int size  # of an observation
    cdef PlayState opening
    cdef Running* tables
    cdef int action_count
    cdef uint64_t* choices  # for each table, the decision that each open action is
    cdef uint32_t* offered  # for each table, a bit for each open action, and FULL
    cdef int64_t* stacks
    cdef int stride  # of those; 0 where all the tables start alike

    def __cinit__(self, rules, const int64_t[:, ::1] stacks not None, raises, bytes streams not None):
        cdef int i
        self.rules, self.raises = check_game(rules), read_raises(raises)
        self.compiled = compile_rules(rules, min(stacks.shape[1], 1 << 30))
        self.plan.setup, self.seats = &self.compiled.setup, self.compiled.setup.seats
        if self.seats * (self.plan.setup.last_street + 1) > MOST_SEAT_STREETS:
            raise ValueError("the tables have no room for these streets")
        spec = self.compiled.ranker._spec
        cards = self.seats * spec.hole_cards + self.plan.setup.runs * spec.board_cards
        self.plan.cards = min(cards, len(spec.deck))
        self.plan.raises = min(len(self.raises), MAX_RAISES)
        for i in range(self.plan.raises):
            self.plan.shares[i].whole, self.plan.shares[i].part, self.plan.shares[i].parts = self.raises[i]
        self.action_count = FIRST_RAISE + self.plan.raises + 1
        self.layout = layout_of(spec, self.seats)
        self.size = max([place.stop for place in self.layout.values()])
        self.tables = <Running*>calloc(len(streams) // 32, sizeof(Running))
        self.offered = <uint32_t*>calloc(len(streams) // 32, sizeof(uint32_t))
        self.stacks = <int64_t*>calloc(stacks.shape[0], self.seats * sizeof(int64_t))
        self.choices = <uint64_t*>calloc(len(streams) // 32, self.action_count * sizeof(uint64_t))
        if not self.tables or not self.offered or not self.choices or not self.stacks:
            raise MemoryError
        self.count = len(streams) // 32
        self.seed(streams)
        self.read_stacks(stacks)

    def __dealloc__(self):
        cdef Py_ssize_t table
        for table in range(self.count):
            close_decisions(&self.tables[table].decisions)
        free(self.tables)
        free(self.offered)
        free(self.choices)
        free(self.stacks)

    cdef int set_streams(self, bytes streams) except -1:
        cdef const uint8_t* data = streams
        cdef Py_ssize_t table
        cdef Running* run
        cdef int i
        if len(streams) != 32 * self.count:
            raise ValueError("each table needs 32 bytes of chance")
        for table in range(self.count):
            PyErr_CheckSignals()
            run = &self.tables[table]
            memset(&run.chance, 0, sizeof(run.chance))
            for i in range(32):
                run.chance.state[i >> 3] |= <uint64_t>data[32 * table + i] << 8 * (i & 7)
            if not run.chance.state[0] | run.chance.state[1] | run.chance.state[2] | run.chance.state[3]:
                raise ValueError("a stream of zeros would never shuffle")
        return 0

    cdef int seed(self, bytes streams) except -1:
        """Also puts each deck in order."""
        cdef Py_ssize_t table
        cdef int i
        self.set_streams(streams)
        for table in range(self.count):
            for i in range(52):
                self.tables[table].cards[i] = <uint8_t>(self.plan.setup.ranking.lowest_card + i)
        return 0

    cdef int read_stacks(self, const int64_t[:, ::1] stacks) except -1:
        """Deals each table once, to see that somebody acts. The cards have no say in that."""
        cdef int64_t largest
        cdef int64_t* row
        cdef Py_ssize_t table
        cdef Running* run
        cdef Deck deck
        cdef int seat
        if not self.count or stacks.shape[0] not in (1, self.count):
            raise ValueError("the stacks are not for these tables")
        memset(&deck, 0, sizeof(Deck))
        memcpy(self.stacks, &stacks[0, 0], stacks.shape[0] * self.seats * sizeof(int64_t))
        self.stride = self.seats if stacks.shape[0] > 1 else 0
        for table in range(self.count):
            PyErr_CheckSignals()
            run, row, largest = &self.tables[table], self.stacks + table * self.stride, 1
            for seat in range(self.seats):
                if not 0 < row[seat] <= MAX_CHIPS:
                    raise ValueError("a stack is outside its limits")
                largest = max(largest, row[seat])
            run.scale = <float>1 / <float>largest
            open_decisions(&run.decisions)
            start(run, &self.plan, &deck, row)
            if run.table.phase != BETTING:
                with error_context(f"table {table}" if self.stride else ""):
                    raise RulesError(
                        f"with the stacks {self.stacks_at(table)} nobody ever acts: the forced bets leave "
                        "no seat a choice"
                    )
        # In stud the cards say who opens, and a bomb pot opens on a flop.
        if not (self.stride or self.plan.setup.up_cards or self.plan.setup.bomb_pot):
            self.opening, self.plan.opening = self.tables.table, &self.opening
        return 0

    def stacks_at(self, Py_ssize_t table):
        cdef int seat
        if not 0 <= table < self.count:
            raise IndexError(table)
        return tuple([self.stacks[table * self.stride + seat] for seat in range(self.seats)])

    cdef object play_at(self, Py_ssize_t table):
        stacks = self.stacks_at(table)
        cdef const Running* run = &self.tables[table]
        cdef int i
        deck = [run.cards[i] for i in range(52 - self.plan.setup.ranking.lowest_card)]
        decisions = decisions_from(PyBytes_FromStringAndSize(<char*>run.decisions.bytes, run.decisions.size))
        play = Play(self.rules, stacks, deck=deck, seed=0)  # no game here reshuffles
        for decision in decisions:
            PyErr_CheckSignals()
            if decision == FOLDS:
                play.fold()
            elif decision == CALLS:
                play.check_or_call()
            else:
                play.raise_to(decision - 1)
        return play

    def play(self, Py_ssize_t table):
        return self.play_at(table)

    cdef int refuse(self, Py_ssize_t table, object action, int64_t total) except -1:
        cdef int i, actions = self.action_count
        play, opened = self.play_at(table), [i for i in range(actions) if self.offered[table] >> i & 1]
        if action in opened:
            play.raise_to(total)  # which says what is wrong with it
        fault = "is closed" if 0 <= action < actions else f"is not one of 0 to {actions - 1}"
        raise IllegalAction(
            f"action {short_repr(action)} {fault}; the open ones are {opened}, "
            f"and by the rules seat {play.actor} "
            f"may {what_is_legal(play)}",
            code="closed-action",
        )

    def save(self):
        """The stacks, and each table's stream, deck and decisions. Numbers have their lowest byte first."""
        cdef int i, size = 52 - self.plan.setup.ranking.lowest_card
        cdef Py_ssize_t table, place, amounts = self.count * self.stride or self.seats
        cdef bytearray stacks = bytearray(8 * amounts), streams = bytearray(32 * self.count)
        cdef bytearray decks = bytearray(size * self.count)
        cdef list decisions = []
        cdef const Running* run
        for place in range(8 * amounts):
            stacks[place] = <uint8_t>(self.stacks[place >> 3] >> 8 * (place & 7))
        for table in range(self.count):
            PyErr_CheckSignals()
            run = &self.tables[table]
            for i in range(32):
                streams[32 * table + i] = <uint8_t>(run.chance.state[i >> 3] >> 8 * (i & 7))
            memcpy(<char*>decks + size * table, run.cards, size)
            decisions.append(PyBytes_FromStringAndSize(<char*>run.decisions.bytes, run.decisions.size))
        return bytes(stacks), bytes(streams), bytes(decks), decisions

    def load(self, bytes decks not None, list decisions not None):
        """Brings new tables to where the saved ones stood. Raises `ValueError` where the rules do not."""
        cdef Py_ssize_t table, size = 52 - self.plan.setup.ranking.lowest_card
        cdef tuple stored = tuple(decisions)
        cdef Deck deck
        if len(decks) != size * self.count or len(stored) != self.count:
            raise ValueError("each table needs a deck and its decisions")
        memset(&deck, 0, sizeof(Deck))
        for table in range(self.count):
            PyErr_CheckSignals()
            self.load_table(table, &deck, <const uint8_t*><char*>decks + size * table, stored[table])

    cdef int load_table(self, Py_ssize_t table, Deck* deck, const uint8_t* cards, object stored) except -1:
        cdef Running* run = &self.tables[table]
        cdef int i, lowest = self.plan.setup.ranking.lowest_card
        cdef uint64_t decision, seen = 0
        cdef uint32_t actions
        cdef bint is_open
        for i in range(52 - lowest):
            if not lowest <= cards[i] < 52 or seen >> cards[i] & 1:
                raise ValueError("a deck is not whole")
            seen |= <uint64_t>1 << cards[i]
        memcpy(run.cards, cards, 52 - lowest)
        start(run, &self.plan, deck, self.stacks + table * self.stride)
        for decision in decisions_from(<bytes?>stored):
            actions = offer(run, &self.plan, self.choices + table * self.action_count)
            if decision <= CALLS:
                is_open = actions >> decision & 1
            else:
                is_open = may_raise_to(run, <int64_t>decision - 1)
            if run.table.phase != BETTING or not is_open:
                raise ValueError("a decision is not legal")
            if is_full(&run.decisions) and not grow(&run.decisions):
                raise MemoryError
            take(run, decision)
            deal(run, deck)
        return 0
