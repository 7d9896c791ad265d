"""`pulje replay` as a whole process, start-up included, on the Pluribus hands."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from workloads import checked_down

from pulje import history

SCRIPT = """
import json, sys
from pathlib import Path
from pokerkit import HandHistory

for path in sorted(Path(sys.argv[1]).iterdir()):
    with path.open("rb") as file:
        for history in HandHistory.load_all(file):
            *_, state = history
            print(json.dumps({"stacks": state.stacks}))
"""
PEAK = """
import resource, subprocess, sys
command = [sys.executable, "-m", "pulje", "replay", "--json", *sys.argv[1:]]
subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@pytest.fixture
def pluribus():
    if not os.environ.get("PULJE_TEST_DATA"):
        pytest.skip("PULJE_TEST_DATA does not name the folder of outside test data")
    return Path(os.environ["PULJE_TEST_DATA"], "histories", "pluribus")


def output(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, check=True).stdout


def test_replaying(race, pluribus):
    def check(*outputs):
        ours, theirs = ([json.loads(line)["stacks"] for line in text.splitlines()] for text in outputs)
        assert len(ours) == len(theirs) == 5311
        # Where the record has half chips, pokerkit keeps them whole.
        assert all(
            abs(a - b) <= 0.5 for pair in zip(ours, theirs, strict=True) for a, b in zip(*pair, strict=True)
        )

    race(
        "`pulje replay --json`, 5,311 hands, whole process",
        "pokerkit",
        10,
        lambda: output("-m", "pulje", "replay", "--json", pluribus),
        lambda: output("-c", SCRIPT, pluribus),
        check=check,
        rounds=3,
    )


@pytest.mark.skipif(os.name == "nt", reason="needs getrusage")
@pytest.mark.parametrize("jobs", "12")
def test_memory_does_not_follow_the_number_of_files(pluribus, jobs):
    once, ten_times = (int(output("-c", PEAK, "--jobs", jobs, *[pluribus] * times)) for times in (1, 10))
    print(f"\npeak memory with --jobs {jobs}: {once:,}, and at ten times the data {ten_times:,}")
    assert ten_times < 1.25 * once


def test_writing(race, tmp_path):
    plays = [checked_down(seed) for seed in range(3000)]
    source, target = tmp_path / "source.phhs", tmp_path / "target.phhs"
    history.write(source, plays)

    def check(_, stacks):
        assert stacks == [play.stacks for play in plays]
        assert target.read_bytes() == source.read_bytes()

    race(
        "`history.write`, a play",
        "`history.check` of the same",
        0.5,
        lambda: history.write(target, plays),
        lambda: [verdict.stacks for verdict in history.check(source)],
        check=check,
        items=len(plays),
        rounds=6,
    )
