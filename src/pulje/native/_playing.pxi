"""A play as plain data, on the one engine and with no log. A struct of zeros is a play with no seats."""

cdef enum:
    MOST_DECISIONS = 200
    MOST_AMOUNTS = 40


cdef struct Playout:
    PlayState table
    Deck deck  # its stub is in order
    int64_t start[MAX_SEATS]
    PyObject* origin  # a Play with these rules and seats, which lives as long as the process
    # For pickling. Each count stops at one past its room.
    int decision_count
    int amount_count
    uint8_t kinds[MOST_DECISIONS + 1]
    int64_t amounts[MOST_AMOUNTS + 1]

cdef PlayState NO_PLAY
if sizeof(Playout) > sizeof(pulje_state):
    raise ImportError("a play does not fit pulje_state")


cdef inline const PlayState* table_of(const pulje_state* state) noexcept nogil:
    return &(<const Playout*>state).table if state != NULL else &NO_PLAY


cdef inline bint has_seat(const PlayState* t, int64_t seat) noexcept nogil:
    return t.setup != NULL and 0 <= seat < t.setup.seats


cdef int state_actor(const pulje_state* state) noexcept nogil:
    cdef const PlayState* t = table_of(state)
    return t.actor if t.phase == BETTING or t.phase == ASKING else -1


cdef int state_street(const pulje_state* state) noexcept nogil:
    return table_of(state).street


cdef int64_t state_pot(const pulje_state* state) noexcept nogil:
    return table_of(state).pot


cdef int64_t state_to_call(const pulje_state* state) noexcept nogil:
    return to_call(table_of(state)) if table_of(state).phase == BETTING else 0


cdef int64_t raise_bound(const PlayState* t, bint upper) noexcept nogil:
    cdef int64_t least = 0, most = 0
    if t.phase == BETTING:
        raise_bounds(t, &least, &most)
    return most if upper else least


cdef int64_t state_min_raise_to(const pulje_state* state) noexcept nogil:
    return raise_bound(table_of(state), False)


cdef int64_t state_max_raise_to(const pulje_state* state) noexcept nogil:
    return raise_bound(table_of(state), True)


cdef int64_t state_payoff(const pulje_state* state, int64_t seat) noexcept nogil:
    cdef const PlayState* t = table_of(state)
    cdef const Playout* play = <const Playout*>state
    return t.stacks[seat] - play.start[seat] if t.phase == DONE and has_seat(t, seat) else 0


cdef int write_cards(CardRow cards, uint8_t* out, int size) noexcept nogil:
    if out == NULL or size < cards.count:
        return -1
    memcpy(out, cards.at, cards.count)
    return cards.count


cdef int state_hole(const pulje_state* state, int64_t seat, uint8_t* out, int size) noexcept nogil:
    return write_cards(table_of(state).hole[seat], out, size) if has_seat(table_of(state), seat) else -1


cdef int state_board(const pulje_state* state, uint8_t* out, int size) noexcept nogil:
    return write_cards(table_of(state).boards[0], out, size)


cdef inline void keep_decision(Playout* play, int kind, int64_t amount) noexcept nogil:
    if play.decision_count <= MOST_DECISIONS:
        play.kinds[play.decision_count] = <uint8_t>kind
        play.decision_count += 1
    if (kind == RAISE or kind == RUN) and play.amount_count <= MOST_AMOUNTS:
        play.amounts[play.amount_count] = amount
        play.amount_count += 1


cdef inline bint decide(pulje_state* state, int kind, int64_t amount) noexcept nogil:
    cdef Playout* play = <Playout*>state
    cdef Action action
    action.kind, action.amount = <uint8_t>kind, amount
    if play == NULL or apply_action(&play.table, NULL, &play.deck, &action):
        return False
    keep_decision(play, kind, amount)
    return True


cdef bint state_fold(pulje_state* state) noexcept nogil:
    return decide(state, FOLD, 0)


cdef bint state_check_or_call(pulje_state* state) noexcept nogil:
    return decide(state, CHECK_OR_CALL, 0)


cdef bint state_raise_to(pulje_state* state, int64_t total) noexcept nogil:
    return decide(state, RAISE, total)


cdef inline int most_to_come(const PlayState* t) noexcept nogil:
    cdef const Setup* setup = t.setup
    cdef int street, cards = 0
    for street in range(t.street + 1, setup.last_street + 1):
        cards += setup.seats * (setup.streets[street].down + setup.streets[street].up)
        cards += setup.runs * setup.streets[street].board
    return cards


cdef bint state_redeal(pulje_state* state, uint64_t seed, int64_t seat) noexcept nogil:
    """The new cards follow from the seed and what was seen, and never from those that they replace."""
    if state_actor(state) < 0 or not (seat == -1 or has_seat(table_of(state), seat)):
        return False
    cdef Playout* play = <Playout*>state
    cdef PlayState* t = &play.table
    cdef Stub* stub = &play.deck.stub
    cdef uint8_t* hidden[MAX_SEATS * MAX_HOLE]
    cdef uint64_t seen = t.setup.ranking.missing
    cdef Xoshiro rng
    cdef int other, i, count = 0
    cdef bint known
    for other in range(t.setup.seats):
        # Hands are turned up before anyone is asked how many times to run it.
        known = seat == -1 or seat == other or (t.phase == ASKING and t.live >> other & 1)
        for i in range(t.hole[other].count):
            if known or t.hole[other].up >> i & 1:
                seen |= T.bit[t.hole[other].at[i]]
            else:
                hidden[count] = &t.hole[other].at[i]
                count += 1
    for i in range(t.boards[0].count):
        seen |= T.bit[t.boards[0].at[i]]
    memset(play.deck.given, 0, sizeof(play.deck.given))
    stub.top, stub.end = count, list_others(seen, stub.cards)
    seed_xoshiro(&rng, &seed)
    shuffle_first(&rng, stub.cards, stub.end, min(count + most_to_come(t), stub.end))
    for i in range(count):
        hidden[i][0] = stub.cards[i]
    return True
