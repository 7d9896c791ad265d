import io
import os
import signal
import subprocess
import sys

import pytest
from hands import ACTIONS, changed, phh, phhs
from support import run_python

from pulje._cli import _batches

HANDS = {
    "ok": phh(),
    "incomplete": phh(actions=ACTIONS[:5]),
    "mismatch": phh(finishing_stacks=[1080, 920, 1000]),
    "illegal": phh(actions=changed(5, "p1 cbr 15")),
    "unreadable": phh(min_bet=None),
}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(text, name="hands.phhs"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return save


@pytest.mark.parametrize(("status", "exit_status"), list(zip(HANDS, [0, 0, 1, 1, 2], strict=True)))
def test_the_highest_exit_status_counts(command, saved, status, exit_status):
    result = command("replay", "--json", saved(phhs(HANDS[status], phh())))
    assert (result.status, [hand["status"] for hand in result.objects]) == (exit_status, [status, "ok"])
    assert result.err.startswith("2 hands: ")


def test_a_line_for_each_hand_that_is_not_ok(command, saved):
    assert command("replay", saved(phhs(*HANDS.values())), "missing.phh").out.splitlines() == [
        "hands.phhs, hand 2, line 10: incomplete: the actions stop before the end",
        "hands.phhs, hand 3, line 19: mismatch: "
        "finishing_stacks is [1080, 920, 1000], and the rules give [1070, 930, 1000]",
        "hands.phhs, hand 4, line 28: illegal: action 5, 'p1 cbr 15': "
        "that is less than a full bet or raise; p1 may raise to 20-1000, call 5, or fold",
        "hands.phhs, hand 5, line 37: unreadable: the field min_bet is missing",
        "missing.phh: unreadable: No such file or directory",
        "5 hands: 1 ok, 1 incomplete, 1 mismatch, 1 illegal, 1 unreadable; 1 file could not be read",
    ]


def test_a_missing_file_is_no_hand(command, saved):
    result = command("replay", "missing.phh")
    assert (result.status, result.out.splitlines()[-1]) == (2, "0 hands; 1 file could not be read")


def test_json(command, saved):
    ok, incomplete, mismatch, illegal, unreadable = command(
        "replay", "--json", saved(phhs(*HANDS.values()))
    ).objects
    assert ok == {
        "file": "hands.phhs",
        "name": "1",
        "line": 1,
        "status": "ok",
        "stacks": [1070, 930, 1000],
        "rake": 0,
    }
    assert (mismatch["stacks"], mismatch["recorded"]) == ([1070, 930, 1000], [1080, 920, 1000])
    assert (illegal["action_number"], illegal["action"], unreadable["field"]) == (5, "p1 cbr 15", "min_bet")
    assert "stacks" not in incomplete | illegal | unreadable


def test_json_keeps_every_digit(command, saved):
    text = phh(starting_stacks=b"[12345678.12345678, inf, 0.00000001]", actions=[], finishing_stacks=None)
    text = text.replace("actions = []", f"actions = {[*ACTIONS[:3], 'p3 f', 'p1 f']}")
    assert '"stacks": [12345673.12345678, null, 0.00000001]' in command("replay", "--json", saved(text)).out


@pytest.mark.parametrize("arguments", [["-"], []])
def test_standard_input(command, monkeypatch, arguments):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(phh().encode("utf-16"))))
    assert command("replay", *arguments) == (0, "1 hand: 1 ok\n", "")


def test_show(command, saved):
    path = saved(phh(players=["Ida", "", "Bo\x1b[2J"], actions=changed(4, "p3 f # \a sighs")), "a\x1b.phh")
    english, danish = (command("replay", path, "--show", "--lang", lang).out for lang in ("en", "da"))
    assert "  Bo\\x1b[2J folds\n    # \\x07 sighs\n  Ida raises to 30\n  p2 calls 20\nFlop\n" in english
    assert "  Ida wins with a pair of aces: the aces beat the kings.\n" in english
    assert "  Pulje på 140: Ida vinder 140 med et par esser.\n" in danish
    assert english.replace("\n", "").isprintable()
    assert command("replay", path, "--show", "--json").objects[0]["story"] == english.splitlines()[1:-2]
    assert "p3 folds\n\n" in command("replay", saved(HANDS["illegal"]), "--show").out


@pytest.mark.parametrize("arguments", [["--jobs", 0], ["--lang", "fr"], ["."]])
def test_bad_usage(command, saved, arguments):
    assert command("replay", *arguments).status == 2


def test_several_processes_keep_the_order(saved):
    path = saved(phhs(*list(HANDS.values()) * 900))
    alone, together = (run_python("-m", "pulje", "replay", "--json", path, "--jobs", jobs) for jobs in "13")
    assert (together.returncode, together.stdout, together.stderr) == (2, alone.stdout, alone.stderr)
    assert alone.stdout.count("\n") == 4500


def test_a_progress_bar_on_a_terminal(command, saved, monkeypatch):
    monkeypatch.setattr("pulje._base.terminal.BAR_DELAY", 0)
    monkeypatch.setattr(_batches, "_BATCH", 1000)
    path = saved(phhs(*[phh()] * 20))
    assert command("replay", path).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "%|" in command("replay", path).err


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
@pytest.mark.parametrize("jobs", "12")
def test_ctrl_c(saved, jobs):
    arguments = ["-m", "pulje", "replay", "--json", "--jobs", jobs, *[saved(phhs(*[phh()] * 2000))] * 500]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen([sys.executable, *arguments], start_new_session=True, **pipes) as process:
        process.stdout.read(1)
        os.killpg(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, errors) == (130, b"")


def test_a_file_of_nothing_but_byte_order_marks(command, saved):
    result = command("replay", "--json", saved("\ufeff\ufeff"))
    assert (result.status, [hand["status"] for hand in result.objects]) == (2, ["unreadable"])


def test_house_rules_are_named(command, tmp_path):
    actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "d db Ah2h4c", "p1 cbr 20", "p2 f", "p3 f"]
    bomb = phh(
        antes=[10] * 3, blinds_or_straddles=[0] * 3, actions=actions, finishing_stacks=[1020, 990, 990]
    )
    (path := tmp_path / "hands.phhs").write_text(phhs(bomb, phh()))
    assert [each.get("house_rules") for each in command("replay", path, "--json").objects] == [
        ["bomb-pot"],
        None,
    ]
    assert command("replay", path) == (0, "2 hands: 2 ok; 1 needed a house rule\n", "")
    assert "--lang is not used without --show" in command("replay", path, "--lang", "da").err
