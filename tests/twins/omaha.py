"""Whether a hand is in an Omaha range, by trying every way to give its cards to the patterns."""

from collections.abc import Sequence
from itertools import combinations, permutations

from pulje._ranges.omaha.patterns import ANY, NAMED, AnyOf, Row
from pulje._ranges.omaha.text import Term


def agree(one: int, other: int, alike: bool) -> bool:
    """One variable is one rank or suit. It differs from other variables, and from those that are named."""
    if ANY in (one, other) or one == other == NAMED:
        return True
    return alike == (one == other)


def fit(row: Row, cards: Sequence[int]) -> bool:
    given = list(zip(row, cards, strict=True))
    return all(pattern.cards >> card & 1 for pattern, card in given) and all(
        agree(one.rank, other.rank, a // 4 == b // 4)
        and agree(one.suit, other.suit, a % 4 == b % 4)
        and not (0 != one.braces == other.braces and a // 4 == b // 4)
        for (one, a), (other, b) in combinations(given, 2)
    )


def matches(choice: AnyOf, hand: Sequence[int]) -> bool:
    return any(fit(row, cards) for row in choice.rows for cards in permutations(hand, len(row))) or any(
        all(matches(part, hand) for part in wanted) and not any(matches(part, hand) for part in unwanted)
        for wanted, unwanted in choice.chains
    )


def weight_of(terms: list[Term], hand: Sequence[int]) -> float:
    """The last weight counts."""
    return next((term.weight for term in reversed(terms) if matches(term.hands, hand)), 0.0)
