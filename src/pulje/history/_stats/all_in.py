"""What each seat could expect of an all-in: its share of each pot, over all runouts."""

from typing import NamedTuple

from pulje._equity.all_in import all_in_shares
from pulje._ranking.games import Game


class AllIn(NamedTuple):
    """The table when the betting ended. Amounts are in chips."""

    holes: dict[int, list[int]]  # of the live seats
    board: list[int]
    exposed: list[int]  # the up cards of folded stud hands
    pots: list[tuple[int, list[int]]]  # each after its rake, with the seats that can win it
    rake: int
    spent: list[int]  # by seat, less a returned bet


def expected_net(game: Game, all_in: AllIn, rake: float) -> list[float]:
    """By seat, in chips. `rake` may be more than the table took, and the pots then share the rest."""
    total = sum(amount for amount, _ in all_in.pots)
    kept = 1 - (rake - all_in.rake) / total if total else 0
    net = [float(-spent) for spent in all_in.spent]
    for amount, seats in all_in.pots:
        holes = [all_in.holes.get(seat, []) for seat in seats]
        others = [card for seat, hole in all_in.holes.items() if seat not in seats for card in hole]
        for seat, share in zip(
            seats, all_in_shares(game, holes, all_in.board, all_in.exposed + others), strict=True
        ):
            net[seat] += share * amount * kept
    return net
