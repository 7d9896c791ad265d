"""What adjusting a match for luck costs, against playing more hands for the same standard error."""

import pytest

import pulje
from pulje import bots, room

RULES = pulje.Rules(blinds=(5, 10))


def push_or_fold(view):
    high, low = sorted((card // 4 for card in view.hole), reverse=True)
    return "all_in" if high == low or high + low >= (10 if view.seat else 15) else "fold"


@pytest.mark.parametrize(("style", "bot"), [("push-or-fold", push_or_fold), ("checked-down", bots.caller)])
def test_adjusting(race, style, bot):
    """These bots take next to no time, which is the worst case."""

    def match(adjust):
        return room.match({"a": bot, "b": bot}, RULES, 100, 4000, adjust=adjust, seed=1, progress=False)

    def check(adjusted, plain):
        assert adjusted.payoffs == plain.payoffs
        assert adjusted.stderr["a"] < plain.stderr["a"] / 2

    worth = (match(False).stderr["a"] / match(True).stderr["a"]) ** 2  # of an adjusted hand, in plain ones
    work = f"A {style} match with `adjust`, for the precision of one plain hand"
    ours, theirs = (lambda: match(True)), (lambda: match(False))
    race(work, "`adjust=False`", 1, ours, theirs, check=check, items=4000 * worth, their_items=4000, rounds=7)
