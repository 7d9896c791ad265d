"""Puts the hands on a river in order, so that a sweep can value them all without visiting a matchup.

A hand beats the weight on the levels below its own, less that of the hands which hold either of its
cards. So a sweep adds up the weights by level, and by level and card.

Without a flush, the 16 hands with two given ranks are equally strong. They make one block, whose
rows and columns are added four at a time, and only some 150 pieces are sorted in place of 1,081
hands. A card meets few of the levels, so its sums are kept by bucket: the levels that its rank has.
"""

cdef enum:
    PIECE_BITS = 16  # what is sorted is a rank, above the number of its piece
    DIGIT_BITS = 7
    DIGITS = 1 << DIGIT_BITS
    HIGH_CLUB = 0x000F  # the hands of a block whose high card is a club
    LOW_CLUB = 0x1111
    POCKET_PAIRS = 0x7310


cdef uint64_t deck_without(const HandKey* board) noexcept nogil:
    return RANK_MASK * 0x0001000100010001ULL & ~board.mask


cdef void list_hands(RankPairs* hands, const double* one, const double* other) noexcept nogil:
    """Those that have a weight in either range; all of them, if the ranges are NULL."""
    cdef int high, low, suits, hand, index
    hands.count = 0
    for high in range(13):
        for low in range(high + 1):
            suits = 0xFFFF if low < high else POCKET_PAIRS
            for hand in range(16 if one != NULL else 0):
                if suits >> hand & 1:
                    index = combination_index(4 * high + (hand >> 2), 4 * low + (hand & 3))
                    suits ^= (one[index] + other[index] == 0) << hand
            hands.pairs[hands.count] = RankPair(high, low, suits)
            hands.count += suits != 0


cdef void list_runouts(Runouts* runouts, const HandKey* board, uint64_t live) noexcept nogil:
    """For a flop, a turn or a river."""
    cdef int high, low
    runouts.count = board.count == 5
    for high in range(52 if board.count < 5 else 0):
        for low in range(0 if board.count == 3 else high, high + (board.count == 4)):  # a turn needs one card
            if live & T.bit[high] and live & T.bit[low]:
                runouts.cards[runouts.count][0], runouts.cards[runouts.count][1] = high, low
                runouts.count += 1


cdef HandKey river_of(const HandKey* board, const Runouts* runouts, int number) noexcept nogil:
    cdef HandKey river = board[0]
    cdef int i
    for i in range(5 - board.count):
        add_card(T, &river, runouts.cards[number][i])
    return river


cdef inline void add_piece(
    SortedHands* ranked, uint32_t* keys, int place, int rank, int high, int low, int suits
) noexcept nogil:
    cdef Piece* piece = &ranked.pieces[place]
    piece.first, piece.suits, piece.high, piece.low = high * (high - 1) // 2 + low, suits, high, low
    keys[ranked.blocks + ranked.singles] = rank << PIECE_BITS | place


cdef void cut_pieces(
    SortedHands* ranked, uint32_t* keys, const Order* order, const HandKey* board, const RankPairs* hands
) noexcept nogil:
    cdef uint16_t blocked_high[13]
    cdef uint16_t blocked_low[13]
    cdef uint64_t cards = board.mask
    cdef HandKey seven
    cdef int suited = 0, flushes = 0, shift = 0, rank = 0, board_flush = 0
    cdef int place, suit, suits, singles, hand, high, low, own, i
    memset(blocked_high, 0, sizeof(blocked_high))
    memset(blocked_low, 0, sizeof(blocked_low))
    while cards:
        place = lowest_bit(cards)
        cards &= cards - 1
        blocked_high[place & 15] |= HIGH_CLUB << 4 * (place >> 4)
        blocked_low[place & 15] |= LOW_CLUB << (place >> 4)
    for suit in range(4 if order != NULL else 0):
        suited = bit_count(board.mask >> SUIT_BITS * suit & RANK_MASK)
        if suited >= 3:
            shift = SUIT_BITS * suit
            high, low = HIGH_CLUB << 4 * suit, LOW_CLUB << suit
            flushes = high & low if suited == 3 else high | low
            board_flush = order.by_mask[1][board.mask >> shift & RANK_MASK] if suited == 5 else 0
            break
    seven.count, seven.mask, seven.product = 7, 0, 0
    for i in range(hands.count):
        high, low = hands.pairs[i].high, hands.pairs[i].low
        suits = hands.pairs[i].suits & ~(blocked_high[high] | blocked_low[low])
        if order != NULL:
            seven.key = board.key + T.key[4 * high] + T.key[4 * low]
            rank = board_flush or rank_unsuited(T, order, &seven)
        singles = suits if high == low else suits & flushes
        if suits != singles:
            add_piece(ranked, keys, ranked.blocks, rank, 4 * high, 4 * low, suits ^ singles)
            ranked.blocks += 1
        while singles:
            hand = lowest_bit(singles)
            singles &= singles - 1
            own = rank
            if flushes >> hand & 1:
                cards = board.mask | T.bit[4 * high + (hand >> 2)] | T.bit[4 * low + (hand & 3)]
                own = order.by_mask[1][cards >> shift & RANK_MASK]
            place = MOST_BLOCKS + ranked.singles
            add_piece(ranked, keys, place, own, 4 * high + (hand >> 2), 4 * low + (hand & 3), 0)
            ranked.singles += 1


cdef void sort_by_rank(uint32_t* keys, int count) noexcept nogil:
    """A stable radix sort on the upper 16 bits, as comparisons would mostly wait for mispredictions."""
    cdef uint32_t halfway[COMBINATIONS]
    cdef uint16_t starts[2][DIGITS]
    cdef uint32_t key, digit, low = 0, high = 0
    cdef int i
    memset(starts, 0, sizeof(starts))
    for i in range(count):
        key = keys[i] >> PIECE_BITS
        starts[0][key % DIGITS] += 1
        starts[1][key >> DIGIT_BITS] += 1
    for i in range(DIGITS):
        starts[0][i], low = low, low + starts[0][i]
        starts[1][i], high = high, high + starts[1][i]
    for i in range(count):
        digit = (keys[i] >> PIECE_BITS) % DIGITS
        halfway[starts[0][digit]] = keys[i]
        starts[0][digit] += 1
    for i in range(count):
        digit = halfway[i] >> PIECE_BITS + DIGIT_BITS
        keys[starts[1][digit]] = halfway[i]
        starts[1][digit] += 1


cdef inline int cell_of(int card, int level, int* buckets, int* last_levels) noexcept nogil:
    cdef int rank = card >> 2
    buckets[rank] += last_levels[rank] != level
    last_levels[rank] = level
    return 52 * (buckets[rank] - 1) + card


cdef void sort_river(
    SortedHands* ranked, const Order* order, const HandKey* board, const RankPairs* hands
) noexcept nogil:
    """`ranked.pieces` has room for MOST_PIECES. With no order all hands tie, and any board will do."""
    cdef uint32_t keys[MOST_PIECES]
    cdef Piece* piece
    cdef int buckets[13]
    cdef int last_levels[13]
    cdef int levels = 0, last_rank = -1, rank, i
    ranked.blocks = ranked.singles = ranked.buckets = 0
    cut_pieces(ranked, keys, order, board, hands)
    if order != NULL:
        sort_by_rank(keys, ranked.blocks + ranked.singles)
    memset(buckets, 0, sizeof(buckets))
    memset(last_levels, 0, sizeof(last_levels))
    for i in range(ranked.blocks + ranked.singles):
        rank = keys[i] >> PIECE_BITS
        levels += rank != last_rank
        last_rank = rank
        piece = &ranked.pieces[keys[i] & (1 << PIECE_BITS) - 1]
        piece.level = levels - 1
        piece.high_cell = cell_of(piece.high, levels, buckets, last_levels)
        piece.low_cell = cell_of(piece.low, levels, buckets, last_levels)
    ranked.levels = levels
    for i in range(13):
        ranked.buckets = max(ranked.buckets, buckets[i])


# Cuts a range's weights into slices whose sums are exact.
#
# A sweep subtracts what a hand blocks from the total. If that is nearly all of it, rounding would leave
# noise in place of a small answer or of zero. A slice holds 31 bits of each weight, at the same place in
# all of them, so a double has room for their sum over every hand and runout. Weights of 1 and 0.5 make
# one slice, and most others two or three.
cdef enum:
    SLICE_BITS = 31
    HIGHEST_EXPONENT = 960  # leaves room for the sums of two million boards


cdef double rescale(double* weights) noexcept nogil:
    """Moves the weights clear of overflow and underflow. Returns the power of two that moves them back."""
    cdef int exponent, i
    frexp(active_sweeper().largest_size(weights, COMBINATIONS), &exponent)
    cdef int shift = min(HIGHEST_EXPONENT - exponent, HIGHEST_EXPONENT)
    cdef double factor = ldexp(1, shift), least = ldexp(1, -1073)
    for i in range(COMBINATIONS if shift < 0 else 0):
        if weights[i]:
            weights[i] = max(weights[i], least / factor)  # no hand may drop out of the range
    for i in range(COMBINATIONS):
        weights[i] *= factor
    return 1 / factor


cdef bint cut_slice(double* rest, double* top) noexcept nogil:
    """Moves the top bits of the rescaled weights in `rest` to `top`. False if there are none left."""
    cdef int exponent, i
    cdef bint found = frexp(active_sweeper().largest_size(rest, COMBINATIONS), &exponent) > 0
    # Adding this rounds off all that lies below the slice.
    cdef double rounder = ldexp(1.5, exponent - SLICE_BITS + 52)
    for i in range(COMBINATIONS if found else 0):
        top[i] = (rest[i] + rounder) - rounder
        rest[i] -= top[i]
    return found
