"""What going all-in gains with each starting hand: counted heads-up, and sampled at a larger table.

_push_game.py explains positions, nodes and the table of payoffs.
"""

from pulje._equity.sampling.xoshiro cimport Xoshiro, random_below, random_fraction, seed_xoshiro

from pulje._cards.card import CARDS_OF
from pulje.solver._push_game import COMBINATIONS_BY_NAME


cdef enum:
    STARTING_HANDS = 169
    PUSH_SEATS = 9
    SPARE_HANDS = 23  # that the cards beside a board make

# By combination.
cdef uint64_t CARD_BITS[COMBINATIONS]
cdef uint8_t STARTING_HAND[COMBINATIONS]
# By starting hand. Twelve is a multiple of each one's number of combinations.
cdef uint16_t COMBINATIONS_IN[STARTING_HANDS][12]


cdef void list_starting_hands():
    for hand, combinations in enumerate(COMBINATIONS_BY_NAME.values()):
        for place, combination in enumerate((combinations * 3)[:12]):
            high, low = CARDS_OF[combination]
            CARD_BITS[combination], STARTING_HAND[combination] = T.bit[high] | T.bit[low], hand
            COMBINATIONS_IN[hand][place] = combination


list_starting_hands()


def count_matchups(threads, /):
    """The boards that one combination of a starting hand wins, ties and loses against all of another."""
    cdef int32_t wins[COMBINATIONS]
    cdef int32_t losses[COMBINATIONS]
    cdef HandKey board = no_cards()
    cdef Matchups matchups = every_hand_against(&board, NULL)
    cdef int boards = binomial(T, 48, 5), hand, own, other
    cdef double[:, :, ::1] counts = np.zeros((3, STARTING_HANDS, STARTING_HANDS))
    run_chunks(lambda chunk: matchups.count(chunk, BOARD_CHUNKS), BOARD_CHUNKS, threads, bool)
    for hand in range(STARTING_HANDS):
        own = COMBINATIONS_IN[hand][0]
        matchups.wins_of(own, wins, losses)
        for other in range(COMBINATIONS):
            if not CARD_BITS[own] & CARD_BITS[other]:
                counts[0, hand, STARTING_HAND[other]] += wins[other]
                counts[1, hand, STARTING_HAND[other]] += boards - wins[other] - losses[other]
                counts[2, hand, STARTING_HAND[other]] += losses[other]
    return counts.base


cdef struct PushDeal:
    Xoshiro rng
    uint64_t board
    uint64_t dealt  # the board too
    short ranks_on_board[COMBINATIONS]
    uint16_t spare[2 * SPARE_HANDS]  # twice over, so that a deal can start at any of them
    int next_spare
    # By position. Ranks are doubled, so that there is always room between two of them.
    int hands[PUSH_SEATS]
    int ranks[PUSH_SEATS]
    double draws[PUSH_SEATS]  # it goes in if this is below its strategy's chance
    # A random combination of each starting hand, for the player who decides. Halves suit vector code.
    int32_t own_ranks[STARTING_HANDS]
    uint32_t own_low_bits[STARTING_HANDS]
    uint32_t own_high_bits[STARTING_HANDS]


cdef inline int any_free_hand(PushDeal* deal) noexcept nogil:
    while CARD_BITS[deal.spare[deal.next_spare]] & deal.dealt:
        deal.next_spare += 1
    deal.next_spare += 1
    return deal.spare[deal.next_spare - 1]


cdef inline void start_deal(PushDeal* deal) noexcept nogil:
    deal.dealt, deal.next_spare = deal.board, random_below(&deal.rng, SPARE_HANDS)


cdef inline void give_hand(PushDeal* deal, int position, int combination) noexcept nogil:
    deal.dealt |= CARD_BITS[combination]
    deal.hands[position] = STARTING_HAND[combination]
    deal.ranks[position] = 2 * deal.ranks_on_board[combination]
    deal.draws[position] = random_fraction(&deal.rng)


cdef void deal_new_board(PushDeal* deal) noexcept nogil:
    cdef HandKey board = no_cards()
    cdef uint8_t deck[52]
    cdef int card, place, hand, combination
    for card in range(52):
        deck[card], place = card, random_below(&deal.rng, card + 1)
        deck[card], deck[place] = deck[place], card
    for place in range(47, 52):
        add_card(T, &board, deck[place])
    for hand in range(SPARE_HANDS):
        combination = combination_index(deck[2 * hand], deck[2 * hand + 1])
        deal.spare[hand] = deal.spare[<int>SPARE_HANDS + hand] = combination
    deal.board = board.mask
    rank_every_hand(&board, deal.ranks_on_board)
    for hand in range(STARTING_HANDS):
        combination = COMBINATIONS_IN[hand][random_below(&deal.rng, 12)]
        deal.own_ranks[hand] = 2 * deal.ranks_on_board[combination]
        deal.own_low_bits[hand] = <uint32_t>CARD_BITS[combination]
        deal.own_high_bits[hand] = CARD_BITS[combination] >> 32


cdef inline int node_after(int node, int position) noexcept nogil:
    """The node on the way to this one that follows the action of an earlier position."""
    return 2 << position | node & (2 << position) - 1


@cython.final
cdef class PushSampler:
    """Deals whole tables. Each deal serves all the starting hands of one player that it does not block."""

    cdef int seats
    cdef const int32_t[::1] choices, first_outcome
    cdef const float[:, ::1] payoffs
    cdef const float[:, ::1] chances  # of the action that leads to a node, by starting hand
    # By node: the combinations that take that action, if they are few enough to deal from; else none.
    cdef uint16_t[:, ::1] ranges
    cdef int32_t[::1] range_sizes

    def __cinit__(self, game, chances):
        cdef int node, combination, size
        self.seats, self.choices, self.chances = game.seats, game.choices, chances
        self.first_outcome, self.payoffs = game.first_outcome, game.narrow_payoffs
        self.ranges = np.empty((len(chances), COMBINATIONS), np.uint16)
        self.range_sizes = np.zeros(len(chances), np.int32)
        for node in game.nodes:
            size = 0
            for combination in range(COMBINATIONS):
                self.ranges[node, size] = combination
                size += self.chances[node, STARTING_HAND[combination]] > 0
            self.range_sizes[node] = size if size < COMBINATIONS // 2 else 0

    cdef float deal_to_reach(self, PushDeal* deal, int node, int position) noexcept nogil:
        """Deals to all but this position. Gives the deal's weight, whose mean is the chance of the node."""
        cdef int other, step, combination, cards_left = 47
        cdef float weight = 1
        start_deal(deal)
        for other in range(position):
            step = node_after(node, other)
            if self.range_sizes[step]:
                combination = self.ranges[step, random_below(&deal.rng, self.range_sizes[step])]
                if CARD_BITS[combination] & deal.dealt:
                    return 0
                give_hand(deal, other, combination)
                weight *= self.chances[step, deal.hands[other]] * self.range_sizes[step]
                weight /= cards_left * (cards_left - 1) // 2
                cards_left -= 2
        for other in range(position):
            step = node_after(node, other)
            if not self.range_sizes[step]:
                give_hand(deal, other, any_free_hand(deal))
                weight *= self.chances[step, deal.hands[other]]
                if not weight:
                    return 0
        for other in range(position + 1, self.seats):
            give_hand(deal, other, any_free_hand(deal))
        return weight

    cdef inline int play_to_end(self, const PushDeal* deal, int node, int first) noexcept nogil:
        cdef int position
        for position in range(first, self.seats):
            node += 1 << position + (
                deal.draws[position] < self.chances[node + (2 << position), deal.hands[position]]
            )
        return node

    cdef inline const float* payoffs_at(self, int end, const int* ranks) noexcept nogil:
        cdef uint32_t live = end ^ 1 << self.seats, rest = live, others
        cdef int outcome = 0, players = bit_count(live), rank
        while rest:
            rank, others, outcome = ranks[lowest_bit(rest)], live, outcome * players
            rest &= rest - 1
            while others:
                outcome += ranks[lowest_bit(others)] < rank
                others &= others - 1
        return &self.payoffs[self.first_outcome[end] + outcome, 0]

    cdef void add_gains(
        self, PushDeal* deal, int node, int position, float weight, float* sums
    ) noexcept nogil:
        """Adds each starting hand's weighted gain to `sums`, and after those its weight."""
        cdef float gains[STARTING_HANDS]
        cdef float steps[3]  # the payoffs just below an opponent's rank, at it and just above it
        cdef int folded = self.play_to_end(deal, node + (1 << position), position + 1)
        cdef int end = self.play_to_end(deal, node + (2 << position), position + 1)
        cdef uint32_t opponents = end ^ 1 << self.seats ^ 1 << position, rest
        cdef uint32_t low_bits = <uint32_t>deal.dealt, high_bits = deal.dealt >> 32
        cdef int hand, step, rank
        deal.ranks[position] = 0
        cdef float share, to_tie, to_win, worst = self.payoffs_at(end, deal.ranks)[position]
        worst -= self.payoffs_at(folded, deal.ranks)[position]
        for hand in range(STARTING_HANDS):
            gains[hand] = worst
        while opponents:
            rank, rest = deal.ranks[lowest_bit(opponents)], opponents
            while rest:  # equal hands are one step
                opponents ^= (rest & -rest) * (deal.ranks[lowest_bit(rest)] == rank)
                rest &= rest - 1
            for step in range(3):
                deal.ranks[position] = rank + step - 1
                steps[step] = self.payoffs_at(end, deal.ranks)[position]
            to_tie, to_win = steps[1] - steps[0], steps[2] - steps[0]
            for hand in range(STARTING_HANDS):
                share = to_tie if deal.own_ranks[hand] == rank else 0
                gains[hand] += to_win if deal.own_ranks[hand] > rank else share
        for hand in range(STARTING_HANDS):
            share = 0 if deal.own_low_bits[hand] & low_bits | deal.own_high_bits[hand] & high_bits else weight
            sums[hand] += share * gains[hand]
            sums[<int>STARTING_HANDS + hand] += share

    cdef void add_play(self, PushDeal* deal, double* totals) noexcept nogil:
        cdef int position
        start_deal(deal)
        for position in range(self.seats):
            give_hand(deal, position, any_free_hand(deal))
        cdef const float* payoffs = self.payoffs_at(self.play_to_end(deal, 1, 0), deal.ranks)
        for position in range(self.seats):
            totals[position] += payoffs[position]

    def sample(self, uint64_t seed, int boards, const double[::1] rates, int plays, /):
        """On each board, `rates` deals for each choice on average, and `plays` whole plays.

        Gives the sums of gains and of weights by choice, and the sum of the plays' payoffs by position.
        """
        cdef float[:, :, ::1] sums = np.zeros((len(self.choices), 2, STARTING_HANDS), np.float32)
        cdef double[::1] totals = np.zeros(self.seats)
        cdef PushDeal deal
        cdef int choice, node, position, _board, _deal
        cdef float weight
        seed_xoshiro(&deal.rng, &seed)
        with nogil:
            for _board in range(boards):
                deal_new_board(&deal)
                position = 0
                for choice in range(self.choices.shape[0]):
                    node = self.choices[choice]
                    while node >= 2 << position:
                        position += 1
                    for _deal in range(<int>(rates[choice] + random_fraction(&deal.rng))):
                        weight = self.deal_to_reach(&deal, node, position)
                        if weight:
                            self.add_gains(&deal, node, position, weight, &sums[choice, 0, 0])
                for _deal in range(plays):
                    self.add_play(&deal, &totals[0])
        return sums.base, totals.base
