"""A spot as the compiled code reads it. What `spots` has checked is checked once more."""

cdef const LookupTables* T = tables()
cdef const Choose* CHOOSE = choose_table()


cdef class Arena:
    """Owns C memory, and frees all of it when the object goes."""

    cdef void* allocate(self, size_t size, bint zeroed=True) except NULL:
        cdef size_t total = size + 2 * sizeof(void*)  # two addresses keep the alignment of `malloc`
        cdef void** block = <void**>(calloc(1, total) if zeroed else malloc(total))
        if block == NULL:
            raise MemoryError
        block[0], self.newest = self.newest, block
        return block + 2

    def __dealloc__(self):
        cdef void** block
        while self.newest != NULL:
            block, self.newest = self.newest, <void**>self.newest[0]
            free(block)


@cython.final
cdef class EquityProblem(Arena):
    def __cinit__(self, Ranker ranker not None, int hole_size, players, board, dead, int tracked):
        cdef SpotCards* spot = &self.spot
        cdef SeatHands* seat
        cdef int board_size = ranker._spec.board_cards, card, i
        players, board = tuple(players), tuple(board)
        spot.game, spot.hole_size, spot.tracked = ranker.ranking, hole_size, tracked
        if board_size not in (0, MAX_BOARD) or len(board) > board_size or not 0 < hole_size <= 7:
            raise ValueError("equity covers games with no board or one of five cards")
        if not sizes_fit(&spot.game, hole_size, board_size) or not 2 <= len(players) <= MAX_SEATS:
            raise ValueError("the game does not allow this spot")
        if not -1 <= tracked < (len(players) if hole_size == 2 else 0):
            raise ValueError("no such seat has combinations")
        spot.players = <int>len(players)
        for card in range(spot.game.lowest_card, 52):
            spot.live |= T.bit[card]
        for card in dead:
            self.take(card)
        spot.board = no_cards()
        for card in board:
            spot.board_cards[spot.board.count] = <uint8_t>self.take(card)
            add_card(T, &spot.board, card)
        spot.board_missing = board_size - spot.board.count
        for i in range(spot.players):
            seat = &spot.seats[i]
            seat.known = no_cards()
            for card in () if isinstance(players[i], (dict, bytes)) else players[i]:
                if seat.known.count == hole_size:
                    raise ValueError("a hand has too many cards")
                seat.cards[seat.known.count] = <uint8_t>self.take(card)
                add_card(T, &seat.known, card)
            seat.missing = hole_size - seat.known.count
            spot.hole_missing += seat.missing
        self.known = not spot.hole_missing
        spot.live_count = bit_count(spot.live)
        if spot.hole_missing + spot.board_missing > spot.live_count:
            raise ValueError("the deck runs out")
        for i in range(spot.players):
            if isinstance(players[i], (dict, bytes)):
                self.read_range(&spot.seats[i], players[i])

    cdef int take(self, int card) except -1:
        if not 0 <= card < 52 or not self.spot.live & T.bit[card]:
            raise ValueError("a card is not in the deck")
        self.spot.live ^= T.bit[card]
        return card

    cdef int read_range(self, SeatHands* seat, object weights) except -1:
        """`weights` are by the combination's index: a dict, or the bytes of a double for each."""
        # Listed in one fixed order, so that a seed's result does not depend on how a range was written.
        cdef double found[COMBINATIONS]
        cdef double weight, largest = 0
        cdef Py_ssize_t index
        cdef int top, second, suits, exponent, high, low
        cdef bint plain = True
        if type(weights) is bytes and len(weights) == sizeof(found):
            memcpy(found, <char*>weights, sizeof(found))
        else:
            memset(found, 0, sizeof(found))
            for index, weight in (<dict?>weights).items():
                if not 0 <= index < COMBINATIONS:
                    raise ValueError("a range holds something other than combinations")
                found[index] = weight
        for high in range(52):
            for low in range(0 if self.spot.live & T.bit[high] else 52):
                if low != high:
                    found[combination_index(high, low)] = 0
        for index in range(COMBINATIONS):
            if not (0 <= found[index] < INFINITY and self.spot.hole_size == 2):
                raise ValueError("a range holds something other than weighted combinations")
            largest = max(largest, found[index])
            plain &= (found[index] == 1) | (found[index] == 0)
        self.weighted |= not plain
        if not largest:
            raise ValueError("a range is empty")
        seat.combos = <Combo*>self.allocate(COMBINATIONS * sizeof(Combo), False)
        frexp(largest, &exponent)
        self.weight_exponent += exponent - 1
        for top in range(13):
            for second in range(top + 1):
                for suits in range(16):
                    high, low = 4 * top + (suits >> 2), 4 * second + (suits & 3)
                    weight = found[combination_index(high, low)] if low < high else 0
                    if weight:
                        weight = weight if exponent == 1 else ldexp(weight, 1 - exponent)
                        seat.combos[seat.combo_count] = Combo(T.bit[high] | T.bit[low], weight, high, low)
                        seat.combo_count += 1
        if plain and 2 * seat.combo_count == self.spot.live_count * (self.spot.live_count - 1):
            seat.combo_count = 0  # any two cards: those can be dealt with the board, and never collide
        self.ranges += seat.combo_count > 0
        return 0

    cdef int check_interrupt(self) except -1 with gil:
        """Long loops come here every few milliseconds."""
        if self.stopped:
            raise InterruptedError("the job was stopped")
        return PyErr_CheckSignals()

    def stop(self):
        """Ends the work on this spot that other threads are doing."""
        self.stopped = True


cdef enum:
    MOST_GROUPS = 18564  # the sets of six ranks


cdef inline uint32_t group_of(const Cursor* cursor) noexcept:
    cdef uint32_t group = 0
    cdef int i
    for i in range(cursor.size):
        group += CHOOSE[0][(cursor.cards[i] >> 2) + i][i + 1]
    return group


def list_range(EquityProblem problem not None, int number, dict sets not None, bint grouped, /):
    """Lists an Omaha range, given as its live hands by weight. `Enumeration` needs them `grouped` by rank."""
    cdef uint32_t starts[MOST_GROUPS + 1]
    cdef HandSet hands
    cdef Cursor cursor
    cdef uint64_t mask
    cdef uint32_t group
    cdef double weight
    cdef int exponent, i
    cdef SeatHands* seat = &problem.spot.seats[number]
    cdef int groups = CHOOSE[0][12 + seat.missing][seat.missing] if grouped else 1
    frexp(max(sets), &exponent)
    memset(starts, 0, (groups + 1) * sizeof(uint32_t))
    for weight, hands in sets.items():
        cursor = start_of(hands)
        starts[1] += 0 if grouped else hands.count
        while grouped and next_hand(CHOOSE, &cursor):
            starts[group_of(&cursor) + 1] += 1
    for i in range(groups):
        starts[i + 1] += starts[i]
    seat.combos = <Combo*>problem.allocate(starts[groups] * sizeof(Combo), False)
    for weight, hands in sets.items():
        problem.weighted |= weight != 1
        cursor, weight = start_of(hands), ldexp(weight, 1 - exponent)
        while next_hand(CHOOSE, &cursor):
            mask, group = 0, group_of(&cursor) if grouped else 0
            for i in range(cursor.size):
                mask |= T.bit[cursor.cards[i]]
            seat.combos[starts[group]] = Combo(mask, weight, 0, 0)
            starts[group] += 1
    seat.combo_count = starts[groups]
    problem.ranges += 1
    problem.weight_exponent += exponent - 1
