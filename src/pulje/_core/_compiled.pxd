# What other folders call.

from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from pulje._core.lookup cimport HandKey, LookupTables, Order, Ranking
from pulje._core.sweeper cimport Sweeper


cdef extern from "kernel.h" nogil:
    enum:
        BLOCK "PULJE_BLOCK"
        STEP "PULJE_STEP"
        PAD "PULJE_PAD"
        NO_PAD "PULJE_NO_PAD"
        STREAMS "PULJE_STREAMS"
        MOST_COLUMNS "PULJE_MOST_CARDS"

    ctypedef uint8_t Column "pulje_column"[BLOCK]

    ctypedef struct Keys "pulje_keys":
        uint16_t position[BLOCK]
        uint16_t bucket[BLOCK]
        uint8_t pairs[15][BLOCK]
        uint64_t flushes[BLOCK // 64]
        uint16_t mask[BLOCK]

    ctypedef struct DealerState "pulje_dealer":
        uint32_t streams[4][STREAMS]
        uint64_t spare
        int given
        int drawn
        int gone_count
        uint8_t gone[52]

    uint64_t split_mix "pulje_split_mix"(uint64_t* state)
    bint narrow_portably "pulje_narrow"(const char* source, int size, int count, uint8_t* cards)
    void deal_portably "pulje_deal"(DealerState* dealer, Column* columns)

    ctypedef struct Kernel "pulje_kernel":
        const char* name
        bint (*narrow)(const char* source, int size, int count, uint8_t* cards) noexcept nogil
        void (*transpose)(const uint8_t* rows, int width, int count, Column* columns) noexcept nogil
        bint (*check)(Column* columns, int cards, int lowest, int count) noexcept nogil
        void (*keys)(const LookupTables*, Column*, int cards, bint flushes, int count, Keys*) noexcept nogil
        void (*omaha_keys)(
            const LookupTables*, Column*, int holes, int boards, int count, Keys*
        ) noexcept nogil
        bint (*padded_keys)(const LookupTables*, Column*, bint flushes, int count, Keys* keys) noexcept nogil
        void (*deal)(DealerState* dealer, Column* columns) noexcept nogil
        ptrdiff_t (*rank_sevens)(
            const LookupTables*, const Order*, const char* rows, int size, ptrdiff_t count, int pad,
            uint16_t* ranks
        ) noexcept nogil


cdef enum:  # in place of an order, for `rank_padded_columns` in hold'em
    MADE_HAND = 16
    DRAW_FLAGS = 17


cdef struct CardList:
    HandKey held
    uint8_t cards[52]


cdef inline int whole_steps(int count) noexcept nogil:
    return (count + STEP - 1) // STEP * STEP


cdef inline uint64_t load_unsigned(const char* place, Py_ssize_t size) noexcept nogil:
    """An integer of any width and alignment. A negative one comes out far above 51."""
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if size == 1:
        return <uint8_t>place[0]
    if size == 2:
        memcpy(&two, place, 2)
        return two
    if size == 4:
        memcpy(&four, place, 4)
        return four
    memcpy(&eight, place, 8)
    return eight


cdef const LookupTables* tables() noexcept nogil

# NULL for the portable kernel.
cdef const Kernel* active_kernel() noexcept nogil
cdef const Sweeper* active_sweeper() noexcept nogil

cdef int rank_columns(
    const LookupTables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil
cdef int rank_padded_columns(
    const LookupTables* t, const Kernel* kernel, const Ranking* game, int order, Column* columns, int holes,
    int boards, int count, uint16_t* ranks
) noexcept nogil

cdef bint read_plain(const LookupTables* t, object cards, CardList* hand) noexcept
cdef int read_checked(const LookupTables* t, object cards, CardList* hand) except -1


cdef class Ranker:
    cdef Ranking ranking
    cdef readonly object _spec

    cdef int order(self, bint low) except -1
    cdef object rank_object(self, bint low, int number)
