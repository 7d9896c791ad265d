"""Reads PHH's notation of actions."""

cdef int PLACES = MAX_PLACES


cdef enum:
    MOST_WORDS = 4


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


cdef str read_amount(str text, Word word, Action* action, int* places):
    fault = read_digits(text, word, action, places)
    if fault is None and action.amount < MAX_CHIPS:
        return None
    text = plain_number(text[word.start:word.end])
    action.amount = places[0] = 0
    return read_digits(text, Word(0, len(text)), action, places)


cdef str read_digits(str text, Word word, Action* action, int* places):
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
        places[0] = <int>(end - point - 1)
    for i in range(word.start, end):
        if i != point:
            digit = place_in(b"0123456789", text[i])
            if action.amount >= INT64_MAX // 10:
                return "the amount has too many digits"
            action.amount = 10 * action.amount + digit
    return None


cdef str read_deal(str text, const Word* words, int count, int seats, Action* action):
    if count == 3 and spells(text, words[1], b"db"):
        action.kind = BOARD
        return read_cards(text, words[2], action)
    if count == 4 and spells(text, words[1], b"dh"):
        action.kind = DEAL
        return read_seat(text, words[2], seats, action) or read_cards(text, words[3], action)
    return "the dealer's actions are 'd dh PLAYER CARDS' and 'd db CARDS'"


cdef str read_move(str text, const Word* words, int count, Action* action, int* places):
    if count == 2 and spells(text, words[1], b"f"):
        action.kind = FOLD
    elif count == 2 and spells(text, words[1], b"cc"):
        action.kind = CHECK_OR_CALL
    elif count == 2 and spells(text, words[1], b"pb"):
        action.kind = BRING_IN
    elif count == 3 and spells(text, words[1], b"cbr"):
        action.kind = RAISE
        return read_amount(text, words[2], action, places)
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


cdef str read_action(str text, int seats, Action* action, int* places):
    """What is wrong with it, or None. `action` starts as zeros."""
    cdef Word words[MOST_WORDS]
    cdef int count = split_words(text, words)
    if not count:
        action.kind = REMARK
        return None
    if spells(text, words[0], b"d"):
        return read_deal(text, words, count, seats, action)
    return read_seat(text, words[0], seats, action) or read_move(text, words, count, action, places)


def read_actions(texts, int seats, /):
    cdef Actions actions = Actions(max(0, min(seats, <int>MAX_SEATS)))
    cdef Action action
    cdef int places
    for text in texts:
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
        actions.keep(action, places, text)
    return actions
