import sys

import pytest

import pulje
from pulje._base import plots
from pulje._cli._options import named_game


def test_the_grid_and_the_count(command):
    status, out, err = command("range", "QQ+,", "AKs:0.5,", "AhKd")
    lines = out.splitlines()
    assert (status, err, len(lines)) == (0, "", 17)
    assert [line.split()[:4] for line in lines[2:5]] == [
        ["A", "AA", "50%", "."],
        ["K", "8%", "KK", "."],
        ["Q", ".", ".", "QQ"],
    ]
    assert lines[-1] == "21 combos (23 before weights), 1.6% of all."


def test_the_breakdown_as_bars(command):
    assert command("range", "AA,KK,QhJh", "--board", "Kh", "9h", "4c").out.split("\n\n")[1:] == [
        "Board: Kh 9h 4c\nThe board leaves 10 combos.",
        "Made hands                     Combos\n"
        f"  Set                   30.0%       3  {'█' * 9}\n"
        f"  Overpair              60.0%       6  {'█' * 18}\n"
        "  Nothing               10.0%       1  ███",
        "Draws                          Combos\n"
        "  Flush draw            10.0%       1  ███\n"
        "  Gutshot               10.0%       1  ███\n"
        f"  Backdoor flush draw   30.0%       3  {'█' * 9}\n",
    ]


def test_danish(command):
    out = command("range", "random", "--board", "Kh9h4c", "--lang", "da").out
    assert "1.326 kombinationer, 100,0% af alle." in out
    assert "Toppar" in out
    out = command("equity", "AhKh", "JsJd", "--board", "2h7hJc3s", "--lang", "da").out
    assert out.splitlines()[:2] == [
        "   Spiller    Andel   Vinder    Deler",
        "1  Ah Kh     15,91%   15,91%    0,00%",
    ]
    assert out.endswith("Spiller 1 har 7 outs: Qh Th 9h 8h 6h 5h 4h\nSpiller 2 fører.\n")


def test_json(command):
    (fields,) = command("range", "AA,KK:0.5", "--board", "Kh9h4c", "--json").objects
    made, draws = fields.pop("made"), fields.pop("draws")
    assert (len(made), made["set"], len(draws), draws["backdoor_flush"]) == (15, 0.2, 5, 0.4)
    assert fields == {
        "range": "AA,KK:0.5",
        "game": "holdem",
        "combinations": 12,
        "weight": 9,
        "board": ["Kh", "9h", "4c"],
        "left": {"combinations": 9, "weight": 7.5},
        "grid": {"AA": 1, "KK": 0.5},
    }


def test_other_games(command):
    assert command("range", "aa$ds", "--game", "omaha") == (0, "AA$ds\n864 combos, 0.32% of all.\n", "")
    assert "x is a suit; for any other cards, write AA" in command("range", "AAxx", "--game", "omaha").err
    assert "for holdem and short-deck" in command("range", "AA", "--game", "omaha", "--plot", "a.png").err
    assert "the macro is AA$ds" in command("range", "AAds", "--game", "omaha").err
    assert "x is a suit" in command("equity", "AAxx", "KK", "--game", "omaha", "--trials", "9").err
    _, out, err = command("range", "AA", "--game", "short-deck", "--board", "As7c8d")
    assert out.splitlines()[1].split() == [*"AKQJT9876"]
    assert out.endswith("The board leaves 3 combos.\n")
    assert "the board only blocks" in err


def test_extreme_weights_give_valid_output(command):
    arguments = "range", "AA:1e310%,KK:1e-300%", "--board", "2c7dJh"
    assert "nan" not in command(*arguments).out
    assert command(*arguments, "--json").objects[0]["weight"] is None


def test_the_picture(command, tmp_path, monkeypatch):
    assert command("range", "5%", "--plot", tmp_path / "range.png") == command("range", "5%")
    assert (tmp_path / "range.png").read_bytes().startswith(b"\x89PNG")
    figures = []
    monkeypatch.setattr(plots, "_saved", lambda figure, path: figures.append(figure))
    command("range", "AA,KK:0.5", "--board", "Kh9d4c", "--plot", "range.png")
    grid, bars = figures[0].axes
    assert len(grid.texts) == 169
    assert [label.get_text() for label in bars.get_yticklabels()] == ["Made hands", "Set", "Overpair"]
    assert [bar.get_width() for bar in bars.patches] == [0.2, 0.8]


def test_two_ranges(command):
    status, out, err = command("range", "AA,KK:0.5", "--vs", "QhJh,", "99", "--board", "Kh9h4c2s")
    table, next_cards = out.partition("\nKh 9h 4c 2s")[2].split("Exact: every deal, by its weight.\n")
    share = pulje.equity(["AA,KK:0.5", "QhJh,99"], "Kh9h4c2s").equity[0]
    rows = [line.split() for line in table.splitlines()]
    assert (status, err, rows[1]) == (0, "", ["Equity", f"{share:.1%}", f"{1 - share:.1%}"])
    assert rows[4:6] == [["Set", "20.0%", "1.5", "75.0%", "3"], ["Overpair", "80.0%", "6", "0.0%", "0"]]
    assert ["Flush", "draw", "0.0%", "0", "25.0%", "1"] in rows
    best, worst = (line.split() for line in next_cards.splitlines()[-2:])
    found = pulje.next_cards(["AA,KK:0.5", "QhJh,99"], "Kh9h4c2s")
    shares = {str(card): f"{result.equity[0]:.1%}" for card, result in found.items()}
    order = sorted(shares.values(), key=lambda text: float(text[:-1]))
    assert (best[2::2], worst[2::2]) == (order[:-7:-1], order[:6])
    assert [shares[card] for card in best[1::2]] == best[2::2]


def test_two_ranges_as_json_and_a_picture(command, monkeypatch):
    figures, players = [], ["AA,KK:0.5", "QhJh,99"]
    monkeypatch.setattr(plots, "_saved", lambda figure, path: figures.append(figure))
    arguments = "range", players[0], "--vs", players[1], "--json", "--plot", "ranges.png"
    (fields,) = command(*arguments, "--board", "Kh9h4c").objects
    assert fields["ranges"][1] == command("range", players[1], "--board", "Kh9h4c", "--json").objects[0]
    assert fields["next_cards"]["Th"] == pulje.equity(players, "Kh9h4cTh").equity[0]
    (curves,) = figures[0].axes
    areas = [values @ (edges[1:] - edges[:-1]) for values, edges, _ in (c.get_data() for c in curves.patches)]
    assert areas == pytest.approx(fields["equity"])
    assert command(*arguments).objects[0]["next_cards"] == {}


def test_two_omaha_ranges(command):
    out = command("range", "1%", "--vs", "AsKsQdJd", "--game", "plo", "--board", "2c7dJh3s").out
    assert out.startswith("Range 1: 1%\n")
    assert out.endswith("Sampled: 50,000 trials with seed 1.\n")


def test_short_names_of_games(command):
    assert named_game("NLHE") == ("holdem", "no-limit", None)
    assert named_game("Hold'em") == ("holdem", None, None)
    assert named_game("PLO/8") == ("omaha-hilo", "pot-limit", None)
    assert named_game("Big O") == ("omaha-hilo", None, 5)
    assert command("range", "AA", "--game", "plo6") == command(
        "range", "AA", "--game", "omaha", "--hole-cards", "6"
    )
    assert command("rank", "As6s7d8c9h", "--game", "6+").out.startswith("Straight")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("", "RANGE"), ("QQ,XX", "cannot read 'XX'"), ("AA:0", "is empty"),
        ("AA --board 2c3c", "3 to 5 cards"), ("AA --board AsAhAd", "leaves no combination"),
        ("AA --game razz", "razz has no ranges"),
        ("AA --plot a.png", "needs matplotlib"), ("AA --lang de", "unknown language"),
        ("AA --vs XX", "cannot read 'XX'"), ("AsAh --vs AsKs", "no such deal"),
        ("AA --game nl", "unknown game"),
        ("AA --game plo5 --hole-cards 6", "has 5 hole cards"),
        ("AA 2c7dJh", "see --board and --game"), ("\x1b[2J", "pulje: "),
    ],
)  # fmt: skip
def test_bad_input(command, line, problem, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, out, err = command("range", *line.split())
    assert (status, out) == (2, "")
    assert problem in err
    assert "\x1b" not in err
