"""sval in Numba, the fastest peer for arrays and compiled loops. It checks nothing."""

import numba
import numpy as np
from sval import calculate_index, encode_cards, rank_lookup
from workloads import NAMES

MASKS = np.array([encode_cards(name) for name in NAMES], np.int64)
RANKS = np.asarray(rank_lookup)


@numba.njit
def _rows(hands, ranks, masks, table):
    for i in range(len(hands)):
        mask = 0
        for j in range(7):
            mask |= masks[hands[i, j]]
        ranks[i] = table[calculate_index(mask)]
    return ranks


@numba.njit
def _runouts(decks, ranks, masks, table):
    done = 0
    for deck in decks:
        flop = 0
        for i in range(5):
            flop |= masks[deck[i]]
        for i in range(5, 52):
            turn = flop | masks[deck[i]]
            for j in range(i + 1, 52):
                ranks[done] = table[calculate_index(turn | masks[deck[j]])]
                done += 1
    return ranks


def rank_rows(hands, ranks):
    return _rows(hands, ranks, MASKS, RANKS)


def rank_runouts(decks, ranks):
    """Each deck's first five cards with every two of the rest, sharing the masks of the outer loops."""
    return _runouts(decks, ranks, MASKS, RANKS)
