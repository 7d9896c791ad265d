"""A fresh interpreter, from its start to its exit."""

import subprocess
import sys

import pytest


def python(program):
    return lambda: subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout


@pytest.mark.parametrize(
    ("work", "goal", "ours", "theirs"),
    [
        ("`import pulje`", 1, "import pulje", "import phevaluator"),
        (
            "`import pulje` and a first `rank`",
            None,
            "import pulje; print(pulje.rank([0, 9, 18, 27, 36]))",
            "import phevaluator; print(7463 - phevaluator.evaluate_cards(0, 9, 18, 27, 36))",
        ),
    ],
)
def test_import(race, work, goal, ours, theirs):
    def check(our_output, their_output):
        assert our_output == their_output

    race(f"{work}, whole process", "phevaluator", goal, python(ours), python(theirs), check=check, rounds=30)


def test_a_script_that_ranks_one_hand(race):
    def check(ours, theirs):
        assert ours.split() == theirs.split() == [b"True"]

    ours = "from pulje import rank; print(rank('As Ad 7c 4h 2s') > rank('Ks Kd 7c 4h 2s'))"
    theirs = """if True:
        from pkrbot import Card, evaluate
        aces, kings = (evaluate([*map(Card, hand.split())]) for hand in ("As Ad 7c 4h 2s", "Ks Kd 7c 4h 2s"))
        print(aces > kings)
    """
    work = "A script that compares two hands, whole process"
    race(work, "pkrbot", 1, python(ours), python(theirs), check=check, rounds=30)
