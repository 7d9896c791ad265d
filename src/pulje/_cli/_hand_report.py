"""Ranks hands as `pulje rank` and `pulje compare` are asked to, and words the result."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any, NamedTuple

from pulje._base.errors import CountError, error_context
from pulje._cards.card import NAMES, RANKS
from pulje._cards.reading import read_written
from pulje._cli._console import Console
from pulje._cli._options import chosen_game
from pulje._core._compiled import Ranker, parse_cards
from pulje._orders.holdings import check_board_size, read_board
from pulje._orders.ranks import AnyRank, category_key, hand_phrase, marks
from pulje._orders.specs import ANY_HAND
from pulje._words import language
from pulje._words.table import Language

Fields = dict[str, object]


class BestHand(NamedTuple):
    """A rank and the cards that make it; no cards where the hand was written without suits."""

    rank: AnyRank
    cards: tuple[int, ...] | None

    def fields(self, words: Language) -> Fields:
        ranks = [RANKS[rank] for rank in self.rank._hand_class()[1]]
        cards = None if self.cards is None else [NAMES[card] for card in self.cards]
        return {**rank_fields(self.rank, words), "best_five": cards, "ranks": ranks}

    def shown(self, console: Console, words: Language) -> str:
        return marks(self.rank, words) if self.cards is None else console.cards(self.cards, words)


def rank_fields(rank: AnyRank, words: Language) -> Fields:
    name = hand_phrase("name", rank, words)
    return {"rank": int(rank), "category": category_key(rank), "description": name}


class HandReport:
    """The game, the board and the language that the options chose."""

    def __init__(self, arguments: Namespace) -> None:
        self.words = language(arguments.lang)
        self.spec = chosen_game(arguments) or ANY_HAND
        self.has_low = self.spec.low is not None
        self.board: list[int] | None = None
        self._split_at: int | None = arguments.hole_cards if self.spec.two_from_hole else None
        if arguments.board is not None:
            with error_context(self.spec.name):
                self.board = read_board(self.spec, arguments.board)
                check_board_size(self.spec, len(self.board))
        elif self.spec.board[-1] and not self.spec.two_from_hole:
            # Any five count, so the hand and the board may come as one.
            self.spec = self.spec._replace(hole=range(5, 8), board=range(1))
        self.ranker = Ranker(self.spec)
        self.board_in_hand = self.spec.two_from_hole and self.board is None

    def holding(self, text: str) -> tuple[str | tuple[int, ...], tuple[int, ...] | list[int] | None]:
        """The hole cards and the board."""
        if not self.board_in_hand:
            return text, self.board
        self.require_board()
        cards = parse_cards(text)
        return cards[: self._split_at], cards[self._split_at :]

    def require_board(self) -> None:
        if self.board_in_hand and self._split_at is None:
            raise CountError(
                f"{self.spec.name} needs a board: give --board, or give --hole-cards N "
                "where a hand is N hole cards and then the board"
            )

    def ranked(self, text: str) -> tuple[BestHand, BestHand | None]:
        """The hand, and in a high-low game its low if it has one."""
        hole, board = self.holding(text)
        high = self.ranker.rank(hole, board)
        low = self.ranker.rank_low(hole, board) if self.has_low else None
        if read_written(hole, allow_suitless=True)[1]:
            return BestHand(high, None), BestHand(low, None) if low else None
        best = BestHand(high, self.ranker.best_five(hole, board))
        return best, BestHand(low, self.ranker.best_low(hole, board)) if low else None

    def fields(self, high: Any, low: Any, of_one: Callable[..., Fields] = BestHand.fields) -> Fields:
        fields = of_one(high, self.words)
        return fields | {"low": of_one(low, self.words) if low else None} if self.has_low else fields

    def low_name(self, low: AnyRank | None) -> str:
        return hand_phrase("name", low, self.words) if low else self.words.say("label.no_low")
