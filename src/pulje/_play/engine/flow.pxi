"""The order of a play: whose turn it is, and what comes next."""

# A variable, since for a constant gcc clears with a string instruction, which is slow to start.
cdef size_t TABLE_SIZE = sizeof(PlayState)


cdef inline void open_street(PlayState* t) noexcept nogil:
    if t.setup.streets[t.street].draw:
        t.phase, t.waiting, t.actor = DRAWING, t.live, lowest_bit(t.live)
    else:
        t.phase = DEALING
        owe_street(t)


cdef void start_play(PlayState* t, Log* log, const Setup* setup, const int64_t* stacks) noexcept nogil:
    memset(t, 0, TABLE_SIZE)
    t.setup = setup
    memcpy(t.stacks, stacks, setup.seats * sizeof(int64_t))
    t.live = t.active = (1u << setup.seats) - 1
    post_forced_bets(t, log)
    open_street(t)


cdef void next_turn(PlayState* t, int seat) noexcept nogil:
    """The next turn is for the first from `seat` on who has yet to act."""
    t.phase = SETTLING if not several(t.live) else BETTING if pass_turn(t, seat) else ROUND_OVER


cdef int open_betting(PlayState* t) noexcept nogil:
    """Once the street is dealt. Gives the seat from which the turn goes clockwise."""
    cdef int first = open_round(t)
    t.phase = BETTING if pass_turn(t, first) else ROUND_OVER
    return first


cdef void close_round(PlayState* t) noexcept nogil:
    if not t.closed:
        t.first_to_show = t.round.aggressor
        if t.first_to_show == NOBODY:
            t.first_to_show = lowest_bit(leading_boards(t, False)) if t.setup.up_cards else 0
    t.closed = not several(t.active) or t.street == t.setup.last_street
    memset(t.bets, 0, sizeof(t.bets))


cdef inline bint plan_runs(PlayState* t) noexcept nogil:
    """As many as the rules and the deck allow. Gives whether the seats are to be asked."""
    t.fork, t.shared = <uint8_t>(t.street + 1), t.boards[0].count
    t.reruns = <uint8_t>(min(t.setup.runs, (t.setup.undealt - t.shared) // (MAX_BOARD - t.shared)) - 1)
    return t.setup.ask_runs and t.reruns


cdef inline void run_again(PlayState* t) noexcept nogil:
    t.run += 1
    t.boards[t.run] = t.boards[0]
    t.boards[t.run].count, t.boards[t.run].up = t.shared, <uint8_t>((1 << t.shared) - 1)
    t.street = t.fork
    open_street(t)


cdef void next_street(PlayState* t) noexcept nogil:
    if t.street == t.setup.last_street:
        if t.run < t.reruns:
            run_again(t)
        else:
            t.phase = SETTLING
    elif t.setup.runs > 1 and t.closed and not t.fork and plan_runs(t):
        t.phase, t.waiting, t.actor = ASKING, t.live, lowest_bit(t.live)
    else:
        t.street += 1
        open_street(t)


cdef RefusalCode choose_runs(PlayState* t, Log* log, int64_t times) noexcept nogil:
    """The actor's answer. The fewest counts."""
    if not 1 <= times <= MAX_RUNS:
        return BAD_RUN_COUNT
    log_action(log, t, RUN, t.actor, times)
    t.reruns = <uint8_t>min(t.reruns, times - 1)
    t.waiting &= ~bit(t.actor)
    if t.waiting:
        t.actor = lowest_bit(t.waiting)
    else:
        next_street(t)
    return ALLOWED


cdef void next_to_draw(PlayState* t) noexcept nogil:
    if t.waiting:
        t.actor = lowest_bit(t.waiting)
    else:
        t.phase = DEALING


cdef RefusalCode wrong_phase(const PlayState* t) noexcept nogil:
    cdef RefusalCode by_phase[7]
    by_phase[:] = [MUST_DEAL, MUST_BET, BETTING_OVER, MUST_DRAW, MUST_CHOOSE_RUNS, BETTING_OVER, PLAY_OVER]
    return by_phase[t.phase]


cdef RefusalCode act(PlayState* t, Log* log, int action, int64_t total) noexcept nogil:
    cdef RefusalCode refusal = ALLOWED
    if t.phase != BETTING:
        return wrong_phase(t)
    if action == ALL_IN:
        total = all_in_total(t, t.actor)
        action = RAISE if total > t.round.price else CALL
    if action == RAISE:
        refusal = raise_to(t, log, total)
    elif action == FOLD:
        refusal = fold(t, log)
    elif action == DISCARD or action == RUN:
        refusal = wrong_phase(t)
    elif action == CHECK and to_call(t):
        refusal = BET_TO_CALL
    elif action == CALL and not to_call(t):
        refusal = NO_BET_TO_CALL
    else:
        check_or_call(t, log)
    if not refusal:
        next_turn(t, t.actor + 1)
    return refusal
