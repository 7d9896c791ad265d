"""`State`, which holds a `Playout` for Python and Numba."""

# A struct that is copied by assignment cannot count its references to the rules, so they are never freed.
cdef dict ORIGINS = {}
cdef dict KINDS = {"f": FOLD, "c": CHECK_OR_CALL, "raise": RAISE, "run": RUN}  # as a pickle names them


cdef list numbers_in(CardRow cards):
    return [None if cards.at[i] == UNKNOWN else <object>cards.at[i] for i in range(cards.count)]


cdef list dealing_order(const Playout* play):
    """The stub as it was before the first card was dealt."""
    cdef const PlayState* t = &play.table
    holes = [numbers_in(t.hole[seat]) for seat in range(t.setup.seats)]
    cards = [hole[place] for place in range(<int>MAX_HOLE) for hole in holes if place < len(hole)]
    cards += [card for run in range(t.run + 1) for card in numbers_in(t.boards[run])]
    cards += [play.deck.stub.cards[i] for i in range(play.deck.stub.top, play.deck.stub.end)]
    given = [card for row in range(BOARD_ROW + 1) for card in numbers_in(play.deck.given[row])]
    return [card for card in dict.fromkeys(cards) if card not in given]


cdef int copy_out(const uint8_t* cards, int count, object out) except -2:
    if getattr(out, "dtype", None) != "uint8" or out.ndim != 1 or not out.flags.carray:
        raise TypeError("out must be a one-dimensional array of uint8, writable and without gaps")
    if not 0 <= count <= len(out):
        return -1
    out[:count] = bytearray(cards[:count])
    return count


@cython.final
cdef class State:
    """State(play)\n--\n\nA copy of a `Play` for compiled code, with the same cards to come and no log.

    Raises `RulesError` for a draw game. Its methods raise only for a wrong type.
    """

    __module__ = "pulje.native"

    cdef pulje_state data

    def __init__(self, play):
        cdef Playout* own = <Playout*>&self.data
        cdef const Action* entry
        if type(play) is not Play:
            raise TypeError(f"a State is made from a Play, not from a {type_name(play)}")
        cdef BasePlay copy = play.copy()
        if copy.table.setup.last_draw or copy.compiled is None:
            raise RulesError("a State needs a flop or a stud game, as it cannot draw")
        cdef BasePlay origin = ORIGINS.setdefault((copy.rules, copy.table.setup.seats), copy)
        cdef bytes deck = (<object>copy)._shuffled_deck()
        with cython.critical_section(self):
            memset(own, 0, sizeof(Playout))
            own.table, own.deck, own.start = copy.table, (<Deck*><char*>deck)[0], copy.start
            own.table.setup, own.origin = origin.table.setup, <PyObject*>origin
            for entry in copy.action_log.entries[:copy.action_log.count]:
                if decision_kind(entry) != NO_ACTION:
                    keep_decision(own, decision_kind(entry), entry.amount)

    @property
    def actor(self):
        """The seat whose turn it is; -1 once the play is done."""
        return state_actor(&self.data)

    @property
    def street(self):
        """The number of the street, from 0."""
        return state_street(&self.data)

    @property
    def pot(self):
        """All chips in the middle, this round's bets included; 0 once they are paid out."""
        return state_pot(&self.data)

    @property
    def to_call(self):
        """What a call adds. It is never more than the actor has."""
        return state_to_call(&self.data)

    @property
    def min_raise_to(self):
        """The smallest total for the round that the actor may bet or raise to, or 0."""
        return state_min_raise_to(&self.data)

    @property
    def max_raise_to(self):
        """The largest total for the round that the actor may bet or raise to, or 0."""
        return state_max_raise_to(&self.data)

    def payoff(self, seat):
        """The seat's final stack less its starting stack; 0 until the play is done, and for no seat."""
        return state_payoff(&self.data, clamped(seat, "seat"))

    def hole(self, seat, out):
        """Writes the seat's cards to a uint8 array. Gives their count, or -1 for no seat or no room."""
        cdef uint8_t cards[MAX_HOLE]
        return copy_out(cards, state_hole(&self.data, clamped(seat, "seat"), cards, MAX_HOLE), out)

    def board(self, out):
        """Writes the board to a uint8 array. Gives its count of cards, or -1 for too little room."""
        cdef uint8_t cards[MAX_BOARD]
        return copy_out(cards, state_board(&self.data, cards, MAX_BOARD), out)

    @cython.critical_section
    def fold(self):
        """Gives up the hand. False where that is illegal."""
        return state_fold(&self.data)

    @cython.critical_section
    def check_or_call(self):
        """Checks, calls, brings in, or runs it once. False once the play is done."""
        return state_check_or_call(&self.data)

    @cython.critical_section
    def raise_to(self, total):
        """Bets, completes or raises, to the seat's `total` for this round. False where that is illegal."""
        return state_raise_to(&self.data, clamped(total, "total"))

    @cython.critical_section
    def redeal(self, seed, seat):
        """Deals afresh all that `seat` has not seen; with -1, only the cards to come.

        False for any other seat that the table lacks, and once the play is done.
        """
        return state_redeal(&self.data, seed_bits(seed), clamped(seat, "seat"))

    @cython.critical_section
    def copy(self):
        """An independent state, with the same cards to come."""
        return new_state(&self.data)

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __reduce__(self):
        """How the state came about, so that loading checks it all by the rules."""
        cdef State copy = self.copy()
        cdef Playout* own = <Playout*>&copy.data
        if own.origin == NULL:
            raise TypeError("this object was never initialized")
        if own.decision_count > MOST_DECISIONS or own.amount_count > MOST_AMOUNTS:
            raise CountError(f"a State pickles up to {MOST_DECISIONS} actions and {MOST_AMOUNTS} raises")
        stacks, board = list(own.start)[:own.table.setup.seats], numbers_in(own.deck.given[BOARD_ROW])
        hole = [numbers_in(own.deck.given[seat]) or None for seat in range(len(stacks))]
        play = Play((<BasePlay>own.origin).rules, stacks, seed=0, hole=hole, board=board or None)
        names, amounts = {kind: name for name, kind in KINDS.items()}, iter(list(own.amounts))
        decisions = [
            (names[kind], next(amounts) if kind in (RAISE, RUN) else 0)
            for kind in own.kinds[:own.decision_count]
        ]
        return State, (play,), (PICKLE_VERSION, dealing_order(own), decisions)

    def __setstate__(self, state):
        cdef State copy = self.copy()
        cdef Playout* own = <Playout*>&copy.data
        order, decisions = pickled_state(state, State, 2)
        try:
            if own.origin == NULL or sorted(order) != sorted(dealing_order(own)):
                raise ValueError
            for place, card in enumerate(order[:52]):
                own.deck.stub.cards[place] = card
            own.deck.stub.top, own.deck.stub.end, own.decision_count, own.amount_count = 0, len(order), 0, 0
            start_play(&own.table, NULL, own.table.setup, own.start)
            run_dealer(&own.table, NULL, &own.deck)
            for name, amount in decisions:
                if not decide(&copy.data, KINDS[name], amount):
                    raise ValueError
        except (KeyError, OverflowError, TypeError, ValueError):
            raise damaged(State) from None
        with cython.critical_section(self):
            memcpy(&self.data, own, sizeof(Playout))


cdef api object new_state(const pulje_state* data):
    cdef State state = State.__new__(State)
    memcpy(&state.data, data, sizeof(pulje_state))
    return state


cdef api pulje_state* state_in(object state) noexcept nogil:
    return &(<State>state).data


cdef int state_from(object source, pulje_state* state) noexcept nogil:
    if not is_a(<PyObject*>source, <PyTypeObject*>State) or state == NULL:
        return -1
    memcpy(state, state_in(source), sizeof(pulje_state))
    return 0
