from libc.stdint cimport int64_t

from pulje._play.engine.table cimport Table


# Of the pot: `whole + part / parts`, where `parts` is a million at most.
cdef struct Share:
    int64_t whole
    int64_t part
    int64_t parts


# Inline, as `env` works out several for every table at every step.
cdef inline int64_t raise_total(
    const Table* t, const Share* share, int64_t least, int64_t most
) noexcept nogil:
    """For an actor who may raise, and so can afford the whole call."""
    cdef int64_t pot = t.pot + t.round.price - t.bets[t.actor], total = t.round.price
    if (pot | share.whole) >> 30:  # the products could overflow
        if share.whole > most // pot:
            return most
        total += pot // share.parts * share.part + pot % share.parts * share.part // share.parts
    elif share.part:
        total += pot * share.part // share.parts
    return min(max(total + pot * share.whole, least), most)
