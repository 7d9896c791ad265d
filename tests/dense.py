"""The solver's answers by dense NumPy, from `rank_many` alone."""

from functools import lru_cache
from itertools import combinations

import numpy as np

import pulje

HANDS = np.array([(high, low) for high in range(52) for low in range(high)], np.uint8)
_BITS = (1 << HANDS.astype(np.int64)).sum(axis=1)
APART = (_BITS[:, None] & _BITS) == 0

# No flush, three, four and five of a suit, and boards that play or leave few cards of a rank.
RIVERS = [
    "2c7dJh3sKs",
    "2h7hJh3sKs",
    "9d8d7d6d6s",
    "As9s7s4s2s",
    "5c6c7c8c9c",
    "AsKsQsJsTs",
    "AcAdAhAs2c",
    "2c2d2h3c3d",
]
TURNS = ["2c7dJhKs", "2h7hJh7s", "9d8d7d6d"]


def cards_of(board):
    return tuple(map(int, pulje.parse_cards(board)))


def live(board):
    return ~np.isin(HANDS, cards_of(board)).any(axis=1)


def ranks(board):
    found = np.zeros(len(HANDS), np.int16)
    hands = HANDS[live(board)]
    found[live(board)] = pulje.rank_many(
        np.hstack([hands, np.tile(np.uint8(cards_of(board)), (len(hands), 1))])
    )
    return found


def rivers(board):
    cards = cards_of(board)
    return [cards + more for more in combinations(sorted({*range(52)} - {*cards}), 5 - len(cards))]


def meeting(board):
    return APART & live(board) & live(board)[:, None]


def signs(river):
    found = ranks(river)
    return np.sign(found[:, None] - found) * meeting(river)


@lru_cache(maxsize=4)
def matrix(board):
    runouts = {5: 1, 4: 44, 3: 990}[len(cards_of(board))]
    return sum(map(signs, rivers(board))) / runouts


def vector(seed, held=1.0):
    chance = np.random.default_rng(seed)
    return chance.random(len(HANDS)) * (chance.random(len(HANDS)) < held)
