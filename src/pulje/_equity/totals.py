"""Adds up what the chunks of a job report, and makes the results of it."""

from math import sqrt
from typing import Any

from pulje._base.limits import POT_PARTS
from pulje._base.terminal import Progress
from pulje._cards.card import CARDS_OF
from pulje._equity._compiled import EquityProblem, exact_equity
from pulje._equity.results import ComboEquity, Equity

Chunk = tuple[list[float], bytes | None]  # the figures, and the scores of a range's combinations


class JobTotals:
    def __init__(self, progress: Progress | None, steps: int, chunk_steps: int = 1) -> None:
        self.figures: list[Any] = []  # the deals, and then each player's `Score`
        self.combos: Any = None
        self.progress, self.steps, self.chunk_steps = progress, steps, chunk_steps
        self.done = 0

    def add(self, chunk: Chunk) -> None:
        figures, combos = chunk
        first = not self.figures
        self.figures = figures if first else [a + b for a, b in zip(self.figures, figures, strict=True)]
        if combos is not None:
            import numpy as np

            self.combos = np.frombuffer(combos).reshape(-1, 3) + (0 if first else self.combos)
        self.advance()

    def advance(self) -> None:
        self.done = min(self.done + self.chunk_steps, self.steps)
        if self.progress is not None:
            self.progress(self.done, self.steps)

    def exact(self, problem: EquityProblem) -> Equity:
        return exact_equity(self.figures, problem.weight_exponent if problem.weighted else None)

    def sampled(self, seed: int) -> Equity:
        trials, wins, ties, parts, squares, lows = self.figures[0], *(self.figures[i::5] for i in range(1, 6))
        sums = [POT_PARTS * won + part for won, part in zip(wins, parts, strict=True)]
        errors = tuple(
            standard_error(trials, total, POT_PARTS * POT_PARTS * won + square)
            for total, won, square in zip(sums, wins, squares, strict=True)
        )
        shares = tuple(total / (POT_PARTS * trials) for total in sums)
        high = tuple((total - part) / (POT_PARTS * trials) for total, part in zip(sums, lows, strict=True))
        low = tuple(part / (POT_PARTS * trials) for part in lows)
        return Equity(shares, tuple(wins), tuple(ties), trials, False, errors, seed, high, low)

    def by_combination(self, overall: Equity, game: str) -> ComboEquity:
        import numpy as np

        slots = np.flatnonzero(self.combos[:, 0])[::-1]
        deals, shares, _ = self.combos[slots].T
        errors = [0.0 if overall.exact else standard_error(*row) for row in self.combos[slots].tolist()]
        return ComboEquity(
            cards=np.array([CARDS_OF[slot] for slot in slots.tolist()], np.uint8).reshape(-1, 2),
            equity=np.clip(shares / (POT_PARTS * deals), 0, 1),
            weight=deals / self.figures[0],
            stderr=np.array(errors),
            overall=overall,
            game=game,
        )


def standard_error(trials: float, total: float, squares: float) -> float:
    """Never less than one trial's worth: a sample with no spread may have missed the rare deal."""
    spread = max(trials * squares - total * total, 0) / (trials * trials * max(trials - 1, 1))
    return max(sqrt(spread) / POT_PARTS, min(1 / trials, 0.5))
