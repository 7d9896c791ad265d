"""Takes a table through a hand's actions. Everything that it is told is checked."""


cdef bint is_decided(const PlayState* t, const Claims* claims, uint32_t contenders) noexcept:
    cdef Pots pots
    cdef uint32_t unknown = 0, shown = 0
    cdef int i
    build_pots(claims, &pots)
    for i in range(t.setup.seats):
        if claims.high[i] == UNRANKED:
            unknown |= bit(i)
        elif t.live >> i & 1 and all_up(&t.hole[i]):
            shown |= bit(i)
    for i in range(pots.count):
        # An unknown hand loses, but only to one that was shown.
        if several(pots.at[i].eligible & contenders) and pots.at[i].eligible & unknown:
            if not pots.at[i].eligible & shown:
                return False
    return True


@cython.final
@cython.no_gc
cdef class Replay(BasePlay):
    """`play_format` is 0 unless a `Play` wrote the hand. `assumed` are house rules for the forced bets."""

    cdef Actions actions
    cdef readonly Py_ssize_t taken  # how many of them
    cdef bint concluded
    cdef CardTracker tracker
    cdef int mucks
    cdef uint32_t beaten  # seats that mucked at the showdown under the setting, and stay live as in a Play
    cdef uint32_t openers  # who may act first, where unknown cards leave that open
    cdef int skipped  # the seat whose turn was just skipped, as nobody was left to bet against
    cdef bint strict  # no house rule is accepted
    cdef uint32_t needed  # a bit for each house rule
    cdef RoundHistory so_far
    cdef PlayState at_round_end  # a house rule may give one more turn, until the next card
    cdef bint may_reopen
    # What a site states: the house's money in the pot, the rake, and what each pot has left after it.
    cdef int64_t added
    cdef int64_t rake
    cdef int64_t pots_left[MAX_SEATS]
    cdef int pots_stated

    def __cinit__(self, rules, stacks, Actions actions not None, result, int play_format, tuple assumed):
        self.set_up(rules, stacks)
        if actions.seats != self.table.setup.seats:
            raise ValueError("the actions are not for this table")
        self.actions, self.skipped = actions, NOBODY
        self.strict, self._format = play_format > 0, play_format or self._format
        self.tracker.table, self.tracker.log = &self.table, &self.action_log
        self.tracker.undealt = 52 - self.table.setup.ranking.lowest_card
        # A Play keeps cards given by `hole` for seats that fold before they get them.
        self.tracker.cards_held_back = self.strict and self.table.setup.deck_may_run_out
        for name in assumed:
            self.needed |= 1 << HOUSE_RULES.index(name)
        if self.needed >> ANTE_FIRST & 1:
            pay_antes_first(&self.table, &self.action_log, self.start)
        self.added, self.rake, pots = result.added, result.rake or 0, result.pots
        if len(pots) > MAX_SEATS or min(self.added, self.rake) < 0 or max(self.added, self.rake) > MAX_CHIPS:
            raise ValueError("no hand has these pots")
        for chips in pots:
            self.pots_left[self.pots_stated] = max(0, <int64_t>chips)
            self.pots_stated += 1
        self.table.pot += self.added

    cdef void spread_rake(self, const Pots* pots, int64_t* rakes) noexcept:
        """As the stated pots have it, if they can; or else by the size of each."""
        cdef int64_t taken = 0
        cdef bint as_stated = self.pots_stated == pots.count
        cdef int i
        for i in range(pots.count):
            rakes[i] = pots.at[i].amount - self.pots_left[i]
            as_stated, taken = as_stated and rakes[i] >= 0, taken + max(0, rakes[i])
        if not as_stated or taken != self.rake:
            allocate_rake(pots, self.rake, False, rakes)

    cdef void start_round(self) noexcept:
        cdef PlayState* t = &self.table
        self.so_far = RoundHistory(open_betting(t), 0, 0)
        if self.needed >> SHORT_BLIND_CALL & 1 and not t.street:
            call_the_posted_blind(t, self.so_far.turn_from)
        self.so_far.whole, self.openers = t.round.level, 0
        cdef bint by_up_cards = t.setup.up_cards and t.active
        cdef uint32_t leaders = leading_boards(t, t.round.bring_in_due) if by_up_cards else 0
        while leaders:
            self.openers |= bit(first_from(t.active, lowest_bit(leaders)))
            leaders &= leaders - 1

    cdef void run_on(self) noexcept:
        """To the next point where the history must say what happened."""
        cdef PlayState* t = &self.table
        while t.phase == ROUND_OVER or t.phase == DEALING and not cards_owed(t):
            if t.phase == DEALING:
                self.start_round()
                continue
            if not t.closed:
                self.skipped = t.actor if t.waiting else NOBODY
                self.at_round_end, self.may_reopen = t[0], not self.strict
            close_round(t)
            next_street(t)
            while t.phase == ASKING and self.actions.runs_chosen[t.actor]:
                choose_runs(t, &self.action_log, self.actions.runs_chosen[t.actor])
                self.may_reopen = False

    cdef void showdown(self, Claims* claims) noexcept:
        cdef Pots pots
        cdef int seat
        BasePlay.showdown(self, claims)
        for seat in range(claims.seats):
            if self.tracker.mucked[seat]:  # of those, the last wins
                claims.high[seat], claims.low[seat] = self.tracker.mucked[seat], 0
        claims.dead += self.added
        if self.rake:
            build_pots(claims, &pots)
            self.spread_rake(&pots, claims.rakes)
            claims.has_rakes = True

    cdef void settle(self) noexcept:
        cdef Claims claims
        self.showdown(&claims)
        pay(&self.table, &claims)

    cdef RefusalCode muck(self, int seat) noexcept:
        cdef PlayState* t = &self.table
        if t.phase != DONE and not t.closed:
            return EARLY_MUCK
        if not (t.live & ~self.beaten) >> seat & 1:
            return ALREADY_MUCKED
        log_action(&self.action_log, t, MUCK, seat, 0)
        if t.phase == DONE or not several(t.live & ~self.beaten):  # the last hand wins unseen
            return ALLOWED
        self.mucks += 1
        self.tracker.mucked[seat], t.owed[seat], self.may_reopen = self.mucks, 0, False
        if t.setup.muck and t.phase == SETTLING and not t.run:
            self.beaten |= bit(seat)
            return ALLOWED
        t.live &= ~bit(seat)
        t.active &= t.live
        t.waiting &= t.live
        if t.phase == DRAWING:
            next_to_draw(t)
        return ALLOWED

    cdef void note_raise(self, const Round* before, int64_t total) noexcept:
        self.so_far.raised = max(self.so_far.raised, total - before.price)
        if total - before.level == before.size:
            self.so_far.whole = total

    cdef bint by_house_rule(self, int kind, int seat, int64_t total) noexcept:
        """Takes an action that the table has refused, if some room allows it."""
        cdef PlayState t = self.at_round_end if self.may_reopen else self.table
        cdef bint has_turn = t.phase == BETTING and (seat == t.actor or self.openers >> seat & 1)
        cdef uint32_t needed = 0
        cdef Round r
        t.hole = self.table.hole  # with what has been shown since
        if kind == FOLD and may_fold_all_in(&t, &self.so_far, seat):
            needed = 1 << FOLDED_ALL_IN
            t.live &= ~bit(seat)
            log_action(&self.action_log, &t, FOLD, seat, 0)
            next_turn(&t, self.so_far.turn_from)
        elif total % t.setup.pot_rules.chip:
            return False
        elif kind == RAISE and (has_turn or self.may_reopen and seat == self.skipped):
            t.actor = seat
            needed = rules_for_raise(&t, &self.so_far, total, &r)
            if needed:
                t.round, self.openers = r, 0
                apply_raise(&t, &self.action_log, total)
                self.note_raise(&r, total)
                next_turn(&t, seat + 1)
        if needed:
            self.table, self.needed, self.may_reopen = t, self.needed | needed, False
            self.so_far.turn_from = seat + 1
        return needed

    cdef RefusalCode take_turn(self, int kind, int seat, int64_t total) noexcept:
        cdef PlayState* t = &self.table
        cdef Round before = t.round
        cdef int actor = t.actor
        if t.phase != BETTING:
            return wrong_phase(t)
        if seat != actor and not self.openers >> seat & 1:
            return OUT_OF_TURN
        if kind == BRING_IN and not t.round.bring_in_due:
            return NO_BRING_IN_DUE
        if kind == CHECK_OR_CALL and t.round.forced >> seat & 1:
            return MUST_BRING_IN
        t.actor = seat
        cdef RefusalCode refusal = act(t, &self.action_log, kind, total)
        if refusal:
            t.actor = actor
            return refusal
        self.openers, self.so_far.turn_from = 0, seat + 1
        if kind == RAISE:
            self.note_raise(&before, total)
        return ALLOWED

    cdef RefusalCode bet(self, int kind, int seat, int64_t total) noexcept:
        cdef RefusalCode refusal
        # Some rooms give a last turn to a seat that has nobody left to bet against.
        if seat == self.skipped and (kind == CHECK_OR_CALL or kind == FOLD):
            self.skipped = NOBODY
            return self.muck(seat) if kind == FOLD else ALLOWED
        refusal = self.take_turn(kind, seat, total)
        if refusal and (self.strict or not self.by_house_rule(kind, seat, total)):
            return refusal
        if self.table.phase == SETTLING:  # all but one have folded
            self.settle()
        return ALLOWED

    cdef RefusalCode take(self, const Action* action) noexcept:
        if action.kind == SHOW:
            return track_show(&self.tracker, action.seat, &action.cards)
        if action.kind == MUCK:
            return self.muck(action.seat)
        if action.kind != DEAL and action.kind != BOARD and action.kind != DISCARD:
            return self.bet(action.kind, action.seat, action.amount)
        if action.kind == BOARD and not self.strict and may_skip_to_flop(&self.table):
            self.needed |= 1 << BOMB_POT
            close_round(&self.table)
            next_street(&self.table)
        self.may_reopen = False
        if action.kind == DISCARD:
            return track_discard(&self.tracker, action.seat, &action.cards)
        if not action.cards.count:
            return EMPTY_DEAL
        self.skipped = NOBODY
        if action.kind == DEAL:
            return track_deal(&self.tracker, action.seat, &action.cards)
        return track_board(&self.tracker, &action.cards)

    cdef str why_unsettled(self):
        cdef const PlayState* t = &self.table
        cdef Claims claims
        cdef int run
        if t.phase != SETTLING and several(t.live):
            return "actions-stop"
        self.showdown(&claims)
        for run in range(t.run + 1):
            if run:
                rank_run(t, &claims, run)
            if not is_decided(t, &claims, t.live & ~self.beaten):
                return "cards-unknown"
        return None

    cpdef advance(self, Py_ssize_t count):
        """Takes up to `count` more actions. Gives the rule that the next one breaks, or None."""
        cdef RefusalCode refusal = ALLOWED
        cdef bint room = True
        with cython.critical_section(self):
            while count > 0 and self.taken < self.actions.count and not self.concluded:
                room = has_room(self)
                if room and self.actions.items[self.taken].kind != REMARK:
                    refusal = self.take(&self.actions.items[self.taken])
                if refusal or not room:
                    break
                self.run_on()
                self.taken += 1
                count -= 1
        if not room:
            raise MemoryError
        return broken_rule(refusal, self.tracker.culprit) if refusal else None

    def conclude(self):
        """Pays the pots after the last action. Returns the code of why they cannot be paid, or None."""
        lack = None
        with cython.critical_section(self):
            self.concluded = True
            if self.table.phase != DONE:
                lack = self.why_unsettled()
                if not lack:
                    self.settle()
        return lack

    cdef int find_pots(self, Pots* pots) except -1:
        cdef Claims claims
        if self.table.phase != DONE:
            raise ValueError("the hand is not over")
        self.showdown(&claims)
        build_pots(&claims, pots)
        return 0

    cdef int64_t spent(self, const Pots* pots, int seat) noexcept:
        """What the seat put in, less a returned bet."""
        cdef int64_t returned = pots.uncalled if seat == pots.uncalled_seat else 0
        return self.table.paid[seat] + self.table.dead[seat] - returned

    def rakes(self, int64_t rake, bint main_pot_first):
        """Once done: what each pot would pay of this rake."""
        cdef int64_t[MAX_SEATS] rakes
        cdef Pots pots
        self.find_pots(&pots)
        allocate_rake(&pots, rake, main_pot_first, rakes)
        return [rakes[i] for i in range(pots.count)]

    def payout(self):
        """Once done: the sum of the pots, each after its rake, and by seat the winnings and the stacks."""
        cdef const PlayState* t = &self.table
        cdef Pots pots
        cdef int i
        self.find_pots(&pots)
        cdef list left = [pots.at[i].amount - pots.at[i].rake for i in range(pots.count)]
        cdef list won = [t.stacks[i] - self.start[i] + self.spent(&pots, i) for i in range(t.setup.seats)]
        return sum(left) + pots.rake, left, won, [t.stacks[i] for i in range(t.setup.seats)]

    @property
    def house_rules(self):
        """The names of those that were needed so far."""
        if not self.needed:
            return ()
        return tuple([name for i, name in enumerate(HOUSE_RULES) if self.needed >> i & 1])

    def events_from(self, size_t first):
        return self.events(first)
