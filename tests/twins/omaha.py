"""Whether a hand is in an Omaha range, by trying every way to give its cards to the patterns."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import combinations, permutations

from pulje._ranges.omaha.patterns import ANY, NAMED, AnyOf, Chain, Percentages, Row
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


def class_of(hand: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(sorted(tuple(sorted(card // 4 for card in hand if card % 4 == suit)) for suit in range(4)))


@cache
def better_hands(game: str) -> dict[tuple[tuple[int, ...], ...], int]:
    """By class, how many hands come before it."""
    order, counts, total = (files("pulje._ranges.omaha") / f"{game}.order").read_bytes(), {}, 0
    for start in range(0, len(order), 4):
        suits = class_of(order[start : start + 4])
        counts[suits], total = total, total + len(set(permutations(suits)))
    return counts


def holds(part: Chain | Percentages, hand: Sequence[int]) -> bool:
    if isinstance(part, Percentages):
        return part.least <= 100 * better_hands(part.game)[class_of(hand)] / 270_725 < part.most
    return all(matches(one, hand) for one in part.wanted) and not any(
        matches(one, hand) for one in part.unwanted
    )


def matches(choice: AnyOf, hand: Sequence[int]) -> bool:
    return any(fit(row, cards) for row in choice.rows for cards in permutations(hand, len(row))) or any(
        holds(part, hand) for part in choice.chains
    )


def weight_of(terms: list[Term], hand: Sequence[int]) -> float:
    """The last weight counts."""
    return next((term.weight for term in reversed(terms) if matches(term.hands, hand)), 0.0)
