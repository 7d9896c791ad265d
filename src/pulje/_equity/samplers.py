"""Ranges that compete for cards: whether they allow a deal, and which way of drawing one is quickest.

The samplers are in `sampling/two_cards.pxi` and `sampling/omaha.pxi`, which explain the terms.
"""

from math import comb, factorial, fsum, inf
from typing import NamedTuple

from pulje._base.errors import RangeError
from pulje._equity._compiled import (
    MOST_LISTED,
    DealSearch,
    EquityProblem,
    OmahaSampler,
    TwoCardSampler,
    contested,
    find_cores,
)
from pulje._equity.cost import SECOND, draw_work, setup_work
from pulje._equity.spots import NO_DEAL, Spot
from pulje._ranges._compiled import HandSet

OmahaRanges = dict[int, dict[float, HandSet]]  # by seat, the live hands of each weight

# The draw keeps 2 ** tracked totals for each range, or one such table if it tracks every card.
_MOST_TRACKED = 18
_MOST_TRACKED_OF_ALL = 22
_GOOD_RATE = 0.2  # above it, finding cores would cost more than they save
_MOST_SEARCHED = 3000  # cores of one range, in the search for proof that there is no deal
_MOST_STEPS = 500_000
_MOST_TRIES = 10_000_000  # to find a deal
_LONGEST_TRYING = 2 * SECOND


def _tracked_counts(cards: int) -> list[int]:
    most = cards if cards <= _MOST_TRACKED_OF_ALL else _MOST_TRACKED
    return [*range(4, min(most, _MOST_TRACKED) - 1, 4), most]


def check_deal_exists(problem: EquityProblem) -> None:
    if problem.ranges < 2:
        return
    found = DealSearch(problem).has_deal(10)
    if found is None:
        # Where a few cards are what the ranges fight over, this shows it without trying the others.
        cards = contested(problem, False)
        for count in _tracked_counts(len(cards)):
            draw = TwoCardSampler(problem, cards[:count], False)
            if draw.impossible or draw.rate(10_000):
                found = not draw.impossible
                break
    if found is None:
        found = DealSearch(problem).has_deal(22)
    if found is None:
        raise RangeError("no deal was found: the ranges leave each other few cards, or none")
    if not found:
        raise RangeError(NO_DEAL)


def two_card_sampler(problem: EquityProblem, trials: int) -> tuple[TwoCardSampler, float]:
    """A way to draw from the ranges that suits so many trials, and its work for each."""

    def work_of(draw: TwoCardSampler, tracked: int, tries: int = 20_000) -> float:
        rate = 0 if draw.impossible else draw.rate(tries)
        return draw_work(problem.ranges, tracked, rate) if rate else inf

    best, tracked = TwoCardSampler(problem, (), True), 0
    least = work_of(best, 0)
    if least > 100 and least * trials > 2 * setup_work(problem.ranges, 0):
        cards = contested(problem, True)
        for count in _tracked_counts(len(cards)):
            if least * trials < setup_work(problem.ranges, count):
                break
            if least > draw_work(problem.ranges, count, 1):
                draw = TwoCardSampler(problem, cards[:count], True)
                work = work_of(draw, count)
                if work < least or least == inf:
                    best, tracked, least = draw, count, work
    if least == inf:
        least = work_of(best, tracked, 2_000_000)
    if least == inf:
        raise RangeError(
            "the ranges collide in all but a millionth of their weight, which is too often to sample; "
            "use the exact method, or take out the combinations that cannot be held"
        )
    return best, least


class DrawPlan(NamedTuple):
    seat: int
    sets: dict[float, HandSet]
    size: int  # of a hand
    hands: int
    weight: float  # of the whole range, where the heaviest hand has 1
    cores: HandSet | None = None  # None to draw the whole hand, and empty to deal it all
    order: list[int] = []  # noqa: RUF012

    @property
    def drawn(self) -> int:
        return self.size if self.cores is None else self.cores.size if self.cores else 0

    @property
    def choices(self) -> float:
        return self.weight if self.cores is None else len(self.cores) or 1


def _plans_for(whole: DrawPlan, live: int) -> list[DrawPlan]:
    plans = [whole, whole._replace(cores=HandSet(1))]
    if 3 * whole.hands < comb(live, whole.size):  # a wider range has every core
        order, cores = find_cores([*whole.sets.values()])
        plans += [whole._replace(cores=found, order=order) for found in cores]
    return plans


def _best(options: list[list[DrawPlan]], live: int) -> list[DrawPlan]:
    """All plans reach the same deals, so the best are those that can propose the fewest."""
    fewest: dict[int, tuple[float, list[DrawPlan]]] = {0: (1.0, [])}  # by the cards that are drawn
    for plans in options:
        before, fewest = fewest, {}
        for drawn, (ways, chosen) in before.items():
            for plan in plans:
                more = ways * plan.choices / factorial(plan.size - plan.drawn)
                if drawn + plan.drawn not in fewest or more < fewest[drawn + plan.drawn][0]:
                    fewest[drawn + plan.drawn] = more, [*chosen, plan]
    chosen = fewest[min(fewest, key=lambda drawn: fewest[drawn][0] * factorial(live - drawn))][1]
    # A deal that is going to fail should do so early.
    return sorted(chosen, key=lambda plan: plan.weight / plan.choices / comb(live, plan.size - plan.drawn))


def _cores_must_collide(options: list[list[DrawPlan]]) -> bool:
    """True only with proof."""
    steps = 0

    def can_go_on(seats: list[list[int]], taken: int) -> bool:
        nonlocal steps
        steps += len(seats[0]) if seats else 0
        if not seats or steps > _MOST_STEPS:
            return True
        return any(not core & taken and can_go_on(seats[1:], taken | core) for core in seats[0])

    def longest_cores(plans: list[DrawPlan], most: int) -> list[int]:
        parts = {plan.drawn: [plan.cores] if plan.cores else [*plan.sets.values()] for plan in plans}
        few = [size for size in parts if 0 < size <= most and sum(map(len, parts[size])) <= _MOST_SEARCHED]
        return [sum(1 << card for card in core) for part in parts[max(few)] for core in part] if few else [0]

    for most in range(1, options[0][0].size + 1):
        steps = 0
        if not can_go_on(sorted((longest_cores(plans, most) for plans in options), key=len), 0):
            return True
    return False


def _attempt_work(plans: list[DrawPlan]) -> int:
    return 20 + sum(500 if plan.cores is None and plan.hands > MOST_LISTED else 12 for plan in plans)


def omaha_sampler(
    spot: Spot, problem: EquityProblem, ranges: OmahaRanges, trials: int
) -> tuple[OmahaSampler, float]:
    """A way to draw from the ranges, and its work for each trial."""
    plans = []
    for seat, sets in ranges.items():
        total = fsum(weight / max(sets) * len(hands) for weight, hands in sets.items())
        plans.append(DrawPlan(seat, sets, spot.hole_size, sum(map(len, sets.values())), total))
    deal = OmahaSampler(problem, plans)
    rate = deal.rate(1000)
    if rate < _GOOD_RATE or (trials > MOST_LISTED and any(plan.hands > MOST_LISTED for plan in plans)):
        del deal  # its lists are large
        options = [_plans_for(plan, len(spot.live)) for plan in plans]
        plans = _best(options, len(spot.live))
        deal = OmahaSampler(problem, plans)
        rate = deal.rate(100_000)
        if not rate and _cores_must_collide(options):
            raise RangeError(NO_DEAL)
        tries = min(_MOST_TRIES, _LONGEST_TRYING // _attempt_work(plans))
        rate = rate if rate > 1e-4 else deal.rate(tries)
        if not rate:
            raise RangeError(
                f"no deal was found in {tries:,} tries: the ranges leave each other too little weight, or "
                "none; widen some of them, or give random in their place"
            )
    return deal, _attempt_work(plans) / rate
