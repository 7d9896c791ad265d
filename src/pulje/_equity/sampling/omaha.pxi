"""Draws a hand from every Omaha range at once, each whole deal as often as its weight says.

Ten hands that are drawn apart miss each other once in a billion tries. So a seat may draw only a *core*:
the few cards of a hand that its range holds most often, such as the two aces. Once all cores are clear of
each other, the rest comes from the cards that are left, and the deal is kept if each hand is in its range
and has that core. Every hand has just one core, and every deal as many ways to be filled, so all is fair.
"""

MOST_LISTED = 400_000  # hands of one range; of a larger one, only the sets that are thin


cdef struct WeightLayer:
    double weight  # as a share of the heaviest
    double reach  # the weight of all hands up to the end of this layer
    const uint64_t* words
    uint64_t* listed  # or NULL, where the set is so dense that a random hand is soon in it
    uint32_t choices


cdef struct WeightLayers:
    WeightLayer* layers
    int count
    int size


cdef struct OmahaSeat:
    WeightLayers cores  # of size 0 if the whole hand is dealt, and the hands themselves if none of it is
    WeightLayers hands
    uint64_t after[52]  # for each card, those that the range holds less often
    int column


cdef inline uint64_t draw_from(const WeightLayers* source, Xoshiro* rng) noexcept nogil:
    cdef const WeightLayer* layer = source.layers
    cdef const WeightLayer* last = layer + source.count - 1
    cdef double place = random_fraction(rng) * last.reach if layer < last else 0
    while layer < last and place >= layer.reach:
        layer += 1
    cdef uint32_t index = random_below(rng, layer.choices)
    if layer.listed != NULL:
        return layer.listed[index]
    while not has_index(layer.words, index):
        index = random_below(rng, layer.choices)
    cdef uint8_t cards[6]
    memset(cards, 51, sizeof(cards))
    return hand_at(CHOOSE, index, source.size, cards)


cdef inline bint is_kept(const WeightLayers* hands, uint64_t hand, Xoshiro* rng) noexcept nogil:
    cdef uint32_t index = index_of(CHOOSE, hand)
    cdef int i
    for i in range(hands.count):
        if has_index(hands.layers[i].words, index):
            return not i or random_fraction(rng) < hands.layers[i].weight
    return False


cdef inline uint64_t filled(
    const OmahaSeat* seat, uint64_t core, uint64_t unseen, Xoshiro* rng
) noexcept nogil:
    """The core with the rest of a hand, or 0 if that has another core or is not kept."""
    cdef uint64_t allowed = unseen, hand = core, bits = 0, card
    cdef int missing = seat.hands.size - seat.cores.size, spare = 0
    while core:
        allowed &= seat.after[lowest_bit(core)]
        core &= core - 1
    while missing:
        if not spare:
            bits, spare = random_bits(rng), 10
        card = <uint64_t>1 << (bits & 63) & unseen
        bits, spare = bits >> 6, spare - 1
        if card & ~allowed:
            return 0
        hand, unseen, missing = hand | card, unseen ^ card, missing - (card != 0)
    return hand if is_kept(&seat.hands, hand, rng) else 0


cdef int fill_layers(Arena memory, WeightLayers* to, dict sets, int size, bint drawn_from) except -1:
    cdef HandSet hands
    cdef WeightLayer* layer
    cdef Cursor cursor
    cdef double reach = 0, heaviest = max(sets), weight
    cdef Py_ssize_t total = sum(map(len, sets.values())), i
    to.layers, to.size = <WeightLayer*>memory.allocate(len(sets) * sizeof(WeightLayer)), size
    for weight in sorted(sets, reverse=True):
        hands = <HandSet?>sets[weight]
        layer = &to.layers[to.count]
        to.count += 1
        reach += weight / heaviest * hands.count
        layer[0] = WeightLayer(weight / heaviest, reach, hands.words, NULL, CHOOSE[0][52][size])
        if drawn_from and (total <= MOST_LISTED or 64 * hands.count <= layer.choices):
            layer.listed, layer.choices = <uint64_t*>memory.allocate(8 * hands.count), <uint32_t>hands.count
            cursor = start_of(hands)
            for i in range(hands.count):
                layer.listed[i] = next_hand(CHOOSE, &cursor)
    return 0


@cython.final
cdef class OmahaSampler(Sampler):
    cdef tuple plans  # they own the sets
    cdef OmahaSeat ranges[MAX_SEATS]
    cdef int count
    cdef uint64_t live

    def __cinit__(self, EquityProblem problem not None, plans):
        cdef int size = problem.spot.hole_size, number, card
        cdef OmahaSeat* seat
        self.plans = tuple([(plan.seat, dict(plan.sets), plan.cores, plan.order) for plan in plans])
        numbers = sorted([plan[0] for plan in self.plans])
        for card in range(52):
            self.live |= <uint64_t>(problem.spot.live & T.bit[card] != 0) << card
        for number, sets, cores, order in self.plans:
            self.seats |= 1u << number
            seat = &self.ranges[self.count]
            self.count += 1
            seat.column = size * numbers.index(number)
            fill_layers(self, &seat.hands, sets, size, cores is None)
            seat.cores.size = size if cores is None else 0
            if cores:
                fill_layers(self, &seat.cores, {1.0: cores}, min(cores.size, size - 1), True)
                for card in range(52):
                    seat.after[card] = sum([1 << later for later in order[order.index(card) + 1:]])

    cdef bint attempt(self, Xoshiro* rng, uint8_t* cards) noexcept nogil:
        cdef uint64_t hands[MAX_SEATS]
        cdef uint64_t unseen = self.live, hand
        cdef const OmahaSeat* seat
        cdef int place, i
        for place in range(self.count):
            seat, hand = &self.ranges[place], 0
            if seat.cores.size:
                hand = draw_from(&seat.cores if seat.cores.count else &seat.hands, rng)
            if hand & ~unseen:
                return False
            hands[place], unseen = hand, unseen ^ hand
        for place in range(self.count):
            seat, hand = &self.ranges[place], hands[place]
            if seat.cores.size < seat.hands.size:
                hand = filled(seat, hand, unseen, rng)
                if not hand:
                    return False
                unseen &= ~hand
            for i in range(seat.hands.size):
                cards[seat.column + i] = <uint8_t>lowest_bit(hand)
                hand &= hand - 1
        return True


def find_cores(list sets not None, /):
    """The cards, those that these hands hold most often first; and the cores of each size from 1."""
    cdef int64_t held[52]
    cdef uint8_t places[52]
    cdef uint8_t cards[52]
    cdef uint64_t* words[6]
    cdef uint64_t by_place, core
    cdef uint32_t index
    cdef HandSet hands
    cdef Cursor cursor
    cdef int size = sets[0].size, i
    cdef list cores = [HandSet(i) for i in range(1, size)]
    memset(held, 0, sizeof(held))
    for hands in sets:
        cursor = start_of(hands)
        while next_hand(CHOOSE, &cursor):
            for i in range(size):
                held[cursor.cards[i]] += 1
        PyErr_CheckSignals()
    order = [card for _, card in sorted([(held[i], i) for i in range(52)], reverse=True)]
    for i in range(52):
        cards[i], places[<int>order[i]] = order[i], i
    for i in range(size - 1):
        words[i] = (<HandSet>cores[i]).words
    for hands in sets:
        cursor = start_of(hands)
        while next_hand(CHOOSE, &cursor):
            by_place = core = 0
            for i in range(size):
                by_place |= <uint64_t>1 << places[cursor.cards[i]]
            for i in range(size - 1):
                core |= <uint64_t>1 << cards[lowest_bit(by_place)]
                by_place &= by_place - 1
                index = index_of(CHOOSE, core)
                words[i][index >> 6] |= <uint64_t>1 << (index & 63)
        PyErr_CheckSignals()
    return order, [(<HandSet>found).counted() for found in cores]
