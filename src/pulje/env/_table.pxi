"""One table of a batch, which runs on the engine of `Play`: its shuffle, its legal actions, and taking one.

The `Deck` that a call takes is scratch space, all zeros at first, which a thread's tables share.
"""

# A table logs only its decisions: 0 for a fold, 1 for a check or call, or a raise's total plus 1. Each takes
# seven bits a byte, lowest first, with the top bit set where more follow. Pickles hold them so.
cdef enum:
    FIRST_ROOM = 48  # bytes; few plays need more
    LONGEST = 8  # bytes of one decision


cdef struct DecisionLog:
    uint8_t* bytes
    size_t size
    size_t capacity
    uint8_t first[FIRST_ROOM]


# Inline, as every step of every table runs both.

cdef inline bint is_full(const DecisionLog* decisions) noexcept nogil:
    return decisions.size + LONGEST > decisions.capacity


cdef inline void log_decision(DecisionLog* decisions, uint64_t decision) noexcept nogil:
    cdef uint8_t* end = decisions.bytes + decisions.size
    while decision >= 128:
        end[0] = <uint8_t>(decision | 128)
        end += 1
        decision >>= 7
    end[0] = <uint8_t>decision
    decisions.size = end + 1 - decisions.bytes


cdef void close_decisions(DecisionLog* decisions) noexcept nogil:
    if decisions.capacity > FIRST_ROOM:
        free(decisions.bytes)


cdef bint grow(DecisionLog* decisions) noexcept nogil:
    """False only where memory has run out."""
    cdef uint8_t* larger = <uint8_t*>malloc(2 * decisions.capacity)
    if larger:
        memcpy(larger, decisions.bytes, decisions.size)
        close_decisions(decisions)
        decisions.bytes, decisions.capacity = larger, 2 * decisions.capacity
    return larger != NULL


cdef list decisions_from(bytes stored):
    """None where the bytes are not whole decisions."""
    cdef list decisions = []
    cdef uint64_t decision = 0
    cdef int length = 0
    cdef uint8_t byte
    for byte in stored:
        if length == LONGEST:
            return None
        decision |= <uint64_t>(byte & 127) << 7 * length
        length += 1
        if byte < 128:
            decisions.append(decision)
            decision = length = 0
    return None if length else decisions


# The actions. Those from FIRST_RAISE on are the batch's raises, and then the largest.
cdef enum:
    FOLDS
    CALLS
    FIRST_RAISE


cpdef enum:
    MAX_HISTORY = 256  # actions in an observation

cdef enum:
    MOST_SEAT_STREETS = 40  # ten seats on four streets, or eight on five


# What all the tables share.
cdef struct BatchSetup:
    const Setup* setup
    int cards  # the most that a play takes
    int raises
    Ratio shares[MAX_RAISES]
    const PlayState* opening  # how every play starts but for its cards, or NULL where that varies


cdef struct PastAction:
    float amount  # scaled: what a call added, or a raise's total
    uint8_t seat
    uint8_t street
    uint8_t kind  # FOLDS, CALLS or FIRST_RAISE


# Seventeen whole cache lines, which a step fetches ahead.
cdef struct TableState:
    PlayState play
    int64_t least  # the bounds of a raise; 0 where none is open
    int64_t most
    float scale  # of chips in an observation
    int dealt
    DecisionLog decisions
    float raises[MOST_SEAT_STREETS]  # a row of streets for each seat
    Xoshiro rng
    uint8_t cards[52]  # top card first
    uint16_t history  # how many actions are kept
    uint16_t past_count
    PastAction* past  # the latest first


cdef inline bint may_raise_to(const TableState* table, int64_t total) noexcept nogil:
    """Once `legal_actions` has found the bounds."""
    cdef const PlayState* t = &table.play
    if whole_chips(total, t.setup.pot_rules.chip) != total:
        return False
    return table.least <= total <= table.most and (not t.round.open_pair or round_to_legal(t, total) == total)


cdef size_t TABLE_SIZE = sizeof(PlayState)  # a variable, as in the engine


cdef void shuffle(TableState* table, const BatchSetup* shared) noexcept nogil:
    """As many cards as any play takes, so that the deals do not depend on the actions."""
    cdef Xoshiro rng = table.rng
    cdef int top, place, size = 52 - shared.setup.ranking.lowest_card
    for top in range(shared.cards):
        place = top + <int>random_below(&rng, size - top)
        table.cards[top], table.cards[place] = table.cards[place], table.cards[top]
    table.rng = rng


cdef void deal(TableState* table, Deck* deck) noexcept nogil:
    """On to the next turn, or to the end of the play."""
    memcpy(deck.stub.cards, table.cards, 52)
    deck.stub.top, deck.stub.end = table.dealt, 52 - table.play.setup.ranking.lowest_card
    deck.stub.in_order = True
    run_dealer(&table.play, NULL, deck)
    table.dealt = deck.stub.top


cdef void start(
    TableState* table, const BatchSetup* shared, Deck* deck, const int64_t* stacks
) noexcept nogil:
    """A new play, from the cards as they lie."""
    cdef int seat, place, seats = shared.setup.seats, each = shared.setup.streets[0].down
    table.dealt = table.decisions.size = table.past_count = 0
    memset(table.raises, 0, seats * (shared.setup.last_street + 1) * sizeof(float))
    if not shared.opening:
        start_play(&table.play, NULL, shared.setup, stacks)
        deal(table, deck)
        return
    memcpy(&table.play, shared.opening, TABLE_SIZE)
    for place in range(each):
        for seat in range(seats):
            table.play.hole[seat].at[place] = table.cards[place * seats + seat]
    table.dealt = each * seats


cdef inline uint32_t legal_raises(
    const TableState* table, const BatchSetup* shared, uint64_t* decisions, bint open_pair
) noexcept nogil:
    cdef uint32_t actions = 1u << FIRST_RAISE + shared.raises
    cdef int64_t total, larger = table.most
    cdef int i
    decisions[FIRST_RAISE + shared.raises] = larger + 1
    for i in range(shared.raises - 1, -1, -1):
        total = raise_total(&table.play, &shared.shares[i], table.least, table.most)
        if open_pair:
            total = round_to_legal(&table.play, total)
        actions |= <uint32_t>(total != larger) << FIRST_RAISE + i
        decisions[FIRST_RAISE + i], larger = total + 1, total
    return actions


cdef uint32_t legal_actions(TableState* table, const BatchSetup* shared, uint64_t* decisions) noexcept nogil:
    """Gives a bit for each action that is open to the actor, and notes the decision that each one is."""
    cdef const PlayState* t = &table.play
    # Facing a bet, and not having to bring in. `and` would be a branch that is often mispredicted.
    cdef bint may_fold = (t.round.price > t.bets[t.actor]) & (~t.round.forced >> t.actor)
    cdef uint32_t actions = may_fold << FOLDS | 1 << CALLS
    decisions[FOLDS], decisions[CALLS] = FOLDS, CALLS
    table.least = table.most = 0
    if raise_bounds(t, &table.least, &table.most):
        return actions
    if t.round.open_pair:  # with a constant, the usual loop has no trace of it
        return actions | legal_raises(table, shared, decisions, True)
    return actions | legal_raises(table, shared, decisions, False)


cdef inline void note_action(TableState* table, int seat, int street, int kind, int64_t chips) noexcept nogil:
    """What an observation has of the betting so far."""
    if kind == FIRST_RAISE:
        table.raises[seat * (table.play.setup.last_street + 1) + street] += 1
    if table.history:
        table.past_count += table.past_count < table.history
        memmove(table.past + 1, table.past, (table.past_count - 1) * sizeof(PastAction))
        table.past[0] = PastAction(chips * table.scale, seat, street, kind)


cdef inline float scale_of(const int64_t* stacks, int seats) noexcept nogil:
    cdef int64_t largest = 1
    cdef int seat
    for seat in range(seats):
        largest = max(largest, stacks[seat])
    return <float>1 / <float>largest


cdef int set_raises(BatchSetup* shared, tuple shares) except -1:
    """Gives the number of actions."""
    cdef int i
    shared.raises = min(len(shares), MAX_RAISES)
    for i in range(shared.raises):
        shared.shares[i] = Ratio(shares[i][0], shares[i][1], shares[i][2])
    return FIRST_RAISE + shared.raises + 1


cdef void apply_decision(TableState* table, uint64_t decision) noexcept nogil:
    """A legal decision, for which the table has room. If the round is then over, `deal` comes next."""
    cdef PlayState* t = &table.play
    log_decision(&table.decisions, decision)
    if decision == FOLDS:
        note_action(table, t.actor, t.street, FOLDS, 0)
        fold(t, NULL)
    elif decision == CALLS:
        note_action(table, t.actor, t.street, CALLS, to_call(t) if table.history else 0)
        check_or_call(t, NULL)
    else:
        note_action(table, t.actor, t.street, FIRST_RAISE, <int64_t>decision - 1)
        apply_raise(t, NULL, <int64_t>decision - 1)
    next_turn(t, t.actor + 1)
