"""Reads and checks cards by a game's rules: its deck, and how many a hand and the board have."""

from __future__ import annotations

from itertools import islice

from pulje._base.arguments import in_order
from pulje._base.errors import CardError, CountError, OptionError, error_context
from pulje._cards.card import NAMES
from pulje._cards.reading import read_written

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pulje._orders.specs import GameSpec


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
        raise CountError(f"a hand has {span(spec.hole)} {kind}, got {hole}", got=hole)
    if hole + board not in spec.total:
        whole = "a hand and the board have" if board else "a hand has"
        raise CountError(f"{whole} {span(spec.total)} cards, got {hole + board}", got=hole + board)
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
    with error_context("board"):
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
    with error_context(spec.name):
        shared = read_board(spec, board)
        # Beside a board, and in badugi, it matters which card has which suit.
        allow_suitless = allow_suitless and not shared and spec.high != "badugi"
        return _read_hole(spec, hole, shared, allow_suitless), shared


def read_deal(spec: GameSpec, holes: object, board: object) -> tuple[list[list[int]], list[int]]:
    """Every player's cards and the board, all from one deck."""
    with error_context(spec.name):
        if isinstance(holes, str):
            raise TypeError("hands must be a list of hands, not one string")
        shared = read_board(spec, board)
        check_board_size(spec, len(shared))
        hands: list[list[int]] = []
        holder: dict[int, int] = {}
        for seat, hole in enumerate(islice(in_order(holes, "hands must be a list of hands"), 53)):
            with error_context(f"hand {seat}"):
                hands.append(_read_hole(spec, hole, shared, allow_suitless=False))
            for card in hands[-1]:
                if holder.setdefault(card, seat) != seat:
                    raise CardError(f"duplicate card {NAMES[card]}, in hands {holder[card]} and {seat}")
        if not hands:
            raise CountError("there must be at least one hand")
        return hands, shared


def read_deal_so_far(
    spec: GameSpec, holes: object, board: object, dead: object
) -> tuple[list[list[int]], list[int], list[int]]:
    """Two hands or more, the board, and the cards that may come next."""
    if not spec.board_cards:
        raise OptionError(f"{spec.name} has no board, and so no outs")
    hands, shared = read_deal(spec, holes, board)
    if len(hands) < 2:
        raise CountError("outs are against other hands; give two or more")
    seen = {card for cards in (*hands, shared) for card in cards}
    with error_context("dead"):
        gone = [] if dead is None else read_from_deck(spec, dead)
        for card in gone:
            if card in seen:
                raise CardError(f"duplicate card {NAMES[card]}, which is also in a hand or on the board")
    return hands, shared, [card for card in spec.deck if card not in seen and card not in gone]
