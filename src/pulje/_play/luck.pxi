"""What the cards that a play dealt after its start were worth to each seat, as docs/bots.md explains.

A state's value is what each seat expects to end with if nobody bets or folds again. A deal changes it by
nothing on average, whatever the players did before, and also where the value is only sampled.
"""


cdef void add_value(double* luck, double sign, PlayState state, Deck deck, Stub* rng) noexcept nogil:
    """`rng` has the key stream. The stub lacks every card that was dealt, so folded hands are dead."""
    cdef int seat, runouts = 1 if state.street == state.setup.last_street and state.phase != DEALING else 32
    cdef Stub stub = deck.stub
    cdef PlayState t
    state.active, state.phase, deck.stub = 0, ROUND_OVER if state.phase == BETTING else state.phase, rng[0]
    for _ in range(runouts):
        t, deck.stub.top = state, stub.top
        memcpy(deck.stub.cards, stub.cards, 52)
        run_dealer(&t, NULL, &deck)
        while t.phase == ASKING:
            choose_runs(&t, NULL, 1)
            run_dealer(&t, NULL, &deck)
        for seat in range(t.setup.seats):
            luck[seat] += sign * t.stacks[seat] / runouts
    rng[0] = deck.stub


def luck_between(Play start not None, Play end not None, /):
    """In chips, by seat. `start` is a copy of `end` before any action, in a game with no draw."""
    cdef PlayState t = start.table, dealt = t
    cdef Deck deck = start.deck
    cdef Stub rng = deck.stub
    cdef double luck[MAX_SEATS]
    cdef const Action* entry
    cdef bint has_dealt = False
    memset(luck, 0, sizeof(luck))
    rng.used = 1u << 31  # far along the key stream, whose start deals the play
    for number in range(start.action_log.count, end.action_log.count):
        entry = &end.action_log.entries[number]
        if entry.kind == RUN:
            choose_runs(&t, NULL, entry.amount)
        elif decision_kind(entry) != NO_ACTION:
            act(&t, NULL, decision_kind(entry), entry.amount)
        if t.phase == DEALING or (t.phase == ROUND_OVER and t.street < t.setup.last_street):
            # After a round of checks, the value before this deal cancels that after the last.
            if not has_dealt or t.pot != dealt.pot or t.live != dealt.live or t.phase == DEALING:
                if has_dealt:
                    add_value(luck, 1, dealt, deck, &rng)
                add_value(luck, -1, t, deck, &rng)
            run_dealer(&t, NULL, &deck)
            dealt, has_dealt = t, True
    if has_dealt:
        add_value(luck, 1, dealt, deck, &rng)
    return [luck[seat] for seat in range(t.setup.seats)]
