/* The inner loops of the postflop solver. A row has a float for each hand of one player on one board. */
#ifndef PULJE_CFR_H
#define PULJE_CFR_H

#include "compat.h"

#define PULJE_CFR_LANES 8 /* rows are padded to a multiple of this */
#define PULJE_CFR_NO_CARD 52

typedef struct {
    uint8_t high, low; /* 4 * card, which addresses scale to a vector for free */
    uint16_t same;     /* the opponent's hand with the same cards, or else the opponent's width */
    float weight;
} pulje_cfr_hand;

/* Both players' hands on one board. On the river they are sorted, from the weakest. */
typedef struct {
    pulje_cfr_hand *hands[2];
    int width[2];
    uint16_t (*levels)[2]; /* where each player's hands of each strength end */
    int level_count;
} pulje_cfr_hands;

/* Up to eight terminal nodes for one player, one to a lane. A hand's value is the sum of three factors, times
 * the opponent's reach of weaker hands, of hands that are no stronger, and of all hands. */
typedef struct {
    float below[PULJE_CFR_LANES], up_to[PULJE_CFR_LANES], all[PULJE_CFR_LANES];
    int reach_row[PULJE_CFR_LANES], value_row[PULJE_CFR_LANES];
    int lanes, has_showdown;
} pulje_cfr_terminals;

typedef struct {
    float discount; /* of the regrets */
    float share;    /* of this iteration in the average strategy */
    int32_t dither; /* below 4,096; it varies, so that rounding to 16 bits has no bias */
    ptrdiff_t ahead; /* from these weights to the next board's, which are fetched meanwhile */
} pulje_cfr_step;

/* `weights` has a row of 16-bit floats for each action, to which the strategy is proportional. */
typedef struct {
    /* Divides the `parent` row among the actions' `rows`. Given a step, it also adds them to `average`. */
    void (*split_reach)(size_t actions, size_t width, const uint16_t *weights, uint16_t *average,
                        const pulje_cfr_step *step, const float *parent, float *rows);
    /* Adds the strategy's value to `parent`. Given a step, the weights are regrets, and it updates them. */
    void (*add_value)(size_t actions, size_t width, uint16_t *weights, const pulje_cfr_step *step, const float *rows,
                      float *parent);
    void (*add_best)(size_t actions, size_t width, const float *rows, float *parent);
    /* `scratch` has room for a vector for each hand of both players, and one more. */
    void (*add_payoffs)(const pulje_cfr_terminals *terminals, const pulje_cfr_hands *board, int player,
                        const float *reach, float *values, float *scratch);
    /* These two move between eight rows and a vector for each hand, which `index` finds. */
    void (*add_to_lanes)(float *const *rows, size_t width, const uint16_t *index, float factor, float *lanes);
    void (*add_to_rows)(const float *lanes, size_t width, const uint16_t *index, size_t count, float *const *rows);
} pulje_cfr_kernel;

const pulje_cfr_kernel *pulje_portable_cfr(void);
const pulje_cfr_kernel *pulje_avx2_cfr(void); /* NULL where the build or the processor lacks the instructions */

/* A 16-bit float has 5 bits of exponent and 11 of mantissa, and runs from 2**-31 to 2. As it is never 0, neither
 * is a sum of them. These bits complete the exponent of a float32. */
#define PULJE_CFR_BIAS (96 << 23)

#endif
