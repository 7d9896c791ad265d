import csv
import io
import tracemalloc

import pytest

import pulje
from pulje._base import decoding
from pulje._cli import main
from pulje._cli._rank_file import MAX_LINE, line_batches

HANDS = ["As,Ks,Qs,Js,Ts", "2c,2d,7h,8s,9c", "klør es,ruder konge,spar 10,hjerter 4,klør 3"]
RANKS = [pulje.rank(hand) for hand in HANDS]


@pytest.fixture
def ranked(command, tmp_path):
    def run(content, *options):
        path = tmp_path / "hands.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command("rank", "--file", path, "--json", *options)

    return run


def ranks(result):
    return [hand["rank"] for hand in result.objects]


def test_text_and_json(command, ranked, tmp_path):
    assert ranked("\nAsKsQsJsTs").objects == [
        {"line": 2, "rank": 7462, "category": "royal_flush", "description": "Royal flush"}
    ]
    assert command("rank", "--file", tmp_path / "hands.csv") == (0, "2\t7462\tRoyal flush\n", "")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize(("delimiter", "newline"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_as_editors_and_spreadsheets_save_it(ranked, encoding, delimiter, newline):
    lines = [
        "Mine hænder,,,,",
        ",,,,",
        "Kort 1,Kort 2,Kort 3,Kort 4,Kort 5",
        HANDS[0],
        "",
        *HANDS[1:],
        ",,,,",
        "",
    ]
    result = ranked(newline.join(lines).replace(",", delimiter).encode(encoding))
    assert (result.status, result.err) == (0, "")
    assert [(hand["line"], hand["rank"]) for hand in result.objects] == list(
        zip((4, 6, 7), RANKS, strict=True)
    )


class Trickle(io.BytesIO):
    """A pipe on which all but the first line arrives a byte at a time."""

    def seekable(self):
        return False

    def read1(self, size):
        return super().read1(1 if self.tell() else 12)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_blocks_may_end_anywhere(encoding):
    batches = line_batches(Trickle("klør\r\n\r\nb\rc\n\nhå".encode(encoding)))
    assert [line for lines in batches for line in lines] == ["klør", "", "b", "c", "", "hå"]


@pytest.mark.parametrize(
    "heading",
    [
        "hand",
        "Hands\nfirst,second,third,fourth,fifth",
        "c1,c2,c3,c4,c5",
        "c1 c2 c3 c4 c5",
        "card1,card2,card3,card4,card5",
        "CARD1,CARD2,CARD3,CARD4,CARD5",
        "Kort1;Kort2;Kort3;Kort4;Kort5",
        "Data",
        "1st,2nd,3rd,4th,5th",
        "Test\n1st card,2nd card,3rd card,4th card,5th card",
        "0,1,2,3,4",
        "card_1,card_2,card_3,card_4,card_5",
        '"HoleCard1","HoleCard2","Flop 1","Flop 2","Flop 3"',
        "Hand,,,,",
        ",,Friday game,,",
        "sep=,\nCard 1,Card 2,Card 3,Card 4,Card 5,",
        "Top 10 hands as of May",
        "De bedste hænder",
        "Canada report\n-----",
        "# Exported 23/5/24 22:35\n# Source: the club",
    ],
)
def test_titles_and_headers_are_skipped(ranked, heading):
    result = ranked("\n".join([heading, *HANDS]))
    assert (result.status, result.err, ranks(result)) == (0, "", RANKS)


@pytest.mark.parametrize("above", ["", "Friday game\n", "Card 1,Card 2,Card 3,Card 4,Card 5\n"])
@pytest.mark.parametrize(
    "mistyped",
    [
        "As,Ks,Qs,Js,Tx",
        "Xs Ks Qs Js Ts",
        "AsKsQsJsTx",
        "asksqsjstx",
        "ASKSQSJSTX",
        "Ax Kx Qx Jx Tx",
        "As Ks",
        "As Ks Qs Js joker",
        "As Ks Qs Js Ts my best hand of the whole year",
        "A♠K♠Q♠J♠X♠",
        "Es-Es-Ko-7-X",
        "Es-Es-joker-7-6",
        "Es-9-7-5-2 i sapr",
        "EsEsKo7x6",
        "AKQJX",
        "Akqjx",
        "asks qsjs",
        "Spar Konge",
        "akqjx",
        "AKDB9",
        "1,2,3,4,5",
        "HA H2 H3 H4 HX",
        "ace of spdes, king of hearts, two of clubs, six of clubs, ten of clubs",
    ],
)
def test_a_mistyped_first_hand_is_no_header(ranked, above, mistyped):
    result = ranked(above + "\n".join([mistyped, *HANDS]))
    assert (result.status, ranks(result)) == (2, RANKS)
    assert f"hands.csv, line {2 if above else 1}: " in result.err


def test_bad_rows_are_named_and_good_rows_printed(ranked):
    rows = ["hand", "oops", HANDS[0], "As As Ks Qs Js", "x" * 3 * MAX_LINE, "\x1b[2J", HANDS[1], "total"]
    result = ranked("\n".join(rows))
    assert (result.status, ranks(result)) == (2, RANKS[:2])
    problems = [line.split(", line ")[1] for line in result.err.splitlines()]
    assert [problem.split(":")[0] for problem in problems] == ["2", "4", "5", "6", "8"]
    assert problems[1:3] == ["4: duplicate card As", "5: the line is over 65,536 characters long"]
    assert "\x1b" not in result.err


@pytest.mark.parametrize("header", ["hand\n{}\n", 'id,hand\n1,"{}"\n'])
def test_files_joined_with_their_headers(ranked, header):
    result = ranked("".join("\ufeff" + header.format(hand) for hand in HANDS))
    assert (result.status, ranks(result)) == (0, RANKS)


def test_only_the_columns_of_cards_are_read(ranked):
    rows = [
        "Hand;Spiller;Kort 1;Kort 2;Bord;Note",
        '2;Ed;As;Ks;Qs Js Ts;"two\nlines; and As"',
        "3;Al;2c;2d;7h 8s 9c",
        "4;Bo;2c;2x;7h 8s 9c;",
        "5;Bo;2c;2d;7h 8s 9c;a;b",
    ]
    result = ranked("\n".join(rows))
    assert [(hand["line"], hand["rank"]) for hand in result.objects] == [(2, RANKS[0]), (4, RANKS[1])]
    note, mistyped, wide = result.err.splitlines()
    assert note.endswith("not read as cards: 'Hand', 'Spiller', 'Note'")
    assert "line 5: cannot read '2x'" in mistyped
    assert "line 6: the row has 7 cells and the header 6" in wide


@pytest.mark.parametrize("header", ["nr,holding", ",hand", "Hand no.,Hand"])
def test_a_row_number_is_never_taken_for_a_card(ranked, header):
    assert ranks(ranked(f"{header}\n7,Es-Es-Ko-7-6")) == [pulje.rank("Es-Es-Ko-7-6")]


@pytest.mark.parametrize("header", ["hand1,hand2,board", "hero,villain,flop"])
def test_two_players_are_never_merged_into_one_hand(ranked, header):
    result = ranked(f"{header}\nAsKs,Ah Ad,QsJsTs\n")
    assert (result.status, result.out) == (2, "")
    assert "look like two players' cards" in result.err


def test_an_open_quote_cannot_swallow_rows_in_silence(ranked):
    result = ranked('hand,note\nAKQJT,"oops\nAKQJ9,fine\nAKQJ8,fine')
    assert result.status == 2
    assert "line 2: a quote is out of place or never closed, so the rows to line 4 are not read" in result.err


def test_games(ranked):
    assert (
        ranked("8642A\nKK8642A", "--game", "razz", "--lang", "da").objects[1]["description"]
        == "8-6-4-2-Es lav"
    )
    assert ranks(ranked("AsKs\n2c2d", "--board", "QsJsTs")) == [7462, pulje.rank("22QJT")]
    lows = [hand["low"] for hand in ranked("AA8642Q\nAAKKQQJ", "--game", "stud-hilo").objects]
    assert [low and low["description"] for low in lows] == ["8-6-4-2-A low", None]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("AhQsQd3c", ["--board", "2h7h9hJhKc"]),
        ("Ah,Qs,Qd,3c,2h,7h,9h,Jh,Kc", ["--hole-cards", "4"]),
        ("board,hand\n2h7h9hJhKc,AhQsQd3c", []),
        ("Hand,,,,Board,,,,\nAh,Qs,Qd,3c,2h,7h,9h,Jh,Kc", []),
        ("h1,h2,h3,h4,b1,b2,b3,b4,b5\nAh,Qs,Qd,3c,2h,7h,9h,Jh,Kc", []),
    ],
)
def test_three_ways_to_give_omaha_its_board(ranked, content, options):
    assert ranks(ranked(content, "--game", "omaha", *options)) == [pulje.rank("QQKJ9")]


@pytest.mark.parametrize(
    ("content", "options", "problem"),
    [
        ("AhQsQd3c2h7h9hJhKc\n" * 3, ["--game", "omaha"], "omaha needs a board"),
        ("hand,board\nAsKs,2c3c4c", ["--board", "5c6c7c"], "leave out --board"),
        ("nothing to see", [], "line 1: 'nothing to see' is not a hand"),
        (b"PK\x03\x04\x14\x00", [], "save the sheet as CSV"),
        (b"\x7fELF\x02\x01\x01" + bytes(40), [], "not a text file"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line(ranked, content, options, problem):
    status, out, err = ranked(content, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert problem in err


@pytest.mark.parametrize("content", ["", "\r\n;;\r\n", "hand\n"])
def test_a_file_without_hands_says_so(ranked, content):
    status, out, err = ranked(content)
    assert (status, out) == (0, "")
    assert err.endswith("hands.csv: no hands\n")


def test_a_missing_file_and_a_folder(command, tmp_path):
    for path in (tmp_path / "missing.csv", tmp_path):
        status, out, err = command("rank", "--file", path)
        assert (status, out) == (2, "")
        assert err.startswith(f"pulje: {path}: ")


@pytest.mark.parametrize("ending", ["\n", " "], ids=["many lines", "one endless line"])
def test_memory_does_not_grow_with_the_file(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(decoding, "SAMPLE", 10_000)

    def peak(hands):
        (tmp_path / "hands").write_text(f"AsKsQsJsTs{ending}" * hands)
        with (tmp_path / "ranks").open("w") as out:
            monkeypatch.setattr("sys.stdout", out)
            tracemalloc.start()
            main(["rank", "--file", str(tmp_path / "hands")])
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
        return most

    peak(1)  # loads the modules
    assert peak(150_000) < 1.2 * peak(30_000)


def test_a_given_encoding_and_a_damaged_row(ranked):
    sheet = "spar es, spar konge, Qs Js Ts\nklør es, 2d 3d 4d 9h\n"
    assert ranks(ranked(sheet.encode("cp865"), "--encoding", "cp865")) == ranks(ranked(sheet))
    result = ranked(sheet.encode("cp865"), "--encoding", "utf-8")
    assert (result.status, ranks(result)) == (2, [7462])
    assert "line 2: a byte is damaged" in result.err
    assert ranked(sheet.encode() + bytes(4096)) == ranked(sheet)


def test_labelled_hands(command, data):
    path = data / "labelled" / "seven.csv"
    with path.open() as file:
        expected = [7463 - int(row["rank"]) for row in csv.DictReader(file)]
    assert ranks(command("rank", "--file", path, "--json")) == expected
