# The same play, told event by event, with cards that may be unknown. Everything told is checked.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from pulje._core.tables cimport lowest_bit
from pulje._play.dealing cimport give, owe_common_card, release_thrown, turn_up
from pulje._play.flow cimport CHECK_OR_CALL, act, deal_on, draw, not_now
from pulje._play.house_rules cimport fold_all_in, raise_by_house_rule, raise_in_spare_turn, skip_to_flop
from pulje._play.pots cimport Pots, Stakes, build_pots
from pulje._play.showdown cimport UNRANKED, finish, weigh
from pulje._play.table cimport (
    BETTING,
    BOARD,
    BRING_IN,
    DEAL,
    DEALING,
    DISCARD,
    DONE,
    DRAWING,
    FOLD,
    MUCK,
    NOBODY,
    RAISE,
    SHOW,
    SHOWDOWN,
    UNKNOWN,
    Cards,
    Table,
    all_up,
    bit,
    card_bit,
    note,
    packed,
    place_of,
    several,
)


cdef enum:
    UNUSED_CARDS = 4  # a room burns a card for each draw, and never deals the last
    UNUSED_IN_STUD = 5  # likewise, with a burn for each street after the third


cdef inline uint64_t known(const Cards* cards) noexcept nogil:
    cdef uint64_t mask = 0
    cdef int i
    for i in range(cards.count):
        mask |= card_bit(cards.at[i])
    return mask


cdef inline const char* check_new(
    const Table* t, const Cards* cards, uint64_t seen, int* culprit
) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        culprit[0] = cards.at[i]
        if cards.at[i] < t.setup.ranking.lowest_card:
            return "{card} is not in this game's deck"
        if seen & card_bit(cards.at[i]):
            return "{card} is dealt twice"
        seen |= card_bit(cards.at[i])
    return NULL


cdef inline uint64_t muck_pile(const Table* t, int drawer) noexcept nogil:
    """What some room would reshuffle: folded hands, and all discards but the drawer's last."""
    cdef uint64_t pile = t.discards
    cdef int seat
    for seat in range(t.setup.seats):
        pile |= t.thrown[seat] if t.live >> seat & 1 else known(&t.hole[seat])
    for seat in range(t.setup.seats):
        if t.live >> seat & 1:
            pile &= ~known(&t.hole[seat])
    return pile & ~t.thrown[drawer]


cdef inline const char* tell_hole(Table* t, int seat, const Cards* cards, int* culprit) noexcept nogil:
    cdef bint drawn = t.setup.streets[t.street].draw
    cdef bint reshuffled = drawn and t.undealt - UNUSED_CARDS < t.owed[seat]
    cdef uint64_t seen = t.seen & ~muck_pile(t, seat) if reshuffled else t.seen
    cdef int i, first = t.hole[seat].count
    if not t.owed[seat] or t.phase == DONE:
        return "no card is due to this seat"
    if cards.count > t.owed[seat]:
        return "that is more cards than are due"
    if cards.count > t.undealt and not drawn:
        return "the deck has run out"
    cdef const char* refusal = check_new(t, cards, seen, culprit)
    if refusal and t.thrown[seat] & card_bit(culprit[0]):
        return "{card} is dealt twice, for nobody draws their own discard"
    if refusal:
        return refusal
    t.seen, t.undealt = seen | known(cards), t.undealt - cards.count
    if reshuffled:
        t.discards = 0
    for i in range(cards.count):
        give(t, seat, cards.at[i])
    note(t, DEAL, seat, packed(&t.hole[seat], first))
    if not t.owed[seat]:
        release_thrown(t, seat)
    deal_on(t)
    return NULL


cdef inline const char* tell_board(Table* t, const Cards* cards, int* culprit) noexcept nogil:
    cdef int i, live = 0, first = t.board.count
    cdef bint common = t.phase == DEALING and t.setup.up_cards and t.street == t.setup.last_street
    for i in range(t.setup.seats):
        live += t.live >> i & 1
        if t.live >> i & 1 and not t.owed[i]:
            common = False
    if common and t.undealt - UNUSED_IN_STUD >= live and not t.cards_held_back:
        return "a common card is dealt only where the deck cannot go round"
    if not t.board_owed and not common or t.phase == DONE:
        return "no board card is due"
    if cards.count > (1 if common else t.board_owed):
        return "that is more cards than are due"
    cdef const char* refusal = check_new(t, cards, t.seen, culprit)
    if refusal:
        return refusal
    if common:
        owe_common_card(t)
    t.seen, t.undealt = t.seen | known(cards), t.undealt - cards.count
    for i in range(cards.count):
        turn_up(t, cards.at[i])
    note(t, BOARD, NOBODY, packed(&t.board, first))
    deal_on(t)
    return NULL


cdef inline const char* reveal(const Table* t, Cards* hole, const Cards* cards, int* culprit) noexcept nogil:
    """Puts those of `cards` that `hole` lacks in the place of its unknown ones."""
    cdef Cards new
    cdef int i, place
    if cards.count > hole.count:
        return "that is more cards than the hand has"
    new.count = 0
    for i in range(cards.count):
        culprit[0] = cards.at[i]
        if cards.at[i] != UNKNOWN and place_of(cards, cards.at[i]) != i:
            return "{card} is named twice"
        if cards.at[i] != UNKNOWN and place_of(hole, cards.at[i]) < 0:
            place = i if hole.at[i] == UNKNOWN else place_of(hole, UNKNOWN)
            if place < 0:
                return "{card} is not in the hand"
            hole.at[place] = new.at[new.count] = cards.at[i]
            new.count += 1
    return check_new(t, &new, t.seen, culprit)


cdef inline const char* tell_discard(Table* t, int seat, const Cards* cards, int* culprit) noexcept nogil:
    cdef Cards hole = t.hole[seat]
    if t.phase != DRAWING:
        return not_now(t)
    if seat != t.actor:
        return "it is out of turn"
    cdef const char* refusal = reveal(t, &hole, cards, culprit)
    if not refusal:
        refusal = draw(t, cards, hole)
    if not refusal:
        t.seen |= known(cards)
    return refusal


cdef inline const char* tell_show(Table* t, int seat, const Cards* cards, int* culprit) noexcept nogil:
    """No cards means all that were dealt."""
    cdef Cards hole = t.hole[seat], shown = cards[0] if cards.count else t.hole[seat]
    cdef int i
    if t.phase != DONE and not t.closed and t.able >> seat & 1:
        return "a hand is shown only once its betting is over"
    if t.phase != DONE and t.mucked[seat]:
        return "the hand is already given up"
    cdef const char* refusal = reveal(t, &hole, &shown, culprit)
    if refusal:
        return refusal
    for i in range(shown.count):
        if shown.at[i] != UNKNOWN:
            hole.up |= 1 << place_of(&hole, shown.at[i])
    t.hole[seat] = hole
    t.seen |= known(&hole)
    shown.up = <uint8_t>((1 << shown.count) - 1)
    note(t, SHOW, seat, packed(&shown, 0))
    return NULL


cdef inline const char* tell_muck(Table* t, int seat) noexcept nogil:
    if t.phase != DONE and not t.closed:
        return "hands are mucked only once the betting is over"
    if not t.live >> seat & 1:
        return "the hand is already given up"
    note(t, MUCK, seat, 0)
    if t.phase == DONE or not several(t.live):  # the last hand wins unseen
        return NULL
    t.mucks += 1
    t.mucked[seat], t.owed[seat] = t.mucks, 0
    t.live &= ~bit(seat)
    t.able &= t.live
    t.waiting &= t.live
    if t.phase == DRAWING and t.waiting:
        t.actor = lowest_bit(t.waiting)
    elif t.phase == DRAWING:
        t.phase = DEALING
    deal_on(t)
    return NULL


cdef inline const char* tell_bet(Table* t, int kind, int seat, int64_t total) noexcept nogil:
    cdef int actor = t.actor
    # Some rooms give a last turn to a seat that has nobody left to bet against.
    if seat == t.spare and (kind == CHECK_OR_CALL or kind == FOLD):
        t.spare = NOBODY
        return tell_muck(t, seat) if kind == FOLD else NULL
    if seat == t.spare and kind == RAISE and t.phase != DONE and t.live >> seat & 1:
        if raise_in_spare_turn(t, total):
            return NULL
    if kind == FOLD and fold_all_in(t, seat):
        return NULL
    if t.phase != BETTING:
        return not_now(t)
    if seat != actor and not t.round.openers >> seat & 1:
        return "it is out of turn"
    if kind == BRING_IN and not t.round.bring_in_due:
        return "no bring-in is due"
    if kind == CHECK_OR_CALL and t.round.forced >> seat & 1:
        return "the bring-in is forced"
    t.actor = seat
    cdef const char* refusal = act(t, kind, total)
    if refusal and kind == RAISE and raise_by_house_rule(t, total):
        return NULL
    if refusal:
        t.actor = actor
    return refusal


cdef inline const char* tell(
    Table* t, int kind, int seat, int64_t total, const Cards* cards, int* culprit
) noexcept nogil:
    if kind == DEAL or kind == BOARD:
        if not cards.count:
            return "a deal has at least one card"
        if kind == BOARD:
            skip_to_flop(t)
        if t.closed:
            t.spare = NOBODY
        return tell_hole(t, seat, cards, culprit) if kind == DEAL else tell_board(t, cards, culprit)
    if kind == DISCARD:
        return tell_discard(t, seat, cards, culprit)
    if kind == SHOW:
        return tell_show(t, seat, cards, culprit)
    if kind == MUCK:
        return tell_muck(t, seat)
    return tell_bet(t, kind, seat, total)


cdef inline const char* conclude(Table* t) noexcept nogil:
    """Pays out, now that nothing more will be told; or says why it cannot."""
    cdef Stakes stakes
    cdef Pots pots
    cdef uint32_t unknown = 0, shown = 0
    cdef int i
    if t.phase == DONE:
        return NULL
    if t.phase != SHOWDOWN and several(t.live):
        return "the actions stop before the end"
    weigh(t, &stakes)
    build_pots(&stakes, &pots)
    for i in range(t.setup.seats):
        if stakes.high[i] == UNRANKED:
            unknown |= bit(i)
        elif t.live >> i & 1 and all_up(&t.hole[i]):
            shown |= bit(i)
    for i in range(pots.count):
        # An unknown hand loses, but only to one that was shown.
        if several(pots.at[i].eligible & t.live) and pots.at[i].eligible & unknown:
            if not pots.at[i].eligible & shown:
                return "the cards that decide a pot are unknown"
    t.spare = NOBODY
    finish(t)
    return NULL
