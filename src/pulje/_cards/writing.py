"""Writes cards. The notation reads every style back."""

from pulje._base.arguments import choice
from pulje._cards.card import NAMES
from pulje._cards.reading import Cards, read_cards
from pulje._words import language
from pulje._words.table import Language

STYLES = ("plain", "symbols", "words")
SYMBOLS = "♣♦♥♠"


def write_card(card: int, style: str, words: Language) -> str:
    rank, suit = divmod(card, 4)
    return words.say(
        f"card.{style}",
        usual=NAMES[card],
        rank=words.ranks[rank],
        suit=words.suits[suit],
        symbol=SYMBOLS[suit],
    )


def format_cards(cards: Cards, /, style: str = "plain", lang: str = "en") -> str:
    """The cards as text, in the style "plain" (As), "symbols" (A♠) or "words" (ace of spades).

    Raises `CardError`, or `OptionError` for the style or the language.
    """
    words, style = language(lang), choice(style, "style", STYLES)
    return words.say(f"cards.{style}").join(write_card(card, style, words) for card in read_cards(cards))
