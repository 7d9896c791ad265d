"""What the actor weighs: the size of a raise beside the pot, and what a call can win."""

from libc.string cimport memset

from pulje._play.engine.betting cimport to_call
from pulje._play.engine.pots cimport FOLDED, Pots, Stakes, build_pots, pay_out
from pulje._play.engine.table cimport BETTING, MAX_SEATS


cdef int64_t raise_total(const Table* t, const Share* share, int64_t least, int64_t most) noexcept nogil:
    """For an actor who may raise, and so can afford the whole call."""
    cdef int64_t pot = t.pot + t.round.price - t.bets[t.actor], total = t.round.price
    if (pot | share.whole) >> 30:  # the products could overflow
        if share.whole > most // pot:
            return most
        total += pot // share.parts * share.part + pot % share.parts * share.part // share.parts
    elif share.part:
        total += pot * share.part // share.parts
    return min(max(total + pot * share.whole, least), most)


cdef int64_t winnable(const Table* t) noexcept nogil:
    """Settles the play as if the actor called and won, with no rake."""
    cdef int64_t payouts[MAX_SEATS]
    cdef Stakes stakes
    cdef Pots pots
    cdef int seat
    memset(&stakes, 0, sizeof(stakes))
    memset(payouts, 0, sizeof(payouts))
    stakes.seats = t.setup.seats
    for seat in range(stakes.seats):
        stakes.dead += t.dead[seat]
        stakes.paid[seat] = t.paid[seat]
        stakes.high[seat] = seat == t.actor if t.live >> seat & 1 else FOLDED
    if t.phase == BETTING:
        stakes.paid[t.actor] += to_call(t)
    build_pots(&stakes, &pots)
    pay_out(&stakes, &pots, payouts)
    return payouts[t.actor]
