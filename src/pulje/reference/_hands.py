"""The ranking calls: first those that name no game, then the games."""

from collections.abc import Iterable
from typing import Any, cast

from pulje._base.threads import check_threads
from pulje._cards.card import Card
from pulje._cards.reading import Cards, read_cards, read_hand, read_two_hands
from pulje._orders.holdings import read_deal, read_holding
from pulje._orders.ranks import Rank
from pulje._orders.specs import ANY_HAND, DescribedGame, find_spec
from pulje._orders.wording import explain_in_game, explain_with
from pulje.reference._best import best_cards, best_rank, rank_rows, winning_seats
from pulje.reference._orders import numbering


def parse_cards(cards: Cards, /) -> tuple[Card, ...]:
    """The cards as a tuple of `Card`, in the order given. A card may come only once."""
    return tuple(map(Card, read_cards(cards)))


def rank(cards: Cards, /) -> Rank:
    """The rank of the best five of 5 to 7 cards: 1 to 7462, and higher wins."""
    return cast(Rank, best_rank(ANY_HAND, "standard", read_hand(cards), []))


def compare(a: Cards, b: Cards, /) -> int:
    """1 if hand `a` wins, -1 if `b` does, and 0 for a tie. The two may share cards."""
    first, second = map(rank, read_two_hands(a, b))
    return (first > second) - (first < second)


def explain(a: Cards, b: Cards, /, lang: str = "en") -> str:
    """One sentence on who wins, and which card decides. The two hands may share cards."""
    return explain_with(rank, a, b, lang)


def best_five(cards: Cards, /) -> tuple[Card, ...]:
    """The five of 5 to 7 cards that make the hand, the most significant first."""
    return best_cards(ANY_HAND, "standard", cards, None)


def winners(hands: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]:
    """The indices of the hands that share the pot. All cards come from one deck."""
    return winning_seats(ANY_HAND, "standard", *read_deal(ANY_HAND, hands, board))


def rank_many(
    hands: Any, board: object = None, *, pad: int | None = None, out: Any = None, threads: int | None = None
) -> Any:
    """The rank of each row."""
    from pulje._ranking.arrays import ANY_ROW

    return rank_rows(ANY_ROW, "standard", hands, board, pad, out, threads)


def compare_many(a: Any, b: Any, *, pad: int | None = None, threads: int | None = None) -> Any:
    """`compare`, row by row."""
    import numpy as np

    from pulje._ranking.arrays import read_pad, read_two_rows, two_sides

    check_threads(threads)
    first, second = two_sides(a, b, read_cards, read_pad(pad))
    results = np.empty(first[0].shape, np.int8)
    results.flat[:] = [compare(*read_two_rows(first, second, row)) for row in range(results.size)]
    return results


def category_many(ranks: Any) -> Any:
    """The category of each rank."""
    import numpy as np

    from pulje._ranking.arrays import read_ranks

    by_rank = {rank: score[0] for score, rank in numbering("standard").items()}
    array = read_ranks(ranks)
    return np.array([by_rank[rank] for rank in array.flat], np.uint8).reshape(array.shape)


class Game(DescribedGame):
    """The twin of `pulje.Game`."""

    __slots__ = ("_spec",)

    def __init__(
        self, name: str | DescribedGame, hole_cards: int | None = None, trips_beat_straight: bool = False
    ) -> None:
        self._spec = find_spec(name, hole_cards, trips_beat_straight)

    def rank(self, hole: Cards, board: Cards | None = None) -> Any:
        spec = self._spec
        return best_rank(spec, spec.high, *read_holding(spec, hole, board, allow_suitless=True))

    def rank_low(self, hole: Cards, board: Cards | None = None) -> Any:
        spec = self._spec
        return best_rank(spec, spec.order(low=True), *read_holding(spec, hole, board, allow_suitless=True))

    def best_five(self, hole: Cards, board: Cards | None = None) -> tuple[Card, ...]:
        return best_cards(self._spec, self._spec.high, hole, board)

    def best_low(self, hole: Cards, board: Cards | None = None) -> tuple[Card, ...] | None:
        return best_cards(self._spec, self._spec.order(low=True), hole, board) or None

    def winners(self, holes: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]:
        return winning_seats(self._spec, self._spec.high, *read_deal(self._spec, holes, board))

    def low_winners(self, holes: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]:
        return winning_seats(self._spec, self._spec.order(low=True), *read_deal(self._spec, holes, board))

    def explain(self, a: Cards, b: Cards, board: Cards | None = None, *, lang: str = "en") -> str:
        return explain_in_game(self, a, b, board, lang)

    def rank_many(
        self, holes: Any, boards: Any = None, *, pad: Any = None, out: Any = None, threads: int | None = None
    ) -> Any:
        return rank_rows(self._spec, self._spec.high, holes, boards, pad, out, threads)

    def rank_low_many(
        self, holes: Any, boards: Any = None, *, pad: Any = None, out: Any = None, threads: int | None = None
    ) -> Any:
        return rank_rows(self._spec, self._spec.order(low=True), holes, boards, pad, out, threads)


def game(
    name: str | DescribedGame, *, hole_cards: int | None = None, trips_beat_straight: bool = False
) -> Game:
    """The game of this name. `hole_cards` is for the Omahas, and `trips_beat_straight` for short deck."""
    return Game(name, hole_cards, trips_beat_straight)
