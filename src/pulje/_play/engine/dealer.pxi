"""Deals what each street owes, and runs a play on from a deck to the next decision. No card is burned."""


cdef void owe_street(PlayState* t) noexcept nogil:
    cdef const StreetSetup* street = &t.setup.streets[t.street]
    cdef int seat, each = street.down + street.up
    memset(t.owed, 0, sizeof(t.owed))
    for seat in range(t.setup.seats if each else 0):
        t.owed[seat] = <uint8_t>(each * (t.live >> seat & 1))
    t.board_owed = <uint8_t>street.board


cdef void owe_common_card(PlayState* t) noexcept nogil:
    memset(t.owed, 0, sizeof(t.owed))
    t.board_owed = 1


cdef bint cards_owed(const PlayState* t) noexcept nogil:
    cdef int seat, owed = t.board_owed
    for seat in range(t.setup.seats):
        owed |= t.owed[seat]
    return owed != 0


cdef int card_index(const CardRow* cards, int card) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        if cards.at[i] == card:
            return i
    return -1


cdef RefusalCode draw(
    PlayState* t, Log* log, Discards* pile, const CardRow* thrown, CardRow hole
) noexcept nogil:
    """The actor discards from `hole`, and keeps the rest."""
    cdef int i, place
    for i in range(thrown.count):
        place = card_index(&hole, thrown.at[i])
        if place < 0:
            return BAD_DISCARD
        hole.count -= 1
        hole.up = <uint8_t>(hole.up & (1 << place) - 1 | hole.up >> place + 1 << place)
        memmove(hole.at + place, hole.at + place + 1, hole.count - place)
        hole.at[hole.count] = 0  # a view masks only the cards that are held
    for i in range(thrown.count):
        pile.thrown[t.actor] |= card_bit(thrown.at[i])
    t.hole[t.actor], t.owed[t.actor] = hole, thrown.count
    t.waiting &= ~bit(t.actor)
    log_cards(log, t, DISCARD, t.actor, thrown, 0)
    next_to_draw(t)
    return ALLOWED


cdef void release_discards(Discards* pile, int seat) noexcept nogil:
    """Only once a seat has its new cards can its discards be dealt again."""
    pile.replaced |= pile.thrown[seat]
    pile.thrown[seat] = 0


cdef inline bint is_given(const Deck* deck, int row, int place) noexcept nogil:
    return place < deck.given[row].count and deck.given[row].at[place] != UNKNOWN


cdef inline bint is_stacked(const Deck* deck, int row) noexcept nogil:
    return deck.stacked != NULL and deck.stacked.dealt[row] < deck.stacked.count[row]


cdef inline uint8_t from_stub(Deck* deck, int row) noexcept nogil:
    cdef uint8_t card
    if is_stacked(deck, row):
        card = deck.stacked.cards[row][deck.stacked.dealt[row]]
        deck.stacked.dealt[row] += 1
        if pick_card(&deck.stub, card):
            return card
        deck.stacked.missing = True
    if deck.stub.in_order:  # with no call, for `env`
        deck.stub.top += 1
        return deck.stub.cards[deck.stub.top - 1]
    return next_card(&deck.stub)


cdef inline uint8_t given_or_next(Deck* deck, int row, int place) noexcept nogil:
    return deck.given[row].at[place] if is_given(deck, row, place) else from_stub(deck, row)


cdef inline bint has_enough_cards(const PlayState* t, const Deck* deck) noexcept nogil:
    """Whether the stub has a card for each seat that was not given its next one."""
    cdef int seat, needed = 0
    for seat in range(t.setup.seats):
        if t.owed[seat] and not is_given(deck, seat, t.hole[seat].count):
            needed += 1
    # The play that is dealt again may have run out sooner, by keeping cards for seats that folded.
    return needed <= deck.stub.end - deck.stub.top and not is_stacked(deck, BOARD_ROW)


cdef inline void deal_street(PlayState* t, Log* log, Deck* deck) noexcept nogil:
    """A card at a time, clockwise from seat 0."""
    cdef const StreetSetup* street = &t.setup.streets[t.street]
    cdef int seat, first, each = street.down + street.up
    if t.setup.deck_may_run_out and t.street == t.setup.last_street and not has_enough_cards(t, deck):
        owe_common_card(t)
    elif each:
        for _ in range(each):
            for seat in range(t.setup.seats):
                if t.owed[seat]:
                    deal_hole_card(t, seat, given_or_next(deck, seat, t.hole[seat].count))
        for seat in range(t.setup.seats if log else 0):
            if t.live >> seat & 1:
                log_cards(log, t, DEAL, seat, &t.hole[seat], t.hole[seat].count - each)
    if t.board_owed:
        first = t.boards[t.run].count
        while t.board_owed:  # the first board is whole by the second run, so no given card comes twice
            deal_board_card(t, given_or_next(deck, BOARD_ROW, t.boards[0].count))
        if log:
            log_board(log, t, first)


cdef inline void deal_draw(PlayState* t, Log* log, Deck* deck) noexcept nogil:
    """A seat at a time. The limit on seats leaves a whole hand in the stub and the discards."""
    cdef int seat, first
    for seat in range(t.setup.seats):
        if t.owed[seat]:
            if deck.stub.end - deck.stub.top < t.owed[seat]:
                reshuffle(&deck.stub, deck.discards.replaced)
                deck.discards.replaced = 0
            first = t.hole[seat].count
            while t.owed[seat]:
                deal_hole_card(t, seat, from_stub(deck, seat))
            log_cards(log, t, DEAL, seat, &t.hole[seat], first)
            release_discards(&deck.discards, seat)


cdef void run_dealer(PlayState* t, Log* log, Deck* deck) noexcept nogil:
    cdef Claims claims
    while t.phase == DEALING or t.phase == ROUND_OVER:
        if t.phase == ROUND_OVER:
            close_round(t)
            if log and t.closed and t.street >= t.setup.last_draw:
                show_hands(t, log)
            next_street(t)
            continue
        if t.setup.streets[t.street].draw:
            deal_draw(t, log, deck)
        else:
            deal_street(t, log, deck)
        if t.closed:
            t.phase = ROUND_OVER
        else:
            open_betting(t)
    if t.phase == SETTLING:
        find_claims(t, &claims)
        pay(t, &claims)


cdef RefusalCode apply_action(PlayState* t, Log* log, Deck* deck, const Action* action) noexcept nogil:
    """Takes the actor's action, whatever seat it names, and deals on."""
    cdef RefusalCode refusal
    if t.phase == BETTING:
        refusal = act(t, log, action.kind, action.amount)
    elif t.phase == DRAWING and action.kind in (DISCARD, CHECK_OR_CALL):
        refusal = draw(t, log, &deck.discards, &action.cards, t.hole[t.actor])
    elif t.phase == ASKING and action.kind in (RUN, CHECK_OR_CALL):
        refusal = choose_runs(t, log, action.amount if action.kind == RUN else 1)
    else:
        return wrong_phase(t)
    if t.phase != BETTING:
        run_dealer(t, log, deck)
    return refusal
