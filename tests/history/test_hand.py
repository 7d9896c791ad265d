"""The model of a hand needs no PHH."""

import pytest

from pulje import Rules, parse_cards
from pulje.history._compiled import Actions
from pulje.history._hand import Hand
from pulje.history._verdicts import Place, judge


def test_typed_actions_replay():
    actions = Actions(2)
    actions.add("deal", 0, cards=parse_cards("AsKs"))
    actions.add("deal", 1, cards=[None, None])
    actions.add("raise", 1, 30)
    actions.add("fold", 0)
    verdict = judge(Hand(Rules(), [100, 100], actions, [False, False], winnings=[0, 20]), Place())
    assert (verdict.status, verdict.stacks) == ("ok", (90, 110))


@pytest.mark.parametrize(
    "action", [("fold", 2), ("raise", 0, -1), ("deal", 0, 0, [52]), ("deal", 0, 0, range(8))]
)
def test_no_reader_can_give_the_table_what_it_has_no_room_for(action):
    actions = Actions(2)
    with pytest.raises(ValueError, match="no table has|not in range"):
        actions.add(*action)
    assert actions.texts == []
