/* The sweeper's operations in plain C, which compilers turn into SSE2 or NEON. */
#include <string.h>

#include "sweeper.h"

#define KERNEL static
#define OPERATION PULJE_INLINE
typedef struct {
    double lane[4];
} quad;

#define LANES(bits) {-((bits) & 1), -((bits) >> 1 & 1), -((bits) >> 2 & 1), -((bits) >> 3)}
#define FOUR(bits) LANES(bits), LANES(bits + 1), LANES(bits + 2), LANES(bits + 3)
PULJE_ALIGNED const int64_t PULJE_SUIT_LANES[16][4] = {FOUR(0), FOUR(4), FOUR(8), FOUR(12)};

#define EACH_LANE(value)                           \
    quad result;                                   \
    PULJE_UNROLL                                   \
    for (int i = 0; i < 4; i++) result.lane[i] = value; \
    return result

OPERATION double higher(double a, double b) { return a > b ? a : b; }

OPERATION double masked(double x, int64_t mask) {
    int64_t bits;
    memcpy(&bits, &x, sizeof x);
    bits &= mask;
    memcpy(&x, &bits, sizeof x);
    return x;
}

OPERATION quad load(const double *from) { EACH_LANE(from[i]); }
OPERATION quad load_floats(const float *from) { EACH_LANE(from[i]); }
OPERATION quad splat(double x) { EACH_LANE(x); }
OPERATION quad add(quad a, quad b) { EACH_LANE(a.lane[i] + b.lane[i]); }
OPERATION quad subtract(quad a, quad b) { EACH_LANE(a.lane[i] - b.lane[i]); }
OPERATION quad multiply(quad a, quad b) { EACH_LANE(a.lane[i] * b.lane[i]); }
OPERATION quad divide(quad a, quad b) { EACH_LANE(a.lane[i] / b.lane[i]); }
OPERATION quad smaller(quad a, quad b) { EACH_LANE(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]); }
OPERATION quad larger(quad a, quad b) { EACH_LANE(higher(a.lane[i], b.lane[i])); }
OPERATION quad keep(quad q, unsigned suits) { EACH_LANE(masked(q.lane[i], PULJE_SUIT_LANES[suits][i])); }
OPERATION double sum(quad q) { return (q.lane[0] + q.lane[2]) + (q.lane[1] + q.lane[3]); }
OPERATION double largest(quad q) { return higher(higher(q.lane[0], q.lane[2]), higher(q.lane[1], q.lane[3])); }

OPERATION quad sum_each(const quad *rows) {
    EACH_LANE((rows[i].lane[0] + rows[i].lane[1]) + (rows[i].lane[2] + rows[i].lane[3]));
}

OPERATION void store(double *to, quad q) {
    for (int i = 0; i < 4; i++) to[i] = q.lane[i];
}

OPERATION void store_floats(float *to, quad q) {
    for (int i = 0; i < 4; i++) to[i] = (float)q.lane[i];
}

OPERATION void store_ints(int32_t *to, quad q) {
    for (int i = 0; i < 4; i++) to[i] = (int32_t)q.lane[i];
}

#include "sweep_body.h"

const pulje_sweeper *pulje_portable_sweeper(void) { return &SWEEPER; }
