"""iPoker, PokerNow and Open Hand History, on all their real hands, against pokerkit on PokerStars text."""

import os
import subprocess
import sys
import time
from io import StringIO
from pathlib import Path

import pytest
from test_sites import PEAK, by_pokerkit
from test_sites import texts as texts

from pulje import history

FOLDERS = {"iPoker": "ipoker", "PokerNow": "pokernow", "Open Hand History": "ohh"}


def files_of(name):
    paths = sorted(Path(os.environ["PULJE_TEST_DATA"], "more-sites", FOLDERS[name]).iterdir())
    return [path.read_text(encoding="utf-8-sig", errors="replace").replace("\ufffd", "€") for path in paths]


@pytest.fixture(scope="module")
def sample(texts):
    return [text for text in texts[::16] if by_pokerkit(text)]


@pytest.mark.parametrize("name", FOLDERS)
def test_reading_and_checking(race, sample, name):
    files, their_text = files_of(name), "".join(sample)

    def ours():
        return [verdict.status for text in files for verdict in history.check(StringIO(text))]

    def check(statuses, theirs):
        assert statuses.count("ok") > 0.97 * len(statuses)
        assert len(theirs) == len(sample)

    race(
        f"Read and check {name}, a hand",
        "pokerkit on PokerStars text",
        30,
        ours,
        lambda: by_pokerkit(their_text),
        check=check,
        items=len(ours()),
        their_items=len(sample),
        rounds=3,
    )


@pytest.mark.skipif(os.name == "nt", reason="needs getrusage")
@pytest.mark.parametrize("name", FOLDERS)
def test_memory_does_not_follow_the_number_of_hands(texts, tmp_path, name):
    """Both files are longer than the sample that tells the encoding. A log is one log, with one header."""
    text, path, peaks = max(files_of(name), key=len), tmp_path / "hands", []
    header = "entry,at,order\n" * (name == "PokerNow")
    for size in (17_000_000, 51_000_000):
        path.write_text(header + text.removeprefix(header) * (size // len(text) + 1), encoding="utf-8-sig")
        start, arguments = time.perf_counter(), [sys.executable, "-c", PEAK, "replay", path, "--jobs", "1"]
        peaks.append(int(subprocess.run(arguments, capture_output=True, check=True).stdout))
        print(f"\n{size:,} characters of {name}: {time.perf_counter() - start:.1f} s, peak {peaks[-1]:,}")
    assert peaks[1] < 1.25 * peaks[0]
