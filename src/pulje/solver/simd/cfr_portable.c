/* The solver's operations in plain C, which compilers turn into SSE2 or NEON. */
#include <string.h>

#include "cfr.h"

#define KERNEL static
#define OPERATION PULJE_INLINE
typedef struct {
    float lane[8];
} vec;

#define EACH_LANE(value)                                \
    vec result;                                         \
    for (int i = 0; i < 8; i++) result.lane[i] = value; \
    return result

OPERATION float decoded(uint16_t stored) {
    const int32_t bits = stored << 12 | PULJE_CFR_BIAS;
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

OPERATION vec load(const float *from) { EACH_LANE(from[i]); }
OPERATION void store(float *to, vec v) { memcpy(to, &v, sizeof v); }
OPERATION vec splat(float x) { EACH_LANE(x); }
OPERATION vec add(vec a, vec b) { EACH_LANE(a.lane[i] + b.lane[i]); }
OPERATION vec subtract(vec a, vec b) { EACH_LANE(a.lane[i] - b.lane[i]); }
OPERATION vec multiply(vec a, vec b) { EACH_LANE(a.lane[i] * b.lane[i]); }
OPERATION vec divide(vec a, vec b) { EACH_LANE(a.lane[i] / b.lane[i]); }
OPERATION vec larger(vec a, vec b) { EACH_LANE(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]); }
OPERATION vec decode(const uint16_t *from) { EACH_LANE(decoded(from[i])); }

OPERATION void encode(uint16_t *to, vec v, int32_t dither) {
    int32_t bits[8];
    memcpy(bits, &v, sizeof v);
    for (int i = 0; i < 8; i++) {
        const int32_t stored = (bits[i] - PULJE_CFR_BIAS + dither) >> 12;
        to[i] = (uint16_t)(stored < 0 ? 0 : stored > 0xFFFF ? 0xFFFF : stored);
    }
}

OPERATION void load_transposed(const float *const *rows, size_t start, vec *out) {
    for (int i = 0; i < 64; i++) out[i & 7].lane[i >> 3] = rows[i >> 3][start + (i & 7)];
}

#include "cfr_body.h"

const pulje_cfr_kernel *pulje_portable_cfr(void) { return &CFR; }
