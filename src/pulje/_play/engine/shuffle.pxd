from libc.stdint cimport uint32_t, uint8_t


cdef struct Stub:
    uint32_t key[8]
    uint32_t block[16]
    uint32_t used  # bytes of the key stream
    bint in_order  # a given deck, until it is reshuffled
    int top
    int end
    uint8_t cards[52]
