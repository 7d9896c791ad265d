"""What going all-in gains with each starting hand. _push_game.py explains positions, nodes and payoffs."""

from pulje._core.lookup cimport key_of_cards
from pulje._equity.sampling.xoshiro cimport Xoshiro, random_below, random_fraction, seed_xoshiro

from pulje.solver._push_game import STARTING_HANDS


cdef enum:
    HANDS = 169
    SPARE_HANDS = 23  # that the cards beside a board make

cdef uint8_t STARTING_HAND[COMBINATIONS]
cdef uint16_t COMBINATIONS_IN[HANDS][12]  # a multiple of each starting hand's number of them
for _hand, _combinations in enumerate(STARTING_HANDS.values()):
    for _place, _key in enumerate((_combinations * 3)[:12]):
        STARTING_HAND[_key], COMBINATIONS_IN[_hand][_place] = _hand, _key


def count_matchups(threads, /):
    """The boards that one combination of a starting hand ties, loses and wins against all of another."""
    cdef int32_t[::1] wins = np.empty(COMBINATIONS, np.int32), losses = wins.copy()
    cdef HandKey board = no_cards()
    cdef Matchups matchups = every_hand_against(&board, NULL)
    cdef double[:, :, ::1] counts = np.zeros((3, HANDS, HANDS))
    cdef int hand, other
    run_chunks(lambda chunk: matchups.count(chunk, BOARD_CHUNKS), BOARD_CHUNKS, threads, bool)
    for hand in range(HANDS):
        matchups.wins_of(COMBINATIONS_IN[hand][0], &wins[0], &losses[0])
        for other in range(COMBINATIONS):
            if not CARD_BITS[COMBINATIONS_IN[hand][0]] & CARD_BITS[other]:
                counts[0, hand, STARTING_HAND[other]] += binomial(T, 48, 5) - wins[other] - losses[other]
                counts[1, hand, STARTING_HAND[other]] += losses[other]
                counts[2, hand, STARTING_HAND[other]] += wins[other]
    return counts.base


@cython.final
cdef class PushSampler:
    """Deals whole tables. Each deal serves all the starting hands of one player that it does not block."""

    cdef int seats
    cdef const int64_t[::1] first_outcome
    cdef const float[:, ::1] payoffs, chances  # by node and starting hand, of the action that leads there
    cdef uint16_t[:, ::1] ranges  # by node: the combinations that take it
    cdef int32_t[::1] range_sizes  # 0 where they are so many that a random hand will do
    cdef Xoshiro rng
    cdef uint64_t board, dealt
    cdef short ranks_on_board[COMBINATIONS]
    cdef uint16_t spare[2 * SPARE_HANDS]  # twice over, so that a deal can start at any of them
    cdef int hands[9]  # by position
    cdef int ranks[9]  # doubled, so that there is always room between two
    cdef double draws[9]  # it goes in if this is below its strategy's chance
    cdef uint32_t own[3][HANDS]  # of a random combination: its rank, and its bits in halves for vector code

    def __cinit__(self, game, chances, uint64_t seed):
        cdef int node, key, size
        self.seats, self.first_outcome, self.payoffs = game.seats, game.first_outcome, game.narrow_payoffs
        self.chances, self.range_sizes = chances, np.zeros(len(chances), np.int32)
        self.ranges = np.empty((len(chances), COMBINATIONS), np.uint16)
        seed_xoshiro(&self.rng, &seed)
        for node in game.nodes:
            size = 0
            for key in range(COMBINATIONS):
                self.ranges[node, size] = key
                size += self.chances[node, STARTING_HAND[key]] > 0
            self.range_sizes[node] = size if size < COMBINATIONS // 2 else 0

    cdef void deal_board(self) noexcept nogil:
        cdef uint8_t deck[52]
        cdef int card, place, key
        cdef HandKey board
        for card in range(52):
            deck[card], place = card, random_below(&self.rng, card + 1)
            deck[card], deck[place] = deck[place], card
        key_of_cards(T, &deck[47], 1, 5, &board)
        rank_every_hand(&board, self.ranks_on_board)
        self.board = board.mask
        for place in range(2 * SPARE_HANDS):
            self.spare[place] = combination_index(deck[2 * place % 46], deck[2 * place % 46 + 1])
        for place in range(HANDS):
            key = COMBINATIONS_IN[place][random_below(&self.rng, 12)]
            self.own[0][place] = 2 * self.ranks_on_board[key]
            self.own[1][place], self.own[2][place] = <uint32_t>CARD_BITS[key], CARD_BITS[key] >> 32

    cdef inline void give_hand(self, int position, int key) noexcept nogil:
        self.dealt |= CARD_BITS[key]
        self.hands[position], self.ranks[position] = STARTING_HAND[key], 2 * self.ranks_on_board[key]
        self.draws[position] = random_fraction(&self.rng)

    cdef float deal_to_reach(self, int node, int position) noexcept nogil:
        """Deals to all but this position. Gives the deal's weight, whose mean is the chance of the node."""
        cdef const uint16_t* spare = &self.spare[random_below(&self.rng, SPARE_HANDS)]
        cdef int other, step, key, cards_left = 47
        cdef float weight = 1
        self.dealt = self.board
        for other in range(position):
            step = 2 << other | node & (2 << other) - 1
            if self.range_sizes[step]:
                key = self.ranges[step, random_below(&self.rng, self.range_sizes[step])]
                if CARD_BITS[key] & self.dealt:
                    return 0
                self.give_hand(other, key)
                weight *= <float>self.range_sizes[step] / binomial(T, cards_left, 2)
                cards_left -= 2
        for other in range(self.seats):
            step = 2 << other | node & (2 << other) - 1
            if other > position or other < position and not self.range_sizes[step]:
                while CARD_BITS[spare[0]] & self.dealt:
                    spare += 1
                self.give_hand(other, spare[0])
                spare += 1
            if other < position:
                weight *= self.chances[step, self.hands[other]]
        return weight

    cdef inline int play_on(self, int node, int first) noexcept nogil:
        """Gives the positions that are in at the end."""
        cdef int turn
        for turn in range(first, self.seats):
            node += 1 << turn + (self.draws[turn] < self.chances[node + (2 << turn), self.hands[turn]])
        return node ^ 1 << self.seats

    cdef inline const float* payoffs_of(self, uint32_t live) noexcept nogil:
        cdef uint32_t rest = live, others
        cdef int outcome = 0, players = bit_count(live), rank
        while rest:
            rank, others, outcome = self.ranks[lowest_bit(rest)], live, outcome * players
            rest &= rest - 1
            while others:
                outcome += self.ranks[lowest_bit(others)] < rank
                others &= others - 1
        return &self.payoffs[self.first_outcome[live] + outcome, 0]

    cdef inline float payoff_with(self, uint32_t live, int position, int rank) noexcept nogil:
        self.ranks[position] = rank
        return self.payoffs_of(live)[position]

    cdef void add_gains(self, int node, int position, float weight, float* sums) noexcept nogil:
        """Adds each starting hand's weighted gain to `sums`, and after those its weight."""
        cdef uint32_t live = self.play_on(node + (2 << position), position + 1), rest = live ^ 1 << position
        cdef uint32_t low_bits = <uint32_t>self.dealt, high_bits = self.dealt >> 32
        cdef float folding = self.payoffs_of(self.play_on(node + (1 << position), position + 1))[position]
        cdef float worst = self.payoff_with(live, position, 0) - folding, losing, to_tie, to_win, share
        cdef float gains[HANDS]
        cdef int hand, other, rank
        memset(gains, 0, sizeof(gains))
        while rest:  # the payoff changes at each rank that an opponent has
            rank = self.ranks[lowest_bit(rest)]
            for other in range(self.seats):
                rest &= ~((self.ranks[other] == rank) << other)
            losing = self.payoff_with(live, position, rank - 1)
            to_tie = self.payoff_with(live, position, rank) - losing
            to_win = self.payoff_with(live, position, rank + 1) - losing
            for hand in range(HANDS):
                share = to_tie if <int>self.own[0][hand] == rank else 0
                gains[hand] += to_win if <int>self.own[0][hand] > rank else share
        for hand in range(HANDS):
            share = 0 if self.own[1][hand] & low_bits | self.own[2][hand] & high_bits else weight
            sums[hand] += share * (worst + gains[hand])
            sums[<int>HANDS + hand] += share

    def sample(self, int boards, const int64_t[::1] nodes, const int64_t[::1] positions, double[::1] deals):
        """Sums of gains and weights, from so many `deals` a board at each node; and mean payoffs."""
        cdef float[:, :, ::1] sums = np.zeros((nodes.shape[0], 2, HANDS), np.float32)
        cdef double[::1] means = np.zeros(self.seats)
        cdef const float* payoffs
        cdef int row, position, _board, _deal
        cdef float weight
        with nogil:
            for _board in range(boards):
                self.deal_board()
                for row in range(nodes.shape[0]):
                    for _deal in range(<int>(deals[row] + random_fraction(&self.rng))):
                        weight = self.deal_to_reach(nodes[row], positions[row])
                        if weight:
                            self.add_gains(nodes[row], positions[row], weight, &sums[row, 0, 0])
                for _deal in range(self.seats):
                    self.deal_to_reach(1, -1)
                    payoffs = self.payoffs_of(self.play_on(1, 0))
                    for position in range(self.seats):
                        means[position] += <double>payoffs[position] / (boards * self.seats)
        return sums.base, means.base
