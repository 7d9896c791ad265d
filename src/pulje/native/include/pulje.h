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

/* Call each function as pulje_<name>; docs/native.md says what it returns, also for bad input. The caller holds a
 * reference to each object. Before the flop, a Showdown's first `values` takes the GIL while it counts its
 * matrix, so no thread may hold the GIL and wait for that call. */
#include "pulje_declarations.h"

#define PULJE_DECLARE(result, name, arguments) static result(*pulje_##name) arguments;
#define PULJE_FIND(result, name, arguments) && (pulje_##name = (result(*) arguments)pulje_find(exports, #name))
static const pulje_lookups *pulje_imported;
PULJE_FUNCTIONS(PULJE_DECLARE)

static inline void *pulje_find(PyObject *exports, const char *name) {
    PyObject *capsule = PyDict_GetItemString(exports, name);
    if (capsule) return PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule));
    return PyErr_Format(PyExc_ImportError, "this module was built for another release of pulje; build it again");
}

/* 0, or -1 with an exception set. The number in "lookups_2" rises with any change to what a caller's binary holds. */
static inline int pulje_import(void) {
    PyObject *module = PyImport_ImportModule("pulje.native");
    PyObject *exports = module ? PyObject_GetAttrString(module, "__pyx_capi__") : NULL;
    const int found = exports && (pulje_imported = (const pulje_lookups *)pulje_find(exports, "lookups_2"))
        PULJE_FUNCTIONS(PULJE_FIND);
    Py_XDECREF(exports);
    Py_XDECREF(module);
    return found ? 0 : -1;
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
