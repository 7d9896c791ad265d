"""Works out the order of `Range.top`: `python tests/order_hands.py` prints it for `_ranges/terms.py`.

Each of the 169 hands plays three random ones. Close neighbours play on, and those that stay too close to
call are counted exactly. It takes about a quarter of an hour.
"""

from itertools import combinations, pairwise
from math import comb, hypot, sqrt
from textwrap import fill

import numpy as np

import pulje
from pulje import solver

RANKS = "AKQJT98765432"
HANDS = [
    high + low + kind
    for place, high in enumerate(RANKS)
    for low in RANKS[place:]
    for kind in ([""] if high == low else "so")
]
FIRST_TRIALS, MOST_TRIALS = 2**21, 2**32
SURE = 4  # standard errors between neighbours


def cards_of(hand):
    return pulje.parse_cards(f"{hand[0]}s{hand[1]}{'s' if hand[2:] == 's' else 'h'}")


def against_three(hand, trials):
    seed = trials + HANDS.index(hand)
    result = pulje.equity([cards_of(hand), "random", "random", "random"], trials=trials, seed=seed, threads=1)
    return result.equity[0], result.stderr[0], trials


def doubled(hand, equity, error, trials):
    more, other_error, _ = against_three(hand, 2 * trials)
    return (equity + 2 * more) / 3, sqrt(error**2 + 4 * other_error**2) / 3, 3 * trials


def three_apart(weights):
    """From tables of each two cards' weight: the weight of all three hands that share no card."""

    def threes(sums, squares, cubes):
        return (sums**3 - 3 * sums * squares + 2 * cubes) / 6

    squared = weights * weights
    sums, squares, cubes = (
        power.sum(axis=2).astype(float) for power in (weights, squared, squared * weights)
    )
    total, total_squares, total_cubes = (each.sum(axis=1) / 2 for each in (sums, squares, cubes))
    touching = ((sums**2 - squares) / 2 * total[:, None] - sums * squares + cubes).sum(axis=1)
    through = (weights @ sums[:, :, None].astype(weights.dtype))[:, :, 0]
    paths = (sums * (through / 2 - squares)).sum(axis=1) + total_cubes
    triangles = ((weights @ weights) * weights).sum(axis=2).sum(axis=1, dtype=float) / 6
    stars = threes(sums, squares, cubes).sum(axis=1)
    return threes(total, total_squares, total_cubes) - touching + paths + 2 * stars - triangles


def river_equities(hole, boards):
    """A pot shared with k others is worth the integral of x ** k from 0 to 1, which two points give."""
    unseen = np.ones((len(boards), 52), bool)
    unseen[:, list(hole)] = False
    np.put_along_axis(unseen, boards, False, axis=1)
    cards = np.nonzero(unseen)[1].astype(np.uint8).reshape(-1, 45)
    pairs = np.transpose(np.triu_indices(45, 1))
    theirs = pulje.rank_many(cards[:, pairs], boards[:, None], threads=1)
    ranks = np.full((len(boards), 45, 45), 9999, np.uint16)
    ranks[:, pairs[:, 0], pairs[:, 1]] = ranks[:, pairs[:, 1], pairs[:, 0]] = theirs
    own = pulje.rank_many([hole], boards)[:, None, None]
    points = np.float32([0.5 - sqrt(1 / 12), 0.5 + sqrt(1 / 12)])
    shares = (
        sum(three_apart((ranks < own) + point * (ranks == own).astype(np.float32)) for point in points) / 2
    )
    return shares / (15 * comb(45, 6))


def exactly(hand):
    hole = cards_of(hand)
    boards = np.fromiter(combinations(set(range(52)) - set(hole), 5), (np.uint8, 5))
    deals = np.column_stack([np.full((len(boards), 2), hole, np.uint8), boards])
    _, firsts, counts = np.unique(
        solver.Indexer(2, 5).index_many(deals), return_index=True, return_counts=True
    )
    blocks = np.array_split(boards[firsts], len(firsts) // 64)
    return np.concatenate([river_equities(hole, block) for block in blocks]) @ counts / len(boards), 0, 0


def main():
    found = {hand: against_three(hand, FIRST_TRIALS) for hand in HANDS}
    while True:
        order = sorted(HANDS, key=found.get, reverse=True)
        close = [
            (one, other)
            for one, other in pairwise(order)
            if found[one][0] - found[other][0] < SURE * hypot(found[one][1], found[other][1])
        ]
        unsure = {min(pair, key=lambda hand: found[hand][2]) for pair in close}
        unsure = {hand for hand in unsure if 3 * found[hand][2] <= MOST_TRIALS}
        if not unsure:
            break
        found |= {hand: doubled(hand, *found[hand]) for hand in unsure}
    found |= {hand: exactly(hand) for pair in close for hand in pair}
    order = sorted(HANDS, key=found.get, reverse=True)
    print(f'BEST_FIRST = """\n{fill(" ".join(order), 104)}\n"""')


if __name__ == "__main__":
    main()
