"""Reads and checks what a caller gives the tables."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from hashlib import shake_256
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.arguments import bounded_list, seed_key
from pulje._base.errors import CountError, OptionError, RulesError, error_context
from pulje._base.limits import MAX_CHIPS, MAX_RAISES
from pulje._play.inputs import Share, check_rules, read_share, read_stacks
from pulje._play.rules import Rules
from pulje._ranking.arrays import check_unmasked, integers

MAX_TABLES = 10_000_000
_ADVICE = "give one for every table"
_PLAIN = {int, float, Fraction}
_LARGEST = np.iinfo(np.int64).max


def check_game(rules: object) -> Rules:
    checked = check_rules(rules)
    if any(street.draw for street in checked._spec.streets):
        raise RulesError(f"{checked._spec.name} is a draw game, and the actions here are only bets; use Play")
    if checked.runs == "ask":
        raise RulesError("runs='ask' needs an answer, and the actions here are only bets; give runs a number")
    return checked


def read_raises(raises: object) -> tuple[Share, ...]:
    if (type(raises) is tuple or type(raises) is list) and _PLAIN.issuperset(map(type, raises)):
        return _shares_of(tuple(raises))
    return _shares_of.__wrapped__(raises)


@lru_cache  # a bot gives the same few at every turn
def _shares_of(raises: object) -> tuple[Share, ...]:
    listed = bounded_list(raises, "raises", MAX_RAISES)
    shares = tuple(read_share(fraction, f"raises[{i}]") for i, fraction in enumerate(listed))
    for i, (before, later) in enumerate(pairwise(shares), 1):
        if later.fraction <= before.fraction:
            raise OptionError(f"raises must rise, but raises[{i}] is no more than the one before it")
    return shares


def read_all_stacks(stacks: Any, count: int) -> NDArray[np.int64]:
    """A copy, with a row for each table or one for all."""
    check_unmasked(stacks, "stacks", _ADVICE)
    first = stacks[0] if isinstance(stacks, Sequence) and stacks else None
    if hasattr(stacks, "__array__") and np.ndim(stacks) > 1:
        rows = integers(stacks, "stacks", _ADVICE)
    elif isinstance(first, list | tuple | range) or getattr(first, "ndim", 0) > 0:
        rows = _read_rows(stacks)
    else:
        listed = np.asarray(stacks) if hasattr(stacks, "__array__") else stacks
        return np.array([read_stacks(listed)], np.int64)
    if rows.ndim != 2 or len(rows) != count:
        raise CountError(f"stacks must have the shape (seats,) or ({count}, seats), got {rows.shape}")
    for table in np.flatnonzero(((rows < 1) | (rows > np.uint64(MAX_CHIPS))).any(axis=1))[:1]:
        with error_context(f"table {table}"):
            read_stacks(rows[table])
    return np.array(rows, np.int64, order="C")


def _read_rows(stacks: Sequence[object]) -> NDArray[np.int64]:
    rows: list[tuple[int, ...]] = []
    for table, row in enumerate(stacks):
        with error_context(f"table {table}"):
            rows.append(read_stacks(row))
            if len(rows[-1]) != len(rows[0]):
                raise CountError(f"{len(rows[-1])} stacks, but the tables before it have {len(rows[0])}")
    return np.array(rows, np.int64)


def streams_from(seed: object, count: int) -> bytes:
    """32 bytes for each table's shuffles. Those of a table do not depend on how many follow it."""
    return shake_256(seed_key(seed)).digest(32 * count)


def copy_column(values: Any, name: str, into: NDArray[Any]) -> None:
    """So that no other thread can change them between the check and the step."""
    kinds, words = ("b", "bools") if into.dtype.kind == "b" else ("iu", "integers")
    if type(values) is not np.ndarray:
        check_unmasked(values, name, _ADVICE)
        values = np.asarray(values) if kinds == "b" else integers(values, name, _ADVICE)
        if values.dtype.kind == "O" and kinds != "b":  # too large for any action or total
            values = values.clip(-_LARGEST, _LARGEST).astype(np.int64)
    if values.dtype.kind not in kinds:
        raise TypeError(f"{name} must hold {words}, not {values.dtype.name}")
    if values.shape != into.shape:
        raise CountError(f"{name} must have the shape {into.shape}, one for each table, got {values.shape}")
    into[:] = values
    if values.dtype.kind == "u" and values.itemsize == 8:
        into[into < 0] = _LARGEST
