"""Plays a log again on other hidden cards. Every action goes through the rules, as in any play."""

cdef enum:
    MUCK_ATTEMPTS = 100  # deals from which to search for mucked hands


cdef RefusalCode repeat_actions(BasePlay play, Deck* deck, const InfoSet* info, Redeal* deal) except -1:
    """From the start of the play, on the stacked cards."""
    cdef uint8_t discards[MAX_SEATS]
    cdef RefusalCode refusal
    cdef const Action* entry
    cdef Action action
    cdef size_t number
    cdef int i, place
    memset(discards, 0, sizeof(discards))
    memset(&deck.discards, 0, sizeof(deck.discards))
    memset(deal.stacked.dealt, 0, sizeof(deal.stacked.dealt))
    deck.stub.top = play.action_log.count = 0
    fill_stub(&deck.stub, info.setup)
    play.post()
    run_dealer(&play.table, &play.action_log, deck)
    for number in range(info.log.count):
        if not has_room(play):
            raise MemoryError
        entry = &info.log.entries[number]
        action = entry[0]
        action.kind = decision_kind(entry)
        if action.kind == NO_ACTION:
            if entry.kind == SHOW and number >= play.action_log.count:  # the table did not do it by itself
                show_late(&play.table, &play.action_log, entry.seat)
            continue
        action.cards.count, action.cards.up = entry.cards.count if action.kind == DISCARD else 0, 0
        for i in range(action.cards.count):
            place = deal.thrown[entry.seat][discards[entry.seat] + i]
            action.cards.at[i] = deal.stacked.cards[entry.seat][place]
        discards[entry.seat] += action.cards.count
        refusal = apply_action(&play.table, &play.action_log, deck, &action)
        if refusal:
            return refusal
    return ALLOWED


cdef RefusalCode replay_hidden(BasePlay play, Deck* deck, const InfoSet* info) except -1:
    """Takes a new play to the end of the log. Gives the reason where it cannot."""
    cdef Redeal deal
    cdef Stub rng = deck.stub
    cdef RefusalCode refusal
    rng.used = 1u << 31  # far along the key stream, whose start is for the cards to come
    deck.stacked = &deal.stacked
    try:
        for _ in range(<int>MUCK_ATTEMPTS):
            if not redeal(info, &rng, &deal):
                return NO_SUCH_DEAL
            refusal = repeat_actions(play, deck, info, &deal)
            if refusal or not info.setup.muck or play.table.phase != DONE:
                return refusal
            if fit_mucks(play.table, info, &rng, &deal.stacked):
                return repeat_actions(play, deck, info, &deal)
            PyErr_CheckSignals()
        return BAD_MUCK
    finally:
        deck.stacked = NULL


cdef inline uint64_t mixed(uint64_t digest, uint64_t word) noexcept:
    digest = (digest ^ word) * 0x9E3779B97F4A7C15ULL
    return digest ^ digest >> 32


cdef void mix_in_log(Stub* stub, const InfoSet* info) noexcept:
    """Hashes what the viewer has seen into the key, since the bare seed may have dealt the hidden cards."""
    cdef uint64_t word, digest = mixed(1, info.viewer + 3)
    cdef const Action* entry
    cdef size_t number
    cdef int i, seen
    for number in range(info.log.count):
        entry = &info.log.entries[number]
        word, seen = entry.amount, -1 if entry.seat == info.viewer else entry.cards.up
        for i in range(entry.cards.count):
            word = word << 8 | (entry.cards.at[i] if seen >> i & 1 else UNKNOWN)
        digest = mixed(digest, word << 8 | entry.kind)
    stub.key[6] ^= <uint32_t>digest
    stub.key[7] ^= <uint32_t>(digest >> 32)


cdef object wanted_holes(BasePlay seen, object holes, object seed):
    """Every seat's hand, for each attempt at a sample. With ranges, one may not fit the hands mucked."""
    if isinstance(holes, Mapping) and any([hasattr(hand, "weight") for hand in holes.values()]):
        from pulje._play.weighted import drawn_holes  # ranges are slow to start

        return drawn_holes(seen, holes, seed)
    return [None if holes is None else read_wanted(seen.compiled.ranker._spec, holes, seen.holes, seen.board)]


cdef RefusalCode deal_sample(BasePlay play, Deck* deck, BasePlay seen, int viewer, list hands) except -1:
    """`play` is new, and `deck` has only its key."""
    cdef CardRow wanted[MAX_SEATS]
    cdef int seat
    play.rules, play.compiled, play.start = seen.rules, seen.compiled, seen.start
    cdef InfoSet info = InfoSet(&play.compiled.setup, seen.action_log, viewer, NULL)
    if hands is not None:
        for seat in range(info.setup.seats):
            wanted[seat] = cards_from(hands[seat])
        info.holes = wanted
    mix_in_log(&deck.stub, &info)
    return replay_hidden(play, deck, &info)


cdef int replay_events(BasePlay play, Deck* deck, object log, int viewer) except -1:
    """Takes a play with only its forced bets in through a view's log, on any cards that agree with it."""
    if type(log) is not tuple:
        raise TypeError(f"log must be a tuple, not {type_name(log)}")
    cdef bytearray entries = bytearray()
    cdef Action entry
    for number, event in enumerate(log):
        PyErr_CheckSignals()
        with error_context(f"log[{number}]"):
            if read_event(event, play.table.setup.seats, &entry):
                entries += (<char*>&entry)[:sizeof(Action)]
    cdef Log actions = Log(<Action*><char*>entries, len(entries) // sizeof(Action))
    cdef InfoSet info = InfoSet(play.table.setup, actions, viewer, NULL)
    cdef RefusalCode refusal = replay_hidden(play, deck, &info)
    if refusal:
        raise OptionError(f"its log breaks a rule: {refusal_of(refusal).words}")
    return 0
