import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest
from support import deals, refusal
from twins import ranges as twin

import pulje
from pulje import Draw, Made, Range, reference


@pytest.mark.parametrize(
    ("hole", "board", "made"),
    [
        ("AhKh", "7c7d2s", "ACE_HIGH"), ("Ah2h", "7c7d2s", "MIDDLE_PAIR"), ("AhAd", "5c6d7h8s9c", "OVERPAIR"),
        ("9h9d", "5c6d7h8s9c", "SET"), ("7h2h", "KcKd7s2c", "TWO_PAIR"), ("Qh3d", "Kc9d4s", "NOTHING"),
        ("Ah4d", "Kc9d4s", "WEAK_PAIR"), ("8h8d", "Kc9d4s", "WEAK_PAIR"), ("QhQd", "Kc9d4s", "UNDERPAIR"),
        ("Kh2d", "Kc9d4s", "TOP_PAIR"), ("Kh2d", "KcKd4s", "TRIPS"), ("Th2d", "5c6d7h8s9c", "STRAIGHT"),
        ("3c2c", "5c6c7cJcKc", "NOTHING"), ("8c2d", "5c6c7cJcKc", "FLUSH"), ("2c2d", "7c7d7h", "FULL_HOUSE"),
        ("2c2d", "7c7d7h7s", "WEAK_PAIR"), ("AcKd", "7c7d7h7sKc", "TOP_PAIR"),
        ("7s2d", "7c7d7h", "FOUR_OF_A_KIND"), ("2h3d", "KcKdKh2c2d", "TRIPS"),
        ("Ac2c", "3c4c5c", "STRAIGHT_FLUSH"), ("AcKc", "QcJcTc", "STRAIGHT_FLUSH"),
    ],
)  # fmt: skip
def test_made(api, hole, board, made):
    assert api.made(hole, board) is Made[made]


@pytest.mark.parametrize(
    ("hole", "board", "draws"),
    [
        ("AhKh", "2h7hJc", "FLUSH OVERCARDS"), ("9h8d", "7c6s2h", "OPEN_ENDED OVERCARDS"),
        ("9h7d", "Jc8s5s", "OPEN_ENDED"), ("Ah2d", "3c4sKh", "GUTSHOT"),
        ("AhKd", "QcJs2h", "GUTSHOT OVERCARDS"), ("Qh2d", "Kh7h3c", "BACKDOOR_FLUSH"), ("Qc2d", "Kh7h3h", ""),
        ("2h2d", "5c6d7h8s", ""), ("Th2d", "5c6d7h8s", "GUTSHOT"), ("9h8h", "7h6h5c", "FLUSH"),
        ("9h8h", "7h6h2h", ""), ("AhKh", "2h7hJc3s4d", ""), ("AhKh", "7h7c7d7s", "OVERCARDS"),
        ("Qh2d", "Kh7h3c9s", ""),
    ],
)  # fmt: skip
def test_draws(api, hole, board, draws):
    found = api.draws(hole, board)
    assert (type(found), [draw.name for draw in found]) == (Draw, draws.split())


def test_the_numbers_and_names():
    assert [*Made] == [*range(15)]
    assert [*Draw] == [16, 32, 64, 128, 256]
    for lang in ("en", "da"):
        assert len({kind.describe(lang) for kind in (*Made, *Draw, Draw(0))}) == 21
    assert (Made.TOP_PAIR.describe(), Made.TOP_PAIR.describe("da")) == ("Top pair", "Toppar")
    assert (Draw.FLUSH | Draw.GUTSHOT).describe() == "Flush draw and gutshot"
    assert pickle.loads(pickle.dumps(Draw.FLUSH | Draw.GUTSHOT)) is Draw.FLUSH | Draw.GUTSHOT


def random_boards(count, seed):
    """Most are of few ranks or few suits, where the rules have their corners."""
    chance = random.Random(seed)
    for number in range(count):
        low = chance.randrange(-1, 9)
        ranks = chance.choice([range(13), range(low, low + 5), chance.sample(range(13), 3)])
        suits = chance.choice([2, 4])
        yield chance.sample(
            [4 * (rank % 13) + suit for rank in ranks for suit in range(suits)], 3 + number % 3
        )


def agree_on(board):
    holes = np.array([*combinations(set(range(52)) - {*board}, 2)])
    for name in ("made", "draws"):
        expected = getattr(reference, f"{name}_many")(holes, board)
        found = getattr(pulje, f"{name}_many")(holes, board)
        assert (found.dtype, found.tolist()) == (expected.dtype, expected.tolist())
        assert [getattr(pulje, name)(hole, board) for hole in holes.tolist()] == expected.tolist()


@pytest.mark.parametrize(
    "board", ["7c7d7h7s", "5c6c7c8c9c", "Ac2d3h4c", "KcKdKh2c2d", *random_boards(3, 1)], ids=str
)
def test_every_hand_on_a_board(board):
    agree_on(pulje.parse_cards(board))


@pytest.mark.exhaustive
def test_every_hand_on_more_boards():
    for board in random_boards(30, 2):
        agree_on(board)


def test_some_hands_on_many_boards():
    chance = random.Random(3)
    for board in random_boards(2000, 3):
        hole = chance.sample([card for card in range(52) if card not in board], 2)
        assert pulje.made(hole, board) is reference.made(hole, board)
        assert pulje.draws(hole, board) is reference.draws(hole, board)


def test_arrays_of_any_shape_padding_and_threads():
    cards = deals(140_000, 7).astype(np.int16)
    cards[::3, 6] = cards[::2, 2] = -1
    holes, boards = cards[:, :2], cards[:, 2:]
    for many, one in ((pulje.made_many, pulje.made), (pulje.draws_many, pulje.draws)):
        found = many(holes, boards, pad=-1, threads=3)
        assert found[::97].tolist() == [one(row[:2], row[2:][row[2:] >= 0]) for row in cards[::97]]
        shaped = many(holes.reshape(-1, 4, 2), boards.reshape(-1, 4, 5), pad=-1, threads=1)
        assert np.array_equal(shaped, found.reshape(-1, 4))
        with ThreadPoolExecutor(2) as pool:
            calls = [pool.submit(many, holes, boards, pad=-1) for _ in range(2)]
        assert all(np.array_equal(call.result(), found) for call in calls)
        assert many([], "2c3c4c").shape == (0,)
    assert pulje.made_many(["AhKh", "7h7s"], "Kc7d2s").tolist() == [Made.TOP_PAIR, Made.SET]


@pytest.mark.parametrize("name", ["made", "draws"])
@pytest.mark.parametrize(
    ("hole", "board", "problem"),
    [
        ([0, 1], [1, 2, 3], "duplicate card 2d"), ([0, 52], [1, 2, 3], "outside 0-51"),
        ([0, 1], [2, 3], "3 to 5"), ([0, 1, 9], [2, 3, 4], "2 hole cards"),
        ([0, -1], [2, 3, 4], "outside 0-51"), ([0, 1], [2, 3, 255], "0-51"),
        ([0, 1], [2, 3, 4, 5, 6, 7], "3 to 5"), ([0, 257], [2, 3, 4], "outside 0-51"),
    ],
)  # fmt: skip
def test_bad_cards(name, hole, board, problem):
    assert problem in refusal(lambda api: getattr(api, name)(hole, board))
    assert problem in refusal(lambda api: getattr(api, f"{name}_many")(np.array([hole]), np.array([board])))


@pytest.mark.parametrize("board", ["Kh9h4c", "7c8c9dTd", "2c2dAhKh5h"])
def test_breakdown_and_where_agree_with_the_reference(board):
    hands = Range("22+,A9s+:0.25,KQ:3%,T9s-54s,Ah2h:200%")
    shares = hands.breakdown(board)
    assert shares == pytest.approx(twin.breakdown(hands, board))
    assert sum(shares[made] for made in Made) == pytest.approx(1)
    classes = Made.SET, Made.NOTHING, Draw.FLUSH | Draw.GUTSHOT
    assert hands.where(board, *classes) == twin.where(hands, board, *classes) != Range()


def test_a_made_hand_in_a_draws_flags_is_not_dropped():
    with pytest.raises(TypeError, match="two arguments"):
        Range("AA,AKs").where("2c3c9d", Draw.FLUSH | Made.OVERPAIR)


def test_a_breakdown_by_hand():
    shares = Range("AA,KK:0.5,QhJh").breakdown("Kh9h4c")
    found = {kind: round(8.5 * share, 9) for kind, share in shares.items() if share}
    assert found == {
        Made.SET: 1.5,
        Made.OVERPAIR: 6,
        Made.NOTHING: 1,
        Draw.FLUSH: 1,
        Draw.GUTSHOT: 1,
        Draw.BACKDOOR_FLUSH: 3,
    }
    assert Range("AA,KK:0.5").where("Kh9h4c", Made.SET) == Range("KK:0.5").without("Kh")


@pytest.mark.parametrize(
    ("call", "error", "problem"),
    [
        (lambda: Range("AsAh").breakdown("As2c3c"), pulje.RangeError, "leaves no combination"),
        (lambda: Range("AA").breakdown(""), pulje.CountError, "3 to 5"),
        (lambda: Range("AA", game="omaha").breakdown("2c3c4c"), pulje.OptionError, "for holdem, not omaha"),
        (lambda: Range("AA").where("2c3c4c"), TypeError, "at least one"),
        (lambda: Range("AA").where("2c3c4c", pulje.Category.PAIR), TypeError, "not Category"),
    ],
)
def test_bad_questions_to_a_range(call, error, problem):
    with pytest.raises(error, match=problem):
        call()
