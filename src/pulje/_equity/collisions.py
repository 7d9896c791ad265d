"""Ranges that compete for cards: whether they allow a deal, and how best to draw one."""

from math import inf

from pulje._base.errors import RangeError
from pulje._equity._compiled import DealSearch, EquityProblem, TwoCardSampler, contested
from pulje._equity.cost import draw_work, setup_work
from pulje._equity.spots import NO_DEAL

# The draw keeps 2 ** tracked totals for each range, or one such table if it tracks every card.
_MOST_TRACKED = 18
_MOST_TRACKED_OF_ALL = 22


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
        counts = _tracked_counts(len(cards))
        for count in counts:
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


def best_draw(problem: EquityProblem, trials: int) -> tuple[TwoCardSampler, float]:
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
