"""What the actor weighs: the size of a raise beside the pot, and what a call can win."""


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
