"""Chooses how much of each hand is drawn from its range, and how much is dealt: see `deal.pyx`."""

from math import comb, factorial, fsum
from typing import NamedTuple

from pulje._base.errors import RangeError
from pulje._equity._compiled import MOST_LISTED, EquityProblem, OmahaSampler, find_cores
from pulje._equity.cost import SECOND
from pulje._equity.spots import NO_DEAL, Spot
from pulje._ranges._compiled import HandSet

_GOOD_RATE = 0.2  # above it, finding cores would cost more than they save
_MOST_SEARCHED = 3000  # cores of one range, in the search for proof that there is no deal
_MOST_STEPS = 500_000
_MOST_TRIES = 10_000_000  # to find a deal
_LONGEST_TRYING = 2 * SECOND


class DrawPlan(NamedTuple):
    seat: int
    sets: dict[float, HandSet]
    cores: HandSet | None = None  # None to draw the whole hand, and empty to deal it all
    order: list[int] = []  # noqa: RUF012

    @property
    def size(self) -> int:
        return next(iter(self.sets.values())).size

    @property
    def drawn(self) -> int:
        return self.size if self.cores is None else self.cores.size if self.cores else 0

    @property
    def weight(self) -> float:
        """Of the whole range, where the heaviest hand has 1."""
        return fsum(weight / max(self.sets) * len(hands) for weight, hands in self.sets.items())

    @property
    def hands(self) -> int:
        return sum(map(len, self.sets.values()))

    @property
    def work(self) -> int:
        """Its part of one attempt."""
        return 500 if self.cores is None and self.hands > MOST_LISTED else 12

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
    return 20 + sum(plan.work for plan in plans)


def best_deal(
    spot: Spot, problem: EquityProblem, ranges: dict[int, dict[float, HandSet]], trials: int
) -> tuple[OmahaSampler, float]:
    """A way to draw from the ranges, and its work for each trial."""
    plans = [DrawPlan(seat, sets) for seat, sets in ranges.items()]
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
