"""`pulje hands`, and the filters that it shares with `pulje stats`."""

import re
from pathlib import Path

import pytest
from hands import phh
from sessions import scripted, site_hand, tournament_hand
from site_hands import HANDS

import pulje
from pulje import history
from pulje._cli import _batches, _selection


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = (
        site_hand(2, "Eva").replace("2024/03/01", "2024/04/01").replace("PokerStars Hand #", "Poker Hand #HD")
    )
    Path("a.txt").write_text(site_hand(1) + other + tournament_hand(3))


def test_a_hand_as_a_player_posts_it(command):
    assert command("hands", "a.txt", "--hero", "--sort", "net", "--limit", 1, "--show").out == (
        """\
PokerStars #1, 2024-03-02 01:00, no-limit holdem, big blind 0.1 USD
Stacks: SB 80 bb, BB 100 bb, BTN (Hero) 123 bb
Preflop (1.5 bb)
  Hero is dealt As Ah, Hero raises to 3 bb, SB folds, BB calls 2 bb
Flop (6.5 bb): 2c 7d 9h
  BB checks, Hero checks
Turn (6.5 bb): 2c 7d 9h 3s
  BB bets 97 bb and is all-in, Hero calls 97 bb, BB shows Kd Kc, Hero shows As Ah
  All-in equity: BB 4.5% with Kd Kc, Hero 95.5% with As Ah
River (200.5 bb): 2c 7d 9h 3s Ks
Result
  Pot of 200.5 bb, less 7 bb in rake: BB wins 193.5 bb with three kings.
  Hero loses 100 bb.

1 of 3 hands
"""
    )


@pytest.mark.parametrize("game", ["holdem", "stud", "2-7-triple-draw"])
def test_no_card_is_told_that_the_player_did_not_see(command, game):
    play = pulje.Play(pulje.Rules(game=game, betting="limit", bets=(10, 20), ante=1), [500] * 3, seed=4)
    seen = set(play.holes[0])
    for _ in range(9):
        play.discard(play.holes[play.actor][:2]) if play.drawing else play.check_or_call()
    while not play.done:
        play.stand_pat() if play.drawing else play.fold()
    seen |= {*play.board, *(card for hole in play.view(0).holes for card in hole if card is not None)}
    history.write("one.phh", play)
    told = re.findall(r"\b[2-9TJQKA][cdhs]\b", command("hands", "one.phh", "--player", "p1", "--show").out)
    assert set(map(pulje.Card, told)) == seen


def test_every_kind_of_hand_can_be_told(command):
    Path("all.txt").write_text("".join(HANDS.values()), encoding="utf-8")
    Path("b.phh").write_text(phh(starting_stacks=b"[inf, inf, 1000]", finishing_stacks=None))
    found = command("hands", "all.txt", "b.phh", "--show", "--json").objects
    assert len(found) == 1 + [each.status for each in history.check("all.txt")].count("ok")
    assert (found[-1]["stack"], found[-1]["story"][1]) == (None, "Stacks: SB (p1) ?, BB ?, BTN 100 bb")


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ("--player ida", "1 3"),
        ("--player Ida --player Eva", "1 HD2 3"),
        ("--hero --cash", "1 HD2"),
        ("--hero --tournaments", "3"),
        ("--hero --seats 2", "3"),
        ("--hero --site gg", "HD2"),
        ("--hero --stakes $0.05/$0.10", "1 HD2"),
        ("--hero --stakes 20 --stakes 7", "3"),
        ("--hero --since 2024/4/1", "HD2"),
        ("--hero --until 2024-03-02", "1 3"),
        ("--hero --until 2024-03-01", ""),
        ("--hero --game nlhe", "1 HD2 3"),
        ("--game lhe", ""),
        ("--hero --sort time --reverse --limit 2", "HD2 3"),
    ],
)
def test_filters(command, options, numbers):
    result = command("hands", "a.txt", *options.split(), "--json")
    assert (result.status, [row["number"] for row in result.objects]) == (0, numbers.split())


@pytest.mark.parametrize(
    "options",
    [
        "--since 01/02/2024",
        "--until 2024-13",
        "--seats 1",
        "--game x",
        "--stakes a/b",
        "--limit 0",
        "--output a.txt",
    ],
)
def test_a_bad_option_is_one_line(command, options):
    result = command("hands", "a.txt", *options.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


def test_chips_and_money_are_sorted_in_big_blinds(command, monkeypatch):
    monkeypatch.setattr(_batches, "_BATCH", 100)
    monkeypatch.setattr(_selection, "_BATCHES_KEPT", 1)
    Path("b.txt").write_text(tournament_hand(99) + "".join(map(site_hand, range(1, 20))))
    for reverse, nets in (([], [-10]), (["--reverse"], [9.35])):
        found = command("hands", "b.txt", "--sort", "net", "--limit", 1, *reverse, "--json").objects
        assert [(row["net"], row["currency"]) for row in found] == [(nets[0], "USD")]
    Path("c.phh").write_text(scripted("3 f, 1 f", currency="USD", blinds=(50, 100), min_bet=100))
    assert command("hands", "a.txt", "c.phh", "--cash", "--sort", "net", "--json").objects[0]["net"] == -50


def test_the_list_and_the_output(command):
    lines = command("hands", "a.txt", "--player", "Ida").out.splitlines()
    assert [line.split()[-3:] for line in lines[1:3]] == [["-100.0", "-10.00", "USD"], ["SB", "AsAh", "+1.0"]]
    assert (
        command("hands", "a.txt", "--cash", "--output", "o.phhs").out
        == "wrote 2 hands to o.phhs, of 3 hands\n"
    )
    assert [hand["hand"] for hand in history.read("o.phhs")] == [1, "HD2"]
    assert "does not exist yet" in command("hands", "a.txt", "--output", "o.phhs").err
