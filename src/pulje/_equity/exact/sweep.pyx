"""Two wide ranges on a flop, turn or river, without visiting their matchups.

For each runout, both ranges are walked once from the worst hand to the best. What a hand beats is
then the weight of the other range so far, less that of the combinations which hold either of its
cards. Weights are fixed-point, so that the subtraction is exact.
"""

cimport cython
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from pulje._core.combinations cimport combination_index
from pulje._core.limits cimport COMBINATIONS, POT_PARTS
from pulje._core.lookup cimport Held, add_card, rank_best_five
from pulje._core.tables cimport NO_ORDER, Order, Tables, lowest_bit, tables
from pulje._equity.layout cimport Layout, Seat, Spot
from pulje._equity.tally cimport ComboScore, Score, listed

cdef const Tables* T = tables()
cdef double UNIT = 1125899906842624.0  # 2**50: a weight is below 2, and a range's sum then fits 63 bits
cdef double LEAST_WEIGHT = 1e-4  # beside the largest; a smaller one would lose digits that show


cdef enum:
    RANK_WORDS = 117  # a bit for each of the 7,462 ranks


cdef struct Entry:
    uint64_t key
    uint64_t mask
    int64_t units  # for the first range, those of the same two cards in the second
    double weight
    int64_t beaten
    int64_t level  # beaten or tied
    uint8_t high
    uint8_t low
    int16_t next  # with the same rank, counted from 1


cdef struct Sums:
    int64_t all
    int64_t by_card[52]


cdef struct Scratch:
    Entry entries[2][COMBINATIONS]
    int counts[2]
    int16_t first[2][64 * RANK_WORDS]
    uint64_t in_use[RANK_WORDS]
    int64_t units[COMBINATIONS]
    double deals
    Score scores[2]
    ComboScore combos[COMBINATIONS]


cdef inline Entry entry_of(int one, int other, double weight) noexcept nogil:
    cdef uint64_t key = T.key[one] + T.key[other], mask = T.bit[one] | T.bit[other]
    return Entry(key, mask, <int64_t>(weight * UNIT + 0.5), weight, 0, 0, max(one, other), min(one, other), 0)


cdef int list_entries(const Spot* spot, const Seat* seat, Entry* entries) noexcept nogil:
    cdef uint64_t cards = spot.live | seat.known.mask, mask
    cdef int count = seat.combo_count, high, low
    for high in range(count):
        entries[high] = entry_of(seat.combos[high].high, seat.combos[high].low, seat.combos[high].weight)
    for high in range(0 if count else 52):
        for low in range(high):
            mask = T.bit[high] | T.bit[low]
            if not mask & ~cards and not seat.known.mask & ~mask:
                entries[count] = entry_of(high, low, 1)
                count += 1
    return count


cdef inline int64_t clear_of(const Sums* sums, const Entry* entry) noexcept nogil:
    return sums.all - sums.by_card[entry.high] - sums.by_card[entry.low]


cdef void sort_by_rank(Scratch* scratch, const Order* order, const Held* board, int side) noexcept nogil:
    cdef Entry* entry
    cdef Held both
    cdef int rank, i
    both.count, both.product = 7, 0
    for i in range(scratch.counts[side]):
        entry = &scratch.entries[side][i]
        if not entry.mask & board.mask:
            both.key, both.mask = board.key + entry.key, board.mask | entry.mask
            rank = rank_best_five(T, order, &both)
            entry.next = scratch.first[side][rank]
            scratch.first[side][rank] = <int16_t>(i + 1)
            scratch.in_use[rank >> 6] |= <uint64_t>1 << (rank & 63)


cdef void pass_rank(Scratch* scratch, Sums* sums, int rank) noexcept nogil:
    cdef Entry* entry
    cdef int i = scratch.first[0][rank]
    while i:
        entry = &scratch.entries[0][i - 1]
        entry.beaten, i = clear_of(sums, entry), entry.next
    i = scratch.first[1][rank]
    while i:
        entry = &scratch.entries[1][i - 1]
        sums.all += entry.units
        sums.by_card[entry.high] += entry.units
        sums.by_card[entry.low] += entry.units
        i = entry.next
    i = scratch.first[0][rank]
    while i:
        entry = &scratch.entries[0][i - 1]
        entry.level, i = clear_of(sums, entry) + entry.units, entry.next  # its twin was taken off twice
    scratch.first[0][rank] = scratch.first[1][rank] = 0


cdef void score_board(Scratch* scratch, const Order* order, const Held* board) noexcept nogil:
    cdef Sums sums
    cdef const Entry* entry
    cdef ComboScore* combo
    cdef double share, deals = 0, wins = 0, ties = 0, losses = 0
    cdef int64_t met
    cdef int i
    memset(&sums, 0, sizeof(Sums))
    sort_by_rank(scratch, order, board, 0)
    sort_by_rank(scratch, order, board, 1)
    for i in range(RANK_WORDS):
        while scratch.in_use[i]:
            pass_rank(scratch, &sums, 64 * i + lowest_bit(scratch.in_use[i]))
            scratch.in_use[i] &= scratch.in_use[i] - 1
    for i in range(scratch.counts[0]):
        entry = &scratch.entries[0][i]
        if not entry.mask & board.mask:
            met, share = clear_of(&sums, entry) + entry.units, entry.weight * (1 / UNIT)
            deals += share * met
            wins += share * entry.beaten
            ties += share * (entry.level - entry.beaten)
            losses += share * (met - entry.level)
            combo = &scratch.combos[combination_index(entry.high, entry.low)]
            combo.deals += share * met
            combo.shares += share * (entry.beaten + entry.level) * (POT_PARTS // 2)
    scratch.deals += deals
    scratch.scores[0].wins += wins
    scratch.scores[1].wins += losses
    for i in range(2):
        scratch.scores[i].ties += ties
        scratch.scores[i].parts += ties * (POT_PARTS // 2)


cdef void each_runout(Scratch* scratch, const Spot* spot, Held board, int first) noexcept nogil:
    cdef Held longer
    cdef int card
    if board.count == 5:
        score_board(scratch, &T.orders[spot.game.high], &board)
        return
    for card in range(first, 52):
        if spot.live & T.bit[card]:
            longer = board
            add_card(T, &longer, card)
            each_runout(scratch, spot, longer, card + 1)


def can_sweep(Layout layout not None, /):
    cdef const Spot* spot = &layout.spot
    cdef const Seat* second = &spot.seats[spot.tracked != 1]
    cdef int i
    if spot.players != 2 or spot.hole_size != 2 or spot.board.count < 3:
        return False
    for i in range(second.combo_count):
        if second.combos[i].weight < LEAST_WEIGHT:
            return False
    return not spot.game.two_from_hole and spot.game.low == NO_ORDER


@cython.final
@cython.internal
cdef class Room:
    cdef Scratch scratch  # too large for a thread's stack


def sweep(Layout layout not None, bint whole, /):
    """What `Enumeration.count` gives for the whole job, which here takes milliseconds at most."""
    if not can_sweep(layout):
        raise ValueError("this spot cannot be swept")
    cdef const Spot* spot = &layout.spot
    cdef Room room = Room()
    cdef Scratch* scratch = &room.scratch
    cdef Entry* entry
    cdef int swapped = spot.tracked == 1, side, i  # the first range is the one scored by combination
    with nogil:
        for side in range(2):
            scratch.counts[side] = list_entries(spot, &spot.seats[side ^ swapped], scratch.entries[side])
        for i in range(scratch.counts[1]):
            entry = &scratch.entries[1][i]
            scratch.units[combination_index(entry.high, entry.low)] = entry.units
        for i in range(scratch.counts[0]):
            entry = &scratch.entries[0][i]
            entry.units = scratch.units[combination_index(entry.high, entry.low)]
        each_runout(scratch, spot, spot.board, 0)
    if swapped:
        scratch.scores[0].wins, scratch.scores[1].wins = scratch.scores[1].wins, scratch.scores[0].wins
    figures = listed(scratch.deals, scratch.scores, 2, whole)
    return figures, (<char*>scratch.combos)[:sizeof(scratch.combos)] if spot.tracked >= 0 else None
