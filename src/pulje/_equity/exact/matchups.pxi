"""Two ranges before the flop: on how many boards each hand beats each other one.

As in `boards`, the boards are first scored by their ranks alone, and each suit then corrects those on which
it makes a flush. But here a board is scored for all matchups at once. The first step tells only 91 kinds of
hands apart, and a suit only 338, so these are small tables, and a matchup is the sum of five cells.
"""

cdef enum:
    NO_SUIT = 4  # the count by ranks
    RANKS_WIDTH = 96
    PATTERNS = 243  # a hand holds none, one or two of each of a board's five ranks


cdef struct HandKinds:
    uint8_t rank_pair[KINDS]
    uint16_t suited[KINDS]  # a mask of ranks
    uint8_t offsuit[13][WIDTH]  # how many of each rank
    uint64_t keys[RANK_PAIRS]
    uint16_t of_hand[5][COMBINATIONS]  # by suit
    uint64_t masks[COMBINATIONS]


# One chunk's work on one suit.
cdef struct SuitCount:
    const Order* order
    const Sweeper* sweeper
    WinTable* total
    int suit, kinds, width
    int turn, turns  # boards are shared out in turns
    int left[13]  # the cards of each rank outside the suit
    int16_t choices[13][5][3][WIDTH]  # ways to deal [rank][so many], when [the hand holds so many], by kind
    int16_t possible[WIDTH]  # 0 for a kind that needs a card which is gone
    int16_t flushes[WIDTH]
    int ranks[5]  # the ranks that the board gets outside the suit
    int copies[5]
    int16_t ways[PATTERNS][WIDTH]
    int room  # boards that the 16-bit counts can still take
    int16_t wins[KINDS][WIDTH]
    int16_t losses[KINDS][WIDTH]


cdef HandKinds K


cdef void list_kinds() noexcept nogil:
    cdef int hand = 0, high, low, suit, card, top, second, pair, kind
    cdef bint top_in, second_in
    for high in range(52):
        for low in range(high):
            top, second = high >> 2, low >> 2
            pair = top * (top + 1) // 2 + second
            K.keys[pair], K.masks[hand] = T.key[high] + T.key[low], T.bit[high] | T.bit[low]
            for suit in range(5):
                top_in, second_in = high & 3 == suit, low & 3 == suit
                if top_in and second_in:
                    kind = RANK_PAIRS + 169 + pair - top
                elif top_in or second_in:
                    kind = RANK_PAIRS + (13 * top + second if top_in else 13 * second + top)
                else:
                    kind = pair
                K.of_hand[suit][hand], K.rank_pair[kind] = kind, pair
                K.suited[kind] = top_in << top | second_in << second
                for card in range(13):
                    K.offsuit[card][kind] = (card == top and not top_in) + (card == second and not second_in)
            hand += 1


list_kinds()


cdef inline int suit_of(uint64_t cards, int suit) noexcept nogil:
    return cards >> SUIT_BITS * suit & RANK_MASK if suit != NO_SUIT else 0


cdef void start_count(SuitCount* count, uint64_t deck, int suit) noexcept nogil:
    cdef int16_t ways[5]
    cdef int rank, copies, held, kind
    count.suit, count.room = suit, INT16_MAX
    count.kinds, count.width = (RANK_PAIRS, RANKS_WIDTH) if suit == NO_SUIT else (KINDS, WIDTH)
    for rank in range(13):
        count.left[rank] = bit_count(deck >> rank & 0x0001000100010001ULL) - (suit_of(deck, suit) >> rank & 1)
        for copies in range(1, 5):
            for held in range(5):
                ways[held] = binomial(T, count.left[rank] - held, copies)
            for held in range(3):
                for kind in range(count.width):
                    count.choices[rank][copies][held][kind] = ways[held + K.offsuit[rank][kind]]


cdef void flush_counts(Matchups job, SuitCount* count) noexcept nogil:
    cdef int one, other
    with job.lock:
        for one in range(count.kinds):
            for other in range(count.kinds):
                count.total.over[one][other] += count.wins[one][other] + count.losses[other][one]
    memset(count.wins, 0, count.kinds * sizeof(count.wins[0]))
    memset(count.losses, 0, count.kinds * sizeof(count.losses[0]))
    count.room = INT16_MAX


cdef const int16_t* ways_against(SuitCount* count, int own, int different, uint8_t* known) noexcept nogil:
    """For each kind of opponent, the boards with these ranks that the two hands leave."""
    cdef const int16_t* factor
    cdef int pattern = 0, kind, i
    for i in range(different):
        pattern = 3 * pattern + K.offsuit[count.ranks[i]][own]
    cdef int16_t* ways = count.ways[pattern]
    if not known[pattern]:
        known[pattern] = True
        memcpy(ways, count.possible, count.width * sizeof(int16_t))
        for i in range(different):
            factor = count.choices[count.ranks[i]][count.copies[i]][K.offsuit[count.ranks[i]][own]]
            for kind in range(count.width):
                ways[kind] *= factor[kind]
    return ways


cdef void score_all_kinds(SuitCount* count, uint64_t key, int different) noexcept nogil:
    cdef int16_t by_ranks[RANK_PAIRS]
    cdef int16_t before[WIDTH]
    cdef int16_t after[WIDTH]
    cdef uint8_t known[PATTERNS]
    cdef HandKey seven
    cdef int kind
    seven.count, seven.mask, seven.product = 7, 0, 0
    for kind in range(RANK_PAIRS):
        seven.key = key + K.keys[kind]
        by_ranks[kind] = rank_unsuited(T, count.order, &seven)
    memset(before, 0, sizeof(before))
    memset(after, 0, sizeof(after))
    memset(known, 0, sizeof(known))
    if count.suit == NO_SUIT:  # a correction too: of all hands tying
        memcpy(after, by_ranks, sizeof(by_ranks))
    else:
        for kind in range(KINDS):
            before[kind] = by_ranks[K.rank_pair[kind]]
        for kind in range(KINDS):
            after[kind] = max(before[kind], count.flushes[kind])
    for kind in range(count.kinds):
        if after[kind] != before[kind]:
            count.sweeper.recount(
                kind, count.width, before, after, ways_against(count, kind, different, known),
                count.wins[kind], count.losses[kind]
            )


cdef inline bint takes_turn(SuitCount* count) noexcept nogil:
    count.turn = (count.turn + 1) % count.turns
    return count.turn == 0


cdef void deal_ranks(
    Matchups job, SuitCount* count, uint64_t key, int missing, int different, int boards
) noexcept nogil:
    """Fills the board from outside the suit, with rising ranks. So many `boards` have those so far."""
    cdef int rank, copies
    if not missing and (count.suit != NO_SUIT or takes_turn(count)):
        if boards > count.room:
            flush_counts(job, count)
        count.room -= boards
        score_all_kinds(count, key, different)
    for rank in range(count.ranks[different - 1] + 1 if different else 0, 13 if missing else 0):
        for copies in range(1, min(missing, count.left[rank]) + 1):
            count.ranks[different], count.copies[different] = rank, copies
            deal_ranks(
                job, count, key + copies * T.key[4 * rank], missing - copies, different + 1,
                boards * binomial(T, count.left[rank], copies)
            )


cdef void deal_suit(Matchups job, SuitCount* count) noexcept nogil:
    """Gives the board each set of the suit's cards with which it has three or more."""
    cdef int left = suit_of(job.deck, count.suit), shown = suit_of(job.board.mask, count.suit)
    cdef int missing = 5 - job.board.count, dealt, kind, rank, flush
    cdef uint64_t key
    for dealt in range(left + 1):
        if dealt & ~left or bit_count(dealt) > missing:
            continue
        if count.suit != NO_SUIT and (bit_count(shown | dealt) < 3 or not takes_turn(count)):
            continue
        for kind in range(count.kinds):
            flush = shown | dealt | K.suited[kind]
            count.possible[kind] = not K.suited[kind] & (dealt | ~left)
            count.flushes[kind] = 0
            if count.possible[kind] and bit_count(flush) >= 5:
                count.flushes[kind] = count.order.by_mask[1][flush]
        key = job.board.key
        for rank in range(13):
            key += T.key[4 * rank] * (dealt >> rank & 1)
        deal_ranks(job, count, key, missing - bit_count(dealt), 0, 1)
    flush_counts(job, count)


@cython.final
cdef class Matchups(HeadsUp):
    cdef int prepare(self) except -1:
        cdef int suit, other
        self.tables = <WinTable*>self.allocate(5 * sizeof(WinTable))
        self.alike[NO_SUIT] = NO_SUIT
        for suit in range(4):
            for other in range(suit, -1, -1):
                if suit_of(self.deck, other) == suit_of(self.deck, suit):
                    if suit_of(self.board.mask, other) == suit_of(self.board.mask, suit):
                        self.alike[suit] = other
        return 0

    def count(self, int chunk, int chunks, /):
        cdef Arena memory = Arena()
        cdef SuitCount* count = <SuitCount*>memory.allocate(sizeof(SuitCount))
        cdef int suit
        with nogil:
            count.order, count.sweeper, count.turns = self.order, active_sweeper(), chunks
            for suit in range(5):
                if self.alike[suit] == suit:
                    count.total, count.turn = &self.tables[suit], chunk
                    start_count(count, self.deck, suit)
                    deal_suit(self, count)

    cdef void wins_of(self, int hand, int32_t* wins, int32_t* losses) noexcept nogil:
        """The boards that a hand wins and loses against each other. Nonsense where the two cannot meet."""
        cdef int32_t column[KINDS]
        cdef const int32_t* row
        cdef const WinTable* table
        cdef int suit, own, other
        memset(wins, 0, COMBINATIONS * sizeof(int32_t))
        memset(losses, 0, COMBINATIONS * sizeof(int32_t))
        for suit in range(5):
            table, own = &self.tables[self.alike[suit]], K.of_hand[suit][hand]
            row = table.over[own]
            for other in range(KINDS):
                column[other] = table.over[other][own]
            for other in range(COMBINATIONS):
                wins[other] += row[K.of_hand[suit][other]]
                losses[other] += column[K.of_hand[suit][other]]

    cdef void finish(self) noexcept nogil:
        cdef int32_t wins[COMBINATIONS]
        cdef int32_t losses[COMBINATIONS]
        cdef double weight, won, tied, lost
        cdef uint64_t gone
        cdef int boards = self.runouts_of_matchup(), hand, other
        for hand in range(COMBINATIONS):
            if not self.own[hand] or K.masks[hand] & ~self.deck:
                continue
            self.wins_of(hand, wins, losses)
            won = tied = lost = 0
            gone = K.masks[hand] | ~self.deck
            for other in range(COMBINATIONS):
                weight = 0 if K.masks[other] & gone else self.against[other]
                won += weight * wins[other]
                lost += weight * losses[other]
                tied += weight * (boards - wins[other] - losses[other])
            self.wins[hand], self.ties[hand], self.losses[hand] = won, tied, lost
            self.met[hand] = won + tied + lost
