"""Each seat's possible hands, in groups that have the same ranks and differ only by suit."""


cdef struct Group:
    uint64_t counts  # of the cards to come, four bits a rank
    int start  # in a range's combinations
    int stop


cdef struct Holding:
    uint64_t mask
    double weight
    uint8_t patterns[4]  # for each suit, which of the group's ranks have it
    uint16_t high  # the ranks, where the board is complete or the game has none
    uint16_t low


cdef int list_dealt_groups(
    uint64_t left, int rank, int missing, uint64_t counts, Group* groups, int count
) noexcept nogil:
    """Appends to `groups`, or only counts if that is NULL."""
    cdef int taken
    if not missing:
        if groups != NULL:
            groups[count].counts = counts
        return count + 1
    for rank in range(rank, 13):
        for taken in range(1, min(missing, <int>(left >> 4 * rank & 15)) + 1):
            count = list_dealt_groups(
                left, rank + 1, missing - taken, counts | <uint64_t>taken << 4 * rank, groups, count
            )
    return count


cdef int list_groups(const SpotCards* spot, const SeatHands* seat, Group* groups) noexcept nogil:
    """Fills `groups`, or only counts if that is NULL."""
    cdef uint64_t counts, last = 0
    cdef int count = 0, i
    if not seat.combo_count:
        return list_dealt_groups(count_by_rank(spot.live), 0, seat.missing, 0, groups, 0)
    for i in range(seat.combo_count):
        if seat.missing == 2:
            counts = (<uint64_t>1 << (seat.combos[i].high & ~3)) + (<uint64_t>1 << (seat.combos[i].low & ~3))
        else:
            counts = count_by_rank(seat.combos[i].mask)
        count += counts != last
        if groups != NULL:
            if counts != last:
                groups[count - 1].counts, groups[count - 1].start = counts, i
            groups[count - 1].stop = i + 1
        last = counts
    return count


cdef int put_suits(
    uint64_t live, uint64_t counts, uint64_t mask, Holding* holdings, int count
) noexcept nogil:
    """Appends every way to take these ranks from the live cards."""
    cdef uint64_t cards, card
    cdef int rank
    if not counts:
        holdings[count].mask, holdings[count].weight = mask, 1
        return count + 1
    rank = lowest_bit(counts) >> 2
    cards = live & 0x0001000100010001ULL << rank
    while cards:
        card = cards & -cards
        cards ^= card
        live ^= card  # a second card of this rank comes from the suits above
        count = put_suits(live, counts - (<uint64_t>1 << 4 * rank), mask | card, holdings, count)
    return count


cdef int list_holdings(
    const LookupTables* t, const SpotCards* spot, const SeatHands* seat, const Group* group, Holding* holdings
) noexcept nogil:
    """At most 4 ** seat.missing of them."""
    cdef Holding* holding
    cdef HandKey hole
    cdef uint64_t patterns
    cdef uint32_t ranks
    cdef int count, i, suit
    if seat.combo_count:
        count = group.stop - group.start
        for i in range(count):
            holdings[i].mask = seat.combos[group.start + i].mask
            holdings[i].weight = seat.combos[group.start + i].weight
    else:
        count = put_suits(spot.live, group.counts, seat.known.mask, holdings, 0)
    for i in range(count):
        holding = &holdings[i]
        if spot.board_missing:
            ranks, patterns = ranks_in(holding.mask ^ seat.known.mask), 0
            while ranks:
                patterns <<= 1
                patterns |= (holding.mask ^ seat.known.mask) >> lowest_bit(ranks) & 0x0001000100010001ULL
                ranks &= ranks - 1
            for suit in range(4):
                holding.patterns[suit] = <uint8_t>(patterns >> 16 * suit)
        else:
            hole = key_of_mask(t, holding.mask)
            holding.high = <uint16_t>rank_holding(t, &spot.game, spot.game.high, hole, spot.board)
            holding.low = 0
            if spot.game.low != NO_ORDER:
                holding.low = <uint16_t>rank_holding(t, &spot.game, spot.game.low, hole, spot.board)
    return count
