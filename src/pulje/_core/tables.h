/* The layout of the lookup tables. pulje._tablegen fills them, and docs/evaluator.md explains them. */
#ifndef PULJE_TABLES_H
#define PULJE_TABLES_H

#include "compat.h"

typedef struct {
    uint16_t by_mask[2][8192]; /* five different ranks: in mixed suits, and in one */
    uint16_t paired[8192];
    union {
        struct { uint16_t seven[65536], six[32768]; }; /* the second has five cards too */
        uint16_t either[65536 + 32768];
    };
    uint64_t flush_bits;
} pulje_order;

typedef struct {
    uint16_t omaha[8450][96]; /* first, so that each row is three whole cache lines */
    uint64_t key[64];
    uint64_t bit[64];
    uint8_t prime[64];
    uint8_t rank_letter[128];
    uint8_t suit_letter[128];
    uint8_t rank_prime[16];
    uint8_t position_bytes[2][16];
    uint8_t bucket_bytes[2][16];
    uint8_t pair_start[16];
    uint8_t flush_bytes[2];
    uint32_t multiplier;
    uint16_t product_offsets[1024];
    union {
        struct { uint16_t seven_offsets[8192], six_offsets[8192]; };
        uint16_t either_offsets[2 * 8192];
    };
    pulje_order orders[5];
    uint16_t badugi[8192];
    uint16_t board_offsets[8192];
    uint16_t board_row[16384];
    uint8_t pair_column[16][16];
    uint16_t omaha_low[256][256];
    uint32_t choose[54][8]; /* binomials: the ways to choose k of n, at [n][k] */
} pulje_tables;

#define PULJE_FEWER_BIT 13 /* of a bucket: the hand has five or six cards, and not seven */

/* The rank of five to seven cards, with no branch on how many. */
PULJE_INLINE uint16_t pulje_rank_either(const pulje_tables *t, const uint16_t *either, uint32_t position,
                                        uint32_t bucket) {
    const uint32_t fewer = bucket >> PULJE_FEWER_BIT;
    return either[((position + t->either_offsets[bucket]) & 0xFFFFu >> fewer) + (fewer << 16)];
}

#endif
