"""Any play as a history, and a history as a play."""

import random
import warnings

import pytest
from hands import ACTIONS, FIELDS, changed, verdict
from plays import BETTING, act, call_down, house_table, play_on, state
from support import GAME_NAMES

import pulje
from pulje import HistoryError, IllegalAction, Play, Rules, history
from pulje.history import History

GAMES = [*GAME_NAMES, pulje.game("omaha", hole_cards=6), pulje.game("short-deck", trips_beat_straight=True)]
STUD = Rules(game="stud", betting="limit", bets=(10, 20), ante=1, bring_in=3, open_pair=True)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_every_play_replays_and_comes_back(game):
    for seed in range(60):
        rng = random.Random(seed)
        rules, stacks = house_table(rng, game, BETTING[seed % 3])
        play = play_on(rng, Play(rules, stacks, seed=seed), rng.choice([1000, 1000, rng.randrange(20)]))
        if play.done and seed % 2:
            play.show(rng.choice(play.live))
        hand, seen = history.loads(history.dumps([play, play.view(0)]))
        for found in (hand.replay(), seen.replay()):
            assert (found.status, found.stacks) == (
                ("ok", play.stacks) if play.done else ("incomplete", None)
            )
            assert found.house_rules == ()
        *_, last = hand.steps()
        assert (last.actor, last.boards, last.folded) == (play.actor, play.boards, play.folded)
        assert hand.describe("da") != hand.describe()
        again = hand.to_play()
        assert state(again) == state(play)
        assert again.view(None).holes == play.view(None).holes
        assert Play.from_dict(again.to_dict()).log == again.log


def run_twice(runs=2):
    play = act(
        Play(Rules(runs=runs), [100, 100], hole=["AsAd", "KsKd"], board="2c7d9h3s4c", seed=1), "c c c c a c"
    )
    while not play.done:
        play.run(2 + play.actor)
    return play


@pytest.mark.parametrize(
    ("play", "fields"),
    [
        (Play(Rules(runs=2, muck=True), [99] * 2), {"variant": "NT", "_pulje_runs": 2, "_pulje_muck": True}),
        (Play(STUD, [99] * 2), {"variant": "F7S", "_pulje_open_pair": True}),
        (run_twice("ask"), {"variant": "pulje", "_pulje_game": "holdem", "_pulje_runs_chosen": [2, 3]}),
        (
            Play(Rules(game=pulje.game("omaha-hilo", hole_cards=5), betting="pot-limit"), [99] * 2),
            {
                "variant": "pulje",
                "_pulje_game": "omaha-hilo",
                "_pulje_betting": "pot-limit",
                "_pulje_hole_cards": 5,
            },
        ),
    ],
)
def test_phhs_own_variant_is_used_where_there_is_one(play, fields):
    assert fields.items() <= dict(History.from_play(play)).items()


def test_pokerkit_reads_a_play_rightly_or_not_at_all():
    pokerkit = pytest.importorskip("pokerkit")

    def stacks(play):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # it would rather have shuffled by itself
            *_, last = pokerkit.HandHistory.loads(history.dumps(play))
        return tuple(last.stacks)

    mucked = call_down(Play(Rules(muck=True), [99] * 6, seed=1))
    shown = mucked.copy()
    shown.show(mucked.settlement.ranks.index(None))
    bomb = call_down(act(Play(Rules(bomb_pot=True, ante=10, runs=2), [99] * 3, seed=1), "20 f"))
    once = call_down(act(Play(Rules(runs="ask"), [99] * 2, seed=1), "a"))
    for play in (mucked, shown, bomb, once):
        assert stacks(play) == play.stacks
    big_bet = call_down(act(Play(STUD, [99] * 2, hole=["AsKs9c9d", "QhJh2c5d"]), "c c 20"))
    for play in (
        run_twice(),
        big_bet,
        call_down(Play(Rules(game="omaha-hilo", betting="pot-limit"), [99] * 2)),
    ):
        with pytest.raises((KeyError, ValueError)):
            stacks(play)


def test_the_story_of_two_runs():
    story = History.from_play(run_twice("ask")).describe()
    assert "Run 1\nRiver\n  The board is 2c 7d 9h 3s 4c\nRun 2\nRiver\n  The board is 2c 7d 9h 3s " in story
    assert story.count("  Run 2, on 2c 7d 9h 3s") == 2  # in the showdown, and in the result


def test_the_story_of_a_muck():
    play = call_down(Play(Rules(muck=True), [99] * 2, hole=["AsAd", "KsKd"], board="2c7d9h3s4c"))
    story = History.from_play(play.view(0)).describe()
    assert "p2 mucks\nShowdown\n  p1 has As Ad 9h 7d 4c: a pair of aces\nResult" in story


@pytest.mark.parametrize("muck", [False, True])
@pytest.mark.parametrize(
    ("last", "status"),
    [(["p1 sm"], "mismatch"), (["p2 sm"], "ok"), (["p2 sm", "p1 sm"], "ok"), (["p2 sm", "p2 sm"], "illegal")],
)
def test_a_muck_gives_up_the_pot_with_or_without_the_setting(muck, last, status):
    assert verdict(actions=[*changed(1, "d dh p1 ????")[:-2], *last], _pulje_muck=muck).status == status


def test_faults_in_the_runs():
    fields = dict(History.from_play(run_twice("ask")))
    actions = fields["actions"]
    for change, status, reason in [
        ({"actions": actions[:-1]}, "incomplete", "stop before the end"),
        ({"actions": [*actions[:-1], "d db ??"]}, "incomplete", "cards that decide a pot are unknown"),
        ({"actions": [*actions[:-1], "d db 4c"]}, "illegal", "4c is dealt twice"),
        ({"_pulje_runs_chosen": [2, 1]}, "illegal", "no board card is due"),
        ({"_pulje_runs_chosen": [2, 0]}, "illegal", "p2 may run it 1-4 times"),
        ({"finishing_stacks": [101, 99]}, "mismatch", "the rules give"),
    ]:
        found = History(fields | change).replay()
        assert (found.status, reason in found.reason) == (status, True), found


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"variant": "pulje"}, "needs _pulje_game and _pulje_betting"),
        ({"variant": "pulje", "_pulje_game": "gin", "_pulje_betting": "limit"}, "unknown game 'gin'"),
        ({"variant": "pulje", "_pulje_game": [], "_pulje_betting": "limit"}, "game must be a name"),
        ({"_pulje_game": "omaha"}, "variant NT names its own game"),
        ({"_pulje_runs": 9}, "runs must be 1 to 4"),
        ({"_pulje_runs_chosen": [1, 1, 1]}, 'needs _pulje_runs = "ask"'),
        ({"_pulje_runs": "ask", "_pulje_runs_chosen": [1, 1, 999]}, "numbers from 0 to 4"),
        ({"_pulje_bomb_pot": True, "antes": [1, 1, 1]}, "a bomb pot has no blinds"),
    ],
)
def test_fields_that_no_table_plays(fields, reason):
    found = verdict(**fields)
    assert (found.status, reason in found.reason) == ("unreadable", True), found


def test_a_step_that_is_illegal_has_a_code():
    with pytest.raises(IllegalAction) as caught:
        list(History(FIELDS | {"actions": changed(4, "p1 f")}).steps())
    assert caught.value.code == "out-of-turn"


def test_a_play_from_a_hand_that_pulje_did_not_write():
    play = History(FIELDS | {"actions": changed(2, "d dh p2 ????"), "min_bet": 10.25}).to_play()
    assert (play.stacks, play.holes[1]) == ((107_000, 93_000, 100_000), pulje.parse_cards("KdKc"))
    assert History(FIELDS | {"actions": changed(17, "p2 sm")}).to_play().view(0).holes[1] == (None, None)
    cut_off = History(FIELDS | {"actions": ACTIONS[:8]})
    assert call_down(cut_off.to_play(seed=1)).log == call_down(cut_off.to_play(seed=1)).log
    assert len({call_down(cut_off.to_play()).board for _ in range(9)}) > 1


def test_a_house_rule_becomes_its_setting():
    play = call_down(act(Play(STUD, [99] * 2, hole=["AsKs9c9d", None]), "c c 20"))
    hand = History({name: value for name, value in History.from_play(play).items() if name[0] != "_"})
    assert (hand.replay().house_rules, hand.to_play().rules.open_pair) == (("open-pair",), True)


def test_cards_that_are_known_from_a_discard_or_a_show():
    play = act(Play(Rules(game="badugi"), [99] * 2, seed=1), "c c")
    play.discard(play.holes[0][1:3])
    fields = dict(History.from_play(call_down(play)))
    fields["actions"] = [
        text[:8] + "?" * len(text[8:]) if "dh p1" in text else text for text in fields["actions"]
    ]
    assert state(History(fields).to_play()) == state(play)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"actions": changed(3, "d dh p3 ????")}, "some of p3's cards are unknown"),
        ({"actions": changed(10, "d db ??")}, "some of the board's cards are unknown"),
        ({"actions": []}, "some of p1's cards are unknown"),
        ({"starting_stacks": [1000, float("inf"), 1000]}, "p2's stack is unknown"),
        ({"actions": changed(4, "p1 f")}, "action 4, 'p1 f': it is out of turn"),
        ({"actions": changed(16, "p1 sm")}, "a hand was mucked that wins in a Play"),
        (
            {
                "starting_stacks": [1000, 1000, 50],
                "actions": [*ACTIONS[:3], "p3 cbr 50", "p1 f", "p2 cbr 100"],
            },
            "the house rule uncallable-raise",
        ),
    ],
)
def test_hands_that_make_no_play(change, message):
    with pytest.raises(HistoryError, match=f"cannot make a Play of this hand: .*{message}"):
        History(FIELDS | change).to_play()
