/* Bytes into words, which AVX2 and AVX-512 do alike. */

OPERATION void store_words(uint16_t *to, vec low_bytes, vec high_bytes) {
    vec low, high;
    zip8(low_bytes, high_bytes, &low, &high);
    store_zipped(to, low, high);
}

OPERATION void store_products(uint16_t *to, vec a, vec b) {
    vec a_low, a_high, b_low, b_high;
    zip8(a, splat(0), &a_low, &a_high);
    zip8(b, splat(0), &b_low, &b_high);
    store_zipped(to, multiply16(a_low, b_low), multiply16(a_high, b_high));
}
