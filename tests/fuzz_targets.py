"""What the fuzzer feeds. A target takes bytes, and may end only in a result or a refusal."""

import contextlib
import gzip
import io
import json
import random
import tempfile
import zipfile
import zlib
from itertools import islice
from pathlib import Path

import fuzz_dicts
from twins.omaha import weight_of

import pulje
from pulje import history, reference, room, solver
from pulje._cli import main
from pulje._ranges.omaha.text import read_terms
from pulje.solver._compiled import plain_vector


def outcome(call, *arguments):
    try:
        return call(*arguments)
    except pulje.PokerError as error:
        return type(error), str(error)


def as_text(data):
    return data.decode("utf-8", "surrogateescape")


def cards(data):
    """The compiled reader takes the plain forms by itself, and must agree with the Python one."""
    text = as_text(data)
    for given in (text, text.split("|"), list(data[:9])):
        assert outcome(pulje.parse_cards, given) == outcome(reference.parse_cards, given)
        assert outcome(pulje.rank, given) == outcome(reference.rank, given)
    hole, _, board = text.partition("|")
    for name in ("omaha", "short-deck", "badugi"):
        ours, theirs = (outcome(api.game(name).rank, hole, board) for api in (pulje, reference))
        assert ours == theirs
    outcome(pulje.explain, hole, board, "da")


def ranges(data):
    text = as_text(data)
    hands = outcome(pulje.Range, text)
    if (weights := plain_vector(text)) is not None:
        assert (weights == hands.to_array()).all()
    if isinstance(hands, pulje.Range):
        assert pulje.Range(str(hands)) == hands
    result = outcome(lambda: pulje.equity([*text.split("|")[:3], "AhKh"], "2c7dJh3s", trials=16))
    assert not isinstance(result, pulje.Equity) or abs(sum(result.equity) - 1) < 1e-9


def omaha(data):
    """The compiled sets must agree with the reference's matching, hand by hand."""
    text = as_text(data)
    hands = outcome(lambda: pulje.Range(text, game="omaha"))
    if isinstance(hands, pulje.Range):
        assert pulje.Range(str(hands), game="omaha") == hands
        chance, terms = random.Random(data), read_terms(text, 4)
        for hand in (*(cards for cards, _ in islice(hands, 1)), chance.sample(range(52), 4)):
            assert hands.weight(hand) == weight_of(terms, hand)
    result = outcome(lambda: pulje.equity([text, "AhKh"], "2c7dJh3s", game="omaha-hilo", trials=16))
    assert not isinstance(result, pulje.Equity) or abs(sum(result.high + result.low) - 1) < 1e-9


def run_on_file(data, name, *arguments):
    """The command's exit status. Whatever the file holds, no control character reaches the terminal."""
    output = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            status = main([*arguments, str(path)])
    output.flush()
    assert b"\x1b" not in output.buffer.getvalue()
    return status


def files(data):
    options = [[], ["--json"], ["--game", "omaha-hilo"], ["--board", "2c7dJh", "--lang", "da"]][len(data) % 4]
    assert run_on_file(data, "hands.csv", "rank", *options, "--file") in (0, 2)


def hand_of(variant, forced, actions):
    stakes = f"antes = [1, 1, 1]\n{forced}\nstarting_stacks = [90, 35.5, inf]"
    return f'variant = "{variant}"\n{stakes}\nactions = {actions}'


TABLES = [
    ("NT", "blinds_or_straddles = [1, 2, 0]\nmin_bet = 2"),
    ("F7S/8", "bring_in = 1\nsmall_bet = 2\nbig_bet = 4"),
    ("F2L3D", "blinds_or_straddles = [1, 2, 0]\nsmall_bet = 2\nbig_bet = 4"),
    ("PO", "blinds_or_straddles = [1, 2, 0]\nmin_bet = 2"),
]


def actions(data):
    """The first byte picks the game, and each line after it is an action."""
    (hand,) = history.loads(hand_of(*TABLES[sum(data[:1]) % len(TABLES)], []))
    hand = outcome(history.History, {**hand, "actions": as_text(data[1:]).split("\n")})
    if isinstance(hand, history.History):
        verdict = hand.replay()
        outcome(lambda: (list(hand.steps()), hand.describe("da")))
        text = outcome(history.dumps, hand)
        assert not isinstance(text, str) or history.loads(text)[0].replay().status == verdict.status


def histories(data):
    options = [[], ["--json"], ["--show"]][len(data) % 3]
    assert run_on_file(data, "hands.phhs" if data.startswith(b"[") else "hand.phh", "replay", *options) in (
        0,
        1,
        2,
    )


def archives(data):
    assert list(history.check(io.BytesIO(data), encoding="utf-8"))


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("hand.phh"), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


HOLDEM = "d dh p1 AsKs,d dh p2 ????,d dh p3 2c2d,p3 cbr 6.5,p1 cc,p2 cbr 34.5,p3 cc,p1 cc,p2 sm QhQd # shown"
HOLDEM += ",d db 3c4d5h,p1 cbr 54.5,p3 cc,p1 sm -,d db 9s,d db Ts,p3 sm"
STUD = "d dh p1 As2s3s,d dh p2 ????Kd,d dh p3 7h7d2c,p3 pb,p1 cbr 2,p2 cc,p3 f"
STUD += ",d dh p1 4d,d dh p2 Kh,p2 cbr 2,p1 f"
DRAW = "d dh p1 2c3d4h5s9c,d dh p2 ??????????,d dh p3 KsKdKh2d3c,p3 f,p1 cc,p2 cc,p1 sd 9c,p2 sd ????"
DRAW += (
    ",d dh p1 7d,d dh p2 ????,p1 cbr 2,p2 cc,p1 sd,p2 sd,p1 cc,p2 cc,p1 sd,p2 sd,p1 cc,p2 cc,p1 sm -,p2 sm"
)
OMAHA = "d dh p1 AsKsQsJs,d dh p2 2c2d3c3d,d dh p3 ????????,p3 cbr 7,p1 cc,p2 f,d db 4c5d6h,p1 cc,p3 cc"


def tables(data):
    """A stored table or tournament, which is refused or plays on."""
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError):
        return
    for kind in (room.Table, room.Tournament):
        table = outcome(kind.from_dict, stored)
        if isinstance(table, kind):
            for _ in range(40):
                if table.actor:
                    table.act(table.actor, "check_or_call")
                elif table.can_deal:
                    table.deal()
            assert kind.from_dict(table.to_dict()).view(None) == table.view(None)


def solutions(data):
    """The checksum is made right, or nothing would get past it."""
    start = b"pulje solution 1\n" + data
    solution = solver.Solution.__new__(solver.Solution)
    with contextlib.suppress(pulje.PokerError):
        solution.__setstate__(start + zlib.crc32(start).to_bytes(4, "little"))
        assert solution.node().values.shape == solution.node().strategy.shape


SEEDS = {
    solutions: [(Path(__file__).parent / "stored/0.3/solver/river.solution").read_bytes()[17:-4]],
    fuzz_dicts.dicts: fuzz_dicts.SEEDS,
    tables: [
        json.dumps(json.loads((Path(__file__).parent / "stored/0.2/room" / name).read_bytes()))
        for name in ("Table.json", "Tournament.json")
    ],
    actions: [
        chr(number) + text.replace(",", "\n") for number, text in enumerate([HOLDEM, STUD, DRAW, OMAHA])
    ],
    archives: [
        pack(hand_of(*TABLES[0], HOLDEM.split(",")).encode())
        for pack in (zipped, lambda data: gzip.compress(zipped(data), mtime=0))
    ],
    histories: [
        hand_of(*TABLES[0], HOLDEM.split(","))
        + '\nplayers = ["Åse", "B\\u001bo", "C"]\nwinnings = [0, 0, 1e1]',
        "[1]\n" + hand_of(*TABLES[1], STUD.split(",")) + "\n[2]\n" + hand_of(*TABLES[2], DRAW.split(",")),
        (hand_of(*TABLES[3], OMAHA.split(",")) + "\n_x = {a = 2026-01-01}\n_pulje_rake_percent = 4.5").encode(
            "utf-16"
        ),
    ],
    cards: [
        "AsKd Qh,10c 9s|2c3c4c",
        "A♠️ 10♥ [kd, 🃑] hjerter konge, two of clubs",
        "9-10-Kn-D-Ko alle i spar|Es-Es-Ko-7-6",
        "HA D5 ♦10 klør ti; ace of spades",
        "AhQsQd3c|2h7h9hJhKc",
    ],
    ranges: [
        "22+,ATs+,AK,QQ-88,A5s-A2s,T9s-65s,AhKh,|random",
        "AQs:0.75,KQ:.67,JJ:75%|[25%]AKs[/25%] [50]A5s, A4s[/50]",
        "40%(ATs+), 98s+;A♥K♥:1e-9|As",
        "100:KK,AQs,80:AJs,77|AA@50,9s9h+,Th9h-7h6h:0.25,KXs,55-,0.5 (AA), ATs +",
        "15%, 5%-20.5%:0.5,[25]30-40%[/25]|2%@50",
    ],
    omaha: [
        "AA$ds, KK!A, (QQ,JJ):xxyz@50",
        "AKQJ-T987,TT+:ss,AKQT-,[A-J]x[2,3]x@12.5",
        "{A$W$W}$nt, [QQ+]RR, $1g!(A♠,10h), As Ks Qd Jd",
        "RxOxN*@0, random!$op",
    ],
    files: [
        "As Ks Qs Js Ts\r\n\r\n2c 2d 2h 3s 4s 9d\n",
        '\ufeffTitle\ncard1;card2;card3;card4;card5;note\nAs;Kd;10h;2c;"3 ♦";x\n',
        'id,hand,board\n1,AsKd,2c 3c 4c\n2,"Es-Es-Ko-7-6",\n',
        "As\tKs\tQs\tJs\tTs\n".encode("utf-16"),
        "klør es,spar 2,ruder 3,hjerter 4,klør 5\n".encode("cp1252"),
    ],
}
SEEDS = {
    target: [seed if isinstance(seed, bytes) else seed.encode() for seed in seeds]
    for target, seeds in SEEDS.items()
}
