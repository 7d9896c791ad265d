/* Wide integers into cards. Each kernel compiles this plain loop for its own vectors. */
#ifndef PULJE_NARROWING_H
#define PULJE_NARROWING_H

#include <string.h>

#include "../compat.h"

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

#endif
