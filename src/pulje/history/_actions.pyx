"""PHH's action notation, and telling those actions to the table."""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.stdint cimport INT64_MAX, int64_t, uint8_t

from pulje._play.flow cimport CHECK_OR_CALL, begin
from pulje._play.state cimport DEALER, TableState, has_room
from pulje._play.table cimport (
    BOARD,
    BRING_IN,
    DEAL,
    DISCARD,
    FOLD,
    MAX_HOLE,
    MUCK,
    RAISE,
    SHOW,
    UNKNOWN,
    Cards,
)
from pulje._play.telling cimport conclude, tell

from pulje._cards import NAMES
from pulje._errors import shown, type_name
from pulje._record import FIRST_PLAY_FORMAT
from pulje.history._amounts import MAX_PLACES, plain_number
from pulje.history._faults import Unreadable


cdef enum:
    NOTHING = -1  # the kind of an action that is only commentary
    MOST_WORDS = 4

cdef int PLACES = MAX_PLACES
MAX_ACTIONS = 50_000


cdef struct Action:
    int kind
    int seat
    int places
    int64_t digits  # the amount, without its decimal point
    Cards cards


cdef struct Word:
    Py_ssize_t start
    Py_ssize_t end


cdef int split_words(str text, Word* words) except -1:
    """How many words come before the commentary; it stops counting at one too many."""
    cdef Py_ssize_t i
    cdef Py_UCS4 letter
    cdef int count = 0
    cdef bint in_word = False
    for i in range(len(text)):
        letter = text[i]
        if letter == "#":
            break
        if letter.isspace():
            in_word = False
            continue
        if not in_word:
            if count == MOST_WORDS:
                return count + 1
            words[count].start, in_word = i, True
            count += 1
        words[count - 1].end = i + 1
    return count


cdef inline bint spells(str text, Word word, const char* letters) except -1:
    cdef Py_ssize_t i
    for i in range(word.start, word.end):
        if not letters[0] or <unsigned int>text[i] != <unsigned int>letters[0]:
            return False
        letters += 1
    return not letters[0]


cdef inline int place_in(const char* letters, Py_UCS4 letter) noexcept:
    cdef int i = 0
    while letters[i] and <unsigned int>letters[i] != <unsigned int>letter:
        i += 1
    return i if letters[i] else -1


cdef str read_seat(str text, Word word, int seats, Action* action):
    cdef Py_ssize_t i
    cdef int number = 0, digit
    if text[word.start] != "p" or word.end - word.start < 2:
        return "a player is written p1, p2 and so on, and the dealer d"
    for i in range(word.start + 1, word.end):
        digit = place_in(b"0123456789", text[i])
        if digit < 0:
            return "a player is written p1, p2 and so on, and the dealer d"
        number = min(10 * number + digit, seats + 1)
    action.seat = number - 1
    return None if 1 <= number <= seats else f"the players are p1 to p{seats}"


cdef str read_cards(str text, Word word, Action* action):
    cdef Py_ssize_t i = word.start
    cdef int rank, suit, card
    while i < word.end:
        rank = place_in(b"23456789TJQKA?", text[i])
        suit = place_in(b"cdhs?", text[i + 1]) if i + 1 < word.end else -1
        if rank < 0 or suit < 0:
            return "cards are written like AsTd, with ?? for an unknown one"
        if action.cards.count == MAX_HOLE:
            return "no hand or board has so many cards"
        card = UNKNOWN if rank == 13 or suit == 4 else 4 * rank + suit
        action.cards.at[action.cards.count] = <uint8_t>card
        action.cards.count += 1
        i += 2
    return None


cdef str read_amount(str text, Word word, Action* action):
    fault = read_digits(text, word, action)
    if fault is None and action.digits < 10_000_000_000_000_000:
        return None
    text = plain_number(text[word.start:word.end])
    action.digits = action.places = 0
    return read_digits(text, Word(0, len(text)), action)


cdef str read_digits(str text, Word word, Action* action):
    cdef Py_ssize_t i, point = -1, end = word.end
    cdef int digit
    for i in range(word.start, word.end):
        if text[i] == "." and point < 0 and word.end - word.start > 1:
            point = i
        elif place_in(b"0123456789", text[i]) < 0:
            return "an amount is written like 40 or 2.50"
    if point >= 0:
        while text[end - 1] == "0":
            end -= 1
        if end - point - 1 > PLACES:
            return f"an amount has at most {PLACES} decimals"
        action.places = <int>(end - point - 1)
    for i in range(word.start, end):
        if i != point:
            digit = place_in(b"0123456789", text[i])
            if action.digits >= INT64_MAX // 10:
                return "the amount has too many digits"
            action.digits = 10 * action.digits + digit
    return None


cdef str read_deal(str text, const Word* words, int count, int seats, Action* action):
    if count == 3 and spells(text, words[1], b"db"):
        action.kind = BOARD
        return read_cards(text, words[2], action)
    if count == 4 and spells(text, words[1], b"dh"):
        action.kind = DEAL
        return read_seat(text, words[2], seats, action) or read_cards(text, words[3], action)
    return "the dealer's actions are 'd dh PLAYER CARDS' and 'd db CARDS'"


cdef str read_move(str text, const Word* words, int count, Action* action):
    if count == 2 and spells(text, words[1], b"f"):
        action.kind = FOLD
    elif count == 2 and spells(text, words[1], b"cc"):
        action.kind = CHECK_OR_CALL
    elif count == 2 and spells(text, words[1], b"pb"):
        action.kind = BRING_IN
    elif count == 3 and spells(text, words[1], b"cbr"):
        action.kind = RAISE
        return read_amount(text, words[2], action)
    elif 2 <= count <= 3 and spells(text, words[1], b"sd"):
        action.kind = DISCARD
        return read_cards(text, words[2], action) if count == 3 else None
    elif 2 <= count <= 3 and spells(text, words[1], b"sm"):
        action.kind = SHOW if count == 3 else MUCK
        if count == 3 and not spells(text, words[2], b"-"):
            return read_cards(text, words[2], action)
    else:
        return "a player's actions are f, cc, pb, 'cbr AMOUNT', 'sd [CARDS]' and 'sm [CARDS]'"
    return None


cdef str read_action(str text, int seats, Action* action):
    """What is wrong with it, or None. `action` starts as zeros."""
    cdef Word words[MOST_WORDS]
    cdef int count = split_words(text, words)
    if not count:
        action.kind = NOTHING
        return None
    if spells(text, words[0], b"d"):
        return read_deal(text, words, count, seats, action)
    return read_seat(text, words[0], seats, action) or read_move(text, words, count, action)


@cython.final
@cython.no_gc
cdef class Script:
    """A hand's actions, read. `places` is the most decimals that an amount in them needs."""

    cdef Action* actions
    cdef int seats
    cdef readonly tuple texts
    cdef readonly int places

    def __cinit__(self, texts, int seats):
        cdef Py_ssize_t i
        if len(texts) > MAX_ACTIONS:
            raise Unreadable(f"actions has more than {MAX_ACTIONS:,} entries", "actions")
        self.texts, self.seats = tuple(texts), max(0, min(seats, 1000))
        self.actions = <Action*>PyMem_Calloc(len(self.texts) + 1, sizeof(Action))
        if not self.actions:
            raise MemoryError
        for i in range(len(self.texts)):
            text = self.texts[i]
            if type(text) is not str:
                raise Unreadable(f"action {i + 1} must be a string, not {type_name(text)}", "actions")
            fault = read_action(text, self.seats, &self.actions[i])
            if fault is not None:
                raise Unreadable(f"cannot read action {i + 1}, {shown(text)}: {fault}", "actions")
            self.places = max(self.places, self.actions[i].places)

    def __dealloc__(self):
        PyMem_Free(self.actions)


cdef int64_t in_chips(const Action* action, int places) noexcept:
    cdef int64_t chips = action.digits
    for _ in range(places - action.places):
        chips = INT64_MAX if chips > INT64_MAX // 10 else 10 * chips
    return chips


@cython.final
@cython.no_gc
cdef class Retelling(TableState):
    """A play that is told its cards and actions. A chip is one unit in the last of `places` decimals.

    Each replay makes its own and shows it to nobody.
    """

    cdef Script script
    cdef int places
    cdef bint concluded
    cdef readonly Py_ssize_t told  # how many actions

    def __cinit__(self, rules, stacks, Script script not None, int places, int play_format):
        self.sit_down(rules, stacks)
        if script.seats != self.table.setup.seats or not script.places <= places <= PLACES:
            raise ValueError("the actions are not for this table")
        self.script, self.places = script, places
        self.table.told, self.table.undealt = True, 52 - self.table.setup.ranking.lowest_card
        self.table.strict, self.table.main_pot_pays = play_format > 0, play_format == FIRST_PLAY_FORMAT
        # A Play keeps cards given by `hole` for seats that fold before they get them.
        self.table.cards_held_back = self.table.strict and self.table.setup.deck_may_run_out
        begin(&self.table)

    @property
    def house_rules(self):
        return self.table.house_rules

    def tell(self, Py_ssize_t count):
        """Takes up to `count` more actions. Gives the rule that the next one breaks, or None."""
        cdef const Action* action
        cdef const char* refusal = NULL
        cdef Py_ssize_t total = len(self.script.texts)
        cdef int64_t chips
        cdef int culprit = 0
        cdef bint room = True
        with cython.critical_section(self):
            while count > 0 and self.told < total and not self.concluded:
                action, room = &self.script.actions[self.told], has_room(self)
                if room and action.kind != NOTHING:
                    chips = in_chips(action, self.places)
                    refusal = tell(&self.table, action.kind, action.seat, chips, &action.cards, &culprit)
                if refusal or not room:
                    break
                self.told += 1
                count -= 1
        if not room:
            raise MemoryError
        return refusal.decode("ascii").format(card=NAMES[culprit % 52]) if refusal else None

    def conclude(self):
        """Pays the pots, now that all is told. Gives the reason why they cannot be paid, or None."""
        cdef const char* refusal
        with cython.critical_section(self):
            refusal, self.concluded = conclude(&self.table), True
        return refusal.decode("ascii") if refusal else None

    def events_from(self, size_t first):
        """The events from a place in the log on, and the place after them."""
        return self.events(DEALER, first), self.table.logged
