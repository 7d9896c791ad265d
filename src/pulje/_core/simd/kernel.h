/* What a vector kernel offers. Each works on a block of hands, laid out a column for each card. */
#ifndef PULJE_KERNEL_H
#define PULJE_KERNEL_H

#include <string.h>

#include "dealing.h"
#include "../tables.h"

#define PULJE_STEP 64 /* the widest vector: row counts are multiples of it */
#define PULJE_MOST_CARDS 11
#define PULJE_PAD 64     /* in a column, no card */
#define PULJE_NO_PAD -1

/* Wide integers into cards. Each kernel compiles this plain loop for its own vectors. */
#define PULJE_NARROW(word)                                         \
    {                                                              \
        word value, seen = 0;                                      \
        for (size_t i = 0; i < (size_t)count; i++) {               \
            memcpy(&value, from + i * sizeof value, sizeof value); \
            cards[i] = (uint8_t)value;                             \
            seen |= (word)(value + 128);                           \
        }                                                          \
        return seen == (uint8_t)seen;                              \
    }

/* Adjacent integers of 1, 2, 4 or 8 bytes. Returns 0 if one is outside -128 to 127,
 * since 259 must not become card 3. */
PULJE_INLINE int pulje_narrow(const char *PULJE_RESTRICT from, int size, int count, uint8_t *PULJE_RESTRICT cards) {
    if (size == 8) PULJE_NARROW(uint64_t)
    if (size == 4) PULJE_NARROW(uint32_t)
    if (size == 2) PULJE_NARROW(uint16_t)
    memcpy(cards, from, (size_t)count);
    return 1;
}

/* Position and bucket are those of a hand's perfect hash; in Omaha, of the board's. */
typedef struct {
    PULJE_ALIGNED uint16_t position[PULJE_BLOCK];
    uint16_t bucket[PULJE_BLOCK];
    uint16_t mask[PULJE_BLOCK];         /* five cards: the ranks, and bit 13 for one suit */
    uint16_t factors[3][PULJE_BLOCK];   /* five cards: of the prime product */
    pulje_column pairs[15];             /* Omaha: where each two hole cards lie in a row of its table */
    uint64_t flushes[PULJE_BLOCK / 64]; /* Omaha: a bit a row */
} pulje_keys;

typedef struct {
    const char *name;
    /* As pulje_narrow, but it may give -128 or 127 for what does not fit. */
    int (*narrow)(const char *from, int size, int count, uint8_t *cards);
    /* Rows of up to 8 cards into columns. It reads up to PULJE_STEP bytes past the last row. */
    void (*transpose)(const uint8_t *rows, int width, int count, pulje_column *columns);
    /* Returns 0 if any row is bad. The next two take only columns that have passed. */
    int (*check)(pulje_column *columns, int cards, int lowest, int count);
    void (*keys)(const pulje_tables *t, pulje_column *columns, int cards, int flushes, int count, pulje_keys *keys);
    void (*omaha_keys)(const pulje_tables *t, pulje_column *columns, int holes, int boards, int count,
                       pulje_keys *keys);
    /* Checks seven columns that may hold PULJE_PAD, and finds keys for pulje_rank_either. 0 if any row is bad. */
    int (*padded_keys)(const pulje_tables *t, pulje_column *columns, int flushes, int count, pulje_keys *keys);
    void (*deal)(pulje_dealer *dealer, pulje_column *columns);
    /* Checks and ranks rows of seven cards from the full deck, and returns how many: it stops short of a bad row.
     * Up to two cells of a row may be the byte `pad`, once integers of `size` bytes are narrowed.
     * `count` is not 0. It reads as far as `transpose`. NULL in kernels where no gain has been measured. */
    ptrdiff_t (*rank_sevens)(const pulje_tables *t, const pulje_order *order, const char *rows, int size,
                             ptrdiff_t count, int pad, uint16_t *ranks);
} pulje_kernel;

/* NULL where the build or the processor lacks the instructions. */
const pulje_kernel *pulje_avx2(void);
const pulje_kernel *pulje_avx512(void);
const pulje_kernel *pulje_neon(void);

#endif
