"""The equity calls: choose a method, cut the job into chunks, and hand those to the core."""

import os

from pulje._base.errors import OptionError
from pulje._base.threads import run_chunks
from pulje._cards.annotations import Cards
from pulje._equity.collisions import best_draw, check_deal_exists
from pulje._equity.cost import CHUNK, SECOND, exact_work, sweep_work, trial_work
from pulje._equity.exact.enumeration import Enumeration
from pulje._equity.exact.small import count_small, is_small
from pulje._equity.exact.sweep import can_sweep, sweep
from pulje._equity.layout import Layout
from pulje._equity.plain import plain_spot, small_equity
from pulje._equity.results import ComboEquity, Equity
from pulje._equity.sampling.trials import play_trials
from pulje._equity.spots import Options, Players, Progress, Spot, read_options, read_spot, read_tracked
from pulje._equity.totals import Totals
from pulje._orders.specs import DescribedGame
from pulje._ranking.games import game_of

MAX_EXACT_WORK = 10**6 * SECOND
# No share has a standard deviation above 1/2, so these give errors of 0.0005 and 0.001 at most.
USUAL_TRIALS = 1_000_000
FEWEST_TRIALS = 250_000


def quick_spot(players: object, board: object, dead: object, game: object) -> Spot:
    return plain_spot(players, board, dead, game) or read_spot(players, board, dead, game)


def _count(
    spot: Spot, layout: Layout, job: Enumeration, work: float, options: Options
) -> tuple[Equity, Totals]:
    tuples, whole = job.tuples, not spot.weighted
    if can_sweep(layout) and sweep_work(spot) < work:
        totals = Totals(options.progress, 1)
        totals.add(sweep(layout, whole))
    else:
        chunks = min(tuples, 1 + int(work // CHUNK))
        totals = Totals(options.progress, chunks)
        run_chunks(
            lambda i: job.count(tuples * i // chunks, tuples * (i + 1) // chunks, whole),
            chunks,
            options.threads,
            totals.add,
            layout.stop,
        )
    return totals.exact(None if whole else layout.weight_exponent), totals


def new_seed() -> int:
    return int.from_bytes(os.urandom(6))  # exact in JSON too


def _seed_bits(seed: int) -> int:
    if 0 <= seed < 1 << 64:
        return seed
    from hashlib import blake2b  # slow to start

    return int.from_bytes(blake2b(hex(seed).encode(), digest_size=8).digest())


def _sample(spot: Spot, layout: Layout, options: Options) -> tuple[Equity, Totals]:
    seed = new_seed() if options.seed is None else options.seed
    bits = _seed_bits(seed)
    draw, work = best_draw(layout, options.trials or USUAL_TRIALS)
    work += trial_work(spot)
    trials = options.trials or (USUAL_TRIALS if work * USUAL_TRIALS < 2 * SECOND else FEWEST_TRIALS)
    # A chunk has a seed of its own, and its size must not depend on the threads or the kernel.
    size = 1 << max(int(CHUNK // work).bit_length() - 1, 4)
    totals = Totals(options.progress, trials, size)
    run_chunks(
        lambda i: play_trials(draw, bits, i, min(size, trials - i * size)),
        -(-trials // size),
        options.threads,
        totals.add,
        layout.stop,
    )
    return totals.sampled(seed), totals


def solve(spot: Spot, options: Options, tracked: int = -1) -> tuple[Equity, Totals]:
    layout = Layout(game_of(spot.spec), spot.hole_size, spot.players, spot.board, spot.dead, tracked)
    if options.method != "sample" and is_small(layout):
        totals = Totals(options.progress, 1)
        totals.add(count_small(layout))
        return totals.exact(layout.weight_exponent if layout.weighted else None), totals
    check_deal_exists(layout)
    if options.method == "sample":
        return _sample(spot, layout, options)
    job = Enumeration(layout)
    deals, work = exact_work(spot, layout, job)
    if job.tuples < 1 << 63 and work <= (SECOND if options.method == "auto" else MAX_EXACT_WORK):
        return _count(spot, layout, job, work, options)
    if options.method == "auto":
        return _sample(spot, layout, options)
    days = work / SECOND / 86400
    time = f"{days:,.0f} days" if days < 1000 else f"{days / 365:.1e} years".replace("e+0", "e+")
    raise OptionError(
        f"this spot has about {deals:.1e} deals, and counting them would take some {time}; "
        'sample it instead, with method="sample" or a number of trials'
    )


def equity(
    players: Players,
    board: Cards | None = "",
    *,
    dead: Cards | None = "",
    game: str | DescribedGame = "holdem",
    method: str = "auto",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Equity:
    """Each player's share of the pot at the showdown. A player is cards, a range or "random".

    `method` is "auto", "exact" or "sample", and giving `trials` means sampling. `progress` is called
    with the steps done and the steps in all.

    Raises `CardError`, `CountError`, `RangeError` also where no deal exists, or `OptionError` also for an
    exact job that could never finish.
    """
    plain = trials is None and progress is None
    if plain and (small := small_equity(players, board, dead, game, method, seed, threads)) is not None:
        return small
    options = read_options(method, trials, seed, threads, progress)
    return solve(quick_spot(players, board, dead, game), options)[0]


def combo_equity(
    players: Players,
    board: Cards | None = "",
    *,
    player: int = 0,
    dead: Cards | None = "",
    game: str | DescribedGame = "holdem",
    method: str = "auto",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> ComboEquity:
    """Like `equity`, for each combination that one player can hold. Raises as `equity` does."""
    options = read_options(method, trials, seed, threads, progress)
    spot = quick_spot(players, board, dead, game)
    overall, totals = solve(spot, options, read_tracked(spot, player))
    return totals.by_combination(overall, spot.spec.name)
