"""Calls for a caller's own compiled loop: in Numba, in Cython, and through `pulje.h` in C.

These calls return 0 for bad input, or -1 where 0 is an answer, and never raise there.
The functions here do the same in Python, for debugging, and are the names by which Numba knows the calls.
"""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias

from numpy.typing import NDArray

from pulje._base.arguments import integer, iterate
from pulje._base.errors import PokerError, type_name
from pulje._core import _compiled as _core
from pulje._ranking.games import game
from pulje.native._compiled import NO_CARDS, State, add_to_pair, rank_pair, sample_equity
from pulje.native._compiled import __pyx_capi__ as __pyx_capi__  # what pulje.h imports
from pulje.solver import Indexer, Showdown

__all__ = [
    "State", "add_card", "draws", "equity", "index", "made", "no_cards", "rank_cards", "rank_each",
    "rank_omaha", "rank_omaha_low", "rank_partial", "unblocked", "values",
]  # fmt: skip
_Row: TypeAlias = Iterable[SupportsIndex]


def _read_row(row: _Row, most: int = 10) -> list[int]:
    """Ten cards are one too many for any call."""
    cards = islice(iterate(row, "a row must be an array or a tuple of integers"), most)
    return [integer(card, "a card") for card in cards]


def _answer(call: Callable[..., Any], *rows: _Row, if_bad: int) -> int:
    with suppress(PokerError):
        return int(call(*map(_read_row, rows)) or 0)
    return if_bad


def rank_cards(row: _Row, /) -> int:
    """Returns the rank of the best five of 5 to 7 cards, or 0 for bad ones. Only a wrong type raises."""
    return _answer(_core.rank, row, if_bad=0)


def rank_omaha(hole: _Row, board: _Row, /) -> int:
    """Returns the rank of two of 4 to 6 hole cards and three of the board, or 0. Only a wrong type raises."""
    return _answer(game("omaha").rank, hole, board, if_bad=0)


def rank_omaha_low(hole: _Row, board: _Row, /) -> int:
    """Returns the rank of the best low of eight or better, or 0. Only a wrong type raises."""
    return _answer(game("omaha-hilo").rank_low, hole, board, if_bad=0)


def made(hole: _Row, board: _Row, /) -> int:
    """Returns the number of a hold'em hand's `Made`, or -1 for bad cards. Only a wrong type raises."""
    return _answer(_core.made, hole, board, if_bad=-1)


def draws(hole: _Row, board: _Row, /) -> int:
    """Returns the number of a hold'em hand's `Draw` flags, or -1 for bad cards. Only a wrong type raises."""
    return _answer(_core.draws, hole, board, if_bad=-1)


def equity(hole: _Row, board: _Row, opponents: int, trials: int, seed: int, /) -> float:
    """Returns a hold'em hand's sampled equity against random hands, or NaN. Only a wrong type raises."""
    own, shared = (bytes(card if 0 <= card < 52 else 52 for card in _read_row(row)) for row in (hole, board))
    return sample_equity(own, shared, opponents, trials, seed)


def no_cards() -> tuple[int, int]:
    """Returns an empty partial hand. It never raises."""
    return NO_CARDS


def add_card(hand: tuple[int, int], card: SupportsIndex, /) -> tuple[int, int]:
    """Returns a new hand. A bad, repeated or eighth card makes it invalid. Only a wrong type raises."""
    return add_to_pair(hand, integer(card, "a card"))


def rank_partial(hand: tuple[int, int], /) -> int:
    """Returns the rank, or 0 if the hand is invalid or has under five cards. Only a wrong type raises."""
    return rank_pair(hand)


def rank_each(hand: tuple[int, int], cards: _Row, ranks: NDArray[Any], /) -> int:
    """Writes to `ranks` the hand's rank with each of `cards`. Returns their count, or 0 if they do not fit.

    Only a wrong type raises.
    """
    if getattr(ranks, "dtype", None) != "uint16" or ranks.ndim != 1 or not ranks.flags.carray:
        raise TypeError("ranks must be a one-dimensional array of uint16, writable and without gaps")
    found = [rank_pair(add_to_pair(hand, card)) for card in _read_row(cards, len(ranks) + 1)]
    if len(found) > len(ranks):
        return 0
    ranks[: len(found)] = found
    return len(found)


def index(indexer: Indexer, row: _Row, /) -> int:
    """Returns `indexer.index(row)`, or -1 for bad cards. Only a wrong type raises."""
    if not isinstance(indexer, Indexer):
        raise TypeError(f"indexer must be an Indexer, not {type_name(indexer)}")
    return _answer(indexer.index, row, if_bad=-1)


def values(showdown: Showdown, reach: NDArray[Any], out: NDArray[Any], /) -> int:
    """Calls `showdown.values(reach, out=out)` on one vector. Returns 0, or -1. Only a wrong type raises."""
    return _pay("values", showdown, reach, out)


def unblocked(showdown: Showdown, reach: NDArray[Any], out: NDArray[Any], /) -> int:
    """The same as `values`, for `showdown.unblocked`. Only a wrong type raises."""
    return _pay("unblocked", showdown, reach, out)


def _pay(name: str, showdown: Showdown, reach: NDArray[Any], out: NDArray[Any]) -> int:
    if not isinstance(showdown, Showdown) or getattr(out, "ndim", 0) != 1:
        raise TypeError(f"{name} takes a Showdown and two vectors")
    with suppress(PokerError):
        getattr(showdown, name)(reach, out=out)
        return 0
    return -1


def get_include() -> str:
    """Returns the folder of `pulje.h`, for a C extension's `include_dirs`. It never raises."""
    return os.path.join(os.path.dirname(os.path.abspath(__file__)), "include")
