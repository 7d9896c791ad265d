"""The attributes that a `Play`, a `View` and the replay of a history share.

Whatever reads or changes more than one word of the table does so in a critical section that runs no
Python code. Longer answers are made from a snapshot, which no other thread or finalizer can reach.
"""

cdef int FIRST_FORMAT = FIRST_PLAY_FORMAT, FORMAT = PLAY_FORMAT


# By whether there is a bet to call, whether a raise is open, and whether the bring-in is forced.
cdef tuple LEGAL = tuple([
    ("fold",) * (not forced) + ("call" if facing else "check",) + ("raise_to",) * may_raise
    for forced in (0, 1) for may_raise in (0, 1) for facing in (0, 1)
])


cdef dict LEGAL_IN = {DRAWING: ("discard", "stand_pat"), ASKING: ("run",)}
cdef Setup NO_SEATS  # for an object that was never initialized


cdef tuple by_seat(BasePlay state, const int64_t* source):
    cdef int64_t amounts[MAX_SEATS]
    cdef int seat
    with cython.critical_section(state):
        memcpy(amounts, source, sizeof(amounts))
    cdef tuple listed = PyTuple_New(state.table.setup.seats)
    for seat in range(state.table.setup.seats):
        amount = PyLong_FromLongLong(amounts[seat])
        Py_INCREF(amount)
        PyTuple_SET_ITEM(listed, seat, amount)
    return listed


cdef inline PlayState state_of(BasePlay play) noexcept:
    with cython.critical_section(play):
        return play.table


cdef tuple log_of(BasePlay snapshot):
    cdef tuple log = snapshot.events(0)
    if snapshot.table.phase != DONE:
        return log
    cdef Py_ssize_t end = len(log) - snapshot.table.late_shows
    return log[:end] + payout_events(snapshot.settlement, snapshot.street) + log[end:]


cdef inline object raise_bound(BasePlay state, bint upper):
    cdef int64_t least = 0, most = 0
    with cython.critical_section(state):
        if state.table.phase == BETTING:
            raise_bounds(&state.table, &least, &most)
    return None if not most else <object>(most if upper else least)


@cython.no_gc
cdef class BasePlay:
    def __cinit__(self):
        self.table.setup, self._format = &NO_SEATS, FORMAT

    cdef int set_up(self, object rules, object stacks) except -1:
        cdef int seat, seats = plain_stacks(stacks, self.start)
        if not seats:
            check_rules(rules)
            seats = plain_stacks(read_stacks(stacks), self.start)
        self.rules, self.compiled = rules, compile_rules(rules, seats)
        if self.compiled.setup.pot_rules.chip > 1:
            check_whole(rules.chip, stacks=tuple([self.start[seat] for seat in range(seats)]))
        return BasePlay.post(self)

    cdef int post(self) except -1:
        self.table.setup = &self.compiled.setup
        if not has_room(self):
            raise MemoryError
        start_play(&self.table, &self.action_log, &self.compiled.setup, self.start)
        return 0

    cdef bint make_room(self) noexcept:
        """Moves the log to larger memory of its own. False only where memory has run out."""
        cdef size_t count = self.action_log.count
        cdef size_t capacity = count + count // 2 + 2 * self.table.setup.log_room
        try:
            memory = PyBytes_FromStringAndSize(NULL, capacity * sizeof(Action))
        except MemoryError:
            return False
        cdef Action* entries = <Action*>PyBytes_AS_STRING(memory)
        if count:
            memcpy(entries, self.action_log.entries, count * sizeof(Action))
        self.action_log.entries, self.log_memory, self.capacity = entries, memory, capacity
        return True

    cdef void copy_from(self, BasePlay other) noexcept:
        """Copies the state of a play that has the same compiled rules."""
        self.action_log, self.log_memory, self.capacity = other.action_log, other.log_memory, 0
        memcpy(&self.table, &other.table, TABLE_SIZE)
        self.start, self._format = other.start, other._format

    cdef void keep_format(self, int play_format) noexcept:
        """A play that ended in the first format is paid out again, as it was then."""
        cdef Claims claims
        cdef int seat
        if play_format == FIRST_FORMAT and self.table.phase == DONE:
            self._format = play_format
            for seat in range(self.table.setup.seats):
                self.table.stacks[seat] = self.start[seat] - self.table.paid[seat] - self.table.dead[seat]
            self.showdown(&claims)
            pay(&self.table, &claims)

    cdef void showdown(self, Claims* claims) noexcept:
        cdef Pots pots
        find_claims(&self.table, claims)
        if self._format == FIRST_FORMAT:  # where the main pot paid the side pots' rake
            build_pots(claims, &pots)
            allocate_rake(&pots, pots.rake, True, claims.rakes)
            claims.has_rakes = True

    cdef BasePlay snapshot(self):
        cdef BasePlay copy = BasePlay.__new__(BasePlay)
        if self.compiled is None:
            raise TypeError("this object was never initialized")
        copy.rules, copy.compiled = self.rules, self.compiled
        with cython.critical_section(self):
            BasePlay.copy_from(copy, self)
        return copy

    cdef tuple events(self, size_t first):
        """For a table that no other thread has, such as a snapshot."""
        cdef list events = []
        cdef size_t i
        for i in range(first, self.action_log.count):
            PyErr_CheckSignals()
            events.append(event_of(&self.action_log.entries[i], self.compiled.street_names))
        return tuple(events)

    def _events(self):
        """The log without its payouts, which take longer to work out than all the rest."""
        return self.snapshot().events(0)

    @property
    @cython.critical_section
    def _log_size(self):
        """The number of entries, which grows with every action."""
        return self.action_log.count

    @property
    @cython.critical_section
    def done(self):
        """Whether the pots are paid."""
        return self.table.phase == DONE

    @property
    @cython.critical_section
    def drawing(self):
        """Whether the actor is to discard or stand pat, and not to bet."""
        return self.table.phase == DRAWING

    @property
    @cython.critical_section
    def actor(self):
        """The seat whose turn it is; None once the play is done."""
        return self.table.actor if self.table.phase in (BETTING, DRAWING, ASKING) else None

    @property
    @cython.critical_section
    def to_call(self):
        """What a call adds. It is never more than the actor has."""
        return to_call(&self.table) if self.table.phase == BETTING else 0

    @property
    def min_raise_to(self):
        """The smallest total for the round that the actor may bet or raise to, or None."""
        return raise_bound(self, False)

    @property
    def max_raise_to(self):
        """The largest total for the round that the actor may bet or raise to, or None."""
        return raise_bound(self, True)

    def raise_total(self, fraction):
        """The bet to match, plus this fraction of the pot after calling, rounded down.

        It is moved into the legal bounds, and is None where no raise is open. Raises `OptionError`.
        """
        cdef int64_t least = 0, most = 0, total = 0
        cdef Ratio share = share_of(fraction)
        with cython.critical_section(self):
            if self.table.phase == BETTING and not raise_bounds(&self.table, &least, &most):
                total = raise_total(&self.table, &share, least, most)
                total = round_to_legal(&self.table, total) if self.table.round.open_pair else total
        return <object>total if total else None

    @property
    @cython.critical_section
    def winnable(self):
        """What the actor wins by calling with the best hand, if nobody puts in more; 0 once the play is done.

        The call is included, and no rake is taken.
        """
        return winnable(&self.table) if self.table.phase in (BETTING, DRAWING, ASKING) else 0

    @property
    def legal_actions(self):
        """The names of the methods that the actor may call, but for `check_or_call` and `all_in`."""
        cdef int64_t least = 0, most = 0
        cdef int phase, place = 0
        with cython.critical_section(self):
            phase = self.table.phase
            if phase == BETTING:
                place = (to_call(&self.table) > 0) + 4 * (self.table.round.forced >> self.table.actor & 1)
                place += 0 if raise_bounds(&self.table, &least, &most) else 2
        return LEGAL[place] if phase == BETTING else LEGAL_IN.get(phase, ())

    @property
    def starting_stacks(self):
        """Each seat's chips before the forced bets."""
        return by_seat(self, self.start)

    @property
    def stacks(self):
        """Each seat's chips behind; once the play is done, the final stacks."""
        return by_seat(self, self.table.stacks)

    @property
    def bets(self):
        """Each seat's total in this betting round."""
        return by_seat(self, self.table.bets)

    @property
    def paid(self):
        """What each seat has put in so far, with its antes and any bet that comes back."""
        cdef int64_t amounts[MAX_SEATS]
        cdef int seat
        with cython.critical_section(self):
            for seat in range(<int>MAX_SEATS):
                amounts[seat] = self.table.paid[seat] + self.table.dead[seat]
        return by_seat(self, amounts)

    @property
    def payoffs(self):
        """Each seat's final stack less its starting stack; None until the play is done."""
        cdef int64_t amounts[MAX_SEATS]
        cdef int seat, phase
        with cython.critical_section(self):
            phase = self.table.phase
            for seat in range(<int>MAX_SEATS):
                amounts[seat] = self.table.stacks[seat] - self.start[seat]
        return by_seat(self, amounts) if phase == DONE else None

    @property
    @cython.critical_section
    def pot(self):
        """All chips in the middle, this round's bets included; 0 once they are paid out."""
        return self.table.pot

    @property
    @cython.critical_section
    def folded(self):
        """For each seat, whether it has given up its hand."""
        cdef int seat, live = self.table.live
        return tuple([not live >> seat & 1 for seat in range(self.table.setup.seats)])

    @property
    def live(self):
        """The seats that have not folded."""
        return tuple([seat for seat, folded in enumerate(self.folded) if not folded])

    @property
    @cython.critical_section
    def street(self):
        """The name of the street, such as "flop", "fifth street" or "second draw"."""
        return "" if self.compiled is None else self.compiled.street_names[self.table.street]

    @property
    @cython.critical_section
    def board(self):
        """The shared cards so far; of several runs, the first's."""
        return card_tuple(self.table.boards[0])

    @property
    def boards(self):
        """A board for each run."""
        cdef PlayState t = state_of(self)
        return tuple([card_tuple(t.boards[run]) for run in range(t.run + 1 if t.setup.seats else 0)])

    @property
    def holes(self):
        """Every seat's cards. A play has them all, and a view has None for each hidden one."""
        cdef PlayState t = state_of(self)
        return tuple([card_tuple(t.hole[seat]) for seat in range(t.setup.seats)])

    @property
    def log(self):
        """Every event so far, with every card."""
        return log_of(self.snapshot())

    @property
    def showdown_order(self):
        """The seats that reached the showdown, in the order they show; none until the play is done."""
        cdef PlayState t = state_of(self)
        cdef int turn, seats = t.setup.seats, first = t.first_to_show
        cdef int live = t.live if t.phase == DONE and several(t.live) else 0
        return tuple([turn % seats for turn in range(first, first + seats) if live >> turn % seats & 1])

    @property
    def settlement(self):
        """Who got what; None until the play is done."""
        cdef Claims claims
        cdef PlayState t
        with cython.critical_section(self):
            t = self.table
            if t.phase == DONE:
                self.showdown(&claims)
        return settlement_at(&t, &claims, self.compiled.ranker) if t.phase == DONE else None

    def __str__(self):
        return table_text(self.snapshot())

    def _repr_html_(self):
        return table_html(self.snapshot())

    def __sizeof__(self):
        return type(self).__basicsize__ + self.capacity * sizeof(Action)
