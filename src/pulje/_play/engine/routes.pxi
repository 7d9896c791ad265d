"""Fills the unseen places of a draw game that was reshuffled, where one card can be dealt several times.

A card gets from the first stub to each place where it was seen by a route. Each edge of that is an unseen
place, which has room for one card, or a wait in a stub, which has room for those that it did not deal.
Cards take their cheapest routes in turn, and a crowded edge costs more each round, until none is crowded.
"""

cdef enum:
    MAX_STUBS = 32  # the first, and one for each of ten seats in three draws


# Reshuffles cut a play into stubs.
cdef struct Stubs:
    int last
    int left[MAX_STUBS]  # the cards that each did not deal
    # For each place, a bit for each stub from the one that dealt it until its card is shuffled in again.
    uint32_t span[ROWS][MOST_DEALT]

cdef enum:
    MAX_EDGES = 232  # a place for each card of ten seats, and a wait for each stub
    SEEN = 255  # in place of an edge
    ROUNDS = 40


cdef struct Edge:
    uint8_t* place  # NULL for a wait
    uint32_t span
    int end  # the stub that it leads to
    int room  # below 0 where it is crowded
    int weight


cdef struct RouteMap:
    Edge edges[MAX_EDGES]
    int first_edge[MAX_STUBS + 1]  # of those that leave each stub
    uint32_t seen[52]  # the spans of the places where a card was seen
    uint8_t route[52][MAX_STUBS]
    int length[52]


cdef int build_map(RouteMap* m, const Stubs* stubs, int seats, Stacked* stacked) noexcept nogil:
    """Gives how often a card is seen in two places at once."""
    cdef uint32_t span, every_stub = (2u << stubs.last) - 1
    cdef int stub, seat, count = 0, clashes = 0
    cdef int done[MAX_SEATS]
    cdef uint8_t* place
    memset(m.seen, 0, sizeof(m.seen))
    memset(m.length, 0, sizeof(m.length))
    memset(done, 0, sizeof(done))
    for stub in range(stubs.last + 1):
        m.edges[count] = Edge(NULL, 1u << stub, stub + 1, stubs.left[stub], 1)
        m.first_edge[stub] = count
        count += 1
        for seat in range(seats):
            while done[seat] < stacked.count[seat] and lowest_bit(stubs.span[seat][done[seat]]) == stub:
                place, span = &stacked.cards[seat][done[seat]], stubs.span[seat][done[seat]] & every_stub
                done[seat] += 1
                if place[0] == UNKNOWN:
                    m.edges[count] = Edge(place, span, stub + bit_count(span), 1, 1)
                    count += 1
                else:
                    clashes += m.seen[place[0]] & span != 0
                    m.seen[place[0]] |= span
    m.first_edge[stubs.last + 1] = count
    return clashes


cdef void reroute(RouteMap* m, int card) noexcept nogil:
    cdef int cost[MAX_STUBS + 1]
    cdef uint8_t arrival[MAX_STUBS + 1]  # the edge by which each stub is reached
    cdef uint32_t seen = m.seen[card]
    cdef int i, price, stub = 0
    cdef const Edge* edge
    for i in range(m.length[card]):
        m.edges[m.route[card][i]].room += 1
    for i in range(MAX_STUBS + 1):
        cost[i] = INT32_MAX if i else 0
    while seen >> stub:
        if seen >> stub & 1:
            cost[stub + 1], arrival[stub + 1] = cost[stub], SEEN
        for i in range(m.first_edge[stub], m.first_edge[stub + 1]):
            edge = &m.edges[i]
            price = cost[stub] + edge.weight * (1 + 2 * max(1 - edge.room, 0))
            if not edge.span & seen and price < cost[edge.end]:
                cost[edge.end], arrival[edge.end] = price, <uint8_t>i
        stub += 1
    m.length[card] = 0
    while stub:
        if arrival[stub] == SEEN:
            stub -= 1
        else:
            m.route[card][m.length[card]] = arrival[stub]
            m.length[card] += 1
            m.edges[arrival[stub]].room -= 1
            stub = lowest_bit(m.edges[arrival[stub]].span)


cdef inline bint is_crowded(const RouteMap* m, int card) noexcept nogil:
    cdef int i
    for i in range(m.length[card]):
        if m.edges[m.route[card][i]].room < 0:
            return True
    return False


cdef void fill_places(RouteMap* m, int edges, Stub* rng) noexcept nogil:
    """Cards take their routes, and the other places get cards that will not be seen again."""
    cdef uint32_t busy[52]
    cdef uint8_t spare[52]
    cdef int card, i, count
    cdef Edge* edge
    for card in range(52):
        busy[card] = m.seen[card]
        for i in range(m.length[card]):
            edge = &m.edges[m.route[card][i]]
            busy[card] |= edge.span
            if edge.place:
                edge.place[0] = <uint8_t>card
    for i in range(edges):
        edge, count = &m.edges[i], 0
        for card in range(52 if edge.place and edge.room else 0):
            if not busy[card] & edge.span:
                spare[count] = <uint8_t>card
                count += 1
        if count:
            edge.place[0] = spare[random_below(rng, count)]
            busy[edge.place[0]] |= edge.span


cdef int fit_unseen(const Stubs* stubs, int seats, Stub* rng, Stacked* stacked) noexcept nogil:
    """Gives 0 once the places are filled, or else how many cards too many the best round had."""
    cdef RouteMap m
    cdef int clashes = build_map(&m, stubs, seats, stacked), edges = m.first_edge[stubs.last + 1]
    cdef int number, i, card, first, excess, fewest = INT32_MAX
    if clashes:
        return MAX_EDGES * clashes
    for number in range(<int>ROUNDS):
        first, excess = random_below(rng, 52), 0
        for i in range(52):
            card = (first + i) % 52
            if not number or is_crowded(&m, card):
                reroute(&m, card)
        for i in range(edges):
            excess += max(-m.edges[i].room, 0)
            m.edges[i].weight += max(-m.edges[i].room, 0)
        if not excess:
            fill_places(&m, edges, rng)
            return 0
        fewest = min(fewest, excess)
    return fewest
