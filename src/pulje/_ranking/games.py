"""The games, on the compiled core."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING, Self

from pulje._cards.card import DECK, Card
from pulje._cards.reading import Cards
from pulje._core._compiled import Ranker, rank
from pulje._orders.holdings import read_deal_so_far
from pulje._orders.specs import ANY_HAND, DescribedGame, GameSpec, find_spec

if TYPE_CHECKING:
    from pulje._ranking.arrays import Hands, Ranks


_ANY_HAND = Ranker(ANY_HAND)


class Game(Ranker, DescribedGame):
    """Ranks hands by one game's rules. `pulje.game` gives one."""

    __module__ = "pulje"
    __slots__ = ()
    __reduce__ = DescribedGame.__reduce__

    def __new__(
        cls, name: str | Game, hole_cards: int | None = None, trips_beat_straight: bool = False
    ) -> Self:
        return Ranker.__new__(cls, find_spec(name, hole_cards, trips_beat_straight))

    def explain(self, a: Cards, b: Cards, board: Cards | None = None, *, lang: str = "en") -> str:
        """One sentence on who wins and why; in a high-low game, one more on the low half.

        Raises `CardError`, `CountError`, or `OptionError` for the language.
        """
        from pulje._orders.wording import explain_in_game

        return explain_in_game(self, a, b, board, lang)

    def rank_many(
        self,
        holes: Hands,
        boards: object = None,
        *,
        pad: int | None = None,
        out: Ranks | None = None,
        threads: int | None = None,
    ) -> Ranks:
        """The rank of each row of `holes`. `boards` has a row for each, or is one board for all.

        Raises as `pulje.rank_many` does.
        """
        return _rank_rows()(self, holes, boards, False, pad, out, threads)

    def rank_low_many(
        self,
        holes: Hands,
        boards: object = None,
        *,
        pad: int | None = None,
        out: Ranks | None = None,
        threads: int | None = None,
    ) -> Ranks:
        """Like `rank_many`, for the low half: 0 where no low qualifies."""
        return _rank_rows()(self, holes, boards, True, pad, out, threads)


@cache
def _rank_rows() -> Callable[..., Ranks]:
    from pulje._ranking.batch import rank_rows  # it loads NumPy

    return rank_rows


@cache
def game_of(spec: GameSpec) -> Game:
    return Game(spec.name, *spec.options)


def game(name: str | Game, *, hole_cards: int | None = None, trips_beat_straight: bool = False) -> Game:
    """The game of this name. `hole_cards` is for the Omahas, and `trips_beat_straight` for short deck.

    Raises `OptionError`.
    """
    return game_of(find_spec(name, hole_cards, trips_beat_straight))


def best_five(cards: Cards, /) -> tuple[Card, ...]:
    """The five of 5 to 7 cards that make the hand, the most significant first.

    Raises `CardError` or `CountError`.
    """
    return _ANY_HAND.best_five(cards)


def winners(hands: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]:
    """The indices of the hands that share the pot. All cards come from one deck.

    Raises `CardError` or `CountError`.
    """
    return _ANY_HAND.winners(hands, board)


def explain(a: Cards, b: Cards, /, lang: str = "en") -> str:
    """One sentence on who wins, and which card decides. The two hands may share cards.

    Raises `CardError`, `CountError`, or `OptionError` for the language.
    """
    from pulje._orders.wording import explain_with

    return explain_with(rank, a, b, lang)


def leader(game: Game, hands: list[list[int]], board: list[int]) -> int | None:
    """The one hand that would take the most, were the pot shared out now."""
    high = game.winners(hands, board)
    low = (game.has_low and game.low_winners(hands, board)) or high
    shares = [(seat in high) * len(low) + (seat in low) * len(high) for seat in range(len(hands))]
    return shares.index(max(shares)) if shares.count(max(shares)) == 1 else None


def outs(
    hands: Iterable[Cards], board: Cards, *, dead: Cards | None = "", game: str | DescribedGame = "holdem"
) -> tuple[tuple[Card, ...], ...]:
    """For each hand, the next cards that put it alone in the lead, from the highest down.

    A hand that leads alone already has none. In high-low, the lead is the largest share of the pot.

    Raises `CardError`, `CountError`, or `OptionError` for a game without a board.
    """
    spec = find_spec(game)
    held, shared, unseen = read_deal_so_far(spec, hands, board, dead)
    ranker = game_of(spec)
    now = leader(ranker, held, shared)
    leaders = {
        card: leader(ranker, held, [*shared, card]) for card in unseen if len(shared) < spec.board_cards
    }
    return tuple(
        tuple(DECK[card] for card in reversed(leaders) if leaders[card] == seat != now)
        for seat in range(len(held))
    )
