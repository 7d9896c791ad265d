"""What one seat may see of a table, as numbers for a network."""

from libc.string cimport memcpy

from pulje._play.engine.betting cimport to_call
from pulje._play.engine.table cimport BETTING, Cards, Table


cdef inline void mark(const Cards* cards, int which, float* out) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        if which >> i & 1:
            out[cards.at[i]] = 1


cdef void observe(const Running* run, const Layout* layout, int viewer, float* out) noexcept nogil:
    """Into a row of zeros. Seats are counted clockwise from the viewer."""
    cdef const Table* t = &run.table
    cdef double scale = run.scale
    cdef int place, seat = viewer, seats = t.setup.seats, streets = t.setup.last_street + 1
    mark(&t.hole[viewer], -1, out + layout.hole)
    mark(&t.board, -1, out + layout.board)
    out[layout.street + t.street] = out[layout.position + viewer] = 1
    out[layout.pot] = <float>(t.pot * scale)
    out[layout.smallest_bet] = <float>min(t.setup.streets[t.street].bet * scale, 1.0)
    if t.phase == BETTING and viewer == t.actor:
        out[layout.to_call] = <float>(to_call(t) * scale)
        out[layout.min_raise_to] = <float>(run.least * scale)
        out[layout.max_raise_to] = <float>(run.most * scale)
    for place in range(seats):
        out[layout.stacks + place] = <float>(t.stacks[seat] * scale)
        out[layout.bets + place] = <float>(t.bets[seat] * scale)
        out[layout.paid + place] = <float>((t.paid[seat] + t.dead[seat]) * scale)
        out[layout.live + place] = <int>(t.live >> seat & 1)
        out[layout.all_in + place] = <int>((t.live & ~t.able) >> seat & 1)
        # A constant size makes this one instruction. Stud has a fifth street.
        memcpy(out + layout.raises + place * streets, run.raises + seat * streets, 4 * sizeof(float))
        if t.setup.up_cards:
            out[layout.raises + place * streets + 4] = run.raises[seat * streets + 4]
            mark(&t.hole[seat], t.setup.up_cards, out + layout.up_cards + 52 * place)
        seat = (seat + 1) * (seat + 1 != seats)
