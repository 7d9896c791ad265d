"""Plays a log again on other hidden cards. Every action goes through the rules, as in any play."""

cdef enum:
    MUCK_ATTEMPTS = 100  # deals from which to search for mucked hands


cdef const char* follow(TableState play, Deck* deck, const Known* known, Redeal* deal) except? NULL:
    cdef uint8_t discards[MAX_SEATS]
    cdef const char* refusal
    cdef const Entry* entry
    cdef Cards thrown
    cdef size_t number
    cdef int i, action
    memset(discards, 0, sizeof(discards))
    deal_on(&play.table, &play.log_kept, deck)
    for number in range(known.log.count):
        entry = &known.log.entries[number]
        action = action_of(entry)
        if action == NO_ACTION:
            if entry.kind == SHOW and number >= play.log_kept.count:  # the table did not do it by itself
                if not has_room(play):
                    raise MemoryError
                show_late(&play.table, &play.log_kept, entry.seat)
            continue
        thrown.count, thrown.up = entry.cards.count if action == DISCARD else 0, 0
        for i in range(thrown.count):
            thrown.at[i] = deal.stacked.cards[entry.seat][deal.thrown[entry.seat][discards[entry.seat] + i]]
        discards[entry.seat] += thrown.count
        if not has_room(play):
            raise MemoryError
        refusal = decide(&play.table, &play.log_kept, deck, action, entry.amount, &thrown)
        if refusal:
            return refusal
    return NULL


cdef const char* deal_so(TableState play, Deck* deck, const Known* known, Redeal* deal) except? NULL:
    fill_stub(&deck.stub, known.setup)
    deck.stacked = &deal.stacked
    try:
        return follow(play, deck, known, deal)
    finally:
        deck.stacked = NULL


cdef int start_over(TableState play, Deck* deck, Redeal* deal) except -1:
    memset(&deck.discards, 0, sizeof(deck.discards))
    memset(deal.stacked.dealt, 0, sizeof(deal.stacked.dealt))
    deck.stub.top = play.log_kept.count = 0
    return play.post()


cdef const char* play_again(TableState play, Deck* deck, const Known* known) except? NULL:
    """Takes a table with only its forced bets in to the end of the log. Gives the reason where it cannot."""
    cdef Redeal deal
    cdef Stub chance = deck.stub
    cdef const char* refusal
    cdef bint fits
    chance.used = 1u << 31  # far along the key stream, whose start is for the cards to come
    for _ in range(<int>MUCK_ATTEMPTS):
        if not redeal(known, &chance, &deal):
            return "no deal agrees with the cards seen"
        refusal = deal_so(play, deck, known, &deal)
        if refusal or not known.setup.muck or play.table.phase != DONE:
            return refusal
        fits = fit_mucks(play.table, known, &chance, &deal.stacked)
        start_over(play, deck, &deal)
        if fits:
            return deal_so(play, deck, known, &deal)
        PyErr_CheckSignals()
    return "a mucked hand would have been shown"


cdef inline uint64_t mixed(uint64_t digest, uint64_t word) noexcept:
    digest = (digest ^ word) * 0x9E3779B97F4A7C15ULL
    return digest ^ digest >> 32


cdef void tie_key(Stub* stub, const Known* known) noexcept:
    """To what the viewer has seen. The bare seed may have dealt the hidden cards, in a play or a sample."""
    cdef uint64_t word, digest = mixed(1, known.viewer + 3)
    cdef const Entry* entry
    cdef size_t number
    cdef int i, seen
    for number in range(known.log.count):
        entry = &known.log.entries[number]
        word, seen = entry.amount, -1 if entry.seat == known.viewer else entry.cards.up
        for i in range(entry.cards.count):
            word = word << 8 | (entry.cards.at[i] if seen >> i & 1 else UNKNOWN)
        digest = mixed(digest, word << 8 | entry.kind)
    stub.key[6] ^= <uint32_t>digest
    stub.key[7] ^= <uint32_t>(digest >> 32)


cdef int deal_afresh(TableState play, Deck* deck, Sight sight, object holes) except -1:
    """`play` is new, and `deck` has only its key."""
    cdef TableState seen = sight.state
    cdef Cards wanted[MAX_SEATS]
    cdef int seat
    play.sit_down_like(seen)
    cdef Known known = Known(play.table.setup, seen.log_kept, sight.viewer, NULL)
    if holes is not None:
        hands = read_wanted(seen.seating.ranker._spec, holes, sight.tell("holes"), seen.board)
        for seat in range(known.setup.seats):
            wanted[seat] = cards_from(hands[seat])
        known.holes = wanted
    tie_key(&deck.stub, &known)
    if play_again(play, deck, &known):
        if holes is None:
            raise OptionError("no deal was found that agrees with this view; try another seed")
        raise CardError("no deal was found in which the seats have those holes, given the discards and mucks")
    play.keep_format(seen._format)
    return 0


cdef bytearray entries_of(object log, int seats):
    if type(log) is not tuple:
        raise TypeError(f"log must be a tuple, not {type_name(log)}")
    cdef bytearray entries = bytearray()
    cdef Entry entry
    for number, event in enumerate(log):
        PyErr_CheckSignals()
        with error_context(f"log[{number}]"):
            if read_event(event, seats, &entry):
                entries += (<char*>&entry)[:sizeof(Entry)]
    return entries


def checked_sight(view, fields):
    """For a view that no play has just given: finds a play that gives it, or says why there is none."""
    cdef TableState play = TableState.__new__(TableState)
    cdef Known known
    cdef Deck deck
    memset(&deck, 0, sizeof(Deck))
    with error_context("no play gives this view"):
        play.sit_down(view.rules, view.starting_stacks)
        known.setup, known.holes = play.table.setup, NULL
        known.viewer = ONLOOKER if view.seat is None else bounded(view.seat, "seat", 0, known.setup.seats - 1)
        entries = entries_of(view.log, known.setup.seats)
        known.log.entries, known.log.count = <Entry*><char*>entries, len(entries) // sizeof(Entry)
        refusal = play_again(play, &deck, &known)
        if refusal:
            raise OptionError(f"its log breaks a rule: {refusal.decode('ascii')}")
        play.keep_format(view._format)
        sight = sight_of(play, known.viewer)
        for name in fields:
            if getattr(view, name) != sight.tell(name):
                raise OptionError(f"its {name} is not what its rules, starting stacks and actions lead to")
    return sight
