"""A range: the two-card combinations that a player may hold, each with a weight."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Self, SupportsFloat, TypeAlias

from pulje._base.arguments import is_integer, iterate
from pulje._base.errors import CardError, CountError, RangeError, at, shown, type_name
from pulje._base.pickling import PICKLE_VERSION
from pulje._cards.annotations import Cards
from pulje._cards.card import DECK, Card
from pulje._cards.combinations import CARDS_OF, combination_index
from pulje._cards.reading import read_cards, reusable
from pulje._ranges.text import read_range
from pulje._ranges.writing import write_range

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

Hands: TypeAlias = "Range | str | Mapping[Any, SupportsFloat] | Iterable[Cards | tuple[Cards, SupportsFloat]]"

MAX_RANGE_ITEMS = 20_000
_UNWEIGHTED = object()


class Range:
    """Two-card combinations with weights: `Range("QQ+, AKs:0.5")`.

    It is made from text, from a mapping of hands to weights, or from an iterable of hands or of
    (hand, weight) pairs. It never changes, and equals any range with the same weights.

    Bad text or weights raise `RangeError`, and bad cards `CardError` or `CountError`, in any of its calls.
    """

    __module__ = "pulje"
    __slots__ = ("_weights",)
    _weights: dict[int, float]  # by the combination's index; all finite and above 0

    def __new__(cls, hands: Hands = "") -> Self:
        if isinstance(hands, Range):
            return cls._from_weights(hands._weights)
        weights = read_range(hands) if isinstance(hands, str) else _read_items(hands)
        if not all(weights.values()):
            weights = {key: weight for key, weight in weights.items() if weight}
        return cls._from_weights(weights)

    @classmethod
    def _from_weights(cls, weights: dict[int, float]) -> Self:
        self = object.__new__(cls)
        self._weights = weights
        return self

    @classmethod
    def from_array(cls, weights: ArrayLike) -> Self:
        """The range with these 1,326 weights, in the order of `pulje.solver.COMBOS`.

        Raises `CountError` for another shape, and `RangeError` for a weight that is negative or not finite.
        """
        from pulje._ranges.vectors import read_vector, weights_by_index  # NumPy is slow to start

        return cls._from_weights(weights_by_index(read_vector(weights, "weights")))

    def to_array(self) -> NDArray[np.float64]:
        """The weight of each of the 1,326 combinations, in the order of `pulje.solver.COMBOS`."""
        from pulje._ranges.vectors import vector_of

        return vector_of(self._weights)

    def weight(self, combination: Cards) -> float:
        """The weight of two cards, or 0 where the range lacks them."""
        return self._weights.get(_key(combination), 0.0)

    def without(self, cards: Cards) -> Self:
        """The combinations that hold none of these cards."""
        dead = set(read_cards(cards))
        return self._from_weights(
            {key: weight for key, weight in self._weights.items() if dead.isdisjoint(CARDS_OF[key])}
        )

    def union(self, other: Hands) -> Self:
        """The combinations of either range, each at the larger of its weights."""
        weights = dict(self._weights)
        for key, weight in Range(other)._weights.items():
            weights[key] = max(weight, weights.get(key, 0.0))
        return self._from_weights(weights)

    def intersection(self, other: Hands) -> Self:
        """The combinations of both ranges, each at the smaller of its weights."""
        theirs = Range(other)._weights
        return self._from_weights(
            {key: min(weight, theirs[key]) for key, weight in self._weights.items() if key in theirs}
        )

    def difference(self, other: Hands) -> Self:
        """What is left of each weight when the other range's is taken from it."""
        from fractions import Fraction

        weights = dict(self._weights)
        for key, taken in Range(other)._weights.items():
            held = weights.pop(key, 0.0)
            # As the weights are written: in floats, 1 - 0.7 - 0.3 would leave a crumb.
            if held > taken and (rest := float(Fraction(repr(held)) - Fraction(repr(taken)))):
                weights[key] = rest
        return self._from_weights(weights)

    def __or__(self, other: Range | str) -> Self:
        return self.union(other) if isinstance(other, Range | str) else NotImplemented

    def __and__(self, other: Range | str) -> Self:
        return self.intersection(other) if isinstance(other, Range | str) else NotImplemented

    def __sub__(self, other: Range | str) -> Self:
        return self.difference(other) if isinstance(other, Range | str) else NotImplemented

    def __len__(self) -> int:
        return len(self._weights)

    def __contains__(self, combination: Cards) -> bool:
        return _key(combination) in self._weights

    def __iter__(self) -> Iterator[tuple[tuple[Card, Card], float]]:
        """Each combination and its weight, from the highest cards down."""
        for key, weight in sorted(self._weights.items(), reverse=True):
            high, low = CARDS_OF[key]
            yield (DECK[high], DECK[low]), weight

    def __eq__(self, other: object) -> bool:
        return self._weights == other._weights if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self._weights.items()))

    def __str__(self) -> str:
        return write_range(self._weights)

    def __repr__(self) -> str:
        return f"Range({str(self)!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[()], tuple[int, str]]:
        return type(self), (), (PICKLE_VERSION, str(self))

    def __setstate__(self, state: object) -> None:
        match state:
            case (int(version), str(text)) if version == PICKLE_VERSION:
                self._weights = Range(text)._weights
            case _:
                raise RangeError("the pickled range is damaged, or comes from a later release of pulje")


def _key(combination: object) -> int:
    try:
        cards = read_cards(combination)
    except CardError as error:
        raise CardError(f"{error}; a combination is two cards, such as AhKh") from None
    if len(cards) != 2:
        raise CountError(f"a combination has two cards, got {len(cards)}")
    return combination_index(*cards)


def _read_items(hands: object) -> dict[int, float]:
    items = hands.items() if hasattr(hands, "items") else hands
    weights: dict[int, float] = {}
    for place, item in enumerate(iterate(items, "a range must be text, a mapping or an iterable of hands")):
        if place == MAX_RANGE_ITEMS:
            raise RangeError(f"a range may be made from {MAX_RANGE_ITEMS:,} items at most")
        with at(f"item {place}"):
            weights.update(_read_item(*(_with_weight(item) if items is hands else reusable(item))))
    return weights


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


def _read_item(hand: object, weight: object = _UNWEIGHTED) -> dict[int, float]:
    weights = read_range(hand) if isinstance(hand, str) else {_key(hand): 1.0}
    if weight is _UNWEIGHTED:
        return weights
    if not hasattr(weight, "__float__"):
        raise TypeError(f"the weight of {shown(hand)} must be a number, not {type_name(weight)}")
    if any(own != 1 for own in weights.values()):
        raise RangeError(f"{shown(hand)} has a weight of its own, and is given another; keep one")
    try:
        number = float(weight)
    except (OverflowError, ValueError):
        number = float("nan")
    if not 0 <= number < float("inf"):
        raise RangeError(f"the weight of {shown(hand)} is {'negative' if number < 0 else 'not finite'}")
    return dict.fromkeys(weights, number)
