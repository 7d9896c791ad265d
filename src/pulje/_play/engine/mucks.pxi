"""Changes a sampled deal until each hand that the viewer saw mucked is one that the rules would muck.

Two cards that the viewer never saw can trade places throughout a deal, and it still agrees with the log.
A trade is kept unless it leaves the mucked hands further ahead of those that were shown before them.
"""

cdef enum:
    TRADES = 4000
    STIRS = 100  # trades once the hands lose, so that they do not only just lose


cdef struct Mucks:
    uint32_t seats
    uint32_t shown_before[MAX_SEATS]
    uint64_t seen
    Stakes stakes
    Pots pots


cdef inline uint64_t bits_of(const Cards* cards, int which) noexcept nogil:
    cdef uint64_t bits = 0
    cdef int i
    for i in range(cards.count):
        bits |= card_bit(cards.at[i]) * (which >> i & 1)
    return bits


cdef void read_log(Mucks* mucks, const Known* known) noexcept nogil:
    cdef const Entry* entry
    cdef uint32_t shown = 0
    cdef size_t number
    cdef int seat
    mucks.seats = mucks.seen = 0
    for number in range(known.log.count):
        entry = &known.log.entries[number]
        mucks.seen |= bits_of(&entry.cards, -1 if entry.seat == known.viewer else entry.cards.up)
        if entry.kind == SHOW:
            shown |= bit(entry.seat)
        elif entry.kind == MUCK:
            mucks.seats, mucks.shown_before[entry.seat] = mucks.seats | bit(entry.seat), shown
    for seat in range(known.setup.seats if known.holes else 0):
        mucks.seen |= bits_of(&known.holes[seat], -1)


cdef int total_lead(Mucks* mucks, const Table* t) noexcept nogil:
    cdef uint32_t seats = mucks.seats
    cdef int seat, lead = 0
    weigh_run(t, &mucks.stakes, 0)
    while seats:
        seat = pop_seat(&seats)
        lead += lead_over(&mucks.stakes, &mucks.pots, seat, mucks.shown_before[seat])
    return lead


cdef inline void trade(uint8_t* cards, int count, uint8_t one, uint8_t other) noexcept nogil:
    cdef int i
    for i in range(count):
        cards[i] = other if cards[i] == one else one if cards[i] == other else cards[i]


cdef inline void trade_held(Table* t, uint8_t one, uint8_t other) noexcept nogil:
    cdef int seat
    for seat in range(t.setup.seats):
        trade(t.hole[seat].at, t.hole[seat].count, one, other)


cdef bint fit_mucks(Table t, const Known* known, Stub* chance, Stacked* stacked) noexcept nogil:
    """`t` is where the stacked cards and the log's actions led. False where the search gives up."""
    cdef uint8_t* places[52]  # in the mucked hands, of the unseen cards
    cdef uint8_t unseen[52]
    cdef uint8_t one, other
    cdef int seat, i, lead, now, place_count = 0, unseen_count = 0, stirs = 0
    cdef Mucks mucks
    read_log(&mucks, known)
    weigh(&t, &mucks.stakes)
    build_pots(&mucks.stakes, &mucks.pots)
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
    for _ in range(TRADES if lead and place_count else 0):
        one, other = places[below(chance, place_count)][0], unseen[below(chance, unseen_count)]
        trade_held(&t, one, other)
        now = total_lead(&mucks, &t)
        if now <= lead:
            lead = now
            for seat in range(t.setup.seats):
                trade(stacked.cards[seat], MOST_DEALT, one, other)
        else:
            trade_held(&t, one, other)
        stirs += not lead
        if stirs == STIRS:
            break
    return not lead
