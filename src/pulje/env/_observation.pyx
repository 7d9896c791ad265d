"""What one seat may see of a table, as numbers for a network, in the order of _layout.py."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy

from pulje._core.limits cimport MAX_BOARD
from pulje._play.engine.betting cimport to_call
from pulje._play.engine.table cimport BETTING, Cards, Table

cdef float FLAGS[16][4]  # four bits as numbers
FLAGS = [[bits >> i & 1 for i in range(4)] for bits in range(16)]


cdef inline void mark(const Cards* cards, int which, float* out) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        if which >> i & 1:
            out[cards.at[i]] = 1


cdef inline void mark_board(const Cards* board, float* out) noexcept nogil:
    """With no branch. The places yet to be dealt hold card 0, so they go first."""
    cdef uint64_t cards = 0
    cdef int i, count = board.count
    for i in range(<int>MAX_BOARD):
        cards |= <uint64_t>board.at[i] << 8 * i
    for i in range(MAX_BOARD - 1, -1, -1):
        out[cards >> 8 * i & 255] = FLAGS[i < count][0]


cdef inline void flag_seats(uint32_t flagged, int viewer, int seats, float* out) noexcept nogil:
    """Four at a time, so up to three zeros land on the next feature."""
    cdef int four
    flagged = (flagged | flagged << seats) >> viewer & (1u << seats) - 1
    for four in range(0, seats, 4):
        memcpy(out + four, FLAGS[flagged >> four & 15], sizeof(FLAGS[0]))


cdef inline void observe_seats(
    const Running* run, int viewer, int seats, int streets, float* out
) noexcept nogil:
    """From `stacks` to `raises`."""
    cdef const Table* t = &run.table
    cdef float scale = run.scale
    cdef Py_ssize_t place, seat
    flag_seats(t.live, viewer, seats, out + 3 * seats)
    flag_seats(t.live & ~t.able, viewer, seats, out + 4 * seats)
    for place in range(seats):
        seat = <Py_ssize_t>min(<size_t>(viewer + place), <size_t>(viewer + place - seats))  # modulo the seats
        out[place], out[seats + place] = t.stacks[seat] * scale, t.bets[seat] * scale
        out[2 * seats + place] = (t.paid[seat] + t.dead[seat]) * scale
        memcpy(out + 5 * seats + place * streets, run.raises + seat * streets, streets * sizeof(float))


cdef void observe(const Running* run, int viewer, float* out) noexcept nogil:
    """Into a row of zeros. Seats are counted clockwise from the viewer."""
    cdef const Table* t = &run.table
    cdef int place, seats = t.setup.seats, up_cards = t.setup.up_cards, streets = 5 if up_cards else 4
    cdef float* chips = out + 104 + streets + seats
    cdef float scale = run.scale
    if t.phase == BETTING and viewer == t.actor:
        chips[1] = to_call(t) * scale
        chips[2], chips[3] = run.least * scale, run.most * scale
    chips[0], chips[4] = t.pot * scale, min(t.setup.streets[t.street].bet * scale, <float>1)
    # With constant sizes the loops unroll, and the commonest tables get that.
    if up_cards:
        observe_seats(run, viewer, seats, 5, chips + 5)
        for place in range(seats):
            mark(&t.hole[(viewer + place) % seats], up_cards, chips + 5 + 10 * seats + 52 * place)
    elif seats == 2:
        observe_seats(run, viewer, 2, 4, chips + 5)
    elif seats == 6:
        observe_seats(run, viewer, 6, 4, chips + 5)
    else:
        observe_seats(run, viewer, seats, 4, chips + 5)
    out[104 + t.street] = out[104 + streets + viewer] = 1
    mark_board(&t.boards[0], out + 52)
    mark(&t.hole[viewer], -1, out)
