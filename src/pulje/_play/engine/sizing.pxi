"""What the actor weighs: the size of a raise beside the pot, and what a call can win."""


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
