/* Deals a block of random trials, a column for each card.
 *
 * Every loop runs down a column, so the compiler turns it into vector code. Each kernel compiles
 * this same source for its own instructions, and so a seed deals the same cards in all of them.
 */
#ifndef PULJE_DEALING_H
#define PULJE_DEALING_H

#include "../compat.h"

#define PULJE_BLOCK 256 /* rows in a block */
#define PULJE_STREAMS 32

typedef uint8_t pulje_column[PULJE_BLOCK];

typedef struct {
    uint32_t streams[4][PULJE_STREAMS]; /* the states of as many xoshiro128++ generators */
    uint64_t spare;                     /* a SplitMix64, for the rare draw that is thrown back */
    int given;                          /* leading columns, already filled with places among the live cards */
    int drawn;                          /* columns to fill after them */
    int gone_count;
    uint8_t gone[52]; /* the cards that are not live, in rising order */
} pulje_dealer;

PULJE_INLINE uint64_t pulje_split_mix(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

PULJE_INLINE void pulje_random_column(uint32_t (*PULJE_RESTRICT s)[PULJE_STREAMS], uint16_t *PULJE_RESTRICT bits) {
    for (int row = 0; row < PULJE_BLOCK; row += 2 * PULJE_STREAMS) {
        for (int i = 0; i < PULJE_STREAMS; i++) {
            const uint32_t a = s[0][i], b = s[1][i], c = s[2][i] ^ a, d = s[3][i] ^ b;
            const uint32_t sum = a + s[3][i], word = (sum << 7 | sum >> 25) + a;
            s[0][i] = a ^ d;
            s[1][i] = b ^ c;
            s[2][i] = c ^ b << 9;
            s[3][i] = d << 11 | d >> 21;
            bits[row + i] = (uint16_t)word;
            bits[row + PULJE_STREAMS + i] = (uint16_t)(word >> 16);
        }
    }
}

/* Uniform places below `cards`: the top half of a product, thrown back where the bottom half
 * shows that it would favour some place. */
PULJE_INLINE void pulje_draw_places(pulje_dealer *dealer, uint16_t cards, uint8_t *PULJE_RESTRICT places) {
    const uint16_t unfair = (uint16_t)(65536 % cards);
    uint16_t bits[PULJE_BLOCK], least = 0xFFFF;
    pulje_random_column(dealer->streams, bits);
    for (int row = 0; row < PULJE_BLOCK; row++) {
        const uint16_t bottom = (uint16_t)(bits[row] * cards);
        least = bottom < least ? bottom : least;
    }
    for (int row = 0; least < unfair && row < PULJE_BLOCK; row++) {
        while ((uint16_t)(bits[row] * cards) < unfair) bits[row] = (uint16_t)pulje_split_mix(&dealer->spare);
    }
    for (int row = 0; row < PULJE_BLOCK; row++) bits[row] = (uint16_t)((uint32_t)bits[row] * cards >> 16);
    for (int row = 0; row < PULJE_BLOCK; row++) places[row] = (uint8_t)bits[row];
}

/* Places are below 64, and signed bytes compare in one instruction. */
PULJE_INLINE void pulje_close_gap(const int8_t *PULJE_RESTRICT taken, int8_t *PULJE_RESTRICT later) {
    for (int row = 0; row < PULJE_BLOCK; row++) later[row] = (int8_t)(later[row] - (later[row] > taken[row]));
}

PULJE_INLINE void pulje_open_gap(const int8_t *PULJE_RESTRICT taken, int8_t *PULJE_RESTRICT later) {
    for (int row = 0; row < PULJE_BLOCK; row++) later[row] = (int8_t)(later[row] + 1 - (later[row] < taken[row]));
}

/* Each card is drawn as a place in the deck that the cards before it leave. Putting those back,
 * the last first, turns places into cards that cannot repeat, with no shuffle and no retry. */
PULJE_INLINE void pulje_deal(pulje_dealer *dealer, pulje_column *columns) {
    const int given = dealer->given, all = given + dealer->drawn, gone = dealer->gone_count;
    for (int i = 0; i < given; i++) {
        for (int j = i + 1; j < given; j++) pulje_close_gap((int8_t *)columns[i], (int8_t *)columns[j]);
    }
    for (int i = given; i < all; i++) pulje_draw_places(dealer, (uint16_t)(52 - gone - i), columns[i]);
    for (int i = all - 2; i >= 0; i--) {
        for (int j = i + 1; j < all; j++) pulje_open_gap((int8_t *)columns[i], (int8_t *)columns[j]);
    }
    for (int i = 0; i < all; i++) {
        int8_t *cards = (int8_t *)columns[i];
        for (int j = 0; j < gone; j++) {
            const int8_t below = (int8_t)(dealer->gone[j] - 1);
            for (int row = 0; row < PULJE_BLOCK; row++) cards[row] = (int8_t)(cards[row] + (cards[row] > below));
        }
    }
}

#endif
