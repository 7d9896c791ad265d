from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t

from pulje._core.tables cimport LookupTables, Order


cdef extern from "kernel.h" nogil:
    enum:
        BLOCK "PULJE_BLOCK"
        STEP "PULJE_STEP"
        PAD "PULJE_PAD"
        NO_PAD "PULJE_NO_PAD"
        STREAMS "PULJE_STREAMS"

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
