import pytest

import pulje


def test_the_table(command):
    assert command("icm", "Ida=5000", 3000, 2000, "--payouts", 50, 30, 20) == (
        0,
        "          Stack   Chips  Equity  Prizes\n"
        "Ida       5,000  50.00%   38.39  38.39%\n"
        "Player 2  3,000  30.00%   32.75  32.75%\n"
        "Player 3  2,000  20.00%   28.86  28.86%\n",
        "",
    )


def test_the_table_keeps_the_units(command):
    out = command("icm", "Ida=30bb", "Bo=10bb", "--payouts", "$700", 300).out
    assert out.splitlines()[1].split() == ["Ida", "30bb", "75.00%", "$600.00", "60.00%"]


def test_json_has_every_digit(command):
    (found,) = command("icm", 5000, "Bo B=3000", 0, "--prizes", 0.65, 0.35, "--json").objects
    assert found == {
        "players": ["Player 1", "Bo B", "Player 3"],
        "stacks": [5000, 3000, 0],
        "payouts": [0.65, 0.35],
        "equity": list(pulje.icm([5000, 3000, 0], [0.65, 0.35])),
    }


@pytest.mark.parametrize(
    ("words", "amounts"),
    [
        (["5000,4200,300"], [5000, 4200, 300]),
        (["5000,", "4200,", "300"], [5000, 4200, 300]),
        (["[5000, 4200, 300]"], [5000, 4200, 300]),
        (["5000;4200;300"], [5000, 4200, 300]),
        (["5,000", "4,200", "300"], [5000, 4200, 300]),
        (["5,000, 4,200, 300"], [5000, 4200, 300]),
        (["5k", "4.2K", "3e2"], [5000, 4200, 300]),
        (["1.125m", "5_000", "12.5"], [1_125_000, 5000, 12.5]),
        (["€1,200.50", "800€", "12.1250"], [1200.5, 800, 12.125]),
        (["25bb", "12.125BB", "8 bb"], [25, 12.125, 8]),
        (["900 kr.", "500kr"], [900, 500]),
        (["50%", "30%", "20%"], [50, 30, 20]),
        (["50,30,20"], [50, 30, 20]),
        (["500,300,200"], [500, 300, 200]),
    ],
)
def test_amounts_as_people_type_them(command, words, amounts):
    (found,) = command("icm", *words, "--payouts", *words, "--json").objects
    assert found["stacks"] == found["payouts"] == amounts


@pytest.mark.parametrize(
    ("prizes", "payouts", "note"),
    [
        (["1,500"], [1500], ""),
        (["250,000"], [250_000], ""),
        (["500,300"], [500, 300], "'500,300' is read as 2 amounts"),
        (["50", "--payouts", "30"], [50, 30], ""),
        (["30", "50"], [30, 50], "a later place is paid more"),
    ],
)
def test_prizes_that_could_be_read_otherwise(command, prizes, payouts, note):
    result = command("icm", 3, 1, "--json", "--payouts", *prizes)
    assert result.objects[0]["payouts"] == payouts
    assert note in result.err
    assert bool(note) == bool(result.err)


@pytest.mark.parametrize(
    ("stacks", "refused"),
    [
        *[(stacks, True) for stacks in ("2,500,1,500", "Ida=2,500,Bo=1,500", "Ida=125,500,Bo=300,250")],
        *[(stacks, False) for stacks in ("500,300,200,100", "5000,50,300,20", "12.5,300,40,20")],
    ],
)
def test_commas_that_may_mark_thousands_are_refused(command, stacks, refused):
    result = command("icm", stacks, "--json", "--payouts", 1)
    assert ("may mark thousands" in result.err) == bool(result.err) == refused
    assert [len(found["stacks"]) for found in result.objects] == ([] if refused else [4])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("5000 3000", "needs the stacks and then the prizes"),
        ("--payouts 50 30 5000 3000", "needs the stacks and then the prizes"),
        ("5000 -3 --payouts 1", "stack 2 must be an amount such as"),
        ("5000 nan --payouts 1", "got 'nan'"),
        ("5000 12,5 --payouts 1", "got '12,5'"),
        ("5000 1e999 --payouts 1", "stack 2 must be 0, or"),
        ("5000 3000 --payouts 1 x", "prize 2 must be"),
        ("5.000 700 --payouts 1", "write 5000, or 5.0000"),
        ("5,000,4,200 --payouts 1", "put spaces between the amounts"),
        ("5000 3000 --payouts 50 30 20", "more prizes than stacks"),
        ("5000 8bb --payouts 1", "the stacks mix big blinds and chips"),
        ("5 3 --payouts $2 1€", "the prizes mix $ and €"),
        ("0 0 --payouts 1", "nobody has any chips"),
    ],
)
def test_bad_input(command, line, cause):
    status, out, err = command("icm", *line.split())
    assert (status, out) == (2, "")
    assert cause in err


def test_a_name_cannot_steer_the_terminal(command):
    assert "\\x1b[2JIda  " in command("icm", "Bo=1", "A\x1b[2JIda=5", "--payouts", 1).out
