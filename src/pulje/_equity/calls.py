"""The equity calls: read the spot, and choose a method."""

from typing import cast

from pulje._base.terminal import Progress, reporting
from pulje._base.threads import run_chunks
from pulje._cards.reading import Cards
from pulje._equity import jobs
from pulje._equity._compiled import (
    Enumeration,
    EquityProblem,
    Matchups,
    Sweep,
    count_small,
    heads_up_of,
    is_heads_up,
    is_small,
    plain_spot,
    small_equity,
)
from pulje._equity.collisions import best_draw, check_deal_exists
from pulje._equity.cost import CHUNK, SECOND, exact_work, heads_up_work, trial_work
from pulje._equity.results import ComboEquity, Equity
from pulje._equity.spots import Options, Players, Spot, read_options, read_spot, read_tracked
from pulje._equity.totals import JobTotals
from pulje._orders.specs import DescribedGame
from pulje._ranking.games import game_of


def quick_spot(players: object, board: object, dead: object, game: object) -> Spot:
    return plain_spot(players, board, dead, game) or read_spot(players, board, dead, game)


def _count_duel(
    spot: Spot, problem: EquityProblem, work: float, options: Options
) -> tuple[Equity, JobTotals]:
    heads_up, whole = heads_up_of(problem), not problem.weighted
    chunks = 1 + int(work // CHUNK)
    job = Sweep(heads_up) if len(spot.board) >= 3 else Matchups(heads_up)
    totals = JobTotals(options.progress, chunks)

    def merge(_: None) -> None:
        if totals.done + 1 < chunks:  # the last step is the one that brings the figures
            totals.advance()

    run_chunks(lambda i: job.count(i, chunks), chunks, options.threads, merge)
    job.finish()
    totals.add(heads_up.figures(whole))
    return totals.exact(problem), totals


def _sample(spot: Spot, problem: EquityProblem, options: Options) -> tuple[Equity, JobTotals]:
    draw, work = best_draw(problem, options.trials or jobs.USUAL_TRIALS)
    work += trial_work(spot)
    return jobs.sample(problem, draw, options.trials or jobs.usual_trials(work), work, options)


def solve(spot: Spot, options: Options, tracked: int = -1) -> tuple[Equity, JobTotals]:
    if spot.has_omaha_ranges:
        from pulje._equity.omaha.method import solve_omaha  # hold'em need not load it

        return solve_omaha(spot, options)
    players = cast("list[list[int] | dict[int, float]]", spot.players)
    problem = EquityProblem(game_of(spot.spec), spot.hole_size, players, spot.board, spot.dead, tracked)
    if options.method != "sample" and is_small(problem):
        totals = JobTotals(options.progress, 1)
        totals.add(count_small(problem))
        return totals.exact(problem), totals
    check_deal_exists(problem)
    if options.method == "sample":
        return _sample(spot, problem, options)
    job = Enumeration(problem)
    deals, work = exact_work(spot, problem, job)
    if is_heads_up(problem) and (at_once := heads_up_work(spot)) < work:
        return _count_duel(spot, problem, at_once, options)
    if job.tuples < 1 << 63 and work <= (SECOND if options.method == "auto" else jobs.MAX_EXACT_WORK):
        totals = jobs.count(problem, job.count, job.tuples, work, options)
        return totals.exact(problem), totals
    if options.method == "auto":
        return _sample(spot, problem, options)
    raise jobs.too_long(deals, work)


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
    progress: Progress | bool | None = None,
) -> Equity:
    """Each player's share of the pot at the showdown. A player is cards, a range or "random".

    `method` is "auto", "exact" or "sample", and giving `trials` means sampling. `progress` is True for
    a bar on a terminal, or a function to call with the steps done and the steps in all.

    Raises `CardError`, `CountError`, `RangeError` also where no deal exists, or `OptionError` also for an
    exact job that could never finish.
    """
    plain = trials is None and progress is None
    if plain and (small := small_equity(players, board, dead, game, method, seed, threads)) is not None:
        return small
    with reporting(progress) as report:
        options = read_options(method, trials, seed, threads, report)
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
    progress: Progress | bool | None = None,
) -> ComboEquity:
    """Like `equity`, for each combination that one player can hold. Raises as `equity` does."""
    with reporting(progress) as report:
        options = read_options(method, trials, seed, threads, report)
        spot = quick_spot(players, board, dead, game)
        overall, totals = solve(spot, options, read_tracked(spot, player))
    return totals.by_combination(overall, spot.spec.name)
