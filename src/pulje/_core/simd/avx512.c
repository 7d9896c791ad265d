/* The vector operations in AVX-512 (BW and VBMI): 64 hands at once. */
#include "kernel.h"

#ifdef PULJE_X86
#include <immintrin.h>

#define KERNEL_NAME "avx512"
#define LANES 64
#define KERNEL static PULJE_TARGET("avx512f,avx512bw,avx512vbmi")
#define OPERATION PULJE_INLINE PULJE_TARGET("avx512f,avx512bw,avx512vbmi")
typedef __m512i vec;

OPERATION vec load(const void *from) { return _mm512_loadu_si512(from); }
OPERATION void store(void *to, vec v) { _mm512_storeu_si512(to, v); }
OPERATION vec splat(int byte) { return _mm512_set1_epi8((char)byte); }
OPERATION vec add8(vec a, vec b) { return _mm512_add_epi8(a, b); }
OPERATION vec min8(vec a, vec b) { return _mm512_min_epu8(a, b); }
OPERATION vec max8(vec a, vec b) { return _mm512_max_epu8(a, b); }
OPERATION vec bit_and(vec a, vec b) { return _mm512_and_si512(a, b); }
OPERATION vec bit_or(vec a, vec b) { return _mm512_or_si512(a, b); }
OPERATION vec bit_xor(vec a, vec b) { return _mm512_xor_si512(a, b); }
OPERATION vec equal8(vec a, vec b) { return _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)); }
OPERATION vec bit_clear(vec a, vec bits) { return _mm512_andnot_si512(bits, a); }
OPERATION vec shift_right2(vec v) { return _mm512_srli_epi16(v, 2); }
OPERATION uint64_t nonzero_lanes(vec v) { return _mm512_test_epi8_mask(v, v); }

OPERATION vec in_each_part(const uint8_t *table) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)table));
}
OPERATION vec lookup(const uint8_t *table, vec index) { return _mm512_shuffle_epi8(in_each_part(table), index); }
OPERATION vec lookup_low_bits(const uint8_t *table, vec index) { return lookup(table, index); }

#define ZIP(bits)                                                \
    OPERATION void zip##bits(vec a, vec b, vec *low, vec *high) { \
        *low = _mm512_unpacklo_epi##bits(a, b);                   \
        *high = _mm512_unpackhi_epi##bits(a, b);                  \
    }
ZIP(8) ZIP(16) ZIP(32) ZIP(64)

/* One load brings eight rows, and one permutation gives each 16-byte part two of them. */
OPERATION vec pair_order(const uint8_t *pairing, int width) {
    const long long step = 0x0202020202020202 * width;
    return add8(in_each_part(pairing), _mm512_set_epi64(3 * step, 3 * step, 2 * step, 2 * step, step, step, 0, 0));
}
OPERATION vec load_pairs(const uint8_t *rows, int width, int i, vec order) {
    return _mm512_permutexvar_epi8(order, load(rows + 8 * i * width));
}
/* That leaves the pairs of rows dealt out over the four parts; this gathers them again. */
OPERATION vec in_row_order(vec v) {
    static const uint8_t rows[64] = {
        0, 1, 16, 17, 32, 33, 48, 49, 2,  3,  18, 19, 34, 35, 50, 51, 4,  5,  20, 21, 36, 37,
        52, 53, 6, 7, 22, 23, 38, 39, 54, 55, 8,  9,  24, 25, 40, 41, 56, 57, 10, 11, 26, 27,
        42, 43, 58, 59, 12, 13, 28, 29, 44, 45, 60, 61, 14, 15, 30, 31, 46, 47, 62, 63};
    return _mm512_permutexvar_epi8(load(rows), v);
}

OPERATION void store_zipped(uint16_t *to, vec low, vec high) {
    store(to, _mm512_permutex2var_epi64(low, _mm512_set_epi64(11, 10, 3, 2, 9, 8, 1, 0), high));
    store(to + 32, _mm512_permutex2var_epi64(low, _mm512_set_epi64(15, 14, 7, 6, 13, 12, 5, 4), high));
}
OPERATION vec multiply16(vec a, vec b) { return _mm512_mullo_epi16(a, b); }

OPERATION vec pack16(vec a, vec b) { return _mm512_packs_epi16(a, b); }
OPERATION vec pack32(vec a, vec b) { return _mm512_packs_epi32(a, b); }
OPERATION vec after_packs(vec bytes, const int size) {
    const vec fours = _mm512_set_epi32(15, 11, 7, 3, 14, 10, 6, 2, 13, 9, 5, 1, 12, 8, 4, 0);
    if (size == 2) return _mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), bytes);
    return size == 4 ? _mm512_permutexvar_epi32(fours, bytes) : in_row_order(bytes);
}

#include "body.h"

const pulje_kernel *pulje_avx512(void) { return pulje_has_avx512() ? &KERNEL_TABLE : NULL; }
#else
const pulje_kernel *pulje_avx512(void) { return NULL; }
#endif
