# What users cimport from `pulje.native`, with no include path. Cython checks it against the definitions, the
# build copies it for pulje.h, and Numba reads the types from the module. docs/native.md describes each call.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t


cdef extern from * nogil:
    """
    #ifndef PULJE_TYPES
    #define PULJE_TYPES
    /* Copy a partial hand or a state by assignment, and never look inside or store it. */
    typedef struct { uint64_t key, mask; } pulje_partial;
    typedef struct { uint64_t opaque[224]; } pulje_state;
    typedef struct { uint64_t keys[256], bits[256]; uint16_t offsets[8192], ranks[65536]; } pulje_lookups;
    #define PULJE_EMPTY_KEY 0x33331C00000ull
    #define PULJE_UNUSUAL 0x8888FC00000ull /* in a key: a flush, or other than seven cards */
    #endif
    """
    ctypedef struct pulje_partial:
        uint64_t key, mask

    ctypedef struct pulje_state:
        pass

    ctypedef struct _Lookups "pulje_lookups":
        uint64_t keys[256]
        uint64_t bits[256]
        uint16_t offsets[8192]
        uint16_t ranks[65536]

    const uint64_t PULJE_EMPTY_KEY, PULJE_UNUSUAL
    bint _rarely "unlikely"(bint condition)


cdef _Lookups lookups_2  # numbered, so that a module with other types or inline code fails to import
cdef int rank_unusual(uint64_t key, uint64_t mask) noexcept nogil

cdef int rank_each(pulje_partial hand, const uint8_t* cards, int count, uint16_t* ranks) noexcept nogil
cdef int rank_omaha(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil
cdef int rank_omaha_low(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil
cdef int made(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil
cdef int draws(const uint8_t* hole, int holes, const uint8_t* board, int boards) noexcept nogil
cdef double equity(
    const uint8_t* hole, int holes, const uint8_t* board, int boards, int64_t opponents, int64_t trials,
    uint64_t seed
) noexcept nogil

cdef int64_t index(object indexer, const uint8_t* cards, int count) noexcept nogil
cdef int values_float(object showdown, const float* reach, float* out) noexcept nogil
cdef int values_double(object showdown, const double* reach, double* out) noexcept nogil
cdef int unblocked_float(object showdown, const float* reach, float* out) noexcept nogil
cdef int unblocked_double(object showdown, const double* reach, double* out) noexcept nogil

cdef int state_from(object source, pulje_state* state) noexcept nogil
cdef int state_actor(const pulje_state* state) noexcept nogil
cdef int state_street(const pulje_state* state) noexcept nogil
cdef int64_t state_pot(const pulje_state* state) noexcept nogil
cdef int64_t state_to_call(const pulje_state* state) noexcept nogil
cdef int64_t state_min_raise_to(const pulje_state* state) noexcept nogil
cdef int64_t state_max_raise_to(const pulje_state* state) noexcept nogil
cdef int64_t state_payoff(const pulje_state* state, int64_t seat) noexcept nogil
cdef int state_hole(const pulje_state* state, int64_t seat, uint8_t* out, int size) noexcept nogil
cdef int state_board(const pulje_state* state, uint8_t* out, int size) noexcept nogil
cdef bint state_fold(pulje_state* state) noexcept nogil
cdef bint state_check_or_call(pulje_state* state) noexcept nogil
cdef bint state_raise_to(pulje_state* state, int64_t total) noexcept nogil
cdef bint state_redeal(pulje_state* state, uint64_t seed, int64_t seat) noexcept nogil


cdef inline pulje_partial no_cards() noexcept nogil:
    return pulje_partial(PULJE_EMPTY_KEY, 1ULL << 63)


cdef inline pulje_partial add_card(pulje_partial hand, int card) noexcept nogil:
    cdef unsigned int place = min(<unsigned int>card, 255u)
    if _rarely(hand.mask & lookups_2.bits[place] != 0):
        return pulje_partial(~0ULL, ~0ULL)
    return pulje_partial(hand.key + lookups_2.keys[place], hand.mask | lookups_2.bits[place])


cdef inline int rank_partial(pulje_partial hand) noexcept nogil:
    if _rarely(hand.key & PULJE_UNUSUAL != 0):
        return rank_unusual(hand.key, hand.mask)
    return lookups_2.ranks[<uint16_t>(hand.key + lookups_2.offsets[hand.key >> 51])]


cdef inline int rank_cards(const uint8_t* cards, int count) noexcept nogil:
    if cards == NULL or not 5 <= count <= 7:
        return 0
    cdef pulje_partial hand = add_card(add_card(add_card(no_cards(), cards[0]), cards[1]), cards[2])
    hand = add_card(add_card(hand, cards[3]), cards[4])
    if count > 5:
        hand = add_card(hand, cards[5])
    if count > 6:
        hand = add_card(hand, cards[6])
    return rank_partial(hand)
