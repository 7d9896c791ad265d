"""The lines of a `TextFormat`. Most are a name, a phrase from the reader's table, and an amount."""

cdef tuple TAILS = ("and is all", "from ", "chips", "in chips", "out of position")  # may follow an amount


cpdef object plain_chips(str text, int places):
    """Of just such as "$0.25" or "1,500"; or None."""
    cdef int64_t chips = 0
    cdef Py_ssize_t digits = 0, mark = -1  # how many digits come before it
    cdef Py_UCS4 letter
    for letter in text:
        if "0" <= letter <= "9" and digits < MOST_DIGITS:
            chips, digits = 10 * chips + <int>letter - 48, digits + 1
        elif letter in ",." and mark < 0 < digits:
            mark = digits
        elif letter not in "$€£" or digits:
            return None
    if not digits or places not in (0, 2):
        return None
    if mark < 0 or digits - mark == 3 and mark <= 3 and text.lstrip("$€£")[0] != "0":
        return 100 * chips if places else chips
    return chips if places and digits - mark == 2 else None


cdef object chips_in(reader, str text, int places):
    """Of such as "[$0.25 USD].", or None if other words follow. The reader takes the rarer notations."""
    cdef Py_ssize_t i
    cdef Py_UCS4 letter
    for i, letter in enumerate(text):
        if "a" <= letter <= "z":
            if not text.startswith(TAILS, i):
                return None
            text = text[:i]
            break
    text = text.lstrip("[( $€£").rstrip("]). $€£\xa0USDER")
    return plain_chips(text, places) or reader.chips(text)


def plain_cards(str text not None):
    """Of just such as "As Kd"; or None."""
    cdef bytes data = f"[{text}]".encode("utf-8", "replace")
    cdef Cursor rest = Cursor(data, <const char*>data + len(data))
    cards = take_cards(&rest)
    return cards if rest.at == rest.end else None


cdef Py_ssize_t end_of_words(str text, bint of_first) noexcept:
    cdef Py_ssize_t i
    cdef Py_UCS4 letter
    for i, letter in enumerate(text):
        if letter in "[$€£" or "0" <= letter <= "9" or of_first and letter in " (":
            return i
    return len(text)


cpdef bint follow(dict grammar, str text, tuple arguments) except -1:
    """Whether a pattern fits. Its method is then called with these arguments and the match."""
    for fits, method in grammar.get(text[:end_of_words(text, True)], ()):
        if found := fits(text):
            method(*arguments, found)
            return True
    return False


cpdef bint read_phrase(reader, SeatedPlayer player, str text) except -1:
    """Whether what follows a name is understood. Of "raises 2 to 4", the total counts."""
    cdef HandBuilder hand = reader.hand
    cdef Py_ssize_t end = end_of_words(text, False)
    kind, amount = (<dict>reader.ACTIONS).get(text[:end].rstrip(" .(").lower()), text[end:]
    if kind == "fold" or kind == "check":
        if hand.begun:  # before the deal, a fold declines to post a blind
            hand.action(player, kind)
        return True
    if kind is not None and amount:
        if " to " in amount and " from " not in amount:
            kind, amount = "raise" if kind == "bet" else kind, amount.partition(" to ")[2]
        if (chips := chips_in(reader, amount, hand.places)) is not None:
            if type(kind) is str:
                hand.action(player, kind, chips)
            else:
                kind(reader, player, chips)
            return True
    return follow(reader.VERBS, text, (reader, player))


cpdef bint read_notice(reader, str line) except -1:
    """Whether it is understood as a line that no name starts."""
    cdef HandBuilder hand = reader.hand
    if hand.seating and line.startswith(("Seat", "seat")) and line.endswith((")", ").", ") is sitting out")):
        seat, _, rest = line[4:].lstrip().partition(": ")
        name, _, stack = (<str>rest).rpartition(" (")
        chips = chips_in(reader, stack.partition(")")[0].partition(", ")[0], hand.places)  # less a bounty
        if chips is not None and seat.isdecimal() and len(seat) < 8:
            reader.sit(name, int(seat), chips)
            return True
    return line.startswith(<tuple>reader.QUIET) or follow(reader.NOTICES, line, (reader,))


def read_phrases(reader, lines):
    cdef dict names = reader.names
    cdef str line, after_name = reader.AFTER_NAME
    for line in lines:
        name, _, rest = line.partition(after_name)
        player = names.get(name)
        if not (read_notice(reader, line) if player is None else read_phrase(reader, player, rest)):
            reader.other_line(line)
