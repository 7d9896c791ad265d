import io
import re
import sys

import pytest

from pulje import solver
from pulje._base import terminal
from pulje._cli import main

SPOT = ["solve", "KK,88,65s,76s", "QQ,JJ", "--board", "Kd8s4h2c9d", "--pot", "5.5bb", "--stack", "20bb"]


@pytest.mark.parametrize("sizes", [["33%", "0.75"], ["33%,", "75%"], ["33%,75%"], ["0.33,0.75"]])
def test_a_small_pot_keeps_its_sizes(command, sizes):
    (result,) = command(*SPOT, "--bets", *sizes, "--json").objects
    assert list(result["frequencies"]) == ["check", "bet 1.81bb", "bet 4.12bb"]
    solution = solver.solve(SPOT[1:3], SPOT[4], pot=550, stack=2000, bets=[0.33, 0.75])
    assert result["ev"] == pytest.approx([value / 100 for value in solution.ev])
    assert result["made"]["set"][0] == pytest.approx(6 / 14)
    assert sum(result["strategy"]["6s5s"]) == pytest.approx(1)


@pytest.mark.parametrize("line", ["check, bet 5.5", "Check,bet 5.50bb", "check; bet"])
def test_save_load_and_follow_a_line(command, tmp_path, line):
    solved = command(*SPOT, "--bets", "100%", "--save", tmp_path / "spot", "--line", line)
    assert (solved.status, solved.err) == (0, "")
    assert "Kd 8s 4h 2c 9d, pot 11bb, after check, bet 5.5bb: OOP to act" in solved.out
    assert re.search(r"Made hand +Range +fold +call +raise 20bb\n", solved.out)
    assert command("solve", "--load", tmp_path / "spot", "--line", line) == solved


def test_a_solution_from_python_keeps_its_chips(command, tmp_path):
    solver.solve(SPOT[1:3], SPOT[4], pot=2000, stack=9000).save(tmp_path / "spot")
    (result,) = command("solve", "--load", tmp_path / "spot", "--line", "bet 1,000", "--json").objects
    assert (result["pot"], result["line"]) == (3000, ["bet 1000"])


def test_a_folder_as_the_file_is_refused_before_the_solve(command, tmp_path, monkeypatch):
    monkeypatch.delattr("pulje._cli.solve.train")
    result = command(*SPOT, "--save", tmp_path)
    assert (result.status, result.err.endswith("Is a directory\n")) == (2, True)


def test_the_picture(command, tmp_path):
    pytest.importorskip("matplotlib")
    assert command(*SPOT, "--plot", tmp_path / "spot.svg").status == 0
    assert "bet 2.75bb" in (tmp_path / "spot.svg").read_text(encoding="utf-8")


def test_the_bar_shows_the_exploitability(monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(terminal, "BAR_DELAY", 0)
    assert main(["solve", "30%", "20%", *SPOT[3:], "--target", "0.01%"]) == 0
    assert re.search(r"exploitability [\d.]+% of the pot", screen.getvalue())


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--bets", "33", "75"], "such as 75% or 0.75, got '33'"),
        (["--bets", "0%"], "is 0"),
        (["--raises", "3bb"], "shares of the pot"),
        (["--target", "0.3"], "is a percentage"),
        (["--line", "bet 3"], "after the start; choose from check, bet 2.75bb, bet 5.5bb"),
        (["--line", "bet"], "choose from"),
        (["--line", "check, check"], "the hand is over"),
        (["--load", "spot"], "takes no ranges"),
        (["--save", "nowhere/spot"], "there is no folder"),
        (["AA"], "two ranges"),
    ],
)
def test_bad_input(command, more, message):
    result = command(*SPOT, *more)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(("pot", "stack", "name"), [(0, 5, "--pot"), (5, "1e15", "--stack")])
def test_limits_are_in_the_amounts_given(command, pot, stack, name):
    status, _, err = command("solve", "AA", "KK", "--board", "2c3d4h5s9c", "--pot", pot, "--stack", stack)
    assert (status, f"{name} must be 0.01 to 100,000,000,000,000, got" in err) == (2, True)
