"""Changes a sampled deal until each hand that the viewer saw mucked is one that the rules would muck.

Two cards that the viewer never saw can trade places throughout a deal, and it still agrees with the log.
A trade is kept unless it leaves the mucked hands further ahead of those that were shown before them.
"""

cdef enum:
    MAX_SWAPS = 4000
    MIXING_SWAPS = 100  # trades once the hands lose, so that they do not only just lose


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
