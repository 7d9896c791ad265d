"""The log's entries as `Event`s, and back."""

cdef tuple CARDS = DECK
cdef tuple KINDS = EVENTS
cdef tuple PAYOUTS = ("return", "rake", "win")
cdef object NEW = object.__new__
cdef tuple REFUSAL_LIST = (None, *Refusal)


cdef object refusal_of(RefusalCode code):
    return REFUSAL_LIST[code]


cdef tuple card_tuple(CardRow cards):
    cdef tuple listed = PyTuple_New(cards.count)
    cdef int i
    for i in range(cards.count):
        card = None if cards.at[i] == UNKNOWN else CARDS[cards.at[i]]
        Py_INCREF(card)
        PyTuple_SET_ITEM(listed, i, card)
    return listed


cdef object record(object kind, dict fields):
    """A frozen dataclass, whose `kind(**fields)` takes three times as long."""
    made = NEW(kind)
    PyObject_GenericSetAttr(made, "__dict__", fields)
    return made


cdef object event_of(const Action* entry, tuple street_names):
    cards = card_tuple(entry.cards) if entry.cards.count else ()
    fields = {
        "kind": "stand-pat" if entry.kind == DISCARD and not cards else KINDS[entry.kind],
        "street": street_names[entry.street],
        "seat": None if entry.seat == NOBODY else <object>entry.seat,
        "amount": entry.amount,
        "cards": cards,
    }
    return record(Event, fields)


cdef tuple payout_events(object settlement, object street):
    cdef list paid = [("return", seat, amount) for seat, amount in enumerate(settlement.returned)]
    paid.append(("rake", None, settlement.rake))
    for pot in settlement.pots:
        paid += [("win", seat, amount) for seat, amount in enumerate(pot.shares)]
    return tuple([
        Event(kind=kind, street=street, seat=seat, amount=amount, cards=())
        for kind, seat, amount in paid
        if amount
    ])


cdef int read_event(object event, int seats, Action* entry) except -1:
    """Checks only that its seat and its cards exist. Gives 0 for a payout, which has no entry."""
    if not isinstance(event, Event):
        raise TypeError(f"it must be an Event, not {type_name(event)}")
    kind = choice(event.kind, "kind", (*KINDS, "stand-pat", *PAYOUTS))
    if kind in PAYOUTS:
        return 0
    memset(entry, 0, sizeof(Action))
    entry.kind = DISCARD if kind == "stand-pat" else KINDS.index(kind)
    entry.seat = NOBODY if entry.kind in (BOARD, RUNOUT) else bounded(event.seat, "seat", 0, seats - 1)
    entry.amount = bounded(event.amount, "amount", 0, MAX_CHIPS)
    cards = event.cards
    if type(cards) is not tuple:
        raise TypeError(f"cards must be a tuple, not {type_name(cards)}")
    for card in cards[:MAX_HOLE]:
        entry.cards.at[entry.cards.count] = UNKNOWN if card is None else bounded(card, "a card", 0, 51)
        entry.cards.up |= (card is not None) << entry.cards.count
        entry.cards.count += 1
    return 1
