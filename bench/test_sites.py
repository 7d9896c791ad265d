"""The sites' text, against pokerkit on the real no-limit hold'em hands of PokerStars that it can read."""

import os
import random
import subprocess
import sys
import warnings
from contextlib import redirect_stderr
from io import StringIO
from pathlib import Path

import pytest
from pokerkit import HandHistory

from pulje import history
from pulje.history._sources import pieces

FOLDERS = {name: name.lower() for name in ("Winamax", "888", "partypoker", "WPN", "Ignition", "CoinPoker")}
PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "pulje", *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.fixture(scope="module")
def texts():
    if not os.environ.get("PULJE_TEST_DATA"):
        pytest.skip("PULJE_TEST_DATA does not name the folder of outside test data")
    folder = Path(os.environ["PULJE_TEST_DATA"], "sites", "pokerstars")
    found = [part.text.rstrip() + "\n\n\n\n" for _, part in pieces(folder) if isinstance(part, tuple)]
    found = [text for text in found if text.startswith("PokerStars") and "Hold'em No Limit" in text[:150]]
    random.Random(1).shuffle(found)
    return [text for text in found if next(history.check(StringIO(text))).status == "ok"]


def by_pokerkit(text):
    """Its reader replays each hand by itself, and so checks it."""
    with warnings.catch_warnings(action="ignore"), redirect_stderr(StringIO()):
        return list(HandHistory.from_pokerstars(text))


def test_reading_and_checking(race, texts):
    common = [text for text in texts if by_pokerkit(text)]
    sample = common[::5]
    text, their_text = "".join(common), "".join(sample)

    def check(ours, theirs):
        assert [verdict.status for verdict in ours] == ["ok"] * len(common)
        assert len(theirs) == len(sample)  # its results are not compared, as it drops antes

    race(
        "Read and check PokerStars text, a hand",
        "pokerkit",
        100,
        lambda: list(history.check(StringIO(text))),
        lambda: by_pokerkit(their_text),
        check=check,
        items=len(common),
        their_items=len(sample),
        rounds=8,
    )


@pytest.mark.parametrize("site", FOLDERS)
def test_the_other_text_formats(race, texts, site):
    folder = Path(os.environ["PULJE_TEST_DATA"], "more-sites", FOLDERS[site])
    found = [part.text.rstrip() + "\n\n\n" for _, part in pieces(folder) if isinstance(part, tuple)]
    found = [text for text in found if [v.status for v in history.check(StringIO(text))] == ["ok"]]
    random.Random(1).shuffle(found)
    sample = [text for text in texts[:15] if by_pokerkit(text)]
    text, their_text = "".join(found), "".join(sample)

    def check(ours, theirs):
        assert [verdict.status for verdict in ours] == ["ok"] * len(found)
        assert len(theirs) == len(sample)

    race(
        f"Read and check {site} text, a hand",
        "pokerkit on PokerStars text",
        30,
        lambda: list(history.check(StringIO(text))),
        lambda: by_pokerkit(their_text),
        check=check,
        items=len(found),
        their_items=len(sample),
        rounds=5,
    )


@pytest.mark.skipif(os.name == "nt", reason="needs getrusage")
@pytest.mark.parametrize("command", ["replay", "convert"])
def test_memory_does_not_follow_the_number_of_hands(texts, tmp_path, command):
    """Both files are longer than the sample that tells the encoding."""
    path, peaks = tmp_path / "hands.txt", []
    options = ["--json"] if command == "replay" else ["--force", "--output", tmp_path / "hands.phhs"]
    for times in (25, 100):
        path.write_text("".join(texts) * times, encoding="utf-8-sig")
        arguments = [sys.executable, "-c", PEAK, command, path, "--jobs", "1", *options]
        peaks.append(int(subprocess.run(arguments, capture_output=True, check=True).stdout))
        print(f"\npeak memory of {command} on {times * len(texts):,} hands: {peaks[-1]:,}")
    assert peaks[1] < 1.25 * peaks[0]
