"""No option and no word is dropped, or read another way, in silence."""

import pytest


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("equity AhKh QsQc --board 2c7dJh --board 3s", "equity AhKh QsQc --board 2c7dJh3s"),
        ("equity AhKh QsQc --dead Ac --dead=Ad", "equity AhKh QsQc --dead AcAd"),
        ("equity AhKh QsQc --board=2c 7d Jh", "equity AhKh QsQc --board 2c7dJh"),
        ("equity --board 2c7dJh AhKh QsQc", "equity AhKh QsQc --board 2c7dJh"),
        ("equity AA KK --trials 1.5e3 --seed 1 --seed 1", "equity AA KK --trials 1500 --seed 1"),
        ("rank AhKh --board 2c7dJh --board Ks", "rank AhKh --board 2c7dJhKs"),
        ("rank --board 2c7dJh Ah Kh", "rank AhKh --board 2c7dJh"),
        ("compare AhKh QsQc --board 2c 7d Jh --board Ks", "compare AhKh QsQc --board 2c7dJhKs"),
    ],
)
def test_cards_add_up(command, line, same):
    assert command(*line.split()) == (0, command(*same.split()).out, "")


def test_the_table_shows_the_board_and_the_dead_cards(command):
    lines = command("equity", "AhKh", "QsQc", "--board", "2c7dJh", "--dead", "Ac").out.splitlines()
    assert lines[3:5] == ["Board: 2c 7d Jh", "Dead: Ac"]


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("equity AhKh QsQc --board 2c7dJh 3s", "read as 3 players, with '3s' as one and not in --board"),
        ("equity --board 2c7dJh 3s9d AhKh QsQc", "read as 3 players, with '3s9d' as one"),
        ("equity AhKh QsQc --dead AcAd 2c2d", "with '2c2d' as one and not in --dead"),
        ("compare AhKh QsQc --board 2c7dJh 3s9d", "read as 3 players"),
        ("rank AhKhQdJd --board 2c7dJh 3s --game omaha", "'3s' is read as part of the hand"),
        (
            "rank AhKhQdJd9c --game razz --game stud",
            "--game is given again, so 'stud' counts and 'razz' does not",
        ),
        ("equity QQ- 88 AK --trials 9", "read as 3 players"),
        ("equity AA ,KK QQ --trials 9", "read as 3 players"),
        ("equity AA KK --trials 10 --trials 20", "--trials is given again"),
        ("equity AA KK --seed 1", "--seed is not used"),
    ],
)
def test_a_note_says_how_the_words_were_read(command, line, note):
    status, _, errors = command(*line.split())
    assert (status, errors.count("\n")) == (0, 1)
    assert note in errors
