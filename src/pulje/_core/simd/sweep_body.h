/* The sweeper, written once over `quad`: four doubles, one for each suit. Both kernels add in the same order. */
#include <string.h>

typedef struct {
    PULJE_ALIGNED double cells[PULJE_MOST_BUCKETS * 52];
    double levels[PULJE_MOST_LEVELS];
} sums;

/* `is_float` is a constant wherever these are inlined. */
OPERATION double weight_at(const void *weights, size_t i, int is_float) {
    return is_float ? ((const float *)weights)[i] : ((const double *)weights)[i];
}

OPERATION quad weights_at(const void *weights, size_t i, int is_float) {
    return is_float ? load_floats((const float *)weights + i) : load((const double *)weights + i);
}

OPERATION void add_to(double *to, quad q) { store(to, add(load(to), q)); }

OPERATION void add_up(const pulje_sorted_hands *ranked, const void *weights, sums *s, int is_float) {
    const pulje_piece *piece = ranked->pieces, *end = piece + ranked->blocks;
    memset(s->cells, 0, (size_t)ranked->buckets * 52 * sizeof(double));
    memset(s->levels, 0, (size_t)ranked->levels * sizeof(double));
    for (; piece < end; piece++) {
        quad rows[4];
        size_t row = piece->first;
        PULJE_UNROLL
        for (unsigned suit = 0; suit < 4; suit++) {
            rows[suit] = keep(weights_at(weights, row, is_float), piece->suits >> 4 * suit & 15);
            row += piece->high + suit;
        }
        const quad columns = add(add(rows[0], rows[1]), add(rows[2], rows[3]));
        add_to(s->cells + piece->low_cell, columns);
        add_to(s->cells + piece->high_cell, sum_each(rows));
        s->levels[piece->level] += sum(columns);
    }
    piece = ranked->pieces + PULJE_MOST_BLOCKS;
    for (end = piece + ranked->singles; piece < end; piece++) {
        const double weight = weight_at(weights, piece->first, is_float);
        s->cells[piece->high_cell] += weight;
        s->cells[piece->low_cell] += weight;
        s->levels[piece->level] += weight;
    }
}

/* Turns the weight at each level into the payoff of standing there: against all hands, and those with each card. */
OPERATION int accumulate(const pulje_sorted_hands *ranked, const pulje_payoff *payoff, sums *s) {
    const double passed = payoff->win - payoff->loss, reached = payoff->tie - payoff->loss;
    double *const top = s->cells + 52 * ranked->buckets;
    quad below[13], all = splat(0), heaviest = splat(0);
    PULJE_UNROLL
    for (int rank = 0; rank < 13; rank++) below[rank] = splat(0);
    for (const double *bucket = s->cells; bucket < top; bucket += 52) {
        PULJE_UNROLL
        for (int rank = 0; rank < 13; rank++) below[rank] = add(below[rank], load(bucket + 4 * rank));
    }
    PULJE_UNROLL
    for (int rank = 0; rank < 13; rank++) {
        all = add(all, below[rank]);
        heaviest = larger(heaviest, below[rank]);
        below[rank] = multiply(below[rank], splat(payoff->loss));
    }
    for (double *bucket = s->cells; bucket < top; bucket += 52) {
        PULJE_UNROLL
        for (int rank = 0; rank < 13; rank++) {
            const quad here = load(bucket + 4 * rank);
            store(bucket + 4 * rank, add(below[rank], multiply(here, splat(reached))));
            below[rank] = add(below[rank], multiply(here, splat(passed)));
        }
    }
    const double total = sum(all) / 2; /* each hand is under two cards */
    double base = total * payoff->loss;
    for (int level = 0; level < ranked->levels; level++) {
        const double here = s->levels[level];
        s->levels[level] = base + here * reached;
        base += here * passed;
    }
    return total < 1e300 && largest(heaviest) <= 0.49 * total;
}

/* A hand's own weight was taken off with each of its cards, so where ties count it is put back once. */
OPERATION void pay(const pulje_sorted_hands *ranked, const void *weights, double tie, const sums *s, void *out, int is_float,
                   int ties_count) {
    const pulje_piece *piece = ranked->pieces, *end = piece + ranked->blocks;
    for (; piece < end; piece++) {
        const pulje_piece block = *piece;
        const quad less_low = subtract(splat(s->levels[block.level]), load(s->cells + block.low_cell));
        size_t row = block.first;
        PULJE_UNROLL
        for (unsigned suit = 0; suit < 4; suit++) {
            quad paid = subtract(less_low, splat(s->cells[block.high_cell + suit]));
            if (ties_count) paid = add(paid, multiply(weights_at(weights, row, is_float), splat(tie)));
            paid = keep(paid, block.suits >> 4 * suit & 15);
            if (is_float) store_floats((float *)out + row, paid);
            else add_to((double *)out + row, paid);
            row += block.high + suit;
        }
    }
    piece = ranked->pieces + PULJE_MOST_BLOCKS;
    for (end = piece + ranked->singles; piece < end; piece++) {
        double paid = s->levels[piece->level] - s->cells[piece->low_cell] - s->cells[piece->high_cell];
        if (ties_count) paid += weight_at(weights, piece->first, is_float) * tie;
        if (is_float) ((float *)out)[piece->first] = (float)paid;
        else ((double *)out)[piece->first] += paid;
    }
}

OPERATION int sweep(const pulje_sorted_hands *ranked, const void *weights, const pulje_payoff *payoff, void *out,
                    int is_float) {
    sums s;
    add_up(ranked, weights, &s, is_float);
    const int spread = accumulate(ranked, payoff, &s);
    if (payoff->tie != 0) pay(ranked, weights, payoff->tie, &s, out, is_float, 1);
    else pay(ranked, weights, 0, &s, out, is_float, 0);
    return spread;
}

KERNEL int sweep_floats(const pulje_sorted_hands *ranked, const float *weights, const pulje_payoff *payoff, float *out) {
    return sweep(ranked, weights, payoff, out, 1);
}

KERNEL int sweep_doubles(const pulje_sorted_hands *ranked, const double *weights, const pulje_payoff *payoff, double *out) {
    return sweep(ranked, weights, payoff, out, 0);
}

KERNEL double largest_size(const double *numbers, int count) {
    quad most = load(numbers + count - 4), least = most;
    for (int i = 0; i < count - 4; i += 4) {
        most = larger(most, load(numbers + i));
        least = smaller(least, load(numbers + i));
    }
    return largest(larger(most, subtract(splat(0), least)));
}

KERNEL void find_bins(const double *shares, const double *met, int count, int bins, int32_t *found) {
    const quad rounding = splat(1e-15); /* an equity on the edge of a bin may have come out just below it */
    for (int i = 0; i < count; i += 4) {
        const quad place = multiply(add(divide(load(shares + i), load(met + i)), rounding), splat(bins));
        /* Each of these gives its second argument if either is NaN. */
        store_ints(found + i, smaller(smaller(splat(bins - 1), larger(splat(0), place)), splat(bins)));
    }
}

/* The rest are loops that the compiler turns into vectors by itself. Adding zero makes -0 into 0, and then the
 * sign bit is set in a negative number, and by the carry out of an exponent of all ones. */

KERNEL int check_floats(const float *weights, ptrdiff_t count) {
    uint32_t signs = 0, bits;
    PULJE_UNROLL
    for (ptrdiff_t i = 0; i < count; i++) {
        const float weight = weights[i] + 0.0f;
        memcpy(&bits, &weight, sizeof bits);
        signs |= bits | (bits + ((uint32_t)1 << 23));
    }
    return !(signs >> 31);
}

KERNEL int check_doubles(const double *weights, ptrdiff_t count) {
    uint64_t signs = 0, bits;
    PULJE_UNROLL
    for (ptrdiff_t i = 0; i < count; i++) {
        const double weight = weights[i] + 0.0;
        memcpy(&bits, &weight, sizeof bits);
        signs |= bits | (bits + ((uint64_t)1 << 52));
    }
    return !(signs >> 63);
}

KERNEL void recount(int own, int count, const int16_t *before, const int16_t *after, const int16_t *ways,
                    int16_t *PULJE_RESTRICT wins, int16_t *PULJE_RESTRICT losses) {
    const int16_t was = before[own], is = after[own];
    for (int i = 0; i < (count & ~15); i++) {
        const int16_t all = ways[i], staying = all & -(before[i] == after[i]);
        wins[i] += (all & -(is > after[i])) - (all & -(was > before[i]));
        losses[i] += (staying & -(is < after[i])) - (staying & -(was < before[i]));
    }
}

static const pulje_sweeper SWEEPER = {
    check_floats, check_doubles, largest_size, sweep_floats, sweep_doubles, find_bins, recount,
};
