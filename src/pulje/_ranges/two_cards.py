"""The hands of a range in hold'em and short deck."""

from collections.abc import Iterator
from functools import cache

from pulje._base.errors import CardError, RangeError, short_repr
from pulje._cards.card import CARDS_OF, DECK, NAMES, Card, combination_index
from pulje._ranges.terms import named_combinations, write_range
from pulje._ranges.text import read_terms, weights_of


def read_in_deck(text: str, deck: range) -> dict[int, float]:
    """Text that names a card which the deck lacks was likely meant for another game."""
    terms = read_terms(text)
    weights = weights_of(terms)
    if deck.start and sum(map(bool, weights.values())) < len(CARDS_OF):  # all say "any two cards" in any deck
        for term in terms:
            if term.endswith("%"):
                raise RangeError(f"{short_repr(term)} follows the order of hold'em's hands; list them")
        named = [key for term in terms for key in named_combinations(term)]
        card = min((CARDS_OF[key][1] for key in named if weights[key]), default=51)
        if card not in deck:
            raise CardError(f"the range holds {NAMES[card]}, which is not in the {len(deck)}-card deck")
    return weights


def less(held: float, taken: float) -> float:
    """What is left, or 0. In floats, 1 - 0.7 - 0.3 would leave 6e-17."""
    if held <= taken:
        return 0.0
    from fractions import Fraction

    return float(Fraction(repr(held)) - Fraction(repr(taken)))


@cache
def _combinations_with(card: int) -> tuple[int, ...]:
    return tuple(combination_index(card, other) for other in range(52) if other != card)


class TwoCardHands:
    __slots__ = ("weights",)
    size = 2

    def __init__(self, weights: dict[int, float]) -> None:
        self.weights = weights  # by the combination's index; all finite and above 0

    def weight(self, cards: list[int]) -> float:
        return self.weights.get(combination_index(*cards), 0.0)

    def without(self, cards: list[int]) -> "TwoCardHands":
        weights = dict(self.weights)
        for card in cards:
            for key in weights.keys() & _combinations_with(card):
                del weights[key]
        return TwoCardHands(weights)

    live = without  # as in Omaha, where it is the quicker of the two

    def union(self, other: "TwoCardHands") -> "TwoCardHands":
        larger = {key: weight for key, weight in other.weights.items() if weight > self.weights.get(key, 0.0)}
        return TwoCardHands(self.weights | larger)

    def intersection(self, other: "TwoCardHands") -> "TwoCardHands":
        theirs = other.weights
        return TwoCardHands(
            {key: min(weight, theirs[key]) for key, weight in self.weights.items() if key in theirs}
        )

    def difference(self, other: "TwoCardHands") -> "TwoCardHands":
        weights = dict(self.weights)
        for key, taken in other.weights.items():
            if rest := less(weights.pop(key, 0.0), taken):
                weights[key] = rest
        return TwoCardHands(weights)

    def __len__(self) -> int:
        return len(self.weights)

    def __iter__(self) -> Iterator[tuple[tuple[Card, ...], float]]:
        for key, weight in sorted(self.weights.items(), reverse=True):
            high, low = CARDS_OF[key]
            yield (DECK[high], DECK[low]), weight

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TwoCardHands) and self.weights == other.weights

    def __hash__(self) -> int:
        return hash(frozenset(self.weights.items()))

    def __str__(self) -> str:
        return write_range(self.weights)
