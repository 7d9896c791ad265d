"""Cards as a history tells them. They may be unknown, and each one that is not is checked."""


# What a replay knows beside its table.
cdef struct Told:
    PlayState* table
    Log* log
    Discards discards
    uint64_t seen
    int undealt
    bint cards_held_back  # the deck may be shorter than `undealt` says
    uint8_t mucked[MAX_SEATS]  # 1 for the first to muck, and so on
    int culprit  # the card that a refusal is about


cdef enum:
    UNUSED_CARDS = 4  # a room burns a card for each draw, and never deals the last
    UNUSED_IN_STUD = 5  # likewise, with a burn for each street after the third


cdef inline uint64_t known(const CardRow* cards) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int i
    for i in range(cards.count):
        mask |= card_bit(cards.at[i])
    return mask


cdef inline RefusalCode check_new(Told* told, const CardRow* cards, uint64_t seen) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        told.culprit = cards.at[i]
        if cards.at[i] < told.table.setup.ranking.lowest_card:
            return NOT_IN_DECK
        if seen & card_bit(cards.at[i]):
            return DEALT_TWICE
        seen |= card_bit(cards.at[i])
    return ALLOWED


cdef inline uint64_t muck_pile(const Told* told, int drawer) noexcept nogil:
    """What some room would reshuffle: folded hands, and all discards but the drawer's last."""
    cdef PlayState* t = told.table
    cdef uint64_t pile = told.discards.replaced
    cdef int seat
    for seat in range(t.setup.seats):
        pile |= told.discards.thrown[seat] if t.live >> seat & 1 else known(&t.hole[seat])
    for seat in range(t.setup.seats):
        if t.live >> seat & 1:
            pile &= ~known(&t.hole[seat])
    return pile & ~told.discards.thrown[drawer]


cdef RefusalCode tell_hole(Told* told, int seat, const CardRow* cards) noexcept nogil:
    cdef PlayState* t = told.table
    cdef bint drawn = t.setup.streets[t.street].draw
    cdef bint reshuffled = drawn and told.undealt - UNUSED_CARDS < t.owed[seat]
    cdef uint64_t seen = told.seen & ~muck_pile(told, seat) if reshuffled else told.seen
    cdef int i, first = t.hole[seat].count
    if not t.owed[seat] or t.phase == DONE:
        return NO_CARD_DUE
    if cards.count > t.owed[seat]:
        return TOO_MANY_DEALT
    if cards.count > told.undealt and not drawn:
        return DECK_EMPTY
    cdef RefusalCode refusal = check_new(told, cards, seen)
    if refusal and told.discards.thrown[seat] & card_bit(told.culprit):
        return OWN_DISCARD
    if refusal:
        return refusal
    told.seen, told.undealt = seen | known(cards), told.undealt - cards.count
    if reshuffled:
        told.discards.replaced = 0
    for i in range(cards.count):
        deal_hole_card(t, seat, cards.at[i])
    log_cards(told.log, t, DEAL, seat, &t.hole[seat], first)
    if not t.owed[seat]:
        release_discards(&told.discards, seat)
    return ALLOWED


cdef RefusalCode tell_board(Told* told, const CardRow* cards) noexcept nogil:
    cdef PlayState* t = told.table
    cdef int i, live = 0, first = t.boards[t.run].count
    cdef bint common = t.phase == DEALING and t.setup.up_cards and t.street == t.setup.last_street
    for i in range(t.setup.seats):
        live += t.live >> i & 1
        if t.live >> i & 1 and not t.owed[i]:
            common = False
    if common and told.undealt - UNUSED_IN_STUD >= live and not told.cards_held_back:
        return NEEDLESS_COMMON_CARD
    if t.phase == ASKING:
        return wrong_phase(t)
    if not t.board_owed and not common or t.phase == DONE:
        return NO_BOARD_DUE
    if cards.count > (1 if common else t.board_owed):
        return TOO_MANY_DEALT
    cdef RefusalCode refusal = check_new(told, cards, told.seen)
    if refusal:
        return refusal
    if common:
        owe_common_card(t)
    told.seen, told.undealt = told.seen | known(cards), told.undealt - cards.count
    for i in range(cards.count):
        deal_board_card(t, cards.at[i])
    log_board(told.log, t, first)
    return ALLOWED


cdef inline RefusalCode reveal(Told* told, CardRow* hole, const CardRow* cards) noexcept nogil:
    """Puts those of `cards` that `hole` lacks in the place of its unknown ones."""
    cdef CardRow new
    cdef int i, place
    if cards.count > hole.count:
        return TOO_MANY_SHOWN
    new.count = 0
    for i in range(cards.count):
        told.culprit = cards.at[i]
        if cards.at[i] != UNKNOWN and card_index(cards, cards.at[i]) != i:
            return NAMED_TWICE
        if cards.at[i] != UNKNOWN and card_index(hole, cards.at[i]) < 0:
            place = i if hole.at[i] == UNKNOWN else card_index(hole, UNKNOWN)
            if place < 0:
                return NOT_IN_HAND
            hole.at[place] = new.at[new.count] = cards.at[i]
            new.count += 1
    return check_new(told, &new, told.seen)


cdef RefusalCode tell_discard(Told* told, int seat, const CardRow* cards) noexcept nogil:
    cdef PlayState* t = told.table
    cdef CardRow hole = t.hole[seat]
    if t.phase != DRAWING:
        return wrong_phase(t)
    if seat != t.actor:
        return OUT_OF_TURN
    cdef RefusalCode refusal = reveal(told, &hole, cards)
    if not refusal:
        refusal = draw(t, told.log, &told.discards, cards, hole)
    if not refusal:
        told.seen |= known(cards)
    return refusal


cdef RefusalCode tell_show(Told* told, int seat, const CardRow* cards) noexcept nogil:
    """No cards means all that were dealt."""
    cdef PlayState* t = told.table
    cdef CardRow hole = t.hole[seat], shown = cards[0] if cards.count else t.hole[seat]
    cdef int i
    if t.phase != DONE and not t.closed and t.active >> seat & 1:
        return EARLY_SHOW
    if t.phase != DONE and told.mucked[seat]:
        return ALREADY_MUCKED
    cdef RefusalCode refusal = reveal(told, &hole, &shown)
    if refusal:
        return refusal
    for i in range(shown.count):
        if shown.at[i] != UNKNOWN:
            hole.up |= 1 << card_index(&hole, shown.at[i])
    t.hole[seat] = hole
    told.seen |= known(&hole)
    shown.up = <uint8_t>((1 << shown.count) - 1)
    log_cards(told.log, t, SHOW, seat, &shown, 0)
    return ALLOWED
