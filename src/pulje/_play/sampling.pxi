"""Plays a log again on other hidden cards. Every action goes through the rules, as in any play."""

cdef enum:
    MUCK_ATTEMPTS = 100  # deals from which to search for mucked hands


cdef RefusalCode follow(BasePlay play, Deck* deck, const InfoSet* info, Redeal* deal) except -1:
    cdef uint8_t discards[MAX_SEATS]
    cdef RefusalCode refusal
    cdef const Action* entry
    cdef Action action
    cdef size_t number
    cdef int i, place
    memset(discards, 0, sizeof(discards))
    run_dealer(&play.table, &play.action_log, deck)
    for number in range(info.log.count):
        entry = &info.log.entries[number]
        action = entry[0]
        action.kind = decision_kind(entry)
        if action.kind == NO_ACTION:
            if entry.kind == SHOW and number >= play.action_log.count:  # the table did not do it by itself
                if not has_room(play):
                    raise MemoryError
                show_late(&play.table, &play.action_log, entry.seat)
            continue
        action.cards.count, action.cards.up = entry.cards.count if action.kind == DISCARD else 0, 0
        for i in range(action.cards.count):
            place = deal.thrown[entry.seat][discards[entry.seat] + i]
            action.cards.at[i] = deal.stacked.cards[entry.seat][place]
        discards[entry.seat] += action.cards.count
        if not has_room(play):
            raise MemoryError
        refusal = apply_action(&play.table, &play.action_log, deck, &action)
        if refusal:
            return refusal
    return ALLOWED


cdef RefusalCode deal_so(BasePlay play, Deck* deck, const InfoSet* info, Redeal* deal) except -1:
    fill_stub(&deck.stub, info.setup)
    deck.stacked = &deal.stacked
    try:
        return follow(play, deck, info, deal)
    finally:
        deck.stacked = NULL


cdef int start_over(BasePlay play, Deck* deck, Redeal* deal) except -1:
    memset(&deck.discards, 0, sizeof(deck.discards))
    memset(deal.stacked.dealt, 0, sizeof(deal.stacked.dealt))
    deck.stub.top = play.action_log.count = 0
    return play.post()


cdef RefusalCode play_again(BasePlay play, Deck* deck, const InfoSet* info) except -1:
    """Takes a table with only its forced bets in to the end of the log. Gives the reason where it cannot."""
    cdef Redeal deal
    cdef Stub rng = deck.stub
    cdef RefusalCode refusal
    cdef bint fits
    rng.used = 1u << 31  # far along the key stream, whose start is for the cards to come
    for _ in range(<int>MUCK_ATTEMPTS):
        if not redeal(info, &rng, &deal):
            return NO_SUCH_DEAL
        refusal = deal_so(play, deck, info, &deal)
        if refusal or not info.setup.muck or play.table.phase != DONE:
            return refusal
        fits = fit_mucks(play.table, info, &rng, &deal.stacked)
        start_over(play, deck, &deal)
        if fits:
            return deal_so(play, deck, info, &deal)
        PyErr_CheckSignals()
    return BAD_MUCK


cdef inline uint64_t mixed(uint64_t digest, uint64_t word) noexcept:
    digest = (digest ^ word) * 0x9E3779B97F4A7C15ULL
    return digest ^ digest >> 32


cdef void tie_key(Stub* stub, const InfoSet* info) noexcept:
    """To what the viewer has seen. The bare seed may have dealt the hidden cards, in a play or a sample."""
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


cdef int deal_afresh(BasePlay play, Deck* deck, Sight sight, object holes) except -1:
    """`play` is new, and `deck` has only its key."""
    cdef BasePlay seen = sight.state
    cdef CardRow wanted[MAX_SEATS]
    cdef int seat
    play.set_up_like(seen)
    cdef InfoSet info = InfoSet(play.table.setup, seen.action_log, sight.viewer, NULL)
    if holes is not None:
        hands = read_wanted(seen.compiled.ranker._spec, holes, sight.tell("holes"), seen.board)
        for seat in range(info.setup.seats):
            wanted[seat] = cards_from(hands[seat])
        info.holes = wanted
    tie_key(&deck.stub, &info)
    if play_again(play, deck, &info):
        if holes is None:
            raise OptionError("no deal was found that agrees with this view; try another seed")
        raise CardError("no deal was found in which the seats have those holes, given the discards and mucks")
    play.keep_format(seen._format)
    return 0


cdef bytearray entries_of(object log, int seats):
    if type(log) is not tuple:
        raise TypeError(f"log must be a tuple, not {type_name(log)}")
    cdef bytearray entries = bytearray()
    cdef Action entry
    for number, event in enumerate(log):
        PyErr_CheckSignals()
        with error_context(f"log[{number}]"):
            if read_event(event, seats, &entry):
                entries += (<char*>&entry)[:sizeof(Action)]
    return entries


def checked_sight(view, fields):
    """For a view that no play has just given: finds a play that gives it, or says why there is none."""
    cdef BasePlay play = BasePlay.__new__(BasePlay)
    cdef InfoSet info
    cdef Deck deck
    memset(&deck, 0, sizeof(Deck))
    with error_context("no play gives this view"):
        play.set_up(view.rules, view.starting_stacks)
        info.setup, info.holes = play.table.setup, NULL
        info.viewer = ONLOOKER if view.seat is None else bounded(view.seat, "seat", 0, info.setup.seats - 1)
        entries = entries_of(view.log, info.setup.seats)
        info.log.entries, info.log.count = <Action*><char*>entries, len(entries) // sizeof(Action)
        refusal = play_again(play, &deck, &info)
        if refusal:
            raise OptionError(f"its log breaks a rule: {refusal_of(refusal).words}")
        play.keep_format(view._format)
        sight = sight_of(play, info.viewer)
        for name in fields:
            if getattr(view, name) != sight.tell(name):
                raise OptionError(f"its {name} is not what its rules, starting stacks and actions lead to")
    return sight
