/* The sweeper's operations in AVX2: the four suits of a rank in one register. */
#include "sweeper.h"

#ifdef PULJE_X86
#include <immintrin.h>

#define KERNEL static PULJE_TARGET("avx2")
#define OPERATION PULJE_INLINE PULJE_TARGET("avx2")
typedef __m256d quad;

OPERATION quad load(const double *from) { return _mm256_loadu_pd(from); }
OPERATION quad load_floats(const float *from) { return _mm256_cvtps_pd(_mm_loadu_ps(from)); }
OPERATION void store(double *to, quad q) { _mm256_storeu_pd(to, q); }
OPERATION void store_floats(float *to, quad q) { _mm_storeu_ps(to, _mm256_cvtpd_ps(q)); }
OPERATION void store_ints(int32_t *to, quad q) { _mm_storeu_si128((__m128i *)to, _mm256_cvttpd_epi32(q)); }
OPERATION quad splat(double x) { return _mm256_set1_pd(x); }
OPERATION quad add(quad a, quad b) { return _mm256_add_pd(a, b); }
OPERATION quad subtract(quad a, quad b) { return _mm256_sub_pd(a, b); }
OPERATION quad multiply(quad a, quad b) { return _mm256_mul_pd(a, b); }
OPERATION quad divide(quad a, quad b) { return _mm256_div_pd(a, b); }
OPERATION quad smaller(quad a, quad b) { return _mm256_min_pd(a, b); }
OPERATION quad larger(quad a, quad b) { return _mm256_max_pd(a, b); }

OPERATION quad keep(quad q, unsigned suits) {
    return _mm256_and_pd(q, _mm256_castsi256_pd(_mm256_load_si256((const __m256i *)PULJE_SUIT_LANES[suits])));
}

OPERATION double sum(quad q) {
    const __m128d two = _mm_add_pd(_mm256_castpd256_pd128(q), _mm256_extractf128_pd(q, 1));
    return _mm_cvtsd_f64(_mm_add_sd(two, _mm_unpackhi_pd(two, two)));
}

OPERATION double largest(quad q) {
    const __m128d two = _mm_max_pd(_mm256_castpd256_pd128(q), _mm256_extractf128_pd(q, 1));
    return _mm_cvtsd_f64(_mm_max_sd(two, _mm_unpackhi_pd(two, two)));
}

OPERATION quad add_neighbours(quad a, quad b) { return add(_mm256_blend_pd(a, b, 10), _mm256_shuffle_pd(a, b, 5)); }

OPERATION quad sum_each(const quad *rows) {
    const quad first = add_neighbours(rows[0], rows[1]), second = add_neighbours(rows[2], rows[3]);
    return add(_mm256_blend_pd(first, second, 12), _mm256_permute2f128_pd(first, second, 0x21));
}

#include "sweep_body.h"

const pulje_sweeper *pulje_avx2_sweeper(void) { return pulje_has_avx2() ? &SWEEPER : NULL; }
#else
const pulje_sweeper *pulje_avx2_sweeper(void) { return NULL; }
#endif
