"""Collects who did what in a replay, and where the betting ended. batches.py has the rows' NumPy types."""

cdef enum:
    NO_CARD = 255  # fills up the eight bytes of a row's cards


cdef enum:  # what a player may have a chance to do, as in CHANCES
    VPIP, THREE_BET, RFI, STEAL, FOLD_TO_STEAL, SQUEEZE, FOLD_TO_THREE_BET, FOUR_BET
    CBET, FOLD_TO_CBET, TURN_CBET, FOLD_TO_TURN_CBET, CHECK_RAISE
    CHANCES


cdef struct ActionCounts:  # from the flop on
    uint16_t aggressive
    uint16_t calls
    uint16_t folds


cdef packed struct SeatRow:
    uint8_t cards[8]
    uint8_t board[8]
    double share  # of the pot, that the seat put in
    ActionCounts counts
    uint16_t raises_preflop
    uint8_t seat
    uint8_t chances[CHANCES][2]  # whether it could, and whether it did
    uint8_t pfr
    uint8_t saw_flop
    uint8_t in_position
    uint8_t showdown
    uint8_t won


# Amounts are in chips.
cdef packed struct ActionRow:
    int64_t amount
    int64_t total
    int64_t to_call
    int64_t pot
    int64_t stack
    uint8_t cards[8]
    uint8_t board[8]
    uint8_t seat
    uint8_t street
    uint8_t kind


cdef inline void copy_cards(uint8_t* row, const CardRow* cards) noexcept:
    memset(row, NO_CARD, 8)
    memcpy(row, cards.at, cards.count)


cdef inline bint is_raise(int kind) noexcept:
    return kind == BET or kind == RAISE or kind == COMPLETE


cdef list known_cards(const CardRow* cards, int count):
    """The first so many, or None where one is unknown."""
    cdef int i
    cdef list first = [cards.at[i] for i in range(min(count, cards.count))]
    return None if len(first) < count or <int>UNKNOWN in first else first


@cython.final
@cython.no_gc
cdef class StatsCollector:
    """Takes a fresh replay through its actions, as far as they are legal. No caller ever holds one."""

    cdef Replay replay
    cdef bytearray rows  # None unless a row is wanted for each action
    cdef int raises  # of the first round's first bet, which is a blind, a completion or a bet
    cdef int last_street  # with any betting
    cdef int bets  # and raises, on that street
    cdef bint is_called  # the last of those
    cdef bint faces_steal, faces_cbet  # with only folds since a steal, or no raise since a c-bet
    cdef ActionCounts counts[MAX_SEATS]
    # Sets of seats.
    cdef uint32_t could[CHANCES]
    cdef uint32_t did[CHANCES]
    cdef uint32_t late, blinds, pfr, opener, in_position, checked, folded_first, folded
    cdef uint32_t aggressor  # who may c-bet on the next street
    cdef uint32_t may_cbet  # on this one

    def __cinit__(self, Replay replay not None, bint with_rows, uint32_t late, uint32_t blinds):
        """`late` has a bit for each seat that can steal, and `blinds` for each that can be stolen from."""
        cdef Py_ssize_t i
        self.replay, self.late, self.blinds = replay, late, blinds
        if with_rows:
            self.rows = bytearray()
            self.keep_forced_bets()
        for i in range(replay.actions.count):
            if not self.follow(replay.actions.items[i]):
                break

    cdef int keep_forced_bets(self) except -1:
        cdef ActionRow row
        cdef const Action* entry
        cdef int64_t stacks[MAX_SEATS]
        cdef size_t i
        stacks = self.replay.start
        memset(&row, 0, sizeof(row))
        memset(row.cards, NO_CARD, 8)
        memset(row.board, NO_CARD, 8)
        row.pot = self.replay.table.pot
        for i in range(self.replay.action_log.count):
            row.pot -= self.replay.action_log.entries[i].amount  # what is left is the house's
        for i in range(self.replay.action_log.count):
            entry = &self.replay.action_log.entries[i]
            row.seat, row.kind, row.stack = entry.seat, entry.kind, stacks[entry.seat]
            row.amount = entry.amount
            row.total = entry.amount if entry.kind != ANTE else 0
            self.rows += (<char*>&row)[:sizeof(row)]
            row.pot += entry.amount
            stacks[entry.seat] -= entry.amount
        return 0

    cdef int follow(self, Action action) except -1:
        """Gives whether the action was legal."""
        cdef const PlayState* t = &self.replay.table
        cdef bint is_turn = action.kind in (BRING_IN, CHECK_OR_CALL, RAISE, FOLD)
        if not is_turn and (self.rows is None or action.kind not in (DISCARD, SHOW, MUCK)):
            return self.replay.advance(1) is None
        cdef size_t logged = self.replay.action_log.count
        cdef int seat = action.seat
        cdef int64_t least, most
        cdef bint has_turn = is_turn and t.phase == BETTING
        cdef bint may_raise = has_turn and not raise_bounds(t, &least, &most)
        cdef uint32_t active = t.active
        cdef ActionRow row
        row.seat, row.pot, row.stack = seat, t.pot, t.stacks[seat]
        cdef int64_t bet = t.bets[seat], paid = t.paid[seat]
        row.to_call = min(t.round.price - t.bets[seat], t.stacks[seat]) if has_turn else 0
        memset(row.cards, NO_CARD, 8)
        copy_cards(row.board, &t.boards[t.run])
        if self.replay.advance(1) is not None:
            return False
        # The table logs no check, and a muck for a fold, by a seat with nobody left to bet against.
        cdef const Action* entry = &self.replay.action_log.entries[logged]
        cdef bint is_logged = self.replay.action_log.count > logged
        row.kind = FOLD if action.kind == FOLD else entry.kind if is_logged else CHECK
        row.amount = t.paid[seat] - paid
        row.total = entry.amount if is_raise(row.kind) else bet + row.amount
        if is_logged:
            copy_cards(row.cards, &entry.cards)
        if is_turn and is_logged and entry.kind != MUCK and entry.street != self.last_street:
            self.start_street(entry.street, seat, active)
        row.street = entry.street if row.kind == DISCARD else self.last_street
        if is_turn:
            self.count_turn(seat, row.kind, may_raise, row.stack > 0 and is_logged)
        if self.rows is not None:
            self.rows += (<char*>&row)[:sizeof(row)]
        return True

    cdef void start_street(self, int street, int first, uint32_t active) noexcept:
        self.may_cbet = self.aggressor if street == self.last_street + 1 and street <= 2 else 0
        self.last_street, self.bets, self.checked, self.aggressor, self.faces_cbet = street, 0, 0, 0, False
        while street == 1 and active:
            self.in_position = bit(first_from(active, first))
            active &= ~self.in_position

    cdef bint chance(self, int what, uint32_t own, bint could, bint did) noexcept:
        """Notes a chance if there is one, and gives whether it was taken."""
        self.could[what] |= own if could else 0
        self.did[what] |= own if could and did else 0
        return could and did

    cdef void count_turn(self, int seat, int kind, bint may_raise, bint is_choice) noexcept:
        if kind == FOLD:
            self.folded |= bit(seat)
            self.folded_first |= 0 if self.last_street else bit(seat)
        if kind == BRING_IN or not is_choice:
            return
        if self.last_street:
            self.count_postflop(seat, kind, may_raise or is_raise(kind))
        else:
            self.count_preflop(bit(seat), kind, may_raise or is_raise(kind))

    cdef void count_preflop(self, uint32_t own, int kind, bint may_raise) noexcept:
        cdef bint raises = is_raise(kind), folds = kind == FOLD
        cdef uint32_t decided = self.could[<int>VPIP]
        cdef bint is_first_in = may_raise and not decided & ~self.folded
        self.chance(VPIP, own, True, raises or kind == CALL)
        self.chance(RFI, own, is_first_in, raises)
        self.chance(FOLD_TO_STEAL, own, self.faces_steal and own & self.blinds & ~decided != 0, folds)
        if not folds:
            self.faces_steal = False
        self.faces_steal |= self.chance(STEAL, own, is_first_in and own & self.late != 0, raises)
        self.chance(THREE_BET, own, may_raise and self.raises == 1, raises)
        self.chance(SQUEEZE, own, may_raise and self.raises == 1 and self.is_called, raises)
        self.chance(FOLD_TO_THREE_BET, own, self.raises == 2 and own == self.opener, folds)
        self.chance(FOUR_BET, own, may_raise and self.raises == 2, raises)
        self.is_called = kind == CALL or self.is_called and not raises
        if raises:
            self.pfr, self.aggressor = self.pfr | own, own
            self.opener = self.opener if self.raises else own
            self.raises += kind == RAISE

    cdef void count_postflop(self, int seat, int kind, bint may_raise) noexcept:
        cdef uint32_t own = bit(seat)
        cdef bint raises = is_raise(kind), on_flop = self.last_street == 1
        cdef bint may_cbet = may_raise and own == self.may_cbet and not self.bets
        self.chance(FOLD_TO_CBET if on_flop else FOLD_TO_TURN_CBET, own, self.faces_cbet, kind == FOLD)
        self.chance(CHECK_RAISE, own, may_raise and self.checked & own != 0, raises)
        self.chance(CBET if on_flop else TURN_CBET, own, may_cbet, raises)
        self.checked = self.checked | own if kind == CHECK else self.checked & ~own
        if raises:
            self.bets, self.faces_cbet, self.aggressor = self.bets + 1, may_cbet, own if may_cbet else 0
        self.counts[seat].aggressive += raises
        self.counts[seat].calls += kind == CALL
        self.counts[seat].folds += kind == FOLD

    cdef uint32_t all_but(self, uint32_t folded) noexcept:
        """The seats that played on; none where one was left alone. A muck at the showdown is no fold."""
        cdef uint32_t stayed = bit(self.replay.table.setup.seats) - 1 & ~folded
        return stayed if several(stayed) else 0

    def action_rows(self):
        return b"" if self.rows is None else bytes(self.rows)

    def seat_rows(self):
        cdef const PlayState* t = &self.replay.table
        cdef SeatRow rows[MAX_SEATS]
        cdef SeatRow* row
        cdef Pots pots
        cdef int seat, what
        cdef int64_t total = 0
        self.replay.find_pots(&pots)
        for seat in range(t.setup.seats):
            total += self.replay.spent(&pots, seat)
        for seat in range(t.setup.seats):
            row = &rows[seat]
            copy_cards(row.cards, &t.hole[seat])
            copy_cards(row.board, &t.boards[0])
            row.share = <double>self.replay.spent(&pots, seat) / total if total else 0
            row.seat, row.counts, row.raises_preflop = seat, self.counts[seat], self.raises
            for what in range(<int>CHANCES):
                row.chances[what][0] = self.could[what] >> seat & 1
                row.chances[what][1] = self.did[what] >> seat & 1
            row.pfr, row.in_position = self.pfr >> seat & 1, self.in_position >> seat & 1
            row.saw_flop = t.street > 0 and self.all_but(self.folded_first) >> seat & 1
            row.showdown = self.all_but(self.folded) >> seat & 1
            row.won = t.stacks[seat] > self.replay.start[seat] - self.replay.spent(&pots, seat)
        return (<char*>rows)[:t.setup.seats * sizeof(SeatRow)]

    def digest(self, bint with_holes):
        """The stacks, the bets and the board as bytes, which are the same whichever seat saw the hand."""
        cdef const PlayState* t = &self.replay.table
        cdef int64_t words[4 * MAX_SEATS + 2]
        cdef int seat, seats = t.setup.seats
        memset(words, 0, sizeof(words))
        copy_cards(<uint8_t*>&words[0], &t.boards[0])
        words[1] = self.folded | self.did[<int>VPIP] << MAX_SEATS | self.pfr << 2 * MAX_SEATS
        for seat in range(seats):
            words[2 + 4 * seat], words[3 + 4 * seat] = self.replay.start[seat], t.paid[seat]
            words[4 + 4 * seat] = t.stacks[seat]
            if with_holes:
                copy_cards(<uint8_t*>&words[5 + 4 * seat], &t.hole[seat])
        return (<char*>words)[:(2 + 4 * seats) * sizeof(int64_t)]

    def all_in(self):
        """The table where the betting ended, if there were cards to come and every live hand is known."""
        cdef const PlayState* t = &self.replay.table
        cdef uint32_t live = self.all_but(self.folded), rivals
        cdef int i, seat, dealt = 0, shared = 0, seats = t.setup.seats
        if not live or self.last_street == t.setup.last_street or t.setup.last_draw:
            return None
        for i in range(self.last_street + 1):
            dealt += t.setup.streets[i].down + t.setup.streets[i].up
            shared += t.setup.streets[i].board
        cdef list board = known_cards(&t.boards[0], shared), exposed = [], contested = []
        cdef dict holes = {}
        for seat in range(seats):
            if live >> seat & 1:
                holes[seat] = known_cards(&t.hole[seat], dealt)
                continue
            for i in range(min(dealt, t.hole[seat].count)):
                if t.setup.up_cards >> i & 1 and t.hole[seat].at[i] != UNKNOWN:
                    exposed.append(t.hole[seat].at[i])
        if board is None or None in holes.values():
            return None
        if t.setup.up_cards and (t.boards[0].count or MAX_HOLE * len(holes) + len(exposed) > 52):
            return None  # the deck could not go round
        cdef Pots pots
        self.replay.find_pots(&pots)
        for i in range(pots.count):
            rivals = pots.at[i].eligible & live or pots.at[i].winners
            eligible = [seat for seat in range(seats) if rivals >> seat & 1]
            contested.append((pots.at[i].amount - pots.at[i].rake, eligible))
        spent = [self.replay.spent(&pots, seat) for seat in range(seats)]
        # `exposed` has the up cards of folded stud hands, and `spent` leaves out a returned bet.
        return holes, board, exposed, contested, pots.rake, spent
