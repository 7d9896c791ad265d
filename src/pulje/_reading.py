"""Reads and checks the cards that a caller gives.

The core takes plainly valid input by itself and sends everything else here, as the reference
does, so the two cannot word an error differently.
"""

from __future__ import annotations

from collections.abc import Mapping
from itertools import islice

from pulje._cards import NAMES, card_number
from pulje._errors import CardError, CountError, at, shown, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from pulje._specs import GameSpec


def iterate(items: object, expected: str) -> Iterator[object]:
    if type(items) is not list and type(items) is not tuple and isinstance(items, Mapping):
        raise TypeError(f"{expected}, not a {type_name(items)}, of which only the keys would be read")
    if not hasattr(items, "__iter__") and (not hasattr(items, "__getitem__") or hasattr(items, "dtype")):
        raise TypeError(f"{expected}, not {type_name(items)}")
    return iter(items)  # type: ignore[no-any-return, call-overload, unused-ignore]


def in_order(items: object, expected: str) -> Iterator[object]:
    """For a list that the result answers item by item."""
    if isinstance(items, set | frozenset):
        raise TypeError(f"{expected}, not a set, which has no order")
    return iterate(items, expected)


def distinct(cards: Iterable[int]) -> list[int]:
    """The cards as a list. An endless supply repeats itself by the 53rd, and so ends here."""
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
    from pulje._notation import is_bare_rank

    return "-".join(text.strip() for text in texts) if all(map(is_bare_rank, texts)) else None


def read_written(cards: object, *, allow_suitless: bool) -> tuple[list[int], bool]:
    """Any number of different cards, and whether their suits are stand-ins."""
    items = reusable(cards)
    text = items if isinstance(items, str) else _bare_ranks(items)
    if text is None:
        return distinct(map(card_number, items)), False
    from pulje._notation import read_text

    numbers, suitless = read_text(text)
    if suitless and not allow_suitless:
        raise CardError(
            f"{shown(text)} does not give each card a suit, and real cards are needed here; "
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
    with at("first hand"):
        first = read_hand(a)
    with at("second hand"):
        return first, read_hand(b)


def span(sizes: range) -> str:
    return str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"


def check_board_size(spec: GameSpec, board: int) -> None:
    if board not in spec.board:
        rule = f"the board has {span(spec.board)} cards" if spec.board[-1] else "the game has no board"
        raise CountError(f"{rule}, got {board}" + ("" if spec.board[-1] else " board cards"))


def check_sizes(spec: GameSpec, hole: int, board: int) -> None:
    check_board_size(spec, board)
    if spec.name and hole not in spec.hole:
        kind = "hole cards" if spec.board[-1] else "cards"
        raise CountError(f"a hand has {span(spec.hole)} {kind}, got {hole}")
    if hole + board not in spec.total:
        whole = "a hand and the board have" if board else "a hand has"
        raise CountError(f"{whole} {span(spec.total)} cards, got {hole + board}")
    if hole not in spec.hole:
        raise CountError("a hand has no cards of its own")


def read_from_deck(spec: GameSpec, cards: object, *, allow_suitless: bool = False) -> list[int]:
    numbers, suitless = read_written(cards, allow_suitless=allow_suitless)
    for card in numbers:
        if card not in spec.deck:
            name = f"a {NAMES[card][0]}" if suitless else NAMES[card]
            raise CardError(f"{name} is not in the {len(spec.deck)}-card deck")
    return numbers


def read_board(spec: GameSpec, board: object) -> list[int]:
    with at("board"):
        return [] if board is None else read_from_deck(spec, board)


def _read_hole(spec: GameSpec, hole: object, board: list[int], allow_suitless: bool) -> list[int]:
    cards = read_from_deck(spec, hole, allow_suitless=allow_suitless)
    check_sizes(spec, len(cards), len(board))
    for card in cards:
        if card in board:
            raise CardError(f"duplicate card {NAMES[card]}, in both the hand and the board")
    return cards


def read_holding(
    spec: GameSpec, hole: object, board: object, *, allow_suitless: bool = False
) -> tuple[list[int], list[int]]:
    """One player's cards and the board."""
    with at(spec.name):
        shared = read_board(spec, board)
        # Beside a board, and in badugi, it matters which card has which suit.
        allow_suitless = allow_suitless and not shared and spec.high != "badugi"
        return _read_hole(spec, hole, shared, allow_suitless), shared


def read_deal(spec: GameSpec, holes: object, board: object) -> tuple[list[list[int]], list[int]]:
    """Every player's cards and the board, all from one deck."""
    with at(spec.name):
        if isinstance(holes, str):
            raise TypeError("hands must be a list of hands, not one string")
        shared = read_board(spec, board)
        check_board_size(spec, len(shared))
        hands: list[list[int]] = []
        holder: dict[int, int] = {}
        for seat, hole in enumerate(islice(in_order(holes, "hands must be a list of hands"), 53)):
            with at(f"hand {seat}"):
                hands.append(_read_hole(spec, hole, shared, allow_suitless=False))
            for card in hands[-1]:
                if holder.setdefault(card, seat) != seat:
                    raise CardError(f"duplicate card {NAMES[card]}, in hands {holder[card]} and {seat}")
        if not hands:
            raise CountError("there must be at least one hand")
        return hands, shared
