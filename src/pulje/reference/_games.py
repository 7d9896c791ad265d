"""The games."""

from collections.abc import Iterable
from typing import Any

from pulje._cards.card import Card
from pulje._cards.reading import Cards
from pulje._orders.specs import DescribedGame, find_spec
from pulje.reference._best import best_cards, best_seats, rank_holding, rank_rows


class Game(DescribedGame):
    """The twin of `pulje.Game`."""

    __module__ = "pulje.reference"
    __slots__ = ("_spec",)

    def __init__(
        self, name: str | DescribedGame, hole_cards: int | None = None, trips_beat_straight: bool = False
    ) -> None:
        self._spec = find_spec(name, hole_cards, trips_beat_straight)

    def rank(self, hole: Cards, board: Cards | None = None) -> Any:
        return rank_holding(self._spec, self._spec.high, hole, board)

    def rank_low(self, hole: Cards, board: Cards | None = None) -> Any:
        return rank_holding(self._spec, self._spec.order(low=True), hole, board)

    def best_five(self, hole: Cards, board: Cards | None = None) -> tuple[Card, ...]:
        return best_cards(self._spec, self._spec.high, hole, board)

    def best_low(self, hole: Cards, board: Cards | None = None) -> tuple[Card, ...] | None:
        return best_cards(self._spec, self._spec.order(low=True), hole, board) or None

    def winners(self, holes: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]:
        return best_seats(self._spec, self._spec.high, holes, board)

    def low_winners(self, holes: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]:
        return best_seats(self._spec, self._spec.order(low=True), holes, board)

    def rank_many(
        self,
        holes: Any,
        boards: object = None,
        *,
        pad: int | None = None,
        out: Any = None,
        threads: int | None = None,
    ) -> Any:
        return rank_rows(self._spec, self._spec.high, holes, boards, pad, out, threads)

    def rank_low_many(
        self,
        holes: Any,
        boards: object = None,
        *,
        pad: int | None = None,
        out: Any = None,
        threads: int | None = None,
    ) -> Any:
        return rank_rows(self._spec, self._spec.order(low=True), holes, boards, pad, out, threads)


def game(
    name: str | DescribedGame, *, hole_cards: int | None = None, trips_beat_straight: bool = False
) -> Game:
    """The game of this name. `hole_cards` is for the Omahas, and `trips_beat_straight` for short deck."""
    return Game(name, hole_cards, trips_beat_straight)
