/* The inner loops of two ranges against each other. _equity/exact/sorted_hands.pxi explains the method. */
#ifndef PULJE_SWEEPER_H
#define PULJE_SWEEPER_H

#include "../compat.h"

#define PULJE_MOST_BLOCKS 78 /* two different ranks */
/* The blocks, the pocket pairs, and the hands that hold a card of one suit. */
#define PULJE_MOST_PIECES (PULJE_MOST_BLOCKS + 78 + 13 * 39 + 78)
/* A hand's strength is decided by its two ranks, by its one card of the flush suit, or by its two. */
#define PULJE_MOST_LEVELS (91 + 13 + 78)
#define PULJE_MOST_BUCKETS (13 + 13 + 13) /* the same, for the hands that hold one given rank */

/* Hands of equal strength: a block of those with two given ranks, or a single one. */
typedef struct {
    uint16_t first;               /* the combination's index; in a block, that of the two clubs */
    uint16_t suits;               /* in a block, bit 4 * (the high card's suit) + (the low card's) for each hand */
    uint16_t level;               /* among all the strengths on this board, from the weakest */
    uint16_t high_cell, low_cell; /* 52 * bucket + card, where buckets count the levels of that card's rank alone */
    uint8_t high, low;            /* the cards of `first` */
} pulje_piece;

typedef struct {
    pulje_piece *pieces; /* the blocks; the single hands start at PULJE_MOST_BLOCKS */
    int blocks, singles, levels, buckets;
} pulje_sorted_hands;

typedef struct {
    double win, tie, loss;
} pulje_payoff;

typedef struct {
    /* Whether all are finite, and none negative. */
    int (*check_floats)(const float *weights, ptrdiff_t count);
    int (*check_doubles)(const double *weights, ptrdiff_t count);
    double (*largest_size)(const double *numbers, int count); /* of four or more, whatever their signs */
    /* For each sorted hand, its payoffs against the weights. The first stores them, and the second adds
     * them. They return 0 if one card holds so much of the weight that taking it off may have lost digits. */
    int (*sweep_floats)(const pulje_sorted_hands *ranked, const float *weights, const pulje_payoff *payoff, float *out);
    int (*sweep_doubles)(const pulje_sorted_hands *ranked, const double *weights, const pulje_payoff *payoff, double *out);
    /* The bin of each equity, shares / met, or else `bins` where both are 0. `count` is a multiple of 4. */
    void (*find_bins)(const double *shares, const double *met, int count, int bins, int32_t *found);
    /* Hand `own` goes from one rank to another, on `ways` boards against each other hand. Corrects its wins, and its
     * losses to the hands whose ranks stay, which get no call of their own. `count` is a multiple of 16. */
    void (*recount)(int own, int count, const int16_t *before, const int16_t *after, const int16_t *ways,
                    int16_t *wins, int16_t *losses);
} pulje_sweeper;

extern const int64_t PULJE_SUIT_LANES[16][4]; /* by four bits: all ones in the lane of each that is set */

const pulje_sweeper *pulje_portable_sweeper(void);
const pulje_sweeper *pulje_avx2_sweeper(void); /* NULL where the build or the processor lacks the instructions */

#endif
