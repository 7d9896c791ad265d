"""Checks and ranks a block of hands that lie in columns: first the hole cards, then the board's."""


cdef inline bint key_of_row(
    const LookupTables* t, Column* columns, int cards, int row, uint64_t taken, HandKey* held
) noexcept nogil:
    return key_of_cards(t, &columns[0][row], BLOCK, cards, held) and not held.mask & taken


cdef inline int rank_rows(
    const LookupTables* t, const Ranking* game, int order, Column* columns, int holes, int boards, int count,
    uint16_t* ranks
) noexcept nogil:
    cdef HandKey hole, board
    cdef int row
    for row in range(count):
        if not key_of_row(t, columns, holes, row, game.missing, &hole):
            return row
        if not key_of_row(t, columns + holes, boards, row, game.missing | hole.mask, &board):
            return row
        ranks[row] = <uint16_t>rank_in_order(t, game, order, &hole, &board)
    return -1


cdef inline int rank_whole_rows(
    const LookupTables* t, const Order* order, uint64_t missing, Column* columns, int cards, int count,
    uint16_t* ranks
) noexcept nogil:
    cdef HandKey held
    cdef int row
    for row in range(count):
        if not key_of_row(t, columns, cards, row, missing, &held):
            return row
        ranks[row] = <uint16_t>rank_best_five(t, order, &held)
    return -1


cdef inline int rank_portably(
    const LookupTables* t, const Ranking* game, int order, Column* columns, int holes, int boards, int count,
    uint16_t* ranks
) noexcept nogil:
    # The usual sizes as constants, so that their loops unroll.
    if game.two_from_hole and holes == 4 and boards == 5:
        return rank_rows(t, game, order, columns, 4, 5, count, ranks)
    if not game.two_from_hole and order < BADUGI and holes + boards == 7:
        return rank_whole_rows(t, &t.orders[order], game.missing, columns, 7, count, ranks)
    if not game.two_from_hole and order < BADUGI and holes + boards == 5:
        return rank_whole_rows(t, &t.orders[order], game.missing, columns, 5, count, ranks)
    return rank_rows(t, game, order, columns, holes, boards, count, ranks)


cdef inline void look_up_five(
    const LookupTables* t, const Order* order, const Keys* keys, int count, uint16_t* ranks
) noexcept nogil:
    cdef int different, paired, start, row
    for start in range(0, count, 4):
        for row in range(start, start + 4):
            different = order.by_mask[keys.mask[row] >> 13][keys.mask[row] & RANK_MASK]
            paired = order.paired[keys.position[row] + t.product_offsets[keys.bucket[row]] & LAST_FIVE_SLOT]
            ranks[row] = <uint16_t>(different | paired & -<int>(different == 0))


cdef inline void look_up_sums(
    const uint16_t* offsets, const uint16_t* values, uint32_t last_slot, const Keys* keys, size_t count,
    uint16_t* ranks
) noexcept nogil:
    cdef const uint16_t* position = &keys.position[0]
    cdef const uint16_t* bucket = &keys.bucket[0]
    cdef size_t start, i
    for start in range(0, count, 8):
        for i in range(8):
            ranks[start + i] = values[position[start + i] + offsets[bucket[start + i]] & last_slot]


cdef inline uint64_t cards_in_row(const LookupTables* t, Column* columns, int cards, int row) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int i
    for i in range(cards):
        mask |= t.bit[columns[i][row]]
    return mask


cdef inline void look_up_pairs(
    const LookupTables* t, const Keys* keys, int pairs, int count, uint16_t* ranks
) noexcept nogil:
    cdef const uint16_t* best_by_pair
    cdef uint16_t places[BLOCK]  # not in `ranks`, which may be an array that others can write to
    cdef int best, row, i
    # The table is larger than most caches. With its rows found first, many of them load at once.
    for row in range(count):
        places[row] = t.board_row[keys.position[row] + t.board_offsets[keys.bucket[row]] & LAST_BOARD_SLOT]
    for row in range(count):
        best_by_pair = &t.omaha[places[row]][0]
        best = 0
        for i in range(pairs):
            best = max(best, <int>best_by_pair[keys.pairs[i][row]])
        ranks[row] = <uint16_t>best


cdef inline void add_flushes(
    const LookupTables* t, Column* columns, int holes, int boards, const Keys* keys, int count,
    uint16_t* ranks
) noexcept nogil:
    """Few Omaha hands hold a flush. Adding them afterwards keeps branches out of the main loop."""
    cdef uint64_t rows, suits, hole
    cdef HandKey board
    cdef int flush, start, row, i
    for start in range(0, count, 64):
        rows = keys.flushes[start >> 6]
        while rows:
            row = start + lowest_bit(rows)
            rows &= rows - 1
            board = no_cards()
            for i in range(boards):
                add_card(t, &board, columns[holes + i][row])
            suits = suits_with(board.key, 3)
            hole = cards_in_row(t, columns, holes, row)
            flush = omaha_flush(t, ranks_in_suit(hole, suits), ranks_in_suit(board.mask, suits))
            ranks[row] = <uint16_t>max(<int>ranks[row], flush)


cdef inline void rank_omaha_by_vector(
    const LookupTables* t, const Kernel* kernel, int order, Column* columns, int holes, int boards, int count,
    Keys* keys, uint16_t* ranks
) noexcept nogil:
    cdef uint32_t hole, board
    cdef int row
    if order == EIGHT_OR_BETTER:
        for row in range(count):
            hole = low_ranks_in(cards_in_row(t, columns, holes, row))
            board = low_ranks_in(cards_in_row(t, columns + holes, boards, row))
            ranks[row] = t.omaha_low[hole][board]
        return
    kernel.omaha_keys(t, columns, holes, boards, count, keys)
    if holes == 4:
        look_up_pairs(t, keys, 6, count, ranks)
    else:
        look_up_pairs(t, keys, holes * (holes - 1) // 2, count, ranks)
    add_flushes(t, columns, holes, boards, keys, count, ranks)


cdef inline void drop_high_lows(int order, int count, uint16_t* ranks) noexcept nogil:
    cdef int row
    for row in range(count if order == EIGHT_OR_BETTER else 0):
        ranks[row] = ranks[row] if ranks[row] >= WORST_EIGHT_LOW else 0


cdef inline void fill_last_vector(Column* columns, int width, int count) noexcept nogil:
    """Repeats the first row, so that the last vector holds only valid rows."""
    cdef int i
    for i in range(width if count % STEP else 0):
        memset(&columns[i][count], columns[i][0], whole_steps(count) - count)


cdef inline void rank_by_vector(
    const LookupTables* t, const Kernel* kernel, int order, Column* columns, int cards, int count, Keys* keys,
    uint16_t* ranks
) noexcept nogil:
    cdef const Order* lookups = &t.orders[ACE_TO_FIVE if order == EIGHT_OR_BETTER else order]
    kernel.keys(t, columns, cards, lookups.flush_bits != 0, count, keys)
    if cards == 5:
        look_up_five(t, lookups, keys, count, ranks)
    elif cards == 6:
        look_up_sums(t.six_offsets, lookups.six, LAST_SIX_SLOT, keys, count, ranks)
    else:
        look_up_sums(t.seven_offsets, lookups.seven, LAST_SEVEN_SLOT, keys, count, ranks)
    drop_high_lows(order, count, ranks)


cdef int rank_columns(
    const LookupTables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil:
    """The first bad row, or -1. The game allows these sizes, and `ranks` has room for whole steps."""
    cdef Keys keys
    cdef int steps = whole_steps(count)
    if kernel != NULL and order != BADUGI:
        fill_last_vector(columns, holes + boards, count)
        if kernel.check(columns, holes + boards, game.lowest_card, steps):
            if game.two_from_hole:
                rank_omaha_by_vector(t, kernel, order, columns, holes, boards, steps, &keys, ranks)
            else:
                rank_by_vector(t, kernel, order, columns, holes + boards, steps, &keys, ranks)
            return -1
    # A vector kernel knows only that some row is bad; this finds which.
    return rank_portably(t, game, order, columns, holes, boards, count, ranks)


cdef inline bint padded_key(
    const LookupTables* t, Column* columns, int width, int row, HandKey* held
) noexcept nogil:
    cdef uint8_t cards[MAX_PADDED]
    cdef int count = 0, i
    for i in range(width):
        cards[count] = columns[i][row]
        count += cards[count] != PAD
    return key_of_cards(t, cards, 1, count, held)


cdef inline bint game_allows(
    const Ranking* game, Column* columns, int holes, int boards, int count
) noexcept nogil:
    """What the kernel does not check of padded rows: the deck, and how the cards are shared out."""
    cdef uint8_t sizes[BLOCK]  # the hand's count, and eight times the board's
    cdef uint8_t least = 255, step
    cdef uint64_t seen = 0
    cdef int row, i
    if not game.missing and game.hole_sizes == game.board_sizes == ANY_SIZE:
        return True
    memset(sizes, 0, sizeof(sizes))
    for i in range(holes + boards):
        step = 1 if i < holes else 8
        for row in range(count):
            sizes[row] += step if columns[i][row] != PAD else 0
            least = min(least, columns[i][row])
    for row in range(count):
        seen |= <uint64_t>1 << sizes[row]
    while seen and sizes_fit(game, lowest_bit(seen) & 7, lowest_bit(seen) >> 3):
        seen &= seen - 1
    return not seen and least >= game.lowest_card


cdef int rank_padded_columns(
    const LookupTables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil:
    """`rank_columns`, where any cell may be PAD. There is room for seven columns at least."""
    cdef const Order* lookups = &t.orders[ACE_TO_FIVE if order >= DEUCE_TO_SEVEN else order]
    cdef bint by_vector = not game.two_from_hole and (order < DEUCE_TO_SEVEN or order == EIGHT_OR_BETTER)
    cdef HandKey hole, board
    cdef Keys keys
    cdef int row, i
    by_vector = by_vector and kernel != NULL and holes + boards <= 7
    if by_vector and game_allows(game, columns, holes, boards, count):
        for i in range(holes + boards, 7):
            memset(columns[i], PAD, BLOCK)
        fill_last_vector(columns, 7, count)
        if kernel.padded_keys(t, columns, lookups.flush_bits != 0, whole_steps(count), &keys):
            for row in range(count):
                ranks[row] = rank_either(t, lookups.either, keys.position[row], keys.bucket[row])
            drop_high_lows(order, count, ranks)
            return -1
    for row in range(count):
        if not padded_key(t, columns, holes, row, &hole):
            return row
        if not padded_key(t, columns + holes, boards, row, &board) or not holding_fits(game, hole, board):
            return row
        if order >= MADE_HAND:
            ranks[row] = <uint16_t>(made_of(&hole, &board) if order == MADE_HAND else draws_of(&hole, &board))
        else:
            ranks[row] = <uint16_t>rank_in_order(t, game, order, &hole, &board)
    return -1
