/* Ranks and plays poker hands from a C or C++ extension. Include it after Python.h, from pulje.get_include().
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

/* Rises, here and in __init__.pxd, with any change to what a caller's binary holds: these types, and the
 * inline code. A new function only goes at the end of the list. */
#define PULJE_TABLE_VERSION 2

#ifndef PULJE_TYPES
#define PULJE_TYPES
/* Copy a partial hand or a state by assignment, and never look inside or store it. */
typedef struct { uint64_t key, mask; } pulje_partial;
typedef struct { uint64_t opaque[224]; } pulje_state;
typedef struct { uint64_t keys[256], bits[256]; uint16_t offsets[8192], ranks[65536]; } pulje_lookups;
#define PULJE_EMPTY_KEY 0x33331C00000ull
#define PULJE_UNUSUAL 0x8888FC00000ull /* in a key: a flush, or other than seven cards */
#endif

/* Each is called as pulje_<name>. docs/native.md says what it returns, also for bad input. The caller holds a
 * reference to each object. Before the flop, a Showdown's first `values` takes the GIL while it counts its
 * matrix, so no thread may hold the GIL and wait for that call. */
#define PULJE_HOLDING const uint8_t *hole, int hole_count, const uint8_t *board, int board_count
#define PULJE_FUNCTIONS(F)                                                                   \
    F(int, rank_unusual, (uint64_t key, uint64_t mask)) /* only for the inline code */       \
    F(int, rank_each, (pulje_partial hand, const uint8_t *cards, int count, uint16_t *ranks)) \
    F(int, rank_omaha, (PULJE_HOLDING))                                                      \
    F(int, rank_omaha_low, (PULJE_HOLDING))                                                  \
    F(int, made, (PULJE_HOLDING))                                                            \
    F(int, draws, (PULJE_HOLDING))                                                           \
    F(double, equity, (PULJE_HOLDING, int64_t opponents, int64_t trials, uint64_t seed))     \
    F(int64_t, index, (PyObject *indexer, const uint8_t *cards, int count))                  \
    F(int, values_float, (PyObject *showdown, const float *reach, float *out))               \
    F(int, values_double, (PyObject *showdown, const double *reach, double *out))            \
    F(int, unblocked_float, (PyObject *showdown, const float *reach, float *out))            \
    F(int, unblocked_double, (PyObject *showdown, const double *reach, double *out))         \
    F(int, state_from, (PyObject *source, pulje_state *state))                               \
    F(int, state_actor, (const pulje_state *state))                                          \
    F(int, state_street, (const pulje_state *state))                                         \
    F(int64_t, state_pot, (const pulje_state *state))                                        \
    F(int64_t, state_to_call, (const pulje_state *state))                                    \
    F(int64_t, state_min_raise_to, (const pulje_state *state))                               \
    F(int64_t, state_max_raise_to, (const pulje_state *state))                               \
    F(int64_t, state_payoff, (const pulje_state *state, int64_t seat))                       \
    F(int, state_hole, (const pulje_state *state, int64_t seat, uint8_t *out, int size))     \
    F(int, state_board, (const pulje_state *state, uint8_t *out, int size))                  \
    F(int, state_fold, (pulje_state *state))                                                 \
    F(int, state_check_or_call, (pulje_state *state))                                        \
    F(int, state_raise_to, (pulje_state *state, int64_t total))                              \
    F(int, state_redeal, (pulje_state *state, uint64_t seed, int64_t seat))

#define PULJE_MEMBER(result, name, arguments) result(*name) arguments;
#define PULJE_DECLARE(result, name, arguments) static result(*pulje_##name) arguments;
#define PULJE_ASSIGN(result, name, arguments) pulje_##name = table->name;

typedef struct {
    int version, size;
    const pulje_lookups *lookups;
    PULJE_FUNCTIONS(PULJE_MEMBER)
} pulje_table;

static const pulje_lookups *pulje_imported;
PULJE_FUNCTIONS(PULJE_DECLARE)

static inline void pulje_use_table(const pulje_table *table) {
    pulje_imported = table->lookups;
    PULJE_FUNCTIONS(PULJE_ASSIGN)
}

/* 0, or -1 with an exception set. */
static inline int pulje_import(void) {
    const pulje_table *table = (const pulje_table *)PyCapsule_Import("pulje.native._API", 0);
    if (!table) return -1;
    if (table->version != PULJE_TABLE_VERSION || table->size < (int)sizeof(pulje_table)) {
        PyErr_SetString(PyExc_ImportError, "this module was built for another release of pulje; build it again");
        return -1;
    }
    pulje_use_table(table);
    return 0;
}

#ifdef __GNUC__
#define PULJE_RARELY(condition) __builtin_expect(!!(condition), 0)
#else
#define PULJE_RARELY(condition) (condition)
#endif

/* The mask starts with a spare bit, and what is no card has every bit, so one test finds it as it finds a repeat. */
static inline pulje_partial pulje_no_cards(void) {
    const pulje_partial hand = {PULJE_EMPTY_KEY, 1ull << 63};
    return hand;
}

/* A bad, repeated or eighth card makes the hand invalid, and every hand that is made from it. */
static inline pulje_partial pulje_add_card(pulje_partial hand, int card) {
    const pulje_partial invalid = {~0ull, ~0ull};
    const unsigned place = (unsigned)card < 255 ? (unsigned)card : 255;
    if (PULJE_RARELY(hand.mask & pulje_imported->bits[place])) return invalid;
    hand.key += pulje_imported->keys[place];
    hand.mask |= pulje_imported->bits[place];
    return hand;
}

/* 0 for an invalid hand, and for fewer than five cards. */
static inline int pulje_rank_partial(pulje_partial hand) {
    if (PULJE_RARELY(hand.key & PULJE_UNUSUAL)) return pulje_rank_unusual(hand.key, hand.mask);
    return pulje_imported->ranks[(uint16_t)(hand.key + pulje_imported->offsets[hand.key >> 51])];
}

/* The best five of 5 to 7 cards. It has no loop, as not every build would unroll one. */
static inline int pulje_rank_cards(const uint8_t *cards, int count) {
    pulje_partial hand = pulje_no_cards();
    if (!cards || count < 5 || count > 7) return 0;
    hand = pulje_add_card(pulje_add_card(pulje_add_card(hand, cards[0]), cards[1]), cards[2]);
    hand = pulje_add_card(pulje_add_card(hand, cards[3]), cards[4]);
    if (count > 5) hand = pulje_add_card(hand, cards[5]);
    if (count > 6) hand = pulje_add_card(hand, cards[6]);
    return pulje_rank_partial(hand);
}

#ifdef __cplusplus
}
#endif

#endif
