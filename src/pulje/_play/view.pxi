"""A play as one seat knows it: a copy of the state and the log, with every hidden card erased."""

cdef tuple VIEW_FIELDS = (
    "seat", "rules", "street", "done", "actor", "drawing", "legal_actions", "to_call", "min_raise_to",
    "max_raise_to", "starting_stacks", "stacks", "bets", "pot", "folded", "board", "holes", "log",
    "showdown_order", "settlement",
)
cdef tuple VIEW_KEYS = (*VIEW_FIELDS, "live", "paid", "winnable", "hole", "boards")  # of its dict


cdef inline void mask(CardRow* cards) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        cards.at[i] = cards.at[i] if cards.up >> i & 1 else UNKNOWN


cdef View view_of(BasePlay play, int viewer):
    cdef View view = View.__new__(View)
    view.copy_masked(play, viewer)
    return view


cdef View replayed_view(dict fields, int play_format):
    cdef Play play = Play.__new__(Play)
    play.set_up(fields["rules"], fields["starting_stacks"])
    seat = fields["seat"]
    viewer = SPECTATOR if seat is None else bounded(seat, "seat", 0, len(play.stacks) - 1)
    replay_events(play, &play.deck, fields["log"], viewer)
    play.keep_format(play_format)
    return view_of(play, viewer)


cdef check_same(dict given, dict replayed):
    for name, value in given.items():
        if value != replayed[name]:
            raise OptionError(f"its {name} is not what its rules, starting stacks and log lead to")


@cython.final
@cython.no_gc
cdef class View(BasePlay):
    """View(**fields)\n--\n\nA play as one seat knows it, with None for each hidden card.

    `Play.view` makes one. One that is unpickled, or made from the fields that its `repr` shows, is played
    through by the rules, and raises a `PokerError` if no play gives it.
    """

    __module__ = "pulje"

    cdef int viewer
    cdef tuple cached_log

    def __init__(self, **fields):
        if fields.keys() != set(VIEW_FIELDS):
            raise TypeError(f"a View needs exactly these keywords: {', '.join(VIEW_FIELDS)}")
        self.load(fields, FORMAT)

    cdef int copy_masked(self, BasePlay play, int viewer) except -1:
        cdef size_t i
        cdef int seat
        self.rules, self.compiled, self.viewer = play.rules, play.compiled, viewer
        with cython.critical_section(play):
            self.copy_from(play)
        for seat in range(self.table.setup.seats):
            if seat != viewer:
                mask(&self.table.hole[seat])
        cdef Log log = self.action_log
        self.action_log.count = 0  # until it is masked, in case memory runs out
        memory = PyBytes_FromStringAndSize(<char*>log.entries, log.count * sizeof(Action))
        log.entries = <Action*>PyBytes_AS_STRING(memory)
        for i in range(log.count):
            if log.entries[i].cards.count and log.entries[i].seat != viewer:
                mask(&log.entries[i].cards)
        self.action_log, self.log_memory = log, memory
        return 0

    cdef int load(self, dict fields, int play_format) except -1:
        with error_context("no play gives this view"):
            view = replayed_view(fields, play_format)
            check_same(fields, view.fields())
        if self.rules is not None:
            raise AttributeError("View is immutable")
        return self.copy_masked(view, view.viewer)

    cdef dict fields(self):
        return {name: getattr(self, name) for name in VIEW_FIELDS}

    @property
    def seat(self):
        """The seat whose view this is; None for a spectator."""
        return None if self.viewer == SPECTATOR else <object>self.viewer

    @property
    def hole(self):
        """The seat's own cards; none for a spectator."""
        return () if self.viewer == SPECTATOR else card_tuple(self.table.hole[self.viewer])

    @property
    @cython.critical_section
    def log(self):
        """Every event so far, with None for each hidden card."""
        if self.cached_log is None:
            self.cached_log = log_of(self.snapshot())
        return self.cached_log

    def sample(self, seed=None, *, holes=None):
        """A play that gives this view, with every hidden card and every card to come dealt afresh.

        `holes` maps seats to the hands that they hold, with None for any card to leave open, or to a `Range`.

        Raises `OptionError` for a seed or a seat, and `CardError`, `CountError` or `RangeError` for a hand.
        """
        cdef Play play
        if self.compiled is None:
            raise TypeError("this object was never initialized")
        for hands in wanted_holes(self, holes, seed):
            play = Play.__new__(Play)
            set_key(&play.deck.stub, seed)
            if not deal_sample(play, &play.deck, self, self.viewer, hands):
                play.keep_format(self._format)
                play.sampled = play.action_log.count
                return play
        if holes is None:
            raise OptionError("no deal was found that agrees with this view; try another seed")
        raise CardError("no deal was found in which the seats have those holes, given the discards and mucks")

    def to_dict(self):
        """The view, ready for JSON. A card is its name, and a hidden one is None."""
        values = self.fields() | {"live": self.live, "paid": self.paid, "winnable": self.winnable}
        return {
            "format": DICT_FORMAT,
            **with_lists(values),
            "rules": self.rules.to_dict(),
            "hole": card_names(self.hole),
            "holes": list(map(card_names, self.holes)),
            "board": card_names(self.board),
            "boards": list(map(card_names, self.boards)),
            "log": [vars(event) | {"cards": card_names(event.cards)} for event in self.log],
            "settlement": values["settlement"] and values["settlement"].to_dict(),
        }

    @staticmethod
    def from_dict(stored, /):
        """The view that `to_dict` gave this for. Raises a `PokerError` where no play gives it."""
        with loading("View"):
            given = dict(zip(VIEW_KEYS, stored_fields(stored, VIEW_KEYS)))
            fields = given | {"rules": Rules.from_dict(given.pop("rules")), "log": events_from(given["log"])}
            view = replayed_view(fields, FORMAT)
            if view.done and view.log != fields["log"]:  # only its payouts tell a play of the first format
                view = replayed_view(fields, FIRST_FORMAT)
            check_same(given, view.to_dict())
        return view

    def __eq__(self, other):
        return self.fields() == (<View>other).fields() if type(other) is View else NotImplemented

    def __hash__(self):
        return hash((self.seat, self.rules, self.starting_stacks, self.log))

    def __repr__(self):
        return f"View({', '.join([f'{name}={value!r}' for name, value in self.fields().items()])})"

    def __copy__(self):
        return self

    def __deepcopy__(self, memo):
        return self

    def __reduce__(self):
        return copyreg.__newobj__, (View,), (self._format, self.fields())

    def __setstate__(self, state):
        (fields,) = pickled_state(state, View, 1, PLAY_FORMAT)
        if type(fields) is not dict or fields.keys() != set(VIEW_FIELDS):
            raise damaged(View)
        self.load(fields, state[0])
