"""One play that the table deals."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from pulje._play.flow cimport ALL_IN, CHECK_OR_CALL, act, begin, draw, not_now
from pulje._play.showdown cimport finish
from pulje._play.shuffle cimport Stub
from pulje._play.state cimport DEALER, FIRST_LOG, ONLOOKER, TableState, has_room
from pulje._play.table cimport (
    BET,
    BRING_IN,
    CALL,
    CHECK,
    DISCARD,
    DONE,
    DRAWING,
    FOLD,
    MAX_HOLE,
    RAISE,
    Cards,
    place_of,
    unpacked,
)

from os import urandom

from pulje._errors import OptionError, bounded, shown
from pulje._play.arguments import read_given, read_seed, wrong_call
from pulje._play.rules import any_chips
from pulje._play.wording import illegal, not_held
from pulje._reading import read_cards
from pulje._record import FIRST_PLAY_FORMAT, PLAY_FORMAT, pickled_state


cdef extern from "Python.h":
    void* PyObject_Malloc(size_t size)
    object as_object "PyObject_Init"(PyObject* memory, PyTypeObject* kind)


cdef int set_key(Stub* stub, object seed) except -1:
    cdef long long small = -1
    cdef int overflow = 0, i
    if type(seed) is int:
        small = PyLong_AsLongLongAndOverflow(seed, &overflow)
    if small >= 0:
        stub.key[0], stub.key[1] = <uint32_t>small, <uint32_t>(small >> 32)
        return 0
    cdef bytes key = urandom(32) if seed is None else read_seed(seed)
    if len(key) != 32:
        raise OSError("the operating system gave too few random bytes")
    cdef const uint8_t* data = key
    for i in range(32):
        stub.key[i >> 2] |= <uint32_t>data[i] << 8 * (i & 3)
    return 0


cdef Cards cards_from(list numbers) except *:
    """At most a hand of them, which the caller has checked."""
    cdef Cards cards = unpacked(0)
    for number in numbers[:MAX_HOLE]:
        cards.at[cards.count] = number
        cards.count += 1
    return cards


cdef list numbers_in(Cards cards):
    cdef int i
    return [cards.at[i] for i in range(cards.count)]


@cython.final
@cython.no_gc
cdef class Play(TableState):
    """Play(rules, stacks, *, seed=None, deck=None, hole=None, board=None)\n--\n\nOne play, shuffle to payout.

    The cards come from `seed`, from a whole `deck` in order, or from each seat's `hole` cards and the
    `board`. Whatever is left open is shuffled: by the seed, or else by the operating system's
    cryptographic source.
    """

    # Wrong arguments are taken and then refused, or the error would blame `__cinit__`.
    def __cinit__(
        self, rules=None, stacks=None, *extra, seed=None, deck=None, hole=None, board=None, **unknown
    ):
        cdef Stub* stub = &self.table.stub
        cdef int i, lowest
        if extra or unknown or rules is None or stacks is None:
            raise wrong_call(extra, unknown)
        self.sit_down(rules, stacks)
        set_key(stub, seed)
        if deck is None and hole is None and board is None:
            lowest = self.table.setup.ranking.lowest_card
            stub.end = 52 - lowest
            for i in range(52 - lowest):
                stub.cards[i] = <uint8_t>(lowest + i)
        else:
            self.arrange(read_given(self.seating.ranker._spec, self.table.setup.seats, deck, hole, board))
        begin(&self.table)

    cdef int arrange(self, object given) except -1:
        cdef int seat
        for card in given.stub[:52]:
            self.table.stub.cards[self.table.stub.end] = card
            self.table.stub.end += 1
        self.table.stub.in_order = given.in_order
        if given.in_order:
            self.table.given_deck = self.table.stub.cards
            self.table.deck_size = self.table.stub.end
        for seat in range(self.table.setup.seats):
            self.table.given[seat] = cards_from(given.holes[seat])
        self.table.given_board = cards_from(given.board)
        return 0

    cdef Play duplicate(self):
        # Byte for byte, which takes half the time of making a blank play and filling it in.
        # All the fields are TableState's, and the log is its last.
        cdef char* memory = <char*>PyObject_Malloc(sizeof(Play))
        cdef char* fields = <char*><PyObject*>self + sizeof(PyObject)
        cdef size_t size = <char*>self.first_log - fields
        cdef bint fits, copied = True
        if not memory:
            raise MemoryError
        cdef Play copy
        with cython.critical_section(self):
            fits = self.capacity == FIRST_LOG
            memcpy(memory + sizeof(PyObject), fields, size + fits * self.table.logged * sizeof(uint64_t))
            copy = <Play>as_object(<PyObject*>memory, <PyTypeObject*>Play)
            Py_INCREF(copy.rules)
            Py_INCREF(copy.seating)
            copy.table.log, copy.capacity = copy.first_log, FIRST_LOG
            if not fits:
                copy.table.logged = 0
                copied = copy.take_over(self)
        if not copied:
            raise MemoryError
        return copy

    cdef int refuse(self, str action, const char* refusal) except -1:
        raise illegal(self.snapshot(), action, refusal.decode("ascii"))

    cdef inline const char* attempt(self, int action, int64_t total) except? NULL:
        cdef const char* refusal = NULL
        cdef bint room
        with cython.critical_section(self):
            room = has_room(self)
            if room:
                refusal = act(&self.table, action, total)
        if not room:
            raise MemoryError
        return refusal

    cdef inline int take(self, int action, str name) except -1:
        cdef const char* refusal = self.attempt(action, 0)
        return self.refuse(name, refusal) if refusal else 0

    cdef int throw_away(self, list numbers, str name) except -1:
        cdef Cards thrown = cards_from(numbers), hole = unpacked(0)
        cdef const char* refusal = NULL
        cdef bint room
        cdef int i
        with cython.critical_section(self):
            room = has_room(self)
            if self.table.phase != DRAWING:
                refusal = not_now(&self.table)
            elif room:
                hole = self.table.hole[self.table.actor]
                refusal = draw(&self.table, &thrown, hole)
        if not room:
            raise MemoryError
        if refusal and hole.count:
            for i in range(thrown.count):
                if place_of(&hole, thrown.at[i]) < 0:
                    raise illegal(self.snapshot(), name, not_held(thrown.at[i]))
        return self.refuse(name, refusal) if refusal else 0

    def check_or_call(self):
        """Stays in as cheaply as the rules allow: checks, calls, brings in, or stands pat."""
        self.take(CHECK_OR_CALL, "check or call")

    def check(self):
        """Stays in without betting."""
        self.take(CHECK, "check")

    def call(self):
        """Matches the highest bet, as far as the stack reaches. In stud it also posts the bring-in."""
        self.take(CALL, "call")

    def fold(self):
        """Gives up the hand, and any claim on the pot."""
        self.take(FOLD, "fold")

    def all_in(self):
        """The call or the raise that takes the whole stack, where that is legal."""
        self.take(ALL_IN, "go all-in")

    def raise_to(self, total):
        """Bets, completes or raises, to the seat's `total` for this round."""
        cdef int overflow = 0
        if type(total) is not int:
            total = any_chips(total, "total")
        cdef int64_t amount = PyLong_AsLongLongAndOverflow(total, &overflow)
        cdef const char* refusal = self.attempt(RAISE, INT64_MAX if overflow > 0 else amount)
        if refusal:
            self.refuse(f"raise to {shown(total)}", refusal)

    def discard(self, cards):
        """Throws these cards away. They are replaced once every seat has chosen."""
        self.throw_away(read_cards(cards), "discard")

    def stand_pat(self):
        """Keeps the whole hand in a draw."""
        self.throw_away([], "stand pat")

    def copy(self):
        """An independent play in the same state, with the same cards to come."""
        return self.duplicate()

    def view(self, seat):
        """The play as this seat knows it, or with None, as an onlooker does."""
        cdef int viewer = ONLOOKER if seat is None else bounded(seat, "seat", 0, self.table.setup.seats - 1)
        return self.snapshot().view_for(viewer)

    def __copy__(self):
        return self.duplicate()

    def __deepcopy__(self, memo):
        return self.duplicate()

    def __str__(self):
        return str(self.snapshot().view_for(DEALER))

    def __repr__(self):
        state = self.snapshot()
        turn = "done" if state.done else f"seat {state.actor} to act, pot {state.pot}"
        return f"<Play of {self.rules._spec.name}, {state.street}, {turn}>"

    cdef list decisions(self):
        """What the seats chose: "c" to check or call, "f" to fold, a raise's total, or the discards."""
        cdef list decisions = []
        cdef uint64_t word
        cdef int kind
        cdef size_t i
        for i in range(self.table.logged):
            word = self.table.log[i]
            kind = word & 15
            if kind == DISCARD:
                decisions.append(numbers_in(unpacked(word >> 8)))
            elif BRING_IN <= kind <= FOLD:
                decisions.append("f" if kind == FOLD else "c" if kind < BET else <object>(word >> 8))
        return decisions

    def __reduce__(self):
        # How the play came about and not where it stands, so that loading checks it all by the rules.
        cdef Play play = self.duplicate()
        cdef int i
        seed = sum([<object>play.table.stub.key[i] << <object>(32 * i) for i in range(8)])
        hole = [numbers_in(play.table.given[i]) or None for i in range(play.table.setup.seats)]
        cards = (
            [play.table.given_deck[i] for i in range(play.table.deck_size)] or None,
            hole if any(hole) else None,
            numbers_in(play.table.given_board) or None,
        )
        return Play, (play.rules, play.starting_stacks), (play._format, seed, *cards, play.decisions())

    cdef void settle_as_stored(self) noexcept:
        cdef int seat
        for seat in range(self.table.setup.seats):
            self.table.stacks[seat] = self.table.start[seat] - self.table.paid[seat] - self.table.dead[seat]
        self.table.main_pot_pays = True
        finish(&self.table)

    def __setstate__(self, state):
        cdef bint copied
        seed, deck, hole, board, decisions = pickled_state(state, Play, 5, PLAY_FORMAT)
        if type(seed) is not int or type(decisions) is not list:
            raise OptionError("this pickled Play is damaged")
        cdef Play play = Play(self.rules, self.starting_stacks, seed=seed, deck=deck, hole=hole, board=board)
        for decision in tuple(decisions):
            PyErr_CheckSignals()
            if type(decision) is list:
                play.discard(decision)
            elif type(decision) is int:
                play.raise_to(decision)
            elif type(decision) is str and decision in ("c", "f"):
                play.take(FOLD if decision == "f" else CHECK_OR_CALL, "load this play")
            else:
                raise OptionError("this pickled Play is damaged")
        if state[0] == FIRST_PLAY_FORMAT and play.table.phase == DONE:
            play.settle_as_stored()
        play.table.setup = self.table.setup  # an equal one, and the one that `self` keeps alive
        with cython.critical_section(self):
            copied = self.take_over(play)
        if not copied:
            raise MemoryError


(<PyTypeObject*>Play).tp_name = b"pulje.Play"  # pickles must not name a private module
