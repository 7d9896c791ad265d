"""The calls that take hole cards and a board."""

cdef enum:
    MOST_TRIALS = 10_000_000  # a second or so, since Ctrl-C cannot stop it

cdef Ranking HOLDEM_RANKING = Ranker(HOLDEM).ranking


cdef inline bint read_holding(
    const uint8_t* hole, int holes, const uint8_t* board, int boards, HandKey* keys
) noexcept nogil:
    """Into two keys. The caller has checked the least of each count."""
    if hole == NULL or (board == NULL and boards) or holes > 6 or boards > MAX_BOARD:
        return False
    if not key_of_cards(T, hole, 1, holes, &keys[0]) or not key_of_cards(T, board, 1, boards, &keys[1]):
        return False
    return not keys[0].mask & keys[1].mask


cdef int rank_omaha(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil:
    cdef HandKey keys[2]
    if holes < 4 or boards < 3 or not read_holding(hole, holes, board, boards, keys):
        return 0
    return with_omaha_flush(T, omaha_unsuited(T, &keys[0], &keys[1]), &keys[0], &keys[1])


cdef int rank_omaha_low(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil:
    cdef HandKey keys[2]
    if holes < 4 or boards < 3 or not read_holding(hole, holes, board, boards, keys):
        return 0
    return T.omaha_low[low_ranks_in(keys[0].mask)][low_ranks_in(keys[1].mask)]


cdef int classify(int kind, const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil:
    """As a batch of one row, which checks the cards."""
    cdef Column columns[7]
    cdef uint16_t found
    cdef int i
    if hole == NULL or board == NULL or holes != 2 or not 3 <= boards <= MAX_BOARD:
        return -1
    for i in range(2 + boards):
        columns[i][0] = min(hole[i] if i < 2 else board[i - 2], <uint8_t>52)  # so that none passes for a pad
    return found if rank_padded_columns(T, NULL, &HOLDEM_RANKING, kind, columns, 2, boards, 1, &found) else -1


cdef int made(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil:
    return classify(MADE_HAND, hole, holes, board, boards)


cdef int draws(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil:
    return classify(DRAW_FLAGS, hole, holes, board, boards)


cdef inline int list_others(uint64_t mask, uint8_t* cards) noexcept nogil:
    """The cards that are not in the mask, in rising order. Gives their count."""
    cdef int card, count = 0
    for card in range(52):
        cards[count] = <uint8_t>card
        count += not mask & T.bit[card]
    return count


cdef inline void shuffle_first(Xoshiro* rng, uint8_t* cards, int count, int first) noexcept nogil:
    cdef int i, other
    for i in range(first):
        other = i + <int>random_below(rng, count - i)
        cards[i], cards[other] = cards[other], cards[i]


cdef inline int rank_with(HandKey board, const uint8_t* hole) noexcept nogil:
    add_to_key(T, &board, hole[0])
    add_to_key(T, &board, hole[1])
    return rank_best_five(T, &T.orders[STANDARD], &board)


cdef double equity(
    const uint8_t* hole, int holes, const uint8_t* board, int boards, int64_t opponents, int64_t trials,
    uint64_t seed
) noexcept nogil:
    cdef HandKey keys[2]
    cdef HandKey river
    cdef Xoshiro rng
    cdef uint8_t cards[52]
    cdef uint8_t own[2]
    cdef int64_t parts = 0
    cdef int i, mine, other, best, tied
    if hole == NULL or holes != 2 or not 0 < opponents < MAX_SEATS or not 0 < trials <= MOST_TRIALS:
        return NAN
    memcpy(own, hole, 2)  # so that the cards which were checked are the ones ranked
    if boards < 0 or not read_holding(own, 2, board, boards, keys):
        return NAN
    cdef int left = list_others(keys[0].mask | keys[1].mask, cards), missing = MAX_BOARD - boards
    seed_xoshiro(&rng, &seed)
    for _ in range(trials):
        shuffle_first(&rng, cards, left, missing + 2 * <int>opponents)
        river = keys[1]
        for i in range(missing):
            add_to_key(T, &river, cards[i])
        mine, best, tied = rank_with(river, own), 0, 1
        for i in range(opponents):
            other = rank_with(river, &cards[missing + 2 * i])
            best, tied = max(best, other), tied + (other == mine)
        parts += POT_PARTS // tied * (mine >= best)
    return <double>parts / <double>(POT_PARTS * trials)


def sample_equity(bytes hole not None, bytes board not None, opponents, trials, seed, /):
    cdef int64_t rivals = clamped(opponents, "opponents"), count = clamped(trials, "trials")
    return equity(hole, len(hole), board, len(board), rivals, count, seed_bits(seed))


cdef int64_t clamped(object number, str name) except? -3:
    """No call takes either end, so a number beyond is refused as it is."""
    return max(-2, min(integer(number, name), INT64_MAX))


cdef uint64_t seed_bits(object seed) except? 0:
    return integer(seed, "seed") % 2**64
