"""Chooses afresh every card that a viewer has not seen, and which of them were discarded.

Each card dealt has a place: its seat's row, and its number in that row. The log tells the card in some
places. Until a reshuffle no card comes twice, so the other places are dealt from the unseen cards.

Reshuffles cut a play into stubs. A place then keeps its card from the stub that dealt it until the
reshuffle that takes it back, and two places can have one card only if those spans do not meet.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from pulje._core.tables cimport bit_count, lowest_bit
from pulje._play.engine.dealer cimport BOARD_ROW, ROWS
from pulje._play.engine.log cimport Entry
from pulje._play.engine.shuffle cimport below, next_card, reshuffle
from pulje._play.engine.table cimport BOARD, DEAL, DISCARD, MAX_HOLE, SHOW, UNKNOWN, card_bit

cdef enum:
    MAX_STUBS = 32  # the first, and one for each of ten seats in three draws
    ATTEMPTS = 3000
    MOVES = 1500  # in each


cdef struct Trace:
    Cards hand[ROWS]  # as places in the row
    uint8_t thrown[MAX_SEATS]  # how many discards so far
    uint8_t released[MAX_SEATS]  # how many of those have been replaced
    uint8_t returned[MAX_SEATS]  # and how many of those have been reshuffled
    int stub  # reshuffles so far
    int left  # cards in it
    uint32_t span[ROWS][MOST_DEALT]  # a bit for each stub


cdef inline void trace_reshuffle(Trace* trace, const Redeal* deal) noexcept nogil:
    cdef int seat
    trace.stub += 1
    for seat in range(<int>MAX_SEATS):
        while trace.returned[seat] < trace.released[seat]:
            trace.span[seat][deal.thrown[seat][trace.returned[seat]]] &= (1u << trace.stub) - 1
            trace.returned[seat] += 1
            trace.left += 1


cdef inline bint trace_deal(Trace* trace, Redeal* deal, int row, const Cards* cards, int seen) noexcept nogil:
    cdef Cards* hand = &trace.hand[row]
    cdef int i, first = deal.stacked.count[row]
    if first + cards.count > MOST_DEALT or hand.count + cards.count > MAX_HOLE or trace.stub + 1 == MAX_STUBS:
        return False
    if trace.left < cards.count:
        trace_reshuffle(trace, deal)
    for i in range(cards.count):
        deal.stacked.cards[row][first + i] = cards.at[i] if seen >> i & 1 else UNKNOWN
        trace.span[row][first + i] = ~0u << trace.stub
        hand.at[hand.count + i] = <uint8_t>(first + i)
    hand.count += cards.count
    deal.stacked.count[row] += cards.count
    trace.left -= cards.count
    if row != BOARD_ROW:
        trace.released[row] = trace.thrown[row]
    return True


cdef inline bint trace_discard(Trace* trace, Redeal* deal, int seat, int index) noexcept nogil:
    cdef Cards* hand = &trace.hand[seat]
    if index >= hand.count:
        return False
    deal.thrown[seat][trace.thrown[seat]] = hand.at[index]
    trace.thrown[seat] += 1
    hand.count -= 1
    while index < hand.count:
        hand.at[index] = hand.at[index + 1]
        index += 1
    return True


cdef inline int index_of(const Trace* trace, const Redeal* deal, int seat, int card) noexcept nogil:
    cdef int i = 0
    while i < trace.hand[seat].count and deal.stacked.cards[seat][trace.hand[seat].at[i]] != card:
        i += 1
    return i


cdef inline void reveal(const Trace* trace, Redeal* deal, int seat, const Cards* cards) noexcept nogil:
    cdef int i
    for i in range(min(cards.count, trace.hand[seat].count)):
        if cards.at[i] != UNKNOWN:
            deal.stacked.cards[seat][trace.hand[seat].at[i]] = cards.at[i]


cdef bint trace_log(const Known* known, Stub* chance, int lean, Trace* trace, Redeal* deal) noexcept nogil:
    """Lays out the places. Of four unseen discards, `lean` are the seat's oldest card, and the rest any."""
    cdef const Entry* entry
    cdef size_t number
    cdef int i, index, seat, held
    memset(trace, 0, <char*>trace.span - <char*>trace)
    memset(&deal.stacked, 0, sizeof(Stacked))
    trace.left = 52 - known.setup.ranking.lowest_card
    for number in range(known.log.count):
        entry = &known.log.entries[number]
        seat = BOARD_ROW if entry.kind == BOARD else entry.seat
        if entry.kind == DEAL or entry.kind == BOARD:
            if not trace_deal(trace, deal, seat, &entry.cards, 255 if seat == known.viewer else entry.cards.up):
                return False
        elif entry.kind == SHOW:
            reveal(trace, deal, seat, &entry.cards)
        elif entry.kind == DISCARD:
            for i in range(entry.cards.count):
                held = trace.hand[seat].count
                if seat == known.viewer:
                    index = index_of(trace, deal, seat, entry.cards.at[i])
                else:
                    index = 0 if not held or <int>below(chance, 4) < lean else below(chance, held)
                if not trace_discard(trace, deal, seat, index):
                    return False
    for seat in range(known.setup.seats if known.holes else 0):
        reveal(trace, deal, seat, &known.holes[seat])
    return True


cdef bint deal_unseen(const Known* known, Stub* chance, Stacked* stacked) noexcept nogil:
    cdef uint64_t unseen = (<uint64_t>1 << 52) - (<uint64_t>1 << known.setup.ranking.lowest_card), card
    cdef int row, place
    for row in range(<int>ROWS):
        for place in range(stacked.count[row]):
            card = card_bit(stacked.cards[row][place])
            if card & ~unseen:
                return False
            unseen ^= card
    chance.top = chance.end
    reshuffle(chance, unseen)
    for row in range(known.setup.seats):
        for place in range(stacked.count[row]):
            if stacked.cards[row][place] == UNKNOWN:
                stacked.cards[row][place] = next_card(chance)
    return True


cdef inline int least_busy(const uint32_t* seen, const uint32_t* busy, uint32_t span, Stub* chance) noexcept nogil:
    """The card that the fewest other places need during the span, or now and then any; -1 for none."""
    cdef int i, card, clashes, fewest = MAX_STUBS + 1, best = -1, first = below(chance, 52)
    cdef bint wander = not below(chance, 16)
    for i in range(52):
        card = (first + i) % 52
        if not seen[card] & span:
            clashes = bit_count(busy[card] & span)
            if clashes < fewest and not (wander and clashes and best >= 0):
                fewest, best = clashes, card
    return best


cdef bint fit_unseen(const Known* known, Stub* chance, const Trace* trace, Stacked* stacked) noexcept nogil:
    """A local search: each place takes a card, and those that it takes the card from must choose again."""
    cdef uint32_t seen[52]  # for each card, the spans of the places where it was seen
    cdef uint32_t busy[52]  # and those of the other places that have it
    cdef uint8_t holder[52][MAX_STUBS]
    cdef uint8_t waiting[MAX_SEATS * MOST_DEALT]
    cdef uint32_t span, stubs, every_stub = (2u << trace.stub) - 1
    cdef int seat, place, card, other, index, count = 0
    memset(seen, 0, sizeof(seen))
    memset(busy, 0, sizeof(busy))
    for seat in range(known.setup.seats):
        for place in range(stacked.count[seat]):
            card = stacked.cards[seat][place]
            if card == UNKNOWN:
                waiting[count] = <uint8_t>(seat * MOST_DEALT + place)
                count += 1
            elif seen[card] & trace.span[seat][place]:
                return False
            else:
                seen[card] |= trace.span[seat][place]
    for _ in range(<int>MOVES):
        if not count:
            break
        index = below(chance, count)
        seat, place = waiting[index] // MOST_DEALT, waiting[index] % MOST_DEALT
        count -= 1
        waiting[index] = waiting[count]
        span = stubs = trace.span[seat][place] & every_stub
        card = least_busy(seen, busy, span, chance)
        if card < 0:
            return False
        while busy[card] & span:
            other = waiting[count] = holder[card][lowest_bit(busy[card] & span)]
            busy[card] &= ~trace.span[other // MOST_DEALT][other % MOST_DEALT]
            count += 1
        busy[card] |= span
        stacked.cards[seat][place] = <uint8_t>card
        while stubs:
            holder[card][lowest_bit(stubs)] = <uint8_t>(seat * MOST_DEALT + place)
            stubs &= stubs - 1
    return not count


cdef bint redeal(const Known* known, Stub* chance, Redeal* deal) noexcept nogil:
    """False where no deal is found. The log may be any whose seats and cards exist."""
    cdef Trace trace
    cdef int attempt
    for attempt in range(<int>ATTEMPTS):
        # A card that was seen twice must have been drawn late, which throwing the oldest ones favours.
        if not trace_log(known, chance, attempt % 5, &trace, deal) or trace.left < 0:
            return False
        if not trace.stub:
            return deal_unseen(known, chance, &deal.stacked)
        if fit_unseen(known, chance, &trace, &deal.stacked):
            return True
    return False
