"""What beats what. Each order gives a hand a score, and the higher score wins."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from pulje._orders.classes import Category
from pulje._orders.ranks import RANK_TYPES, AnyRank

Hand = Sequence[int]
Score = tuple[int, ...]
ACE, LOW_ACE = 14, 1


class ScoredHand(NamedTuple):
    score: Score
    cards: list[int]  # the most significant first


def ace_high(card: int) -> int:
    """The number on the card: 2 to 10, then 11 for the jack up to 14 for the ace."""
    return card // 4 + 2


def ace_low(card: int) -> int:
    return LOW_ACE if ace_high(card) == ACE else ace_high(card)


def by_significance(hand: Hand, value: Callable[[int], int]) -> list[int]:
    """Four of a kind before three, three before pairs, and else the higher card first."""
    counts = Counter(map(value, hand))
    return sorted(hand, key=lambda card: (-counts[value(card)], -value(card)))


MATCHES = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.PAIR,
    (1, 1, 1, 1, 1): Category.HIGH_CARD,
}


def matches(values: list[int]) -> Category:
    return MATCHES[tuple(Counter(values).values())]


def classify(hand: Hand, ace_below: int | None) -> tuple[Category, list[int], list[int]]:
    """The category, the values that break ties, and the cards. An ace may run below `ace_below`."""
    cards = by_significance(hand, ace_high)
    values = [ace_high(card) for card in cards]
    if matches(values) != Category.HIGH_CARD:
        return matches(values), values, cards
    if ace_below and values == [ACE, ace_below + 3, ace_below + 2, ace_below + 1, ace_below]:
        cards, values = [*cards[1:], cards[0]], [*values[1:], ace_below - 1]
    straight = values[0] - values[4] == 4
    flush = len({card % 4 for card in cards}) == 1
    if straight and flush:
        return Category.ROYAL_FLUSH if values[0] == ACE else Category.STRAIGHT_FLUSH, values, cards
    return Category.FLUSH if flush else Category.STRAIGHT if straight else Category.HIGH_CARD, values, cards


def standard(hand: Hand) -> ScoredHand:
    category, values, cards = classify(hand, ace_below=2)
    return ScoredHand((category, *values), cards)


def trading_places(category: Category, one: Category, other: Category) -> Category:
    return other if category == one else one if category == other else category


def short_deck(hand: Hand) -> ScoredHand:
    category, values, cards = classify(hand, ace_below=6)
    return ScoredHand((trading_places(category, Category.FLUSH, Category.FULL_HOUSE), *values), cards)


def short_deck_trips(hand: Hand) -> ScoredHand:
    (place, *values), cards = short_deck(hand)
    return ScoredHand(
        (trading_places(Category(place), Category.THREE_OF_A_KIND, Category.STRAIGHT), *values), cards
    )


def lowest_wins(*numbers: int) -> Score:
    return tuple(-number for number in numbers)


def ace_to_five(hand: Hand) -> ScoredHand:
    cards = by_significance(hand, ace_low)
    values = [ace_low(card) for card in cards]
    return ScoredHand(lowest_wins(matches(values), *values), cards)


def eight_or_better(hand: Hand) -> ScoredHand | None:
    values = {ace_low(card) for card in hand}
    return ace_to_five(hand) if len(values) == 5 and max(values) <= 8 else None


def deuce_to_seven(hand: Hand) -> ScoredHand:
    category, values, cards = classify(hand, ace_below=None)
    return ScoredHand(lowest_wins(category, *values), cards)


def badugi(hand: Hand) -> ScoredHand | None:
    """Only cards that share no rank and no suit count. More cards win, and then lower ones."""
    if not len(hand) == len({ace_low(card) for card in hand}) == len({card % 4 for card in hand}):
        return None
    cards = by_significance(hand, ace_low)
    return ScoredHand((len(cards), *lowest_wins(*map(ace_low, cards))), cards)


SCORERS: dict[str, Callable[[Hand], ScoredHand | None]] = {
    "standard": standard,
    "short-deck": short_deck,
    "short-deck-trips": short_deck_trips,
    "ace-to-five": ace_to_five,
    "eight-or-better": eight_or_better,
    "deuce-to-seven": deuce_to_seven,
    "badugi": badugi,
}


def hands_of_every_kind(order: str) -> Iterator[Hand]:
    if order == "badugi":
        for size in range(1, 5):
            for ranks in combinations(range(13), size):
                yield [4 * rank + suit for suit, rank in enumerate(ranks)]
        return
    for ranks in combinations_with_replacement(range(4 if order.startswith("short-deck") else 0, 13), 5):
        if len(set(ranks)) > 1:
            yield [4 * rank + place % 4 for place, rank in enumerate(ranks)]
        if len(set(ranks)) == 5:
            yield [4 * rank for rank in ranks]


@cache
def numbering(order: str) -> dict[Score, AnyRank]:
    """A rank is a score's place among all the scores there are."""
    if order == "eight-or-better":
        return numbering("ace-to-five")
    scores = {scored.score for hand in hands_of_every_kind(order) if (scored := SCORERS[order](hand))}
    return {score: RANK_TYPES[order](number) for number, score in enumerate(sorted(scores), 1)}
