/* The solver's loops, written once over `vec`: eight floats. Every kernel does the same sums in the same order. */
#define LANES PULJE_CFR_LANES
#define EACH(i, count) PULJE_UNROLL for (size_t i = 0; i < (count); i++)

/* Products of smaller reaches would be denormal, which is slow. */
#define LEAST_REACH 0x1p-30f
/* So that a hand has a sound average strategy even at a node that it never reaches. */
#define LEAST_AVERAGED 0x1p-18f
#define LEAST_STORED 0x1p-31f

static const pulje_cfr_step NO_STEP = {0};

OPERATION void add_to(float *to, vec v) { store(to, add(load(to), v)); }

OPERATION void split_reach_of(size_t actions, size_t width, const uint16_t *PULJE_RESTRICT weights,
                              uint16_t *PULJE_RESTRICT average, const pulje_cfr_step *step,
                              const float *PULJE_RESTRICT parent, float *PULJE_RESTRICT rows) {
    const pulje_cfr_step now = step ? *step : NO_STEP;
    const vec share = splat(now.share), keep = splat(1 - now.share);
    for (size_t hand = 0; hand < width; hand += LANES) {
        vec sum = decode(weights + hand);
        EACH(a, actions - 1) sum = add(sum, decode(weights + (a + 1) * width + hand));
        const vec reach = load(parent + hand), inverse = divide(splat(1), sum);
        const vec reached = multiply(larger(reach, splat(LEAST_REACH)), inverse);
        const vec averaged = multiply(multiply(larger(reach, splat(LEAST_AVERAGED)), share), inverse);
        if (step) {
            pulje_prefetch(weights + now.ahead + actions * hand);
            pulje_prefetch(average + now.ahead + actions * hand);
        }
        EACH(a, actions) {
            const size_t at = a * width + hand;
            const vec weight = decode(weights + at), added = multiply(weight, averaged);
            if (step) encode(average + at, add(multiply(decode(average + at), keep), added), now.dither);
            store(rows + at, multiply(weight, reached));
        }
    }
}

OPERATION void add_value_of(size_t actions, size_t width, uint16_t *PULJE_RESTRICT weights, const pulje_cfr_step *step,
                            const float *PULJE_RESTRICT rows, float *PULJE_RESTRICT parent) {
    const pulje_cfr_step now = step ? *step : NO_STEP;
    for (size_t hand = 0; hand < width; hand += LANES) {
        vec sum = decode(weights + hand), value = multiply(sum, load(rows + hand)), gain;
        EACH(a, actions - 1) {
            const size_t at = (a + 1) * width + hand;
            const vec weight = decode(weights + at);
            sum = add(sum, weight);
            value = add(value, multiply(weight, load(rows + at)));
        }
        gain = value = divide(value, sum);
        if (step) {
            pulje_prefetch(weights + now.ahead + actions * hand);
            EACH(a, actions) {
                const size_t at = a * width + hand;
                const vec regret = subtract(load(rows + at), value);
                const vec kept = multiply(decode(weights + at), splat(now.discount));
                const vec weight = larger(add(kept, regret), splat(LEAST_STORED));
                encode(weights + at, weight, now.dither);
                sum = a ? add(sum, weight) : weight;
                gain = a ? add(gain, multiply(weight, regret)) : multiply(weight, regret);
            }
            /* Earlier nodes see half of what the new strategy gains, which saves a tenth of the iterations. */
            value = add(value, divide(gain, add(sum, sum)));
        }
        add_to(parent + hand, value);
    }
}

/* The usual numbers of actions get loops of their own, which keep everything in registers. */
#define SPECIALISED(function, ...)                          \
    if (step && actions == 2) function(2, __VA_ARGS__);      \
    else if (step && actions == 3) function(3, __VA_ARGS__); \
    else if (step && actions == 4) function(4, __VA_ARGS__); \
    else function(actions, __VA_ARGS__)

KERNEL void split_reach(size_t actions, size_t width, const uint16_t *weights, uint16_t *average,
                        const pulje_cfr_step *step, const float *parent, float *rows) {
    SPECIALISED(split_reach_of, width, weights, average, step, parent, rows);
}

KERNEL void add_value(size_t actions, size_t width, uint16_t *weights, const pulje_cfr_step *step, const float *rows,
                      float *parent) {
    SPECIALISED(add_value_of, width, weights, step, rows, parent);
}

KERNEL void add_best(size_t actions, size_t width, const float *rows, float *parent) {
    for (size_t hand = 0; hand < width; hand += LANES) {
        vec best = load(rows + hand);
        for (size_t a = 1; a < actions; a++) best = larger(best, load(rows + a * width + hand));
        add_to(parent + hand, best);
    }
}

KERNEL void add_to_lanes(float *const *rows, size_t width, const uint16_t *index, float factor, float *lanes) {
    for (size_t hand = 0; hand < width; hand += LANES) {
        vec block[LANES];
        load_transposed((const float *const *)rows, hand, block);
        EACH(i, LANES) add_to(lanes + LANES * (size_t)index[hand + i], multiply(block[i], splat(factor)));
    }
}

OPERATION void add_block(const float *const *hands, size_t count, float *const *rows, size_t hand) {
    vec block[LANES];
    load_transposed(hands, 0, block);
    EACH(lane, LANES) if (lane < count) add_to(rows[lane] + hand, block[lane]);
}

KERNEL void add_to_rows(const float *lanes, size_t width, const uint16_t *index, size_t count, float *const *rows) {
    for (size_t hand = 0; hand < width; hand += LANES) {
        const float *hands[LANES];
        EACH(i, LANES) hands[i] = lanes + LANES * (size_t)index[hand + i];
        add_block(hands, count, rows, hand);
    }
}

/* `cards` has the reach of the hands that hold each card, among those in `total`. */
OPERATION vec unblocked(vec total, const float *cards, const pulje_cfr_hand *hand) {
    return subtract(subtract(total, load(cards + 2 * (size_t)hand->high)), load(cards + 2 * (size_t)hand->low));
}

OPERATION void add_cards(float *cards, const pulje_cfr_hand *hand, vec reach) {
    add_to(cards + 2 * (size_t)hand->high, reach);
    add_to(cards + 2 * (size_t)hand->low, reach);
}

/* From the weakest hands up, with running sums of the opponent's reach. */
OPERATION vec sweep(const pulje_cfr_terminals *terminals, const pulje_cfr_hands *board, int player, const float *in,
                    float *cards, float *out) {
    const pulje_cfr_hand *own = board->hands[player], *other = board->hands[!player];
    const vec below = load(terminals->below), up_to = load(terminals->up_to);
    vec total = splat(0);
    size_t hand = 0, rival = 0;
    for (int level = 0; level < board->level_count; level++) {
        const size_t end = board->levels[level][player], rivals = board->levels[level][!player];
        for (size_t i = hand; i < end; i++) store(out + LANES * i, multiply(unblocked(total, cards, own + i), below));
        for (; rival < rivals; rival++) {
            const vec reach = load(in + LANES * rival);
            total = add(total, reach);
            add_cards(cards, other + rival, reach);
        }
        for (; hand < end; hand++) add_to(out + LANES * hand, multiply(unblocked(total, cards, own + hand), up_to));
    }
    return total;
}

OPERATION void add_payoffs_of(int has_showdown, const pulje_cfr_terminals *terminals, const pulje_cfr_hands *board,
                              int player, const float *reach, float *values, float *in) {
    const size_t width = board->width[player], rivals = board->width[!player], lanes = terminals->lanes;
    const pulje_cfr_hand *own = board->hands[player], *other = board->hands[!player];
    const float *reach_rows[LANES], *hands[LANES];
    float *value_rows[LANES], *const out = in + LANES * (rivals + 1);
    PULJE_ALIGNED float cards[LANES * (PULJE_CFR_NO_CARD + 1)];
    vec total = splat(0);
    EACH(lane, LANES) {
        reach_rows[lane] = reach + terminals->reach_row[lane] * rivals;
        value_rows[lane] = values + terminals->value_row[lane] * width;
    }
    for (int card = 0; card <= PULJE_CFR_NO_CARD; card++) store(cards + LANES * card, total);
    store(in + LANES * rivals, total);
    for (size_t rival = 0; rival < rivals; rival += LANES) {
        vec block[LANES];
        load_transposed(reach_rows, rival, block);
        EACH(i, LANES) {
            block[i] = multiply(block[i], splat(other[rival + i].weight));
            store(in + LANES * (rival + i), block[i]);
            if (!has_showdown) add_cards(cards, other + rival + i, block[i]);
        }
        if (!has_showdown) {
            EACH(i, 4) block[i] = add(block[i], block[i + 4]);
            total = add(total, add(add(block[0], block[1]), add(block[2], block[3])));
        }
    }
    if (has_showdown) total = sweep(terminals, board, player, in, cards, out);
    /* The opponent's hand with both the same cards was subtracted twice. */
    const vec all = load(terminals->all), same = add(all, load(terminals->up_to));
    for (size_t hand = 0; hand < width; hand += LANES) {
        EACH(i, LANES) {
            float *const place = out + LANES * (has_showdown * hand + i);
            const vec value = add(multiply(unblocked(total, cards, own + hand + i), all),
                                  multiply(load(in + LANES * (size_t)own[hand + i].same), same));
            store(place, has_showdown ? add(load(place), value) : value);
            hands[i] = place;
        }
        add_block(hands, lanes, value_rows, hand);
    }
}

KERNEL void add_payoffs(const pulje_cfr_terminals *terminals, const pulje_cfr_hands *board, int player,
                        const float *reach, float *values, float *scratch) {
    if (terminals->has_showdown) add_payoffs_of(1, terminals, board, player, reach, values, scratch);
    else add_payoffs_of(0, terminals, board, player, reach, values, scratch);
}

static const pulje_cfr_kernel CFR = {split_reach, add_value, add_best, add_payoffs, add_to_lanes, add_to_rows};
