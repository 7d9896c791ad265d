/* The batch kernel, written once over the vector operations that each of avx2.c, avx512.c and neon.c defines.
 *
 * A vector holds one card position of LANES hands, so every operation serves LANES hands at once.
 * `lookup` and the `zip`s work inside each 16-byte part of a vector, as the hardware does.
 */

#ifdef PULJE_X86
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
#endif

/* Each 16 bytes loaded hold two rows. In this order they are eight words: a card of both rows in each. */
OPERATION vec pairs_of(const int width) {
    uint8_t pairing[16];
    for (int i = 0; i < 16; i++) pairing[i] = (uint8_t)(i / 2 + i % 2 * width);
    return pair_order(pairing, width);
}

/* Eight such loads are a square of words, and three rounds of zips transpose it into `b`. */
OPERATION void load_square(const uint8_t *rows, const int width, vec order, vec *b) {
    vec a[8];
    PULJE_UNROLL for (int i = 0; i < 8; i++) a[i] = load_pairs(rows, width, i, order);
    PULJE_UNROLL for (int i = 0; i < 8; i += 2) zip16(a[i], a[i + 1], &b[i], &b[i + 1]);
    PULJE_UNROLL for (int i = 0; i < 4; i++) {
        const int from = i % 2 + i / 2 * 4;
        zip32(b[from], b[from + 2], &a[2 * i], &a[2 * i + 1]);
    }
    PULJE_UNROLL for (int i = 0; i < 4; i++) zip64(a[i], a[i + 4], &b[2 * i], &b[2 * i + 1]);
}

OPERATION void transpose_rows(const uint8_t *rows, const int width, int count, pulje_column *columns) {
    const vec order = pairs_of(width);
    for (int row = 0; row < count; row += LANES, rows += LANES * width) {
        vec b[8];
        load_square(rows, width, order, b);
        PULJE_UNROLL for (int i = 0; i < 8; i++) {
            if (i < width) store(columns[i] + row, in_row_order(b[i]));
        }
    }
}

KERNEL void transpose(const uint8_t *rows, int width, int count, pulje_column *columns) {
    /* A constant width lets the compiler drop the columns that are not there. */
    if (width == 7) transpose_rows(rows, 7, count, columns);
    else if (width == 5) transpose_rows(rows, 5, count, columns);
    else if (width == 4) transpose_rows(rows, 4, count, columns);
    else if (width == 2) transpose_rows(rows, 2, count, columns);
    else transpose_rows(rows, width, count, columns);
}

#ifdef PULJE_X86
/* LANES integers into bytes. Packing saturates, so one that does not fit becomes -128 or 127. Two packs of
 * halves serve 64 bits, as only a number that fits has a top half of nothing but its sign. */
OPERATION vec packed16(const char *from) { return pack32(load(from), load(from + LANES)); }
OPERATION vec packed32(const char *from) { return pack32(packed16(from), packed16(from + 2 * LANES)); }
OPERATION vec narrowed(const char *from, const int size) {
    if (size == 2) return after_packs(pack16(load(from), load(from + LANES)), 2);
    if (size == 4) return after_packs(pack16(packed16(from), packed16(from + 2 * LANES)), 4);
    return after_packs(pack16(packed32(from), packed32(from + 4 * LANES)), 8);
}

OPERATION int narrow_vectors(const char *from, const int size, int count, uint8_t *cards) {
    int done = 0;
    for (; done + LANES <= count; done += LANES, from += LANES * size) {
        PULJE_UNROLL for (int i = 0; i < LANES * size; i += 64) pulje_prefetch(from + 4096 + i);
        store(cards + done, narrowed(from, size));
    }
    return pulje_narrow(from, size, count - done, cards + done);
}
#endif

KERNEL int narrow(const char *from, int size, int count, uint8_t *cards) {
#ifdef PULJE_X86
    if (size == 8) return narrow_vectors(from, 8, count, cards);
    if (size == 4) return narrow_vectors(from, 4, count, cards);
    if (size == 2) return narrow_vectors(from, 2, count, cards);
#endif
    return pulje_narrow(from, size, count, cards);
}

/* 0 where card `i` equals one before it. A minimum for each card, so that they do not wait for each other. */
OPERATION vec nearest_before(const vec *card, const int i) {
    vec nearest = splat(1);
    PULJE_UNROLL for (int j = 0; j < i; j++) {
        nearest = j ? min8(nearest, bit_xor(card[i], card[j])) : bit_xor(card[i], card[j]);
    }
    return nearest;
}

/* Whether every row has different cards, all of them from `lowest` to 51. */
OPERATION int check_cards(pulje_column *columns, const int cards, int lowest, int count) {
    vec closest = splat(1), highest = splat(51), least = splat(lowest);
    for (int row = 0; row < count; row += LANES) {
        vec card[PULJE_MOST_CARDS];
        PULJE_UNROLL for (int i = 0; i < cards; i++) {
            card[i] = load(columns[i] + row);
            highest = max8(highest, card[i]);
            if (i) closest = min8(closest, nearest_before(card, i));
        }
    }
    for (int i = 0; lowest && i < cards; i++) {
        for (int row = 0; row < count; row += LANES) least = min8(least, load(columns[i] + row));
    }
    const vec out_of_range = bit_or(bit_xor(highest, splat(51)), bit_xor(least, splat(lowest)));
    return !nonzero_lanes(bit_or(out_of_range, bit_xor(closest, splat(1))));
}

KERNEL int check(pulje_column *columns, int cards, int lowest, int count) {
    /* A constant size lets the compiler keep the cards in registers. */
    if (cards == 7) return check_cards(columns, 7, lowest, count);
    if (cards == 5) return check_cards(columns, 5, lowest, count);
    if (cards == 6) return check_cards(columns, 6, lowest, count);
    if (cards == 9) return check_cards(columns, 9, lowest, count);
    return check_cards(columns, cards, lowest, count);
}

OPERATION vec rank_of(vec card) { return bit_and(shift_right2(card), splat(15)); }

/* Each bit as most of five cards have it. If three of them share a suit, the low bits are that suit. */
OPERATION vec majority(const vec *card) {
    const vec first_two = bit_xor(card[0], card[1]), odd = bit_xor(first_two, card[2]);
    const vec two = bit_or(bit_and(card[0], card[1]), bit_and(first_two, card[2]));
    return bit_or(bit_and(two, bit_or(odd, bit_or(card[3], card[4]))), bit_and(odd, bit_and(card[3], card[4])));
}

/* 255 where the card is of another suit, and else 0. */
OPERATION vec off_suit(vec card, vec suit) {
    static const uint8_t differs[16] = {0, 255, 255, 255, 0, 255, 255, 255, 0, 255, 255, 255, 0, 255, 255, 255};
    return lookup_low_bits(differs, bit_xor(card, suit));
}

/* 255 where `count` is at least `least`. */
OPERATION vec at_least(vec count, const int least) {
    static const uint8_t step[24] = {0,   0,   0,   0,   0,   0,   0,   0,   255, 255, 255, 255,
                                     255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    return lookup(step + 8 - least, count);
}

/* A rank of 255 looks up 0, and so adds nothing. */
OPERATION vec sum_of(const uint8_t *table, const vec *rank, const int cards) {
    vec sum = lookup(table, rank[0]);
    PULJE_UNROLL for (int i = 1; i < cards; i++) sum = add8(sum, lookup(table, rank[i]));
    return sum;
}

OPERATION void store_sums(const pulje_tables *t, const vec *rank, const int cards, vec flush, vec fewer,
                          pulje_keys *keys, int row) {
    const vec position = add8(sum_of(t->position_bytes[1], rank, cards), bit_and(flush, splat(t->flush_bytes[0])));
    store_words(keys->position + row, sum_of(t->position_bytes[0], rank, cards), position);
    const vec bucket = add8(sum_of(t->bucket_bytes[1], rank, cards), bit_and(flush, splat(t->flush_bytes[1])));
    const vec top = bit_or(bit_and(bucket, splat(0x1F)), fewer);
    store_words(keys->bucket + row, sum_of(t->bucket_bytes[0], rank, cards), top);
}

/* A flush leaves out its other cards and gets a key of its own, so no row needs a second look. */
OPERATION void sum_keys(const pulje_tables *PULJE_RESTRICT t, pulje_column *columns, const int cards, int flushes,
                        int count, pulje_keys *PULJE_RESTRICT keys) {
    for (int row = 0; row < count; row += LANES) {
        vec card[7], off[7], suited = splat(flushes ? cards : 0);
        PULJE_UNROLL for (int i = 0; i < cards; i++) card[i] = load(columns[i] + row);
        const vec suit = majority(card);
        PULJE_UNROLL for (int i = 0; i < cards; i++) suited = add8(suited, off[i] = off_suit(card[i], suit));
        const vec flush = at_least(suited, 5);
        PULJE_UNROLL for (int i = 0; i < cards; i++) {
            card[i] = bit_or(rank_of(load(columns[i] + row)), bit_and(off[i], flush));
        }
        store_sums(t, card, cards, flush, splat(0), keys, row);
    }
}

/* A pad becomes a card beyond the ace, another in each column: it repeats none, and its rank adds nothing. */
OPERATION vec stand_in(const int column) { return splat(52 + column); }

OPERATION vec without_pad(vec card, vec pad, const int column, vec *highest, vec *count) {
    const vec is_pad = equal8(card, pad), real = bit_clear(card, is_pad);
    *highest = max8(*highest, real);
    *count = add8(*count, is_pad);
    return bit_or(real, bit_and(is_pad, stand_in(column)));
}

OPERATION vec off_suit_or_pad(vec card, vec suit, const int column) {
    return bit_or(off_suit(card, suit), equal8(card, stand_in(column)));
}

OPERATION vec fewer_bit(vec count) { return bit_clear(splat(1 << (PULJE_FEWER_BIT - 8)), at_least(count, 7)); }

KERNEL int padded_keys(const pulje_tables *t, pulje_column *columns, int flushes, int count, pulje_keys *keys) {
    vec closest = splat(1), highest = splat(51);
    for (int row = 0; row < count; row += LANES) {
        vec card[7], off[7], cards = splat(7), suited = splat(flushes ? 7 : 0);
        PULJE_UNROLL for (int i = 0; i < 7; i++) {
            card[i] = without_pad(load(columns[i] + row), splat(PULJE_PAD), i, &highest, &cards);
            if (i) closest = min8(closest, nearest_before(card, i));
        }
        closest = min8(closest, at_least(cards, 5));
        const vec suit = majority(card);
        PULJE_UNROLL for (int i = 0; i < 7; i++) suited = add8(suited, off[i] = off_suit_or_pad(card[i], suit, i));
        const vec flush = at_least(suited, 5);
        PULJE_UNROLL for (int i = 0; i < 7; i++) card[i] = bit_or(rank_of(card[i]), bit_and(off[i], flush));
        store_sums(t, card, 7, flush, fewer_bit(cards), keys, row);
    }
    return !nonzero_lanes(bit_or(bit_xor(highest, splat(51)), bit_xor(closest, splat(1))));
}

OPERATION void five_keys(const pulje_tables *t, pulje_column *columns, int count, pulje_keys *keys) {
    static const uint8_t rank_bits[2][16] = {{1, 2, 4, 8, 16, 32, 64, 128}, {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16}};
    static const uint8_t one_suit[16] = {32};
    for (int row = 0; row < count; row += LANES) {
        vec card[5], prime[5], low = splat(0), high = splat(0), differences = splat(0);
        PULJE_UNROLL for (int i = 0; i < 5; i++) {
            card[i] = load(columns[i] + row);
            prime[i] = lookup(t->rank_prime, rank_of(card[i]));
            low = bit_or(low, lookup(rank_bits[0], rank_of(card[i])));
            high = bit_or(high, lookup(rank_bits[1], rank_of(card[i])));
            differences = bit_or(differences, bit_xor(card[i], card[0]));
        }
        store_words(keys->mask + row, low, bit_or(high, lookup(one_suit, bit_and(differences, splat(3)))));
        store_products(keys->factors[0] + row, prime[0], prime[1]);
        store_products(keys->factors[1] + row, prime[2], prime[3]);
        store_words(keys->factors[2] + row, prime[4], splat(0));
    }
    /* Plain loops, which the compiler vectorises for this kernel's instructions. */
    const uint32_t multiplier = t->multiplier;
    for (int row = 0; row < count; row++) {
        const uint32_t mixed = multiplier * keys->factors[0][row] * keys->factors[1][row] * keys->factors[2][row];
        keys->position[row] = (uint16_t)(mixed >> 9);
        keys->bucket[row] = (uint16_t)(mixed >> 22);
    }
}

KERNEL void keys(const pulje_tables *t, pulje_column *columns, int cards, int flushes, int count, pulje_keys *out) {
    if (cards == 7) sum_keys(t, columns, 7, flushes, count, out);
    else if (cards == 6) sum_keys(t, columns, 6, flushes, count, out);
    else five_keys(t, columns, count, out);
}

KERNEL void omaha_keys(const pulje_tables *t, pulje_column *columns, int holes, int boards, int count,
                       pulje_keys *keys) {
    for (int row = 0; row < count; row += LANES) {
        vec card[6], rank[6], on_board = splat(boards), in_hand = splat(holes);
        /* Whatever fills a short board, three cards of a suit are still most of the five. */
        PULJE_UNROLL for (int i = 0; i < 5; i++) {
            card[i] = i < boards ? load(columns[holes + i] + row) : splat(0);
            rank[i] = i < boards ? rank_of(card[i]) : splat(255);
        }
        const vec suit = majority(card);
        store_sums(t, rank, 5, splat(0), splat(0), keys, row);
        for (int i = 0; i < boards; i++) on_board = add8(on_board, off_suit(load(columns[holes + i] + row), suit));
        for (int i = 0, pair = 0; i < holes; i++) {
            card[i] = load(columns[i] + row);
            rank[i] = rank_of(card[i]);
            in_hand = add8(in_hand, off_suit(card[i], suit));
            for (int j = 0; j < i; j++) {
                const vec start = lookup(t->pair_start, min8(rank[i], rank[j]));
                store(keys->pairs[pair++] + row, add8(start, max8(rank[i], rank[j])));
            }
        }
        const uint64_t flushes = nonzero_lanes(bit_and(at_least(on_board, 3), at_least(in_hand, 2)));
        memcpy((uint8_t *)keys->flushes + row / 8, &flushes, LANES / 8);
    }
}

KERNEL void deal(pulje_dealer *dealer, pulje_column *columns) { pulje_deal(dealer, columns); }

#ifdef PULJE_X86
/* Rows of seven cards into ranks in one pass.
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

#define LAG 4 /* rows between a row's two reads, as the second would else wait for the first */

/* As in pulje_rank_either. */
OPERATION size_t slot_of(const pulje_tables *t, const waiting_keys *keys, const int padded, int row) {
    const uint32_t bucket = keys->bucket[row], fewer = padded ? bucket >> PULJE_FEWER_BIT : 0;
    return ((uint16_t)(keys->position[row] + t->either_offsets[bucket]) & 0xFFFFu >> fewer) + (fewer << 16);
}

OPERATION void read_table(const pulje_tables *t, const waiting_keys *keys, const int padded, int first, int count,
                          size_t *slots, uint16_t *ranks) {
    PULJE_UNROLL for (int i = first; i < first + count; i++) {
        if (i >= LAG) ranks[i - LAG] = keys->values[slots[i - LAG]];
        slots[i] = slot_of(t, keys, padded, i);
    }
    PULJE_UNROLL for (int i = LANES - LAG; i < LANES; i++) {
        if (first + count == LANES) ranks[i] = keys->values[slots[i]];
    }
}

/* One of 14 parts of a step's rows. In one burst, the wide ones would stall all else. */
OPERATION void prefetch_part(const char *rows, const int size, const int part) {
    const int quarters = size * LANES / 32; /* of a cache line, in each part */
    PULJE_UNROLL for (int line = (part * quarters + 3) / 4; line < ((part + 1) * quarters + 3) / 4; line++) {
        pulje_prefetch(rows + 64 * line);
    }
}

/* Checks LANES rows and finds their keys. Meanwhile it ranks the `behind` rows whose keys were waiting.
 * At a bad row it returns 0, and leaves those keys as they were. */
OPERATION int step(const pulje_tables *t, const uint8_t *rows, vec order, vec every_card, const int padded,
                   vec pad, waiting_keys *keys, const int behind, uint16_t *ranks, const char *ahead,
                   const int size) {
    const int each = behind / 16; /* after each card's check, and through the rest */
    size_t slots[LANES];
    vec card[8], off[7], sum[4], closest = splat(1), highest = splat(51), suited = every_card, cards = splat(7);
    load_square(rows, 7, order, card);
    PULJE_UNROLL for (int i = 0; i < 7; i++) {
        card[i] = in_row_order(card[i]);
        if (padded) card[i] = without_pad(card[i], pad, i, &highest, &cards);
        else highest = max8(highest, card[i]);
        if (i) closest = min8(closest, nearest_before(card, i));
        PULJE_FINISH(closest);
        read_table(t, keys, padded, i * each, each, slots, ranks);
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
    read_table(t, keys, padded, 7 * each, 2 * each, slots, ranks);

    const vec flush = at_least(suited, 5);
    const uint8_t *const bytes[4] = {t->position_bytes[0], t->position_bytes[1], t->bucket_bytes[0],
                                     t->bucket_bytes[1]};
    PULJE_UNROLL for (int i = 0; i < 7; i++) {
        card[i] = bit_or(rank_of(card[i]), bit_and(off[i], flush));
        PULJE_FINISH(card[i]);
        prefetch_part(ahead, size, 7 + i);
    }
    read_table(t, keys, padded, 9 * each, 2 * each, slots, ranks);
    PULJE_UNROLL for (int j = 0; j < 4; j++) { /* a byte at a time, so that its table is loaded once */
        sum[j] = sum_of(bytes[j], card, 7);
        if (j % 2) sum[j] = add8(sum[j], bit_and(flush, splat(t->flush_bytes[j / 2])));
        PULJE_FINISH(sum[j]);
        read_table(t, keys, padded, (11 + j) * each, (j == 3 ? 2 : 1) * each, slots, ranks);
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
    for (int i = 0; i < LANES; i++) ranks[i] = keys.values[slot_of(t, &keys, padded, i)];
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
#else
#define rank_sevens NULL
#endif

static const pulje_kernel KERNEL_TABLE = {
    KERNEL_NAME, narrow, transpose, check, keys, omaha_keys, padded_keys, deal, rank_sevens,
};
