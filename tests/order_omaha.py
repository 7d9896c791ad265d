"""Works out the orders behind Omaha's percentages, writes them to a folder, and says how sure they are.

    python tests/order_omaha.py src/pulje/_ranges/omaha

Each of the 16,432 classes of four cards plays three random hands, in high and in high-low. All classes play
the same deals, each those that leave its cards free. A board is dealt with eight sets of opponents, which are
the bits of a byte, and ties are drawn by lot. It takes about two minutes.
"""

import sys
from itertools import combinations, permutations
from pathlib import Path

import numpy as np

import pulje

GAMES = ("omaha", "omaha-hilo")
PARTS, BATCHES, BOARDS = 16, 76, 1024  # independent parts, the batches of each, and the boards of each batch
PERCENTAGES = (1, 5, 10, 20, 35, 50, 75)
PAIRS, TRIPLES, HANDS = (np.array([*combinations(range(52), size)], np.uint8) for size in (2, 3, 4))
PAIR_AT, TRIPLE_AT = np.zeros((52, 52), np.intp), np.zeros((52, 52, 52), np.intp)
PAIR_AT[*PAIRS.T] = PAIR_AT[*PAIRS.T[::-1]] = range(len(PAIRS))
TRIPLE_AT[*TRIPLES.T] = range(len(TRIPLES))


def classes():
    """A hand for each class of hands that differ only in the names of their suits, and the class's size."""
    bits = [np.int64(1) << (np.arange(52) & ~3) + np.tile(suits, 13) for suits in permutations(range(4))]
    highest = np.max([bit[HANDS].sum(axis=1) for bit in bits], axis=0)
    _, firsts, sizes = np.unique(highest, return_index=True, return_counts=True)
    return HANDS[firsts], sizes


def strengths():
    """The high and the low hand of three board cards with two hole cards. More is better, and no low is 0."""
    high = np.zeros((len(TRIPLES), len(PAIRS)), np.uint16)
    for place, pair in enumerate(PAIRS):
        free = ~np.isin(TRIPLES, pair).any(axis=1)
        high[free, place] = pulje.rank_many([pair], TRIPLES[free], threads=1)
    bit = np.repeat(np.uint8([2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 1]), 4)
    ranks = np.bitwise_or.reduce(bit[TRIPLES], axis=1)[:, None] | bit[PAIRS[:, 0]] | bit[PAIRS[:, 1]]
    return high, ~ranks * (np.bitwise_count(ranks) == 5)


def pairs_of(hands):
    return [PAIR_AT[hands[..., one], hands[..., other]] for one, other in combinations(range(4), 2)]


def as_words(flags):
    """From eight arrays (board, item) of bools, to (item, word) with a bit for each deal."""
    packed = sum(flag.view(np.uint8) * np.uint8(1 << place) for place, flag in enumerate(flags))
    return np.ascontiguousarray(packed.T).view(np.uint64)


def winning_pairs(table, boards, opponents, random):
    """For each two hole cards, the deals in which they take this half; and the opponents' best."""
    best = table[TRIPLE_AT[*boards[:, :3].T]]
    for three in [*combinations(range(5), 3)][1:]:
        np.maximum(best, table[TRIPLE_AT[*boards[:, three].T]], out=best)
    theirs = np.max([best[np.arange(len(boards))[:, None], pair] for pair in pairs_of(opponents)], axis=0)
    top = theirs.max(axis=2)
    wins_tie = random.integers(1 + (theirs == top[..., None]).sum(axis=2)) == 0
    return as_words(best > bar[:, None] for bar in top - (wins_tie & (top > 0))), top


def play(hands, tables, random):
    """For each hand in one batch: its deals, the pots won in high, and the pots won in high-low."""
    decks = random.permuted(np.tile(np.arange(52), (BOARDS, 1)), axis=1)
    boards = np.sort(decks[:, :5])
    dealt = random.permuted(np.tile(decks[:, 5:], (8, 1, 1)), axis=2)[..., :12]
    free = np.ones((8, BOARDS, 52), bool)
    np.put_along_axis(free, dealt, False, axis=2)
    np.put_along_axis(free, boards[None], False, axis=2)
    free = as_words(free)[PAIRS]
    free = free[:, 0] & free[:, 1]
    opponents = dealt.reshape(8, BOARDS, 3, 4)
    (highs, _), (lows, best_low) = (winning_pairs(table, boards, opponents, random) for table in tables)
    no_low = as_words(best_low[..., None] == 0)
    counts = []
    for pairs in np.array_split(np.array(pairs_of(hands)), 128, axis=1):  # small enough for the cache
        possible = free[pairs[0]] & free[pairs[5]]
        high, low = (np.bitwise_or.reduce(won[pairs]) & possible for won in (highs, lows))
        counts.append(np.bitwise_count([possible, high, low | high & no_low]).sum(axis=2, dtype=np.uint16))
    deals, high, other_half = np.concatenate(counts, axis=1)
    return np.array([deals, high, (high + other_half) / 2])


def percentiles(equities, sizes):
    """For each class, the percentage of all hands that are better."""
    order = np.argsort(-equities, kind="stable")
    return (100 * (sizes[order].cumsum() - sizes[order]) / sizes.sum())[np.argsort(order)]


def report(won, deals, sizes):
    """From the pots won and the deals, by part and class. The parts' spread gives the errors."""
    equities, errors = won.sum(axis=0) / deals.sum(axis=0), (won / deals).std(axis=0, ddof=1) / PARTS**0.5
    print(f"  mean equity: {equities @ sizes / sizes.sum():.3%}, where the truth is 25%")
    print(f"  standard error of an equity: {errors.mean():.3%} on average, {errors.max():.3%} at most")
    places, resampled = percentiles(equities, sizes), []
    for parts in np.random.default_rng(0).integers(PARTS, size=(100, PARTS)):
        resampled.append(percentiles(won[parts].sum(axis=0) / deals[parts].sum(axis=0), sizes))
    moves = np.abs(np.array(resampled) - places)
    print(f"  in 19 of 20 cases, a hand's place is right to {np.quantile(moves, 0.95):.2f} percentage points")
    for percent in PERCENTAGES:
        inside = places < percent
        strays = ((np.array(resampled) >= percent) & inside).mean(axis=0) @ sizes / sizes[inside].sum()
        print(f"  of the hands in {percent}%, about {strays:.1%} belong just outside it")
    return equities


def main(folder):
    (hands, sizes), tables, random = classes(), strengths(), np.random.default_rng(1)
    parts = np.array([sum(play(hands, tables, random) for _ in range(BATCHES)) for _ in range(PARTS)])
    print(f"{len(hands):,} classes, each in about {parts[:, 0].sum(axis=0).mean():,.0f} deals")
    for column, game in enumerate(GAMES, 1):
        print(game)
        equities = report(parts[:, column], parts[:, 0], sizes)
        (folder / f"{game}.order").write_bytes(hands[np.argsort(-equities, kind="stable")].tobytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
