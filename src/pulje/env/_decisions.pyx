"""What a table's seats have decided in this play: 0 for a fold, 1 for a check or call, or a total plus 1.

Each takes seven bits a byte, lowest first, with the top bit set where more follow. Pickles hold them so.
"""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy


cdef void open_decisions(Decisions* decisions) noexcept nogil:
    decisions.bytes, decisions.capacity = decisions.first, FIRST_ROOM


cdef void close_decisions(Decisions* decisions) noexcept nogil:
    if decisions.capacity > FIRST_ROOM:
        free(decisions.bytes)


cdef bint grow(Decisions* decisions) noexcept nogil:
    """False only where memory has run out."""
    cdef uint8_t* larger = <uint8_t*>malloc(2 * decisions.capacity)
    if larger:
        memcpy(larger, decisions.bytes, decisions.size)
        close_decisions(decisions)
        decisions.bytes, decisions.capacity = larger, 2 * decisions.capacity
    return larger != NULL


cdef list decisions_from(bytes stored):
    """None where the bytes are not whole decisions."""
    cdef list decisions = []
    cdef uint64_t decision = 0
    cdef int length = 0
    cdef uint8_t byte
    for byte in stored:
        if length == LONGEST:
            return None
        decision |= <uint64_t>(byte & 127) << 7 * length
        length += 1
        if byte < 128:
            decisions.append(decision)
            decision = length = 0
    return None if length else decisions
