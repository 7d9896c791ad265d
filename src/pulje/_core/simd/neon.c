/* The vector operations in NEON, which every 64-bit Arm has: 16 hands at once. */
#include "kernel.h"

#ifdef PULJE_ARM
#include <arm_neon.h>

#define KERNEL_NAME "neon"
#define LANES 16
#define KERNEL static
#define OPERATION PULJE_INLINE
typedef uint8x16_t vec;

OPERATION vec load(const void *from) { return vld1q_u8((const uint8_t *)from); }
OPERATION void store(void *to, vec v) { vst1q_u8((uint8_t *)to, v); }
OPERATION vec splat(int byte) { return vdupq_n_u8((uint8_t)byte); }
OPERATION vec add8(vec a, vec b) { return vaddq_u8(a, b); }
OPERATION vec min8(vec a, vec b) { return vminq_u8(a, b); }
OPERATION vec max8(vec a, vec b) { return vmaxq_u8(a, b); }
OPERATION vec bit_and(vec a, vec b) { return vandq_u8(a, b); }
OPERATION vec bit_or(vec a, vec b) { return vorrq_u8(a, b); }
OPERATION vec bit_xor(vec a, vec b) { return veorq_u8(a, b); }
OPERATION vec equal8(vec a, vec b) { return vceqq_u8(a, b); }
OPERATION vec bit_clear(vec a, vec bits) { return vbicq_u8(a, bits); }
OPERATION vec shift_right2(vec v) { return vshrq_n_u8(v, 2); }
OPERATION uint64_t nonzero_lanes(vec v) {
    static const uint8_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const vec set = bit_and(vtstq_u8(v, v), load(bits));
    return vaddv_u8(vget_low_u8(set)) | (uint64_t)vaddv_u8(vget_high_u8(set)) << 8;
}

OPERATION vec lookup(const uint8_t *table, vec index) { return vqtbl1q_u8(load(table), index); }
OPERATION vec lookup_low_bits(const uint8_t *table, vec index) { return lookup(table, bit_and(index, splat(15))); }

#define AS(bits, v) vreinterpretq_u##bits##_u8(v)
#define ZIP(bits)                                                              \
    OPERATION void zip##bits(vec a, vec b, vec *low, vec *high) {               \
        *low = vreinterpretq_u8_u##bits(vzip1q_u##bits(AS(bits, a), AS(bits, b)));  \
        *high = vreinterpretq_u8_u##bits(vzip2q_u##bits(AS(bits, a), AS(bits, b))); \
    }
ZIP(16) ZIP(32) ZIP(64)

OPERATION vec pair_order(const uint8_t *pairing, int width) { (void)width; return load(pairing); }
OPERATION vec in_row_order(vec v) { return v; }
OPERATION vec load_pairs(const uint8_t *rows, int width, int i, vec order) {
    return lookup(rows + 2 * i * width, order);
}

OPERATION void store_words(uint16_t *to, vec low_bytes, vec high_bytes) {
    store(to, vzip1q_u8(low_bytes, high_bytes));
    store(to + 8, vzip2q_u8(low_bytes, high_bytes));
}
OPERATION void store_products(uint16_t *to, vec a, vec b) {
    vst1q_u16(to, vmull_u8(vget_low_u8(a), vget_low_u8(b)));
    vst1q_u16(to + 8, vmull_high_u8(a, b));
}

#include "body.h"

const pulje_kernel *pulje_neon(void) { return &KERNEL_TABLE; }
#else
const pulje_kernel *pulje_neon(void) { return NULL; }
#endif
