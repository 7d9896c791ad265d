from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t


cdef extern from "tables.h" nogil:
    ctypedef struct Order "pulje_order":
        uint16_t by_mask[2][8192]
        uint16_t paired[8192]
        uint16_t six[32768]
        uint16_t seven[65536]
        uint16_t either[98304]
        uint64_t flush_bits

    ctypedef struct LookupTables "pulje_tables":
        uint16_t omaha[8450][96]
        uint64_t key[64]
        uint64_t bit[64]
        uint8_t prime[64]
        uint8_t rank_letter[128]
        uint8_t suit_letter[128]
        uint32_t multiplier
        uint16_t product_offsets[1024]
        uint16_t six_offsets[8192]
        uint16_t seven_offsets[8192]
        Order orders[5]
        uint16_t badugi[8192]
        uint16_t board_offsets[8192]
        uint16_t board_row[16384]
        uint8_t pair_column[16][16]
        uint16_t omaha_low[256][256]

    uint16_t rank_either "pulje_rank_either"(
        const LookupTables*, const uint16_t*, uint32_t place, uint32_t bucket
    )
    int lowest_bit "pulje_lowest_bit"(uint64_t bits)
    void prefetch "pulje_prefetch"(const void* address)
    int bit_count "pulje_bit_count"(uint64_t bits)


# Numbered as in pulje._orders.ranks.
cdef extern from "orders.h":
    enum:
        STANDARD "PULJE_STANDARD"
        ACE_TO_FIVE "PULJE_ACE_TO_FIVE"
        DEUCE_TO_SEVEN "PULJE_DEUCE_TO_SEVEN"
        BADUGI "PULJE_BADUGI"
        EIGHT_OR_BETTER "PULJE_EIGHT_OR_BETTER"

cdef enum:
    NO_ORDER = -1
