import errno
import os
import re
import sys

import pytest
from support import run_python

import pulje

BOARD = "2h7hJc"


@pytest.fixture(scope="module")
def result():
    return pulje.combo_equity(["QQ+,AK,AhKh:0.25,32o", "JsJd,AhQh,KK"], BOARD)


def by_hand(result):
    return result._grid().shares


def test_a_cell_is_the_equity_of_that_part_of_the_range(result):
    parts = {"AA": "AA", "KK": "KK", "QQ": "QQ", "AKs": "AKs,AhKh:0.25", "AKo": "AKo", "32o": "32o"}
    expected = {hand: pulje.equity([part, "JsJd,AhQh,KK"], BOARD).equity[0] for hand, part in parts.items()}
    assert by_hand(result) == pytest.approx(expected)


def test_suited_hands_are_above_the_diagonal():
    result = pulje.combo_equity(["AKs,KQo,22", "JsJd"], "Ac7h2d3s9c")
    lines = result.grid().splitlines()
    assert lines[0].split() == list("AKQJT98765432")
    rows = {line[0]: line[1:].split() for line in lines[1:14]}
    held = {
        (rank, place): cell for rank, row in rows.items() for place, cell in enumerate(row) if cell != "."
    }
    assert held == {("A", 1): "100", ("Q", 1): "0.0", ("2", 12): "100"}
    assert {len(row) for row in rows.values()} == {13}


def test_short_deck_is_nine_by_nine():
    result = pulje.combo_equity(["random", "AsAh"], "6c7dJh", game="short-deck")
    assert [len(row) for row in result._grid().rows] == [9] * 9
    assert len(by_hand(result)) == 81
    assert result.grid().splitlines()[0].split() == list("AKQJT9876")


def test_a_hand_that_no_trial_dealt_is_empty():
    assert len(by_hand(pulje.combo_equity(["random", "AsAh"], trials=1, seed=1))) == 1


def test_colour_adds_nothing_else(result):
    assert "\x1b" not in result.grid()
    plain, codes = re.subn("\x1b\\[[0-9;]*m", "", result.grid(colour=True))
    assert (plain, codes) == (result.grid(), 2 * 6)


def test_the_picture_labels_every_cell(result):
    (axes,) = result.plot(title="$^$").axes
    labels = {text.get_text().partition("\n")[0]: text for text in axes.texts}
    assert len(labels) == 169
    assert labels["AKs"].get_text() == f"AKs\n{100 * by_hand(result)['AKs']:.1f}"
    assert [labels[hand].get_position() for hand in ("AKs", "AKo")] == [(1.48, 0.5), (0.48, 1.5)]


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")])
def test_the_name_chooses_the_format(result, tmp_path, name, start):
    result.plot(tmp_path / name, title="$^$ is no formula")
    assert os.listdir(tmp_path) == [name]
    assert (tmp_path / name).read_bytes().startswith(start)


def test_bad_arguments(result, tmp_path):
    with pytest.raises(pulje.OptionError, match=r"\.png, .*; got 'grid.txt'"):
        result.plot(tmp_path / "grid.txt")
    with pytest.raises(TypeError, match="path must be"):
        result.plot(3)
    with pytest.raises(TypeError, match="title must be"):
        result.plot(tmp_path / "grid.png", title=3)
    with pytest.raises(FileNotFoundError, match=r"grid\.svg"):
        result.plot(tmp_path / "absent" / "grid.svg")


def test_a_failed_write_leaves_the_old_file(result, tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "grid.svg"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*grid\.svg"):
        result.plot(path)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["grid.svg"])


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_link_and_a_mode_are_kept(result, tmp_path):
    real, link = tmp_path / "real.svg", tmp_path / "link.svg"
    real.touch(0o600)
    link.symlink_to(real)
    result.plot(link)
    assert link.is_symlink()
    assert (real.read_bytes()[:5], real.stat().st_mode & 0o777) == (b"<?xml", 0o600)


def test_without_matplotlib(result, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "Suited" in result.grid()
    with pytest.raises(ImportError, match="pip install matplotlib"):
        result.plot(tmp_path / "grid.png")


def test_pyplot_is_left_alone(tmp_path):
    program = (
        "import sys, pulje; pulje.combo_equity(['AA', 'KK']).plot('grid.png');"
        "print('matplotlib.pyplot' in sys.modules)"
    )
    assert run_python("-c", program, cwd=tmp_path).stdout == "False\n"


def test_columns(result):
    columns = result.to_columns()
    assert [*columns] == ["combo", "hand", "equity", "weight", "stderr"]
    assert (columns["combo"][0], columns["hand"][0]) == ("AsAh", "AA")
    assert {len(column) for column in columns.values()} == {len(result)}
    assert columns["equity"] @ columns["weight"] == pytest.approx(result.overall.equity[0])
