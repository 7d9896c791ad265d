"""Showing the hands, ranking them, and paying the winners."""

from libc.stdint cimport uint8_t, uint32_t

from pulje._core.lookup cimport Held, add_card, no_cards, rank_holding
from pulje._core.tables cimport NO_ORDER
from pulje._play.engine.log cimport note_cards
from pulje._play.engine.pots cimport FOLDED, Pots, build_pots, pay_out, pop_seat
from pulje._play.engine.table cimport DONE, SHOW, UNKNOWN, Cards, all_up, bit, first_from, several


cdef void show_hands(Table* t, Log* log) noexcept nogil:
    cdef uint32_t waiting = t.live
    cdef int seat
    while waiting:
        seat = first_from(waiting, t.first_to_show)
        waiting ^= bit(seat)
        if not all_up(&t.hole[seat]):
            t.hole[seat].up = <uint8_t>((1 << t.hole[seat].count) - 1)
            note_cards(log, t, SHOW, seat, &t.hole[seat], 0)


cdef inline bint hold(const Table* t, const Cards* cards, Held* held) noexcept nogil:
    """False where a card is unknown."""
    cdef int i
    held[0] = no_cards()
    for i in range(cards.count):
        if cards.at[i] == UNKNOWN:
            return False
        add_card(t.setup.tables, held, cards.at[i])
    return True


cdef void weigh(const Table* t, Stakes* s) noexcept nogil:
    cdef Held hole, board = no_cards()
    cdef int seat, high = t.setup.ranking.high, low = t.setup.ranking.low
    s.house, s.seats, s.saw_flop, s.dead = t.setup.house, t.setup.seats, t.street > 0, 0
    s.paid[0] = s.high[0] = 0  # the compiler cannot know that there are seats
    for seat in range(s.seats):
        s.dead += t.dead[seat]
        s.paid[seat], s.largest[seat], s.low[seat] = t.paid[seat], t.largest[seat], 0
        s.high[seat] = FOLDED + (UNRANKED - FOLDED) * <int>(t.live >> seat & 1)
    cdef uint32_t contenders = t.live if several(t.live) and hold(t, &t.board, &board) else 0
    while contenders:
        seat = pop_seat(&contenders)
        if hold(t, &t.hole[seat], &hole):
            s.high[seat] += rank_holding(t.setup.tables, &t.setup.ranking, high, hole, board)
            if low != NO_ORDER:
                s.low[seat] = rank_holding(t.setup.tables, &t.setup.ranking, low, hole, board)


cdef void pay(Table* t, const Stakes* stakes) noexcept nogil:
    cdef Pots pots
    cdef int seat
    build_pots(stakes, &pots)
    pay_out(stakes, &pots, t.stacks)
    for seat in range(t.setup.seats):
        t.bets[seat] = 0
    t.pot, t.phase = 0, DONE
