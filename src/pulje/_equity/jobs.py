"""Cuts a count or a sample into chunks, and hands those to the core."""

import os
from collections.abc import Callable

from pulje._base.errors import OptionError
from pulje._base.threads import run_chunks
from pulje._equity._compiled import EquityProblem, Sampler, play_trials
from pulje._equity.cost import CHUNK, SECOND
from pulje._equity.results import Equity
from pulje._equity.spots import Options
from pulje._equity.totals import Chunk, JobTotals

MAX_EXACT_WORK = 10**6 * SECOND
# No share has a standard deviation above 1/2, so these give errors of 0.0005 and 0.001 at most.
USUAL_TRIALS = 1_000_000
FEWEST_TRIALS = 250_000
SAMPLE_INSTEAD = 'sample it instead, with method="sample" or a number of trials'


def count(
    problem: EquityProblem,
    stretch: Callable[[int, int, bool], Chunk],
    steps: int,
    work: float,
    options: Options,
) -> JobTotals:
    """`stretch` scores the steps from one number to another."""
    chunks, whole = min(steps, 1 + int(work // CHUNK)), not problem.weighted
    totals = JobTotals(options.progress, chunks)
    run_chunks(
        lambda i: stretch(steps * i // chunks, steps * (i + 1) // chunks, whole),
        chunks,
        options.threads,
        totals.add,
        problem.stop,
    )
    return totals


def too_long(deals: float, work: float) -> OptionError:
    days = work / SECOND / 86400
    time = f"{days:,.0f} days" if days < 1000 else f"{days / 365:.1e} years".replace("e+0", "e+")
    return OptionError(
        f"this spot has about {deals:.1e} deals, and counting them would take some {time}; {SAMPLE_INSTEAD}"
    )


def new_seed() -> int:
    return int.from_bytes(os.urandom(6))  # exact in JSON too


def _seed_bits(seed: int) -> int:
    if 0 <= seed < 1 << 64:
        return seed
    from hashlib import blake2b  # slow to start

    return int.from_bytes(blake2b(hex(seed).encode(), digest_size=8).digest())


def usual_trials(work: float) -> int:
    return USUAL_TRIALS if work * USUAL_TRIALS < 2 * SECOND else FEWEST_TRIALS


def sample(
    problem: EquityProblem, draw: Sampler, trials: int, work: float, options: Options
) -> tuple[Equity, JobTotals]:
    """`work` is that of one trial."""
    seed = new_seed() if options.seed is None else options.seed
    bits = _seed_bits(seed)
    # A chunk has a seed of its own, and its size must not depend on the threads or the kernel.
    size = 1 << max(int(CHUNK // work).bit_length() - 1, 4)
    totals = JobTotals(options.progress, trials, size)
    run_chunks(
        lambda i: play_trials(draw, bits, i, min(size, trials - i * size)),
        -(-trials // size),
        options.threads,
        totals.add,
        problem.stop,
    )
    return totals.sampled(seed), totals
