import os
import select
import signal
import subprocess
import sys

import pytest
from support import run_python

import pulje


@pytest.fixture
def equity(command):
    def run(line, *more):
        return command("equity", *line.split(), *more)

    return run


def test_an_exact_result(equity):
    assert equity("AhKh QsQc") == (
        0,
        "   Player   Equity     Wins     Ties\n"
        "1  Ah Kh    46.21%   46.02%    0.39%\n"
        "2  Qs Qc    53.79%   53.59%    0.39%\n"
        "Exact: 1,712,304 deals.\n",
        "",
    )


def test_json(equity):
    (fields,) = equity("AhKh AdKc --board Qs 7d 2c --json").objects
    assert fields == {
        "equity": [0.5, 0.5],
        "wins": [0, 0],
        "ties": [990, 990],
        "deals": 990,
        "exact": True,
        "stderr": [0, 0],
        "seed": None,
        "players": ["AhKh", "AdKc"],
        "board": ["Qs", "7d", "2c"],
        "dead": [],
        "game": "holdem",
        "outs": [[], []],
    }


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("AhKh QQ+,AKs:0.5 --board 2c7dJh --dead As Kd", {"board": "2c7dJh", "dead": "AsKd"}),
        ("AsAhKsKh JdTd9c8c --game omaha-hilo --exact", {"game": "omaha-hilo"}),
        (
            "AA KK --game short-deck --trips-beat-straight",
            {"game": pulje.game("short-deck", trips_beat_straight=True)},
        ),
        (
            "As2s random --game razz --trials 1e3 --seed 5 --threads 1",
            {"game": "razz", "trials": 1000, "seed": 5},
        ),
        ("AA random --trials 2,000 --seed -1", {"trials": 2000, "seed": -1}),
    ],
)
def test_the_options_reach_the_library(equity, line, options):
    (fields,) = equity(line, "--json").objects
    expected = pulje.equity(line.split()[:2], **options)
    assert (fields["equity"], fields["deals"]) == (list(expected.equity), expected.deals)


def test_a_sample_shows_its_error_and_the_seed_that_repeats_it(equity):
    first = equity("Ah random QQ+ --trials 1000")
    heading, partial, unknown, _, method = first.out.splitlines()
    assert (heading.split()[-1], partial[:8], unknown[:9]) == ("Error", "1  Ah ??", "2  random")
    assert method.startswith("Sampled: 1,000 trials with seed ")
    assert equity("Ah random QQ+ --trials 1000 --seed", method.split()[-1].rstrip(".")) == first


def test_a_pasted_range_stays_one_short_line(command):
    pasted = "\n".join(f"A{kicker}s: 0.{kicker},\u200e" for kicker in "98765432")
    lines = command("equity", pasted, "7c7d").out.splitlines()
    assert len(lines) == 4
    assert all(line.isprintable() and len(line) < 80 for line in lines)
    assert lines[-1] == "Exact: every deal, by its weight."


def test_extreme_weights_give_valid_output(equity):
    line = "AA:1e300% KK:1e300% --board 2c7dJh"
    assert "nan" not in equity(line).out
    assert "Infinity" not in equity(line, "--json").out


@pytest.mark.parametrize(
    ("line", "seat", "hands"),
    [
        ("AhKh QQ+,AKs", 1, ["AA", "AKs", "KK", "QQ"]),
        ("AhKh QQ+,AKs --player 1", 0, ["AKs"]),
        ("random AA", 1, ["AA"]),
        ("AhKh QsQc", 0, ["AKs"]),
    ],
)
def test_the_grid_is_of_the_first_range(equity, line, seat, hands):
    (fields,) = equity(f"{line} --board 2c7dJh --grid --json").objects
    assert (fields["grid_player"], list(fields["grid"])) == (seat, hands)


def test_the_grid_follows_the_table(equity):
    table, grid = equity("AhKh random --board 2c7dJh --grid").out.split("\n\n")
    assert f"{table}\n" == equity("AhKh random --board 2c7dJh").out
    drawn = pulje.combo_equity(["AhKh", "random"], "2c7dJh", player=1).grid()
    assert grid == f"random against Ah Kh on 2c 7d Jh\n{drawn}\n"


def test_a_picture(equity, tmp_path):
    assert equity("AhKh QQ+ --plot", tmp_path / "grid.png") == equity("AhKh QQ+")
    assert (tmp_path / "grid.png").read_bytes().startswith(b"\x89PNG")


def test_a_picture_without_matplotlib_fails_before_the_work(equity, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    problem = "pulje: a picture needs matplotlib: pip install matplotlib\n"
    assert equity("AhKh QQ+ --trials 1e12 --plot grid.png") == (2, "", problem)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("AhKh", "2 to 10 players, got 1"),
        ("AhKh QQ,XX,22", "player 2: cannot read 'XX'"),
        ("AhKh AhQc", "duplicate card Ah, in the hand of player 1 and the hand of player 2"),
        ("AhKh \x1b[2J", "player 2: "),
        ("AA KK --board AsAhAd", "no such deal exists"),
        ("AA AA AA", "no such deal exists"),
        ("AA KK --dead Xx", "dead: cannot read 'Xx'"),
        ("AA KK --game poker", "unknown game 'poker'"),
        ("AA KK --exact --trials 5", "either it or --exact"),
        ("AA KK --trials 0", "trials must be 1 to"),
        ("AA KK --trials 1.5", "a whole number"),
        ("AA KK --trials 1e99", "trials must be 1 to"),
        ("AA KK --seed x", "--seed"),
        ("random random random random random random --exact", "with --trials N"),
        ("AA KK --player 2", "--player needs --grid or --plot"),
        ("AA KK --grid --player 3", "--player must be 1 to 2"),
        ("random random --game omaha --grid", "are for holdem and short-deck, not omaha"),
        ("AA KK --plot grid.txt", "ends in one of .png"),
        ("AA KK --plot absent/grid.png", "there is no folder absent"),
    ],
)
def test_bad_input(equity, line, problem):
    status, out, err = equity(line)
    assert (status, out) == (2, "")
    assert problem in err
    assert "\x1b" not in err


def test_a_short_job_loads_no_heavy_library():
    program = "import sys, pulje._cli; pulje._cli.main(['equity', 'AhKh', 'QQ+']); print(*sys.modules)"
    loaded = set(run_python("-c", program).stdout.split())
    assert "pulje._cli.equity" in loaded
    assert not loaded & {"numpy", "tqdm", "matplotlib"}


def test_no_bar_in_a_pipe(equity, monkeypatch):
    monkeypatch.setattr("pulje._base.terminal.BAR_DELAY", 0)
    status, _, err = equity("AhKh random --trials 1e7")
    assert (status, err) == (0, "")


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_long_job_shows_a_bar_on_a_terminal_and_ctrl_c_ends_it():
    ours, theirs = os.openpty()  # of size 0 by 0, as in many containers
    process = subprocess.Popen(
        [sys.executable, "-m", "pulje", "equity", "AhKh", "random", "--trials", "1e13", "--json"],
        stdout=subprocess.PIPE,
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    )
    try:
        shown = b""
        while shown.count(b" left") < 2:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 130)
        assert b"0%|" in shown
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize("players", ["Ah Kh Qs Qc", "AhKh QQ+, AKs"])
def test_players_that_the_shell_split_get_a_note(command, players):
    result = command("equity", *players.split(), "--board", "2c7dJh3s9c")
    assert result.status == 0
    assert "players; quote a hand or a range that has spaces" in result.err


def test_a_board_given_as_a_player(command):
    assert "see --board and --game" in command("equity", "AhKh", "QsQc", "2c7dJh").err


def test_outs_are_listed_where_every_hand_is_known(equity):
    lines = equity("AhKh JsJd 2c2d 8c4d --board 2h7hJc3s --dead 4h").out.splitlines()
    assert lines[-4:] == [
        "Player 1 has 6 outs: Qh Th 9h 8h 6h 5h",
        "Player 2 leads.",
        "Player 3 has 1 out: 2s",
        "Player 4 has no outs.",
    ]
    for line in (
        "AhKh JsJd",
        "AhKh JJ --board 2h7hJc",
        "AhKh Js --board 2h7hJc",
        "AhKh JsJd --board 2h7hJc3s4d",
    ):
        assert "outs" not in equity(line).out + equity(line, "--json").out


@pytest.mark.parametrize("players", ["A♥K♥ J♠J♦", "AhKhQs2d@50 JsJd9c8c --game omaha"])
def test_a_range_of_one_hand_has_outs(equity, players):
    lines = equity(f"{players} --board 2h7hJc3s").out.splitlines()
    assert lines[-2:] == ["Player 1 has 7 outs: Qh Th 9h 8h 6h 5h 4h", "Player 2 leads."]


def test_omaha_shows_how_each_player_was_read_and_both_halves(equity):
    line = "aa$ds Ks,Kh,Qd --game omaha-hilo --board 2c7dJh3s"
    heading, first, second, *_ = equity(line).out.splitlines()
    assert heading.split() == ["Player", "Equity", "High", "Low", "Wins", "Ties"]
    assert (first[:9], second[:15]) == ("1  AA$ds ", "2  Ks Kh Qd ?? ")
    (fields,) = equity(line, "--json").objects
    expected = pulje.equity(line.split()[:2], "2c7dJh3s", game="omaha-hilo")
    assert (fields["high"], fields["low"]) == ([*expected.high], [*expected.low])
