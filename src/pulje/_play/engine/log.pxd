# What has happened at a table. Where the log is NULL, nothing is kept.

from libc.stdint cimport int64_t, uint8_t

from pulje._play.engine.table cimport (
    BET, BOARD, BRING_IN, CALL, CHECK, CHECK_OR_CALL, COMPLETE, DISCARD, FOLD, NOBODY, RAISE, RUN, RUNOUT,
    Cards, Table,
)


cdef enum:
    NO_ACTION = -1


cdef struct Entry:
    int64_t amount
    Cards cards
    uint8_t kind
    uint8_t seat
    uint8_t street


cdef struct Log:
    Entry* entries  # the owner keeps room for those of one more step
    size_t count


cdef inline void note(Log* log, const Table* t, int kind, int seat, int64_t amount) noexcept nogil:
    cdef Entry* entry
    if log:
        entry = &log.entries[log.count]
        entry.kind, entry.seat, entry.street = <uint8_t>kind, <uint8_t>seat, <uint8_t>t.street
        entry.amount, entry.cards.count = amount, 0
        log.count += 1


cdef inline void note_cards(
    Log* log, const Table* t, int kind, int seat, const Cards* cards, int first
) noexcept nogil:
    cdef Cards* kept
    cdef int i
    if log:
        note(log, t, kind, seat, 0)
        kept = &log.entries[log.count - 1].cards
        kept.count, kept.up = cards.count - first, cards.up >> first
        for i in range(kept.count):
            kept.at[i] = cards.at[first + i]


cdef inline void note_board(Log* log, const Table* t, int first) noexcept nogil:
    """The cards from `first` on. Each of several runs is announced."""
    if t.reruns and first == t.shared:
        note(log, t, RUNOUT, NOBODY, t.run + 1)
    note_cards(log, t, BOARD, NOBODY, &t.boards[t.run], first)


cdef inline int action_of(const Entry* entry) noexcept nogil:
    """The action that would log this entry, with its amount or its cards."""
    if entry.kind in (BRING_IN, CHECK, CALL):
        return CHECK_OR_CALL
    if entry.kind in (BET, COMPLETE, RAISE):
        return RAISE
    if entry.kind in (FOLD, DISCARD, RUN):
        return entry.kind
    return NO_ACTION
