"""How cards and two-card combinations are numbered and named. A card is the int `4 * rank + suit`."""

from __future__ import annotations

from pulje._base.arguments import integer, is_integer
from pulje._base.errors import CardError, short_repr, type_name
from pulje._cards import NAMES as NAMES
from pulje._cards import RANKS as RANKS
from pulje._cards import SUITS as SUITS

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import SupportsIndex

BY_NAME = {name: card for card, name in enumerate(NAMES)}
CARDS_OF = tuple((high, low) for high in range(52) for low in range(high))  # by a combination's index


def combination_index(one: int, other: int) -> int:
    high, low = (one, other) if one > other else (other, one)
    return high * (high - 1) // 2 + low


class Card(int):
    """One of the 52 cards, from its number or its name: `Card(51)`, `Card("As")`. Raises `CardError`."""

    __module__ = "pulje"
    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> Card:
        number = card_number(card)
        return DECK[number] if cls is Card else int.__new__(cls, number)

    @property
    def rank(self) -> int:
        """0 (deuce) to 12 (ace)."""
        return self >> 2

    @property
    def suit(self) -> int:
        """0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    def __str__(self) -> str:
        return NAMES[self]

    def __repr__(self) -> str:
        return f"Card({NAMES[self]!r})"

    def __reduce__(self) -> tuple[type[Card], tuple[int]]:
        return type(self), (int(self),)


DECK = tuple(int.__new__(Card, number) for number in range(52))


def card_number(card: object) -> int:
    """One card, given as an integer or as text."""
    if isinstance(card, str):
        if card in BY_NAME:
            return BY_NAME[card]
        from pulje._cards.notation import read_card

        return read_card(card)
    if not is_integer(card):
        raise TypeError(f"a card must be an integer or a string, not {type_name(card)}")
    number = integer(card, "a card")
    if not 0 <= number < 52:
        raise CardError(f"card index {short_repr(number)} is outside 0-51")
    return number
