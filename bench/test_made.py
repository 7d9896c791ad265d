"""`made` and `draws`, one hand a call, beside `rank` on the same cards."""

import pytest
from workloads import deals

import pulje
from pulje import reference

HANDS = 20_000
CHECKED = 50  # in each round; the reference is slow


@pytest.mark.parametrize(("street", "cards"), [("flop", 5), ("turn", 6), ("river", 7)])
@pytest.mark.parametrize("name", ["made", "draws"])
def test_one_call(race, name, street, cards):
    def check(classes, ranks):
        assert classes[:CHECKED] == expected
        assert ranks[:CHECKED] == pulje.rank_many(hands[:CHECKED]).tolist()

    hands = deals(HANDS, cards).tolist()
    parts = [(hand[:2], hand[2:]) for hand in hands]
    call, rank = getattr(pulje, name), pulje.rank
    expected = [getattr(reference, name)(*part) for part in parts[:CHECKED]]
    race(
        f"`{name}` on the {street}",
        "`pulje.rank`",
        1 / 3,
        lambda: [call(hole, board) for hole, board in parts],
        lambda: [rank(hand) for hand in hands],
        check=check,
        items=HANDS,
        rounds=100,
    )
