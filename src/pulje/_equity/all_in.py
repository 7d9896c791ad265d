"""The shares of hands that are all in, for any game and with dead cards."""

from collections.abc import Sequence
from math import comb, prod

from pulje._equity._compiled import EquityProblem, stud_share
from pulje._equity.equity import equity
from pulje._ranking.games import Game

# Three or more stud hands have up to 10**28 runouts, and no short cut.
MOST_STUD_RUNOUTS = 2_000_000
STUD_TRIALS = 40_000  # the standard error is then at most 0.25% of the pot


def all_in_shares(game: Game, holes: list[list[int]], board: list[int], dead: list[int]) -> Sequence[float]:
    """Exact, except for three or more stud hands with many runouts, which get a sample with a fixed seed."""
    if len(holes) == 1:
        return (1,)
    to_come = game.hole_cards - len(holes[0])  # none in a game with a board
    if to_come and len(holes) == 2:
        first = stud_share(EquityProblem(game, game.hole_cards, holes, board, dead, -1))
        return first, 1 - first
    left = 52 - len(dead) - sum(map(len, holes))
    if prod(comb(left - to_come * i, to_come) for i in range(len(holes))) <= MOST_STUD_RUNOUTS:
        return equity(holes, board, dead=dead, game=game, method="exact", threads=1).equity
    return equity(holes, dead=dead, game=game, trials=STUD_TRIALS, seed=0, threads=1).equity
