"""Recorded results, as rooms write them and as they can be wrong."""

import random
from decimal import Decimal

import pytest
from hands import ACTIONS, verdict
from plays import play_on

from pulje import Play, Rake, Rules
from pulje.history import History

DEAL = ACTIONS[:3]
WALK = [*DEAL, "p3 f", "p1 f"]
RUN_OUT = ["d db 2c7d9h", "d db 3s", "d db Js"]


@pytest.mark.parametrize("stacks", [None, b"[inf, inf, inf]"])
def test_winnings_of_all_zeros_are_not_recorded(stacks):
    found = verdict(finishing_stacks=stacks, winnings=[0, 0, 0])
    assert (found.status, found.recorded, found.field, found.stacks) == ("ok", None, None, (1070, 930, 1000))


@pytest.mark.parametrize(
    ("stacks", "winnings", "status", "field"),
    [
        (b"[95, 105, inf]", [0, 10, 0], "ok", "winnings"),
        (b"[95, 105, inf]", [0, 15, 0], "ok", "winnings"),
        (b"[95, 105, inf]", [0, 0, 0], "ok", "finishing_stacks"),
        (b"[1, 999, inf]", [0, 10, 0], "mismatch", "finishing_stacks"),
        (b"[1, 999, inf]", [0, 0, 0], "mismatch", "finishing_stacks"),
        (b"[95, 105, inf]", [0, 0, 9999], "mismatch", "winnings"),
    ],
)
def test_both_fields_count_beside_an_unknown_stack(stacks, winnings, status, field):
    found = verdict(
        actions=WALK, starting_stacks=b"[100, 100, inf]", finishing_stacks=stacks, winnings=winnings
    )
    assert (found.status, found.field) == (status, field)


@pytest.mark.parametrize(
    ("stack", "winnings", "reason"),
    [
        (1070, [140, 0, 0], None),
        (1063, [133, 0, 0], None),
        (1070, [0, 0, 9999], "winnings is [0, 0, 9999], and the rules give [140, 0, 0]"),
        (1070, [133, 0, 0], "winnings is [133, 0, 0], and the rules give [140, 0, 0]"),
        (1063, [140, 0, 0], "winnings is [140, 0, 0], and finishing_stacks gives [133, 0, 0]"),
    ],
)
def test_the_fields_must_agree(stack, winnings, reason):
    assert verdict(finishing_stacks=[stack, 930, 1000], winnings=winnings).reason == reason


@pytest.mark.parametrize("mark", [{"level": 7}, {"level": 0}, {"_tournament": "88"}])
def test_a_tournament_pot_pays_no_rake(mark):
    assert verdict(finishing_stacks=[1063, 930, 1000]).rake == 7
    assert verdict(finishing_stacks=[1063, 930, 1000], **mark).status == "mismatch"
    assert verdict(finishing_stacks=None, winnings=[133, 0, 0], **mark).status == "mismatch"
    assert verdict(finishing_stacks=[1070, 930, 1000], **mark).status == "ok"


@pytest.mark.parametrize(("won", "status"), [(25, "ok"), (30, "ok"), (31, "mismatch")])
def test_winnings_may_count_the_winners_own_post(won, status):
    table = {"blinds_or_straddles": [5, 10, -5], "actions": [*DEAL, "p3 cbr 30", "p1 f", "p2 f"]}
    assert verdict(**table, finishing_stacks=[995, 990, 1015], winnings=[0, 0, won]).status == status


@pytest.mark.parametrize(("won", "status"), [(1975, "ok"), (1900, "ok"), (1950, "mismatch")])
def test_winnings_may_leave_out_a_shared_pot(won, status):
    actions = [*DEAL[:2], "d dh p3 AdAc", "p3 cbr 50", "p1 cbr 1000", "p2 cc", *RUN_OUT]
    table = {"starting_stacks": [1000, 1000, 50], "finishing_stacks": [1975, 0, 75]}
    assert verdict(**table, actions=actions, winnings=[won, 0, 75 * (won == 1975)]).status == status


@pytest.mark.parametrize(
    ("blinds", "bet", "won", "more", "status"),
    [
        ([0.5, 1], 4.5, 8.05, {}, "ok"),
        ([0.5, 1], 4.5, 8.04, {}, "mismatch"),
        ([0.5, 1], 2.5, 4.25, {}, "ok"),
        ([0.5, 1], 2.5, 4, {}, "mismatch"),
        ([0.5, 1], 2, 3.3, {}, "mismatch"),
        ([0.5, 1], 10, 17.99, {}, "mismatch"),
        ([1, 2], 4, 7.1, {}, "mismatch"),
        ([1, 2], 4, 7.1, {"venue": "A room"}, "ok"),
    ],
)
def test_a_jackpot_drop(blinds, bet, won, more, status):
    actions = [*DEAL, "p3 f", f"p1 cbr {bet}", "p2 cc", RUN_OUT[0], "p1 cbr 5", "p2 f"]
    table = {"blinds_or_straddles": [*blinds, 0], "min_bet": blinds[1], "finishing_stacks": None}
    found = verdict(**table, **more, actions=actions, winnings=[won, 0, 0])
    assert (found.status, found.rake) == (
        status,
        Decimal(2 * bet) - Decimal(str(won)) if status == "ok" else 0,
    )


@pytest.mark.parametrize(
    ("stacks", "status"),
    [
        ([0, 1900, 120], "ok"),
        ([0, 1872, 148], "ok"),
        ([0, 1890, 130], "mismatch"),
        ([0, 1800, 0], "mismatch"),
    ],
)
def test_rake_from_the_main_pot_first(stacks, status):
    actions = ["d dh p1 4c5d", DEAL[1], "d dh p3 AsAh", "p3 cbr 50", "p1 cbr 1000", "p2 cc", *RUN_OUT]
    assert (
        verdict(starting_stacks=[1000, 1000, 50], actions=actions, finishing_stacks=stacks).status == status
    )


@pytest.mark.parametrize("game", [{}, {"game": "omaha-hilo", "betting": "limit", "bets": (20, 40)}])
@pytest.mark.parametrize("rake", [Rake(percent=5, cap=30), Rake(percent=10)])
def test_our_own_rake_is_plausible_without_our_fields(game, rake):
    rules, rng = Rules(**game, rake=rake, odd_chip="left-of-button"), random.Random(1)
    for seed in range(300):
        play = Play(rules, [rng.choice([7, 50, 133, 1000]) for _ in range(4)], seed=seed)
        play_on(rng, play)
        fields = {k: v for k, v in History.from_play(play).items() if not k.startswith("_pulje_")}
        found = History(fields).replay()
        assert (found.status, found.rake) == ("ok", play.settlement.rake), seed
