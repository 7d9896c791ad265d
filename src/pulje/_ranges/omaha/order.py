"""The best so many percent of the hands of four cards.

A game's `.order` file has four cards for each class of hands, best first; `tests/order_omaha.py` wrote it.
A stored range keeps its percentages as text, so the files must never change.
"""

from functools import cache
from importlib.resources import files
from itertools import permutations
from math import comb

import numpy as np
from numpy.typing import NDArray

from pulje._ranges._compiled import HandSet
from pulje._ranges.omaha.patterns import Percentages

_HANDS = comb(52, 4)


@cache
def _percentiles(game: str) -> NDArray[np.float64]:
    """By a hand's place in a `HandSet`: the percentage of all hands that are in better classes."""
    stored = (files("pulje._ranges.omaha") / f"{game}.order").read_bytes()
    order = np.frombuffer(stored, np.uint8).reshape(-1, 4)
    choose = np.array([[comb(card, size) for size in range(1, 5)] for card in range(52)])
    places = np.zeros(_HANDS, np.intp)
    for suits in np.array([*permutations(range(4))]):
        hands = np.sort(order // 4 * 4 + suits[order % 4])
        places[choose[hands, np.arange(4)].sum(axis=1)] = np.arange(len(order))
    sizes = np.bincount(places)
    return np.asarray(100 * (sizes.cumsum() - sizes) / _HANDS)[places]


def best_hands(percentages: Percentages) -> HandSet:
    percentiles = _percentiles(percentages.game)
    wanted = (percentages.least <= percentiles) & (percentiles < percentages.most)
    bits = np.packbits(wanted, bitorder="little")
    return HandSet(4, bits.tobytes().ljust(8 * (_HANDS // 64 + 2), b"\0"))
