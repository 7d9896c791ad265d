import pytest

TIE = "Ida=AhKd:500 Bo=AsKc:500 Eva=fold:25 --board 2c7dJh3sQd --chip 25"
SPLIT = "Ida=AhAd3d2s:50 Bo=KsKc9h9d:50 Eva=fold:1 --board 4s8c3sKdQh --game omaha-hilo"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (TIE, ["Ida wins 525", "The odd 25 goes to Ida, first to the left of the button."]),
        (f"{TIE} --bettor Bo", ["Bo wins 525", "The odd 25 goes to Bo, who placed the highest bet."]),
        (f"{TIE} --bettor Bo --odd-chip left-of-button", ["Ida wins 525", "goes to Ida, first to the left"]),
        (
            f"{TIE} --bettor Bo --lang da",
            ["Bo vinder 525", "Resten på 25 går til Bo, som har lagt det højeste"],
        ),
        (TIE.replace("Kc:500", "Kc:600"), ["Uncalled bet of 100: back to Bo.", "Bo, who paid the most."]),
        (SPLIT, ["Bo wins 51", "Ida wins 50", "The odd 1 goes to the high half."]),
        ("Ida=:$2.50 Bo=FOLD:1", ["Uncalled bet of $1.50", "Ida wins $2.00"]),
        ("Ida=:$10.00 Bo=fold:$10.00 --rake 2.5%", ["less $0.50 in rake"]),
        ("Ida=AAKK2:5 Bo=AAQQ3:5 --game stud", ["Ida wins 10"]),
        ("Ida=AAKK2:5 Bo=AAKK2:5 Eva=fold:1 --game stud", ["Ida, first to the left of the dealer."]),
        ("Ida=Es-Es-7-6-5:1,000 Bo=Es-Es-7-3-2:1k --rake 5", ["less 100 in rake", "the six beats the three"]),
    ],
)
def test_it_says_who_wins_and_why(command, line, words):
    status, out, err = command("settle", *line.split())
    assert (status, err, [each for each in words if each not in out]) == (0, "", []), out


def test_json(command):
    (fields,) = command("settle", *TIE.split(), "--json").objects
    assert (fields["names"], fields["payouts"], fields["decimals"]) == (
        ["Ida", "Bo", "Eva"],
        [525, 500, 0],
        0,
    )


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Ida=AhKh:5", "two or more players"),
        ("Ida=AhKh Bo=QsQc", "as in Ida=AhKh:500"),
        ("Ida=AhKh:5 Ida=QsQc:5", "two players are called 'Ida'"),
        ("Ida=AhKh:5 Bo=QsQc:5", "give --board"),
        ("Ida=AhKh:5 Bo=QsQc:5 --board 2c7dJh", "the whole board, got 3"),
        ("Ida=AhKh:5 Bo=AhQc:5 --board 2c7dJh3sQd", "duplicate card Ah"),
        ("Eva=fold:1 Ida=AhKh2c7d9s:5 Bo=AhQc3d4s8s:5 --game stud", "duplicate card Ah, in hands 2 and 3"),
        ("Ida=Ah2c3d4s:5 Bo=Kh2c5d6s:5 --game badugi", "duplicate card 2c"),
        ("Ida=AhKhQhJhTh:5 Bo=AhAdAcKdKs:5", "duplicate card Ah"),
        ("Ida=flod:5 Bo=fold:5", "hand 1, 'flod'"),
        ("Ida=:0 Bo=fold:0", "there is no pot"),
        ("Ida=:0.30 Bo=fold:0.25 --chip 0.25", "what Ida paid must be in whole chips of 0.25, got 0.30"),
        ("Ida=fold:5 Bo=fold:5", "every seat has folded"),
        ("Ida=:lots Bo=fold:5", "what Ida paid must be an amount"),
        ("Ida=:30 Bo=fold:25 --chip 25", "in whole chips of 25, got 30"),
        (f"{TIE} --bettor Kaj", "--bettor must be one of the players"),
        (f"{TIE} --rake 500%", "percent must be 0 to 100"),
    ],
)
def test_bad_input(command, line, words):
    status, out, err = command("settle", *line.split())
    assert (status, out, words in err) == (2, "", True), err


def test_compare_takes_names(command):
    line = ("compare", "Ida=AhKh", "Bo=QsQc", "--board", "2c7dJh3sQd")
    assert command(*line).out.endswith("\nBo wins: three of a kind beats high card.\n")
    assert command(*line, "--json").objects[0]["names"] == ["Ida", "Bo"]
