"""Two stud hands with cards to come, over every runout: up to 18,000 million, so not one by one.

Each seat's draws are ranked by themselves. A sweep up the ranks then counts, for each draw of the first
seat, the weaker draws of the second that share no card with it. That is all the weaker ones, less those
with any one of its cards, plus those with any two, and so on.
"""

cdef const LookupTables* T = tables()


cdef enum:
    MOST_TO_COME = 4
    ABOVE_HIGHS = 1 << 13  # a low takes its half from any hand that has none
    STRENGTHS = 2 * ABOVE_HIGHS


cdef struct Draw:
    uint8_t places[MOST_TO_COME]  # in the deck, rising


cdef struct Ranked:
    Draw draw
    uint16_t strengths[2][2]  # by half of the pot, and by seat


cdef struct Deck:
    int size
    int to_come
    uint8_t cards[52]
    int32_t choose[53][MOST_TO_COME + 1]
    int32_t first_set[MOST_TO_COME + 2]  # the sets of cards are numbered by their size first
    int draw_count
    Ranked* ranked
    Draw* in_order  # the first seat's, weakest first, and then the second's
    int32_t starts[2 * STRENGTHS + 1]  # there, by seat and strength
    int32_t* holders  # by set of cards: how many of the second seat's draws so far have it all


cdef void list_draws(
    const Spot* spot, Deck* deck, Ranked* ranked, int taken, HandKey a, HandKey b
) noexcept nogil:
    cdef HandKey holes[2]
    cdef int place, seat, high, low
    if taken == deck.to_come:
        holes[0], holes[1] = a, b
        for seat in range(2):
            high = low = rank_holding(T, &spot.game, spot.game.high, holes[seat], spot.board)
            if spot.game.low != NO_ORDER:
                low = rank_holding(T, &spot.game, spot.game.low, holes[seat], spot.board)
                low = ABOVE_HIGHS + low if low else high
            ranked.strengths[0][seat], ranked.strengths[1][seat] = high, low
        deck.ranked[deck.draw_count] = ranked[0]
        deck.draw_count += 1
        return
    for place in range(ranked.draw.places[taken - 1] + 1 if taken else 0, deck.size):
        holes[0], holes[1], ranked.draw.places[taken] = a, b, place
        add_card(T, &holes[0], deck.cards[place])
        add_card(T, &holes[1], deck.cards[place])
        list_draws(spot, deck, ranked, taken + 1, holes[0], holes[1])


cdef void sort_draws(Deck* deck, int half) noexcept nogil:
    cdef int i, seat, key
    memset(deck.starts, 0, sizeof(deck.starts))
    for i in range(deck.draw_count):
        for seat in range(2):
            deck.starts[seat * STRENGTHS + deck.ranked[i].strengths[half][seat]] += 1
    for key in range(2 * STRENGTHS):
        deck.starts[key + 1] += deck.starts[key]
    for i in range(deck.draw_count):
        for seat in range(2):
            key = seat * STRENGTHS + deck.ranked[i].strengths[half][seat]
            deck.starts[key] -= 1
            deck.in_order[deck.starts[key]] = deck.ranked[i].draw


cdef inline int32_t touch(int32_t* holders, bint adding) noexcept nogil:
    if adding:
        holders[0] += 1
    return holders[0]


cdef inline int64_t visit(Deck* deck, int key, bint adding) noexcept nogil:
    """Adds the draws of one seat and strength to the holders, or counts the holders that miss each."""
    cdef int32_t* singles = deck.holders + deck.first_set[1]
    cdef int32_t* pairs = deck.holders + deck.first_set[2]
    cdef int32_t* triples = deck.holders + deck.first_set[3]
    cdef int32_t* fours = deck.holders + deck.first_set[4]
    cdef int64_t rivals = 0
    cdef int i, a, b, c, d, pair, triple, to_come = deck.to_come
    cdef Draw draw
    for i in range(deck.starts[key], deck.starts[key + 1]):
        draw = deck.in_order[i]
        rivals += touch(deck.holders, adding)
        for a in range(to_come):
            rivals -= touch(singles + draw.places[a], adding)
            for b in range(a + 1, to_come):
                pair = draw.places[a] + deck.choose[draw.places[b]][2]
                rivals += touch(pairs + pair, adding)
                for c in range(b + 1, to_come):
                    triple = pair + deck.choose[draw.places[c]][3]
                    rivals -= touch(triples + triple, adding)
                    for d in range(c + 1, to_come):
                        rivals += touch(fours + triple + deck.choose[draw.places[d]][4], adding)
    return rivals


cdef int64_t sweep(Deck* deck) noexcept nogil:
    """Two for each runout on which the first seat wins, and one for each tie."""
    cdef int64_t points = 0, below
    cdef int strength
    memset(deck.holders, 0, deck.first_set[deck.to_come + 1] * sizeof(int32_t))
    for strength in range(STRENGTHS):
        below = visit(deck, strength, False)
        if deck.starts[STRENGTHS + strength] == deck.starts[STRENGTHS + strength + 1]:
            points += 2 * below
        else:
            visit(deck, STRENGTHS + strength, True)
            points += below + visit(deck, strength, False)
    return points


cdef void lay_out(const Spot* spot, Deck* deck) noexcept nogil:
    cdef int card, n, k
    deck.to_come = spot.seats[0].missing
    for card in range(52):
        deck.cards[deck.size] = card
        deck.size += spot.live & T.bit[card] != 0
    for n in range(deck.size + 1):
        deck.choose[n][0] = 1
        for k in range(1, min(n, <int>MOST_TO_COME) + 1):
            deck.choose[n][k] = deck.choose[n - 1][k - 1] + deck.choose[n - 1][k]
    for k in range(deck.to_come + 1):
        deck.first_set[k + 1] = deck.first_set[k] + deck.choose[deck.size][k]


def heads_up_share(EquityProblem layout not None):
    """The first seat's share of the pot. Third street takes the longest, which is hundredths of a second."""
    cdef const Spot* spot = &layout.spot
    cdef int half, to_come = spot.seats[0].missing, halves = 1 + (spot.game.low != NO_ORDER)
    if spot.players != 2 or spot.hole_size != 7 or not 0 < to_come == spot.seats[1].missing <= MOST_TO_COME:
        raise ValueError("these are not two stud hands with cards to come")
    cdef int64_t points = 0
    cdef Ranked first
    cdef Deck* deck = <Deck*>calloc(1, sizeof(Deck))
    if not deck:
        raise MemoryError
    try:
        lay_out(spot, deck)
        deck.ranked = <Ranked*>calloc(deck.choose[deck.size][to_come], sizeof(Ranked))
        deck.in_order = <Draw*>calloc(deck.choose[deck.size][to_come], 2 * sizeof(Draw))
        deck.holders = <int32_t*>calloc(deck.first_set[to_come + 1], sizeof(int32_t))
        if not deck.ranked or not deck.in_order or not deck.holders:
            raise MemoryError
        memset(&first, 0, sizeof(first))
        with nogil:
            list_draws(spot, deck, &first, 0, spot.seats[0].known, spot.seats[1].known)
            for half in range(halves):
                sort_draws(deck, half)
                points += sweep(deck)
        return points / (2.0 * halves * deck.draw_count * deck.choose[deck.size - to_come][to_come])
    finally:
        free(deck.ranked)
        free(deck.in_order)
        free(deck.holders)
        free(deck)
