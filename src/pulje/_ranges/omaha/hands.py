"""The hands of an Omaha range, as a set for each weight."""

from collections.abc import Iterable, Iterator
from functools import reduce
from heapq import merge
from itertools import groupby, repeat
from typing import NamedTuple

from pulje._base.errors import RangeError
from pulje._cards.card import NAMES, Card
from pulje._ranges._compiled import HandSet, matching
from pulje._ranges.omaha.patterns import NAMED, AnyOf, Pattern, Percentages, any_of
from pulje._ranges.omaha.text import MAX_NESTING, MAX_OMAHA_TEXT, Term
from pulje._ranges.terms import as_percentage
from pulje._ranges.two_cards import less

MAX_WEIGHTS = {4: 2000, 5: 200, 6: 25}  # by the cards in a hand: 70 MB of sets


class Selection(NamedTuple):
    """A set of hands, with text that selects just those.

    No short text can be found from a set alone, so every operation works on both.
    """

    hands: HandSet
    text: str  # empty once it has passed a limit, and could not be read back
    nesting: int = 0
    is_list: bool = False  # with a comma outside all brackets

    def grouped(self) -> "Selection":
        if not self.is_list:
            return self
        fits = self.text and self.nesting < MAX_NESTING
        return Selection(self.hands, f"({self.text})" if fits else "", self.nesting + 1)

    def union(self, other: "Selection") -> "Selection":
        hands = self.hands.union(other.hands)
        return _same(hands, self, other) or _joined(hands, self, ",", other)

    def intersection(self, other: "Selection") -> "Selection":
        hands = self.hands.intersection(other.hands)
        return _same(hands, self, other) or _joined(hands, self.grouped(), ":", other.grouped())

    def difference(self, other: "Selection") -> "Selection":
        hands = self.hands.difference(other.hands)
        is_one_row = not other.is_list and not any(mark in other.text for mark in ":!$")
        unwanted = other._replace(is_list=not is_one_row).grouped()
        return _same(hands, self) or _joined(hands, self.grouped(), "!", unwanted)

    def listed(self) -> "Selection":
        """With every hand named, where the limit allows that."""
        fits = len(self.hands) * (2 * self.hands.size + 1) <= MAX_OMAHA_TEXT
        names = ("".join([NAMES[card] for card in hand]) for hand in (self.hands if fits else ()))
        return Selection(self.hands, ",".join(names), 0, len(self.hands) > 1)


def _same(hands: HandSet, *parts: Selection) -> Selection | None:
    """Each part lies within the hands or around them, so its count tells."""
    return next((part for part in parts if len(part.hands) == len(hands)), None)


def _joined(hands: HandSet, one: Selection, mark: str, other: Selection) -> Selection:
    fits = one.text and other.text and len(one.text) + len(other.text) < MAX_OMAHA_TEXT
    text = f"{one.text}{mark}{other.text}" if fits else ""
    return Selection(hands, text, max(one.nesting, other.nesting), mark == ",")


def _hands_of(choice: AnyOf, size: int) -> HandSet:
    hands = matching(choice.rows, size)
    for chain in choice.chains:
        if isinstance(chain, Percentages):
            from pulje._ranges.omaha.order import best_hands  # NumPy is slow to start

            hands = hands.union(best_hands(chain))
            continue
        wanted, unwanted = chain
        kept = reduce(HandSet.intersection, (_hands_of(part, size) for part in wanted))
        if unwanted:
            kept = kept.difference(_hands_of(any_of(unwanted), size))
        hands = hands.union(kept)
    return hands


def of_terms(terms: list[Term], size: int) -> Selection:
    """The hands of any of them."""
    distinct = {term.text: term.hands for term in terms}
    nesting = max(term.nesting for term in terms)
    hands = _hands_of(any_of(distinct.values()), size)
    return Selection(hands, ",".join(distinct), nesting, len(distinct) > 1)


def holding_any(cards: list[int], size: int) -> Selection:
    hands = matching([(Pattern(sum(1 << card for card in cards), NAMED, NAMED),)], size)
    return Selection(hands, ",".join(NAMES[card] for card in cards), 0, len(cards) > 1)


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

    def without_percentages(self) -> "OmahaHands":
        """The same hands for the other Omaha game, in which a percentage would select others."""
        layers = {weight: part.listed() if "%" in part.text else part for weight, part in self.layers.items()}
        return OmahaHands(self.size, layers)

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
