/* Ranks poker hands from a C or C++ extension. Include it after Python.h, from pulje.get_include().
 *
 * Call pulje_import() once, with the GIL, in each file that includes this. No other call needs you to hold it.
 * A card is 4 * rank + suit. A rank is 1 to 7462, higher wins, and bad cards give 0.
 */
#ifndef PULJE_H
#define PULJE_H

#include <Python.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef PULJE_PARTIAL
#define PULJE_PARTIAL
/* Up to seven cards. Copy it freely, and never look inside or store it. */
typedef struct { uint64_t opaque[2]; } pulje_partial;
#endif

/* A later release only adds to the end of the table, and raises the version. */
#define PULJE_TABLE_VERSION 1

typedef struct {
    int version;
    int (*rank_cards)(const uint8_t *cards, int count);
    int (*rank_omaha)(const uint8_t *hole, int hole_count, const uint8_t *board, int board_count);
    pulje_partial (*no_cards)(void);
    pulje_partial (*add_card)(pulje_partial hand, int card);
    int (*rank_partial)(pulje_partial hand);
    int64_t (*index)(PyObject *indexer, const uint8_t *cards, int count);
    int (*values_float)(PyObject *showdown, const float *reach, float *out);
    int (*values_double)(PyObject *showdown, const double *reach, double *out);
    int (*rank_each)(pulje_partial hand, const uint8_t *cards, int count, uint16_t *ranks);
} pulje_table;

static pulje_table pulje_imported;

/* 0, or -1 with an exception set. */
static inline int pulje_import(void) {
    const pulje_table *table = (const pulje_table *)PyCapsule_Import("pulje.native._TABLE", 0);
    if (!table) return -1;
    if (table->version < PULJE_TABLE_VERSION) {
        PyErr_Format(PyExc_ImportError, "this module was built for version %d of pulje's table, and the installed "
                     "pulje has version %d; upgrade pulje", PULJE_TABLE_VERSION, table->version);
        return -1;
    }
    pulje_imported = *table;
    return 0;
}

/* The best five of 5 to 7 cards. */
static inline int pulje_rank_cards(const uint8_t *cards, int count) {
    return pulje_imported.rank_cards(cards, count);
}

/* Exactly two of 4 to 6 hole cards, and three of a board of 3 to 5. */
static inline int pulje_rank_omaha(const uint8_t *hole, int hole_count, const uint8_t *board, int board_count) {
    return pulje_imported.rank_omaha(hole, hole_count, board, board_count);
}

static inline pulje_partial pulje_no_cards(void) { return pulje_imported.no_cards(); }

/* A bad, repeated or eighth card makes the hand invalid, and every hand that is made from it. */
static inline pulje_partial pulje_add_card(pulje_partial hand, int card) {
    return pulje_imported.add_card(hand, card);
}

/* 0 for an invalid hand, and for fewer than five cards. */
static inline int pulje_rank_partial(pulje_partial hand) { return pulje_imported.rank_partial(hand); }

/* Into `ranks`, the hand's rank with each of `cards` as its last. The two may overlap. Returns how many it
 * wrote. */
static inline int pulje_rank_each(pulje_partial hand, const uint8_t *cards, int count, uint16_t *ranks) {
    return pulje_imported.rank_each(hand, cards, count, ranks);
}

/* `index` of a pulje.solver.Indexer, to which the caller holds a reference. -1 for bad cards or another object. */
static inline int64_t pulje_index(PyObject *indexer, const uint8_t *cards, int count) {
    return pulje_imported.index(indexer, cards, count);
}

/* `values` of a pulje.solver.Showdown, from 1,326 weights to 1,326 values, which may overlap them. 0, or else -1
 * with nothing written. Before the flop, a Showdown's first use takes the GIL while it counts its matrix, so
 * no thread may hold the GIL and wait for this call. */
static inline int pulje_values_float(PyObject *showdown, const float *reach, float *out) {
    return pulje_imported.values_float(showdown, reach, out);
}

static inline int pulje_values_double(PyObject *showdown, const double *reach, double *out) {
    return pulje_imported.values_double(showdown, reach, out);
}

#ifdef __cplusplus
}
#endif

#endif
