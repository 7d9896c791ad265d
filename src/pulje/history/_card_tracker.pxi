"""Checks each known card of a history, and has the codes of what a replay refuses beyond the engine."""

cdef enum:
    NOT_IN_DECK = 100
    DEALT_TWICE
    OWN_DISCARD
    NAMED_TWICE
    NO_CARD_DUE
    NO_BOARD_DUE
    TOO_MANY_DEALT
    TOO_MANY_SHOWN
    EMPTY_DEAL
    DECK_EMPTY
    NEEDLESS_COMMON_CARD
    EARLY_SHOW
    EARLY_MUCK
    ALREADY_MUCKED
    NO_BRING_IN_DUE

cdef dict REPLAY_WORDS = {
    NOT_IN_DECK: "{card} is not in this game's deck",
    DEALT_TWICE: "{card} is dealt twice",
    OWN_DISCARD: "{card} is dealt twice, for nobody draws their own discard",
    NAMED_TWICE: "{card} is named twice",
    NO_CARD_DUE: "no card is due to this seat",
    NO_BOARD_DUE: "no board card is due",
    TOO_MANY_DEALT: "that is more cards than are due",
    TOO_MANY_SHOWN: "that is more cards than the hand has",
    EMPTY_DEAL: "a deal has at least one card",
    DECK_EMPTY: "the deck has run out",
    NEEDLESS_COMMON_CARD: "a common card is dealt only where the deck cannot go round",
    EARLY_SHOW: "a hand is shown only once its betting is over",
    EARLY_MUCK: "hands are mucked only once the betting is over",
    ALREADY_MUCKED: "the hand is already given up",
    NO_BRING_IN_DUE: "no bring-in is due",
}


cdef object broken_rule(RefusalCode code, int card):
    if code in REPLAY_WORDS:
        return IllegalAction(REPLAY_WORDS[code].format(card=NAMES[card % 52]))
    refusal = refusal_of(code)
    return IllegalAction(refusal.words.format(card=NAMES[card % 52]), code=refusal.code)


# What a replay knows beside its table.
cdef struct CardTracker:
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


cdef inline uint64_t known_mask(const CardRow* cards) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int i
    for i in range(cards.count):
        mask |= card_bit(cards.at[i])
    return mask


cdef inline RefusalCode check_new(CardTracker* tracker, const CardRow* cards, uint64_t seen) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        tracker.culprit = cards.at[i]
        if cards.at[i] < tracker.table.setup.ranking.lowest_card:
            return NOT_IN_DECK
        if seen & card_bit(cards.at[i]):
            return DEALT_TWICE
        seen |= card_bit(cards.at[i])
    return ALLOWED


cdef inline uint64_t muck_pile(const CardTracker* tracker, int drawer) noexcept nogil:
    """What some room would reshuffle: folded hands, and all discards but the drawer's last."""
    cdef PlayState* t = tracker.table
    cdef uint64_t pile = tracker.discards.replaced
    cdef int seat
    for seat in range(t.setup.seats):
        pile |= tracker.discards.thrown[seat] if t.live >> seat & 1 else known_mask(&t.hole[seat])
    for seat in range(t.setup.seats):
        if t.live >> seat & 1:
            pile &= ~known_mask(&t.hole[seat])
    return pile & ~tracker.discards.thrown[drawer]


cdef RefusalCode track_deal(CardTracker* tracker, int seat, const CardRow* cards) noexcept nogil:
    cdef PlayState* t = tracker.table
    cdef bint drawn = t.setup.streets[t.street].draw
    cdef bint reshuffled = drawn and tracker.undealt - UNUSED_CARDS < t.owed[seat]
    cdef uint64_t seen = tracker.seen & ~muck_pile(tracker, seat) if reshuffled else tracker.seen
    cdef int i, first = t.hole[seat].count
    if not t.owed[seat] or t.phase == DONE:
        return NO_CARD_DUE
    if cards.count > t.owed[seat]:
        return TOO_MANY_DEALT
    if cards.count > tracker.undealt and not drawn:
        return DECK_EMPTY
    cdef RefusalCode refusal = check_new(tracker, cards, seen)
    if refusal and tracker.discards.thrown[seat] & card_bit(tracker.culprit):
        return OWN_DISCARD
    if refusal:
        return refusal
    tracker.seen, tracker.undealt = seen | known_mask(cards), tracker.undealt - cards.count
    if reshuffled:
        tracker.discards.replaced = 0
    for i in range(cards.count):
        deal_hole_card(t, seat, cards.at[i])
    log_cards(tracker.log, t, DEAL, seat, &t.hole[seat], first)
    if not t.owed[seat]:
        release_discards(&tracker.discards, seat)
    return ALLOWED


cdef RefusalCode track_board(CardTracker* tracker, const CardRow* cards) noexcept nogil:
    cdef PlayState* t = tracker.table
    cdef int i, live = 0, first = t.boards[t.run].count
    cdef bint common = t.phase == DEALING and t.setup.up_cards and t.street == t.setup.last_street
    for i in range(t.setup.seats):
        live += t.live >> i & 1
        if t.live >> i & 1 and not t.owed[i]:
            common = False
    if common and tracker.undealt - UNUSED_IN_STUD >= live and not tracker.cards_held_back:
        return NEEDLESS_COMMON_CARD
    if t.phase == ASKING:
        return wrong_phase(t)
    if not t.board_owed and not common or t.phase == DONE:
        return NO_BOARD_DUE
    if cards.count > (1 if common else t.board_owed):
        return TOO_MANY_DEALT
    cdef RefusalCode refusal = check_new(tracker, cards, tracker.seen)
    if refusal:
        return refusal
    if common:
        owe_common_card(t)
    tracker.seen, tracker.undealt = tracker.seen | known_mask(cards), tracker.undealt - cards.count
    for i in range(cards.count):
        deal_board_card(t, cards.at[i])
    log_board(tracker.log, t, first)
    return ALLOWED


cdef inline RefusalCode reveal(CardTracker* tracker, CardRow* hole, const CardRow* cards) noexcept nogil:
    """Puts those of `cards` that `hole` lacks in the place of its unknown ones."""
    cdef CardRow new
    cdef int i, place
    if cards.count > hole.count:
        return TOO_MANY_SHOWN
    new.count = 0
    for i in range(cards.count):
        tracker.culprit = cards.at[i]
        if cards.at[i] != UNKNOWN and card_index(cards, cards.at[i]) != i:
            return NAMED_TWICE
        if cards.at[i] != UNKNOWN and card_index(hole, cards.at[i]) < 0:
            place = i if hole.at[i] == UNKNOWN else card_index(hole, UNKNOWN)
            if place < 0:
                return NOT_IN_HAND
            hole.at[place] = new.at[new.count] = cards.at[i]
            new.count += 1
    return check_new(tracker, &new, tracker.seen)


cdef RefusalCode track_discard(CardTracker* tracker, int seat, const CardRow* cards) noexcept nogil:
    cdef PlayState* t = tracker.table
    cdef CardRow hole = t.hole[seat]
    if t.phase != DRAWING:
        return wrong_phase(t)
    if seat != t.actor:
        return OUT_OF_TURN
    cdef RefusalCode refusal = reveal(tracker, &hole, cards)
    if not refusal:
        refusal = draw(t, tracker.log, &tracker.discards, cards, hole)
    if not refusal:
        tracker.seen |= known_mask(cards)
    return refusal


cdef RefusalCode track_show(CardTracker* tracker, int seat, const CardRow* cards) noexcept nogil:
    """No cards means all that were dealt."""
    cdef PlayState* t = tracker.table
    cdef CardRow hole = t.hole[seat], shown = cards[0] if cards.count else t.hole[seat]
    cdef int i
    if t.phase != DONE and not t.closed and t.active >> seat & 1:
        return EARLY_SHOW
    if t.phase != DONE and tracker.mucked[seat]:
        return ALREADY_MUCKED
    cdef RefusalCode refusal = reveal(tracker, &hole, &shown)
    if refusal:
        return refusal
    for i in range(shown.count):
        if shown.at[i] != UNKNOWN:
            hole.up |= 1 << card_index(&hole, shown.at[i])
    t.hole[seat] = hole
    tracker.seen |= known_mask(&hole)
    shown.up = <uint8_t>((1 << shown.count) - 1)
    log_cards(tracker.log, t, SHOW, seat, &shown, 0)
    return ALLOWED
