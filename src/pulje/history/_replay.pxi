"""Takes a table through a hand's actions. Everything that it is told is checked."""


cdef bint is_decided(const Table* t, const Stakes* stakes, uint32_t claims) noexcept:
    cdef Pots pots
    cdef uint32_t unknown = 0, shown = 0
    cdef int i
    build_pots(stakes, &pots)
    for i in range(t.setup.seats):
        if stakes.high[i] == UNRANKED:
            unknown |= bit(i)
        elif t.live >> i & 1 and all_up(&t.hole[i]):
            shown |= bit(i)
    for i in range(pots.count):
        # An unknown hand loses, but only to one that was shown.
        if several(pots.at[i].eligible & claims) and pots.at[i].eligible & unknown:
            if not pots.at[i].eligible & shown:
                return False
    return True


@cython.final
@cython.no_gc
cdef class Replay(TableState):
    """`play_format` is 0 unless a `Play` wrote the hand. No caller ever holds one of these."""

    cdef Actions actions
    cdef readonly Py_ssize_t taken  # how many of them
    cdef bint concluded
    cdef Told told
    cdef int mucks
    cdef uint32_t beaten  # seats that mucked at the showdown under the setting, and stay live as in a Play
    cdef uint32_t openers  # who may act first, where unknown cards leave that open
    cdef int spare  # the seat whose turn was just skipped, as nobody was left to bet against
    cdef bint strict  # no house rule is accepted
    cdef uint32_t needed  # a bit for each house rule
    cdef Course course
    cdef Table at_round_end  # a house rule may give one more turn, until the next card
    cdef bint may_reopen
    # What a site states: the house's money in the pot, the rake, and what each pot has left after it.
    cdef int64_t added
    cdef int64_t rake
    cdef int64_t pots_left[MAX_SEATS]
    cdef int pots_stated
    cdef int64_t rakes[MAX_SEATS]

    def __cinit__(self, rules, stacks, Actions actions not None, int play_format, bint ante_first=False):
        self.sit_down(rules, stacks)
        if actions.seats != self.table.setup.seats:
            raise ValueError("the actions are not for this table")
        self.actions, self.spare = actions, NOBODY
        self.strict, self._format = play_format > 0, play_format or self._format
        self.told.table, self.told.log = &self.table, &self.log_kept
        self.told.undealt = 52 - self.table.setup.ranking.lowest_card
        # A Play keeps cards given by `hole` for seats that fold before they get them.
        self.told.cards_held_back = self.strict and self.table.setup.deck_may_run_out
        if ante_first:
            pay_antes_first(&self.table, &self.log_kept, self.start)
            self.needed = 1 << ANTE_FIRST

    def state(self, int64_t added, int64_t rake, tuple pots not None):
        """Before the first action."""
        cdef int i
        if self.taken or len(pots) > MAX_SEATS or not 0 <= min(added, rake) <= max(added, rake) <= MAX_CHIPS:
            raise ValueError("no hand has these pots")
        for i in range(len(pots)):
            self.pots_left[i] = max(0, <int64_t>pots[i])
        self.table.pot += added - self.added
        self.added, self.rake, self.pots_stated = added, rake, len(pots)

    cdef void spread_rake(self, const Pots* pots) noexcept:
        """As the stated pots have it, if they can; or else by the size of each."""
        cdef int64_t total = 0, so_far = 0, taken = 0, due
        cdef bint as_stated = self.pots_stated == pots.count
        cdef int i
        for i in range(pots.count):
            total += pots.at[i].amount
            self.rakes[i] = pots.at[i].amount - self.pots_left[i]
            as_stated, taken = as_stated and self.rakes[i] >= 0, taken + max(0, self.rakes[i])
        if as_stated and taken == self.rake:
            return
        taken = 0
        for i in range(pots.count):
            so_far += pots.at[i].amount
            due = self.rake if so_far == total else <int64_t>(<double>so_far * self.rake / total)
            self.rakes[i] = max(0, min(due - taken, pots.at[i].amount))
            taken += self.rakes[i]

    cdef void start_round(self) noexcept:
        cdef Table* t = &self.table
        self.course = Course(open_betting(t), 0, 0)
        self.course.whole, self.openers = t.round.level, 0
        cdef uint32_t leaders = leading_boards(t, t.round.bring_in_due) if t.setup.up_cards and t.able else 0
        while leaders:
            self.openers |= bit(first_from(t.able, lowest_bit(leaders)))
            leaders &= leaders - 1

    cdef void run_on(self) noexcept:
        """To the next point where the history must say what happened."""
        cdef Table* t = &self.table
        while t.phase == ROUND_OVER or t.phase == DEALING and not cards_owed(t):
            if t.phase == DEALING:
                self.start_round()
                continue
            if not t.closed:
                self.spare = t.actor if t.waiting else NOBODY
                self.at_round_end, self.may_reopen = t[0], not self.strict
            close_round(t)
            next_street(t)
            while t.phase == ASKING and self.actions.runs_chosen[t.actor]:
                choose_runs(t, &self.log_kept, self.actions.runs_chosen[t.actor])
                self.may_reopen = False

    cdef void weigh_up(self, Stakes* stakes) noexcept:
        cdef Pots pots
        cdef int seat
        TableState.weigh_up(self, stakes)
        for seat in range(stakes.seats):
            if self.told.mucked[seat]:  # of those, the last wins
                stakes.high[seat], stakes.low[seat] = self.told.mucked[seat], 0
        stakes.dead += self.added
        if self.rake:
            build_pots(stakes, &pots)
            self.spread_rake(&pots)
            stakes.house.rakes = self.rakes

    cdef void settle(self) noexcept:
        cdef Stakes stakes
        self.weigh_up(&stakes)
        pay(&self.table, &stakes)

    cdef const char* muck(self, int seat) noexcept:
        cdef Table* t = &self.table
        if t.phase != DONE and not t.closed:
            return "hands are mucked only once the betting is over"
        if not (t.live & ~self.beaten) >> seat & 1:
            return "the hand is already given up"
        note(&self.log_kept, t, MUCK, seat, 0)
        if t.phase == DONE or not several(t.live & ~self.beaten):  # the last hand wins unseen
            return NULL
        self.mucks += 1
        self.told.mucked[seat], t.owed[seat], self.may_reopen = self.mucks, 0, False
        if t.setup.muck and t.phase == SETTLING and not t.run:
            self.beaten |= bit(seat)
            return NULL
        t.live &= ~bit(seat)
        t.able &= t.live
        t.waiting &= t.live
        if t.phase == DRAWING:
            next_to_draw(t)
        return NULL

    cdef void note_raise(self, const Round* before, int64_t total) noexcept:
        self.course.raised = max(self.course.raised, total - before.price)
        if total - before.level == before.size:
            self.course.whole = total

    cdef bint by_house_rule(self, int kind, int seat, int64_t total) noexcept:
        """Takes an action that the table has refused, if some room allows it."""
        cdef Table t = self.at_round_end if self.may_reopen else self.table
        cdef bint has_turn = t.phase == BETTING and (seat == t.actor or self.openers >> seat & 1)
        cdef uint32_t needed = 0
        cdef Round r
        t.hole = self.table.hole  # with what has been shown since
        if kind == FOLD and may_fold_all_in(&t, &self.course, seat):
            needed = 1 << FOLDED_ALL_IN
            t.live &= ~bit(seat)
            note(&self.log_kept, &t, FOLD, seat, 0)
            move_on(&t, self.course.turn_from)
        elif kind == RAISE and (has_turn or self.may_reopen and seat == self.spare):
            t.actor = seat
            needed = rules_for_raise(&t, &self.course, total, &r)
            if needed:
                t.round, self.openers = r, 0
                put_in_raise(&t, &self.log_kept, total)
                self.note_raise(&r, total)
                move_on(&t, seat + 1)
        if needed:
            self.table, self.needed, self.may_reopen = t, self.needed | needed, False
            self.course.turn_from = seat + 1
        return needed

    cdef const char* take_turn(self, int kind, int seat, int64_t total) noexcept:
        cdef Table* t = &self.table
        cdef Round before = t.round
        cdef int actor = t.actor
        if t.phase != BETTING:
            return not_now(t)
        if seat != actor and not self.openers >> seat & 1:
            return "it is out of turn"
        if kind == BRING_IN and not t.round.bring_in_due:
            return "no bring-in is due"
        if kind == CHECK_OR_CALL and t.round.forced >> seat & 1:
            return "the bring-in is forced"
        t.actor = seat
        cdef const char* refusal = act(t, &self.log_kept, kind, total)
        if refusal:
            t.actor = actor
            return refusal
        self.openers, self.course.turn_from = 0, seat + 1
        if kind == RAISE:
            self.note_raise(&before, total)
        return NULL

    cdef const char* bet(self, int kind, int seat, int64_t total) noexcept:
        cdef const char* refusal
        # Some rooms give a last turn to a seat that has nobody left to bet against.
        if seat == self.spare and (kind == CHECK_OR_CALL or kind == FOLD):
            self.spare = NOBODY
            return self.muck(seat) if kind == FOLD else NULL
        refusal = self.take_turn(kind, seat, total)
        if refusal and (self.strict or not self.by_house_rule(kind, seat, total)):
            return refusal
        if self.table.phase == SETTLING:  # all but one have folded
            self.settle()
        return NULL

    cdef const char* take(self, const Action* action) noexcept:
        if action.kind == SHOW:
            return tell_show(&self.told, action.seat, &action.cards)
        if action.kind == MUCK:
            return self.muck(action.seat)
        if action.kind != DEAL and action.kind != BOARD and action.kind != DISCARD:
            return self.bet(action.kind, action.seat, action.chips)
        if action.kind == BOARD and not self.strict and may_skip_to_flop(&self.table):
            self.needed |= 1 << BOMB_POT
            close_round(&self.table)
            next_street(&self.table)
        self.may_reopen = False
        if action.kind == DISCARD:
            return tell_discard(&self.told, action.seat, &action.cards)
        if not action.cards.count:
            return "a deal has at least one card"
        self.spare = NOBODY
        if action.kind == DEAL:
            return tell_hole(&self.told, action.seat, &action.cards)
        return tell_board(&self.told, &action.cards)

    cdef const char* why_unsettled(self) noexcept:
        cdef const Table* t = &self.table
        cdef Stakes stakes
        cdef int run
        if t.phase != SETTLING and several(t.live):
            return "the actions stop before the end"
        self.weigh_up(&stakes)
        for run in range(t.run + 1):
            if run:
                weigh_run(t, &stakes, run)
            if not is_decided(t, &stakes, t.live & ~self.beaten):
                return "the cards that decide a pot are unknown"
        return NULL

    def advance(self, Py_ssize_t count):
        """Takes up to `count` more actions. Gives the rule that the next one breaks, or None."""
        cdef const char* refusal = NULL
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
        return refusal.decode("ascii").format(card=NAMES[self.told.culprit % 52]) if refusal else None

    def conclude(self):
        """Pays the pots, now that all is told. Gives the reason why they cannot be paid, or None."""
        cdef const char* lack = NULL
        with cython.critical_section(self):
            self.concluded = True
            if self.table.phase != DONE:
                lack = self.why_unsettled()
                if not lack:
                    self.settle()
        return lack.decode("ascii") if lack else None

    def payout(self):
        """Once done: the sum of the pots, each after its rake, and by seat the winnings and the stacks."""
        cdef const Table* t = &self.table
        cdef Stakes stakes
        cdef Pots pots
        cdef int i
        self.weigh_up(&stakes)
        build_pots(&stakes, &pots)
        cdef list left = [pots.at[i].amount - pots.at[i].rake for i in range(pots.count)]
        cdef list won = [t.stacks[i] - self.start[i] + t.paid[i] + t.dead[i] for i in range(stakes.seats)]
        won[pots.uncalled_seat] -= pots.uncalled
        return sum(left) + pots.rake, left, won, [t.stacks[i] for i in range(stakes.seats)]

    @property
    def house_rules(self):
        """The names of those that were needed so far."""
        if not self.needed:
            return ()
        return tuple([name for i, name in enumerate(HOUSE_RULES) if self.needed >> i & 1])

    def events_from(self, size_t first):
        return self.events(DEALER, first)
