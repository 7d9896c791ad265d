"""`pulje import`, and its database as a source."""

import gzip
import os
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pytest
from hands import phh, phhs
from sessions import site_hand, tournament_hand
from site_hands import HANDS

from pulje import HistoryError, history
from pulje._cli import _batches, import_

duckdb = pytest.importorskip("duckdb")
DB = "hands.duckdb"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    Path("in/a.txt").write_text(site_hand(1) + site_hand(2, "O'Hara") + tournament_hand(3))
    Path("in/b.phhs").write_text(phhs(phh(), phh(starting_stacks=b"[inf, inf, 1000]", finishing_stacks=None)))


def same_columns(a, b):
    assert (list(a), a.hands) == (list(b), b.hands)
    for name in a:
        assert (a[name].dtype, type(a[name])) == (b[name].dtype, type(b[name]))
        np.testing.assert_array_equal(a[name], b[name], name)


def test_files_and_the_database_give_the_same(command):
    Path("in/c.txt").write_text("".join(HANDS.values()), encoding="utf-8")
    assert command("import", "in", "--db", DB).status == 0
    with warnings.catch_warnings(action="ignore"):
        for call in (history.players, history.actions):
            same_columns(call(DB), call("in"))
            same_columns(call(DB, DB), call("in"))  # from the texts
    assert [*history.check(DB)] == [each for each in history.check("in") if each.status == "ok"]
    for options in (
        "stats",
        "stats --hero",
        "stats --player ida --player bo --by month",
        "stats --by stakes --cash",
        "stats --hero --by site --since 2024-03-02 --until 2024-03",
        "stats --game nlhe --game plo8 --site stars",
        "hands --hero --sort net --limit 5 --show",
        "hands --sort time --reverse",
        "hands --stakes 1/2 --seats 3",
    ):
        name, *rest = options.split()
        ours, theirs = (command(name, source, *rest, "--json") for source in (DB, "in"))
        assert ours.objects == theirs.objects != [], options


def test_a_second_import_reads_only_what_is_new(command, monkeypatch):
    assert command("import", "in", "--db", DB) == (0, f"added 5 hands to {DB}, which now has 5\n", "")
    read, pieces_in = [], import_.pieces_in
    monkeypatch.setattr(
        import_, "pieces_in", lambda path, encoding: read.append(path) or pieces_in(path, encoding)
    )
    assert command("import", "in", "--db", DB, "--json").objects == [
        {"added": 0, "hands": 5, "unchanged_files": 2}
    ]
    with open("in/a.txt", "a") as file:
        file.write(site_hand(4) + site_hand(5)[:400])  # the client is in the middle of a hand
    assert "added 1 hand " in command("import", "in", "--db", DB).out
    with open("in/a.txt", "a") as file:
        file.write(site_hand(5)[400:])
    assert command("import", "in", "--db", DB).out == (
        f"added 1 hand to {DB}, which now has 7; skipped 1 unchanged file; passed over 4 duplicates\n"
    )
    assert read == [os.path.join("in", "a.txt")] * 2
    assert sorted(set(history.players(DB)["hand"])) == list(range(7))


def test_a_database_among_the_files_is_passed_over(command):
    for _ in range(2):
        assert command("import", ".", *Path().glob("*.duckdb"), "--db", DB).status == 0
    assert command("stats", ".").out.endswith("\n5 hands\n")


def test_duplicates_count_once_across_transactions(command, monkeypatch):
    monkeypatch.setattr(_batches, "_BATCH", 2000)
    monkeypatch.setattr(import_, "_BATCHES_AT_A_TIME", 2)
    Path("in/a.txt").write_text("".join(site_hand(number % 5 + 1) for number in range(12)))
    assert "added 7 hands" in command("import", "in", "--db", DB).out
    same_columns(history.players(DB), history.players("in"))


KILLED = """
import os, sys
from pulje._cli import _batches, import_, main
from pulje.history._stats.importing import Importer
_batches._BATCH, import_._BATCHES_AT_A_TIME, run, inserts = 1000, 1, Importer._run, []
def run_and_wait(self, sql, rows):
    found = run(self, sql, rows)
    inserts.extend([sql] * ("INTO players" in sql))
    if len(inserts) == 3:  # in the middle of a transaction
        print(flush=True), sys.stdin.read()
    return found
Importer._run = run_and_wait
main(sys.argv[1:])
"""


def test_a_second_writer_and_a_killed_import(command):
    command("import", "in", "--db", DB)
    Path("in/c.txt").write_text("".join(map(site_hand, range(10, 20))))
    arguments = [sys.executable, "-c", KILLED, "import", "in", "--db", DB]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        for result in (command("import", "in", "--db", DB), command("stats", DB)):
            assert (result.status, result.err.count("\n")) == (2, 1)
            # Wine cannot tell DuckDB who has the file, as Windows does.
            assert "it is in use" in result.err or result.err.endswith("Sharing violation.\n")
        process.kill()
    assert 5 < history.players(DB).hands == history.actions(DB).hands == len([*history.read(DB)]) < 15
    assert "which now has 15" in command("import", "in", "--db", DB).out
    same_columns(history.players(DB), history.players(*sorted(Path("in").iterdir())))


@pytest.mark.parametrize("source", [DB, "in"])
def test_where(command, source):
    command("import", "in", "--db", DB)
    where = (
        "made_flop = 'overpair' AND NOT in_position AND hand IN (SELECT hand FROM actions WHERE all_in) -- a"
    )
    found = command("hands", source, "--where", where, "--json").objects
    assert [(row["number"], row["player"]) for row in found] == [("1", "Bo"), ("2", "Bo")]
    assert (
        command("stats", source, "--player", "O'Hara", "--where", "net < 0 OR true", "--json").objects[0][
            "hands"
        ]
        == 1
    )


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("nett < 0", '"nett" not found'),
        ("net <", "syntax error"),
        ("player > 5", "in --where"),
        ("true) OR (true", "syntax error"),
        ("true; DROP TABLE players", "in --where"),
        ("true); DELETE FROM players; SELECT (1", "in --where"),
        ("EXISTS (FROM read_text('in/a.txt'))", "disabled"),
    ],
)
def test_where_only_reads_and_its_errors_are_short(command, where, words):
    command("import", "in", "--db", DB)
    before, result = Path(DB).read_bytes(), command("stats", DB, "--where", where)
    assert (result.status, result.out, result.err.count("\n"), words in result.err) == (2, "", 1, True)
    assert len(result.err) < 250
    assert Path(DB).read_bytes() == before


def test_what_is_no_database_of_ours_is_left_alone(command):
    Path("text.duckdb").write_text("my notes")
    duckdb.connect("other.duckdb").execute("CREATE TABLE mine (a INT)").close()
    command("import", "in", "--db", DB)
    duckdb.connect(DB).execute("UPDATE pulje SET format = 2").close()
    for name, words in [
        ("text", "not a valid"),
        ("other", "not a database that"),
        ("hands", "later release"),
    ]:
        before = Path(f"{name}.duckdb").read_bytes()
        assert words in command("import", "in", "--db", f"{name}.duckdb").err
        with pytest.raises(HistoryError, match=words):
            history.players(f"{name}.duckdb")
        assert Path(f"{name}.duckdb").read_bytes() == before
    assert "must name a .duckdb" in command("import", "in", "--db", "in/a.txt").err
    assert command("stats", "none.duckdb").err.startswith("pulje: none.duckdb: ")
    assert command("import", "none", "--db", "new.duckdb").status == 2
    assert not Path("new.duckdb").exists()


def test_without_the_extra(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    for arguments in (["import", "in", "--db", DB], ["hands", "in", "--where", "vpip"]):
        assert "pulje[duckdb]" in command(*arguments).err
    assert command("hands", "in", "--hero", "--cash", "--show").status == 0


def test_the_stored_database_opens_whole(command):
    stored = Path(__file__).parent.parent / "stored" / "0.3" / "database" / "hands.duckdb.gz"
    Path(DB).write_bytes(gzip.decompress(stored.read_bytes()))
    assert history.players(DB)["net"][:3].tolist() == [-0.05, 9.35, -10]
    assert command("import", DB, "--db", "anew.duckdb").status == 0
    for call in (history.players, history.actions):
        same_columns(call(DB), call("anew.duckdb"))
    assert command("import", "in/a.txt", "--db", DB).out.startswith("added 0 hands")


def test_a_report_loads_neither_equity_nor_the_site_readers(command):
    command("import", "in", "--db", DB)
    code = f"import sys, pulje._cli; pulje._cli.main(['stats', '{DB}', '--hero']); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "bb/100" in printed
    assert not {"pulje._equity", "pulje._ranking.batch", "pulje.history._sites"} & {*printed.split()}
