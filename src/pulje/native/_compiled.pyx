"""The functions that users' compiled code calls. Those marked `api` are declared for it in __init__.pxd."""

cimport cython
from cpython.exc cimport PyErr_SetInterrupt
from cpython.object cimport PyObject, PyTypeObject
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from pulje._core._compiled cimport tables
from pulje._core.lookup cimport (
    MAX_BOARD, STANDARD, HandKey, LookupTables, key_of_cards, key_of_mask, omaha_unsuited, rank_best_five,
    rank_unsuited, ranks_in_suit, suits_with, with_omaha_flush,
)
from pulje.solver._compiled cimport Numbering, Payoffs, are_weights, index_of

cdef extern from "include/pulje.h":
    """
    #define PULJE_TABLE(...) (pulje_table){PULJE_TABLE_VERSION, __VA_ARGS__}
    """
    ctypedef struct pulje_partial:
        uint64_t opaque[2]

    ctypedef struct FunctionTable "pulje_table":
        pass

    FunctionTable function_table "PULJE_TABLE"(...)  # the C compiler checks each function against the header

cdef const LookupTables* T = tables()

include "_solving.pxi"


# A partial hand is a key, and a mask of cards with their count in its spare top bits.
cdef enum:
    COUNT_SHIFT = 61
    INVALID = 1 << 13  # another spare bit


cdef api int rank_cards(const uint8_t* cards, int count) noexcept nogil:
    cdef HandKey hand
    if cards == NULL:
        return 0
    if count == 7:  # a constant, so that the loop unrolls
        return rank_best_five(T, &T.orders[STANDARD], &hand) if key_of_cards(T, cards, 1, 7, &hand) else 0
    if 5 <= count < 7 and key_of_cards(T, cards, 1, count, &hand):
        return rank_best_five(T, &T.orders[STANDARD], &hand)
    return 0


cdef api int rank_omaha(
    const uint8_t* hole, int hole_count, const uint8_t* board, int board_count
) noexcept nogil:
    cdef HandKey own, shared
    if hole == NULL or board == NULL or not 4 <= hole_count <= 6 or not 3 <= board_count <= MAX_BOARD:
        return 0
    if not key_of_cards(T, hole, 1, hole_count, &own) or not key_of_cards(T, board, 1, board_count, &shared):
        return 0
    if own.mask & shared.mask:
        return 0
    return with_omaha_flush(T, omaha_unsuited(T, &own, &shared), &own, &shared)


cdef uint64_t key_with(uint64_t key, int64_t card) noexcept nogil:
    return key + T.key[card & 63]


cdef uint64_t mask_with(uint64_t mask, int64_t card) noexcept nogil:
    if cython.unlikely(<uint64_t>card > 51):
        return INVALID
    if cython.unlikely(mask & T.bit[card]):
        return INVALID
    if cython.unlikely(mask >= <uint64_t>7 << COUNT_SHIFT):
        return INVALID
    return mask + T.bit[card] + (<uint64_t>1 << COUNT_SHIFT)


cdef int rank_fewer(uint64_t mask) noexcept nogil:
    cdef HandKey hand = key_of_mask(T, mask & 0x1FFF1FFF1FFF1FFFULL)
    return rank_best_five(T, &T.orders[STANDARD], &hand) if 5 <= hand.count <= 7 and not mask & INVALID else 0


cdef int rank_words(uint64_t key, uint64_t mask) noexcept nogil:
    """Every index is masked, so not even a made-up hand reads outside a table."""
    cdef HandKey hand = HandKey(key, mask, 0, 7)
    if cython.unlikely((mask >> COUNT_SHIFT ^ 7) | mask & INVALID):
        return rank_fewer(mask)
    return rank_best_five(T, &T.orders[STANDARD], &hand)


cdef int rank_each_slowly(
    uint64_t key, uint64_t mask, const uint8_t* cards, int count, uint16_t* ranks
) noexcept nogil:
    """For any hand, and in an order that reads each card before a rank can be written over it."""
    cdef size_t ahead = <size_t>cards - <size_t>ranks if <size_t>cards > <size_t>ranks else 0
    cdef int rising = <int>min(ahead, <size_t>count), step, i
    for step in range(count):
        i = step if step < rising else count - 1 - (step - rising)
        ranks[i] = <uint16_t>rank_words(key_with(key, cards[i]), mask_with(mask, cards[i]))
    return count


cdef int rank_each_words(
    uint64_t key, uint64_t mask, const uint8_t* cards, int count, uint16_t* ranks
) noexcept nogil:
    cdef const LookupTables* t = T
    cdef uint64_t suits = suits_with(key, 4)
    cdef HandKey hand = HandKey(0, 0, 0, 7)
    cdef size_t card
    cdef int rank, flush, i
    if cards == NULL or ranks == NULL or count < 0:
        return 0
    cdef bint shared = <size_t>cards < <size_t>(ranks + count) and <size_t>ranks < <size_t>(cards + count)
    if shared or mask >> COUNT_SHIFT != 6 or mask & INVALID:
        return rank_each_slowly(key, mask, cards, count, ranks)
    for i in range(count):
        card = cards[i]
        if cython.unlikely(card > 51):
            ranks[i] = 0
            continue
        hand.key = key + t.key[card]
        rank = rank_unsuited(t, &t.orders[STANDARD], &hand)
        if suits:  # a branch on each card's suit would often be mispredicted
            flush = t.orders[STANDARD].by_mask[1][ranks_in_suit(mask | t.bit[card], suits)]
            rank ^= (rank ^ flush) & -<int>(suits_with(hand.key, 5) != 0)
        ranks[i] = 0 if mask & t.bit[card] else <uint16_t>rank
    return count


cdef api pulje_partial no_cards() noexcept nogil:
    cdef pulje_partial hand
    hand.opaque[0] = hand.opaque[1] = 0
    return hand


cdef api pulje_partial add_card(pulje_partial hand, int card) noexcept nogil:
    hand.opaque[0], hand.opaque[1] = key_with(hand.opaque[0], card), mask_with(hand.opaque[1], card)
    return hand


cdef api int rank_partial(pulje_partial hand) noexcept nogil:
    return rank_words(hand.opaque[0], hand.opaque[1])


cdef api int rank_each(pulje_partial hand, const uint8_t* cards, int count, uint16_t* ranks) noexcept nogil:
    return rank_each_words(hand.opaque[0], hand.opaque[1], cards, count, ranks)


# Python and Numba hold a partial hand as a pair of ints.

cdef tuple read_pair(object hand):
    if type(hand) is not tuple or len(hand) != 2:
        raise TypeError("a partial hand comes from no_cards or add_card")
    return hand


def add_to_pair(hand, card, /):
    cdef int number = card if 0 <= card < 52 else 52
    key, mask = read_pair(hand)
    return key_with(key, number), mask_with(mask, number)


def rank_pair(hand, /):
    key, mask = read_pair(hand)
    return rank_words(key, mask)


# Numba gives a row as a byte for each card, the first lowest.

cdef inline void unpack(uint64_t packed, uint8_t* cards) noexcept nogil:
    cdef int i
    for i in range(8):
        cards[i] = <uint8_t>(packed >> 8 * i)


cdef int rank_packed(uint64_t packed, int count) noexcept nogil:
    cdef uint8_t cards[8]
    unpack(packed, cards)
    return rank_cards(cards, count)


cdef int rank_packed_omaha(uint64_t hole, int hole_count, uint64_t board, int board_count) noexcept nogil:
    cdef uint8_t cards[16]
    unpack(hole, cards)
    unpack(board, cards + 8)
    return rank_omaha(cards, hole_count, cards + 8, board_count)


cdef FunctionTable table = function_table(
    rank_cards, rank_omaha, no_cards, add_card, rank_partial, index, values_float, values_double, rank_each
)
_TABLE = PyCapsule_New(&table, "pulje.native._TABLE", NULL)

# Numba's cache outlives an upgrade of pulje, and finds these again by name.
NUMBA_SYMBOLS = {
    "pulje_rank_packed": <size_t>&rank_packed,
    "pulje_rank_packed_omaha": <size_t>&rank_packed_omaha,
    "pulje_key_with": <size_t>&key_with,
    "pulje_mask_with": <size_t>&mask_with,
    "pulje_rank_words": <size_t>&rank_words,
    "pulje_rank_each_words": <size_t>&rank_each_words,
    "pulje_index": <size_t>&index,
    "pulje_values_float": <size_t>&values_float,
    "pulje_values_double": <size_t>&values_double,
}
