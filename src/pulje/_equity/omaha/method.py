"""Chooses how a spot with Omaha ranges is solved."""

from math import comb, inf

from pulje._base.errors import OptionError, RangeError
from pulje._equity import jobs
from pulje._equity._compiled import Enumeration, EquityProblem, OmahaSweep, list_range
from pulje._equity.cost import SECOND, exact_work, omaha_matchups, omaha_sweep_work, trial_work
from pulje._equity.omaha.plans import best_deal
from pulje._equity.results import Equity
from pulje._equity.spots import NO_DEAL, Options, Spot
from pulje._equity.totals import JobTotals
from pulje._ranges._compiled import HandSet, matching
from pulje._ranges.omaha.hands import holding_any
from pulje._ranking.games import game_of

MAX_EXACT_HANDS = 2_000_000  # in all ranges, which are then listed in memory
_LONGEST_SAMPLE = 4 * SECOND  # unless the trials are given; the rest of ten is for the setup, and a margin
_FEWEST_TRIALS = 1000
_LIGHTEST_SWEPT = 1e-4  # beside the heaviest; the sweep rounds weights to twelve decimals

Ranges = dict[int, dict[float, HandSet]]  # by seat, the live hands of each weight


def _hands_in(ranges: Ranges) -> int:
    return sum(len(hands) for sets in ranges.values() for hands in sets.values())


def _as_two_ranges(spot: Spot, ranges: Ranges) -> Ranges | None:
    """Where the sweep can serve. A random hand is a range of them all."""
    if len(spot.players) > 2 or spot.spec.low or any(own for own in spot.players if isinstance(own, list)):
        return None
    if any(min(sets) < _LIGHTEST_SWEPT * max(sets) for sets in ranges.values()):
        return None
    if len(ranges) < 2:
        gone = holding_any([*spot.board, *spot.dead], spot.hole_size).hands
        ranges = {
            0: (anything := {1.0: matching([()], spot.hole_size).difference(gone)}),
            1: anything,
        } | ranges
    return ranges if _hands_in(ranges) <= MAX_EXACT_HANDS else None


def _count(spot: Spot, problem: EquityProblem, ranges: Ranges, options: Options) -> JobTotals | None:
    """None where the method is "auto", and sampling is the better way."""
    most = SECOND if options.method == "auto" else jobs.MAX_EXACT_WORK
    matchups, both = omaha_matchups(spot), _as_two_ranges(spot, ranges)
    at_once = inf if both is None else omaha_sweep_work(spot, _hands_in(both))
    deals, work = matchups * comb(len(spot.live), spot.board_missing), 6 * matchups
    if work < min(at_once, most) and _hands_in(ranges) <= MAX_EXACT_HANDS:
        for seat, sets in ranges.items():
            list_range(problem, seat, sets, True)
        job = Enumeration(problem)
        deals, work = exact_work(spot, problem, job)
        if work < min(at_once, most) and job.tuples < 1 << 63:
            return jobs.count(problem, job.count, job.tuples, work, options)
    if both is not None and at_once <= most:
        for seat in both.keys() - (ranges.keys() if problem.ranges else ()):
            list_range(problem, seat, both[seat], False)
        sweep = OmahaSweep(problem)
        return jobs.count(problem, sweep.count, sweep.runouts, at_once, options)
    if options.method == "auto":
        return None
    if min(work, at_once) <= most:
        raise OptionError(
            f"an exact job takes {MAX_EXACT_HANDS:,} hands in its ranges at most, and these have "
            f"{_hands_in(ranges):,}; {jobs.SAMPLE_INSTEAD}"
        )
    raise jobs.too_long(deals, min(work, at_once))


def _affordable_trials(work: float) -> int:
    trials = min(jobs.usual_trials(work), int(_LONGEST_SAMPLE / work))
    if trials < _FEWEST_TRIALS:
        raise RangeError(
            f"the ranges so seldom fit in one deal that {_FEWEST_TRIALS:,} trials would take some "
            f"{_FEWEST_TRIALS * work / SECOND:,.0f} seconds on one core; widen some of them, give random in "
            "their place, or give a number of trials to wait for"
        )
    return trials


def solve_omaha(spot: Spot, options: Options) -> tuple[Equity, JobTotals]:
    ranges = {seat: own.sets for seat, own in enumerate(spot.players) if not isinstance(own, list | dict)}
    hands = [own if isinstance(own, list) else [] for own in spot.players]
    problem = EquityProblem(game_of(spot.spec), spot.hole_size, hands, spot.board, spot.dead, -1)
    if options.method != "sample" and (totals := _count(spot, problem, ranges, options)):
        if not totals.figures[0]:
            raise RangeError(NO_DEAL)
        return totals.exact(problem), totals
    deal, work = best_deal(spot, problem, ranges, options.trials or jobs.USUAL_TRIALS)
    work += trial_work(spot)
    return jobs.sample(problem, deal, options.trials or _affordable_trials(work), work, options)
