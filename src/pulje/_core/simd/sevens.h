/* Rows of seven cards into ranks in one pass, on the operations of body.h.
 *
 * Table reads are scalar and wait for the cache, while the rest is vector work. Each step's reads are
 * spread through the next step's vector work, so that the processor does both at once.
 */

/* The keys of one step, and the table that they wait for. */
typedef struct {
    PULJE_ALIGNED uint16_t position[LANES];
    uint16_t bucket[LANES];
    const uint16_t *values;
} waiting_keys;

OPERATION void read_table(const pulje_tables *t, const waiting_keys *keys, const int padded, int first, int count,
                          uint16_t *ranks) {
    PULJE_UNROLL for (int i = 0; i < count; i++) {
        const uint16_t position = keys->position[first + i], bucket = keys->bucket[first + i];
        ranks[first + i] = padded ? pulje_rank_either(t, keys->values, position, bucket)
                                  : keys->values[(uint16_t)(position + t->seven_offsets[bucket])];
    }
}

/* One of 14 parts of a step's rows. In one burst, the wide ones would stall all else. */
OPERATION void prefetch_part(const char *rows, const int size, const int part) {
    PULJE_UNROLL for (int line = (part * size + 3) / 4; line < (part * size + size + 3) / 4; line++) {
        pulje_prefetch(rows + 64 * line);
    }
}

/* Checks LANES rows and finds their keys. Meanwhile it ranks the `behind` rows whose keys were waiting.
 * At a bad row it returns 0, and leaves those keys as they were. */
OPERATION int step(const pulje_tables *t, const uint8_t *rows, vec order, vec every_card, const int padded,
                   vec pad, waiting_keys *keys, const int behind, uint16_t *ranks, const char *ahead,
                   const int size) {
    const int each = behind / 16; /* after each card's check and each card's sums, and twice between */
    vec card[8], off[7], closest = splat(1), highest = splat(51), suited = every_card, cards = splat(7);
    load_square(rows, 7, order, card);
    PULJE_UNROLL for (int i = 0; i < 7; i++) {
        card[i] = in_row_order(card[i]);
        if (padded) card[i] = without_pad(card[i], pad, i, &highest, &cards);
        else highest = max8(highest, card[i]);
        if (i) closest = min8(closest, nearest_before(card, i));
        PULJE_FINISH(closest);
        read_table(t, keys, padded, i * each, each, ranks);
        prefetch_part(ahead, size, i);
    }
    if (padded) closest = min8(closest, at_least(cards, 5));
    if (nonzero_lanes(bit_or(bit_xor(highest, splat(51)), bit_xor(closest, splat(1))))) return 0;

    const vec suit = majority(card);
    PULJE_UNROLL for (int i = 0; i < 7; i++) {
        off[i] = padded ? off_suit_or_pad(card[i], suit, i) : off_suit(card[i], suit);
        suited = add8(suited, off[i]);
    }
    PULJE_FINISH(suited);
    read_table(t, keys, padded, 7 * each, 2 * each, ranks);

    const vec flush = at_least(suited, 5);
    const uint8_t *const bytes[4] = {t->position_bytes[0], t->position_bytes[1], t->bucket_bytes[0],
                                     t->bucket_bytes[1]};
    vec sum[4] = {splat(0), bit_and(flush, splat(t->flush_bytes[0])), splat(0),
                  bit_and(flush, splat(t->flush_bytes[1]))};
    PULJE_UNROLL for (int i = 0; i < 7; i++) {
        const vec rank = bit_or(rank_of(card[i]), bit_and(off[i], flush));
        PULJE_UNROLL for (int j = 0; j < 4; j++) {
            sum[j] = add8(sum[j], lookup(bytes[j], rank));
            PULJE_FINISH(sum[j]);
        }
        read_table(t, keys, padded, (9 + i) * each, each, ranks);
        prefetch_part(ahead, size, 7 + i);
    }
    store_words(keys->position, sum[0], sum[1]);
    const vec top = bit_and(sum[3], splat(0x1F));
    store_words(keys->bucket, sum[2], padded ? bit_or(top, fewer_bit(cards)) : top);
    return 1;
}

OPERATION const uint8_t *as_bytes(const char *rows, const int size, uint8_t *room) {
    if (size == 1) return (const uint8_t *)rows;
    PULJE_UNROLL for (int i = 0; i < 7; i++) store(room + i * LANES, narrowed(rows + i * LANES * size, size));
    return room;
}

OPERATION ptrdiff_t each_step(const pulje_tables *t, const pulje_order *order, const char *rows, const int size,
                              ptrdiff_t count, const int padded, vec pad, uint16_t *ranks) {
    const vec pairs = pairs_of(7), every_card = splat(order->flush_bits ? 7 : 0);
    const int stride = 7 * LANES * size, lead = size == 1 ? 2048 : 8192;
    PULJE_ALIGNED uint8_t room[2][8 * LANES] = {{0}}; /* two, since a load would wait for a fresh store */
    const uint8_t *cards = as_bytes(rows, size, room[0]);
    waiting_keys keys;
    ptrdiff_t done = LANES;
    keys.values = order->either;
    if (!step(t, cards, pairs, every_card, padded, pad, &keys, 0, ranks, rows + lead, size)) return 0;
    const uint8_t *next = as_bytes(rows += stride, size, room[1]);
    for (int turn = 0; done < count; done += LANES, ranks += LANES, turn ^= 1) {
        cards = next;
        if (size == 1 || done + LANES < count) next = as_bytes(rows += stride, size, room[turn]);
        if (!step(t, cards, pairs, every_card, padded, pad, &keys, LANES, ranks, rows + lead, size)) break;
    }
    read_table(t, &keys, padded, 0, LANES, ranks);
    return done;
}

OPERATION ptrdiff_t by_pad(const pulje_tables *t, const pulje_order *order, const char *rows, const int size,
                           ptrdiff_t count, int pad, uint16_t *ranks) {
    if (pad == PULJE_NO_PAD) return each_step(t, order, rows, size, count, 0, splat(0), ranks);
    return each_step(t, order, rows, size, count, 1, splat(pad), ranks);
}

KERNEL ptrdiff_t rank_sevens(const pulje_tables *t, const pulje_order *order, const char *rows, int size,
                             ptrdiff_t count, int pad, uint16_t *ranks) {
    if (size == 8) return by_pad(t, order, rows, 8, count, pad, ranks);
    if (size == 4) return by_pad(t, order, rows, 4, count, pad, ranks);
    if (size == 2) return by_pad(t, order, rows, 2, count, pad, ranks);
    return by_pad(t, order, rows, 1, count, pad, ranks);
}
