"""A play's deck and decisions, from Python's values and back to them."""

cdef CardRow NO_CARDS


cdef CardRow cards_from(list numbers) except *:
    """At most a hand of them, which the caller has checked. None is an unknown card."""
    cdef CardRow cards = NO_CARDS
    for number in numbers[:MAX_HOLE]:
        cards.at[cards.count] = UNKNOWN if number is None else <uint8_t>number
        cards.count += 1
    return cards


cdef list numbers_in(CardRow cards):
    return list((<char*>cards.at)[:cards.count])


cdef int set_key(Stub* stub, object seed) except -1:
    """Of a stub that is all zeros."""
    cdef long long small = -1
    cdef int overflow = 0, i
    if type(seed) is int:
        small = PyLong_AsLongLongAndOverflow(seed, &overflow)
    if small >= 0:
        stub.key[0], stub.key[1] = <uint32_t>small, <uint32_t>(small >> 32)
        return 0
    cdef bytes key = seed_key(seed)
    if len(key) != 32:
        raise OSError("the operating system gave too few random bytes")
    cdef const uint8_t* data = key
    for i in range(32):
        stub.key[i >> 2] |= <uint32_t>data[i] << 8 * (i & 3)
    return 0


cdef object seed_of(const Stub* stub):
    cdef int i
    return sum([<object>stub.key[i] << <object>(32 * i) for i in range(8)])


cdef void fill_stub(Stub* stub, const Setup* setup) noexcept:
    cdef int i, lowest = setup.ranking.lowest_card
    for i in range(52):
        stub.cards[i] = <uint8_t>(lowest + i)
    stub.end = 52 - lowest


cdef tuple arrange(Deck* deck, object given):
    """Gives the `deck`, `hole` and `board` that would arrange it so again."""
    cdef int seat
    for card in given.stub[:52]:
        deck.stub.cards[deck.stub.end] = card
        deck.stub.end += 1
    deck.stub.in_order = given.in_order
    for seat in range(min(len(given.holes), <int>BOARD_ROW)):
        deck.given[seat] = cards_from(given.holes[seat])
    deck.given[BOARD_ROW] = cards_from(given.board)
    hole = [hand or None for hand in given.holes] if any(given.holes) else None
    return given.stub if given.in_order else None, hole, given.board or None


cdef list decisions_in(const Log* log, size_t late_shows):
    """What the seats chose, as `Origin` has it."""
    cdef list decisions = []
    cdef size_t i
    cdef int action
    for i in range(log.count):
        action = decision_kind(&log.entries[i])
        if action == DISCARD:
            decisions.append(numbers_in(log.entries[i].cards))
        elif action == RAISE:
            decisions.append(log.entries[i].amount)
        elif action == FOLD or action == CHECK_OR_CALL:
            decisions.append("f" if action == FOLD else "c")
        elif action == RUN:
            decisions.append(("run", log.entries[i].amount))
        elif i >= log.count - late_shows:
            decisions.append(("show", log.entries[i].seat))
    return decisions


cdef list rows_dealt(const Log* log, size_t count):
    """The cards of the first entries, as `Stacked` has them."""
    cdef list rows = [[] for _ in range(<int>ROWS)]
    cdef const Action* entry
    cdef size_t i
    for i in range(count):
        entry = &log.entries[i]
        if entry.kind == DEAL or entry.kind == BOARD:
            rows[entry.seat if entry.kind == DEAL else BOARD_ROW] += numbers_in(entry.cards)
    return rows


cdef bint read_rows(object rows, Stacked* stacked) except -1:
    """False unless they are such rows."""
    cdef int row
    memset(stacked, 0, sizeof(Stacked))
    rows = tuple(rows) if type(rows) is list else ()
    if len(rows) != ROWS or any([type(cards) is not list for cards in rows]):
        return False
    for row in range(<int>ROWS):
        for card in tuple(rows[row]):
            if type(card) is not int or not 0 <= card < 52 or stacked.count[row] == MOST_DEALT:
                return False
            stacked.cards[row][stacked.count[row]] = card
            stacked.count[row] += 1
    return True
