import io
import os
import signal
import statistics
import subprocess
import sys

import pytest
from hands import ACTIONS, phh, phhs
from sessions import scripted, site_hand, tournament_hand

import pulje.history
from pulje._base import plots
from pulje._cli import _batches

NAMES = ["Ida", "Bo", "Cy"]
SESSION = phhs(
    phh(players=NAMES),
    scripted("3 cbr 30, 1 cbr 90, 2 f, 3 f", players=["Cy", "Bo", "Ida"]),
    scripted("3 f, 1 f", players=["Bo", "Ida", "Cy"]),
)


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(text, name="hands.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return save


@pytest.fixture
def drawn(monkeypatch):
    """The figures that the command makes."""
    pytest.importorskip("matplotlib")
    figures, save = [], plots._saved
    monkeypatch.setattr(plots, "_saved", lambda *given: figures.append(save(*given)) or figures[-1])
    return figures


def test_the_table(command, saved):
    assert command("stats", saved(SESSION)) == (
        0,
        """\
No-limit holdem in chips
Player  Hands   VPIP    PFR  3-bet   WTSD   W$SD  Won  bb/100  Adjusted  Adj/100
Bo          3   33.3    0.0    0.0  100.0    0.0  -85  -283.3       -85   -283.3
Cy          3   33.3   33.3  100.0      -      -  +40  +133.3       +40   +133.3
Ida         3  100.0  100.0      -  100.0  100.0  +45  +150.0       +45   +150.0

3 hands
""",
        "",
    )


def test_one_player_by_position(command, saved):
    path = saved(SESSION)
    lines = command("stats", path, "--player", "Ida").out.splitlines()
    assert [line.split()[:2] for line in lines[:6]] == [
        ["Ida:", "no-limit"], ["Position", "Hands"], ["BTN", "1"], ["SB", "1"], ["BB", "1"], ["All", "3"],
    ]  # fmt: skip
    found = command("stats", path, "--player", "Ida", "--json").objects
    assert [(each["position"], each["net"]) for each in found] == [
        (None, 45),
        ("BTN", -30),
        ("SB", 70),
        ("BB", 5),
    ]
    assert found[0] == command("stats", path, "--json").objects[2]


def test_json_keeps_each_kind_of_money_apart(command, saved):
    euros = site_hand(3).replace("$", "€").replace("USD", "EUR")
    result = command("stats", saved(site_hand(1) + site_hand(2) + euros + tournament_hand(4)), "--json")
    own = [each for each in result.objects if each["player"] == "Ida"]
    assert [(each["currency"], each["net"]) for each in own] == [
        ("USD", -20),
        ("EUR", -10),
        ("tournament chips", None),
    ]
    ev = 19.35 * 42 / 44 - 10
    assert own[2]["net_bb"] == 1
    expected = (
        {"player": "Ida", "position": None, "currency": "USD", "hands": 2, "vpip": 1, "pfr": 1}
        | {"three_bet": None, "showdowns": 2, "wtsd": 1, "wsd": 0, "net": -20, "ev": 2 * ev}
        | {"bb_per_100": -10_000, "ev_bb_per_100": 1000 * ev, "rake": 14 / 20.05}
    )
    assert {name: own[0][name] for name in expected} == pytest.approx(expected)
    assert result.err == "4 hands\n"


def test_games_are_never_added_together(command, saved):
    def played(game, betting):
        play = pulje.Play(pulje.Rules(game=game, betting=betting), [100, 100], seed=1)
        play.fold()
        return play

    games = [("holdem", "no-limit"), ("holdem", "pot-limit"), ("omaha", "pot-limit")]
    games.append((pulje.game("omaha", hole_cards=5), "pot-limit"))
    path = saved(pulje.history.dumps([played(*each) for each in games]))
    for options in ([], ["--player", "p1"], ["--player", "p1", "--by", "game"], ["--by", "month"]):
        assert {row["hands"] for row in command("stats", path, *options, "--json").objects} == {1}
    assert "pot-limit 5-card omaha in chips" in command("stats", path, "--player", "p1", "--by", "game").out


def test_the_leak_report(command, saved):
    found = command("stats", saved(SESSION), "--player", "Ida", "--json").objects[0]
    assert found["bb_per_100_stderr"] == pytest.approx(
        100 * statistics.stdev([-3, 7, 0.5]) / 3**0.5, abs=1e-3
    )
    assert (found["fold_to_three_bet"], found["samples"]["fold_to_three_bet"]) == (1, 1)
    lines = command("stats", "hands.txt", "--player", "Ida", "--big-blinds").out.splitlines()
    assert lines[5].split()[:5] == ["All", "3", "+4.5", "+150.0", "574.2"]
    assert lines[11].split()[:3] == ["All", "100.0", "(2)"]
    joined = command("stats", "hands.txt", "--player", "Ida", "--player", "cy", "--json").objects[0]
    assert (joined["player"], joined["hands"], joined["net"]) == ("Cy, Ida", 6, 85)


def test_many_players_fit_one_screen(command, saved):
    path = saved("".join(site_hand(number, f"P{number}") for number in range(1, 40)))
    lines = command("stats", path).out.splitlines()
    assert (len(lines), lines[2][:2], lines[-1]) == (23, "Bo", "39 hands; --limit shows 22 more rows")
    assert (
        len(command("stats", path, "--json").objects)
        == 41
        == len(command("stats", path, "--limit", 99).out.splitlines()) - 4
    )


def test_what_is_not_counted_is_told(command, saved):
    saved(site_hand() * 3)
    saved(phh(actions=ACTIONS[:5]), "short.phh")
    saved("Buy milk\n", "notes.txt")
    result = command("stats", ".")
    assert (result.status, result.out.splitlines()[-1]) == (
        0,
        "1 hand; passed over 2 duplicates; left out 1 hand (1 incomplete), which pulje replay explains; "
        "passed over 1 file with no hands",
    )
    result = command("stats", "hands.txt", "missing.txt")
    assert (result.status, result.err) == (2, "pulje: missing.txt: No such file or directory\n")
    assert result.out.endswith("1 file could not be read\n")
    result = command("stats", "short.phh")
    assert (result.status, result.out) == (2, "")
    assert "the first is short.phh: incomplete" in result.err


@pytest.mark.parametrize(
    ("given", "found"),
    [("ida ", "Ida"), ("A\u030ase", "Åse"), ("BO", "BO"), ("bo", "'BO' or 'Bo'?"), ("Idda", "'Ida'?")],
)
def test_a_name_as_it_is_typed(command, saved, given, found):
    path = saved(phhs(phh(players=NAMES), phh(players=["Åse", "BO", "Cy"])))
    result = command("stats", path, "--json", "--player", given)
    if found.endswith("?"):
        assert result == (2, "", f"pulje: no hand has a player {given!r}; did you mean {found}\n")
    else:
        assert {each["player"] for each in result.objects} == {found}


def test_names_stay_text(command, saved, drawn):
    names = ["\x1b[2J\n$\\frac$", "007", "山田"]
    path = saved(phh(players=names, currency="$\x1b$"))
    out = command("stats", path, "--plot", "a.svg").out
    assert out.replace("\n", "").isprintable()
    assert [line[:20] for line in out.splitlines()[2:5]] == [
        r"\x1b[2J\n$\frac$    ", "007                 ", "山田                  ",
    ]  # fmt: skip
    assert len({len(line) + 2 * ("山" in line) for line in out.splitlines()[1:5]}) == 1
    assert command("stats", path, "--player", names[0]).out.replace("\n", "").isprintable()
    assert [each["player"] for each in command("stats", path, "--json").objects] == names
    assert command("stats", path, "--player", "山田", "--plot", "a.png").status == 0
    assert [figure.texts[0].get_text() for figure in drawn] == [r"\x1b[2J\n$\frac$", r"\u5c71\u7530"]


def test_the_graph(command, saved, drawn, tmp_path):
    late = scripted("3 f, 1 f", players=["Ida", "X", "Y"], currency="USD", year=2025, month=1, day=1)
    paths = saved(late, "late.phh"), saved(site_hand(1) + tournament_hand(2))
    result = command("stats", *paths, "--plot", "graph.png")
    assert "the graph is of 'Ida'" in result.out
    assert (tmp_path / "graph.png").read_bytes().startswith(b"\x89PNG")
    dollars, chips = drawn[0].axes
    assert (dollars.get_ylabel(), chips.get_ylabel()) == ("USD", "big blinds")
    ev = 19.35 * 42 / 44 - 10
    assert {line.get_label(): line.get_ydata().tolist() for line in dollars.lines[:4]} == {
        "Winnings: -15": [0, -10, -15],
        "All-in adjusted: +3.47": pytest.approx([0, ev, ev - 5]),
        "With showdown: -10": [0, -10, -10],
        "Without showdown: -5": [0, 0, -5],
    }


@pytest.mark.parametrize("options", [[], ["--where", "true"]], ids=["files", "database"])
def test_the_graph_in_big_blinds_and_in_the_order_of_play(command, saved, drawn, options):
    if options:
        pytest.importorskip("duckdb")
    earlier = site_hand(2, cash_out=True).replace("20:00:00 ET", "21:00:00 CET")
    command(
        "stats", saved(site_hand(1) + earlier), "--player", "Bo", "--big-blinds", "--plot", "a.svg", *options
    )
    assert drawn[0].axes[0].lines[0].get_ydata().tolist() == pytest.approx([0, -91.3, 2.2])


@pytest.mark.parametrize(("name", "words"), [("a.doc", "name ends in"), ("none/a.png", "no folder none")])
def test_a_bad_picture_fails_before_the_reading(command, drawn, name, words):
    result = command("stats", "missing.txt", "--plot", name)
    assert (result.status, words in result.err, result.err.count("\n")) == (2, True, 1)


def test_batches_and_processes_change_nothing(command, saved, monkeypatch):
    path = saved("".join(site_hand(number % 17 + 1, f"P{number % 17}") for number in range(40)))
    whole = command("stats", path, "--json")
    assert whole.err == "17 hands; passed over 23 duplicates\n"
    monkeypatch.setattr(_batches, "_BATCH", 3000)
    assert command("stats", path, "--json") == command("stats", path, "--json", "--jobs", 2) == whole


def test_standard_input(command, saved, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(SESSION.encode())))
    assert command("stats") == command("stats", saved(SESSION))


def test_a_progress_bar_on_a_terminal(command, saved, monkeypatch):
    monkeypatch.setattr("pulje._base.terminal.BAR_DELAY", 0)
    monkeypatch.setattr(_batches, "_BATCH", 1000)
    path = saved(phhs(*[phh()] * 20))
    assert command("stats", path).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "%|" in command("stats", path).err


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_ctrl_c(saved):
    arguments = ["-m", "pulje", "stats", "--jobs", "1", "missing.txt", *[saved(phhs(*[phh()] * 2000))] * 500]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen([sys.executable, *arguments], **pipes) as process:
        process.stderr.readline()  # of the missing file: it is at work
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=60), process.returncode) == ((b"", b""), 130)


@pytest.mark.parametrize("options", [[], ["--where", "true"]], ids=["files", "database"])
def test_a_pokernow_player_who_renames_is_one_player(command, saved, options):
    if options:
        pytest.importorskip("duckdb")
    names = ["Al @ x7Kq-2_aBc", "Ida @ x7Kq-2_aBc", "Ida @ x7Kq-2_aBc", "Ida @ 0therPlayr"]
    path = saved(phhs(*(phh(players=[name, "a @ home", "b @ home"]) for name in names)))
    found = {row["player"]: row["hands"] for row in command("stats", path, "--json", *options).objects}
    assert found == {names[1]: 3, names[3]: 1, "a @ home": 4, "b @ home": 4}
    for given in (names[0], "x7Kq-2_aBc"):
        assert command("stats", path, "--player", given, "--json", *options).objects[0]["hands"] == 3
    assert f"did you mean {names[0]!r}?" in command("stats", path, "--player", "al", *options).err


def test_filters_as_they_are_typed(command, saved):
    path = saved(site_hand())
    typed = command("stats", path, "--site", "Poker Stars", "--stakes", "$0,05/$0,10")
    assert (typed, typed.status) == (command("stats", path), 0)
    assert "such as 0.05/0.10, got 'NL10'" in command("stats", path, "--stakes", "NL10").err


@pytest.mark.parametrize("call", [pulje.history.players, pulje.history.actions])
def test_the_calls_report_their_progress(saved, call):
    path, steps = saved(phhs(*[phh()] * 100)), []
    assert call(path, progress=lambda *step: steps.append(step)).hands == call(path, progress=True).hands
    assert steps == sorted(set(steps))
    assert 0 < steps[1][0] < steps[-1][0] == steps[1][1] == os.path.getsize(path)
    with pytest.raises(TypeError, match="progress"):
        call(path, progress="yes")
