"""Cards as a history tells them. They may be unknown, and each one that is not is checked."""


# What a replay knows beside its table.
cdef struct Told:
    Table* table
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


cdef inline uint64_t known(const Cards* cards) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int i
    for i in range(cards.count):
        mask |= card_bit(cards.at[i])
    return mask


cdef inline const char* check_new(Told* told, const Cards* cards, uint64_t seen) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        told.culprit = cards.at[i]
        if cards.at[i] < told.table.setup.ranking.lowest_card:
            return "{card} is not in this game's deck"
        if seen & card_bit(cards.at[i]):
            return "{card} is dealt twice"
        seen |= card_bit(cards.at[i])
    return NULL


cdef inline uint64_t muck_pile(const Told* told, int drawer) noexcept nogil:
    """What some room would reshuffle: folded hands, and all discards but the drawer's last."""
    cdef Table* t = told.table
    cdef uint64_t pile = told.discards.replaced
    cdef int seat
    for seat in range(t.setup.seats):
        pile |= told.discards.thrown[seat] if t.live >> seat & 1 else known(&t.hole[seat])
    for seat in range(t.setup.seats):
        if t.live >> seat & 1:
            pile &= ~known(&t.hole[seat])
    return pile & ~told.discards.thrown[drawer]


cdef const char* tell_hole(Told* told, int seat, const Cards* cards) noexcept nogil:
    cdef Table* t = told.table
    cdef bint drawn = t.setup.streets[t.street].draw
    cdef bint reshuffled = drawn and told.undealt - UNUSED_CARDS < t.owed[seat]
    cdef uint64_t seen = told.seen & ~muck_pile(told, seat) if reshuffled else told.seen
    cdef int i, first = t.hole[seat].count
    if not t.owed[seat] or t.phase == DONE:
        return "no card is due to this seat"
    if cards.count > t.owed[seat]:
        return "that is more cards than are due"
    if cards.count > told.undealt and not drawn:
        return "the deck has run out"
    cdef const char* refusal = check_new(told, cards, seen)
    if refusal and told.discards.thrown[seat] & card_bit(told.culprit):
        return "{card} is dealt twice, for nobody draws their own discard"
    if refusal:
        return refusal
    told.seen, told.undealt = seen | known(cards), told.undealt - cards.count
    if reshuffled:
        told.discards.replaced = 0
    for i in range(cards.count):
        give(t, seat, cards.at[i])
    note_cards(told.log, t, DEAL, seat, &t.hole[seat], first)
    if not t.owed[seat]:
        release_thrown(&told.discards, seat)
    return NULL


cdef const char* tell_board(Told* told, const Cards* cards) noexcept nogil:
    cdef Table* t = told.table
    cdef int i, live = 0, first = t.boards[t.run].count
    cdef bint common = t.phase == DEALING and t.setup.up_cards and t.street == t.setup.last_street
    for i in range(t.setup.seats):
        live += t.live >> i & 1
        if t.live >> i & 1 and not t.owed[i]:
            common = False
    if common and told.undealt - UNUSED_IN_STUD >= live and not told.cards_held_back:
        return "a common card is dealt only where the deck cannot go round"
    if t.phase == ASKING:
        return not_now(t)
    if not t.board_owed and not common or t.phase == DONE:
        return "no board card is due"
    if cards.count > (1 if common else t.board_owed):
        return "that is more cards than are due"
    cdef const char* refusal = check_new(told, cards, told.seen)
    if refusal:
        return refusal
    if common:
        owe_common_card(t)
    told.seen, told.undealt = told.seen | known(cards), told.undealt - cards.count
    for i in range(cards.count):
        turn_up(t, cards.at[i])
    note_board(told.log, t, first)
    return NULL


cdef inline const char* reveal(Told* told, Cards* hole, const Cards* cards) noexcept nogil:
    """Puts those of `cards` that `hole` lacks in the place of its unknown ones."""
    cdef Cards new
    cdef int i, place
    if cards.count > hole.count:
        return "that is more cards than the hand has"
    new.count = 0
    for i in range(cards.count):
        told.culprit = cards.at[i]
        if cards.at[i] != UNKNOWN and place_of(cards, cards.at[i]) != i:
            return "{card} is named twice"
        if cards.at[i] != UNKNOWN and place_of(hole, cards.at[i]) < 0:
            place = i if hole.at[i] == UNKNOWN else place_of(hole, UNKNOWN)
            if place < 0:
                return "{card} is not in the hand"
            hole.at[place] = new.at[new.count] = cards.at[i]
            new.count += 1
    return check_new(told, &new, told.seen)


cdef const char* tell_discard(Told* told, int seat, const Cards* cards) noexcept nogil:
    cdef Table* t = told.table
    cdef Cards hole = t.hole[seat]
    if t.phase != DRAWING:
        return not_now(t)
    if seat != t.actor:
        return "it is out of turn"
    cdef const char* refusal = reveal(told, &hole, cards)
    if not refusal:
        refusal = draw(t, told.log, &told.discards, cards, hole)
    if not refusal:
        told.seen |= known(cards)
    return refusal


cdef const char* tell_show(Told* told, int seat, const Cards* cards) noexcept nogil:
    """No cards means all that were dealt."""
    cdef Table* t = told.table
    cdef Cards hole = t.hole[seat], shown = cards[0] if cards.count else t.hole[seat]
    cdef int i
    if t.phase != DONE and not t.closed and t.able >> seat & 1:
        return "a hand is shown only once its betting is over"
    if t.phase != DONE and told.mucked[seat]:
        return "the hand is already given up"
    cdef const char* refusal = reveal(told, &hole, &shown)
    if refusal:
        return refusal
    for i in range(shown.count):
        if shown.at[i] != UNKNOWN:
            hole.up |= 1 << place_of(&hole, shown.at[i])
    t.hole[seat] = hole
    told.seen |= known(&hole)
    shown.up = <uint8_t>((1 << shown.count) - 1)
    note_cards(told.log, t, SHOW, seat, &shown, 0)
    return NULL
