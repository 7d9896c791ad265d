"""One play that the table deals. Its class is made from a spec, since only then can it name its module."""

cdef extern from "Python.h":
    Py_ssize_t PyVectorcall_NARGS(size_t flags)

    ctypedef struct TypeSlots "PyTypeObject":
        void* tp_new
        void* tp_vectorcall

cdef size_t DECK_SIZE = sizeof(Deck)  # a variable, as in flow.pyx


@cython.final
@cython.no_gc
cdef class Play(BasePlay):
    """Play(rules, stacks, *, seed=None, deck=None, hole=None, board=None)\n--\n\nOne play, shuffle to payout.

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

    cdef void become(self, Play other) noexcept:
        self.copy_from(other)
        memcpy(&self.deck, &other.deck, DECK_SIZE)
        self.chosen, self.sampled = other.chosen, other.sampled

    cdef Play duplicate(self):
        cdef Play copy = Play.__new__(Play)
        copy.rules, copy.compiled = self.rules, self.compiled
        with cython.critical_section(self):
            copy.become(self)
        return copy

    cdef object view_for(self, int viewer):
        cdef BasePlay snapshot = self.snapshot()
        view = NEW(View)
        PyObject_GenericSetAttr(view, "_sight", sight_of(snapshot, viewer))
        return view

    cdef int refuse(self, str action, RefusalCode refusal) except -1:
        raise illegal(self.snapshot(), action, refusal_of(refusal))

    cdef inline RefusalCode attempt(self, int kind, int64_t amount, CardRow cards) except -1:
        cdef Action action = Action(amount, cards, kind, NOBODY, 0)
        with cython.critical_section(self):
            if not has_room(self):
                raise MemoryError
            return apply_action(&self.table, &self.action_log, &self.deck, &action)

    cdef inline int take(self, int kind, str name) except -1:
        cdef RefusalCode refusal = self.attempt(kind, 0, NO_CARDS)
        return self.refuse(name, refusal) if refusal else 0

    cdef int throw_away(self, list numbers, str name) except -1:
        cdef RefusalCode refusal = self.attempt(DISCARD, 0, cards_from(numbers))
        if refusal == BAD_DISCARD:
            now = self.snapshot()
            for card in numbers if now.drawing else ():
                if card not in now.holes[now.actor]:
                    raise illegal(now, name, refusal_of(NOT_IN_HAND), card)
        return self.refuse(name, refusal) if refusal else 0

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
        self.throw_away(read_cards(cards), "discard")

    def stand_pat(self):
        """Keeps the whole hand in a draw. Raises `IllegalAction`."""
        self.throw_away([], "stand pat")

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

    def view(self, seat):
        """The play as this seat knows it, or with None, as an onlooker does.

        Raises `OptionError` for any other.
        """
        cdef int last = self.table.setup.seats - 1
        if seat is None:
            return self.view_for(ONLOOKER)
        if type(seat) is not int or not 0 <= seat <= last:
            seat = bounded(seat, "seat", 0, last)
        return self.view_for(seat)

    def __copy__(self):
        return self.duplicate()

    def __deepcopy__(self, memo):
        return self.duplicate()

    def __str__(self):
        return str(self.view_for(DEALER))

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

    cdef int repeat(self, object decision) except -1:
        if type(decision) is list:
            self.discard(decision)
        elif type(decision) is int:
            self.raise_to(decision)
        elif type(decision) is str and decision in ("c", "f"):
            self.take(FOLD if decision == "f" else CHECK_OR_CALL, "load this play")
        elif type(decision) is tuple and len(decision) == 2 and decision[0] in ("run", "show"):
            getattr(self, decision[0])(decision[1])
        else:
            raise damaged(Play)
        return 0

    def __setstate__(self, state):
        cdef bint is_sample = type(state) is tuple and len(state) == 7
        pickled_state(state, Play, 5 + is_sample, PLAY_FORMAT)
        origin = Origin(*state)
        if type(origin.seed) is not int or type(origin.decisions) is not list or None in state[6:]:
            raise damaged(Play)
        cdef Play play = restore(self.rules, self.starting_stacks, origin)
        play.table.setup = self.table.setup  # an equal one, and the one that `self` keeps alive
        with cython.critical_section(self):
            self.become(play)

    cdef void end_sample(self) noexcept:
        """While a sample loads: once every stacked card is out, the shuffle takes over."""
        if self.deck.stacked and all_dealt(self.deck.stacked):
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
            play.repeat(decision)
        play.end_sample()
        if play.deck.stacked:
            raise OptionError("no play deals the cards in this order")
    finally:
        play.deck.stacked = NULL
    play.keep_format(origin.play_format)
    return play


def new_play(rules=None, stacks=None, *extra, seed=None, deck=None, hole=None, board=None, **unknown):
    """Wrong arguments are taken and then refused, or the error would blame this function."""
    if extra or unknown or rules is None or stacks is None:
        raise wrong_call(extra, unknown)
    cdef Play play = Play.__new__(Play)
    play.deal(rules, stacks, seed, deck, hole, board)
    return play


cdef object new_slot(object kind, tuple arguments, PyObject* keywords):
    return new_play(*arguments, **<dict>keywords) if keywords else new_play(*arguments)


cdef object call_slot(object kind, PyObject** arguments, size_t flags, PyObject* keywords):
    """`Play(...)`. Packing a tuple and a dict would take as long as the deal, so the usual call skips it."""
    cdef Py_ssize_t i, count = PyVectorcall_NARGS(flags)
    cdef tuple names = <tuple>keywords if keywords else ()
    cdef Play play
    if count == 2 and (not names or len(names) == 1 and names[0] == "seed"):
        rules, stacks = <object>arguments[0], <object>arguments[1]
        if rules is not None and stacks is not None:
            play = Play.__new__(Play)
            play.deal(rules, stacks, <object>arguments[2] if names else None, None, None, None)
            return play
    named = {names[i]: <object>arguments[count + i] for i in range(len(names))}
    return new_play(*[<object>arguments[i] for i in range(count)], **named)


def sample(Sight sight not None, seed, holes, /):
    cdef Play play = Play.__new__(Play)
    if sight.state is None:
        raise TypeError("nobody has sat down at this table")
    set_key(&play.deck.stub, seed)
    deal_afresh(play, &play.deck, sight, holes)
    play.sampled = play.action_log.count
    return play


# Only in this module does `Play.__new__(Play)` give a blank play: Cython calls its own function for that.
(<TypeSlots*>Play).tp_new, (<TypeSlots*>Play).tp_vectorcall = <void*>new_slot, <void*>call_slot

from pulje._play.view import View  # last, as it imports this module
