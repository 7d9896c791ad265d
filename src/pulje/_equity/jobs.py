"""Runs a count or a sample in chunks, adds up what they report, and makes the results."""

import os
from collections.abc import Callable
from dataclasses import replace
from math import sqrt
from typing import Any, Self

from pulje._base.limits import POT_PARTS
from pulje._base.threads import run_chunks
from pulje._cards.card import CARDS_OF
from pulje._equity._compiled import EquityProblem, Sampler, exact_equity, heads_up_of, play_trials
from pulje._equity.cost import CHUNK
from pulje._equity.results import ComboEquity, Equity
from pulje._equity.spots import Options

Chunk = tuple[list[float], bytes | None]  # the figures, and the scores of a range's combinations


class JobTotals:
    def __init__(self, options: Options, steps: int, chunk_steps: int = 1) -> None:
        self.figures: list[Any] = []  # the deals, and then each player's `Score`
        self.combos: Any = None
        self.options, self.steps, self.chunk_steps = options, steps, chunk_steps
        self.done = 0

    def add(self, chunk: Chunk) -> None:
        figures, combos = chunk
        first = not self.figures
        self.figures = figures if first else [a + b for a, b in zip(self.figures, figures, strict=True)]
        if combos is not None:
            import numpy as np

            self.combos = np.frombuffer(combos).reshape(-1, 3) + (0 if first else self.combos)

    def run(self, work: Callable[[int], Chunk | None], chunks: int, problem: EquityProblem) -> Self:
        run_chunks(work, chunks, self.options.threads, self._merge, problem.stop)
        return self

    def _merge(self, chunk: Chunk | None) -> None:
        if chunk is not None:
            self.add(chunk)
        self.done = min(self.done + self.chunk_steps, self.steps)
        if self.options.progress is not None:
            self.options.progress(self.done, self.steps)

    def exact(self, problem: EquityProblem) -> Equity:
        return exact_equity(self.figures, problem.weight_exponent if problem.weighted else None)

    def sampled(self, seed: int) -> Equity:
        trials, wins, parts, squares = self.figures[0], *(self.figures[i::5] for i in (1, 3, 4))
        errors = tuple(
            standard_error(trials, POT_PARTS * won + part, POT_PARTS * POT_PARTS * won + square)
            for won, part, square in zip(wins, parts, squares, strict=True)
        )
        return replace(exact_equity(self.figures, None), exact=False, stderr=errors, seed=seed)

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


def count(
    problem: EquityProblem,
    score: Callable[[int, int, bool], Chunk],
    steps: int,
    work: float,
    options: Options,
) -> JobTotals:
    """`score` counts the steps from one number to another."""
    chunks, whole = min(steps, 1 + int(work // CHUNK)), not problem.weighted
    return JobTotals(options, chunks).run(
        lambda i: score(steps * i // chunks, steps * (i + 1) // chunks, whole), chunks, problem
    )


def count_heads_up(problem: EquityProblem, work: float, options: Options) -> JobTotals:
    job, chunks = heads_up_of(problem), 1 + int(work // CHUNK)
    totals = JobTotals(options, chunks).run(lambda i: job.count(i, chunks), chunks, problem)
    totals.add(job.figures(not problem.weighted))
    return totals


def new_seed() -> int:
    return int.from_bytes(os.urandom(6))  # exact in JSON too


def sample(
    problem: EquityProblem, sampler: Sampler, trials: int, work: float, options: Options
) -> tuple[Equity, JobTotals]:
    """`work` is that of one trial."""
    seed = new_seed() if options.seed is None else options.seed
    bits = seed % (2**64 - 59)  # a prime, so that every bit of a long seed counts
    # A chunk has a seed of its own, and its size must not depend on the threads or the kernel.
    size = 1 << max(int(CHUNK // work).bit_length() - 1, 4)
    totals = JobTotals(options, trials, size).run(
        lambda i: play_trials(sampler, bits, i, min(size, trials - i * size)), -(-trials // size), problem
    )
    return totals.sampled(seed), totals
