"""The smallest chip. A play in chips of 25 is the play in chips of 1, with every amount 25 times as large."""

import json
import pickle
import random
from pathlib import Path

import numpy as np
import pytest
from plays import random_action

import pulje
from pulje import env, history, reference, room

STORED = Path(__file__).parent.parent / "stored" / "0.3"


def test_a_split_is_in_whole_chips(api):
    assert api.settle([500, 500, 25], [1, 1, None], chip=25).payouts == (525, 500, 0)
    assert api.settle([100] * 3 + [50], [1, 1, 1, None], chip=25).payouts == (150, 100, 100, 0)
    by_button = api.settle([100] * 3 + [50], [1, 1, 1, None], chip=25, odd_chip="left-of-button")
    assert by_button.payouts == (125, 125, 100, 0)
    assert api.settle([50, 50, 25], [1, 2, None], lows=[1, None, None], chip=25).payouts == (50, 75, 0)


def test_rake_is_rounded_down_to_whole_chips(api):
    for cap, rake in ((None, 75), (60, 50)):
        assert api.settle([975, 975], [2, 1], rake=pulje.Rake(percent=5, cap=cap), chip=25).rake == rake


def test_what_is_no_multiple_is_refused(api):
    rules = pulje.Rules(chip=25)
    assert (rules.blinds, pulje.Rules(betting="limit", bets=(75, 150), chip=25).blinds) == (
        (25, 50),
        (25, 75),
    )
    for call in (
        lambda: rules.replace(blinds=(10, 50)),
        lambda: rules.replace(ante=10),
        lambda: api.Play(rules, [1000, 1010]),
        lambda: api.settle([10, 25], [1, 2], chip=25),
        lambda: env.Tables(rules, [1000, 1010], 2),
        lambda: room.Table(rules).sit(0, "Ida", 1010),
    ):
        with pytest.raises(pulje.RulesError, match="in whole chips of 25, got 10"):
            call()
    play = api.Play(rules, [1000] * 3)
    with pytest.raises(pulje.IllegalAction, match="smallest chip.* in chips of 25") as caught:
        play.raise_to(130)
    assert (caught.value.code, play.raise_total(0.7)) == ("not-whole-chips", 125)


@pytest.mark.parametrize("seed", range(60))
def test_larger_chips_only_scale_a_play(seed):
    rng = random.Random(seed)
    rules = pulje.Rules(
        game=rng.choice(["holdem", "omaha-hilo"]),
        betting=rng.choice(["no-limit", "pot-limit"]),
        blinds=(1, 2),
        runs=rng.randint(1, 3),
        odd_chip=rng.choice(["highest-bet", "left-of-button"]),
        rake=pulje.Rake(percent=7),
    )
    stacks = [rng.randint(1, 40) for _ in range(rng.randint(2, 6))]
    small, large = pulje.Play(rules, stacks, seed=seed), rules.replace(blinds=(25, 50), chip=25)
    plays = [api.Play(large, [25 * stack for stack in stacks], seed=seed) for api in (pulje, reference)]
    while not small.done:
        assert {play.raise_total(0.37) or 0 for play in plays} == {25 * (small.raise_total(0.37) or 0)}
        name, *totals = random_action(rng, small)
        getattr(small, name)(*totals)
        for play in plays:
            getattr(play, name)(*[25 * total for total in totals])
    assert plays[0].stacks == plays[1].stacks == tuple(25 * stack for stack in small.stacks)
    hand = history.loads(history.dumps(history.History.from_play(plays[0])))[0]
    assert (hand.replay().status, hand.to_play().rules.chip) == ("ok", 25)


def test_a_history_keeps_to_its_chip():
    fields = dict(history.History.from_play(pulje.Play(pulje.Rules(chip=25), [1000] * 3)))
    assert history.History(fields | {"actions": [*fields["actions"], "p3 cbr 130"]}).replay().status != "ok"
    with pytest.raises(pulje.HistoryError, match="multiples of _pulje_smallest_chip"):
        history.History(fields | {"starting_stacks": [1000, 1000, 1010]})


def test_env_offers_only_whole_chips():
    tables = env.Tables(pulje.Rules(chip=25), [5000] * 3, 1, raises=(0.7,), seed=1)
    tables.reset()
    with pytest.raises(pulje.IllegalAction, match="smallest chip.* in chips of 25"):
        tables.step(np.array([2]), totals=np.array([130]))
    tables.step(np.array([2]))
    assert tables.play(0).bets == (25, 50, 125)


def test_stored_rules_with_a_chip():
    rules = pulje.Rules(blinds=(25, 50), chip=25)
    stored = json.loads((STORED / "chip" / "Rules.json").read_text(encoding="ascii"))
    assert (rules.to_dict(), pulje.Rules.from_dict(stored)) == (stored, rules)
    assert pickle.loads((STORED / "chip" / "Rules.pickle").read_bytes()) == rules
    assert next(iter(history.read(STORED / "chip" / "hand.phh"))).to_play().stacks == (975, 1025, 1000)
