"""The hands of an Omaha range, as a set for each weight."""

from collections.abc import Iterable, Iterator
from functools import reduce
from heapq import merge
from itertools import groupby, repeat

from pulje._base.errors import RangeError
from pulje._cards.card import Card
from pulje._ranges._compiled import HandSet
from pulje._ranges.omaha.selection import Selection, holding_any, of_terms
from pulje._ranges.omaha.text import MAX_OMAHA_TEXT, Term
from pulje._ranges.weights import as_percentage, less

MAX_WEIGHTS = {4: 2000, 5: 200, 6: 25}  # by the cards in a hand: 70 MB of sets
Layers = dict[float, Selection]  # no hand is in two


def _check_weights(count: int, size: int) -> None:
    if count > MAX_WEIGHTS[size]:
        raise RangeError(f"a range of {size} cards has {MAX_WEIGHTS[size]:,} different weights at most")


def _add(layers: Layers, weight: float, selection: Selection) -> None:
    if weight and selection.hands:
        layers[weight] = layers[weight].union(selection) if weight in layers else selection
        _check_weights(len(layers), selection.hands.size)


def _overlaid(parts: Iterable[tuple[float, Selection]], size: int) -> Layers:
    """The last weight counts."""
    layers: Layers = {}
    covered = HandSet(size)
    for weight, selection in parts:
        before, covered = len(covered), covered.union(selection.hands)
        if len(covered) < before + len(selection.hands):
            for other in [other for other in layers if other != weight]:
                _add(layers, other, layers.pop(other).difference(selection))
        _add(layers, weight, selection)
    return layers


def _written(layers: Layers) -> str:
    """Empty if it could not be read back."""
    parts = [
        (weight, selection if weight == 1 else selection.grouped()) for weight, selection in layers.items()
    ]
    # With a space, so that no weight runs into the digits of the next term.
    text = ", ".join(
        part.text + ("" if weight == 1 else f"@{as_percentage(weight)}") for weight, part in parts
    )
    return text if all(part.text for _, part in parts) and len(text) <= MAX_OMAHA_TEXT else ""


class WeightedSets:
    """Hands by their weights, the heaviest first."""

    def __init__(self, size: int, sets: dict[float, HandSet]) -> None:
        self.size, self.sets = size, sets

    def weight(self, cards: list[int]) -> float:
        return next((weight for weight, hands in self.sets.items() if hands.holds(cards)), 0.0)

    def live(self, known: list[int]) -> "WeightedSets":
        """`without`, where no text is needed."""
        gone = holding_any(known, self.size).hands if known else None
        left = {weight: hands.difference(gone) if gone else hands for weight, hands in self.sets.items()}
        return WeightedSets(self.size, {weight: hands for weight, hands in left.items() if hands})

    def __len__(self) -> int:
        return sum(map(len, self.sets.values()))

    def __iter__(self) -> Iterator[tuple[tuple[Card, ...], float]]:
        return merge(*(zip(hands, repeat(weight)) for weight, hands in self.sets.items()), reverse=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WeightedSets) and (self.size, self.sets) == (other.size, other.sets)

    def __hash__(self) -> int:
        return hash(tuple(self.sets.items()))


class OmahaHands(WeightedSets):
    """With their text, and the calls of `TwoCardHands`."""

    def __init__(self, size: int, layers: Layers) -> None:
        self.layers = dict(sorted(layers.items(), reverse=True))
        super().__init__(size, {weight: selection.hands for weight, selection in self.layers.items()})
        self.text = _written(self.layers)
        if layers and not self.text:
            self.layers = {weight: selection.listed() for weight, selection in self.layers.items()}
            self.text = _written(self.layers)
            if not self.text:
                raise RangeError(
                    "the result could not be written within the limits of a range's text; "
                    "make it in fewer steps"
                )

    @classmethod
    def of_terms(cls, terms: list[Term], size: int) -> "OmahaHands":
        by_weight: dict[float, list[Term]] = {}
        for term in terms:
            by_weight.setdefault(term.weight, []).append(term)
        _check_weights(len(by_weight.keys() - {0}), size)
        runs = [(weight, list(run)) for weight, run in groupby(terms, lambda term: term.weight)]
        if len(runs) > 2 * len(by_weight):
            # A solver's list changes weight at every hand. If none comes twice, the order does not matter.
            layers = {weight: of_terms(group, size) for weight, group in by_weight.items()}
            sets = [selection.hands for selection in layers.values()]
            if sum(map(len, sets)) == len(reduce(HandSet.union, sets)):
                return cls(size, {weight: part for weight, part in layers.items() if weight and part.hands})
            del layers, sets
        return cls(size, _overlaid(((weight, of_terms(run, size)) for weight, run in runs), size))

    def _less(self, unwanted: Selection) -> Layers:
        layers: Layers = {}
        for weight, selection in self.layers.items():
            _add(layers, weight, selection.difference(unwanted))
        return layers

    def without(self, cards: list[int]) -> "OmahaHands":
        return OmahaHands(self.size, self._less(holding_any(cards, self.size))) if cards else self

    def union(self, other: "OmahaHands") -> "OmahaHands":
        parts = sorted([*self.layers.items(), *other.layers.items()], key=lambda part: part[0])
        return OmahaHands(self.size, _overlaid(parts, self.size))

    def _overlaps(self, other: "OmahaHands") -> Iterator[tuple[float, float, Selection]]:
        for weight, mine in self.layers.items():
            for other_weight, theirs in other.layers.items():
                yield weight, other_weight, mine.intersection(theirs)

    def intersection(self, other: "OmahaHands") -> "OmahaHands":
        layers: Layers = {}
        for weight, other_weight, both in self._overlaps(other):
            _add(layers, min(weight, other_weight), both)
        return OmahaHands(self.size, layers)

    def difference(self, other: "OmahaHands") -> "OmahaHands":
        if not other.layers:
            return self
        layers = self._less(reduce(Selection.union, other.layers.values()))
        for weight, taken, both in self._overlaps(other):
            _add(layers, less(weight, taken), both)
        return OmahaHands(self.size, layers)

    def __str__(self) -> str:
        return self.text
