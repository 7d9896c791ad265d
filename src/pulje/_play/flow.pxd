# The order of a play: each action runs it on to the next point where somebody must decide.

from libc.stdint cimport int64_t

from pulje._core.tables cimport lowest_bit
from pulje._play.betting cimport (
    fold,
    leading_boards,
    match,
    open_round,
    pass_turn,
    post_forced_bets,
    raise_to,
    to_call,
)
from pulje._play.dealing cimport cards_owed, deal_draw, deal_street, owe_street, throw
from pulje._play.showdown cimport finish, show_hands
from pulje._play.table cimport (
    BETTING,
    CALL,
    CHECK,
    DEALING,
    DONE,
    DRAWING,
    FOLD,
    NEW_STREET,
    NOBODY,
    RAISE,
    SHOWDOWN,
    Cards,
    Table,
    note,
    several,
)


# Actions that become one of the logged kinds.
cdef enum:
    CHECK_OR_CALL = NEW_STREET + 1
    ALL_IN


cdef inline void open_street(Table* t) noexcept nogil:
    if t.setup.streets[t.street].draw:
        t.phase, t.waiting, t.actor = DRAWING, t.live, lowest_bit(t.live)
    else:
        t.phase = DEALING
        owe_street(t)


cdef inline void close_round(Table* t) noexcept nogil:
    cdef int seat
    if not t.closed:
        t.first_to_show = t.round.aggressor
        if t.first_to_show == NOBODY:
            t.first_to_show = lowest_bit(leading_boards(t, False)) if t.setup.up_cards else 0
    t.closed = not several(t.able) or t.street == t.setup.last_street
    for seat in range(t.setup.seats):
        t.bets[seat] = 0
    if t.closed and not t.told and t.street >= t.setup.last_draw:
        show_hands(t)
    if t.street < t.setup.last_street:
        note(t, NEW_STREET, NOBODY, t.street)
        t.street += 1
        open_street(t)
    elif t.told:
        t.phase = SHOWDOWN  # only the teller knows when the last hand has been shown
    else:
        finish(t)


cdef inline void deal_on(Table* t) noexcept nogil:
    while t.phase == DEALING:
        if t.told:
            if cards_owed(t):
                return
        elif t.setup.streets[t.street].draw:
            deal_draw(t)
        else:
            deal_street(t)
        t.phase = BETTING
        if not pass_turn(t, open_round(t)):
            close_round(t)


cdef inline void move_on(Table* t, int seat) noexcept nogil:
    """After a turn. The next is for the first from `seat` on who has yet to act."""
    if not several(t.live):
        finish(t)
    elif not pass_turn(t, seat):
        close_round(t)
        deal_on(t)


cdef inline void begin(Table* t) noexcept nogil:
    """From a table that is all zeros but for its setup, its log, `start` and the source of its cards."""
    cdef int seat
    for seat in range(t.setup.seats):
        t.stacks[seat] = t.start[seat]
    t.live = t.able = (1u << t.setup.seats) - 1
    t.spare = NOBODY
    post_forced_bets(t)
    t.forced_all_in = t.live & ~t.able
    open_street(t)
    deal_on(t)


cdef inline const char* not_now(const Table* t) noexcept nogil:
    if t.phase == BETTING:
        return "this is a betting round"
    if t.phase == DRAWING:
        return "the draw comes first"
    if t.phase == DEALING:
        return "there are cards to deal first"
    return "the play is over" if t.phase == DONE else "the betting is over"


cdef inline const char* draw(Table* t, const Cards* thrown, Cards hole) noexcept nogil:
    if not throw(t, thrown, hole):
        return "only cards in the hand can be discarded"
    if t.waiting:
        t.actor = lowest_bit(t.waiting)
    else:
        t.phase = DEALING
        deal_on(t)
    return NULL


cdef inline const char* act(Table* t, int action, int64_t total) noexcept nogil:
    cdef const char* refusal = NULL
    cdef Cards none
    if t.phase != BETTING:
        if t.phase == DRAWING and action == CHECK_OR_CALL:
            none.count = none.up = 0
            return draw(t, &none, t.hole[t.actor])
        return not_now(t)
    if action == ALL_IN:
        total = t.bets[t.actor] + t.stacks[t.actor]
        action = RAISE if total > t.round.price else CALL
    if action == RAISE:
        refusal = raise_to(t, total)
    elif action == FOLD:
        refusal = fold(t)
    elif action == CHECK and to_call(t):
        refusal = "there is a bet to call"
    elif action == CALL and not to_call(t):
        refusal = "there is no bet to call"
    else:
        match(t)
    if not refusal:
        move_on(t, t.actor + 1)
    return refusal
