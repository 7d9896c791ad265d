# distutils: define_macros=CYTHON_USE_TYPE_SPECS=1
"""One play that the table deals. Its class is made from a spec, since only then can it name its module."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t

from pulje._core.limits cimport MAX_HOLE
from pulje._play.engine.dealer cimport Deck, deal_on
from pulje._play.engine.flow cimport act, draw
from pulje._play.engine.log cimport Entry
from pulje._play.engine.pots cimport Stakes
from pulje._play.engine.showdown cimport pay
from pulje._play.engine.shuffle cimport Stub
from pulje._play.engine.table cimport (
    ALL_IN, BET, BETTING, BRING_IN, CALL, CHECK, CHECK_OR_CALL, COMPLETE, DISCARD, DONE, DRAWING, FOLD, RAISE,
    Cards, Table,
)
from pulje._play.state cimport DEALER, ONLOOKER, TableState, has_room

from os import urandom

from pulje._base.arguments import bounded
from pulje._base.errors import shown
from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT, damaged, pickled_state
from pulje._cards.reading import read_cards
from pulje._play.arguments import read_given, read_seed, wrong_call
from pulje._play.rules import any_chips
from pulje._play.wording import illegal, not_held


cdef object BLANK = object()  # in place of rules, for a play that is about to become a copy
cdef Cards NO_CARDS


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
    cdef Cards cards = NO_CARDS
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

    Raises `RulesError` for stacks, `CardError` or `CountError` for cards and seats, and `OptionError` for a
    seed.
    """

    __module__ = "pulje"

    cdef Deck deck
    cdef tuple chosen  # the `deck`, `hole` and `board` that were given, for pickling

    # Wrong arguments are taken and then refused, or the error would blame `__cinit__`.
    def __cinit__(
        self, rules=None, stacks=None, *extra, seed=None, deck=None, hole=None, board=None, **unknown
    ):
        cdef Stub* stub = &self.deck.stub
        cdef int i, lowest
        if rules is BLANK:
            return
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
        deal_on(&self.table, &self.log_kept, &self.deck)

    cdef int arrange(self, object given) except -1:
        cdef int seat
        for card in given.stub[:52]:
            self.deck.stub.cards[self.deck.stub.end] = card
            self.deck.stub.end += 1
        self.deck.stub.in_order = given.in_order
        hole = [hand or None for hand in given.holes] if any(given.holes) else None
        self.chosen = given.stub if given.in_order else None, hole, given.board or None
        for seat in range(self.table.setup.seats):
            self.deck.given[seat] = cards_from(given.holes[seat])
        self.deck.given_board = cards_from(given.board)
        return 0

    cdef bint become(self, Play other) noexcept:
        if not self.take_over(other):
            return False
        self.deck, self.chosen = other.deck, other.chosen
        return True

    cdef Play duplicate(self):
        cdef Play copy = Play.__new__(Play, BLANK)
        cdef bint copied
        copy.rules, copy.seating = self.rules, self.seating
        with cython.critical_section(self):
            copied = copy.become(self)
        if not copied:
            raise MemoryError
        return copy

    cdef int refuse(self, str action, const char* refusal) except -1:
        raise illegal(self.snapshot(), action, refusal.decode("ascii"))

    cdef inline const char* attempt(self, int action, int64_t total, const Cards* thrown) except? NULL:
        cdef Table* t = &self.table
        cdef const char* refusal = NULL
        cdef bint room
        with cython.critical_section(self):
            room = has_room(self)
            if room and t.phase == DRAWING and (action == DISCARD or action == CHECK_OR_CALL):
                refusal = draw(t, &self.log_kept, &self.deck.discards, thrown, t.hole[t.actor])
            elif room:
                refusal = act(t, &self.log_kept, action, total)
            if t.phase != BETTING:
                deal_on(t, &self.log_kept, &self.deck)
        if not room:
            raise MemoryError
        return refusal

    cdef inline int take(self, int action, str name) except -1:
        cdef const char* refusal = self.attempt(action, 0, &NO_CARDS)
        return self.refuse(name, refusal) if refusal else 0

    cdef int throw_away(self, list numbers, str name) except -1:
        cdef Cards thrown = cards_from(numbers)
        cdef const char* refusal = self.attempt(DISCARD, 0, &thrown)
        if not refusal:
            return 0
        state = self.snapshot()
        lacking = [card for card in numbers if state.drawing and card not in state.holes[state.actor]]
        raise illegal(state, name, not_held(lacking[0]) if lacking else refusal.decode("ascii"))

    def check_or_call(self):
        """Stays in as cheaply as the rules allow: checks, calls, brings in, or stands pat.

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
        cdef const char* refusal = self.attempt(RAISE, INT64_MAX if overflow > 0 else amount, &NO_CARDS)
        if refusal:
            self.refuse(f"raise to {shown(total)}", refusal)

    def discard(self, cards):
        """Throws these cards away. They are replaced once every seat has chosen.

        Raises `IllegalAction` or `CardError`.
        """
        self.throw_away(read_cards(cards), "discard")

    def stand_pat(self):
        """Keeps the whole hand in a draw. Raises `IllegalAction`."""
        self.throw_away([], "stand pat")

    def copy(self):
        """An independent play in the same state, with the same cards to come."""
        return self.duplicate()

    def view(self, seat):
        """The play as this seat knows it, or with None, as an onlooker does.

        Raises `OptionError` for any other.
        """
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
        cdef const Entry* entry
        cdef size_t i
        for i in range(self.log_kept.count):
            entry = &self.log_kept.entries[i]
            if entry.kind == DISCARD:
                decisions.append(numbers_in(entry.cards))
            elif entry.kind in (BET, COMPLETE, RAISE):
                decisions.append(entry.amount)
            elif entry.kind in (BRING_IN, CHECK, CALL, FOLD):
                decisions.append("f" if entry.kind == FOLD else "c")
        return decisions

    def __reduce__(self):
        # How the play came about and not where it stands, so that loading checks it all by the rules.
        cdef Play play = self.duplicate()
        cdef int i
        seed = sum([<object>play.deck.stub.key[i] << <object>(32 * i) for i in range(8)])
        cards = play.chosen or (None, None, None)
        return Play, (play.rules, play.starting_stacks), (play._format, seed, *cards, play.decisions())

    cdef void settle_as_stored(self) noexcept:
        cdef Stakes stakes
        cdef int seat
        for seat in range(self.table.setup.seats):
            self.table.stacks[seat] = self.start[seat] - self.table.paid[seat] - self.table.dead[seat]
        self.weigh_up(&stakes)
        pay(&self.table, &stakes)

    def __setstate__(self, state):
        cdef bint copied
        seed, deck, hole, board, decisions = pickled_state(state, Play, 5, PLAY_FORMAT)
        if type(seed) is not int or type(decisions) is not list:
            raise damaged(Play)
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
                raise damaged(Play)
        if state[0] == FIRST_PLAY_FORMAT and play.table.phase == DONE:
            play._format = FIRST_PLAY_FORMAT
            play.settle_as_stored()
        play.table.setup = self.table.setup  # an equal one, and the one that `self` keeps alive
        with cython.critical_section(self):
            copied = self.become(play)
        if not copied:
            raise MemoryError
