import re

import numpy as np
import pytest

import pulje
from pulje import Range
from pulje._ranges.grid import RangeGrid


@pytest.fixture(scope="module")
def strategy():
    """Half of the kings are in the range. They fold, the aces with a spade go all-in, and the rest bet."""
    shares = {"fold": "KK", "call": "", "bet 5": "AhAd,AhAc,AdAc", "all-in": "AsAh,AsAd,AsAc"}
    actions = {name: Range(text).to_array().astype(np.float32) for name, text in shares.items()}
    return RangeGrid(Range("AA,KK:0.5").to_array(), actions, board=pulje.parse_cards("Ac7d2h"))


def test_a_cell_counts_only_the_combos_that_the_board_leaves(strategy):
    assert strategy.shares == {"AA": 1, "KK": 0.5}
    assert [stripe.end for stripe in strategy.rows[0][0].stripes] == pytest.approx([0, 0, 1 / 3, 1])


def test_text_marks_each_action(strategy):
    lines = strategy.text().splitlines()
    assert [line.split()[:3] for line in lines[1:5]] == [
        ["A", "AA", "."],
        ["11222"],
        ["K", ".", "50%"],
        ["fffff"],
    ]
    assert lines[-2] == "f: fold (50.0%)   c: call (0.0%)   1: bet 5 (16.7%)   2: all-in (33.3%)"
    assert max(map(len, lines)) <= 80


def test_the_usual_colours(strategy):
    fold, call, small, large = (bytes.fromhex(stripe.colour[1:]) for stripe, _ in strategy.legend)
    assert [colour.index(max(colour)) for colour in (fold, call, small, large)] == [2, 1, 0, 0]
    assert sum(large) < sum(small)
    (aces, _) = strategy.text(colour=True).splitlines()[1].split(".", 1)
    (light, one), (deep, other) = re.findall(r"5;(\d+)m([^\x1b]*)", aces)
    assert (one, other, light != deep) == ("  ", " AA", True)


def test_the_picture_fills_and_divides_cells(strategy):
    figure = strategy.plot()
    areas = [
        np.ptp(box.vertices, axis=0).prod() / 0.96**2 for box in figure.axes[0].collections[0].get_paths()
    ]
    assert sorted(area for area in areas if 0 < area < 0.99) == pytest.approx([1 / 3, 1 / 2, 2 / 3])
    assert figure.legends[0].get_texts()[0].get_text() == "fold (50.0%)"


def test_a_range_draws_itself(tmp_path):
    hands = Range("AA,AKs:0.5,AhKd")
    assert [line.split()[1:3] for line in hands.grid().splitlines()[1:3]] == [["AA", "50%"], ["8%", "."]]
    assert re.sub("\x1b\\[[0-9;]*m", "", hands.grid(colour=True)) == hands.grid() != hands.grid(colour=True)
    assert len(hands.plot(tmp_path / "range.svg").axes[0].texts) == 169
    assert (tmp_path / "range.svg").exists()
    assert len(Range("AA", game="short-deck").grid().splitlines()) == 11
    assert Range().grid().count(" .") == 169
    with pytest.raises(pulje.OptionError, match="not omaha"):
        Range("AA", game="omaha").grid()
