"""The boards that can follow a postflop spot, and the hands in range on each.

A symmetry is a swap of suits that changes nothing about the spot. Of the cards that the symmetries turn into
one another, only the lowest gets a board.
"""


cdef struct Board:
    BoardHands kernel
    int count[2]  # of hands, before padding
    uint16_t* combos[2]
    uint16_t* parents[2]  # each hand's place on the board before
    uint16_t* lowest[2]  # the first hand that is the same up to the symmetries; NULL if there are none
    size_t before[2]  # the widths of this street's earlier boards
    HandKey cards
    int depth, card  # how many were dealt since the root, and the last
    float odds  # of that card or an equal one, given both hands
    uint32_t symmetries  # a bit for each that is left
    Board* child
    int children
    NodeLock* locks


cdef struct NodeLock:
    const TreeNode* node
    float* strategy
    NodeLock* next


cdef uint8_t HIGH_CARD[COMBINATIONS]
cdef uint8_t LOW_CARD[COMBINATIONS]
for _combo, _cards in enumerate(CARDS_OF):
    HIGH_CARD[<int>_combo], LOW_CARD[<int>_combo] = _cards
cdef uint16_t IN_ORDER[COMBINATIONS + LANES]
IN_ORDER[:] = range(COMBINATIONS + LANES)


def plain_vector(text, /):
    """The weights of a range whose text has only the usual terms, or else None."""
    weights = np.empty(COMBINATIONS)
    cdef double[::1] view = weights
    return weights if type(text) is str and read_plain_range(text, &view[0]) else None


@cython.final
cdef class BoardTree(Arena):
    """`symmetries` has the card that each turns each card into. The first changes nothing."""

    cdef float weights[2][COMBINATIONS]  # each player's sum to 1
    cdef uint8_t maps[24][52]
    cdef Board* boards
    cdef int board_count, widest
    cdef size_t widths[STREETS][2]  # of all the boards of a street
    cdef size_t bytes
    cdef readonly double compatible  # the share of the pairs of hands that have no card in common

    def __cinit__(self, const double[:, ::1] weights not None, board, symmetries):
        cdef uint16_t combos[2][COMBINATIONS]
        cdef double holding[2][52]
        cdef double total, share
        cdef Board ranges
        cdef int player, combo, i
        if weights.shape[0] != 2 or weights.shape[1] != COMBINATIONS or not 0 < len(symmetries) <= 24:
            raise ValueError("the spot is outside its limits")
        for i, symmetry in enumerate(symmetries):
            memcpy(self.maps[i], <const char*>symmetry, 52)
        memset(holding, 0, sizeof(holding))
        read_board(board, False, &ranges.cards)
        self.compatible = 1
        for player in range(2):
            ranges.combos[player], ranges.count[player], ranges.kernel.width[player] = combos[player], 0, 0
            total = 0
            for combo in range(COMBINATIONS):
                combos[player][ranges.count[player]] = <uint16_t>combo
                ranges.count[player] += weights[player, combo] > 0
                total += weights[player, combo]
            for combo in combos[player][:ranges.count[player]]:
                share = self.weights[player][combo] = <float>(weights[player, combo] / total)
                holding[player][HIGH_CARD[combo]] += share
                holding[player][LOW_CARD[combo]] += share
                if player:
                    self.compatible += share * self.weights[0][combo]
        for i in range(52):
            self.compatible -= holding[0][i] * holding[1][i]
        self.bytes = (1, 49, 1 + 49 + 49 * 48)[5 - ranges.cards.count] * sizeof(Board)
        self.boards, self.board_count = <Board*>self.allocate(self.bytes), 1
        self.boards.cards, self.boards.symmetries = ranges.cards, (1u << len(symmetries)) - 1
        self.fill(self.boards, &ranges)
        self.widest = max(self.boards.kernel.width[0], self.boards.kernel.width[1])

    cdef void* counted(self, size_t size) except NULL:
        self.bytes += size
        return self.allocate(size, False)

    cdef int fill(self, Board* board, const Board* parent) except -1:
        cdef uint32_t keys[2][COMBINATIONS + 1]  # the rank, and the place on the parent
        cdef uint16_t places[2][COMBINATIONS]
        cdef WeightedHand* hand
        cdef int player, i, combo, width
        for player in range(2):
            board.count[player] = self.list_hands(board, parent, player, keys[player])
            width = board.kernel.width[player] = ((board.count[player] - 1) // LANES + 1) * LANES
            board.before[player] = self.widths[board.depth][player]
            self.widths[board.depth][player] += width
            board.kernel.hands[player] = <WeightedHand*>self.counted(width * (sizeof(WeightedHand) + 4))
            board.combos[player] = <uint16_t*>(board.kernel.hands[player] + width)
            board.parents[player] = board.combos[player] + width
            for i in range(COMBINATIONS):
                places[player][i] = <uint16_t>width
            for i in range(board.count[player]):
                board.parents[player][i] = <uint16_t>keys[player][i]
                board.combos[player][i] = parent.combos[player][board.parents[player][i]]
                places[player][board.combos[player][i]] = <uint16_t>i
        for player in range(2):
            for i in range(board.count[player]):
                combo, hand = board.combos[player][i], &board.kernel.hands[player][i]
                hand.high, hand.low = 4 * HIGH_CARD[combo], 4 * LOW_CARD[combo]
                hand.same, hand.weight = places[1 - player][combo], self.weights[player][combo]
            for i in range(board.count[player], board.kernel.width[player]):
                width = board.kernel.width[1 - player]
                board.kernel.hands[player][i] = WeightedHand(4 * NO_CARD, 4 * NO_CARD, <uint16_t>width, 0)
                board.parents[player][i] = <uint16_t>parent.kernel.width[player]
        if board.cards.count == 5:
            return self.find_levels(board, keys[0], keys[1])
        for player in range(2 if board.symmetries > 1 else 0):
            board.lowest[player] = <uint16_t*>self.counted(2 * board.count[player] + 2)
            for i in range(board.count[player]):
                board.lowest[player][i] = places[player][self.lowest_combo(board, board.combos[player][i])]
        return self.add_children(board)

    cdef int list_hands(self, const Board* board, const Board* parent, int player, uint32_t* keys) noexcept:
        cdef const Order* order = &T.orders[STANDARD]
        cdef HandKey held
        cdef int i, count = 0
        for i in range(parent.count[player]):
            held = board.cards
            add_card(T, &held, HIGH_CARD[parent.combos[player][i]])
            add_card(T, &held, LOW_CARD[parent.combos[player][i]])
            if bit_count(held.mask) == held.count:
                keys[count] = i | (rank_best_five(T, order, &held) << 16 if held.count == 7 else 0)
                count += 1
        if board.cards.count == 5:
            sort_by_rank(keys, count)
        keys[count] = UINT32_MAX
        return count

    cdef int find_levels(self, Board* board, const uint32_t* one, const uint32_t* other) except -1:
        cdef uint16_t ends[COMBINATIONS][2]
        cdef uint32_t strongest
        cdef int i = 0, j = 0, count = 0
        while i < board.count[0] or j < board.count[1]:
            strongest = min(one[i], other[j]) | 0xFFFF
            while one[i] <= strongest:
                i += 1
            while other[j] <= strongest:
                j += 1
            ends[count][0], ends[count][1] = <uint16_t>i, <uint16_t>j
            count += 1
        count = max(count, 1)  # the last level takes the padding
        for i in range(2):
            ends[count - 1][i] = <uint16_t>board.kernel.width[i]
        board.kernel.levels, board.kernel.level_count = <uint16_t(*)[2]>self.counted(4 * count), count
        memcpy(board.kernel.levels, ends, 4 * count)
        return 0

    cdef int lowest_combo(self, const Board* board, int combo) noexcept:
        cdef int i, lowest = combo, high = HIGH_CARD[combo], low = LOW_CARD[combo]
        for i in range(24):
            if board.symmetries >> i & 1:
                lowest = min(lowest, combination_index(self.maps[i][high], self.maps[i][low]))
        return lowest

    cdef int lowering(self, const Board* board, int card) noexcept:
        """The first symmetry that makes this card as low as it can be."""
        cdef int i, best = 0
        for i in range(24):
            if board.symmetries >> i & 1 and self.maps[i][card] < self.maps[best][card]:
                best = i
        return best

    cdef int add_children(self, Board* board) except -1:
        cdef Board* child
        cdef int card, i
        board.child = &self.boards[self.board_count]
        for card in range(52):
            if not board.cards.mask & T.bit[card] and not self.lowering(board, card):
                child = &board.child[board.children]
                child.depth, child.card, child.cards = board.depth + 1, card, board.cards
                add_card(T, &child.cards, card)
                for i in range(24):
                    child.symmetries |= board.symmetries & <uint32_t>(self.maps[i][card] == card) << i
                equal_cards = bit_count(board.symmetries) // bit_count(child.symmetries)
                child.odds = <float>equal_cards / (48 - board.cards.count)
                board.children += 1
        self.board_count += board.children
        for i in range(board.children):
            self.fill(&board.child[i], board)
        return 0

    cdef Board* board_at(self, int index, int depth) except NULL:
        if not 0 <= index < self.board_count or self.boards[index].depth != depth:
            raise IndexError("the tree has no such board")
        return &self.boards[index]

    def deal(self, int index, int depth, unsigned char card):
        """The board that stands for this one with one more card, and the symmetry that leads there."""
        cdef Board* board = self.board_at(index, depth)
        cdef int i, symmetry = self.lowering(board, card % 52)
        for i in range(board.children):
            if board.child[i].card == self.maps[symmetry][card % 52]:
                return board.child + i - self.boards, (<char*>self.maps[symmetry])[:52]
        raise IndexError("the tree has no such board")
