"""A hand's actions, whatever format they were read from."""

MAX_ACTIONS = 50_000
cdef Py_ssize_t MOST = MAX_ACTIONS

cdef enum:
    REMARK = 255  # the kind of an action that is only commentary


cdef dict KINDS = {
    "deal": DEAL, "board": BOARD, "bring-in": BRING_IN, "check-or-call": CHECK_OR_CALL, "raise": RAISE,
    "fold": FOLD, "discard": DISCARD, "show": SHOW, "muck": MUCK,
}


cdef int64_t finer(int64_t chips, int places) noexcept:
    """Where that is more than an int64 holds, it is more than any stack too."""
    for _ in range(places):
        chips = INT64_MAX if chips > INT64_MAX // 10 else 10 * chips
    return chips


@cython.final
@cython.no_gc
cdef class Actions:
    """A chip is one unit in the last of `places` decimals. `texts` has each action as its source wrote it,
    and `commentary` the remarks on some, by their place.
    """

    def __cinit__(self, int seats):
        self.seats, self.texts, self.commentary = seats, [], {}

    def __dealloc__(self):
        PyMem_Free(self.items)

    cdef int keep(self, Action action, int places, str text) except -1:
        """Its chips have so many decimals."""
        cdef Action* items
        if self.count == MOST:
            raise Unreadable(f"actions has more than {MAX_ACTIONS:,} entries", "actions")
        if places > self.places:
            self.refine(places)
        if self.count == self.capacity:
            items = <Action*>PyMem_Realloc(self.items, (2 * self.count + 32) * sizeof(Action))
            if not items:
                raise MemoryError
            self.items, self.capacity = items, 2 * self.count + 32
        action.amount = finer(action.amount, self.places - places)
        self.items[self.count] = action
        self.count += 1
        self.texts.append(text)
        return 0

    cpdef refine(self, int places):
        """Makes the chips smaller."""
        cdef Py_ssize_t i
        if not self.places <= places <= MAX_PLACES:
            raise ValueError("chips cannot be of that size")
        for i in range(self.count):
            self.items[i].amount = finer(self.items[i].amount, places - self.places)
        self.places = places

    def choose_runs(self, int seat, uint8_t times):
        """What a seat answers where the rules ask. PHH has no action for that."""
        if not 0 <= seat < min(self.seats, MAX_SEATS) or times > MAX_RUNS:
            raise ValueError("no table has this action")
        self.runs_chosen[seat] = times

    def add(self, str kind not None, int seat=0, int64_t chips=0, cards=(), str text not None=""):
        """For a reader in Python. An unknown card is None, and a raise's `chips` are its total."""
        cdef Action action
        cdef int card
        cards = tuple(cards)
        if not 0 <= seat < self.seats or chips < 0 or len(cards) > MAX_HOLE:
            raise ValueError("no table has this action")
        action.kind, action.seat, action.amount = KINDS[kind], seat, chips
        action.cards.count = action.cards.up = 0
        for given in cards:
            card = UNKNOWN if given is None else range(52).index(given)
            action.cards.at[action.cards.count] = card
            action.cards.count += 1
        self.keep(action, self.places, text)
