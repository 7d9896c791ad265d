import pytest

import pulje
from pulje import solver
from pulje.solver import _push_fold


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    for name, size in {"_ITERATIONS": 24, "_BOARDS": 32, "_MEASURES": 4, "_MEASURE_BOARDS": 64}.items():
        monkeypatch.setattr(_push_fold, name, size)


def test_heads_up_has_both_ranges_and_their_grids(command, tmp_path):
    pytest.importorskip("matplotlib")
    status, out, err = command("push", "Ida=10bb", "Bo\x1b=10", "--plot", tmp_path / "chart.svg")
    assert (status, err) == (0, "")
    assert out.splitlines()[1].split()[:3] == ["Ida", "10bb", "9.95bb"]
    assert "Ida shoves 58.3%: 22+, A2+, K2+" in out
    assert "Bo\\x1b calls Ida with 37.4%: 22+, A2+" in out
    assert out.count("  AKs  AQs") == 2
    assert "Ida shoves 58.3%" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_json_is_the_librarys_result_in_the_order_of_action(command):
    words = "Ida=4,000 Bo=6bb Eva=2k --blinds 200/400 --ante 10% --bb-ante 200 --others 9k 5bb"
    prizes = "--payouts $50 $30 $20 --bounties 1 2 3 --json"
    found = command("push", *words.split(), *prizes.split()).objects
    result = solver.push_fold(
        pulje.Rules(blinds=(500_000, 1_000_000), ante=100_000, big_blind_ante=500_000),
        [6_000_000, 5_000_000, 10_000_000],
        payouts=[50, 30, 20],
        others=[22_500_000, 5_000_000],
        bounties=[2, 3, 1],
        seed=0,
    )
    assert [player["player"] for player in found] == ["Ida", "Bo", "Eva"]
    assert [player["value"] for player in found] == [result.values[seat] for seat in (2, 0, 1)]
    overcall = found[2]["ranges"][-1]
    assert overcall["all_in"] == ["Ida", "Bo"]
    assert pulje.Range(overcall["range"]) == result.range(1, [2, 0])


def test_a_larger_table_lists_every_range_and_draws_the_shoves(command):
    out = command("push", "5,6,7,8").out
    assert all(text in out for text in ("CO shoves", "SB calls BTN with", "BB calls CO and BTN with"))
    assert out.count("  AKs  AQs") == 3


def test_a_table_with_no_choice_says_so(command):
    status, _, err = command("push", 1, 1, 1, "--ante", 1)
    assert (status, err) == (0, "pulje: nobody has a choice to make\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("10bb", "needs 2 to 9 stacks"),
        ("5000 3000", "a stack in chips needs --blinds"),
        ("$50 $30", "needs --blinds"),
        ("10bb 0bb", "some chips or big blinds, not 0bb"),
        ("10bb 1e99bb", "a stack has 1,000,000 big blinds at most"),
        ("60% 40bb", "not 60%"),
        ("$50 €30 --blinds 1/2", "mix $ and €"),
        ("10 10 --payouts 5bb", "prizes are not in big blinds"),
        ("Bo=10 Bo=5", "two players are called Bo"),
        ("10 10 --blinds 400", "the small and the big"),
        ("10 10 --blinds 400/200", "the small and the big"),
        ("10 10 --ante x", "--ante must be an amount"),
        ("10 10 --ante 25", "an ante in chips needs --blinds"),
        ("10 10 --others 10", "only with payouts"),
        ("10 10 10 --payouts 5 --bounties 1 2", "one for each of 3 seats"),
        ("10 10 --payouts $5 --bounties €1", "mix $ and €"),
        ("10 10 --plot chart.txt", "a picture's name"),
    ],
)
def test_bad_input(command, line, cause):
    status, out, err = command("push", *line.split())
    assert (status, out) == (2, "")
    assert cause in err
