"""`pulje convert`, and `pulje replay` on the sites' text."""

import os
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import pytest
from fuzz_sites import findings
from site_hands import CANCELLED, CASH, EVERY, HANDS, SIDE_POT, STACKS
from structured_hands import FILES

from pulje import history

STORED = Path(__file__).parent.parent / "stored" / "0.2" / "sites" / "hands.phhs"
BY_SITE = """\
Site               Count  Status  Cause
GGPoker                3  ok
PokerStars            10  ok
Run It Once Poker      1  ok
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in", "a.txt").write_text(EVERY, encoding="utf-8")
    Path("in", "notes.txt").write_text("Bo bluffs.")
    return tmp_path


def test_replay_counts_the_files_that_it_passes_over(command, folder):
    summary = f"{BY_SITE}14 hands: 14 ok; 2 needed a house rule; passed over 1 file with no hands\n"
    assert command("replay", "in") == (0, summary, "")
    assert command("replay", "in", "--show").status == 0


def test_what_is_written_replays_to_the_same_result(command, folder):
    summary = f"{BY_SITE}wrote 14 hands to out.phhs: 14 ok; passed over 1 file with no hands\n"
    assert command("convert", "in", "--output", "out.phhs") == (0, summary, "")
    assert list(map(findings, history.check("out.phhs"))) == list(map(findings, history.check("in")))
    assert Path("out.phhs").read_text(encoding="utf-8") == history.dumps(history.read("in"))


def test_a_stored_conversion_replays_as_it_did():
    verdicts = list(history.check(STORED))
    assert [verdict.stacks for verdict in verdicts[:14]] == list(STACKS.values())[:14]
    assert [verdict.status for verdict in verdicts] == ["ok"] * 14 + ["mismatch", "incomplete"]


def test_bad_hands_are_reported_and_stay_as_bad(command, folder):
    bad = [CASH.replace("$0.60", "$0.61"), CASH.partition("*** SUMMARY")[0], CASH.replace("Ida: folds\n", "")]
    Path("b.txt").write_text("".join([*bad, CANCELLED, CASH.replace("checks", "naps"), CASH]))
    Path("other.xml").write_text('<HISTORY ID="1">')
    result = command("convert", "b.txt", "other.xml", "--output", "out.phhs", "--json")
    statuses = ["mismatch", "incomplete", "illegal"]
    assert [found["status"] for found in result.objects] == [
        *statuses,
        "incomplete",
        "unreadable",
        "unreadable",
    ]
    assert result.err.endswith("1 illegal; 2 hands left out; 1 file could not be read\n")
    assert result.status == 2
    assert [verdict.status for verdict in history.check("out.phhs")] == [*statuses, "ok"]


@pytest.mark.parametrize(
    ("path", "output", "fault"),
    [
        ("in", "in/a.txt", "must name a .phhs"),
        ("in", "-", "must name a .phhs"),
        (".", "old.phhs", "among the files to convert"),
        ("in/notes.txt", "old.phhs", "no hand to write"),
        ("mistyped.txt in", "old.phhs", "pulje: mistyped.txt: "),
        ("in", "nowhere/out.phhs", "No such file"),
    ],
)
def test_a_refusal_changes_no_file(command, folder, path, output, fault):
    Path("old.phhs").write_text("old")
    before = {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}
    result = command("convert", *path.split(), "--output", output, "--force")
    assert result.status == 2
    assert fault in result.err
    assert {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()} == before


def test_a_file_is_replaced_only_by_force(command, folder):
    Path("old.phhs").write_text("old")
    status, _, err = command("convert", "in", "--output", "old.phhs")
    assert (status, "--force" in err, Path("old.phhs").read_text()) == (2, True, "old")
    assert command("convert", "in", "--output", "old.phhs", "--force").status == 0
    assert len(list(history.read("old.phhs"))) == 14


CONVERT = [sys.executable, "-m", "pulje", "convert", "--output", "out.phhs"]


@pytest.mark.parametrize("hands", [1, 300], ids=["found at the end", "found midway"])
def test_the_file_is_written_though_nobody_reads_the_report(folder, hands):
    Path("b.txt").write_text(CASH.replace("$0.60", "$0.61") * hands)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*CONVERT, "b.txt"], stdout=writer, stderr=subprocess.PIPE, timeout=60, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr, len(list(history.read("out.phhs")))) == (1, b"", hands)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_sigterm_leaves_no_file(folder):
    with subprocess.Popen(CONVERT, stdin=subprocess.PIPE) as process:
        deadline = time.monotonic() + 60
        while len(os.listdir()) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        process.terminate()
        assert process.wait(60) == 128 + signal.SIGTERM
    assert os.listdir() == ["in"]


def test_processes_write_the_same_file(command, folder):
    Path("b.txt").write_text((CASH + SIDE_POT) * 200, encoding="utf-8")
    for jobs in "12":
        assert command("convert", "b.txt", "--output", f"{jobs}.phhs", "--jobs", jobs).status == 0
    assert Path("1.phhs").read_bytes() == Path("2.phhs").read_bytes()


@pytest.mark.parametrize("name", ["cash", "odd chip", "posts", "badugi", "a level that lags"])
def test_pokerkit_plays_the_ordinary_hands(name):
    pokerkit = pytest.importorskip("pokerkit")
    (hand,) = history.loads(HANDS[name])
    with warnings.catch_warnings(action="ignore"):
        *_, state = pokerkit.HandHistory.loads(history.dumps(hand))
    assert not state.status
    gaps = sorted(theirs - ours for theirs, ours in zip(state.stacks, STACKS[name], strict=True))
    assert gaps == [0] * (len(gaps) - 1) + [hand["_pulje_rake"]]  # it takes no rake


def test_a_mixed_folder_ends_with_counts_and_not_with_like_lines(command, folder):
    Path("in", "a.txt").write_text(CASH + CASH.replace("$0.60", "$0.61") * 12)
    Path("in", "b.xml").write_text('<HISTORY ID="1">')
    for name, text in FILES.items():
        Path("in", name).write_text(text, encoding="utf-8")
    table = [
        "Site               Count  Status      Cause",
        "iPoker                 1  ok",
        "Open Hand History      1  ok",
        "PokerNow               1  ok",
        "PokerStars             1  ok",
        "PokerStars            12  mismatch    the rules pay otherwise",
        "Other files            1  unreadable  pulje does not read the format",
    ]
    for arguments in (["replay", "in"], ["convert", "in", "--output", "out.phhs", "--force"]):
        *lines, summary = command(*arguments).out.splitlines()
        assert (lines[11:], summary.endswith("--all prints 2 more like those above")) == (table, True)
        assert command(*arguments, "--all").out.splitlines()[13:-1] == table
    assert len(command("replay", "in", "--json").objects) == 17
    hands = [findings(verdict) for verdict in history.check("in") if verdict.status != "unreadable"]
    assert list(map(findings, history.check("out.phhs"))) == hands
