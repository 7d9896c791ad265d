# What some rooms allow and pulje's own table does not. A replay tries these once an action is refused.
# Each takes the action and is True, or else has changed nothing.

from libc.stdint cimport int64_t, uint32_t

from pulje._core.tables cimport NO_ORDER, STANDARD
from pulje._play.betting cimport put_in_raise, reach_of, rivals_reach, size_raise, wager, why_no_raise
from pulje._play.flow cimport close_round, move_on
from pulje._play.showdown cimport finish
from pulje._play.table cimport (
    BETTING,
    DEALING,
    DRAWING,
    FOLD,
    LIMIT,
    NOBODY,
    RAISE,
    UNKNOWN,
    Round,
    Table,
    bit,
    first_from,
    note,
    several,
)


# The order of pulje.history._verdicts.HOUSE_RULES.
cdef enum:
    OPEN_PAIR = 1
    COMPLETED_ALL_IN = 2
    FOLDED_ALL_IN = 4
    UNCALLABLE_RAISE = 8
    STRADDLE_RAISE = 16
    BOMB_POT = 32


cdef inline bint shows_open_pair(const Table* t) noexcept nogil:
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


cdef inline bint with_open_pair(const Table* t, Round* r, int64_t rival) noexcept nogil:
    if not shows_open_pair(t) or why_no_raise(t, r, rival):
        return False
    r.size = t.setup.streets[t.setup.last_street].bet
    return True


cdef inline bint with_completion(const Table* t, Round* r) noexcept nogil:
    if t.setup.betting != LIMIT or r.aggressor == NOBODY or t.stacks[r.aggressor]:
        return False
    cdef int64_t beyond = (r.price - r.whole) % r.size
    if not beyond or reach_of(t, t.actor) <= r.price:
        return False
    r.count -= r.level > r.price - beyond  # the all-in counted as this bet already
    r.level = r.price - beyond
    return True


cdef inline bint with_small_raise(const Table* t, Round* r, int64_t rival) noexcept nogil:
    cdef int64_t big_blind = max(t.setup.blinds[0], t.setup.blinds[1]), straddle = 0
    cdef int seat
    for seat in range(2, t.setup.seats):
        straddle = max(straddle, t.setup.blinds[seat])
    if t.street or t.setup.betting == LIMIT or not 0 < big_blind < straddle or r.size > straddle:
        return False
    r.size = max(big_blind, r.raised)
    return not why_no_raise(t, r, rival)


cdef inline uint32_t rules_for_raise(const Table* t, Round* r, int64_t total) noexcept nogil:
    """The house rules that allow a refused raise, and in `r` the round as they have it; or 0."""
    cdef int64_t rival = rivals_reach(t), least = 0, most = 0
    cdef uint32_t uncallable = 0, rule
    cdef uint32_t[4] sizings = [0, OPEN_PAIR, COMPLETED_ALL_IN, STRADDLE_RAISE]
    cdef bint applies
    cdef int i
    if rival <= t.round.price:
        uncallable, rival = UNCALLABLE_RAISE, reach_of(t, t.actor)
    for i in range(4):
        rule, r[0] = sizings[i], t.round
        if rule == OPEN_PAIR:
            applies = with_open_pair(t, r, rival)
        elif rule == COMPLETED_ALL_IN:
            applies = with_completion(t, r)
        elif rule == STRADDLE_RAISE:
            applies = with_small_raise(t, r, rival)
        else:
            applies = not why_no_raise(t, r, rival)
        if applies:
            size_raise(t, r, rival, &least, &most)
            if least <= total <= most:
                return rule | uncallable
    return 0


cdef inline bint raise_by_house_rule(Table* t, int64_t total) noexcept nogil:
    cdef Round r
    cdef uint32_t needed = 0 if t.strict else rules_for_raise(t, &r, total)
    if needed:
        t.round = r
        t.house_rules |= needed
        put_in_raise(t, total)
        move_on(t, t.actor + 1)
    return needed


cdef inline bint raise_in_spare_turn(Table* t, int64_t total) noexcept nogil:
    """The round closed without this seat, as nobody could call it."""
    cdef Table before = t[0]
    cdef Round r
    before.actor, before.bets[t.spare] = t.spare, t.spare_bet
    before.live = bit(t.spare)
    before.street -= t.phase == DEALING or t.phase == DRAWING
    cdef uint32_t needed = 0 if t.strict else rules_for_raise(&before, &r, total)
    if needed:
        t.house_rules |= needed
        wager(t, t.spare, total - t.spare_bet)
        note(t, RAISE, t.spare, total)
        t.bets[t.spare], t.spare = 0, NOBODY
    return needed


cdef inline bint first_round_just_closed(const Table* t) noexcept nogil:
    cdef int seat, each = t.setup.streets[1].down + t.setup.streets[1].up
    if t.street != 1 or t.setup.streets[1].draw:
        return t.street == 1 and t.phase == DRAWING and t.waiting == t.live
    for seat in range(t.setup.seats):
        if t.live >> seat & 1 and t.owed[seat] != each:
            return False
    return t.phase == DEALING and not t.board.count


cdef inline bint fold_all_in(Table* t, int seat) noexcept nogil:
    """Where its turn would have been in the first round, had the forced bets left it any chips."""
    cdef bint in_round = t.phase == BETTING and t.street == 0
    if t.strict or not (t.live & t.forced_all_in) >> seat & 1:
        return False
    if in_round and first_from(bit(seat) | bit(t.actor), t.round.turn_from) != seat:
        return False
    if not in_round and not first_round_just_closed(t):
        return False
    t.house_rules |= FOLDED_ALL_IN
    t.live &= ~bit(seat)
    t.waiting &= t.live
    t.owed[seat] = 0
    note(t, FOLD, seat, 0)
    if not several(t.live):
        t.street = 0  # so that no flop was seen
        finish(t)
    elif in_round:
        move_on(t, t.round.turn_from)
    elif t.phase == DRAWING:
        t.actor = first_from(t.waiting, 0)
    return True


cdef inline bint skip_to_flop(Table* t) noexcept nogil:
    if t.strict or t.phase != BETTING or t.street or t.round.price or t.round.acted:
        return False
    if not t.setup.streets[1].board:
        return False
    t.house_rules |= BOMB_POT
    close_round(t)
    return True
