from libc.stdint cimport uint8_t, uint64_t


cdef enum:
    FIRST_ROOM = 48  # bytes; few plays need more
    LONGEST = 8  # bytes of one decision


cdef struct Decisions:
    uint8_t* bytes
    size_t size
    size_t capacity
    uint8_t first[FIRST_ROOM]


cdef void open_decisions(Decisions* decisions) noexcept nogil
cdef void close_decisions(Decisions* decisions) noexcept nogil
cdef bint grow(Decisions* decisions) noexcept nogil
cdef list decisions_from(bytes stored)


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
