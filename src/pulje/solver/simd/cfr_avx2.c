/* The solver's operations in AVX2. */
#include "cfr.h"

#ifdef PULJE_X86
#include <immintrin.h>

#define KERNEL static PULJE_TARGET("avx2")
#define OPERATION PULJE_INLINE PULJE_TARGET("avx2")
typedef __m256 vec;

OPERATION vec load(const float *from) { return _mm256_loadu_ps(from); }
OPERATION void store(float *to, vec v) { _mm256_storeu_ps(to, v); }
OPERATION vec splat(float x) { return _mm256_set1_ps(x); }
OPERATION vec add(vec a, vec b) { return _mm256_add_ps(a, b); }
OPERATION vec subtract(vec a, vec b) { return _mm256_sub_ps(a, b); }
OPERATION vec multiply(vec a, vec b) { return _mm256_mul_ps(a, b); }
OPERATION vec divide(vec a, vec b) { return _mm256_div_ps(a, b); }
OPERATION vec larger(vec a, vec b) { return _mm256_max_ps(a, b); }

OPERATION vec decode(const uint16_t *from) {
    const __m256i bits = _mm256_slli_epi32(_mm256_cvtepu16_epi32(_mm_loadu_si128((const __m128i *)from)), 12);
    return _mm256_castsi256_ps(_mm256_or_si256(bits, _mm256_set1_epi32(PULJE_CFR_BIAS)));
}

OPERATION void encode(uint16_t *to, vec v, int32_t dither) {
    const __m256i rounded = _mm256_add_epi32(_mm256_castps_si256(v), _mm256_set1_epi32(dither - PULJE_CFR_BIAS));
    const __m256i bits = _mm256_srai_epi32(rounded, 12);
    _mm_storeu_si128((__m128i *)to, _mm_packus_epi32(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1)));
}

/* The loads cross the halves of the registers, which leaves four 4x4 transposes. */
OPERATION void load_transposed(const float *const *rows, size_t start, vec *out) {
    PULJE_UNROLL
    for (int half = 0; half < 8; half += 4) {
        vec in[4];
        PULJE_UNROLL
        for (int i = 0; i < 4; i++) {
            const vec first = _mm256_castps128_ps256(_mm_loadu_ps(rows[i] + start + half));
            in[i] = _mm256_insertf128_ps(first, _mm_loadu_ps(rows[i + 4] + start + half), 1);
        }
        const vec a = _mm256_unpacklo_ps(in[0], in[1]), b = _mm256_unpacklo_ps(in[2], in[3]);
        const vec c = _mm256_unpackhi_ps(in[0], in[1]), d = _mm256_unpackhi_ps(in[2], in[3]);
        out[half] = _mm256_shuffle_ps(a, b, 0x44);
        out[half + 1] = _mm256_shuffle_ps(a, b, 0xEE);
        out[half + 2] = _mm256_shuffle_ps(c, d, 0x44);
        out[half + 3] = _mm256_shuffle_ps(c, d, 0xEE);
    }
}

#include "cfr_body.h"

const pulje_cfr_kernel *pulje_avx2_cfr(void) { return pulje_has_avx2() ? &CFR : NULL; }
#else
const pulje_cfr_kernel *pulje_avx2_cfr(void) { return NULL; }
#endif
