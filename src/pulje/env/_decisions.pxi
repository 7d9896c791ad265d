"""What a table's seats have decided in this play: 0 for a fold, 1 for a check or call, or a total plus 1.

Each takes seven bits a byte, lowest first, with the top bit set where more follow. Pickles hold them so.
"""

cdef enum:
    FIRST_ROOM = 48  # bytes; few plays need more
    LONGEST = 8  # bytes of one decision


cdef struct Decisions:
    uint8_t* bytes
    size_t size
    size_t capacity
    uint8_t first[FIRST_ROOM]


# Inline, as every step of every table runs both.

cdef inline bint is_full(const Decisions* decisions) noexcept nogil:
    return decisions.size + LONGEST > decisions.capacity


cdef inline void keep(Decisions* decisions, uint64_t decision) noexcept nogil:
    cdef uint8_t* end = decisions.bytes + decisions.size
    while decision >= 128:
        end[0] = <uint8_t>(decision | 128)
        end += 1
        decision >>= 7
    end[0] = <uint8_t>decision
    decisions.size = end + 1 - decisions.bytes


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
