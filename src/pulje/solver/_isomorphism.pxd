from libc.stdint cimport uint16_t, uint64_t, uint8_t


cdef enum:
    MOST_CARDS = 9


# The deals whose four suits have these shapes, the largest first.
cdef struct Pattern:
    uint64_t shapes  # 16 bits each
    uint64_t start  # its first index
    uint64_t strides[4]  # the same for the suits of a run: those with equal shapes
    uint8_t run_left[4]  # how many suits the run has from this one on
    uint16_t repeats[3]  # where the table for that many starts
    uint16_t in_run[3]  # a mask that keeps the holding, or where there is no run makes it 0


cdef struct Scheme:
    int groups
    int cards
    int sizes[MOST_CARDS]
    uint64_t packed_sizes  # four bits each, the first lowest
    uint64_t size
    int pattern_count
    Pattern* patterns
    uint16_t* slots  # finds a pattern by the hash of its shapes
    int slot_bits
