# What other folders call.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from pulje._core.lookup cimport lowest_bit


# Here a hand is a bit for each card's number, and `Choose[card][i]` adds to its index for its i-th lowest.
ctypedef uint32_t Choose[54][8]


# A way through a set, from its lowest hand up.
cdef struct Cursor:
    const uint64_t* words
    Py_ssize_t word
    Py_ssize_t word_count
    uint64_t left  # of the word
    int size
    uint8_t cards[6]


cdef class HandSet:
    cdef bytes data
    cdef uint64_t* words
    cdef Py_ssize_t word_count
    cdef Py_ssize_t count
    cdef readonly int size

    cdef HandSet counted(self)
    cdef HandSet joined(self, HandSet other, uint64_t flip, uint64_t either)


cdef const Choose* choose_table() noexcept nogil


cdef inline Cursor start_of(HandSet hands) noexcept:
    cdef Cursor cursor
    cdef int i
    cursor.words, cursor.word_count, cursor.size = hands.words, hands.word_count, hands.size
    cursor.word, cursor.left = -1, 0
    for i in range(6):
        cursor.cards[i] = 0
    return cursor


cdef bint read_plain_range(str text, double* weights) except -1


# These are inline, as equity calls them once a hand or a trial.
cdef inline uint32_t index_of(const Choose* choose, uint64_t hand) noexcept nogil:
    cdef uint32_t index = 0
    cdef int taken = 0
    while hand:
        taken += 1
        index += choose[0][lowest_bit(hand)][taken]
        hand &= hand - 1
    return index


cdef inline bint has_index(const uint64_t* words, uint32_t index) noexcept nogil:
    return words[index >> 6] >> (index & 63) & 1


cdef inline uint64_t hand_at(const Choose* choose, uint32_t index, int size, uint8_t* cards) noexcept nogil:
    """Moves `cards`, the lowest first, to the hand of this index. From a hand nearby it is quick."""
    cdef uint64_t hand = 0
    cdef int card, i
    for i in range(size - 1, 0, -1):
        card = cards[i]
        if choose[0][card][i + 1] > index:
            card = i
        while choose[0][card + 1][i + 1] <= index:
            card += 1
        cards[i] = <uint8_t>card
        hand |= <uint64_t>1 << card
        index -= choose[0][card][i + 1]
    cards[0] = <uint8_t>index
    return hand | <uint64_t>1 << index


cdef inline uint64_t next_hand(const Choose* choose, Cursor* cursor) noexcept nogil:
    """0 after the last."""
    while not cursor.left:
        cursor.word += 1
        if cursor.word >= cursor.word_count:
            return 0
        cursor.left = cursor.words[cursor.word]
    cdef uint32_t index = <uint32_t>(64 * cursor.word + lowest_bit(cursor.left))
    cursor.left &= cursor.left - 1
    return hand_at(choose, index, cursor.size, cursor.cards)
