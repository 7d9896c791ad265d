"""Reads a range that is given hand by hand: as a mapping to weights, or an iterable."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from pulje._base.arguments import is_integer, iterate
from pulje._base.errors import CardError, CountError, RangeError, error_context, short_repr, type_name
from pulje._cards.reading import read_cards, reusable

MAX_TWO_CARD_ITEMS = 20_000
MAX_OMAHA_ITEMS = 270_725  # every hand of four cards
_UNWEIGHTED = object()
_SIZES = {2: "two", 4: "four", 5: "five", 6: "six"}
Key = TypeVar("Key")


def read_combination(combination: object, size: int) -> list[int]:
    try:
        cards = read_cards(combination)
    except CardError as error:
        example = "AhKhQsJsTd9d"[: 2 * size]
        raise CardError(f"{error}; a combination is {_SIZES[size]} cards, such as {example}") from None
    if len(cards) != size:
        raise CountError(f"a combination has {_SIZES[size]} cards, got {len(cards)}")
    return cards


def read_items(
    hands: object, read: Callable[[object], list[tuple[Key, float]]], most: int
) -> Iterator[tuple[Key, float]]:
    """`read` gives the parts of one hand or term, each with the weight that its text gives it."""
    items = hands.items() if hasattr(hands, "items") else hands
    for place, item in enumerate(iterate(items, "a range must be text, a mapping or an iterable of hands")):
        if place == most:
            raise RangeError(f"a range may be made from {most:,} items at most")
        with error_context(f"item {place}"):
            parts = _read_item(read, *(_with_weight(item) if items is hands else reusable(item)))
        yield from parts


def _with_weight(item: object) -> tuple[object, ...]:
    """Tells (hand, weight) from two cards, as in ("AhKh", 1) and ("Ah", 1)."""
    parts = reusable(item)
    if isinstance(parts, str) or len(parts) != 2 or isinstance(parts[1], str) or is_integer(parts[0]):
        return (parts,)
    first, second = parts
    if isinstance(first, str) and is_integer(second):
        try:
            return (read_cards(parts),)
        except ValueError:
            pass
    return first, second


def _read_item(
    read: Callable[[object], list[tuple[Key, float]]], hand: object, weight: object = _UNWEIGHTED
) -> list[tuple[Key, float]]:
    parts = read(hand)
    if weight is _UNWEIGHTED:
        return parts
    if not hasattr(weight, "__float__"):
        raise TypeError(f"the weight of {short_repr(hand)} must be a number, not {type_name(weight)}")
    if any(own != 1 for _, own in parts):
        raise RangeError(f"{short_repr(hand)} has a weight of its own, and is given another; keep one")
    try:
        number = float(weight)
    except (OverflowError, ValueError):
        number = float("nan")
    if not 0 <= number < float("inf"):
        raise RangeError(f"the weight of {short_repr(hand)} is {'negative' if number < 0 else 'not finite'}")
    return [(key, number) for key, _ in parts]
