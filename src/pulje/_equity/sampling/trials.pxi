"""Plays random trials, a block at a time and without the GIL."""


cdef class Sampler(Arena):
    """A way to draw hands from the ranges."""

    cdef EquityProblem problem
    cdef uint32_t seats  # a bit for each that has a range
    cdef readonly bint impossible

    def __cinit__(self, EquityProblem problem not None, *rest):
        self.problem = problem

    cdef bint attempt(self, Xoshiro* rng, uint8_t* cards) noexcept nogil:
        """Writes the hands of the ranges in the order of their seats, or gives up on this deal."""
        return True

    def rate(self, int most, /):
        """The share of attempts that are kept, from a fixed series of at most so many."""
        cdef uint8_t cards[52]
        cdef uint64_t seed = 0
        cdef Xoshiro rng
        cdef int tries = 0, kept = 0
        seed_xoshiro(&rng, &seed)
        with nogil:
            while tries < most and kept < 64:
                tries += 1
                kept += self.attempt(&rng, cards)
                if not tries & 0x3FFF:
                    self.problem.check_interrupt()
        return <double>kept / max(tries, 1)


cdef struct TrialBuffers:
    Column dealt[52]  # the ranges' cards, the other hole cards, and the board's
    Column hand[MOST_COLUMNS]
    uint16_t ranks[2][MAX_SEATS][BLOCK]
    uint16_t winners[2][BLOCK]
    DealerState dealer
    Xoshiro rng
    Tally tally
    Score scores[MAX_SEATS]
    uint8_t places[52]  # of each card among the live ones
    int first_column[MAX_SEATS]
    ComboScore combos[COMBINATIONS]


cdef void find_winners(TrialBuffers* scratch, int half, int players) noexcept nogil:
    cdef int16_t best[BLOCK]  # signed, since every processor has a vector maximum for those
    cdef uint16_t bit
    cdef int seat, row
    for row in range(BLOCK):
        best[row] = 1  # above the 0 of a low that does not qualify
        scratch.winners[half][row] = 0
    for seat in range(players):
        for row in range(BLOCK):
            best[row] = max(best[row], <int16_t>scratch.ranks[half][seat][row])
    for seat in range(players):
        bit = <uint16_t>(1 << seat)
        for row in range(BLOCK):
            scratch.winners[half][row] |= bit if <int16_t>scratch.ranks[half][seat][row] == best[row] else 0


cdef void fill_columns(
    Column* to, const uint8_t* known, int known_count, Column* dealt, int count
) noexcept nogil:
    cdef int i
    for i in range(known_count):
        memset(to[i], known[i], BLOCK)
    memcpy(to + known_count, dealt, count * BLOCK)


cdef void start_trials(Sampler draw, TrialBuffers* scratch, uint64_t seed) noexcept:
    cdef const SpotCards* spot = &draw.problem.spot
    cdef int card, seat, i, given = 0
    cdef DealerState* dealer = &scratch.dealer
    for i in range(4 * STREAMS):
        dealer.streams[i & 3][i >> 2] = <uint32_t>split_mix(&seed)
    dealer.spare = split_mix(&seed)
    seed_xoshiro(&scratch.rng, &seed)
    for card in range(52):
        scratch.places[card] = <uint8_t>(card - dealer.gone_count)
        if not spot.live & T.bit[card]:
            dealer.gone[dealer.gone_count] = <uint8_t>card
            dealer.gone_count += 1
    dealer.given = spot.hole_size * bit_count(draw.seats)
    for seat in range(spot.players):
        if draw.seats >> seat & 1:
            scratch.first_column[seat] = given
            given += spot.hole_size
        else:
            scratch.first_column[seat] = dealer.given + dealer.drawn
            dealer.drawn += spot.seats[seat].missing
    dealer.drawn += spot.board_missing
    prepare_tally(&scratch.tally, &spot.game, spot.players)
    open_tally(&scratch.tally, scratch.scores)


cdef int draw_ranges(Sampler draw, TrialBuffers* scratch, int count) except -1 nogil:
    cdef uint8_t cards[52]
    cdef Xoshiro rng = scratch.rng
    cdef int given = scratch.dealer.given, tries = 0, row, i
    cards[given] = 0
    for row in range(BLOCK):  # rows past `count` repeat the last deal
        while row < count and not draw.attempt(&rng, cards):
            tries += 1
            if not tries & 0xFFFF:
                draw.problem.check_interrupt()
        for i in range(0, given, 2):  # an odd one too many is dealt over
            scratch.dealt[i][row] = scratch.places[cards[i]]
            scratch.dealt[i + 1][row] = scratch.places[cards[i + 1]]
    scratch.rng = rng
    return 0


cdef int rank_seats(const SpotCards* spot, TrialBuffers* scratch, int count) except -1 nogil:
    cdef const Kernel* kernel = active_kernel()
    cdef Column* runout = scratch.dealt + scratch.dealer.given + scratch.dealer.drawn - spot.board_missing
    cdef const SeatHands* seat
    cdef int halves = 1 + (spot.game.low != NO_ORDER), player, half
    fill_columns(
        scratch.hand + spot.hole_size, spot.board_cards, spot.board.count, runout, spot.board_missing
    )
    for player in range(spot.players):
        seat = &spot.seats[player]
        fill_columns(
            scratch.hand, seat.cards, seat.known.count, scratch.dealt + scratch.first_column[player],
            seat.missing
        )
        for half in range(halves):
            if rank_columns(
                T, kernel, &spot.game, spot.game.low if half else spot.game.high, scratch.hand,
                spot.hole_size, spot.board.count + spot.board_missing, count, scratch.ranks[half][player]
            ) >= 0:
                raise RuntimeError("a card was dealt twice")
        if player == spot.tracked:
            memcpy(scratch.dealt + 50, scratch.hand, 2 * BLOCK)  # two-card games never deal that many
    for half in range(halves):
        find_winners(scratch, half, spot.players)
    return 0


cdef int play_block(Sampler draw, TrialBuffers* scratch, int count) except -1 nogil:
    cdef const SpotCards* spot = &draw.problem.spot
    cdef const Kernel* kernel = active_kernel()
    cdef int players = spot.players, one, other, row
    cdef ComboScore* combo
    cdef double share
    if scratch.dealer.given:
        draw_ranges(draw, scratch, count)
    if kernel == NULL:
        deal_portably(&scratch.dealer, scratch.dealt)
    else:
        kernel.deal(&scratch.dealer, scratch.dealt)
    rank_seats(spot, scratch, count)
    for row in range(count):
        count_outcome(&scratch.tally, scratch.winners[0][row] | scratch.winners[1][row] << players, 1)
    for row in range(count if spot.tracked >= 0 else 0):
        one, other = scratch.dealt[50][row], scratch.dealt[51][row]
        combo = &scratch.combos[combination_index(one, other)]
        share = share_of(scratch.winners[0][row] | scratch.winners[1][row] << players, players, spot.tracked)
        combo.deals += 1
        combo.shares += share
        combo.squares += share * share
    return 0


def play_trials(Sampler draw not None, uint64_t seed, uint64_t chunk, int count, /):
    """The figures of one chunk of trials, and the combinations' scores as bytes."""
    cdef Arena arena = Arena()
    cdef char* memory = <char*>arena.allocate(sizeof(TrialBuffers) + 64)
    # On a cache line, so that no vector lies across two.
    cdef TrialBuffers* scratch = <TrialBuffers*>(memory + (-<size_t>memory & 63))
    cdef int left = count
    seed = split_mix(&seed) + chunk
    start_trials(draw, scratch, split_mix(&seed))
    with nogil:
        while left > 0:
            play_block(draw, scratch, min(left, <int>BLOCK))
            left -= BLOCK
        close_tally(&scratch.tally)
    figures = listed(count, scratch.scores, draw.problem.spot.players, True)
    cdef bint tracked = draw.problem.spot.tracked >= 0
    return figures, (<char*>scratch.combos)[:sizeof(scratch.combos)] if tracked else None
