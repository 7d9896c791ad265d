"""The cards that would put a hand in the lead."""

from collections.abc import Iterable

from pulje._cards.annotations import Cards
from pulje._cards.card import DECK, Card
from pulje._orders.holdings import read_deal_so_far
from pulje._orders.specs import DescribedGame, find_spec
from pulje._ranking.games import Game, game_of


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
