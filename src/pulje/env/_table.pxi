"""One table among many: its shuffle, the actions that are open, and taking one.

The `Deck` that a call takes is scratch space, all zeros at first, which a thread's tables share.
"""

# One table among many. It runs on the engine of `Play`, with no log.


# The actions. Those from FIRST_RAISE on are the plan's raises, and then the largest.
cdef enum:
    FOLDS
    CALLS
    FIRST_RAISE


cdef enum:
    MOST_SEAT_STREETS = 40  # ten seats on four streets, or eight on five


# What all the tables share.
cdef struct Plan:
    const Setup* setup
    int cards  # the most that a play takes
    int raises
    Ratio shares[MAX_RAISES]
    const PlayState* opening  # how every play starts but for its cards, or NULL where that varies


# Seventeen whole cache lines, which a step fetches ahead.
cdef struct Running:
    PlayState table
    int64_t least  # the bounds of a raise; 0 where none is open
    int64_t most
    float scale  # of chips in an observation
    int dealt
    Decisions decisions
    float raises[MOST_SEAT_STREETS]  # a row of streets for each seat
    Xoshiro chance
    uint8_t cards[64]  # top card first; the last twelve only fill the line


cdef inline bint may_raise_to(const Running* run, int64_t total) noexcept nogil:
    """Once the table has made its offer."""
    cdef const PlayState* t = &run.table
    return run.least <= total <= run.most and (not t.round.open_pair or round_to_legal(t, total) == total)


cdef size_t TABLE_SIZE = sizeof(PlayState)  # a variable, as in flow.pyx


cdef inline uint32_t below(Xoshiro* chance, uint32_t count) noexcept nogil:
    """Lemire's method, which draws again where a result would be favoured."""
    cdef uint64_t product = (random_bits(chance) >> 32) * count
    while <uint32_t>product < count and <uint32_t>product < (0u - count) % count:
        product = (random_bits(chance) >> 32) * count
    return <uint32_t>(product >> 32)


cdef void shuffle(Running* run, const Plan* plan) noexcept nogil:
    """As many cards as any play takes, so that the deals do not depend on the actions."""
    cdef Xoshiro chance = run.chance
    cdef int top, place, size = 52 - plan.setup.ranking.lowest_card
    for top in range(plan.cards):
        place = top + <int>below(&chance, size - top)
        run.cards[top], run.cards[place] = run.cards[place], run.cards[top]
    run.chance = chance


cdef void deal(Running* run, Deck* deck) noexcept nogil:
    """On to the next turn, or to the end of the play."""
    memcpy(deck.stub.cards, run.cards, 52)
    deck.stub.top, deck.stub.end = run.dealt, 52 - run.table.setup.ranking.lowest_card
    deck.stub.in_order = True
    run_dealer(&run.table, NULL, deck)
    run.dealt = deck.stub.top


cdef void start(Running* run, const Plan* plan, Deck* deck, const int64_t* stacks) noexcept nogil:
    """A new play, from the cards as they lie."""
    cdef int seat, place, seats = plan.setup.seats, each = plan.setup.streets[0].down
    run.dealt = run.decisions.size = 0
    memset(run.raises, 0, seats * (plan.setup.last_street + 1) * sizeof(float))
    if not plan.opening:
        start_play(&run.table, NULL, plan.setup, stacks)
        deal(run, deck)
        return
    memcpy(&run.table, plan.opening, TABLE_SIZE)
    for place in range(each):
        for seat in range(seats):
            run.table.hole[seat].at[place] = run.cards[place * seats + seat]
    run.dealt = each * seats


cdef inline uint32_t offer_raises(
    const Running* run, const Plan* plan, uint64_t* decisions, bint open_pair
) noexcept nogil:
    cdef uint32_t actions = 1u << FIRST_RAISE + plan.raises
    cdef int64_t total, larger = run.most
    cdef int i
    decisions[FIRST_RAISE + plan.raises] = larger + 1
    for i in range(plan.raises - 1, -1, -1):
        total = raise_total(&run.table, &plan.shares[i], run.least, run.most)
        if open_pair:
            total = round_to_legal(&run.table, total)
        actions |= <uint32_t>(total != larger) << FIRST_RAISE + i
        decisions[FIRST_RAISE + i], larger = total + 1, total
    return actions


cdef uint32_t offer(Running* run, const Plan* plan, uint64_t* decisions) noexcept nogil:
    """Gives a bit for each action that is open to the actor, and notes the decision that each one is."""
    cdef const PlayState* t = &run.table
    # Facing a bet, and not having to bring in. `and` would be a branch that is often mispredicted.
    cdef bint may_fold = (t.round.price > t.bets[t.actor]) & (~t.round.forced >> t.actor)
    cdef uint32_t actions = may_fold << FOLDS | 1 << CALLS
    decisions[FOLDS], decisions[CALLS] = FOLDS, CALLS
    run.least = run.most = 0
    if raise_bounds(t, &run.least, &run.most):
        return actions
    if t.round.open_pair:  # with a constant, the usual loop has no trace of it
        return actions | offer_raises(run, plan, decisions, True)
    return actions | offer_raises(run, plan, decisions, False)


cdef void take(Running* run, uint64_t decision) noexcept nogil:
    """A legal decision, for which the table has room. If the round is then over, `deal` comes next."""
    cdef PlayState* t = &run.table
    keep(&run.decisions, decision)
    if decision == FOLDS:
        fold(t, NULL)
    elif decision == CALLS:
        check_or_call(t, NULL)
    else:
        run.raises[t.actor * (t.setup.last_street + 1) + t.street] += 1
        apply_raise(t, NULL, <int64_t>decision - 1)
    next_turn(t, t.actor + 1)
