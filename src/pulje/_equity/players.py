"""Reads one player of an equity call: cards, a range or "random"."""

import re
from collections.abc import Mapping

from pulje._base.errors import CardError, CountError, PokerError, RangeError, short_repr, type_name
from pulje._base.limits import COMBINATIONS
from pulje._cards.card import BY_NAME, NAMES
from pulje._cards.reading import reusable
from pulje._orders.holdings import read_from_deck, span
from pulje._orders.specs import GameSpec, find_spec
from pulje._ranges.range import Range

# What the core reads as one or two cards. A range would hold the same, but cards are quicker.
_PLAIN_HAND = re.compile(r"[ ,]*(?:(?:[2-9TJQKA]|10)[cdhs][ ,]*){1,2}", re.IGNORECASE | re.ASCII)
_MARKS_OF_OMAHA = re.compile(r"[*$!@%]|^[2-9TJQKA]+$")  # which no text of cards has
_RANK, _SUIT = "(?:[2-9TJQKA]|10)", "[cdhs♣♦♥♠♧♢♡♤]\ufe0f?"
# A range would hold the same hands, but as cards they say how many a hand has, and are quicker.
_ROW_OF_CARDS = re.compile(rf"(?:{_RANK}{_SUIT} *)+", re.IGNORECASE)
_TWO_SUITS = re.compile(r"[cdhs]{2}")  # and no Danish queen


def has_two_cards(spec: GameSpec) -> bool:
    return spec.hole_cards == 2


def read_known(spec: GameSpec, cards: object) -> list[int]:
    if type(cards) is str and len(cards) <= 14:  # the usual notation, without the cost of the full reader
        numbers = [BY_NAME.get(cards[start : start + 2], -1) for start in range(0, len(cards), 2)]
        if len({*numbers}) == len(numbers) and min(numbers, default=51) >= spec.deck.start:
            return numbers
    return [] if cards is None else read_from_deck(spec, cards)


def owners_of(parts: dict[str, list[int]]) -> dict[int, str]:
    owners: dict[int, str] = {}
    for part, cards in parts.items():
        for card in cards:
            if owners.setdefault(card, part) != part:
                raise CardError(f"duplicate card {NAMES[card]}, in {owners[card]} and {part}")
    return owners


def _is_range(text: str) -> bool:
    try:
        return bool(Range(text))
    except PokerError:
        return False


def _is_cards(text: str) -> bool:
    """With suits, and whether or not they make a hand."""
    from pulje._cards.notation import read_text  # slow to start

    try:
        return not read_text(text).suitless
    except PokerError:
        return False


def _is_omaha_hand(text: str) -> bool:
    """Whether it is cards even if it is a valid range: one row of them, or a list of single ones."""
    if _ROW_OF_CARDS.fullmatch(inner := text.strip().strip("[](),; ")):
        return True
    items = [item for part in re.split(r"[,;\n\r]", inner) if (item := part.strip())]
    if len(items) < 2 or any(map(_TWO_SUITS.fullmatch, items)) or not _is_cards(text):
        return False
    from pulje._cards.notation import read_text  # slow to start

    return all(_is_cards(item) and len(read_text(item).cards) == 1 for item in items)


def _read_text(spec: GameSpec, text: str) -> list[int] | Range | str:
    """In Omaha, text that may be a range comes back. What it is depends on the others' hands."""
    if len(text) < 100 and text.strip().lower() == "random":
        return []
    if spec.two_from_hole:
        is_hand = not text.strip() or (not _MARKS_OF_OMAHA.search(text) and _is_omaha_hand(text))
        return _read_hand(spec, text) if is_hand else text
    if not has_two_cards(spec):
        try:
            return _read_hand(spec, text)
        except CardError:
            if _is_range(text.replace("x", "")[:100]) and not _PLAIN_HAND.fullmatch(text):  # as in AAxx
                raise RangeError(_no_ranges(short_repr(text))) from None
            raise
    if _PLAIN_HAND.fullmatch(text) or not text.strip():
        return _read_hand(spec, text)
    try:
        return Range._read(text, spec)
    except RangeError:
        if not _is_cards(text):
            raise
    return _read_hand(spec, text)


def hand_or_text(spec: GameSpec, text: str, hole_size: int) -> list[int] | str:
    """Omaha text is a hand in any other notation only where it is no valid range."""
    if _MARKS_OF_OMAHA.search(text) or not _is_cards(text):
        return text
    try:
        Range._read(text, find_spec(spec, hole_size))
    except RangeError:
        return _read_hand(spec, text)
    return text


def _no_ranges(what: str) -> str:
    return f"{what} is a range, and those are for the games with a board; give cards, or random"


def _read_hand(spec: GameSpec, cards: object) -> list[int]:
    """None stands for a card that is not known, as in a seat's view of a play."""
    given = reusable(cards)
    hand = read_known(spec, given if isinstance(given, str) else [card for card in given if card is not None])
    size = len(hand if isinstance(given, str) else given)
    if not size:
        raise CountError("no cards are given; write random for a hand that is not known")
    if size > spec.hole[-1]:
        fault = f"a hand has {spec.hole[-1]} cards at most in {spec.name}, got {size}"
        if not has_two_cards(spec):
            raise CountError(fault)
        raise CountError(f"{fault}; is it a board, or a hand of another game?", code="long-hand", fault=fault)
    return hand


def as_given(player: object) -> str | list[object] | Range:
    if player is None or isinstance(player, Mapping):
        hint = "" if player is None else "; for hands and their weights, give Range(...)"
        raise TypeError(f"a player must be cards, a range or 'random', not {type_name(player)}{hint}")
    if getattr(player, "shape", None) == (COMBINATIONS,):
        raise TypeError("a player must be cards or a range; for a vector, give Range.from_array(...)")
    return player if isinstance(player, Range) else reusable(player)


def read_player(spec: GameSpec, player: str | list[object] | Range) -> list[int] | Range | str:
    if isinstance(player, str):
        return _read_text(spec, player)
    if not isinstance(player, Range):
        try:
            return _read_hand(spec, player)
        except CardError as error:
            if has_two_cards(spec) and any(isinstance(item, str) and _is_range(item) for item in player):
                raise CardError(f"{error}; for a range of several hands, give Range(...)") from None
            raise
    if not spec.board_cards:
        raise RangeError(_no_ranges("this"))
    if (size := player._hands.size) not in spec.hole:
        hint = "; make it with Range(..., game=...)"
        raise CountError(f"the range has hands of {size} cards, and {spec.name} has {span(spec.hole)}{hint}")
    return player
