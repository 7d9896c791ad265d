"""What a play tells about itself, whether the table deals it or a history does.

Whatever reads or changes more than one word of the table does so in a critical section that runs no
Python code. Longer answers are made from a snapshot, which no other thread or finalizer can reach.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_FromLongLong
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.object cimport PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.string cimport memcpy

from pulje._core.limits cimport MAX_CHIPS
from pulje._play.engine.betting cimport raise_bounds, to_call
from pulje._play.engine.flow cimport begin
from pulje._play.engine.showdown cimport UNRANKED, weigh
from pulje._play.engine.table cimport BETTING, DISCARD, DONE, DRAWING, NOBODY, UNKNOWN, Cards, Setup, several
from pulje._play.seating cimport seating_for
from pulje._play.settling cimport settlement_of

from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT
from pulje._cards.card import DECK
from pulje._play.arguments import check_rules, read_stacks
from pulje._play.engine.terms import EVENTS
from pulje._play.results import Event, View

cdef tuple CARDS = DECK
cdef tuple KINDS = EVENTS
cdef int FIRST_FORMAT = FIRST_PLAY_FORMAT, FORMAT = PLAY_FORMAT
# By whether there is a bet to call, whether a raise is open, and whether the bring-in is forced.
cdef tuple LEGAL = tuple([
    ("fold",) * (not forced) + ("call" if facing else "check",) + ("raise_to",) * may_raise
    for forced in (0, 1) for may_raise in (0, 1) for facing in (0, 1)
])
cdef tuple PUBLIC = tuple(View.__dataclass_fields__.keys() - {"seat", "holes", "log"})
cdef object NEW = object.__new__
cdef Setup NO_SEATS  # for a table that nobody sat down at


cdef int plain_stacks(object stacks, int64_t* start) except -1:
    """The number of seats; 0 unless these are plainly valid stacks."""
    cdef int seats = 0, overflow = 0
    if type(stacks) is not list and type(stacks) is not tuple or len(stacks) > MAX_SEATS:
        return 0
    for stack in tuple(stacks):
        if type(stack) is not int or seats == MAX_SEATS:
            return 0
        start[seats] = PyLong_AsLongLongAndOverflow(stack, &overflow)
        if not 0 < start[seats] <= MAX_CHIPS:
            return 0
        seats += 1
    return seats


cdef tuple by_seat(TableState state, const int64_t* source):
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


cdef tuple card_tuple(Cards cards, bint sees_all):
    cdef int i
    return tuple([
        CARDS[cards.at[i]] if cards.at[i] != UNKNOWN and (sees_all or cards.up >> i & 1) else None
        for i in range(cards.count)
    ])


cdef tuple holes_of(TableState state, int viewer):
    cdef const Table* t = &state.table
    cdef int seat
    return tuple([card_tuple(t.hole[seat], viewer in (seat, DEALER)) for seat in range(t.setup.seats)])


cdef object record(object kind, dict fields):
    """`kind(**fields)` in a third of the time, for a bot takes a view at every turn."""
    made = NEW(kind)
    PyObject_GenericSetAttr(made, "__dict__", fields)
    return made


cdef inline object raise_bound(TableState state, bint upper):
    cdef int64_t least = 0, most = 0
    with cython.critical_section(state):
        if state.table.phase == BETTING:
            raise_bounds(&state.table, &least, &most)
    return None if not most else <object>(most if upper else least)


cdef list payout_events(object settlement, object street):
    cdef list paid = [("return", seat, amount) for seat, amount in enumerate(settlement.returned)]
    paid.append(("rake", None, settlement.rake))
    for pot in settlement.pots:
        paid += [("win", seat, amount) for seat, amount in enumerate(pot.shares)]
    return [
        Event(kind=kind, street=street, seat=seat, amount=amount, cards=())
        for kind, seat, amount in paid
        if amount
    ]


@cython.no_gc
cdef class TableState:
    def __cinit__(self):
        self.table.setup, self._format = &NO_SEATS, FORMAT
        self.log_kept.entries, self.capacity = self.first_log, FIRST_LOG

    def __dealloc__(self):
        if self.capacity > FIRST_LOG:
            PyMem_Free(self.log_kept.entries)

    cdef int sit_down(self, object rules, object stacks) except -1:
        cdef int seats = plain_stacks(stacks, self.start)
        if not seats:
            check_rules(rules)
            seats = plain_stacks(read_stacks(stacks), self.start)
        self.rules, self.seating = rules, seating_for(rules, seats)
        if not TableState.make_room(self, 0):
            raise MemoryError
        begin(&self.table, &self.log_kept, &self.seating.setup, self.start)
        return 0

    cdef bint make_room(self, size_t count) noexcept:
        """For a step after so many entries. False only where memory has run out."""
        if count + self.seating.room <= self.capacity:
            return True
        cdef size_t capacity = max(count + self.seating.room, 2 * self.capacity)
        cdef Entry* entries = <Entry*>PyMem_Malloc(capacity * sizeof(Entry))
        if entries:
            memcpy(entries, self.log_kept.entries, self.log_kept.count * sizeof(Entry))
            if self.capacity > FIRST_LOG:
                PyMem_Free(self.log_kept.entries)
            self.log_kept.entries, self.capacity = entries, capacity
        return entries != NULL

    cdef bint take_over(self, TableState other) noexcept:
        """Becomes like a play at the same seating. False only where memory has run out."""
        if not TableState.make_room(self, other.log_kept.count):
            return False
        memcpy(self.log_kept.entries, other.log_kept.entries, other.log_kept.count * sizeof(Entry))
        self.log_kept.count, self._format = other.log_kept.count, other._format
        self.table, self.start = other.table, other.start
        return True

    cdef void weigh_up(self, Stakes* stakes) noexcept:
        weigh(&self.table, stakes)
        stakes.house.main_pot_pays = self._format == FIRST_FORMAT

    cdef TableState snapshot(self):
        cdef TableState copy = TableState.__new__(TableState)
        cdef bint copied
        if self.seating is None:
            raise TypeError("nobody has sat down at this table")
        copy.rules, copy.seating = self.rules, self.seating
        with cython.critical_section(self):
            copied = copy.take_over(self)
        if not copied:
            raise MemoryError
        return copy

    # The next two are for a table that no other thread has, such as a snapshot.

    cdef tuple events(self, int viewer, size_t first):
        cdef list events = []
        cdef const Entry* entry
        cdef size_t i
        for i in range(first, self.log_kept.count):
            PyErr_CheckSignals()
            entry = &self.log_kept.entries[i]
            cards = card_tuple(entry.cards, viewer in (entry.seat, DEALER)) if entry.cards.count else ()
            fields = {
                "kind": "stand-pat" if entry.kind == DISCARD and not cards else KINDS[entry.kind],
                "street": self.seating.street_names[entry.street],
                "seat": None if entry.seat == NOBODY else <object>entry.seat,
                "amount": entry.amount,
                "cards": cards,
            }
            events.append(record(Event, fields))
        return tuple(events)

    cdef object view_for(self, int viewer):
        cdef dict fields = {name: getattr(self, name) for name in PUBLIC}
        log = self.events(viewer, 0)
        if self.table.phase == DONE:
            log += tuple(payout_events(fields["settlement"], fields["street"]))
        fields["seat"], fields["log"] = None if viewer < 0 else <object>viewer, log
        fields["holes"] = holes_of(self, viewer)
        fields["_format"] = self._format
        return record(View, fields)

    def _events(self):
        """The log without its payouts, which take longer to work out than all the rest."""
        return self.snapshot().events(DEALER, 0)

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
        return self.table.actor if self.table.phase in (BETTING, DRAWING) else None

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
        return LEGAL[place] if phase == BETTING else ("discard", "stand_pat") if phase == DRAWING else ()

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
    @cython.critical_section
    def pot(self):
        """All chips in the middle, this round's bets included; 0 once they are paid out."""
        return self.table.pot

    @property
    def folded(self):
        """For each seat, whether it has given up its hand."""
        cdef int live, seat
        with cython.critical_section(self):
            live = self.table.live
        return tuple([not live >> seat & 1 for seat in range(self.table.setup.seats)])

    @property
    @cython.critical_section
    def street(self):
        """The name of the street, such as "flop", "fifth street" or "second draw"."""
        return "" if self.seating is None else self.seating.street_names[self.table.street]

    @property
    @cython.critical_section
    def board(self):
        """The shared cards so far."""
        return card_tuple(self.table.board, True)

    @property
    def holes(self):
        """Every seat's cards, hidden or not. A bot should get `view(seat)`."""
        return () if self.seating is None else holes_of(self.snapshot(), DEALER)

    @property
    def log(self):
        """Every event so far, with every card."""
        return self.snapshot().view_for(DEALER).log

    @property
    def showdown_order(self):
        """The seats that reached the showdown, in the order they show; none until the play is done."""
        cdef int first, turn, live = 0, seats = self.table.setup.seats
        with cython.critical_section(self):
            first = self.table.first_to_show
            if self.table.phase == DONE and several(self.table.live):
                live = self.table.live
        return tuple([turn % seats for turn in range(first, first + seats) if live >> turn % seats & 1])

    @property
    def settlement(self):
        """Who got what; None until the play is done."""
        cdef Stakes stakes
        cdef bint done
        cdef int seat
        with cython.critical_section(self):
            done = self.table.phase == DONE
            if done:
                self.weigh_up(&stakes)
        if not done:
            return None
        cdef list ranks = [None] * stakes.seats, lows = [None] * stakes.seats
        for seat in range(stakes.seats):
            if stakes.high[seat] > UNRANKED:
                ranks[seat] = self.seating.ranker.rank_object(False, stakes.high[seat] - UNRANKED)
            if stakes.low[seat]:
                lows[seat] = self.seating.ranker.rank_object(True, stakes.low[seat])
        return settlement_of(&stakes, tuple(ranks), tuple(lows))

    def __sizeof__(self):
        return type(self).__basicsize__ + (self.capacity > FIRST_LOG) * self.capacity * sizeof(Entry)
