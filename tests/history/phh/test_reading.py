import codecs
import datetime
import io
import random
import tracemalloc
from decimal import Decimal

import pytest
from hands import ACTIONS, changed, phh, phhs, verdict, verdicts

from pulje import HistoryError, history
from pulje._base import decoding
from pulje.history._phh import parsing


@pytest.fixture(autouse=True, params=["toml-rs", "tomllib"])
def parser(request, monkeypatch):
    if request.param == "tomllib":
        monkeypatch.setattr(parsing, "_native_loads", None)


def statuses(content):
    return [found.status for found in verdicts(content)]


def test_optional_and_user_fields_are_kept():
    text = phh(time=b"07:32:00", players=["Å", "", "c"], _odds=0.1) + "# dropped\n[_notes]\nmood = 'calm'\n"
    (hand,) = history.loads(text)
    assert (hand["time"], hand["_odds"], hand["_notes"]) == (
        datetime.time(7, 32),
        Decimal("0.1"),
        {"mood": "calm"},
    )
    hand["players"].clear()
    assert hand["players"] == ["Å", "", "c"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.rstrip().encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
    ],
)
@pytest.mark.parametrize("many", [False, True])
@pytest.mark.filterwarnings("ignore:.*cp1252 .* was assumed")
def test_any_encoding_and_line_ending(saved, many):
    one = phh(author=b"'S\xc3\xb8ren'")
    hands = list(history.read(io.BytesIO(saved(phhs(one, one) if many else one))))
    assert [(hand["author"], hand.replay().status) for hand in hands] == [("Søren", "ok")] * (1 + many)


@pytest.mark.parametrize(
    ("changes", "field", "reason"),
    [
        ({"variant": None}, "variant", "the field variant is missing"),
        ({"variant": "XX"}, "variant", "unknown variant 'XX'"),
        ({"variant": [1]}, "variant", "must be a string, not an array"),
        ({"min_bet": None}, "min_bet", "is missing"),
        ({"antes": None, "Ante": [0] * 3}, "antes", "'Ante' is not how PHH spells it"),
        ({"finishing_stacks": None, "finishing_stack": [1] * 3}, "finishing_stack", "not how PHH spells"),
        ({"min_bet": "10"}, "min_bet", "must be a number, not a string"),
        ({"min_bet": True}, "min_bet", "must be a number, not true or false"),
        ({"min_bet": 0}, "min_bet", "more than 0"),
        ({"antes": 0}, "antes", "must be an array"),
        ({"antes": [0, 0]}, "antes", "antes has 2 entries, and starting_stacks has 3"),
        ({"antes": [0, -1, 0]}, "antes", "negative"),
        ({"antes": b"[0, nan, 0]"}, "antes", "not a number"),
        ({"antes": b"[0, inf, 0]"}, "antes", "not a number"),
        ({"antes": b"[0, 1e999999, 0]"}, "antes", "beyond"),
        ({"antes": b"[0, 1e-999999, 0]"}, "antes", "at most 30 decimals"),
        ({"antes": [0, 0.123456789, 0]}, "antes", "more than 8 decimals"),
        ({"finishing_stacks": [1, 2]}, "finishing_stacks", "has 2 entries"),
        ({"starting_stacks": [5, 0, 5]}, "starting_stacks", "a stack of 0"),
        ({"starting_stacks": [5] * 11}, "starting_stacks", "2 to 10 players"),
        ({"starting_stacks": [10**16, 0.5, 1]}, "starting_stacks", "chips of 0.10"),
        ({"_pulje_format": 3, "_pulje_burn": True}, "_pulje_format", "upgrade pulje"),
        ({"bring_in": 2}, "bring_in", "variant NT has no bring_in"),
        ({"_pulje_burn": True}, "_pulje_burn", "does not know"),
        ({"_pulje_odd_chip": "suit"}, None, "unknown odd_chip"),
        ({"actions": "p1 f"}, "actions", "must be an array"),
        ({"actions": changed(4, 7)}, "actions", "action 4 must be a string"),
        ({"actions": changed(4, "p3 fold")}, "actions", "cannot read action 4, 'p3 fold'"),
        ({"actions": changed(4, "p4 f")}, "actions", "the players are p1 to p3"),
        ({"actions": changed(4, "p3 cbr 1,000")}, "actions", "an amount is written like"),
        ({"actions": changed(4, "p3 cbr " + "9" * 5000)}, "actions", "too many digits"),
        ({"actions": changed(4, "p3 cbr 20.000000001")}, "actions", "at most 8 decimals"),
        ({"actions": changed(1, "d dh p1 AsA")}, "actions", "cards are written like"),
        ({"actions": changed(1, "d dh p1 " + "??" * 300)}, "actions", "so many cards"),
        ({"actions": [""] * 50_001}, "actions", "more than 50,000"),
    ],
)
def test_a_bad_field_is_named(changes, field, reason):
    found = verdict(**changes)
    assert (found.status, found.field) == ("unreadable", field)
    assert reason in found.reason


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("_x = " + "[" * 100_000, "nested more than 32"),
        ("_x = " + "{a = " * 33 + "1" + "}" * 33, "nested more than 32"),
        ("_x" + ".a" * 100_000 + " = 1", "nested more than 32"),
        ("_x" + ".a" * 200 + " = 1", "nested more than 32"),
        ("_x = " + "9" * 100_000, "more than 100 digits"),
        ("hand = 1" + "0" * 100, "more than 100 digits"),
        ("_x = 0x" + "f" * 500, "more than 100 digits"),
        ("_x = 1e" + "9" * 50, "too large an exponent"),
        ("_x = '" + "a" * 3_000_000 + "'", "longer than 1,000,000 characters"),
        ("_x = '''" + "a\n" * 600_000 + "'''", "longer than 1,000,000 characters"),
        ("_x = [\n" + "1,\n" * 500_000 + "]", "longer than 1,000,000 characters"),
        ("_x = [1, 2,", "not valid TOML"),
        ("_x = 'open", "not valid TOML"),
        ('_x = """open', "not valid TOML"),
        ("variant = 'NT'", "not valid TOML"),
    ],
    ids=lambda text: text[:20],
)
def test_one_bad_hand_spoils_no_other(line, reason):
    text = phhs(phh(), f"{phh()}{line}\n", phh())
    first, bad, last = verdicts(text)
    assert (first.status, bad.status, last.status, bad.name) == ("ok", "unreadable", "ok", "2")
    assert reason in bad.reason
    assert text.split("\n")[last.line - 1] == "[3]"


def test_bad_toml_is_named_by_its_line_in_the_file():
    assert verdicts(phhs(phh(), phh(min_bet=b"ten")))[1].line == 14
    with pytest.raises(HistoryError, match="hand 2, line 14: not valid TOML: invalid value, at 'ten'"):
        history.loads(phhs(phh(), phh(min_bet=b"ten")))
    assert statuses(phhs(phh(), phh(), phh()).replace("[2]", "[2")) == ["ok", "unreadable", "ok"]
    assert statuses("My hands\n" + phhs(phh())) == ["unreadable", "ok"]


TRICKY = phhs(
    phh(_note=b'"""\n[7]\nvariant = \'\'\'\\"""\n"""', author="'''"),
    phh(_grid=b"[\n[1], # '''\n[2]\n# the end\n]") + "[2._more]\nx = 1\n[[2._list]]\n",
    phh(_note=b"'''\n[8]\nx = 1'''"),
).replace("[3]", "  [ 'a hand' ]  # the third")


@pytest.mark.parametrize("size", [1, 7, 100, 10_000])
def test_only_a_real_header_starts_a_hand(size):
    found = list(parsing.chunks(TRICKY[start : start + size] for start in range(0, len(TRICKY), size)))
    assert [chunk.name for chunk in found] == ["1", "2", "a hand"]
    assert "".join(chunk.text for chunk in found) == TRICKY
    assert statuses(TRICKY) == ["ok"] * 3


def test_files_joined_end_to_end_and_hands_as_inline_tables():
    assert statuses(phhs(phh()) * 3) == ["ok"] * 3
    assert statuses("".join(f"{n} = {{{', '.join(phh().splitlines())}}}\n" for n in (1, 2))) == ["ok"] * 2
    assert "not an [[array]]" in verdicts("[[hands]]\n" + phh())[0].reason


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "shape", [str, str.rstrip, lambda text: f"# Friday\n{text}", lambda text: text.replace("\n", "\r\n")]
)
def test_joined_files_that_each_have_a_byte_order_mark(encoding, shape):
    assert statuses(shape(phhs(phh(), phh())).encode(encoding) * 2) == ["ok"] * 4


def test_joined_hands_without_headers_are_told_the_cause():
    assert "head each with a line such as [1]" in verdicts(phh() * 2)[0].reason


META = '[meta]\nsource = "a converter"\nactions = 17\n'


def test_a_table_that_is_no_hand():
    (hand,) = history.loads(phh() + META + "[more]\nx = 1\n")
    assert (hand.replay().status, hand["meta"]["source"], hand["more"]) == ("ok", "a converter", {"x": 1})
    about = '[about]\nsource = "a converter"\n'
    assert statuses(f'title = "Friday"\n{about}{phhs(phh(), phh())}{about}') == ["ok"] * 2
    assert statuses(phh() + "[meta]\n# nothing yet\n") == ["ok"]
    for broken in ("[b]\nVariant: NT\nx = 1\n", "[b]\nmin_bet = 10\n", "[b]\n"):
        assert statuses(phhs(phh()) + broken) == ["ok", "unreadable"]
    assert statuses(phh() + phhs(phh())) == ["ok"] * 2
    assert statuses(about) == statuses("[a]\nvariant = 'NT'\n") == ["unreadable"]
    assert statuses(phhs(phh(), "x = 1\n")) == ["ok", "unreadable"]


@pytest.mark.parametrize(
    "field",
    [{"time": "12:34:56"}, {"year": "2020"}, {"players": ["a", 2, 3]}, {"players": ["a"]}, {"players": 3}],
)
def test_a_descriptive_field_cannot_spoil_a_hand(field):
    (hand,) = history.loads(phh(**field))
    assert (hand.replay().status, field.items() <= dict(hand).items()) == ("ok", True)
    assert "Final stacks" in hand.describe()


@pytest.mark.parametrize(
    ("stack", "bet", "left"),
    [
        ("9.700000000000001", "0.30000000000000004", "9.4"),
        ("9.7", "0.29999999999999716", "9.4"),
        ("123456789.01000001", "2E+1", "123456769.01"),
        ("1e2", "2.5e-1", "99.75"),
    ],
)
def test_numbers_as_programs_print_them(stack, bet, left):
    stakes = {"blinds_or_straddles": [0.05, 0.1, 0], "min_bet": 0.1}
    text = phh(
        **stakes, starting_stacks=f"[{stack}, 50, 50]".encode(), actions=changed(5, f"p1 cbr {bet}")[:5]
    )
    *_, last = history.loads(text)[0].steps()
    assert last.stacks[0] == Decimal(left)


def test_float_error_in_a_result_is_no_rake_and_no_mismatch():
    found = verdict(
        finishing_stacks=[1069.9999999999998, 930.0000000000001, 1000],
        winnings=[140, -1.4210854715202004e-14, 0],
    )
    assert (found.status, found.stacks, found.rake) == ("ok", (1070, 930, 1000), 0)


def test_bad_files_are_reported_and_the_rest_go_on(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "loop").symlink_to(tmp_path)
    contents = {
        "a.phh": b"",
        "b.phh": b"\x1f\x8b\x08\x00",
        "c.PHH": phh().encode(),
        "d.txt": b"",
        "._c.phh": b"",
    }
    for name, content in {**contents, "deep/e.phhs": phhs(phh()).encode()}.items():
        (tmp_path / name).write_bytes(content)
    found = list(history.check(tmp_path / "missing.phh", tmp_path))
    assert [each.status for each in found] == ["unreadable"] * 3 + ["ok"] * 2
    assert ("no hand" in found[1].reason, "cut off" in found[2].reason) == (True, True)
    with pytest.raises(FileNotFoundError):
        list(history.read(tmp_path / "missing.phh"))
    with pytest.raises(TypeError, match="a path or an open file"):
        list(history.read(7))


def test_open_files_of_every_kind(tmp_path):
    (path := tmp_path / "hand.phh").write_text(phh(), encoding="utf-8-sig")
    with path.open(encoding="utf-8") as text, path.open("rb", buffering=0) as raw:
        assert [found.status for found in history.check(text, raw, io.StringIO(phh()))] == ["ok"] * 3


def test_memory_does_not_follow_the_size_of_the_input(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "SAMPLE", 10_000)

    def peak(hands):
        (tmp_path / "hands.phhs").write_text(phhs(*[phh(_pad=b"'" + b"x" * 2000 + b"'")] * hands))
        tracemalloc.start()
        assert sum(found.status == "ok" for found in history.check(tmp_path)) == hands
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(80) * 1.5 > peak(800)


def test_damaged_text_always_gets_verdicts():
    rng = random.Random(1)
    scraps = [*"[]{}'\"#=.,\n -?\0\\é", '"""', "inf", "1e9", "p3", "sm", "sd", "[9]\n", "0.001", *ACTIONS]
    seen = set()
    for _ in range(1500):
        text = TRICKY
        for _ in range(rng.randint(1, 4)):
            place = rng.randrange(len(text))
            text = text[:place] + rng.choice(scraps) + text[place + rng.randint(0, 4) :]
        seen.update(statuses(text))
    assert {"ok", "illegal", "unreadable"} <= seen


@pytest.mark.parametrize(
    ("call", "error", "advice"),
    [
        (lambda: history.read(phh()), HistoryError, "history.loads(text)"),
        (lambda: history.check(phh()), HistoryError, "io.StringIO(text)"),
        (lambda: history.check(["a.phhs"]), TypeError, "history.check(*paths)"),
        (lambda: history.check(*history.loads(phh())), TypeError, "hand.replay()"),
        (lambda: history.loads(io.StringIO()), TypeError, "history.read"),
        (lambda: history.write(history.loads(phh()), "x.phhs"), TypeError, "history.write(path, hands)"),
        (lambda: history.write(io.StringIO(), []), TypeError, "file.write(history.dumps(hands))"),
    ],
)
def test_a_wrong_call_is_told_the_right_one(call, error, advice):
    with pytest.raises(error) as caught:
        call()
    assert advice in str(caught.value)
    assert "variant" not in str(caught.value)
