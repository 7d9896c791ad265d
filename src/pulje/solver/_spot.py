"""Reads and checks a postflop spot, and finds its symmetries."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import permutations
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pulje._base.arguments import bounded, bounded_list, choice, flag, is_integer
from pulje._base.errors import (
    CountError,
    OptionError,
    PokerError,
    RangeError,
    error_context,
    short_repr,
    type_name,
)
from pulje._base.threads import check_threads
from pulje._cards.reading import Cards, read_cards
from pulje._core._compiled import card_bytes
from pulje._icm.icm import MAX_FIELD, Amounts, read_field
from pulje._play.amounts import amounts, chips
from pulje._play.inputs import PotFraction, Share, read_share
from pulje._play.rules import Rake, check_rake
from pulje._ranges.range import Range
from pulje._ranges.vectors import Vector, as_vectors, read_vector
from pulje.solver._checks import check_board
from pulje.solver._compiled import MAX_SIZES, plain_vector
from pulje.solver._vectors import COMBOS

Hands: TypeAlias = Range | str | ArrayLike
Sizes: TypeAlias = "PotFraction | Iterable[PotFraction] | Mapping[str, Sizes]"
Locks: TypeAlias = Mapping[Any, ArrayLike | Mapping[str, Hands]]

STREETS, POSITIONS = ("flop", "turn", "river"), ("oop", "ip")
MAX_ITERATIONS = 10**9
_HOLDS = np.eye(52, dtype=bool)[:, COMBOS].any(axis=2)  # by card and combination
_SUIT_SWAPS = [bytes(card & ~3 | suits[card & 3] for card in range(52)) for suits in permutations(range(4))]


class PathLock(NamedTuple):
    path: tuple[str | int, ...]
    actions: list[str] | None  # those of the rows, if they are named
    rows: NDArray[np.float64]


class PostflopSpot(NamedTuple):
    weights: NDArray[np.float64]  # a row for each player, without the hands that the board blocks
    board: bytes
    pot: int
    stacks: tuple[int, ...]
    bets: list[list[list[Share]]]  # by player and street, from the smallest
    raises: list[list[list[Share]]]
    all_in: bool
    max_raises: int | None
    rake: Rake | None
    payouts: list[float] | None
    others: list[float]
    locks: list[PathLock]
    target: float
    iterations: int
    threads: int | None


def blocked(cards: Iterable[int]) -> NDArray[np.bool_]:
    return np.logical_or.reduce(_HOLDS.take([*cards], axis=0))  # type: ignore[no-any-return]


def swapped_combos(swap: bytes) -> NDArray[np.intp]:
    """The combination that each becomes."""
    low, high = np.sort(np.frombuffer(swap, np.uint8)[COMBOS].astype(np.intp)).T
    return high * (high - 1) // 2 + low  # type: ignore[no-any-return]


def read_card(step: object) -> int:
    cards = read_cards([step] if is_integer(step) else step)
    if len(cards) != 1:
        raise CountError(f"expected one card, got {len(cards)}")
    return cards[0]


def _weights(hands: object, name: str) -> Vector:
    if (vector := plain_vector(hands)) is not None:
        return vector
    if not isinstance(hands, str | Range):
        return read_vector(hands, name)
    with error_context(name):
        return Range("100%" if str(hands).strip().lower() == "random" else hands).to_array()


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


def _read_sizes(sizes: Any, name: str) -> list[Share]:
    shares = []
    for size in bounded_list([sizes] if isinstance(sizes, Real) else sizes, name, MAX_SIZES):
        shares.append(read_share(size, f"a size in {name}"))
        if not size:
            raise OptionError(f"a size in {name} is 0; a player can always check or call")
    return sorted(shares, key=lambda share: (share.whole, share.part / share.parts))


def _by_key(sizes: object, name: str, kind: str, keys: tuple[str, ...]) -> list[tuple[object, str]]:
    """A key that is left out has no sizes."""
    if not isinstance(sizes, Mapping):
        return [(sizes, name)] * len(keys)
    for key in sizes:
        choice(key, f"{kind} in {name}", keys)
    return [(sizes.get(key, ()), f"{name}[{key!r}]") for key in keys]


def _sizes_by_player(sizes: object, name: str) -> list[list[list[Share]]]:
    def by_street(sizes: object, name: str) -> list[list[Share]]:
        if not isinstance(sizes, Mapping):
            return [_read_sizes(sizes, name)] * len(STREETS)
        return [_read_sizes(*street) for street in _by_key(sizes, name, "street", STREETS)]

    if isinstance(sizes, Mapping) and not sizes.keys().isdisjoint(POSITIONS):
        return [by_street(*player) for player in _by_key(sizes, name, "player", POSITIONS)]
    return [by_street(sizes, name)] * 2


def _read_lock(path: object, strategy: object) -> PathLock:
    steps = [step for step in path.split(",") if step.strip()] if isinstance(path, str) else path
    with error_context(f"the lock at {short_repr(path)}"):
        listed = bounded_list(steps, "its path", 1000)
        read = tuple(step if isinstance(step, str) else read_card(step) for step in listed)
        if isinstance(strategy, Mapping):
            rows = [_weights(hands, short_repr(action)) for action, hands in strategy.items()]
            return PathLock(read, [*strategy], np.array(rows).reshape(-1, len(COMBOS)))
        array = as_vectors(strategy, "its strategy").reshape(-1, len(COMBOS))
        return PathLock(read, None, np.array([read_vector(row, "its strategy") for row in array]))


def read_spot(
    players: Iterable[Hands],
    board: Cards,
    *,
    pot: int,
    stack: int | Iterable[int],
    bets: Sizes = (0.5, 1),
    raises: Sizes = (1,),
    all_in: bool = False,
    max_raises: int | None = None,
    rake: Rake | None = None,
    payouts: Amounts | None = None,
    others: Amounts = (),
    locks: Locks | None = None,
    target: float = 0.003,
    iterations: int = 2000,
    threads: int | None = None,
) -> PostflopSpot:
    with error_context("board"):
        cards = card_bytes(board)
    check_board(len(cards), preflop=False)
    stacks = amounts(stack, "stack") if isinstance(stack, Iterable) else (chips(stack, "stack"),) * 2
    if len(stacks) != 2:
        raise CountError(f"stack must be one amount or two, got {len(stacks)}")
    field: list[Any] = bounded_list(others, "others", MAX_FIELD)
    if payouts is not None:
        (_, _, *field), payouts = read_field([1, 1, *field], payouts)
    elif field:
        raise OptionError("others is the rest of a tournament's field, and needs payouts")
    if locks is not None and not isinstance(locks, Mapping):
        raise TypeError(f"locks must be a dict from paths to strategies, not {type_name(locks)}")
    if not isinstance(target, Real) or isinstance(target, bool):
        raise TypeError(f"target must be a number, not {type_name(target)}")
    if not 0 <= target < 1:
        raise OptionError(f"target is a share of the pot, such as 0.003 for 0.3%, got {short_repr(target)}")
    return PostflopSpot(
        _read_ranges(players, cards),
        cards,
        chips(pot, "pot", 1),
        stacks,
        _sizes_by_player(bets, "bets"),
        _sizes_by_player(raises, "raises"),
        flag(all_in, "all_in"),
        None if max_raises is None else bounded(max_raises, "max_raises", 0, 1000),
        check_rake(rake),
        payouts,
        field,
        [_read_lock(*lock) for lock in (locks or {}).items()],
        float(target),
        bounded(iterations, "iterations", 1, MAX_ITERATIONS),
        check_threads(threads),
    )


def symmetries(spot: PostflopSpot) -> list[bytes]:
    """The swaps of suits that keep the board, the ranges and the locks. The first swaps nothing."""
    if len(spot.board) == 5:
        return _SUIT_SWAPS[:1]
    vectors = np.vstack([spot.weights, *(lock.rows for lock in spot.locks)]) * ~blocked(spot.board)
    named = []
    for step in (step for lock in spot.locks for step in lock.path):
        with suppress(PokerError):  # it is an action
            named.append(read_card(step))
    return [
        swap
        for swap in _SUIT_SWAPS
        if all(swap[card] in spot.board for card in spot.board)
        and all(swap[card] == card for card in named)
        and np.array_equal(vectors, vectors[:, swapped_combos(swap)])
    ]
