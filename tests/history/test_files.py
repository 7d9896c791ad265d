"""Every hand in every file that the user points at is read or reported."""

import bz2
import gzip
import io
import json
import lzma
import random
import re
import tarfile
import warnings
import zipfile
from collections import Counter

import pytest
from site_hands import CASH, HANDS, SIDE_POT, STACKS

from pulje import HistoryError, OptionError, history
from pulje._cli import main
from pulje.history import _archives

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
SUMMARY = b"PokerStars Tournament #5, No Limit Hold'em\nBuy-In: $1/$0.10\n  1: Ida (Denmark), $9 (90%)\n"
RUSSIAN = """Раздача PokerStars №77:  Холдем Безлимитный ($1/$2 USD) - 09.03.2024 21:05:07 EET
Стол 'Vega' 6-max Баттон на месте №1
Место 1: Ida ($50 фишек)
Место 2: Bo ($40 фишек)
*** ЗАКРЫТЫЕ КАРТЫ ***
Ida: делает фолд
*** ИТОГ ***

"""
SPANISH = """Mano n.º 78 de PokerStars:  Hold'em No Limit (1/2) - 09/03/2024 21:05:07 CET
Asiento 1: Ida (50 en fichas)
Asiento 2: Bo (40 en fichas)
Ida: se retira
"""
OTHERS = {
    "Merge": '<description type="Holdem" stakes="No Limit ($1/$2)"/>\n<game id="1-2" starttime="2011">\n',
    "Boss": '<HISTORY ID="1" TABLE="Vega" GAME="GAME_THM">\n',
    "Unibet": "Unibet Hand #1 - 1/2 - No Limit Hold'Em - UTC 10:00:00 2024/01/01\nSeat 1: Ida (€5)\n",
    "OnGame": "***** History for hand R5-1-2 *****\nStart hand: Sat Mar 09 21:05:07 CET 2024\n",
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def tarred(data):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as archive:
        (member := tarfile.TarInfo("a.txt")).size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


PACKINGS = [
    gzip.compress,
    bz2.compress,
    lzma.compress,
    lambda data: lzma.compress(data, lzma.FORMAT_ALONE),
    lambda data: zipped({"a/": b"", "a/b.txt": data, "__MACOSX/a/._b.phh": b"\0\5\26\7", "c.png": PNG}),
    lambda data: zipped({"inner.zip": zipped({"a": data}, zipfile.ZIP_STORED)}),
    lambda data: gzip.compress(tarred(data)),
]


class Pipe(io.BytesIO):
    def seekable(self):
        return False


def checked(data, **options):
    return list(history.check(io.BytesIO(data), **options))


def statuses(data, **options):
    return [verdict.status for verdict in checked(data, **options)]


@pytest.mark.parametrize("pack", PACKINGS)
@pytest.mark.parametrize("kind", [io.BytesIO, Pipe])
def test_archives(pack, kind):
    found = history.check(kind(pack((CASH + SIDE_POT).encode("utf-16"))))
    assert [verdict.stacks for verdict in found] == [STACKS["cash"], STACKS["side pot"]]


def test_a_folder_is_judged_by_content(tmp_path, capsys):
    files = {"download.zip": zipped({"a.txt": CASH, "summary.txt": SUMMARY}), "b.log": SIDE_POT.encode()}
    files |= {"c": history.dumps(history.loads(CASH)).encode(), "d.txt": PNG, "e.txt": SUMMARY}
    files |= {"f.xlsx": zipped({"[Content_Types].xml": "", "xl/a.xml": "<a/>"}), "g.py": b'actions = """a"""'}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    assert [verdict.file for verdict in history.check(tmp_path)][-1] == f"{tmp_path / 'download.zip'}/a.txt"
    for paths in ([tmp_path], tmp_path.iterdir()):
        assert main(["replay", *map(str, paths)]) == 0
        assert capsys.readouterr().out.endswith("\n3 hands: 3 ok; passed over 5 files with no hands\n")
    assert main(["replay", str(tmp_path / "e.txt")]) == 2


def test_hidden_names_are_counted(tmp_path, capsys):
    (tmp_path / ".old").mkdir()
    for name in ("a.txt", ".b.txt", ".old/c.txt"):
        (tmp_path / name).write_text(CASH)
    assert main(["replay", str(tmp_path)]) == 0
    assert capsys.readouterr().out == "1 hand: 1 ok; passed over 2 names starting with a dot\n"
    assert [each.status for each in history.check(tmp_path / ".b.txt", tmp_path / ".old")] == ["ok", "ok"]


@pytest.mark.parametrize("call", [history.check, history.read, history.players, history.actions])
def test_the_calls_name_each_hidden_file(call, tmp_path):
    (tmp_path / ".old").mkdir()
    for name in ("a.txt", ".b.txt", ".old/c.txt", ".DS_Store"):
        (tmp_path / name).write_text(CASH)
    with pytest.warns(UserWarning, match="starts with a dot") as caught:
        list(call(tmp_path))
    names = [str(each.message).split(",")[0] for each in caught]
    assert names == [f"passed over {tmp_path / name}" for name in (".b.txt", ".old")]


@pytest.mark.parametrize("before", ["", CASH])
@pytest.mark.parametrize(
    ("late", "reason"), [(None, "PHH follows other text"), ('{"ohh": {}}', "Open Hand History")]
)
def test_hands_after_much_other_text_are_reported(before, late, reason, tmp_path):
    text = before + "Some notes on the game.\n" * 50_000 + (late or history.dumps(history.loads(CASH)))
    (tmp_path / "a.txt").write_text(f"{text}\n{SIDE_POT}", encoding="utf-8")
    *_, fault, last = history.check(tmp_path)
    assert (reason in fault.reason, last.status, last.line) == (True, "ok", text.count("\n") + 2)


def test_joined_archives_are_reported():
    assert statuses(zipped({"a": CASH}) + zipped({"b": SIDE_POT})) == ["unreadable", "ok"]
    assert statuses(tarred(CASH.encode()) * 2) == ["ok", "unreadable"]


def test_hands_after_another_format_s_signature():
    assert statuses(b"GIF89a\0\0\1\2\n" + CASH.encode()) == ["ok"]


def test_a_total_that_is_cut_before_its_rake_and_then_joined():
    cut = CASH[: CASH.index("Total pot") + len("Total pot $1")]
    assert statuses(f"{cut}\n\n{SIDE_POT}".encode()) == ["incomplete", "ok"]


def test_a_tax_beyond_the_pot_is_not_ignored():
    taxed = [re.sub(r"(Rake \S+)", rf"\1 | Tax ${tax}", CASH) for tax in ("0.01", "9000")]
    assert statuses("".join(taxed).encode()) == ["ok", "mismatch"]


def encrypted():
    data = bytearray(zipped({"a.txt": CASH}))
    data[data.rindex(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        *((f"a.{name}", text.encode(), name) for name, text in OTHERS.items()),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/a.xml": f"<w:t>{CASH}"}), "document"),
        ("a.html", CASH.replace("\n", "<br>").encode(), "run together"),
        ("a.json", json.dumps([CASH]).encode(), "run together"),
        ("a.json", b'{"variant": "NT", "starting_stacks": [5, 5]}', "JSON"),
        ("a.zip", encrypted(), "encrypted"),
        ("a.zip", zipped({"a.txt": CASH})[:-30], "damaged"),
        ("a.zip", bytes(500), "damaged"),
        ("a.zip", zipped({"a.txt": CASH}, zipfile.ZIP_STORED).replace(b"Eva", b"Eve"), "damaged"),
        ("a", b"7z\xbc\xaf\x27\x1c" + bytes(30), "7z archive"),
        ("a", gzip.compress(PACKINGS[-2](PACKINGS[-1](CASH.encode()))), "nested more than 4"),
        ("a", "Место 1: Ida ($50)\nМесто 2: Bo ($40)\n".encode(), "not in English"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, capsys, name, data, reason):
    (tmp_path / name).write_bytes(data)
    (tmp_path / "b.txt").write_text(CASH)
    bad, good = history.check(tmp_path)
    assert (bad.status, good.status) == ("unreadable", "ok")
    assert (reason in bad.reason, bad.file.startswith(str(tmp_path / name))) == (True, True)
    for call in (history.players, history.actions):
        with pytest.warns(UserWarning, match=reason):
            assert call(tmp_path).hands == 1
    with pytest.raises(HistoryError, match=reason):
        list(history.read(tmp_path))
    assert [main([command, str(tmp_path)]) for command in ("replay", "stats")] == [2, 2]


def test_the_limits_of_an_archive(monkeypatch):
    monkeypatch.setattr(_archives, "MAX_UNPACKED", len(CASH) * 5 // 2)
    found = checked(zipped(dict.fromkeys("abcd", CASH)))
    assert [verdict.status for verdict in found] == ["ok", "ok", "unreadable"]
    assert "unpacks to more than" in found[-1].reason
    monkeypatch.setattr(_archives, "MAX_ZIP_IN_MEMORY", 100)
    assert "100 bytes at most" in next(history.check(Pipe(zipped({"a": CASH})))).reason


def test_an_archive_that_is_cut_off_gives_its_whole_hands():
    *whole, last = checked(gzip.compress((CASH * 5).encode(), 0)[:-500])
    assert ([verdict.status for verdict in whole], "cut off" in last.reason) == (["ok"] * 4, True)


@pytest.mark.parametrize("pack", PACKINGS)
def test_a_damaged_archive_never_changes_a_hand(pack):
    chance, data = random.Random(1), pack(CASH.encode())
    for _ in range(60):
        place = chance.randrange(len(data))
        found = checked(data[:place] + chance.choice([b"", bytes([data[place] ^ 16]) + data[place + 1 :]]))
        assert {verdict.stacks for verdict in found} <= {STACKS["cash"], None}
        assert found


@pytest.mark.parametrize("other", OTHERS)
def test_another_format_among_the_hands(other):
    for text in (CASH + OTHERS[other] * 3 + SIDE_POT, OTHERS[other] + CASH + SIDE_POT):
        reasons = Counter(verdict.reason and other in verdict.reason for verdict in checked(text.encode()))
        assert reasons == {None: 2, True: 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_hand_in_another_language_has_a_verdict(encoding):
    german = "PokerStars Hand #79: Hold'em No Limit (1/2) - 2024/03/09 21:05:07\n"
    german += "Platz 1: Ida (5)\nPlatz 2: Bo (5)\n\n"
    found = checked((RUSSIAN + CASH + SPANISH + RUSSIAN + german + SIDE_POT).encode(encoding))
    assert [verdict.name for verdict in found] == ["77", "1000", "78", "77", "79", "1001"]
    assert [verdict.status == "ok" or "not in English" in verdict.reason for verdict in found] == [True] * 6
    assert [verdict.status for verdict in found].count("ok") == 2


def test_a_whole_file_in_another_language():
    assert statuses((RUSSIAN * 600).encode("cp1251")) == ["unreadable"] * 600


@pytest.mark.parametrize(
    ("data", "rest"),
    [
        (
            (SIDE_POT * 100).encode() + SIDE_POT.encode().partition("€".encode())[0] + b"\xe2\x82",
            ["incomplete"],
        ),
        ((CASH * 100).encode() + bytes(4096), []),
        ((CASH * 100).rstrip().encode("utf-16") + bytes(4096), []),
        ((CASH * 101).encode("utf-16")[:-1001], ["incomplete"]),
        ((CASH * 100 + CASH[:19]).encode("utf-16")[:-1], ["incomplete"]),
        ((history.dumps(history.loads(CASH * 100)) + "\n[101]").encode("utf-16")[:-1], ["unreadable"]),
        (history.dumps(history.loads(CASH * 100)).encode() + bytes(4096), []),
    ],
    ids=range(7),
)
def test_a_damaged_end_costs_only_its_hand(data, rest):
    assert statuses(data) == ["ok"] * 100 + rest


@pytest.mark.parametrize(("name", "encoding"), [("Šťastný", "cp1250"), ("Иван", "cp1251"), ("张伟", "gbk")])
def test_a_code_page_that_is_assumed_is_named_once(tmp_path, capsys, name, encoding):
    (path := tmp_path / "a.txt").write_bytes((CASH.replace("Eva", name) * 3).encode(encoding))
    for call in (history.check, history.read, history.players, history.actions):
        with pytest.warns(UserWarning, match="a.txt .* cp1252 .* encoding=") as caught:
            list(call(path))
        assert [warning.filename for warning in caught] == [__file__]
        list(call(path, encoding=encoding))
        with pytest.raises(OptionError, match="no encoding 'x'"):
            call(path, encoding="x")
    assert next(history.read(path, encoding=encoding))["players"][2] == name
    assert main(["replay", str(path)]) == 0
    out, err = capsys.readouterr()
    assert (out, err.count("--encoding")) == ("3 hands: 3 ok\n", 1)
    assert main(["stats", str(path), "--encoding", encoding]) == 0
    out, err = capsys.readouterr()
    assert (name in out, err) == (True, "")


def test_an_encoding_that_is_given_for_unicode_is_doubted():
    with pytest.warns(UserWarning, match="looks like utf-8, but was read as cp1251"):
        checked(CASH.replace("Eva", "Åse").encode(), encoding="cp1251")


@pytest.mark.parametrize("stray", [b"\xf8", b"\xe2\x82", bytes(9)])
def test_a_stray_byte_costs_one_hand(stray):
    hand = CASH.replace("Eva", "Søren").encode()
    data = hand * 100 + hand.replace(b"Bo: checks", b'Bo said, "%s"\nBo: checks' % stray, 1) + hand * 99
    if any(stray):
        with pytest.warns(UserWarning, match="cp1252"):
            checked(data)
    found = checked(data, encoding="utf-8")
    assert [verdict.status for verdict in found] == ["ok"] * 100 + ["unreadable"] + ["ok"] * 99
    assert (found[100].line - found[99].line, "damaged" in found[100].reason) == (CASH.count("\n") + 13, True)


@pytest.mark.parametrize("text", [CASH, history.dumps(history.loads(CASH))], ids=["site", "PHH"])
@pytest.mark.parametrize("byte", [b"\0", b"\xff"])
def test_a_damaged_byte_is_never_in_a_hand_that_is_ok(text, byte):
    data = text.encode()
    for place in range(0, len(data.rstrip()) - 1, 3):
        found = checked(data[:place] + byte + data[place + 1 :], encoding="utf-8")
        assert {verdict.status for verdict in found} - {"ok"}, data[: place + 1]
        assert {verdict.stacks for verdict in found if verdict.status == "ok"} <= {STACKS["cash"]}


def test_stats_names_an_unreadable_hand_and_fails(tmp_path, capsys):
    (path := tmp_path / "a.txt").write_bytes((RUSSIAN + CASH).encode())
    assert main(["stats", str(path)]) == 2
    assert "a.txt, hand 77, line 1: unreadable: the hand is not in English" in capsys.readouterr().err


@pytest.mark.parametrize("encodings", [("utf-8", "utf-16"), ("utf-16", "utf-8")])
@pytest.mark.parametrize("gap", ["", "\n"])
def test_hands_joined_in_two_encodings_are_reported(tmp_path, encodings, gap):
    (tmp_path / "a.txt").write_bytes(b"".join((SIDE_POT * 2 + gap).encode(each) for each in encodings))
    assert any("encoding" in (verdict.reason or "") for verdict in history.check(tmp_path))


def test_a_replacement_character_is_no_damage():
    assert statuses(CASH.replace("Eva", "\ufffdva").encode()) == ["ok"]


@pytest.mark.parametrize("seed", range(150))
def test_files_that_are_cut_padded_joined_and_encoded_anew(seed):
    """Each whole hand is ok with its own stacks, and each that is cut has a verdict."""
    chance = random.Random(seed)
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
    newline, as_phh = chance.choice(["\n", "\r\n"]), chance.random() < 0.3
    data, whole, cut = b"", [], 0
    for files_left in reversed(range(chance.randint(1, 3))):
        names = chance.choices(list(HANDS), k=chance.randint(2, 5))
        texts = [HANDS[name] for name in names]
        if as_phh:
            texts = [history.dumps(history.loads(text)) + "\n" for text in texts]
        if is_cut := chance.random() < 0.6 and not (as_phh and files_left):
            end = texts[-1].index("actions" if as_phh else "*** SUMMARY")
            texts[-1] = texts[-1][: chance.randint(3, chance.choice([30, end]))]
        file = "".join(texts).replace("\n", newline).encode(encoding)
        if is_cut and not files_left:
            file = file[:-1]  # in the middle of a letter, if that is wide
        data += file + bytes(chance.choice([0, 0, 4, 4096]))
        whole += [STACKS[name] for name in names[: len(names) - is_cut]]
        cut += is_cut
    with warnings.catch_warnings(action="ignore"):
        found = checked(chance.choice([bytes, *PACKINGS])(data))
    assert [verdict.stacks for verdict in found if verdict.status == "ok"] == whole
    assert len(found) == len(whole) + cut


def test_no_real_file_is_passed_over(data):
    for file in (data / "more-sites").glob("*/*"):
        if file.parent.name != "ggpoker-2025":
            with warnings.catch_warnings(action="ignore"):
                reasons = {verdict.reason for verdict in history.check(file)}
            assert not any("no hand in it" in (reason or "") for reason in reasons), file
