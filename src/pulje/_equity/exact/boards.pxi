"""Scores every way to finish the board, for hands that are all known, without visiting each.

First the boards are scored by their ranks alone, as if nobody could make a flush: 6,175 sets of
ranks at most, each counted as often as suits can be put on it. Then each suit corrects the
boards on which it gives someone a winning flush. That takes three board cards of the suit, so
no board is corrected twice.
"""

cdef enum:
    RANK_SHIFT = 16  # a best hand is its rank, above a bit for each seat that holds it
    HOLDERS = (1 << RANK_SHIFT) - 1
    MOST_RANK_RUNOUTS = 1287  # five of thirteen ranks
    LANE = 21  # bits enough for the 1,712,304 boards that two hands can get


cdef struct RankRunout:
    uint64_t key
    uint32_t ways  # to give these ranks suits
    uint32_t ranks


cdef struct RankRunouts:
    int counts[MAX_BOARD + 1]
    RankRunout by_size[MAX_BOARD + 1][MOST_RANK_RUNOUTS]


cdef struct Boards:
    Tally tally
    HandKey holes[MAX_SEATS]
    int pair_count
    int pair_columns[MAX_SEATS][15]  # where each two hole cards lie in a row of the Omaha table
    uint32_t best[LAST_BOARD_SLOT + 1]  # by a board's ranks: the best hand without a flush
    uint16_t low_winners[LAST_BOARD_SLOT + 1]
    RankRunouts first
    RankRunouts second


cdef inline uint64_t count_by_rank(uint64_t cards) noexcept nogil:
    """Four bits a rank."""
    cdef uint64_t counts = 0, suit
    cdef int _
    for _ in range(4):
        suit = cards & RANK_MASK
        suit = (suit | suit << 24) & 0x000000FF000000FFULL
        suit = (suit | suit << 12) & 0x000F000F000F000FULL
        suit = (suit | suit << 6) & 0x0303030303030303ULL
        counts += (suit | suit << 3) & 0x1111111111111111ULL
        cards >>= SUIT_BITS
    return counts


cdef inline uint32_t better(uint32_t best, uint32_t rank, int seat) noexcept nogil:
    """The best rank so far, above a bit for each seat that holds it."""
    cdef uint32_t entry = rank << RANK_SHIFT | 1u << seat
    return max(best, entry) | (best | entry) & -<uint32_t>(best >> RANK_SHIFT == rank)


cdef inline uint32_t outcome_of(uint32_t high, uint32_t low, int players) noexcept nogil:
    return high & HOLDERS | (low & HOLDERS if low >> RANK_SHIFT else 0) << players


cdef inline void list_rank_runouts(
    const LookupTables* t, uint64_t counts, int most, RankRunouts* out
) noexcept nogil:
    """Every set of ranks, up to `most` cards, that cards with these counts can make."""
    cdef const RankRunout* shorter
    cdef RankRunout* longer
    cdef uint64_t key
    cdef uint32_t ways
    cdef int rank, left, size, taken, i
    for size in range(MAX_BOARD + 1):
        out.counts[size] = size == 0
    out.by_size[0][0] = RankRunout(0, 1, 0)
    for rank in range(13 if most else 0):
        left = counts >> 4 * rank & 15
        for size in range(most, 0, -1):  # the longest first, while the shorter still lack this rank
            ways = 1
            for taken in range(1, min(left, size) + 1):
                ways = left if taken == 1 else ways * (left - taken + 1) // taken
                key = t.key[4 * rank] * taken
                shorter, longer = out.by_size[size - taken], out.by_size[size] + out.counts[size]
                for i in range(out.counts[size - taken]):
                    longer[i].key = shorter[i].key + key
                    longer[i].ways = shorter[i].ways * ways
                    longer[i].ranks = shorter[i].ranks | 1u << rank
                out.counts[size] += out.counts[size - taken]


cdef inline uint64_t in_lane(uint32_t winners, uint64_t ways) noexcept nogil:
    """Heads-up, the three outcomes are counted side by side in one register, and not through memory."""
    return ways << LANE * ((winners & 3) - 1)


cdef inline void count_lanes(Tally* tally, uint64_t lanes, int64_t sign) noexcept nogil:
    cdef int winners
    for winners in range(1, 4):
        tally.counts[winners] += sign * <int64_t>(lanes >> LANE * (winners - 1) & (1u << LANE) - 1)


cdef inline void find_pair_columns(const LookupTables* t, int players, Boards* boards) noexcept nogil:
    cdef uint64_t first, second
    cdef int seat
    for seat in range(players):
        boards.pair_count = 0
        first = boards.holes[seat].mask
        while first:
            second = first & first - 1
            while second:
                boards.pair_columns[seat][boards.pair_count] = (
                    t.pair_column[lowest_bit(first) & 15][lowest_bit(second) & 15]
                )
                boards.pair_count += 1
                second &= second - 1
            first &= first - 1


cdef inline uint32_t best_of_pairs(
    const LookupTables* t, const Boards* boards, int players, uint32_t place
) noexcept nogil:
    cdef const uint16_t* row = t.omaha[t.board_row[place]]
    cdef uint32_t best = 0, rank
    cdef int seat, i
    for seat in range(players):
        rank = 0
        for i in range(boards.pair_count):
            rank = max(rank, <uint32_t>row[boards.pair_columns[seat][i]])
        best = better(best, rank, seat)
    return best


cdef inline uint32_t best_low(
    const LookupTables* t, const SpotCards* spot, Boards* boards, HandKey board
) noexcept nogil:
    cdef uint32_t best = 0
    cdef int seat
    for seat in range(spot.players):
        best = better(best, rank_holding(t, &spot.game, spot.game.low, boards.holes[seat], board), seat)
    return best & HOLDERS if best >> RANK_SHIFT else 0


cdef inline void score_any_row(
    const LookupTables* t, const SpotCards* spot, Boards* boards, RankRunout start, const RankRunout* ends,
    int count
) noexcept nogil:
    cdef const uint16_t* seven = &t.orders[spot.game.high].seven[0]
    cdef uint32_t best, rank, place, low = 0
    cdef uint64_t key
    cdef int i, seat
    for i in range(count):
        key = start.key + ends[i].key
        place = slot(t.board_offsets, key) & LAST_BOARD_SLOT
        if spot.game.two_from_hole:
            best = best_of_pairs(t, boards, spot.players, place)
        else:
            best = 0
            for seat in range(spot.players):
                rank = seven[slot(t.seven_offsets, key + boards.holes[seat].key) & LAST_SEVEN_SLOT]
                best = better(best, rank, seat)
        if spot.game.low != NO_ORDER:
            low = best_low(t, spot, boards, HandKey(key, start.ranks | ends[i].ranks, 0, MAX_BOARD))
            boards.low_winners[place] = <uint16_t>low
        boards.best[place] = best
        count_outcome(&boards.tally, best & HOLDERS | low << spot.players, start.ways * ends[i].ways)


cdef inline void score_plain_row(
    const LookupTables* t, const SpotCards* spot, Boards* boards, int players, RankRunout start,
    const RankRunout* ends, int count
) noexcept nogil:
    """`score_any_row` for hold'em between two or three, with nothing left to decide in the loop."""
    cdef const uint16_t* seven = &t.orders[spot.game.high].seven[0]
    cdef uint64_t keys[3]
    cdef uint64_t lanes = 0
    cdef uint32_t ranks[3]
    cdef uint32_t top, winners, place
    cdef int i, seat
    for seat in range(players):
        keys[seat] = start.key + boards.holes[seat].key
    for i in range(count):
        top = winners = 0
        for seat in range(players):
            ranks[seat] = seven[slot(t.seven_offsets, keys[seat] + ends[i].key) & LAST_SEVEN_SLOT]
            top = max(top, ranks[seat])
        for seat in range(players):
            winners |= <uint32_t>(ranks[seat] == top) << seat
        place = slot(t.board_offsets, start.key + ends[i].key) & LAST_BOARD_SLOT
        boards.best[place] = top << RANK_SHIFT | winners
        if players == 2:
            lanes += in_lane(winners, ends[i].ways)
        else:
            boards.tally.counts[winners] += start.ways * ends[i].ways
    count_lanes(&boards.tally, lanes, start.ways)


cdef void score_by_ranks(
    const LookupTables* t, const SpotCards* spot, Boards* boards, uint64_t live, Score* scores
) noexcept nogil:
    """Fills `boards.best` for the hands in `boards.holes`, and scores as if there were no flushes."""
    # Long runouts are a set of low ranks and a set of high ones, so that both lists stay short.
    cdef uint64_t counts = count_by_rank(live), low_ranks = 0xFFFFFF if spot.board_missing > 2 else 0
    cdef bint plain = not spot.game.two_from_hole and spot.game.low == NO_ORDER
    cdef const RankRunout* starts
    cdef const RankRunout* ends
    cdef RankRunout start
    cdef int size, start_count, end_count, i
    open_tally(&boards.tally, scores)
    if spot.game.two_from_hole:
        find_pair_columns(t, spot.players, boards)
    list_rank_runouts(t, counts & low_ranks, spot.board_missing if low_ranks else 0, &boards.first)
    list_rank_runouts(t, counts & ~low_ranks, spot.board_missing, &boards.second)
    for size in range(spot.board_missing + 1):
        starts, start_count = boards.first.by_size[size], boards.first.counts[size]
        ends = boards.second.by_size[spot.board_missing - size]
        end_count = boards.second.counts[spot.board_missing - size]
        if start_count > end_count:
            starts, start_count, ends, end_count = ends, end_count, starts, start_count
        for i in range(start_count):
            start = starts[i]
            start.key += spot.board.key
            start.ranks |= ranks_in(spot.board.mask)
            if plain and spot.players == 2:
                score_plain_row(t, spot, boards, 2, start, ends, end_count)
            elif plain and spot.players == 3:
                score_plain_row(t, spot, boards, 3, start, ends, end_count)
            else:
                score_any_row(t, spot, boards, start, ends, end_count)
    close_tally(&boards.tally)


cdef inline void give_to_flush_heads_up(
    const LookupTables* t, const Boards* boards, uint32_t flush, uint64_t key, const RankRunout* others,
    int count, uint64_t* lost, uint64_t* won
) noexcept nogil:
    cdef uint64_t ways, moved = 0, lanes = 0
    cdef uint32_t best
    cdef int i
    for i in range(count):
        best = boards.best[slot(t.board_offsets, key + others[i].key) & LAST_BOARD_SLOT]
        ways = others[i].ways & -<uint32_t>(best < flush)
        lanes += in_lane(best, ways)
        moved += ways
    lost[0] += lanes
    won[0] += in_lane(flush, moved)


cdef inline void give_to_flush(
    const LookupTables* t, const SpotCards* spot, Boards* boards, uint32_t flush, uint64_t key,
    const RankRunout* others, int count
) noexcept nogil:
    """Takes each board from its winners by rank, unless they beat the flush."""
    cdef uint32_t place, best, low
    cdef int64_t ways, moved = 0
    cdef int i
    if spot.game.low == NO_ORDER:
        for i in range(count):
            best = boards.best[slot(t.board_offsets, key + others[i].key) & LAST_BOARD_SLOT]
            ways = others[i].ways & -<uint32_t>(best < flush)
            boards.tally.counts[best & HOLDERS] -= ways
            moved += ways
        boards.tally.counts[flush & HOLDERS] += moved
        return
    for i in range(count):
        place = slot(t.board_offsets, key + others[i].key) & LAST_BOARD_SLOT
        if boards.best[place] < flush:
            low = boards.low_winners[place] << spot.players
            count_outcome(&boards.tally, boards.best[place] & HOLDERS | low, -<int64_t>others[i].ways)
            count_outcome(&boards.tally, flush & HOLDERS | low, others[i].ways)


cdef void correct_for_suit(
    const LookupTables* t, const SpotCards* spot, Boards* boards, const uint64_t* holes, uint64_t live,
    int suit, Score* scores
) noexcept nogil:
    """What flushes in this suit add to the scores by rank, and take from them."""
    cdef const uint16_t* flushes = t.orders[spot.game.high].by_mask[1]
    cdef uint64_t in_suit = <uint64_t>RANK_MASK << SUIT_BITS * suit
    cdef uint32_t shown = spot.board.mask >> SUIT_BITS * suit & RANK_MASK, board, best
    cdef uint32_t held[MAX_SEATS]
    cdef int needs[MAX_SEATS]  # cards of the suit still to come, for a flush
    cdef int drawing[MAX_SEATS]
    cdef int fewest = MAX_BOARD + 1, on_board = bit_count(shown), count, other_count, seat, size, i, j
    cdef bint heads_up = spot.players == 2 and spot.game.low == NO_ORDER
    cdef uint64_t key, lost = 0, won = 0
    cdef const RankRunout* suited
    cdef const RankRunout* others
    open_tally(&boards.tally, scores)
    for seat in range(spot.players):
        held[seat] = holes[seat] >> SUIT_BITS * suit & RANK_MASK
        needs[seat] = 5 - bit_count(held[seat]) - on_board
        if spot.game.two_from_hole:
            needs[seat] = 3 - on_board if held[seat] & held[seat] - 1 else MAX_BOARD + 1
        fewest = min(fewest, max(needs[seat], 0))
    if fewest > spot.board_missing:
        return
    list_rank_runouts(t, count_by_rank(live & in_suit), spot.board_missing, &boards.first)
    list_rank_runouts(t, count_by_rank(live & ~in_suit), spot.board_missing - fewest, &boards.second)
    for size in range(fewest, spot.board_missing + 1):
        suited, others = boards.first.by_size[size], boards.second.by_size[spot.board_missing - size]
        other_count, count = boards.second.counts[spot.board_missing - size], 0
        for seat in range(spot.players):
            drawing[count] = seat
            count += needs[seat] <= size
        for i in range(boards.first.counts[size]):
            board, best = shown | suited[i].ranks, 0
            for j in range(count):
                seat = drawing[j]
                if spot.game.two_from_hole:
                    best = better(best, omaha_flush(t, held[seat], board), seat)
                else:
                    best = better(best, flushes[held[seat] | board], seat)
            key = spot.board.key + suited[i].key
            if heads_up:
                give_to_flush_heads_up(t, boards, best, key, others, other_count, &lost, &won)
            else:
                give_to_flush(t, spot, boards, best, key, others, other_count)
    if heads_up:
        count_lanes(&boards.tally, lost, -1)
        count_lanes(&boards.tally, won, 1)
    close_tally(&boards.tally)
