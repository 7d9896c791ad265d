/* The vector operations in AVX2: 32 hands at once. */
#include "kernel.h"

#ifdef PULJE_X86
#include <immintrin.h>

#define KERNEL_NAME "avx2"
#define LANES 32
#define KERNEL static PULJE_TARGET("avx2")
#define OPERATION PULJE_INLINE PULJE_TARGET("avx2")
typedef __m256i vec;

OPERATION vec load(const void *from) { return _mm256_loadu_si256((const vec *)from); }
OPERATION void store(void *to, vec v) { _mm256_storeu_si256((vec *)to, v); }
OPERATION vec splat(int byte) { return _mm256_set1_epi8((char)byte); }
OPERATION vec add8(vec a, vec b) { return _mm256_add_epi8(a, b); }
OPERATION vec min8(vec a, vec b) { return _mm256_min_epu8(a, b); }
OPERATION vec max8(vec a, vec b) { return _mm256_max_epu8(a, b); }
OPERATION vec bit_and(vec a, vec b) { return _mm256_and_si256(a, b); }
OPERATION vec bit_or(vec a, vec b) { return _mm256_or_si256(a, b); }
OPERATION vec bit_xor(vec a, vec b) { return _mm256_xor_si256(a, b); }
OPERATION vec equal8(vec a, vec b) { return _mm256_cmpeq_epi8(a, b); }
OPERATION vec bit_clear(vec a, vec bits) { return _mm256_andnot_si256(bits, a); }
OPERATION vec shift_right2(vec v) { return _mm256_srli_epi16(v, 2); }
OPERATION uint64_t nonzero_lanes(vec v) { return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(v, splat(0))); }

OPERATION __m128i load_part(const uint8_t *from) { return _mm_loadu_si128((const __m128i *)from); }
OPERATION vec in_each_part(const uint8_t *table) { return _mm256_broadcastsi128_si256(load_part(table)); }
OPERATION vec lookup(const uint8_t *table, vec index) { return _mm256_shuffle_epi8(in_each_part(table), index); }
OPERATION vec lookup_low_bits(const uint8_t *table, vec index) { return lookup(table, index); }

#define ZIP(bits)                                                \
    OPERATION void zip##bits(vec a, vec b, vec *low, vec *high) { \
        *low = _mm256_unpacklo_epi##bits(a, b);                   \
        *high = _mm256_unpackhi_epi##bits(a, b);                  \
    }
ZIP(8) ZIP(16) ZIP(32) ZIP(64)

OPERATION vec pair_order(const uint8_t *pairing, int width) { (void)width; return in_each_part(pairing); }
OPERATION vec in_row_order(vec v) { return v; }
OPERATION vec load_pairs(const uint8_t *rows, int width, int i, vec order) {
    const vec first = _mm256_castsi128_si256(load_part(rows + 2 * i * width));
    return _mm256_shuffle_epi8(_mm256_inserti128_si256(first, load_part(rows + (16 + 2 * i) * width), 1), order);
}

OPERATION void store_zipped(uint16_t *to, vec low, vec high) {
    store(to, _mm256_permute2x128_si256(low, high, 0x20));
    store(to + 16, _mm256_permute2x128_si256(low, high, 0x31));
}
OPERATION vec multiply16(vec a, vec b) { return _mm256_mullo_epi16(a, b); }

OPERATION vec pack16(vec a, vec b) { return _mm256_packs_epi16(a, b); }
OPERATION vec pack32(vec a, vec b) { return _mm256_packs_epi32(a, b); }
/* Packs work inside each 16-byte part. This puts the bytes from `size` vectors back in order. */
OPERATION vec after_packs(vec bytes, const int size) {
    static const uint8_t pairs[16] = {0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15};
    if (size == 4) return _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    bytes = _mm256_permute4x64_epi64(bytes, 0xD8);
    return size == 2 ? bytes : _mm256_shuffle_epi8(bytes, in_each_part(pairs));
}

#include "body.h"

const pulje_kernel *pulje_avx2(void) { return pulje_has_avx2() ? &KERNEL_TABLE : NULL; }
#else
const pulje_kernel *pulje_avx2(void) { return NULL; }
#endif
