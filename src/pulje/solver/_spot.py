"""Reads and checks a postflop spot."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Number, Real
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pulje._base.arguments import bounded, bounded_list, choice, flag
from pulje._base.errors import CountError, OptionError, RangeError, error_context, short_repr, type_name
from pulje._base.threads import check_threads
from pulje._cards.card import Card
from pulje._core._compiled import card_bytes
from pulje._icm.icm import MAX_FIELD, read_field
from pulje._play.amounts import amounts, chips
from pulje._play.inputs import PotFraction, Share, read_share
from pulje._play.rules import check_rake
from pulje._ranges.range import Range
from pulje._ranges.vectors import Vector, as_vectors, read_vector
from pulje.solver._checks import check_board
from pulje.solver._compiled import MAX_SIZES, plain_vector
from pulje.solver._vectors import COMBOS, combo_index

Hands: TypeAlias = Range | str | ArrayLike
Sizes: TypeAlias = "PotFraction | Iterable[PotFraction] | Mapping[str, Sizes]"
Locks: TypeAlias = Mapping[Any, ArrayLike | Mapping[str, Hands]]

STREETS, POSITIONS = ("flop", "turn", "river"), ("oop", "ip")
MAX_ITERATIONS, MAX_RAISES = 10**9, 1000
_HOLDS = np.eye(52, dtype=bool)[:, COMBOS].any(axis=2)  # by card and combination
_SIZE_KEYS = ("player", POSITIONS), ("street", STREETS)


class PathLock(NamedTuple):
    path: tuple[str | int, ...]
    actions: list[str] | None  # those of the rows, if they are named
    rows: NDArray[np.float64]


def blocked(cards: Iterable[int]) -> NDArray[np.bool_]:
    return np.logical_or.reduce(_HOLDS.take([*cards], axis=0))  # type: ignore[no-any-return]


def swapped_combos(swap: bytes) -> NDArray[np.intp]:
    """The combination that each becomes."""
    return combo_index(np.frombuffer(swap, np.uint8)[COMBOS])  # type: ignore[no-any-return]


def _weights(hands: object, name: str) -> Vector:
    if (vector := plain_vector(hands)) is not None:
        return vector
    if not isinstance(hands, str | Range):
        return read_vector(hands, name)
    with error_context(name):
        return Range(hands).to_array()


def _read_ranges(players: object, board: bytes) -> NDArray[np.float64]:
    given = bounded_list(players, "players", 100)
    if len(given) != 2:
        raise CountError(f"the solver is for two players, got {len(given)}")
    whole = np.array([_weights(hands, f"players[{player}]") for player, hands in enumerate(given)])
    weights: NDArray[np.float64] = whole * ~blocked(board)
    for player in (0, 1):
        if not weights[player].any():
            cause = "is wholly blocked by the board" if whole[player].any() else "is empty"
            raise RangeError(f"the range of the player {('out of', 'in')[player]} position {cause}")
    return weights


def _read_shares(sizes: Any, name: str) -> list[Share]:
    shares = []
    for size in bounded_list([sizes] if isinstance(sizes, Number) else sizes, name, MAX_SIZES):
        shares.append(read_share(size, f"a size in {name}"))
        if not size:
            raise OptionError(f"a size in {name} is 0; a player can always check or call")
    return sorted(shares, key=lambda share: (share.whole, share.part / share.parts))


def _read_sizes(sizes: object, name: str, levels: Sequence[Any] = _SIZE_KEYS) -> list[Any]:
    """By player and street, from the smallest. A key that is left out has no sizes."""
    if not levels:
        return _read_shares(sizes, name)
    (kind, keys), *inner = levels
    if not isinstance(sizes, Mapping) or (inner and sizes.keys().isdisjoint(keys)):
        return [_read_sizes(sizes, name, inner)] * len(keys)
    for key in sizes:
        choice(key, f"{kind} in {name}", keys)
    return [_read_sizes(sizes.get(key, ()), f"{name}[{key!r}]", inner) for key in keys]


def _read_lock(path: object, strategy: object) -> PathLock:
    steps = [step for step in path.split(",") if step.strip()] if isinstance(path, str) else path
    with error_context(f"the lock at {short_repr(path)}"):
        listed: list[Any] = bounded_list(steps, "its path", 1000)
        read = tuple(step if isinstance(step, str) else int(Card(step)) for step in listed)
        if isinstance(strategy, Mapping):
            rows = [_weights(hands, short_repr(action)) for action, hands in strategy.items()]
            return PathLock(read, [*strategy], np.array(rows).reshape(-1, len(COMBOS)))
        array = as_vectors(strategy, "its strategy").reshape(-1, len(COMBOS))
        return PathLock(read, None, np.array([read_vector(row, "its strategy") for row in array]))


class PostflopSpot:
    """All the arguments of `solve`, checked. `weights` are without the hands that the board blocks."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        given = SimpleNamespace(**arguments)
        stack, locks, target, most_raises = given.stack, given.locks, given.target, given.max_raises
        with error_context("board"):
            self.board = card_bytes(given.board)
        check_board(len(self.board), preflop=False)
        self.weights = _read_ranges(given.players, self.board)
        self.pot = chips(given.pot, "pot", 1)
        self.stacks = amounts(stack, "stack") if isinstance(stack, Iterable) else (chips(stack, "stack"),) * 2
        if len(self.stacks) != 2:
            raise CountError(f"stack must be one amount or two, got {len(self.stacks)}")
        self.bets, self.raises = _read_sizes(given.bets, "bets"), _read_sizes(given.raises, "raises")
        self.all_in = flag(given.all_in, "all_in")
        self.max_raises = None if most_raises is None else bounded(most_raises, "max_raises", 0, MAX_RAISES)
        self.rake = check_rake(given.rake)
        self.payouts: list[float] | None = None
        self.others: list[Any] = bounded_list(given.others, "others", MAX_FIELD)
        if given.payouts is not None:
            (_, _, *self.others), self.payouts = read_field([1, 1, *self.others], given.payouts)
        elif self.others:
            raise OptionError("others is the rest of a tournament's field, and needs payouts")
        if locks is not None and not isinstance(locks, Mapping):
            raise TypeError(f"locks must be a dict from paths to strategies, not {type_name(locks)}")
        self.locks = [_read_lock(*lock) for lock in (locks or {}).items()]
        if not isinstance(given.target, Real) or isinstance(given.target, bool):
            raise TypeError(f"target must be a number, not {type_name(target)}")
        if not 0 <= target < 1:
            raise OptionError(f"target is a share of the pot, like 0.003 for 0.3%, got {short_repr(target)}")
        self.target = float(target)
        self.iterations = bounded(given.iterations, "iterations", 1, MAX_ITERATIONS)
        self.threads = check_threads(given.threads)
