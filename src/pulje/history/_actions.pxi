"""A hand's actions, whatever format they were read from, and PHH's notation for them."""

MAX_ACTIONS = 50_000
cdef Py_ssize_t MOST_ACTIONS = MAX_ACTIONS

cdef enum:
    REMARK = 255  # the kind of an action that is only commentary
    MOST_WORDS = 4

# Of the player's number, and the amount or the cards.
cdef dict NOTATION = {
    DEAL: "d dh p{0} {1}", BOARD: "d db {1}", BRING_IN: "p{0} pb", CHECK_OR_CALL: "p{0} cc", FOLD: "p{0} f",
    RAISE: "p{0} cbr {1}", DISCARD: "p{0} sd {1}", SHOW: "p{0} sm {1}", MUCK: "p{0} sm",
}


cdef int64_t finer(int64_t chips, int places) noexcept:
    """Where that is more than an int64 holds, it is more than any stack too."""
    for _ in range(places):
        chips = INT64_MAX if chips > INT64_MAX // 10 else 10 * chips
    return chips


@cython.final
@cython.no_gc
cdef class Actions:
    """As a sequence, it gives each action in PHH's notation."""

    cdef Action* items
    cdef Py_ssize_t count, capacity
    cdef readonly int seats
    cdef readonly int places  # a chip is one unit in the last of so many decimals
    cdef readonly dict commentary  # by an action's index
    cdef tuple texts  # as a PHH file has them; None for a site's hand
    cdef uint8_t runs_chosen[MAX_SEATS]  # 0 for no answer

    def __cinit__(self, int seats):
        self.seats, self.commentary = seats, {}

    def __dealloc__(self):
        PyMem_Free(self.items)

    def __len__(self):
        return self.count

    def __getitem__(self, Py_ssize_t index):
        if not 0 <= index < self.count:
            raise IndexError(index)
        if self.texts is not None:
            return self.texts[index]
        cdef Action action = self.items[index]
        cdef int card
        if action.kind == RAISE:
            whole, part = divmod(<object>action.amount, int("1" + "0" * self.places))
            detail = f"{whole}.{str(part).zfill(self.places)}" if part else whole
        else:
            cards = (<char*>action.cards.at)[:action.cards.count]
            detail = "".join(["??" if card == UNKNOWN else NAMES[card] for card in cards])
        text = NOTATION[action.kind].format(action.seat + 1, detail).rstrip()
        return f"{text} # {self.commentary[index]}" if index in self.commentary else text

    cdef int append(self, Action action, int places) except -1:
        """Its amount has so many decimals."""
        cdef Action* items
        if self.count == MOST_ACTIONS:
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
        return 0

    cdef int add(self, int kind, int seat, object detail) except -1:
        """With its chips, or its cards as bytes."""
        cdef Action action
        cdef bytes cards = detail if type(detail) is bytes else b""
        cdef uint8_t card
        memset(&action, 0, sizeof(Action))
        action.kind, action.seat, action.amount = kind, seat, 0 if type(detail) is bytes else detail
        for card in cards:
            if action.cards.count == MAX_HOLE or card >= 52 and card != UNKNOWN:
                raise Unreadable("no hand or board has these cards")
            action.cards.at[action.cards.count] = card
            action.cards.count += 1
        if not 0 <= seat < self.seats or action.amount < 0:
            raise Unreadable("no table has this action")
        return self.append(action, self.places)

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


cdef int split_words(Cursor rest, Cursor* words) noexcept:
    """How many words come before the commentary; it stops counting at one too many."""
    cdef int count = 0
    cdef bint in_word = False
    while rest.at < rest.end and rest.at[0] != c"#":
        if 9 <= rest.at[0] <= 13 or 28 <= rest.at[0] <= 32:  # as str.isspace has it
            in_word = False
        elif in_word:
            words[count - 1].end += 1
        elif count == MOST_WORDS:
            return count + 1
        else:
            words[count], in_word = Cursor(rest.at, rest.at + 1), True
            count += 1
        rest.at += 1
    return count


cdef str read_seat(Cursor word, int seats, Action* action):
    cdef int64_t number = 0
    if not (take(&word, b"p") and take_digits(&word, 18, &number) and word.at == word.end):
        return "a player is written p1, p2 and so on, and the dealer d"
    action.seat = <uint8_t>(number - 1)
    return None if 1 <= number <= seats else f"the players are p1 to p{seats}"


cdef str read_cards(Cursor word, Action* action):
    cdef int card
    while word.at < word.end:
        if (card := take_card(&word)) < 0:
            return "cards are written like AsTd, with ?? for an unknown one"
        if action.cards.count == MAX_HOLE:
            return "no hand or board has so many cards"
        action.cards.at[action.cards.count] = <uint8_t>card
        action.cards.count += 1
    return None


cdef str read_amount(Cursor word, Action* action, int* places):
    cdef Cursor rest = word
    cdef int64_t part = 0
    if take_digits(&rest, 8, &action.amount) and take(&rest, b"."):
        places[0] = take_digits(&rest, 4, &part)
    while places[0] and not part % 10:
        part, places[0] = part // 10, places[0] - 1
    action.amount = finer(action.amount, places[0]) + part
    if rest.at == rest.end:
        return None
    # A longer one may have an exponent, or a float's error.
    whole, _, decimals = plain_number(text_of(word.at, word.end)).partition(".")
    if not (whole + decimals).isdecimal():
        return "an amount is written like 40 or 2.50"
    if len(decimals := decimals.rstrip("0")) > MAX_PLACES:
        return f"an amount has at most {MAX_PLACES} decimals"
    if len(digits := (whole + decimals).lstrip("0")) > 18:
        return "the amount has too many digits"
    action.amount, places[0] = int(digits or 0), len(decimals)
    return None


cdef str read_deal(const Cursor* words, int count, int seats, Action* action):
    if count == 3 and is_just(words[1], b"db"):
        action.kind = BOARD
        return read_cards(words[2], action)
    if count == 4 and is_just(words[1], b"dh"):
        action.kind = DEAL
        return read_seat(words[2], seats, action) or read_cards(words[3], action)
    return "the dealer's actions are 'd dh PLAYER CARDS' and 'd db CARDS'"


cdef str read_move(const Cursor* words, int count, Action* action, int* places):
    if count == 2 and is_just(words[1], b"f"):
        action.kind = FOLD
    elif count == 2 and is_just(words[1], b"cc"):
        action.kind = CHECK_OR_CALL
    elif count == 2 and is_just(words[1], b"pb"):
        action.kind = BRING_IN
    elif count == 3 and is_just(words[1], b"cbr"):
        action.kind = RAISE
        return read_amount(words[2], action, places)
    elif 2 <= count <= 3 and is_just(words[1], b"sd"):
        action.kind = DISCARD
        return read_cards(words[2], action) if count == 3 else None
    elif 2 <= count <= 3 and is_just(words[1], b"sm"):
        action.kind = SHOW if count == 3 else MUCK
        if count == 3 and not is_just(words[2], b"-"):
            return read_cards(words[2], action)
    else:
        return "a player's actions are f, cc, pb, 'cbr AMOUNT', 'sd [CARDS]' and 'sm [CARDS]'"
    return None


cdef str read_action(str text, int seats, Action* action, int* places):
    """What is wrong with it, or None. `action` starts as zeros."""
    cdef Cursor words[MOST_WORDS]
    cdef Py_ssize_t size
    if not text.isascii():
        text = " ".join(text.split()).encode("ascii", "backslashreplace").decode()
    cdef const char* start = PyUnicode_AsUTF8AndSize(text, &size)
    cdef int count = split_words(Cursor(start, start + size), words)
    if not count:
        action.kind = REMARK
        return None
    if is_just(words[0], b"d"):
        return read_deal(words, count, seats, action)
    return read_seat(words[0], seats, action) or read_move(words, count, action, places)


def read_actions(texts, int seats, /):
    cdef Actions actions = Actions(max(0, min(seats, <int>MAX_SEATS)))
    cdef Action action
    cdef int places
    actions.texts = tuple(texts)
    for text in actions.texts:
        if type(text) is not str:
            raise Unreadable(f"action {actions.count + 1} must be a string, not {type_name(text)}", "actions")
        memset(&action, 0, sizeof(Action))
        places = 0
        fault = read_action(text, actions.seats, &action, &places)
        if fault is not None:
            cause = f"cannot read action {actions.count + 1}, {short_repr(text)}: {fault}"
            raise Unreadable(cause, "actions")
        if <Py_UCS4>"#" in <str>text and (remark := text.partition("#")[2].strip()):
            actions.commentary[actions.count] = remark
        actions.append(action, places)
    return actions
