"""What each seat could expect of an all-in: its share of each pot, over all runouts."""

from collections.abc import Sequence
from math import comb, prod
from typing import NamedTuple

from pulje._equity._compiled import EquityProblem
from pulje._equity.calls import equity
from pulje._ranking.games import Game
from pulje.history._stats._compiled import heads_up_share

# Three or more stud hands have up to 10**28 runouts, and no short cut.
MOST_STUD_RUNOUTS = 2_000_000
STUD_TRIALS = 40_000  # the standard error is then at most 0.25% of the pot


class AllIn(NamedTuple):
    """The table when the betting ended. Amounts are in chips."""

    holes: dict[int, list[int]]  # of the live seats
    board: list[int]
    exposed: list[int]  # the up cards of folded stud hands
    pots: list[tuple[int, list[int]]]  # each after its rake, with the seats that can win it
    rake: int
    spent: list[int]  # by seat, less a returned bet


def _shares(game: Game, holes: list[list[int]], board: list[int], dead: list[int]) -> Sequence[float]:
    if len(holes) == 1:
        return (1,)
    to_come = game.hole_cards - len(holes[0])
    if not to_come:  # a game with a board
        return equity(holes, board, dead=dead, game=game, method="exact").equity
    if len(holes) == 2:
        first = heads_up_share(EquityProblem(game, game.hole_cards, holes, board, dead, -1))
        return first, 1 - first
    left = 52 - len(dead) - sum(map(len, holes))
    if prod(comb(left - to_come * i, to_come) for i in range(len(holes))) <= MOST_STUD_RUNOUTS:
        return equity(holes, dead=dead, game=game, method="exact", threads=1).equity
    return equity(holes, dead=dead, game=game, trials=STUD_TRIALS, seed=0, threads=1).equity


def expected_net(game: Game, all_in: AllIn, rake: float) -> list[float]:
    """By seat, in chips. `rake` may be more than the table took, and the pots then share the rest."""
    total = sum(amount for amount, _ in all_in.pots)
    kept = 1 - (rake - all_in.rake) / total if total else 0
    net = [float(-spent) for spent in all_in.spent]
    for amount, seats in all_in.pots:
        holes = [all_in.holes.get(seat, []) for seat in seats]
        others = [card for seat, hole in all_in.holes.items() if seat not in seats for card in hole]
        for seat, share in zip(
            seats, _shares(game, holes, all_in.board, all_in.exposed + others), strict=True
        ):
            net[seat] += share * amount * kept
    return net
