"""The stub, shuffled a card at a time by ChaCha20 (RFC 8439). A seed's deal is a permanent promise:
docs/play.md states the steps, and nothing here may change them.
"""


cdef inline uint32_t rotated(uint32_t word, int by) noexcept nogil:
    return word << by | word >> 32 - by


cdef inline void quarter_round(uint32_t* x, int a, int b, int c, int d) noexcept nogil:
    x[a] += x[b]
    x[d] = rotated(x[d] ^ x[a], 16)
    x[c] += x[d]
    x[b] = rotated(x[b] ^ x[c], 12)
    x[a] += x[b]
    x[d] = rotated(x[d] ^ x[a], 8)
    x[c] += x[d]
    x[b] = rotated(x[b] ^ x[c], 7)


cdef inline void next_block(Stub* stub) noexcept nogil:
    cdef uint32_t start[16]
    cdef uint32_t x[16]
    cdef int i
    start[0], start[1], start[2], start[3] = 0x61707865, 0x3320646E, 0x79622D32, 0x6B206574
    memcpy(start + 4, stub.key, sizeof(stub.key))
    start[12] = stub.used >> 6
    start[13] = start[14] = start[15] = 0
    x = start
    for _ in range(10):
        for i in range(4):  # the columns, and then the diagonals
            quarter_round(x, i, 4 + i, 8 + i, 12 + i)
        for i in range(4):
            quarter_round(x, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4)
    for i in range(16):
        stub.block[i] = x[i] + start[i]


cdef uint32_t random_below(Stub* stub, uint32_t count) noexcept nogil:
    """A random number below a `count` of 1 to 255."""
    cdef uint32_t byte, place
    while True:
        if not stub.used & 63:
            next_block(stub)
        byte = stub.block[stub.used >> 2 & 15] >> 8 * (stub.used & 3) & 255
        stub.used += 1
        place = <uint8_t>byte % <uint8_t>count
        if byte - place + count <= 256:  # the last, partial run of bytes would favour low places
            return place


cdef uint8_t next_card(Stub* stub) noexcept nogil:
    """A random one. The caller knows that one is left."""
    cdef int place = stub.top + <int>random_below(stub, stub.end - stub.top)
    cdef uint8_t card = stub.cards[place]
    stub.cards[place] = stub.cards[stub.top]
    stub.top += 1
    return card


cdef bint pick_card(Stub* stub, uint8_t card) noexcept nogil:
    """Deals this card, as if chance had found it. False where the stub does not have it."""
    cdef uint8_t* found = <uint8_t*>memchr(stub.cards + stub.top, card, stub.end - stub.top)
    if found:
        found[0] = stub.cards[stub.top]
        stub.top += 1
    return found != NULL


cdef void reshuffle(Stub* stub, uint64_t cards) noexcept nogil:
    """Starts again from what is left and these cards, in rising order."""
    cdef int place, end = 0
    for place in range(stub.top, stub.end):
        cards |= <uint64_t>1 << stub.cards[place]
    while cards:
        stub.cards[end] = <uint8_t>lowest_bit(cards)
        end += 1
        cards &= cards - 1
    stub.top, stub.end, stub.in_order = 0, end, False
