"""The order of a play: whose turn it is, and what comes next."""

# A variable, since for a constant gcc clears with a string instruction, which is slow to start.
cdef size_t TABLE_SIZE = sizeof(Table)


cdef inline void open_street(Table* t) noexcept nogil:
    if t.setup.streets[t.street].draw:
        t.phase, t.waiting, t.actor = DRAWING, t.live, lowest_bit(t.live)
    else:
        t.phase = DEALING
        owe_street(t)


cdef void begin(Table* t, Log* log, const Setup* setup, const int64_t* stacks) noexcept nogil:
    cdef int seat
    memset(t, 0, TABLE_SIZE)
    t.setup = setup
    for seat in range(setup.seats):
        t.stacks[seat] = stacks[seat]
    t.live = t.able = (1u << setup.seats) - 1
    post_forced_bets(t, log)
    open_street(t)


cdef void move_on(Table* t, int seat) noexcept nogil:
    """The next turn is for the first from `seat` on who has yet to act."""
    t.phase = SETTLING if not several(t.live) else BETTING if pass_turn(t, seat) else ROUND_OVER


cdef int open_betting(Table* t) noexcept nogil:
    """Once the street is dealt. Gives the seat from which the turn goes clockwise."""
    cdef int first = open_round(t)
    t.phase = BETTING if pass_turn(t, first) else ROUND_OVER
    return first


cdef void close_round(Table* t) noexcept nogil:
    if not t.closed:
        t.first_to_show = t.round.aggressor
        if t.first_to_show == NOBODY:
            t.first_to_show = lowest_bit(leading_boards(t, False)) if t.setup.up_cards else 0
    t.closed = not several(t.able) or t.street == t.setup.last_street
    memset(t.bets, 0, sizeof(t.bets))


cdef inline bint plan_runs(Table* t) noexcept nogil:
    """As many as the rules and the deck allow. Gives whether the seats are to be asked."""
    t.fork, t.shared = <uint8_t>(t.street + 1), t.boards[0].count
    t.reruns = <uint8_t>(min(t.setup.runs, (t.setup.undealt - t.shared) // (MAX_BOARD - t.shared)) - 1)
    return t.setup.ask_runs and t.reruns


cdef inline void run_again(Table* t) noexcept nogil:
    t.run += 1
    t.boards[t.run] = t.boards[0]
    t.boards[t.run].count, t.boards[t.run].up = t.shared, <uint8_t>((1 << t.shared) - 1)
    t.street = t.fork
    open_street(t)


cdef void next_street(Table* t) noexcept nogil:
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


cdef const char* choose_runs(Table* t, Log* log, int64_t times) noexcept nogil:
    """The actor's answer. The fewest counts."""
    if not 1 <= times <= MAX_RUNS:
        return "no board is run that many times"
    note(log, t, RUN, t.actor, times)
    t.reruns = <uint8_t>min(t.reruns, times - 1)
    t.waiting &= ~bit(t.actor)
    if t.waiting:
        t.actor = lowest_bit(t.waiting)
    else:
        next_street(t)
    return NULL


cdef void next_to_draw(Table* t) noexcept nogil:
    if t.waiting:
        t.actor = lowest_bit(t.waiting)
    else:
        t.phase = DEALING


cdef const char* not_now(const Table* t) noexcept nogil:
    if t.phase == BETTING:
        return "this is a betting round"
    if t.phase == DRAWING:
        return "the draw comes first"
    if t.phase == ASKING:
        return "the seats are choosing how many times to run it"
    if t.phase == DEALING:
        return "there are cards to deal first"
    return "the play is over" if t.phase == DONE else "the betting is over"


cdef const char* draw(Table* t, Log* log, Discards* pile, const Cards* thrown, Cards hole) noexcept nogil:
    if not throw(t, log, pile, thrown, hole):
        return "only cards in the hand can be discarded"
    next_to_draw(t)
    return NULL


cdef const char* act(Table* t, Log* log, int action, int64_t total) noexcept nogil:
    cdef const char* refusal = NULL
    if t.phase != BETTING:
        return not_now(t)
    if action == ALL_IN:
        total = reach_of(t, t.actor)
        action = RAISE if total > t.round.price else CALL
    if action == CHECK_OR_CALL:
        match(t, log)
    elif action == RAISE:
        refusal = raise_to(t, log, total)
    elif action == FOLD:
        refusal = fold(t, log)
    elif action == DISCARD or action == RUN:
        refusal = not_now(t)
    elif action == CHECK and to_call(t):
        refusal = "there is a bet to call"
    elif action == CALL and not to_call(t):
        refusal = "there is no bet to call"
    else:
        match(t, log)
    if not refusal:
        move_on(t, t.actor + 1)
    return refusal
