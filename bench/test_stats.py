"""`history.players` beside the check of the same hands, and the memory of `pulje stats`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pulje import history
from pulje._base.decoding import detect, text_blocks
from pulje._base.files import peekable

PEAK = """
import resource, subprocess, sys
command = [sys.executable, "-m", "pulje", "stats", "--jobs", "1", *sys.argv[1:]]
done = subprocess.run(command, check=True, capture_output=True, text=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, done.stdout.splitlines()[-1].split()[0])
"""


@pytest.fixture
def data():
    if not os.environ.get("PULJE_TEST_DATA"):
        pytest.skip("PULJE_TEST_DATA does not name the folder of outside test data")
    return Path(os.environ["PULJE_TEST_DATA"])


@pytest.mark.filterwarnings("ignore:left out")
@pytest.mark.parametrize(
    ("name", "folder"), [("PokerStars", "sites/pokerstars"), ("PHH", "histories/pluribus")]
)
def test_players(race, data, tmp_path, name, folder):
    # In one file, or opening them would hide the cost of the statistics.
    source = tmp_path / "hands"
    with source.open("w", encoding="utf-8") as joined:
        for path in sorted((data / folder).rglob("*.*")):
            with path.open("rb") as file:
                encoding = detect(stream := peekable(file))["encoding"]
                joined.write("".join(text_blocks(stream, encoding)).replace("\r\n", "\n") + "\n\n")

    def check(columns, results):
        ends = [float(stack) for status, stacks in results if status == "ok" for stack in stacks]
        assert (columns["stack"] + columns["net"]).tolist() == pytest.approx(ends)
        assert (columns["ev"] != columns["net"]).sum() > 50

    race(
        f"`history.players` with all-in adjustment, a {name} hand",
        "`history.check` of the same",
        0.5,
        lambda: history.players(source),
        lambda: [(verdict.status, verdict.stacks) for verdict in history.check(source)],
        check=check,
        items=sum(1 for _ in history.check(source)),
        rounds=5,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs getrusage, in kilobytes")
def test_memory_for_each_hand(data, tmp_path):
    text = "\n".join(path.read_text() for path in sorted((data / "histories/pluribus").iterdir()))
    peaks = []
    for copy in range(8):  # under other numbers, or they would be duplicates
        (tmp_path / f"{copy}.phhs").write_text(re.sub("(?m)^hand = ", f"hand = {copy + 1}000", text))
        if copy in (1, 7):
            printed = subprocess.check_output([sys.executable, "-c", PEAK, tmp_path], text=True)
            peaks.append([int(number) for number in printed.replace(",", "").split()])
    (small, few), (large, many) = peaks
    million = (large + (large - small) / (many - few) * (10**6 - many)) / 1000
    print(f"\n{small:,} kB for {few:,} hands, {large:,} kB for {many:,}: {million:.0f} MB for a million")
    assert many == 4 * few
    assert million < 500
