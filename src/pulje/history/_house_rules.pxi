"""What some rooms allow and pulje's own table does not. A replay asks here once an action is refused."""

# Numbered as in pulje._play.engine.terms.
cdef extern from "terms.h":
    enum:
        OPEN_PAIR "PULJE_OPEN_PAIR"
        COMPLETED_ALL_IN "PULJE_COMPLETED_ALL_IN"
        FOLDED_ALL_IN "PULJE_FOLDED_ALL_IN"
        UNCALLABLE_RAISE "PULJE_UNCALLABLE_RAISE"
        STRADDLE_RAISE "PULJE_STRADDLE_RAISE"
        BOMB_POT "PULJE_BOMB_POT"
        ANTE_FIRST "PULJE_ANTE_FIRST"
        SHORT_BET_REOPENS "PULJE_SHORT_BET_REOPENS"
        SHORT_BLIND_CALL "PULJE_SHORT_BLIND_CALL"


# What they need to know of a betting round, and the table does not keep.
cdef struct RoundHistory:
    int turn_from  # the turn went clockwise from here to the actor
    int64_t whole  # in limit, the last total that a whole bet reached
    int64_t raised  # the most that a bet or raise has added


cdef inline bint with_open_pair(const PlayState* t, Round* r, int64_t rival) noexcept nogil:
    if not shows_open_pair(t) or raise_refusal(t, r, rival):
        return False
    r.size = big_bet(t)
    return True


cdef inline bint with_completion(const PlayState* t, Round* r, const RoundHistory* so_far) noexcept nogil:
    if t.setup.betting != LIMIT or r.aggressor == NOBODY or t.stacks[r.aggressor]:
        return False
    cdef int64_t beyond = (r.price - so_far.whole) % r.size
    if not beyond or all_in_total(t, t.actor) <= r.price:
        return False
    r.count -= r.level > r.price - beyond  # the all-in counted as this bet already
    r.level = r.price - beyond
    return True


cdef inline bint with_small_raise(
    const PlayState* t, Round* r, const RoundHistory* so_far, int64_t rival
) noexcept nogil:
    cdef int64_t big_blind = max(t.setup.blinds[0], t.setup.blinds[1]), straddle = 0
    cdef int seat
    for seat in range(2, t.setup.seats):
        straddle = max(straddle, t.setup.blinds[seat])
    if t.street or t.setup.betting == LIMIT or not 0 < big_blind < straddle or r.size > straddle:
        return False
    r.size = max(big_blind, so_far.raised)
    return not raise_refusal(t, r, rival)


cdef inline bint with_short_bet(const PlayState* t, Round* r, int64_t rival) noexcept nogil:
    if t.setup.betting == LIMIT or r.aggressor == NOBODY or t.stacks[r.aggressor]:
        return False
    r.acted = 0  # nobody has faced a full bet yet
    return r.price < t.setup.streets[t.street].bet and not raise_refusal(t, r, rival)


cdef uint32_t rules_for_raise(
    const PlayState* t, const RoundHistory* so_far, int64_t total, Round* r
) noexcept nogil:
    """A bit for each house rule that a refused raise needs, and in `r` the round as they have it; or 0."""
    cdef int64_t rival = max_rival_total(t), least = 0, most = 0
    cdef int[5] sizings = [UNCALLABLE_RAISE, OPEN_PAIR, COMPLETED_ALL_IN, STRADDLE_RAISE, SHORT_BET_REOPENS]
    cdef uint32_t uncallable = 0
    cdef bint applies
    cdef int i
    if rival <= t.round.price:
        uncallable, rival = 1 << UNCALLABLE_RAISE, all_in_total(t, t.actor)
    for i in range(5):
        r[0] = t.round
        if sizings[i] == OPEN_PAIR:
            applies = with_open_pair(t, r, rival)
        elif sizings[i] == COMPLETED_ALL_IN:
            applies = with_completion(t, r, so_far)
        elif sizings[i] == STRADDLE_RAISE:
            applies = with_small_raise(t, r, so_far, rival)
        elif sizings[i] == SHORT_BET_REOPENS:
            applies = with_short_bet(t, r, rival)
        else:
            applies = uncallable and not raise_refusal(t, r, rival)
        if applies:
            size_raise(t, r, rival, &least, &most)
            if sizings[i] == SHORT_BET_REOPENS:
                least = min(least, r.size)
            if least <= total <= most:
                return 1 << sizings[i] | uncallable
    return 0


cdef bint may_fold_all_in(const PlayState* t, const RoundHistory* so_far, int seat) noexcept nogil:
    """Where its turn would have been in the first round, had the forced bets left it any chips."""
    if t.street or t.stacks[seat] or not (t.live & ~t.round.acted) >> seat & 1:
        return False
    if t.phase != BETTING and t.phase != ROUND_OVER:
        return False
    cdef uint32_t others = bit(t.actor) if t.phase == BETTING else t.active & ~t.waiting
    return first_from(bit(seat) | others, so_far.turn_from) == seat


cdef void pay_antes_first(PlayState* t, Log* log, const int64_t* start) noexcept nogil:
    """Once the forced bets are in, a short seat's blind makes up its ante, and the log tells them anew."""
    cdef int seat, turn, seats = t.setup.seats
    cdef int64_t ante, moved
    log.count = 0
    for seat in range(seats):
        ante = min(start[seat], t.setup.ante + t.setup.own_antes[seat])
        moved = max(0, t.bets[seat] + ante - start[seat])
        t.bets[seat] -= moved
        t.paid[seat] -= moved
        t.dead[seat] += moved
        t.largest[seat] = t.bets[seat]
        if ante:
            log_action(log, t, ANTE, seat, ante)
    for turn in range(seats):
        seat = 1 - turn if seats == 2 else turn
        if t.bets[seat]:
            log_action(log, t, BLIND if t.setup.blinds[seat] else POST, seat, t.bets[seat])


cdef void call_the_posted_blind(PlayState* t, int first) noexcept nogil:
    """Once the first round is open, its price falls to the largest blind that was really posted."""
    cdef int seat
    t.round.price = t.round.shortfall = 0
    for seat in range(t.setup.seats):
        t.round.price = max(t.round.price, t.bets[seat])
    t.round.level, t.waiting = t.round.price, t.active
    next_turn(t, first)


cdef bint may_skip_to_flop(const PlayState* t) noexcept nogil:
    cdef bint only_antes = not (t.street or t.round.price or t.round.acted)
    return t.phase == BETTING and only_antes and t.setup.streets[1].board
