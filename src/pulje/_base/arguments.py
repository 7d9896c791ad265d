"""Checks of arguments, which every part of pulje words the same way."""

from __future__ import annotations

import os
from itertools import islice
from operator import index

from pulje._base.errors import CountError, OptionError, PokerError, short_repr, type_name

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from collections.abc import Iterator

SEED_BITS = 256


def is_integer(value: object) -> bool:
    """True for ints and NumPy integers, and never for a bool of either kind."""
    kind = type(value)
    if kind is int:
        return True
    return (
        hasattr(kind, "__index__")
        and kind.__name__ not in ("bool", "bool_")
        and not getattr(value, "ndim", 0)
    )


def integer(value: object, name: str) -> int:
    if not is_integer(value):
        raise TypeError(f"{name} must be an integer, not {type_name(value)}")
    return int(index(value))  # type: ignore[arg-type]


def bounded(value: object, name: str, low: int, high: int, error: type[PokerError] = OptionError) -> int:
    number = integer(value, name)
    if not low <= number <= high:
        raise error(f"{name} must be {low:,} to {high:,}, got {short_repr(number)}")
    return number


def check_seed(seed: object, bits: int = SEED_BITS, *, signed: bool = False) -> int:
    number = integer(seed, "seed")
    if number.bit_length() > bits or (number < 0 and not signed):
        rule = f"a seed has {bits:,} bits at most" if signed else f"seed must be 0 to 2**{bits} - 1"
        raise OptionError(f"{rule}, got {short_repr(number)}")
    return number


def seed_key(seed: object) -> bytes:
    """The key of a shuffle. Without a seed it comes from the operating system."""
    return os.urandom(SEED_BITS // 8) if seed is None else check_seed(seed).to_bytes(SEED_BITS // 8, "little")


def flag(value: object, name: str) -> bool:
    if type(value).__name__ not in ("bool", "bool_"):
        raise TypeError(f"{name} must be True or False, not {type_name(value)}")
    return bool(value)


def choice(value: object, name: str, known: tuple[str, ...]) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type_name(value)}")
    if value not in known:
        raise OptionError(f"unknown {name} {short_repr(value)}; choose from {', '.join(known)}")
    return known[known.index(value)]


def iterate(items: object, expected: str) -> Iterator[object]:
    if hasattr(items, "keys"):
        from collections.abc import Mapping  # slow to import

        if isinstance(items, Mapping):
            raise TypeError(f"{expected}, not a {type_name(items)}, of which only the keys would be read")
    if not hasattr(items, "__iter__") and (not hasattr(items, "__getitem__") or hasattr(items, "dtype")):
        raise TypeError(f"{expected}, not {type_name(items)}")
    return iter(items)  # type: ignore[no-any-return, call-overload, unused-ignore]


def in_order(items: object, expected: str) -> Iterator[object]:
    """Like `iterate`, where the results follow the order of the items, so a set will not do."""
    if isinstance(items, set | frozenset):
        raise TypeError(f"{expected}, not a set, which has no order")
    return iterate(items, expected)


def bounded_list(items: object, name: str, most: int) -> list[object]:
    """The items as a list. An endless iterator raises `CountError` too, and does not hang."""
    if isinstance(items, str | bytes):
        raise TypeError(f"{name} must be a list, not {type_name(items)}")
    listed = list(islice(in_order(items, f"{name} must be a list"), most + 1))
    if len(listed) > most:
        raise CountError(f"{name} has more than {most} entries")
    return listed
