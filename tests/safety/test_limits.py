"""Every limit in docs/limits.md, tried in a process whose memory and time are capped."""

import os
import sys

import pytest
from support import SLOWDOWN, run_python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

PRELUDE = f"""
import itertools, resource, sys, pulje
from pulje import history, reference
from pulje._cli import main
def status(name):
    return int(open("/proc/self/status").read().split(name)[1].split()[0])
# On top of what is reserved already, most of which an allocator never uses. An emulator keeps its own books.
if {SLOWDOWN} == 1:
    resource.setrlimit(resource.RLIMIT_AS, (1024 * status("VmSize:") + 2**29,) * 2)
HAND = '''variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = ["d dh p1 AsKs", "d dh p2 2c2d", "p2 f"]
'''
def replay(text):
    for hand in history.loads(text):
        if (verdict := hand.replay()).status == "unreadable":
            raise pulje.HistoryError(verdict.reason)
"""


def capped(program, seconds=10):
    cap = f"resource.setrlimit(resource.RLIMIT_CPU, ({seconds * SLOWDOWN},) * 2)\n"
    # NumPy's own threads would reserve memory by the core.
    return run_python("-c", PRELUDE + cap + program, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})


PAST_A_LIMIT = [
    ("pulje.rank('As' * 50_000_000)", "4,096"),
    ("pulje.rank(itertools.count())", "52"),
    ("pulje.rank_many([range(5)], threads=1025)", "1,024"),
    ("pulje.Range('AA,' * 30_000_000)", "1,000,000"),
    ("pulje.Range(itertools.repeat('AhKh'))", "20,000"),
    ("pulje.equity(itertools.repeat('random'))", "2 to 10"),
    ("pulje.equity(['AA', 'KK'], trials=10**15 + 1)", "1,000,000,000,000,000"),
    ("pulje.equity(['AA', 'KK'], seed=1 << 10**8)", "4,096"),
    ("pulje.equity(['random'] * 10, method='exact')", "sample it"),
    ("reference.equity(['random'] * 3)", "100,000,000"),
    ("pulje.equity_many(itertools.repeat(['AA', 'KK']))", "10,000,000"),
    ("pulje.Play(pulje.Rules(), itertools.repeat(100))", "10"),
    ("pulje.Play(pulje.Rules(game='razz', ante=1), [100] * 9)", "8"),
    ("pulje.settle(itertools.repeat(1), itertools.repeat(1))", "32"),
    ("pulje.Play(pulje.Rules(), [100, 1 << 10**8])", "10,000,000,000,000,000"),
    ("pulje.Rules(betting='limit', bets=(2, 4), cap=10**6 + 1)", "1,000,000"),
    ("pulje.Play(pulje.Rules(), [100, 100], seed=2**256)", "256"),
    ("replay(HAND + '_x = \"' + 'x' * 50_000_000 + '\"')", "1,000,000"),
    ("replay(HAND.replace('\"p2 f\"', '\"\",' * 50_001))", "50,000"),
    ("replay(HAND.replace('[200,', '[200.000000001,'))", "8 decimals"),
    ("replay(HAND + 'winnings = [0, 0.' + '1' * 31 + ']')", "30 decimals"),
    ("replay(HAND + '_x = ' + '9' * 900_000)", "100 digits"),
    ("replay(HAND.replace('[200,', '[1e999999999,'))", "10,000,000,000,000,000"),
    ("replay(HAND + '_x = ' + '[' * 400_000 + ']' * 400_000)", "32"),
]


@pytest.mark.parametrize(("call", "limit"), PAST_A_LIMIT, ids=[call[:60] for call, _ in PAST_A_LIMIT])
def test_past_a_limit_comes_an_error_that_names_it(call, limit):
    result = capped(f"try:\n    {call}\nexcept pulje.PokerError as error:\n    print(error)")
    assert (result.returncode, result.stderr) == (0, "")
    assert limit in result.stdout
    assert len(result.stdout) < 300


@pytest.mark.parametrize(
    ("content", "arguments", "limit"),
    [
        ("As " * 20_000_000, ["rank", "--file"], "65,536"),
        ("".join(f"title{'!' * n}\n" for n in range(11)) + "As Ks Qs Js Ts\n", ["rank", "--file"], "11"),
        ("", ["replay", "--jobs", "62"], "61"),
    ],
    ids=["a line", "a header", "processes"],
)
def test_past_a_limit_of_the_command(content, arguments, limit, tmp_path):
    path = tmp_path / "input"
    path.write_text(content, encoding="ascii")
    result = capped(f"sys.exit(main({[*arguments, str(path)]}))")
    assert result.returncode == 2
    assert limit in result.stderr


@pytest.mark.skipif(SLOWDOWN > 1, reason="a sanitizer or an emulator has memory of its own")
@pytest.mark.parametrize(
    ("call", "growth"),
    [
        ("pulje.equity(['AhKh', 'random', '22+'], trials=2_000_000 * size)", 2000),
        # More trials can make a larger table of contested cards worth its while.
        ("pulje.equity(['99+,A9+,K9+,Q9+,J9+,T9'] * 10, trials=2000 * size)", 40_000),
        ("pulje.equity(['TT+,AT+,KT+,QT+,JT,99'] * 10, dead='9c9d', trials=2000 * size)", 40_000),
        ("pulje.equity(['22+,AT+', 'QQ+' if size == 1 else '22+,A2+'], method='exact')", 2000),
        ("pulje.equity(['AsKsQsJs9c8c7c', '2d3d4d' if size == 1 else '2d3d'], game='stud')", 2000),
    ],
    ids=["trials", "colliding", "all tracked", "ranges", "stud"],
)
def test_equity_at_ten_times_the_size_stays_under_100_mb(call, growth):
    # These jobs really take seconds, so their cap on time only stops a runaway.
    result = capped(f"for size in (1, 10):\n    {call}\n    print(status('VmHWM:'))", seconds=200)
    assert (result.returncode, result.stderr) == (0, "")
    small, large = map(int, result.stdout.split())
    assert large < 100_000
    assert large < small + growth


@pytest.mark.skipif(SLOWDOWN > 1, reason="a sanitizer or an emulator has memory of its own")
def test_the_solver_needs_under_100_mb_beyond_its_output():
    program = """import numpy as np
from pulje import solver
weights = np.logspace(-300, 300, 1326)
for board in ("", "2h7hJh"):
    solver.Showdown(board).matrix(threads=4), solver.equities(board, weights, threads=4)
solver.histograms("2h7hJh", against=weights, threads=4)
solver.Indexer(*[1] * 9)
solver.Showdown("2h7hJh3c3d").values(np.broadcast_to(np.float16(1), (20_000, 1326)))
solver.Indexer(2, 5).index_many(np.broadcast_to(np.arange(7, dtype=">i8"), (13_000_000, 7)), threads=4)
print(status("VmHWM:"))"""
    result = capped(program, seconds=200)
    assert (result.returncode, result.stderr) == (0, "")
    assert int(result.stdout) < 106_000 + 100_000  # the largest output, and the rest
