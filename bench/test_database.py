"""`pulje import` and `pulje stats`. PULJE_BENCH_HANDS sets how many hands; the goals are for a million."""

import os
import random
import re
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest

from pulje import history
from pulje.history._sources import pieces

HANDS = int(os.environ.get("PULJE_BENCH_HANDS", "10000"))
IN_A_FILE, OPPONENTS = 500, 20_000
PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, "-m", "pulje", *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def templates():
    """Real no-limit hold'em hands, each with a field for its number and one for each opponent's name."""
    for _, part in pieces(Path(os.environ["PULJE_TEST_DATA"], "sites", "pokerstars")):
        text = getattr(part, "text", "")
        if not re.match("PokerStars .{0,150}Hold'em No Limit", text) or "{" in text or "}" in text:
            continue
        if [verdict.status for verdict in history.check(StringIO(text))] == ["ok"]:
            (hand,) = history.loads(text)
            fields = {name: f"player{{{seat}}}" for seat, name in enumerate(hand["players"], 1)}
            if "_hero" in hand and all(re.fullmatch(r"[A-Za-z]\w{3,}", name) for name in fields):
                fields[hand["_hero"]] = "Ida"
                text = re.sub(r"\w+", lambda word, fields=fields: fields.get(word[0], word[0]), text)
                yield re.sub("#[0-9]+", "#{0}", text, count=1).rstrip() + "\n\n\n"


def write_hands(folder, count):
    found, rng = list(templates()), random.Random(1)
    for first in range(0, count, IN_A_FILE):
        names = rng.sample(range(OPPONENTS), 10)
        numbers = range(10**9 + first, 10**9 + min(first + IN_A_FILE, count))
        text = "".join(rng.choice(found).format(number, *names) for number in numbers)
        (folder / f"{first:09}.txt").write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not os.environ.get("PULJE_TEST_DATA"):
        pytest.skip("PULJE_TEST_DATA does not name the folder of outside test data")
    write_hands(folder := tmp_path_factory.mktemp("hands"), HANDS)
    return folder


def pulje(*arguments):
    return subprocess.run([sys.executable, "-m", "pulje", *arguments], check=True, capture_output=True).stdout


def test_import(race, folder):
    database = folder / "hands.duckdb"

    def check(imported, report):
        assert imported.startswith(f"added {HANDS:,} hands".encode())
        assert report.rstrip().endswith(f"{HANDS:,} hands".encode())

    race(
        f"`pulje import` of {HANDS:,} hands, a hand",
        "`pulje stats` on the same files",
        0.5,
        lambda: pulje("import", folder, "--db", database),
        lambda: pulje("stats", folder, "--player", "Ida"),
        check=check,
        before=lambda: database.unlink(missing_ok=True),
        items=HANDS,
        rounds=1,
    )


def test_a_players_report(race, folder):
    pulje("import", folder, "--db", database := folder / "hands.duckdb")

    def check(ours, theirs):
        assert ours == theirs

    race(
        f"A player's report from a database of {HANDS:,} hands",
        "the same from the files",
        100 if HANDS >= 10**6 else None,  # with fewer, starting Python takes most of the time
        lambda: pulje("stats", database, "--player", "Ida"),
        lambda: pulje("stats", folder, "--player", "Ida"),
        check=check,
        rounds=1,
    )


@pytest.mark.skipif(sys.platform != "linux" or HANDS < 400_000, reason="needs getrusage, and many hands")
def test_the_memory_of_an_import_is_flat(folder, tmp_path):
    files, peaks = sorted(folder.glob("*.txt")), []
    for some in (files[: len(files) // 2], files):
        command = [sys.executable, "-c", PEAK, "import", *some, "--db", tmp_path / f"{len(some)}.duckdb"]
        peaks.append(int(subprocess.check_output(command)))
    print(f"\n{peaks[0]:,} kB for half of {HANDS:,} hands, and {peaks[1]:,} kB for all")
    assert peaks[1] < 1.25 * peaks[0]
