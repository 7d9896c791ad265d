"""What one seat may see of a table, as numbers for a network."""

from libc.stdint cimport uint32_t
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
    cdef int i
    for i in range(MAX_BOARD - 1, -1, -1):
        out[board.at[i]] = FLAGS[i < board.count][0]


cdef inline void flag_seats(uint32_t flagged, int viewer, int seats, float* out) noexcept nogil:
    """Four at a time, so up to three zeros land on the next feature."""
    cdef int four
    flagged = (flagged | flagged << seats) >> viewer & (1u << seats) - 1
    for four in range(0, seats, 4):
        memcpy(out + four, FLAGS[flagged >> four & 15], sizeof(FLAGS[0]))


cdef void observe(const Running* run, const Layout* layout, int viewer, float* out) noexcept nogil:
    """Into a row of zeros. Seats are counted clockwise from the viewer."""
    cdef const Table* t = &run.table
    cdef float scale = run.scale
    cdef int place, seat = viewer, seats = t.setup.seats, streets = t.setup.last_street + 1
    cdef bint is_stud = t.setup.up_cards != 0
    cdef float* stacks = out + layout.stacks
    cdef float* bets = out + layout.bets
    cdef float* paid = out + layout.paid
    cdef float* raises = out + layout.raises
    mark(&t.hole[viewer], -1, out + layout.hole)
    mark_board(&t.board, out + layout.board)
    out[layout.street + t.street] = out[layout.position + viewer] = 1
    out[layout.pot] = t.pot * scale
    out[layout.smallest_bet] = min(t.setup.streets[t.street].bet * scale, <float>1)
    if t.phase == BETTING and viewer == t.actor:
        out[layout.to_call] = to_call(t) * scale
        out[layout.min_raise_to], out[layout.max_raise_to] = run.least * scale, run.most * scale
    flag_seats(t.live, viewer, seats, out + layout.live)
    flag_seats(t.live & ~t.able, viewer, seats, out + layout.all_in)
    for place in range(seats):
        stacks[place], bets[place] = t.stacks[seat] * scale, t.bets[seat] * scale
        paid[place] = (t.paid[seat] + t.dead[seat]) * scale
        # A constant size makes this one instruction. Stud has a fifth street.
        memcpy(raises + place * streets, run.raises + seat * streets, 4 * sizeof(float))
        if is_stud:
            raises[place * streets + 4] = run.raises[seat * streets + 4]
            mark(&t.hole[seat], t.setup.up_cards, out + layout.up_cards + 52 * place)
        seat = (seat + 1) * (seat + 1 != seats)
