"""Chooses afresh every card that a viewer has not seen, and which of them were discarded.

Each card dealt has a place: its seat's row, and its number in that row. The log tells the card in some
places. Until a reshuffle no card comes twice, so the other places are dealt from the unseen cards.
After one, `routes` fills them.
"""


# What is to be agreed with. Of the log's cards, only those that the viewer saw are read.
cdef struct InfoSet:
    const Setup* setup
    Log log
    int viewer
    const CardRow* holes  # what each seat is to hold at the end, where that is not UNKNOWN; or NULL


cdef struct Redeal:
    Stacked stacked
    uint8_t thrown[MAX_SEATS][MOST_DEALT]  # each seat's discards in order, as places in its row

cdef enum:
    ATTEMPTS = 2000
    RESTART_AFTER = 50  # attempts, after which a change for the worse is kept too


cdef struct Picks:
    uint8_t at[MAX_SEATS][MOST_DEALT]  # where in the hand each of a seat's unseen discards lay


cdef struct Trace:
    CardRow hand[ROWS]  # as places in the row
    uint8_t thrown[MAX_SEATS]  # how many discards so far
    uint8_t released[MAX_SEATS]  # how many of those have been replaced
    uint8_t returned[MAX_SEATS]  # and how many of those have been reshuffled
    int left  # cards in the stub
    Stubs stubs


cdef inline void trace_reshuffle(Trace* trace, const Redeal* deal) noexcept nogil:
    cdef int seat
    trace.stubs.last += 1
    for seat in range(<int>MAX_SEATS):
        while trace.returned[seat] < trace.released[seat]:
            trace.stubs.span[seat][deal.thrown[seat][trace.returned[seat]]] &= (1u << trace.stubs.last) - 1
            trace.returned[seat] += 1
            trace.left += 1


cdef inline bint trace_deal(
    Trace* trace, Redeal* deal, int row, const CardRow* cards, bint own
) noexcept nogil:
    cdef CardRow* hand = &trace.hand[row]
    cdef int i, first = deal.stacked.count[row]
    if row == BOARD_ROW:  # its places are never asked for, and several runs would not fit
        hand.count = 0
    if first + cards.count > MOST_DEALT or hand.count + cards.count > MAX_HOLE:
        return False
    if trace.left < cards.count:
        trace_reshuffle(trace, deal)
        if trace.left < cards.count or trace.stubs.last == MAX_STUBS - 1:
            return False
    for i in range(cards.count):
        deal.stacked.cards[row][first + i] = cards.at[i] if own or cards.up >> i & 1 else UNKNOWN
        trace.stubs.span[row][first + i] = ~0u << trace.stubs.last
        hand.at[hand.count + i] = <uint8_t>(first + i)
    hand.count += cards.count
    deal.stacked.count[row] += cards.count
    trace.left -= cards.count
    trace.stubs.left[trace.stubs.last] = trace.left
    if row != BOARD_ROW:
        trace.released[row] = trace.thrown[row]
    return True


cdef inline bint trace_discard(Trace* trace, Redeal* deal, int seat, int index) noexcept nogil:
    cdef CardRow* hand = &trace.hand[seat]
    if index >= hand.count:
        return False
    deal.thrown[seat][trace.thrown[seat]] = hand.at[index]
    trace.thrown[seat] += 1
    hand.count -= 1
    memmove(hand.at + index, hand.at + index + 1, hand.count - index)
    return True


cdef inline int index_of(const Trace* trace, const Redeal* deal, int seat, int card) noexcept nogil:
    cdef int i = 0
    while i < trace.hand[seat].count and deal.stacked.cards[seat][trace.hand[seat].at[i]] != card:
        i += 1
    return i


cdef inline void reveal(const Trace* trace, Redeal* deal, int seat, const CardRow* cards) noexcept nogil:
    cdef int i
    for i in range(min(cards.count, trace.hand[seat].count)):
        if cards.at[i] != UNKNOWN:
            deal.stacked.cards[seat][trace.hand[seat].at[i]] = cards.at[i]


cdef bint trace_log(
    const InfoSet* info, Stub* rng, uint32_t choosing, Picks* picks, Trace* trace, Redeal* deal
) noexcept nogil:
    """Lays out the places. The seats in `choosing` get new picks."""
    cdef const Action* entry
    cdef size_t number
    cdef int i, index, seat
    memset(trace, 0, <char*>trace.stubs.left - <char*>trace)
    memset(&deal.stacked, 0, sizeof(Stacked))
    trace.left = 52 - info.setup.ranking.lowest_card
    for number in range(info.log.count):
        entry = &info.log.entries[number]
        seat = BOARD_ROW if entry.kind == BOARD else entry.seat
        if entry.kind == DEAL or entry.kind == BOARD:
            if not trace_deal(trace, deal, seat, &entry.cards, seat == info.viewer):
                return False
        elif entry.kind == SHOW:
            reveal(trace, deal, seat, &entry.cards)
        elif entry.kind == DISCARD:
            for i in range(entry.cards.count):
                if not trace.hand[seat].count:
                    return False
                if seat == info.viewer:
                    index = index_of(trace, deal, seat, entry.cards.at[i])
                elif choosing >> seat & 1:
                    index = picks.at[seat][trace.thrown[seat]] = random_below(rng, trace.hand[seat].count)
                else:
                    index = picks.at[seat][trace.thrown[seat]]
                if not trace_discard(trace, deal, seat, index):
                    return False
    for seat in range(info.setup.seats if info.holes else 0):
        reveal(trace, deal, seat, &info.holes[seat])
    return True


cdef bint deal_unseen(const InfoSet* info, Stub* rng, Stacked* stacked) noexcept nogil:
    cdef uint64_t unseen = (<uint64_t>1 << 52) - (<uint64_t>1 << info.setup.ranking.lowest_card), card
    cdef int row, place
    for row in range(<int>ROWS):
        for place in range(stacked.count[row]):
            card = card_bit(stacked.cards[row][place])
            if card & ~unseen:
                return False
            unseen ^= card
    rng.top = rng.end
    reshuffle(rng, unseen)
    for row in range(info.setup.seats):
        for place in range(stacked.count[row]):
            if stacked.cards[row][place] == UNKNOWN:
                stacked.cards[row][place] = next_card(rng)
    return True


cdef bint redeal(const InfoSet* info, Stub* rng, Redeal* deal) noexcept nogil:
    """False where no deal is found. The log may be any whose seats and cards exist.

    After a reshuffle, some choices of discards allow no deal. The search then changes those of a seat or
    two at a time, and keeps a change unless it leaves the deal further off.
    """
    cdef uint32_t seats = ~0u  # those that choose their discards anew
    cdef int attempt, excess, kept_excess = INT32_MAX
    cdef Picks picks, kept
    cdef Trace trace
    for attempt in range(<int>ATTEMPTS):
        if not trace_log(info, rng, seats, &picks, &trace, deal):
            return False
        if not trace.stubs.last:
            return deal_unseen(info, rng, &deal.stacked)
        excess = fit_unseen(&trace.stubs, info.setup.seats, rng, &deal.stacked)
        if not excess:
            return True
        if excess <= kept_excess or not attempt % RESTART_AFTER:
            kept, kept_excess = picks, excess
        picks = kept
        seats = bit(random_below(rng, info.setup.seats)) | bit(random_below(rng, info.setup.seats))
    return False


# A sampled deal is then changed until each hand that the viewer saw mucked is one that must be.
# Two cards that the viewer never saw can swap places throughout a deal, and it still agrees with the log.
# A swap is kept unless it leaves the mucked hands further ahead of those that were shown before them.

cdef enum:
    MAX_SWAPS = 4000
    MIXING_SWAPS = 100  # swaps once the hands lose, so that they do not only just lose


cdef struct Mucks:
    uint32_t seats
    uint32_t shown_before[MAX_SEATS]
    uint64_t seen
    Claims claims
    Pots pots


cdef inline uint64_t bits_of(const CardRow* cards, int which) noexcept nogil:
    cdef uint64_t bits = 0
    cdef int i
    for i in range(cards.count):
        bits |= card_bit(cards.at[i]) * (which >> i & 1)
    return bits


cdef void read_log(Mucks* mucks, const InfoSet* info) noexcept nogil:
    cdef const Action* entry
    cdef uint32_t shown = 0
    cdef size_t number
    cdef int seat
    mucks.seats = mucks.seen = 0
    for number in range(info.log.count):
        entry = &info.log.entries[number]
        mucks.seen |= bits_of(&entry.cards, -1 if entry.seat == info.viewer else entry.cards.up)
        if entry.kind == SHOW:
            shown |= bit(entry.seat)
        elif entry.kind == MUCK:
            mucks.seats, mucks.shown_before[entry.seat] = mucks.seats | bit(entry.seat), shown
    for seat in range(info.setup.seats if info.holes else 0):
        mucks.seen |= bits_of(&info.holes[seat], -1)


cdef int total_lead(Mucks* mucks, const PlayState* t) noexcept nogil:
    cdef uint32_t seats = mucks.seats
    cdef int seat, lead = 0
    rank_run(t, &mucks.claims, 0)
    while seats:
        seat = pop_seat(&seats)
        lead += lead_over(&mucks.claims, &mucks.pots, seat, mucks.shown_before[seat])
    return lead


cdef inline void swap_cards(uint8_t* cards, int count, uint8_t one, uint8_t other) noexcept nogil:
    cdef int i
    for i in range(count):
        cards[i] = other if cards[i] == one else one if cards[i] == other else cards[i]


cdef inline void swap_in_hands(PlayState* t, uint8_t one, uint8_t other) noexcept nogil:
    cdef int seat
    for seat in range(t.setup.seats):
        swap_cards(t.hole[seat].at, t.hole[seat].count, one, other)


cdef bint fit_mucks(PlayState t, const InfoSet* info, Stub* rng, Stacked* stacked) noexcept nogil:
    """`t` is where the stacked cards and the log's actions led. False where the search gives up."""
    cdef uint8_t* places[52]  # in the mucked hands, of the unseen cards
    cdef uint8_t unseen[52]
    cdef uint8_t one, other
    cdef int seat, i, lead, now, place_count = 0, unseen_count = 0, mixed_in = 0
    cdef Mucks mucks
    read_log(&mucks, info)
    find_claims(&t, &mucks.claims)
    build_pots(&mucks.claims, &mucks.pots)
    lead = total_lead(&mucks, &t)
    for seat in range(t.setup.seats):
        for i in range(t.hole[seat].count if mucks.seats >> seat & 1 else 0):
            if not mucks.seen & card_bit(t.hole[seat].at[i]):
                places[place_count] = &t.hole[seat].at[i]
                place_count += 1
    for i in range(t.setup.ranking.lowest_card, 52):
        if not mucks.seen & card_bit(i):
            unseen[unseen_count] = <uint8_t>i
            unseen_count += 1
    for _ in range(MAX_SWAPS if lead and place_count else 0):
        one, other = places[random_below(rng, place_count)][0], unseen[random_below(rng, unseen_count)]
        swap_in_hands(&t, one, other)
        now = total_lead(&mucks, &t)
        if now <= lead:
            lead = now
            for seat in range(t.setup.seats):
                swap_cards(stacked.cards[seat], MOST_DEALT, one, other)
        else:
            swap_in_hands(&t, one, other)
        mixed_in += not lead
        if mixed_in == MIXING_SWAPS:
            break
    return not lead
