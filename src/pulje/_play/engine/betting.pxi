"""Forced bets, and one betting round: who acts, what is legal, and what it costs."""


cdef inline int64_t take(PlayState* t, int seat, int64_t amount) noexcept nogil:
    """Moves to the pot as much of `amount` as the seat has."""
    if amount >= t.stacks[seat]:
        amount = t.stacks[seat]
        t.active &= ~bit(seat)
    t.stacks[seat] -= amount
    t.pot += amount
    return amount


cdef inline int64_t wager(PlayState* t, int seat, int64_t amount) noexcept nogil:
    amount = take(t, seat, amount)
    t.bets[seat] += amount
    t.paid[seat] += amount
    return amount


cdef inline void post_ante(PlayState* t, Log* log, int seat, int64_t amount, int64_t* into) noexcept nogil:
    if amount and t.stacks[seat]:
        amount = take(t, seat, amount)
        into[seat] += amount
        log_action(log, t, ANTE, seat, amount)


cdef inline void post_live(PlayState* t, Log* log, int seat, int64_t amount, int kind) noexcept nogil:
    if amount and t.stacks[seat]:
        t.largest[seat] = wager(t, seat, amount)
        log_action(log, t, kind, seat, t.largest[seat])


cdef void post_forced_bets(PlayState* t, Log* log) noexcept nogil:
    cdef int seat, turn, seats = t.setup.seats
    for seat in range(seats if t.setup.ante else 0):
        post_ante(t, log, seat, t.setup.ante, &t.paid[0] if t.setup.trim_antes else &t.dead[0])
    for turn in range(seats):
        seat = 1 - turn if seats == 2 else turn
        post_live(t, log, seat, t.setup.blinds[seat], BLIND)
        post_live(t, log, seat, t.setup.posts[seat], POST)
    for seat in range(seats):
        post_ante(t, log, seat, t.setup.own_antes[seat], t.dead)


cdef inline int board_strength(const PlayState* t, const CardRow* cards, bint door) noexcept nogil:
    """Higher acts first. Only pairs, trips and quads count; -1 where a card is unknown."""
    cdef bint lowball = t.setup.ranking.high == ACE_TO_FIVE
    cdef int RANKS_OF_FOUR = 13 * 13 * 13 * 13  # four of a kind makes six pairs
    cdef int counts[13]
    cdef int i, rank, count, pairs = 0, strength = 0
    memset(counts, 0, sizeof(counts))
    for i in range(cards.count):
        if t.setup.up_cards >> i & 1:
            if cards.at[i] == UNKNOWN:
                return -1
            rank = ((cards.at[i] >> 2) + lowball) % 13
            if door:  # the worst card, and suits break ties
                strength = 4 * rank + (cards.at[i] & 3)
                return strength if lowball else 51 - strength
            pairs += counts[rank]
            counts[rank] += 1
    for count in range(4, 0, -1):
        for rank in range(12, -1, -1):
            if counts[rank] == count:
                strength = 13 * strength + rank
    strength += pairs * RANKS_OF_FOUR
    return 7 * RANKS_OF_FOUR - strength if lowball else strength


cdef uint32_t leading_boards(const PlayState* t, bint door) noexcept nogil:
    """The stud seat that is first by its up cards, and every seat whose up cards are unknown."""
    cdef uint32_t unknown = 0, leader = 0
    cdef int seat, strength, best = -1
    for seat in range(t.setup.seats):
        if t.live >> seat & 1:
            strength = board_strength(t, &t.hole[seat], door)
            if strength < 0:
                unknown |= bit(seat)
            elif strength > best:
                best, leader = strength, bit(seat)
    return leader | unknown


cdef bint shows_open_pair(const PlayState* t) noexcept nogil:
    """On fourth street in stud high. An unknown up card may be one of a pair."""
    cdef int seat, door, fourth
    if not t.setup.up_cards or t.street != 1 or t.setup.betting != LIMIT:
        return False
    if t.setup.ranking.high != STANDARD or t.setup.ranking.low != NO_ORDER:
        return False
    for seat in range(t.setup.seats):
        door, fourth = t.hole[seat].at[2], t.hole[seat].at[3]
        if t.hole[seat].count == 4 and (door >> 2 == fourth >> 2 or door == UNKNOWN or fourth == UNKNOWN):
            return True
    return False


cdef inline void update_cap(PlayState* t) noexcept nogil:
    if t.setup.cap and t.round.count >= t.setup.cap:
        t.round.capped = t.setup.cap_heads_up or bit_count(t.active) > 2


cdef inline void price_blinds(PlayState* t) noexcept nogil:
    """They count in full, whatever their seats could post."""
    cdef Round* r = &t.round
    cdef int64_t due
    cdef int seat
    for seat in range(t.setup.seats):
        due = t.setup.blinds[seat] + t.setup.posts[seat]
        r.price = max(r.price, due)
        r.shortfall += due - t.bets[seat]
        if t.setup.betting != LIMIT:
            r.size = max(r.size, t.setup.blinds[seat])
    r.level, r.count = r.price, t.setup.opening_bets
    update_cap(t)


cdef int open_round(PlayState* t) noexcept nogil:
    """Gives the seat from which the turn goes clockwise."""
    cdef Round* r = &t.round
    cdef uint32_t leaders
    memset(r, 0, sizeof(Round))
    r.size, r.aggressor = t.setup.streets[t.street].bet, NOBODY
    t.waiting = t.active
    if not t.setup.up_cards:
        if t.street:
            return 0
        price_blinds(t)
        if t.setup.bomb_pot:
            t.waiting = 0
        return t.setup.opener
    r.bring_in_due = r.bring_in_only = t.street == 0 and t.setup.bring_in > 0
    r.open_pair = t.setup.open_pair and shows_open_pair(t)
    leaders = leading_boards(t, r.bring_in_due)
    if r.bring_in_due:
        r.price, r.forced = t.setup.bring_in, leaders
    return lowest_bit(leaders)


cdef bint pass_turn(PlayState* t, int seat) noexcept nogil:
    """To the first from `seat` on who has yet to act. False where the round is over.

    A seat with nobody left to bet against gets no turn, and is left as the actor and waiting.
    """
    t.waiting &= t.active
    if not t.waiting:
        return False
    t.actor = first_from(t.waiting, seat)
    if several(t.active):
        return True
    cdef int64_t highest = 0
    cdef int other
    for other in range(t.setup.seats):
        highest = max(highest, t.bets[other] * (t.live >> other & 1))
    return highest > t.bets[t.actor]


cdef int64_t to_call(const PlayState* t) noexcept nogil:
    return min(t.round.price - t.bets[t.actor], t.stacks[t.actor])


cdef int64_t max_rival_total(const PlayState* t) noexcept nogil:
    cdef int64_t most = 0
    cdef uint32_t rivals = t.live & ~bit(t.actor)
    cdef int seat
    for seat in range(t.setup.seats):
        most = max(most, all_in_total(t, seat) * (rivals >> seat & 1))  # a branch would often be mispredicted
    return most


cdef RefusalCode raise_refusal(const PlayState* t, const Round* r, int64_t rival) noexcept nogil:
    if all_in_total(t, t.actor) <= r.price:
        return CALL_IS_ALL_IN
    if rival <= r.price:
        return NOBODY_CAN_CALL
    if r.capped:
        return ROUND_CAPPED
    # In limit, half a bet counts as a full one.
    if r.acted >> t.actor & 1 and (r.price - t.faced[t.actor] << (t.setup.betting == LIMIT)) < r.size:
        return NOT_REOPENED
    return ALLOWED


cdef void size_raise(
    const PlayState* t, const Round* r, int64_t rival, int64_t* least, int64_t* most
) noexcept nogil:
    cdef bint limit = t.setup.betting == LIMIT
    cdef int64_t reach = all_in_total(t, t.actor)
    cdef int64_t full = (r.level if limit or r.bring_in_only else r.price) + r.size
    least[0] = min(full, rival, reach)
    if t.setup.betting == NO_LIMIT:
        most[0] = reach
    elif limit:
        most[0] = min(r.level + big_bet(t) if r.open_pair else full, reach)
    else:
        most[0] = min(max(full, 2 * r.price - t.bets[t.actor] + t.pot + r.shortfall), reach)


cdef RefusalCode raise_bounds(const PlayState* t, int64_t* least, int64_t* most) noexcept nogil:
    """Why the actor may not raise, or ALLOWED and the bounds."""
    cdef int64_t rival = max_rival_total(t) if all_in_total(t, t.actor) > t.round.price else 0
    cdef RefusalCode refusal = raise_refusal(t, &t.round, rival)
    if not refusal:
        size_raise(t, &t.round, rival, least, most)
    return refusal


cdef int64_t round_to_legal(const PlayState* t, int64_t total) noexcept nogil:
    """Beside an open pair, a total within the bounds that is short of the big bet goes down to the small."""
    cdef int64_t big = min(t.round.level + big_bet(t), max_rival_total(t), all_in_total(t, t.actor))
    return total if total >= big else min(total, t.round.level + t.round.size)


cdef inline void end_turn(PlayState* t) noexcept nogil:
    t.waiting &= ~bit(t.actor)
    t.round.acted |= bit(t.actor)
    t.round.forced = 0
    # The bring-in is no bet, so calling it gives up no right to raise the first one.
    t.faced[t.actor] = 0 if t.round.bring_in_only else t.round.price


cdef void check_or_call(PlayState* t, Log* log) noexcept nogil:
    """Checks, calls or brings in."""
    cdef int64_t amount = t.round.price - t.bets[t.actor]
    if not amount:
        log_action(log, t, CHECK, t.actor, 0)
    elif t.round.bring_in_due:
        t.round.bring_in_due = False
        post_live(t, log, t.actor, amount, BRING_IN)
    else:
        log_action(log, t, CALL, t.actor, wager(t, t.actor, amount))
    end_turn(t)


cdef RefusalCode fold(PlayState* t, Log* log) noexcept nogil:
    if t.round.forced >> t.actor & 1:
        return MUST_BRING_IN
    t.live &= ~bit(t.actor)
    t.active &= t.live
    log_action(log, t, FOLD, t.actor, 0)
    end_turn(t)
    return ALLOWED


cdef inline void count_limit_raise(PlayState* t, int64_t total) noexcept nogil:
    cdef Round* r = &t.round
    if r.open_pair and total > r.level + r.size:
        r.size, r.open_pair = big_bet(t), False
    if 2 * (total - r.level) >= r.size:
        r.level = total
        r.count += t.setup.cap > r.count  # no further, so that it cannot overflow
        update_cap(t)


cdef void apply_raise(PlayState* t, Log* log, int64_t total) noexcept nogil:
    cdef Round* r = &t.round
    wager(t, t.actor, total - t.bets[t.actor])
    log_action(log, t, COMPLETE if r.bring_in_only else RAISE if r.price else BET, t.actor, total)
    t.largest[t.actor] = max(t.largest[t.actor], total)
    if t.setup.betting != LIMIT:
        r.size = max(r.size, total if r.bring_in_only else total - r.price)
    else:
        count_limit_raise(t, total)
    r.price, r.aggressor = total, t.actor
    r.bring_in_due = r.bring_in_only = False
    t.waiting = t.active
    end_turn(t)


cdef RefusalCode raise_to(PlayState* t, Log* log, int64_t total) noexcept nogil:
    cdef int64_t least = 0, most = 0
    cdef RefusalCode refusal = raise_bounds(t, &least, &most)
    if refusal:
        return refusal
    if total > all_in_total(t, t.actor):
        return RAISE_OVER_STACK
    if t.setup.betting == LIMIT and not least <= total <= most:
        return FIXED_SIZE
    if t.round.open_pair and round_to_legal(t, total) != total:
        return FIXED_SIZE
    if total < least:
        return RAISE_TOO_SMALL
    if total > most:
        return RAISE_OVER_POT
    if whole_chips(total, t.setup.pot_rules.chip) != total:
        return NOT_WHOLE_CHIPS
    apply_raise(t, log, total)
    return ALLOWED
