"""What each street owes whom, and how cards reach and leave a hand."""


cdef void owe_street(PlayState* t) noexcept nogil:
    cdef const StreetSetup* street = &t.setup.streets[t.street]
    cdef int seat, each = street.down + street.up
    memset(t.owed, 0, sizeof(t.owed))
    for seat in range(t.setup.seats if each else 0):
        t.owed[seat] = <uint8_t>(each * (t.live >> seat & 1))
    t.board_owed = <uint8_t>street.board


cdef void owe_common_card(PlayState* t) noexcept nogil:
    cdef int seat
    for seat in range(t.setup.seats):
        t.owed[seat] = 0
    t.board_owed = 1


cdef bint cards_owed(const PlayState* t) noexcept nogil:
    cdef int seat, owed = t.board_owed
    for seat in range(t.setup.seats):
        owed |= t.owed[seat]
    return owed != 0


cdef int card_index(const CardRow* cards, int card) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        if cards.at[i] == card:
            return i
    return -1


cdef bint discard_cards(
    PlayState* t, Log* log, Discards* pile, const CardRow* thrown, CardRow hole
) noexcept nogil:
    """The actor discards from `hole`, and keeps the rest. False where a card is not there."""
    cdef int i, place
    for i in range(thrown.count):
        place = card_index(&hole, thrown.at[i])
        if place < 0:
            return False
        hole.count -= 1
        hole.up = <uint8_t>(hole.up & (1 << place) - 1 | hole.up >> place + 1 << place)
        while place < hole.count:
            hole.at[place] = hole.at[place + 1]
            place += 1
    for i in range(thrown.count):
        pile.thrown[t.actor] |= card_bit(thrown.at[i])
    t.hole[t.actor], t.owed[t.actor] = hole, thrown.count
    t.waiting &= ~bit(t.actor)
    log_cards(log, t, DISCARD, t.actor, thrown, 0)
    return True


cdef void release_discards(Discards* pile, int seat) noexcept nogil:
    """Only once a seat has its new cards can its discards be dealt again."""
    pile.replaced |= pile.thrown[seat]
    pile.thrown[seat] = 0
