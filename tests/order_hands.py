"""Works out the order of `Range.top`: `python tests/order_hands.py` prints `pulje/_ranges/order.py`.

Each of the 169 hands plays three random ones. Neighbours that are too close to call play on.
"""

import sys
from itertools import pairwise
from math import hypot, sqrt
from textwrap import fill

import pulje

RANKS = "AKQJT98765432"
HANDS = [
    high + low + kind
    for place, high in enumerate(RANKS)
    for low in RANKS[place:]
    for kind in ([""] if high == low else "so")
]
FIRST_TRIALS, MOST_TRIALS = 2**21, 2**32
SURE = 4  # standard errors between neighbours


def against_three(hand, trials):
    cards = f"{hand[0]}s{hand[1]}{'s' if hand[2:] == 's' else 'h'}"
    seed = trials + HANDS.index(hand)
    result = pulje.equity([cards, "random", "random", "random"], trials=trials, seed=seed, threads=1)
    return result.equity[0], result.stderr[0], trials


def doubled(hand, equity, error, trials):
    more, other_error, _ = against_three(hand, 2 * trials)
    return (equity + 2 * more) / 3, sqrt(error**2 + 4 * other_error**2) / 3, 3 * trials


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
    for one, other in close:
        print(f"{one} and {other} are too close to be sure: {found[one]}, {found[other]}", file=sys.stderr)
    print(
        '"""The 169 hands by their equity against three random hands. `tests/order_hands.py` writes this."""'
    )
    print(f'\nBEST_FIRST = """\n{fill(" ".join(order), 104)}\n"""')


if __name__ == "__main__":
    main()
