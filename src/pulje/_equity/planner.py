"""Chooses how a spot is solved: by the exact method that is estimated to be quickest, or by sampling."""

from math import comb, inf

from pulje._base.errors import OptionError, RangeError
from pulje._equity import cost, jobs
from pulje._equity._compiled import Enumeration, EquityProblem, OmahaSweep, count_small, list_range
from pulje._equity.cost import SECOND
from pulje._equity.results import Equity
from pulje._equity.samplers import OmahaRanges, check_deal_exists, omaha_sampler, two_card_sampler
from pulje._equity.spots import NO_DEAL, Options, Spot
from pulje._ranges._compiled import matching
from pulje._ranking.games import game_of

MAX_EXACT_WORK = 10**6 * SECOND
MAX_EXACT_HANDS = 2_000_000  # in all Omaha ranges, which are then listed; the sweep's sums hold 2**22
# No share has a standard deviation above 1/2, so these give errors of 0.0005 and 0.001 at most.
USUAL_TRIALS = 1_000_000
SLOW_TRIALS = 250_000
# Omaha ranges can be slower still. Unless the trials are given, they shrink to fit this time.
_LONGEST_SAMPLE = 4 * SECOND
_FEWEST_TRIALS = 1000
_LIGHTEST_SWEPT = 1e-4  # beside the heaviest; the sweep rounds weights to twelve decimals


def solve(spot: Spot, options: Options, tracked: int = -1) -> tuple[Equity, jobs.JobTotals]:
    """`tracked` is the seat whose combinations are scored one by one."""
    omaha = {seat: own.sets for seat, own in enumerate(spot.players) if not isinstance(own, list | dict)}
    players = [own if isinstance(own, list | dict) else [] for own in spot.players]
    problem = EquityProblem(game_of(spot.spec), spot.hole_size, players, spot.board, spot.dead, tracked)
    if options.method != "sample" and not omaha and (small := count_small(problem)):
        totals = jobs.JobTotals(options, 1).run(lambda _: small, 1, problem)
        return totals.exact(problem), totals
    check_deal_exists(problem)
    if options.method != "sample" and (counted := _count(spot, problem, omaha, options)):
        if omaha and not counted.figures[0]:
            raise RangeError(NO_DEAL)
        return counted.exact(problem), counted
    trials = options.trials or USUAL_TRIALS
    sampler, work = (
        omaha_sampler(spot, problem, omaha, trials) if omaha else two_card_sampler(problem, trials)
    )
    work += cost.trial_work(spot)
    return jobs.sample(problem, sampler, options.trials or _default_trials(work, bool(omaha)), work, options)


def _count(spot: Spot, problem: EquityProblem, omaha: OmahaRanges, options: Options) -> jobs.JobTotals | None:
    """None where the method is "auto", and sampling is the better way."""
    limit = SECOND if options.method == "auto" else MAX_EXACT_WORK
    sweep_work, swept = cost.heads_up_work(spot), None
    deals = work = 0.0
    if omaha:  # a first estimate, since even listing the ranges can take too long
        matchups, swept = cost.omaha_matchups(spot), _as_two_ranges(spot, omaha)
        deals, work = matchups * comb(len(spot.live), spot.board_missing), 6 * matchups
        sweep_work = cost.omaha_sweep_work(spot, _hands_in(swept)) if swept else inf
    if work <= min(sweep_work, limit) and _hands_in(omaha) <= MAX_EXACT_HANDS:
        for seat, sets in omaha.items():
            list_range(problem, seat, sets, True)
        job = Enumeration(problem)
        deals, work = cost.exact_work(spot, problem, job)
        if work <= min(sweep_work, limit) and job.tuples < 1 << 63:
            return jobs.count(problem, job.count, job.tuples, work, options)
    if sweep_work <= limit and swept:
        for seat in swept.keys() - (omaha.keys() if problem.ranges else ()):
            list_range(problem, seat, swept[seat], False)
        sweep = OmahaSweep(problem)
        return jobs.count(problem, sweep.count, sweep.runouts, sweep_work, options)
    if sweep_work <= limit:
        return jobs.count_heads_up(problem, sweep_work, options)
    if options.method == "auto":
        return None
    days = min(work, sweep_work) / SECOND / 86400
    time = f"{days:,.0f} days" if days < 1000 else f"{days / 365:.1e} years".replace("e+0", "e+")
    fault = f"this spot has about {deals:.1e} deals, and counting them would take some {time}"
    if omaha and work <= limit:
        fault = f"an exact job takes {MAX_EXACT_HANDS:,} hands in its ranges at most"
        fault += f", and these have {_hands_in(omaha):,}"
    advice = 'sample it instead, with method="sample" or a number of trials'
    raise OptionError(f"{fault}; {advice}", code="too-many-deals", fault=fault)


def _hands_in(ranges: OmahaRanges) -> int:
    return sum(len(hands) for sets in ranges.values() for hands in sets.values())


def _as_two_ranges(spot: Spot, ranges: OmahaRanges) -> OmahaRanges | None:
    """Where the sweep can serve. A random hand is a range of them all."""
    if len(spot.players) > 2 or spot.spec.low or any(own for own in spot.players if isinstance(own, list)):
        return None
    if any(min(sets) < _LIGHTEST_SWEPT * max(sets) for sets in ranges.values()):
        return None
    if len(ranges) < 2:
        from pulje._ranges.omaha.hands import holding_any  # hold'em need not load it

        gone = holding_any([*spot.board, *spot.dead], spot.hole_size).hands
        anything = {1.0: matching([()], spot.hole_size).difference(gone)}
        ranges = {0: anything, 1: anything} | ranges
    return ranges if _hands_in(ranges) <= MAX_EXACT_HANDS else None


def _default_trials(work: float, may_shrink: bool) -> int:
    trials = USUAL_TRIALS if work * USUAL_TRIALS < 2 * SECOND else SLOW_TRIALS
    trials = min(trials, int(_LONGEST_SAMPLE / work)) if may_shrink else trials
    if trials < _FEWEST_TRIALS:
        raise RangeError(
            f"the ranges so seldom fit in one deal that {_FEWEST_TRIALS:,} trials would take some "
            f"{_FEWEST_TRIALS * work / SECOND:,.0f} seconds on one core; widen some of them, give random in "
            "their place, or give a number of trials to wait for"
        )
    return trials
