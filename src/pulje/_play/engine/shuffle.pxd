from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef struct Stub:
    uint32_t key[8]
    uint32_t block[16]
    uint32_t used  # bytes of the key stream
    bint in_order  # a given deck, until it is reshuffled
    int top
    int end
    uint8_t cards[52]


cdef uint32_t below(Stub* stub, uint32_t count) noexcept nogil
cdef uint8_t next_card(Stub* stub) noexcept nogil
cdef bint pick_card(Stub* stub, uint8_t card) noexcept nogil
cdef void reshuffle(Stub* stub, uint64_t cards) noexcept nogil
