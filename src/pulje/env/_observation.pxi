"""What one seat may see of a table, as numbers for a network, in the order of `layout_of`."""

# Where features start: in a row, then after `position`, and then after those, in columns for each seat.
cdef enum:
    BOARD = 52
    STREET = 104

cdef enum:
    POT
    TO_CALL
    MIN_RAISE_TO
    MAX_RAISE_TO
    SMALLEST_BET
    BY_SEAT

cdef enum:
    STACKS
    BETS
    PAID
    LIVE
    ALL_IN
    RAISES

cdef enum:
    FLOP_STREETS = 4
    STUD_STREETS = 5

cdef float FLAGS[16][4]  # four bits as numbers
FLAGS = [[bits >> i & 1 for i in range(4)] for bits in range(16)]


cdef inline void mark(const CardRow* cards, int which, float* out) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        if which >> i & 1:
            out[cards.at[i]] = 1


cdef inline void mark_board(const CardRow* board, float* out) noexcept nogil:
    """With no branch. The places yet to be dealt hold card 0, so they go first."""
    cdef uint64_t cards = 0
    cdef int i, count = board.count
    for i in range(<int>MAX_BOARD):
        cards |= <uint64_t>board.at[i] << 8 * i
    for i in range(MAX_BOARD - 1, -1, -1):
        out[cards >> 8 * i & 255] = FLAGS[i < count][0]  # 1 or 0; a cast would branch


cdef inline void flag_seats(uint32_t flagged, int viewer, int seats, float* out) noexcept nogil:
    """Four at a time, so up to three zeros land on the next feature."""
    cdef int four
    flagged = (flagged | flagged << seats) >> viewer & (1u << seats) - 1
    for four in range(0, seats, 4):
        memcpy(out + four, FLAGS[flagged >> four & 15], sizeof(FLAGS[0]))


cdef inline void observe_seats(
    const TableState* table, int viewer, int seats, int streets, float* out
) noexcept nogil:
    """From `stacks` to `raises`."""
    cdef const PlayState* t = &table.play
    cdef float scale = table.scale
    cdef Py_ssize_t place, seat
    flag_seats(t.live, viewer, seats, out + LIVE * seats)  # in this order, as each spills into the next
    flag_seats(t.live & ~t.active, viewer, seats, out + ALL_IN * seats)
    for place in range(seats):
        # Modulo the seats, with no branch or division: below 0, the second wraps round and is the larger.
        seat = <Py_ssize_t>min(<size_t>(viewer + place), <size_t>(viewer + place - seats))
        out[STACKS * seats + place], out[BETS * seats + place] = t.stacks[seat] * scale, t.bets[seat] * scale
        out[PAID * seats + place] = (t.paid[seat] + t.dead[seat]) * scale
        memcpy(out + RAISES * seats + place * streets, table.raises + seat * streets, streets * sizeof(float))


cdef void observe(const TableState* table, int viewer, float* out) noexcept nogil:
    """Into a row of zeros. Seats are counted clockwise from the viewer."""
    cdef const PlayState* t = &table.play
    cdef int place, up_start, seats = t.setup.seats, up_cards = t.setup.up_cards
    cdef int streets = STUD_STREETS if up_cards else FLOP_STREETS
    cdef float* chips = out + <int>STREET + streets + seats
    cdef float* by_seat = chips + <int>BY_SEAT
    cdef float scale = table.scale
    if t.phase == BETTING and viewer == t.actor:
        chips[TO_CALL] = to_call(t) * scale
        chips[MIN_RAISE_TO], chips[MAX_RAISE_TO] = table.least * scale, table.most * scale
    chips[POT], chips[SMALLEST_BET] = t.pot * scale, min(t.setup.streets[t.street].bet * scale, <float>1)
    # With constant sizes the loops unroll, and the commonest tables get that.
    if up_cards:
        observe_seats(table, viewer, seats, STUD_STREETS, by_seat)
        up_start = (RAISES + streets) * seats
        for place in range(seats):
            mark(&t.hole[(viewer + place) % seats], up_cards, by_seat + up_start + 52 * place)
    elif seats == 2:
        observe_seats(table, viewer, 2, FLOP_STREETS, by_seat)
    elif seats == 6:
        observe_seats(table, viewer, 6, FLOP_STREETS, by_seat)
    else:
        observe_seats(table, viewer, seats, FLOP_STREETS, by_seat)
    out[STREET + t.street] = out[STREET + streets + viewer] = 1
    mark_board(&t.boards[0], out + <int>BOARD)
    mark(&t.hole[viewer], -1, out)
