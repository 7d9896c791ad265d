"""One play that the table deals."""

cdef size_t DECK_SIZE = sizeof(Deck)  # a variable, like TABLE_SIZE


@cython.final
@cython.no_gc
cdef class Play(BasePlay):
    """Play(rules, stacks, *, seed=None, deck=None, hole=None, board=None)\n--\n\nOne hand of poker.

    The cards come from `seed`, from a whole `deck` in order, or from each seat's `hole` cards and the
    `board`. Whatever is left open or None is shuffled: by the seed, or else by the operating system's
    cryptographic source.

    Raises `RulesError` for stacks, `CardError` or `CountError` for cards and seats, and `OptionError` for a
    seed.
    """

    __module__ = "pulje"

    cdef Deck deck
    # For pickling: the `deck`, `hole` and `board` that were given, or how much of the log was sampled.
    cdef tuple chosen
    cdef size_t sampled

    def __init__(self, rules, stacks, *, seed=None, deck=None, hole=None, board=None):
        if self.rules is None:  # a second call must not deal on top of the first
            self.rules = rules
            self.deal(rules, stacks, seed, deck, hole, board)

    cdef int deal(self, rules, stacks, seed, deck, hole, board) except -1:
        self.set_up(rules, stacks)
        set_key(&self.deck.stub, seed)
        if deck is None and hole is None and board is None:
            fill_stub(&self.deck.stub, self.table.setup)
        else:
            given = read_given(self.compiled.ranker._spec, self.table.setup.seats, deck, hole, board)
            self.chosen = arrange(&self.deck, given)
        run_dealer(&self.table, &self.action_log, &self.deck)
        return 0

    cdef void copy_play(self, Play other) noexcept:
        self.copy_from(other)
        memcpy(&self.deck, &other.deck, DECK_SIZE)
        self.chosen, self.sampled = other.chosen, other.sampled

    cdef Play duplicate(self):
        cdef Play copy = Play.__new__(Play)
        copy.rules, copy.compiled = self.rules, self.compiled
        with cython.critical_section(self):
            copy.copy_play(self)
        return copy

    cdef int refuse(self, str action, RefusalCode refusal) except -1:
        raise illegal(self.snapshot(), action, refusal_of(refusal))

    cdef inline RefusalCode attempt(self, int kind, int64_t amount, CardRow cards) except -1:
        cdef Action action
        action.kind, action.amount, action.cards = kind, amount, cards
        with cython.critical_section(self):
            if not has_room(self):
                raise MemoryError
            return apply_action(&self.table, &self.action_log, &self.deck, &action)

    cdef inline int take(self, int kind, str name) except -1:
        cdef RefusalCode refusal = self.attempt(kind, 0, NO_CARDS)
        return self.refuse(name, refusal) if refusal else 0

    cdef int discard_numbers(self, list numbers, str name) except -1:
        cdef RefusalCode refusal = self.attempt(DISCARD, 0, cards_from(numbers))
        if refusal == BAD_DISCARD:
            now = self.snapshot()
            for card in numbers if now.drawing else ():
                if card not in now.holes[now.actor]:
                    raise illegal(now, name, refusal_of(NOT_IN_HAND), card)
        return self.refuse(name, refusal) if refusal else 0

    def act(self, action, *arguments):
        """Takes any action by the name of its method: `act("call")`, `act("raise_to", 30)`.

        The name and its argument may also come as one tuple, as a bot answers. Raises as that method does.
        """
        name, arguments = read_action(action, arguments)
        getattr(self, name)(*arguments)

    def check_or_call(self):
        """Stays in as cheaply as the rules allow: checks, calls, brings in, stands pat, or runs it once.

        Raises `IllegalAction` once the play is done.
        """
        self.take(CHECK_OR_CALL, "check or call")

    def check(self):
        """Stays in without betting. Raises `IllegalAction`."""
        self.take(CHECK, "check")

    def call(self):
        """Matches the highest bet, as far as the stack reaches. In stud it also posts the bring-in.

        Raises `IllegalAction`.
        """
        self.take(CALL, "call")

    def fold(self):
        """Gives up the hand, and any claim on the pot. Raises `IllegalAction`."""
        self.take(FOLD, "fold")

    def all_in(self):
        """The call or the raise that takes the whole stack, where that is legal. Raises `IllegalAction`."""
        self.take(ALL_IN, "go all-in")

    def raise_to(self, total):
        """Bets, completes or raises, to the seat's `total` for this round. Raises `IllegalAction`."""
        cdef int overflow = 0
        if type(total) is not int:
            total = any_chips(total, "total")
        cdef int64_t amount = PyLong_AsLongLongAndOverflow(total, &overflow)
        cdef RefusalCode refusal = self.attempt(RAISE, INT64_MAX if overflow > 0 else amount, NO_CARDS)
        if refusal:
            self.refuse(f"raise to {short_repr(total)}", refusal)

    def discard(self, cards):
        """Throws these cards away. They are replaced once every seat has chosen.

        Raises `IllegalAction` or `CardError`.
        """
        self.discard_numbers(read_cards(cards), "discard")

    def stand_pat(self):
        """Keeps the whole hand in a draw. Raises `IllegalAction`."""
        self.discard_numbers([], "stand pat")

    def run(self, times):
        """Says how many times the actor would run the rest of the board. Raises `IllegalAction`."""
        times = integer(times, "times")
        cdef RefusalCode refusal = self.attempt(RUN, times if 0 < times < INT64_MAX else 0, NO_CARDS)
        if refusal:
            self.refuse(f"run it {short_repr(times)} times", refusal)

    def show(self, seat):
        """Once the play is done, turns up a hand that was mucked or won unseen. One that is up stays so.

        Raises `IllegalAction`, or `OptionError` for a seat that the table lacks.
        """
        cdef int number = bounded(seat, "seat", 0, self.table.setup.seats - 1)
        cdef RefusalCode refusal = ALLOWED
        with cython.critical_section(self):
            if not has_room(self):
                raise MemoryError
            refusal = show_late(&self.table, &self.action_log, number)
        if refusal:
            self.refuse(f"show seat {number}'s hand", refusal)

    def to_dict(self):
        """The play, ready for JSON. Like a pickle, it holds every card and those to come."""
        cdef Play play = self.duplicate()
        return dict_of(play, play.origin())

    @staticmethod
    def from_dict(stored, /):
        """The play that `to_dict` gave this for. Raises a `PokerError` where it is damaged."""
        return play_from(stored, restore)

    def copy(self):
        """An independent play in the same state, with the same cards to come."""
        return self.duplicate()

    def _shuffled_deck(self):
        """For `native.State`, on a copy: the bytes of the deck, with the cards to come in their order."""
        cdef Deck deck = self.deck
        cdef Stub rest = deck.stub
        for place in range(rest.top, 0 if rest.in_order else rest.end):
            deck.stub.cards[place] = next_card(&rest)
        deck.stub.in_order = True
        return PyBytes_FromStringAndSize(<char*>&deck, sizeof(Deck))

    def view(self, seat):
        """The play as this seat knows it, or with None, as a spectator does.

        Raises `OptionError` for any other.
        """
        cdef int last = self.table.setup.seats - 1
        if seat is None:
            return view_of(self, SPECTATOR)
        if type(seat) is not int or not 0 <= seat <= last:
            seat = bounded(seat, "seat", 0, last)
        return view_of(self, seat)

    def __copy__(self):
        return self.duplicate()

    def __deepcopy__(self, memo):
        return self.duplicate()

    def __repr__(self):
        state = self.snapshot()
        turn = "done" if state.done else f"seat {state.actor} to act, pot {state.pot}"
        return f"<Play of {self.rules._spec.name}, {state.street}, {turn}>"

    cdef object origin(self):
        """How the play came about and not where it stands, so that loading checks it all by the rules."""
        return Origin(
            self._format,
            seed_of(&self.deck.stub),
            *(self.chosen or (None, None, None)),
            decisions_in(&self.action_log, self.table.late_shows),
            rows_dealt(&self.action_log, self.sampled) if self.sampled else None,
        )

    def __reduce__(self):
        origin = self.duplicate().origin()
        return Play, (self.rules, self.starting_stacks), origin[:7 if origin.dealt else 6]

    def __setstate__(self, state):
        cdef bint is_sample = type(state) is tuple and len(state) == 7
        pickled_state(state, Play, 5 + is_sample, PLAY_FORMAT)
        origin = Origin(*state)
        if type(origin.seed) is not int or type(origin.decisions) is not list or None in state[6:]:
            raise damaged(Play)
        cdef Play play = restore(self.rules, self.starting_stacks, origin)
        play.table.setup = self.table.setup  # an equal one, and the one that `self` keeps alive
        with cython.critical_section(self):
            self.copy_play(play)

    cdef void end_sample(self) noexcept:
        """While a sample loads: once every stacked card is out, the shuffle takes over."""
        cdef const Stacked* stacked = self.deck.stacked
        if stacked and not stacked.missing and not memcmp(stacked.dealt, stacked.count, ROWS):
            self.deck.stacked, self.sampled = NULL, self.action_log.count


def restore(rules, stacks, origin, /):
    cdef Play play = Play.__new__(Play)
    cdef Stacked stacked
    if origin.dealt is not None:
        if not (origin.deck is origin.hole is origin.board is None and read_rows(origin.dealt, &stacked)):
            raise OptionError("the list of the cards dealt is damaged")
        play.deck.stacked = &stacked
    try:
        play.deal(rules, stacks, origin.seed, origin.deck, origin.hole, origin.board)
        for decision in tuple(origin.decisions):
            PyErr_CheckSignals()
            play.end_sample()
            name, *arguments = action_of(decision)
            getattr(play, name)(*arguments)
        play.end_sample()
        if play.deck.stacked:
            raise OptionError("no play deals the cards in this order")
    finally:
        play.deck.stacked = NULL
    play.keep_format(origin.play_format)
    return play
