"""Shows the hands, ranks them, and pays the winners."""


cdef inline void show(PlayState* t, Log* log, int seat) noexcept nogil:
    t.hole[seat].up = <uint8_t>((1 << t.hole[seat].count) - 1)
    log_cards(log, t, SHOW, seat, &t.hole[seat], 0)


cdef bint is_mucked(const PlayState* t, int seat, uint32_t shown) noexcept nogil:
    """Not one that is all-in, or that was turned up before the last card. The first card tells that."""
    cdef Claims claims
    cdef Pots pots
    if t.street != t.setup.last_street or not t.stacks[seat] or t.hole[seat].up & 1:
        return False
    find_claims(t, &claims)
    build_pots(&claims, &pots)
    return not lead_over(&claims, &pots, seat, shown)


cdef void show_hands(PlayState* t, Log* log) noexcept nogil:
    cdef uint32_t waiting = t.live, shown = 0
    cdef int seat
    while waiting:
        seat = first_from(waiting, t.first_to_show)
        waiting ^= bit(seat)
        if t.setup.muck and is_mucked(t, seat, shown):
            log_action(log, t, MUCK, seat, 0)
        elif not all_up(&t.hole[seat]):
            show(t, log, seat)
            shown |= bit(seat)


cdef RefusalCode show_late(PlayState* t, Log* log, int seat) noexcept nogil:
    if t.phase != DONE:
        return PLAY_NOT_OVER
    if not t.live >> seat & 1:
        return HAND_FOLDED
    if not all_up(&t.hole[seat]):
        show(t, log, seat)
        t.late_shows += 1
    return ALLOWED


cdef inline bint hand_key(const PlayState* t, const CardRow* cards, HandKey* held) noexcept nogil:
    """False where a card is unknown."""
    cdef int i
    held[0] = no_cards()
    for i in range(cards.count):
        if cards.at[i] == UNKNOWN:
            return False
        add_card(t.setup.tables, held, cards.at[i])
    return True


cdef inline void rank_hands(const PlayState* t, Claims* s, int run) noexcept nogil:
    cdef HandKey hole, board = no_cards()
    cdef int seat, high = t.setup.ranking.high, low = t.setup.ranking.low
    cdef uint32_t contenders = t.live if several(t.live) and hand_key(t, &t.boards[run], &board) else 0
    while contenders:
        seat = pop_seat(&contenders)
        if hand_key(t, &t.hole[seat], &hole):
            s.high[seat] += rank_holding(t.setup.tables, &t.setup.ranking, high, hole, board)
            if low != NO_ORDER:
                s.low[seat] = rank_holding(t.setup.tables, &t.setup.ranking, low, hole, board)


cdef void find_claims(const PlayState* t, Claims* s) noexcept nogil:
    """With the hands as they rank on the first board."""
    cdef int seat
    s.pot_rules, s.seats, s.saw_flop, s.dead = t.setup.pot_rules, t.setup.seats, t.street > 0, 0
    s.has_rakes = False
    s.paid[0] = s.high[0] = 0  # the compiler cannot know that there are seats
    for seat in range(s.seats):
        s.dead += t.dead[seat]
        s.paid[seat], s.largest[seat], s.low[seat] = t.paid[seat], t.largest[seat], 0
        s.high[seat] = FOLDED + (UNRANKED - FOLDED) * <int>(t.live >> seat & 1)
    rank_hands(t, s, 0)


cdef void rank_run(const PlayState* t, Claims* s, int run) noexcept nogil:
    """Ranks the live hands again, on the board of this run."""
    cdef uint32_t live = t.live
    cdef int seat
    while live:
        seat = pop_seat(&live)
        s.high[seat], s.low[seat] = UNRANKED, 0
    rank_hands(t, s, run)


cdef void pay_runs(PlayState* t, Claims claims) noexcept nogil:
    cdef Pots pots
    cdef int run
    for run in range(t.run + 1):
        rank_run(t, &claims, run)
        build_pots(&claims, &pots)
        t.stacks[pots.uncalled_seat] += 0 if run else pots.uncalled
        keep_run(&pots, run, t.run + 1, claims.pot_rules.chip)
        pay_out(&claims, &pots, t.stacks)


cdef void pay(PlayState* t, const Claims* claims) noexcept nogil:
    cdef Pots pots
    if t.run:
        pay_runs(t, claims[0])
    else:
        build_pots(claims, &pots)
        pay_out(claims, &pots, t.stacks)
    memset(t.bets, 0, sizeof(t.bets))
    t.pot, t.phase = 0, DONE


cdef int64_t winnable(const PlayState* t) noexcept nogil:
    """Settles the play as if the actor called and won, with no rake."""
    cdef int64_t payouts[MAX_SEATS]
    cdef Claims claims
    cdef Pots pots
    cdef int seat
    memset(&claims, 0, sizeof(claims))
    memset(payouts, 0, sizeof(payouts))
    claims.seats = t.setup.seats
    for seat in range(claims.seats):
        claims.dead += t.dead[seat]
        claims.paid[seat] = t.paid[seat]
        claims.high[seat] = seat == t.actor if t.live >> seat & 1 else FOLDED
    if t.phase == BETTING:
        claims.paid[t.actor] += to_call(t)
    build_pots(&claims, &pots)
    pay_out(&claims, &pots, payouts)
    return payouts[t.actor]
