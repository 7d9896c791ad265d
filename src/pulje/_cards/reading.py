"""Reads and checks the cards that a caller gives.

The core takes plainly valid input by itself and sends everything else here, as the reference
does, so the two cannot word an error differently.
"""

from collections.abc import Iterable
from itertools import islice
from typing import SupportsIndex, TypeAlias

from pulje._base.arguments import iterate
from pulje._base.errors import CardError, CountError, error_context, short_repr, type_name
from pulje._cards.card import NAMES, card_number

Cards: TypeAlias = str | Iterable[SupportsIndex | str]


def distinct(cards: Iterable[int]) -> list[int]:
    """The cards as a list. An endless iterator repeats a card by the 53rd, and so raises."""
    seen: list[int] = []
    for card in cards:
        if card in seen:
            raise CardError(f"duplicate card {NAMES[card]}")
        seen.append(card)
    return seen


def reusable(cards: object) -> str | list[object]:
    """The same cards, safe to read twice. No more than 52 can be different."""
    if isinstance(cards, str):
        return cards
    if getattr(cards, "ndim", 1) > 1:  # a DataFrame would give its column labels, which can pass for cards
        raise TypeError(f"cards must be one row, not a {type_name(cards)} of several dimensions")
    return list(islice(iterate(cards, "cards must be a string or an iterable of cards"), 53))


def _bare_ranks(items: list[object]) -> str | None:
    """A list such as ["Es", "Es", "Ko", "7", "6"] as one string."""
    texts = [item for item in items if isinstance(item, str) and item not in NAMES]
    if not texts or len(texts) < len(items):
        return None
    from pulje._cards.notation import is_bare_rank

    return "-".join(text.strip() for text in texts) if all(map(is_bare_rank, texts)) else None


def read_written(cards: object, *, allow_suitless: bool) -> tuple[list[int], bool]:
    """Any number of different cards, and whether their suits are stand-ins."""
    items = reusable(cards)
    text = items if isinstance(items, str) else _bare_ranks(items)
    if text is None:
        return distinct(map(card_number, items)), False
    from pulje._cards.notation import read_text

    numbers, suitless = read_text(text)
    if suitless and not allow_suitless:
        raise CardError(
            f"{short_repr(text)} does not give each card a suit, and real cards are needed here; "
            "write them like As Kd"
        )
    return distinct(numbers), suitless


def read_cards(cards: object, *, allow_suitless: bool = False) -> list[int]:
    """Any number of different cards. A hand without suits, where allowed, gets stand-in ones."""
    return read_written(cards, allow_suitless=allow_suitless)[0]


def read_hand(cards: object) -> list[int]:
    """Five to seven cards, to be ranked."""
    hand = read_cards(cards, allow_suitless=True)
    if not 5 <= len(hand) <= 7:
        raise CountError(f"a hand has 5 to 7 cards, got {len(hand)}")
    return hand


def read_two_hands(a: object, b: object) -> tuple[list[int], list[int]]:
    with error_context("first hand"):
        first = read_hand(a)
    with error_context("second hand"):
        return first, read_hand(b)
