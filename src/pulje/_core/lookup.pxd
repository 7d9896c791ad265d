# The lookup tables, and the way from checked cards to a rank. A function here trusts its caller to have
# checked the cards. They are inline because they run once a hand in other modules' loops.

from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t


cdef extern from "tables.h" nogil:
    ctypedef struct Order "pulje_order":
        uint16_t by_mask[2][8192]
        uint16_t paired[8192]
        uint16_t six[32768]
        uint16_t seven[65536]
        uint16_t either[98304]
        uint64_t flush_bits

    ctypedef struct LookupTables "pulje_tables":
        uint16_t omaha[8450][96]
        uint64_t key[64]
        uint64_t bit[64]
        uint8_t prime[64]
        uint8_t rank_letter[128]
        uint8_t suit_letter[128]
        uint32_t multiplier
        uint16_t product_offsets[1024]
        uint16_t six_offsets[8192]
        uint16_t seven_offsets[8192]
        Order orders[5]
        uint16_t badugi[8192]
        uint16_t board_offsets[8192]
        uint16_t board_row[16384]
        uint8_t pair_column[16][16]
        uint16_t omaha_low[256][256]
        uint32_t choose[54][8]

    uint16_t rank_either "pulje_rank_either"(
        const LookupTables*, const uint16_t*, uint32_t place, uint32_t bucket
    )
    int lowest_bit "pulje_lowest_bit"(uint64_t bits)
    void prefetch "pulje_prefetch"(const void* address)
    int bit_count "pulje_bit_count"(uint64_t bits)


# Numbered as in pulje._orders.ORDERS.
cdef extern from "orders.h":
    enum:
        STANDARD "PULJE_STANDARD"
        ACE_TO_FIVE "PULJE_ACE_TO_FIVE"
        DEUCE_TO_SEVEN "PULJE_DEUCE_TO_SEVEN"
        BADUGI "PULJE_BADUGI"
        EIGHT_OR_BETTER "PULJE_EIGHT_OR_BETTER"

# The values are in pulje._base.limits.
cdef extern from "base_limits.h":
    enum:
        MAX_SEATS "PULJE_MAX_SEATS"
        MAX_PAYERS "PULJE_MAX_PAYERS"
        MAX_RAISES "PULJE_MAX_RAISES"
        MAX_HOLE "PULJE_MAX_HOLE"
        MAX_BOARD "PULJE_MAX_BOARD"
        MAX_PADDED "PULJE_MAX_PADDED"
        COMBINATIONS "PULJE_COMBINATIONS"
        POT_PARTS "PULJE_POT_PARTS"
        WHOLE_RATE "PULJE_WHOLE_RATE"
    const long long MAX_CHIPS "PULJE_MAX_CHIPS"


cdef enum:
    NO_ORDER = -1
    RANK_MASK = 0x1FFF  # a bit for each rank
    SUIT_BITS = 16  # in a mask of cards
    # The fields of a key.
    BUCKET_SHIFT = 24
    BUCKET_MASK = 0x1FFF
    SUIT_COUNTS_SHIFT = 48
    # The last slot of each perfect hash.
    LAST_FIVE_SLOT = 0x1FFF
    LAST_BOARD_SLOT = 0x3FFF
    LAST_SIX_SLOT = 0x7FFF
    LAST_SEVEN_SLOT = 0xFFFF
    ANY_SIZE = 0xFF  # as a ranking's sizes: 0 to 7 cards
    WORST_EIGHT_LOW = 6120  # 8-7-6-5-4, the 56th best in ace-to-five


# Some cards, in the three forms that the tables are indexed by. See _tablegen/hashing.py.
cdef struct HandKey:
    uint64_t key
    uint64_t mask
    uint32_t product  # read for five cards only; it wraps beyond
    int count


# What ranking needs of a GameSpec.
cdef struct Ranking:
    int high
    int low
    bint two_from_hole
    int lowest_card
    uint64_t missing  # the cards that the deck lacks
    uint64_t hole_sizes  # a bit for each count allowed
    uint64_t board_sizes
    uint64_t total_sizes


cdef inline int combination_index(int one, int other) noexcept nogil:
    """As in pulje._cards.card."""
    cdef int high = max(one, other)
    return high * (high - 1) // 2 + min(one, other)


cdef inline uint32_t binomial(const LookupTables* t, int n, int k) noexcept nogil:
    """For n up to 53, where k or n - k is below 8."""
    return t.choose[n][min(k, n - k)] if 0 <= k <= n else 0


cdef inline HandKey no_cards() noexcept nogil:
    cdef HandKey held
    held.key = held.mask = 0
    held.product = 1
    held.count = 0
    return held


cdef inline void add_card(const LookupTables* t, HandKey* held, size_t card) noexcept nogil:
    held.key += t.key[card]
    held.mask |= t.bit[card]
    held.product *= t.prime[card]
    held.count += 1


cdef inline int card_at(int place) noexcept nogil:
    """The card that has this bit of a mask."""
    return (place & 15) << 2 | place >> 4


cdef inline HandKey key_of_mask(const LookupTables* t, uint64_t mask) noexcept nogil:
    cdef HandKey held = no_cards()
    while mask:
        add_card(t, &held, card_at(lowest_bit(mask)))
        mask &= mask - 1
    return held


cdef inline bint key_of_cards(
    const LookupTables* t, const uint8_t* cards, size_t stride, int count, HandKey* held
) noexcept nogil:
    """The one function here that checks. False if a card is out of range or repeated."""
    cdef uint64_t total = 0  # of the cards' bits: it is their union only if none comes twice
    cdef size_t card
    cdef int i
    held[0] = no_cards()
    for i in range(count):
        card = cards[i * stride]
        if card > 51:
            return False
        total += t.bit[card]
        add_card(t, held, card)
    return total == held.mask


cdef inline bint sizes_fit(const Ranking* game, int hole, int board) noexcept nogil:
    return game.hole_sizes >> hole & game.board_sizes >> board & game.total_sizes >> (hole + board & 63) & 1


cdef inline bint holding_fits(const Ranking* game, HandKey hole, HandKey board) noexcept nogil:
    if hole.mask & board.mask or (hole.mask | board.mask) & game.missing:
        return False
    return sizes_fit(game, hole.count, board.count)


cdef inline uint32_t ranks_in(uint64_t mask) noexcept nogil:
    mask |= mask >> 2 * SUIT_BITS
    return (mask | mask >> SUIT_BITS) & RANK_MASK


cdef inline uint64_t suits_with(uint64_t key, uint64_t cards) noexcept nogil:
    """The top bit of each suit's count that has reached `cards`."""
    return (key + ((8 - cards) * 0x1111 << SUIT_COUNTS_SHIFT)) & (<uint64_t>0x8888 << SUIT_COUNTS_SHIFT)


cdef inline uint32_t ranks_in_suit(uint64_t mask, uint64_t suits) noexcept nogil:
    """The ranks in the first suit that `suits_with` found."""
    return mask >> 4 * (lowest_bit(suits) - SUIT_COUNTS_SHIFT - 3) & RANK_MASK


cdef inline uint32_t slot(const uint16_t* offsets, uint64_t key) noexcept nogil:
    return <uint32_t>key + offsets[key >> BUCKET_SHIFT & BUCKET_MASK]


cdef inline uint32_t product_slot(const LookupTables* t, uint32_t product) noexcept nogil:
    cdef uint32_t mixed = product * t.multiplier
    return (mixed >> 9) + t.product_offsets[mixed >> 22] & LAST_FIVE_SLOT


cdef inline int rank_five(
    const LookupTables* t, const Order* order, bint suited, uint32_t ranks, uint32_t product
) noexcept nogil:
    # Half of all hands hold a pair, so reading both costs less than a branch.
    cdef int different = order.by_mask[suited][ranks]
    cdef int paired = order.paired[product_slot(t, product)]
    return different | paired & -<int>(different == 0)


cdef inline int rank_unsuited(const LookupTables* t, const Order* order, const HandKey* held) noexcept nogil:
    """The best five of five to seven cards, were their suits mixed."""
    if held.count == 7:
        return order.seven[slot(t.seven_offsets, held.key) & LAST_SEVEN_SLOT]
    if held.count == 6:
        return order.six[slot(t.six_offsets, held.key) & LAST_SIX_SLOT]
    return rank_five(t, order, False, ranks_in(held.mask), held.product)


cdef inline int rank_best_five(const LookupTables* t, const Order* order, const HandKey* held) noexcept nogil:
    # Seven cards with a flush hold neither a full house nor four of a kind.
    cdef uint64_t suits = suits_with(held.key, 5) & order.flush_bits
    if suits:
        return order.by_mask[1][ranks_in_suit(held.mask, suits)]
    return rank_unsuited(t, order, held)


cdef inline int rank_badugi(const LookupTables* t, uint64_t mask) noexcept nogil:
    # Grows the list of subsets that share no rank and no suit, a card at a time.
    cdef uint32_t subsets[16]  # ranks in the low bits, suits above
    cdef uint32_t card
    cdef int count = 1, best = 0, place, i
    subsets[0] = 0
    while mask:
        place = lowest_bit(mask)
        mask &= mask - 1
        card = 1u << (place & 15) | 0x10000u << (place >> 4)
        for i in range(count):
            if not subsets[i] & card:
                subsets[count] = subsets[i] | card
                best = max(best, <int>t.badugi[subsets[count] & RANK_MASK])
                count += 1
    return best


cdef inline int try_every_flush(const LookupTables* t, uint32_t hole, uint32_t board) noexcept nogil:
    cdef const uint16_t* flush = t.orders[STANDARD].by_mask[1]
    cdef uint32_t two, three, rest, a, b, c
    cdef int best = 0
    # Each loop takes the lowest bit that the loop outside it left.
    while hole & hole - 1:
        rest = hole & hole - 1
        while rest:
            two = hole & -hole | rest & -rest
            a = board
            while a:
                b = a & a - 1
                while b:
                    c = b & b - 1
                    while c:
                        three = a & -a | b & -b | c & -c
                        best = max(best, <int>flush[two | three])
                        c &= c - 1
                    b &= b - 1
                a &= a - 1
            rest &= rest - 1
        hole &= hole - 1
    return best


cdef inline uint32_t drop_lowest_beyond(uint32_t ranks, int keep) noexcept nogil:
    """Without its lowest rank, if it has more than `keep`."""
    cdef uint32_t rest = ranks
    cdef int _
    for _ in range(keep):
        rest &= rest - 1
    return ranks & ranks - (rest != 0)


cdef inline int omaha_flush(const LookupTables* t, uint32_t hole, uint32_t board) noexcept nogil:
    """The best flush from two of the hole ranks and three of the board's, all in one suit."""
    cdef uint32_t run = (hole | board) << 1 | (hole | board) >> 12
    run &= run >> 1
    if run & run >> 2 & run >> 3:  # five in a row: the highest cards may not be the best
        return try_every_flush(t, hole, board)
    board = drop_lowest_beyond(drop_lowest_beyond(board, 3), 3)
    hole = drop_lowest_beyond(drop_lowest_beyond(hole, 2), 2)
    while drop_lowest_beyond(hole, 2) != hole:
        hole &= hole - 1
    return t.orders[STANDARD].by_mask[1][hole | board]


cdef inline const uint16_t* omaha_row(const LookupTables* t, uint64_t board_key) noexcept nogil:
    return t.omaha[t.board_row[slot(t.board_offsets, board_key) & LAST_BOARD_SLOT]]


cdef inline int best_in_row(
    const LookupTables* t, const uint16_t* row, uint64_t hole, int count
) noexcept nogil:
    cdef int ranks[6]
    cdef int best = 0, i, j
    for i in range(count):
        ranks[i] = lowest_bit(hole) & 15
        hole &= hole - 1
        for j in range(i):
            best = max(best, <int>row[t.pair_column[ranks[i]][ranks[j]]])
    return best


cdef inline int omaha_unsuited(
    const LookupTables* t, const HandKey* hole, const HandKey* board
) noexcept nogil:
    cdef const uint16_t* row = omaha_row(t, board.key)
    if hole.count == 4:  # a constant, so that the loops unroll
        return best_in_row(t, row, hole.mask, 4)
    return best_in_row(t, row, hole.mask, hole.count)


cdef inline int with_omaha_flush(
    const LookupTables* t, int best, const HandKey* hole, const HandKey* board
) noexcept nogil:
    cdef uint64_t suits = suits_with(board.key, 3) & suits_with(hole.key, 2)
    if suits:
        return max(best, omaha_flush(t, ranks_in_suit(hole.mask, suits), ranks_in_suit(board.mask, suits)))
    return best


cdef inline uint32_t low_ranks_in(uint64_t mask) noexcept nogil:
    cdef uint32_t ranks = ranks_in(mask)
    return (ranks << 1 | ranks >> 12) & 0xFF


cdef inline int rank_in_order(
    const LookupTables* t, const Ranking* game, int order, const HandKey* hole, const HandKey* board
) noexcept nogil:
    cdef HandKey both
    cdef int rank
    if game.two_from_hole:
        if order == EIGHT_OR_BETTER:
            return t.omaha_low[low_ranks_in(hole.mask)][low_ranks_in(board.mask)]
        return with_omaha_flush(t, omaha_unsuited(t, hole, board), hole, board)
    if order == BADUGI:
        return rank_badugi(t, hole.mask | board.mask)
    both.key, both.mask = hole.key + board.key, hole.mask | board.mask
    both.product, both.count = hole.product * board.product, hole.count + board.count
    if order != EIGHT_OR_BETTER:
        return rank_best_five(t, &t.orders[order], &both)
    rank = rank_unsuited(t, &t.orders[ACE_TO_FIVE], &both)
    return rank if rank >= WORST_EIGHT_LOW else 0


cdef inline int rank_holding(
    const LookupTables* t, const Ranking* game, int order, HandKey hole, HandKey board
) noexcept nogil:
    """The rank in the game's high or low order; 0 where no low qualifies."""
    # By address from here: a call that copies a struct just written has to wait for the writes.
    return rank_in_order(t, game, order, &hole, &board)
