# Actions, the reasons to refuse one, and the inline steps that log and deal them.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from pulje._play.engine.state cimport NOBODY, CardRow, PlayState, whole_chips


# Numbered as in terms.py: the kinds of action, and then the refusals.
cdef extern from "terms.h":
    enum:
        ANTE "PULJE_ANTE"
        BLIND "PULJE_BLIND"
        POST "PULJE_POST"
        BRING_IN "PULJE_BRING_IN"
        CHECK "PULJE_CHECK"
        CALL "PULJE_CALL"
        BET "PULJE_BET"
        COMPLETE "PULJE_COMPLETE"
        RAISE "PULJE_RAISE"
        FOLD "PULJE_FOLD"
        MUCK "PULJE_MUCK"
        DEAL "PULJE_DEAL"
        BOARD "PULJE_BOARD"
        DISCARD "PULJE_DISCARD"
        SHOW "PULJE_SHOW"
        RUN "PULJE_RUN"
        RUNOUT "PULJE_RUNOUT"

    enum:
        ALLOWED "PULJE_ALLOWED"
        PLAY_OVER "PULJE_PLAY_OVER"
        PLAY_NOT_OVER "PULJE_PLAY_NOT_OVER"
        MUST_BET "PULJE_MUST_BET"
        MUST_DRAW "PULJE_MUST_DRAW"
        MUST_CHOOSE_RUNS "PULJE_MUST_CHOOSE_RUNS"
        MUST_DEAL "PULJE_MUST_DEAL"
        BETTING_OVER "PULJE_BETTING_OVER"
        OUT_OF_TURN "PULJE_OUT_OF_TURN"
        BET_TO_CALL "PULJE_BET_TO_CALL"
        NO_BET_TO_CALL "PULJE_NO_BET_TO_CALL"
        MUST_BRING_IN "PULJE_MUST_BRING_IN"
        CALL_IS_ALL_IN "PULJE_CALL_IS_ALL_IN"
        NOBODY_CAN_CALL "PULJE_NOBODY_CAN_CALL"
        ROUND_CAPPED "PULJE_ROUND_CAPPED"
        NOT_REOPENED "PULJE_NOT_REOPENED"
        RAISE_TOO_SMALL "PULJE_RAISE_TOO_SMALL"
        RAISE_OVER_STACK "PULJE_RAISE_OVER_STACK"
        RAISE_OVER_POT "PULJE_RAISE_OVER_POT"
        FIXED_SIZE "PULJE_FIXED_SIZE"
        NOT_WHOLE_CHIPS "PULJE_NOT_WHOLE_CHIPS"
        BAD_DISCARD "PULJE_BAD_DISCARD"
        NOT_IN_HAND "PULJE_NOT_IN_HAND"
        BAD_RUN_COUNT "PULJE_BAD_RUN_COUNT"
        HAND_FOLDED "PULJE_HAND_FOLDED"
        NO_SUCH_DEAL "PULJE_NO_SUCH_DEAL"
        BAD_MUCK "PULJE_BAD_MUCK"

# Kinds that the log never has. The first two become one of those above.
cdef enum:
    CHECK_OR_CALL = 100
    ALL_IN
    NO_ACTION

ctypedef int RefusalCode  # ALLOWED, which is 0, or why not


# What a seat or the dealer does: as it is asked for, as a history records it, and as the log keeps it.
cdef struct Action:
    int64_t amount  # a raise's total, or how many times to run it; in the log, also what a call costs
    CardRow cards
    uint8_t kind
    uint8_t seat
    uint8_t street


# What has happened at a table. Where the log is NULL, nothing is kept.
cdef struct Log:
    Action* entries  # the owner keeps room for those of one more step
    size_t count


cdef inline void log_action(Log* log, const PlayState* t, int kind, int seat, int64_t amount) noexcept nogil:
    cdef Action* entry
    if log:
        entry = &log.entries[log.count]
        memset(entry, 0, sizeof(Action))  # a view copies the log, and must find no stale card there
        entry.kind, entry.seat, entry.street = <uint8_t>kind, <uint8_t>seat, <uint8_t>t.street
        entry.amount = amount
        log.count += 1


cdef inline void log_cards(
    Log* log, const PlayState* t, int kind, int seat, const CardRow* cards, int first
) noexcept nogil:
    cdef CardRow* kept
    cdef int i
    if log:
        log_action(log, t, kind, seat, 0)
        kept = &log.entries[log.count - 1].cards
        kept.count, kept.up = cards.count - first, cards.up >> first
        for i in range(kept.count):
            kept.at[i] = cards.at[first + i]


cdef inline void log_board(Log* log, const PlayState* t, int first) noexcept nogil:
    """The cards from `first` on. Each of several runs is announced."""
    if t.reruns and first == t.shared:
        log_action(log, t, RUNOUT, NOBODY, t.run + 1)
    log_cards(log, t, BOARD, NOBODY, &t.boards[t.run], first)


cdef inline int decision_kind(const Action* entry) noexcept nogil:
    """The action that would log this entry, with its amount or its cards."""
    if entry.kind in (BRING_IN, CHECK, CALL):
        return CHECK_OR_CALL
    if entry.kind in (BET, COMPLETE, RAISE):
        return RAISE
    if entry.kind in (FOLD, DISCARD, RUN):
        return entry.kind
    return NO_ACTION


# Inline, as the dealer's loops run one of them for every card.

cdef inline void deal_hole_card(PlayState* t, int seat, uint8_t card) noexcept nogil:
    cdef CardRow* hole = &t.hole[seat]
    if t.owed[seat] <= t.setup.streets[t.street].up:  # a street's up cards come last
        hole.up |= 1 << hole.count
    hole.at[hole.count] = card
    hole.count += 1
    t.owed[seat] -= 1


cdef inline void deal_board_card(PlayState* t, uint8_t card) noexcept nogil:
    cdef CardRow* board = &t.boards[t.run]
    board.up |= 1 << board.count
    board.at[board.count] = card
    board.count += 1
    t.board_owed -= 1


# Of the pot: `whole + part / parts`, where `parts` is a million at most.
cdef struct Ratio:
    int64_t whole
    int64_t part
    int64_t parts


# Inline, as `env` works out several for every table at every step.
cdef inline int64_t raise_total(
    const PlayState* t, const Ratio* share, int64_t least, int64_t most
) noexcept nogil:
    """For an actor who may raise, and so can afford the whole call."""
    cdef int64_t pot = t.pot + t.round.price - t.bets[t.actor], total = t.round.price
    if (pot | share.whole) >> 30:  # the products could overflow
        if share.whole > most // pot:
            return most
        total += pot // share.parts * share.part + pot % share.parts * share.part // share.parts
    elif share.part:
        total += pot * share.part // share.parts
    return min(max(whole_chips(total + pot * share.whole, t.setup.pot_rules.chip), least), most)
