"""A spot as compiled trees, with what each of its endings is worth."""

from contextlib import suppress
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CardError, OptionError, RangeError
from pulje._cards.card import Card
from pulje._icm.icm import icm
from pulje._play._compiled import settle
from pulje.solver._compiled import BettingTree, BoardTree, PostflopGame
from pulje.solver._spot import MAX_RAISES, PostflopSpot, blocked, swapped_combos

_LEAST_COMPATIBLE = 1e-3  # with less, what is left after subtracting the blockers would be mostly rounding
_SUIT_SWAPS = [bytes(card & ~3 | suits[card & 3] for card in range(52)) for suits in permutations(range(4))]


def _symmetries(spot: PostflopSpot) -> list[bytes]:
    """The swaps of suits that keep the board, the ranges and the locks. The first swaps nothing."""
    if len(spot.board) == 5:
        return _SUIT_SWAPS[:1]
    vectors = np.vstack([spot.weights, *(lock.rows for lock in spot.locks)]) * ~blocked(spot.board)
    named = []
    for step in (step for lock in spot.locks for step in lock.path):
        with suppress(CardError):  # it is an action
            named.append(Card(step))
    return [
        swap
        for swap in _SUIT_SWAPS
        if all(swap[card] in spot.board for card in spot.board)
        and all(swap[card] == card for card in named)
        and np.array_equal(vectors, vectors[:, swapped_combos(swap)])
    ]


class SpotGame:
    """Compiled code has values from the `middle` of winning and losing the pot, which is `worth` apart."""

    def __init__(self, spot: PostflopSpot) -> None:
        self.spot, self.is_zero_sum = spot, spot.rake is None and spot.payouts is None
        self.weights = spot.weights / spot.weights.max(axis=1, keepdims=True)  # so that no sum overflows
        self.boards = BoardTree(self.weights, spot.board, _symmetries(spot))
        if self.boards.compatible < _LEAST_COMPATIBLE:
            raise RangeError("the two ranges block each other wholly, or in over 99.9% of their weight")
        sizes, to_come = (spot.bets, spot.raises), 5 - len(spot.board)
        most_raises = MAX_RAISES if spot.max_raises is None else spot.max_raises
        self.betting = BettingTree(spot.pot, min(spot.stacks), to_come, sizes, spot.all_in, most_raises)
        self.compiled = PostflopGame(self.betting, self.boards)
        first_wins, second_wins = self._outcome(spot.pot, 0), self._outcome(0, spot.pot)
        self.middle = [(won + lost) / 2 for won, lost in zip(first_wins, second_wins, strict=True)]
        self.worth = (first_wins[0] - second_wins[0] + second_wins[1] - first_wins[1]) / 2
        if not self.worth > 1e-9 * max(self.middle):
            raise OptionError("with these payouts, winning the pot is worth nothing")
        # A 16-bit regret runs from 2**-31 to 2. That must hold the largest loss, and what is seldom reached.
        stack = min(spot.stacks)
        wins, loses = self._outcome(spot.pot + stack, -stack), self._outcome(-stack, spot.pot + stack)
        self.pot_value = 1 / min(max(32, (wins[0] - loses[0] + loses[1] - wins[1]) / self.worth), 2**14)

    def _outcome(self, first: float, second: float) -> tuple[float, ...]:
        """What it is worth to each player to gain these chips."""
        spot = self.spot
        if spot.payouts is None:
            return first, second
        return icm([spot.stacks[0] + first, spot.stacks[1] + second, *spot.others], spot.payouts)[:2]

    def _payoffs(self, paid: int) -> list[list[float]]:
        pot, rake = self.spot.pot, self.spot.rake
        pot -= 0 if rake is None else settle([paid, paid], [1, 0], dead=pot, rake=rake).rake
        (win, beaten), (loss, won) = self._outcome(pot + paid, -paid), self._outcome(-paid, pot + paid)
        tie, scale = self._outcome(pot / 2, pot / 2), self.pot_value / self.worth
        by_player = zip([(win, tie[0], loss), (won, tie[1], beaten)], self.middle, strict=True)
        return [[(value - middle) * scale for value in values] for values, middle in by_player]

    def build(self, averages: NDArray[np.uint16] | None = None) -> None:
        self.averages = np.zeros(int(self.compiled.cells) + 1, np.uint16) if averages is None else averages
        self.compiled.build(self._payoffs, self.averages)
