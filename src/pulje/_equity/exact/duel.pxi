"""Two players with two cards each, as two vectors of weights: what `Sweep` and `Matchups` work on."""


@cython.final
cdef class Duel:
    cdef int runouts_of_matchup(self) noexcept nogil:
        return ways_to_choose(bit_count(self.deck) - 4, 5 - self.board.count)

    def figures(self, bint whole, /):
        """What `Enumeration.count` gives for the whole job."""
        cdef ComboScore combos[COMBINATIONS]
        cdef Score scores[2]
        cdef double deals = 0, ties = 0, weight
        cdef int scored = self.tracked == 1, i
        memset(scores, 0, sizeof(scores))
        for i in range(COMBINATIONS):
            weight = self.own[i]
            combos[i].deals = weight * (self.met[i] * self.scale)
            combos[i].shares = weight * ((self.wins[i] + self.ties[i] / 2) * self.scale) * POT_PARTS
            combos[i].squares = 0
            deals += combos[i].deals
            ties += weight * (self.ties[i] * self.scale)
            scores[scored].wins += weight * (self.wins[i] * self.scale)
            scores[1 - scored].wins += weight * (self.losses[i] * self.scale)
        for i in range(2):
            scores[i].ties, scores[i].parts = ties, ties * (POT_PARTS // 2)
        figures = listed(deals, scores, 2, whole)
        return figures, (<char*>combos)[:sizeof(combos)] if self.tracked >= 0 else None


cdef void weigh_seat(const Spot* spot, const Seat* seat, double* weights) noexcept nogil:
    cdef uint64_t cards = spot.live | seat.known.mask, mask
    cdef int high, low, i
    for i in range(seat.combo_count):
        weights[combination_index(seat.combos[i].high, seat.combos[i].low)] = seat.combos[i].weight
    for high in range(0 if seat.combo_count else 52):
        for low in range(high):
            mask = T.bit[high] | T.bit[low]
            weights[combination_index(high, low)] = not (mask & ~cards or seat.known.mask & ~mask)


def is_duel(EquityProblem layout not None, /):
    cdef const Spot* spot = &layout.spot
    if spot.players != 2 or spot.hole_size != 2 or spot.board.count + spot.board_missing != 5:
        return False
    return not spot.game.two_from_hole and spot.game.low == NO_ORDER


def duel_of(EquityProblem layout not None, /):
    if not is_duel(layout):
        raise ValueError("this spot is no duel")
    cdef const Spot* spot = &layout.spot
    cdef Duel duel = Duel()
    cdef int scored = spot.tracked == 1
    duel.order = &T.orders[spot.game.high]
    duel.board, duel.live, duel.tracked = spot.board, spot.live, spot.tracked
    duel.deck = spot.live | spot.seats[0].known.mask | spot.seats[1].known.mask
    weigh_seat(spot, &spot.seats[scored], duel.own)
    weigh_seat(spot, &spot.seats[1 - scored], duel.against)
    list_hands(&duel.hands, duel.own, duel.against)
    duel.scale = rescale(duel.against)
    return duel


cdef Duel every_hand_against(const HandKey* board, const double* weights):
    """In hold'em. The weights are checked, or NULL for any hand."""
    cdef Duel duel = Duel()
    cdef int i
    duel.order = &T.orders[STANDARD]
    duel.board, duel.tracked, duel.shares_only = board[0], -1, True
    duel.deck = duel.live = deck_without(board)
    list_hands(&duel.hands, NULL, NULL)
    for i in range(COMBINATIONS):
        duel.own[i] = duel.against[i] = 1
    duel.scale = 1
    if weights != NULL:
        memcpy(duel.against, weights, sizeof(duel.against))
        duel.scale = rescale(duel.against)
    return duel
