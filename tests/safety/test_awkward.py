"""Python that is legal but unkind. The table has its own such tests."""

import contextlib
import copy
import pickle
import sys
import threading

import numpy as np
import pytest
from support import SLOWDOWN, deals

import pulje

ROYAL = [51, 47, 43, 39, 35]
OMAHA = pulje.game("omaha")
CALLS = {
    "rank": pulje.rank,
    "compare": lambda cards: pulje.compare(cards, ROYAL),
    "parse_cards": pulje.parse_cards,
    "best_five": pulje.best_five,
    "winners": lambda cards: pulje.winners([cards]),
    "rank_many": lambda cards: pulje.rank_many([cards]),
    "omaha": lambda cards: OMAHA.rank([0, 1, 2, 3], cards),
    "draw": pulje.game("five-card-draw").rank,
    "equity": lambda cards: pulje.equity([[0, 1], [2, 3]], cards),
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


class Index:
    def __init__(self, effect):
        self.effect = effect

    def __index__(self):
        return self.effect()


@each_call
def test_an_index_that_raises(call):
    with pytest.raises(ZeroDivisionError):
        call([*ROYAL[:4], Index(lambda: 1 // 0)])
    with pytest.raises(TypeError):
        call([*ROYAL[:4], Index(lambda: 35.0)])


@each_call
@pytest.mark.parametrize(
    "change", [list.clear, lambda cards: cards.extend(range(1000))], ids=["empty", "grow"]
)
def test_a_list_that_changes_during_the_call(call, change):
    cards = [Index(lambda: change(cards) or 51), *ROYAL[1:]]
    assert np.all(call(cards) == call(ROYAL))


@each_call
def test_an_index_that_changes_its_mind(call):
    answers = iter([35, *[10**6] * 9])
    assert np.all(call([*ROYAL[:4], Index(answers.__next__)]) == call(ROYAL))


@each_call
@pytest.mark.parametrize("number", [52, -1, 259, 1 << 70])
def test_a_card_made_without_its_check(call, number):
    with pytest.raises(pulje.CardError, match="outside 0-51"):
        call([*ROYAL[:4], int.__new__(pulje.Card, number)])


@each_call
def test_subclasses_that_lie(call):
    class Long(list):
        def __len__(self):
            return 10**6

    class Small(int):
        def __lt__(self, other):
            return True

        __le__ = __ge__ = __gt__ = __lt__

    assert np.all(call(Long(ROYAL)) == call(ROYAL))
    with pytest.raises(pulje.CardError):
        call([*ROYAL[:4], Small(10**6)])


def test_a_list_that_another_thread_changes():
    cards, done = list(ROYAL), threading.Event()

    def churn():
        while not done.is_set():
            cards[:] = [10**9] * 300
            cards.clear()
            cards[:] = [*ROYAL, 0, 1]

    ranks, interval = {7462}, sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    thread = threading.Thread(target=churn)
    thread.start()
    try:
        for _ in range(20_000):
            with contextlib.suppress(pulje.PokerError):
                ranks.add(pulje.rank(cards))
    finally:
        done.set()
        thread.join()
        sys.setswitchinterval(interval)
    assert ranks == {7462}


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
def test_an_array_that_another_thread_changes(kernel, dtype):
    hands, done = deals(100_000, 7).astype(dtype), threading.Event()
    expected, row = pulje.rank_many(hands), hands[50_000].copy()

    def churn():
        while not done.is_set():
            hands[50_000, 3] = 200
            hands[50_000, 3] = row[3]

    thread = threading.Thread(target=churn)
    thread.start()
    try:
        for _ in range(30):
            with contextlib.suppress(pulje.CardError):
                assert np.array_equal(pulje.rank_many(hands), expected)
    finally:
        done.set()
        thread.join()


@pytest.mark.parametrize("name", ["omaha", "omaha-hilo", "stud-hilo"])
def test_an_output_that_another_thread_changes(kernel, name):
    game, done = pulje.game(name), threading.Event()
    cards, out = deals(20_000, game.hole_cards + game.board_cards), np.empty(20_000, np.uint16)
    holes, boards = cards[:, : game.hole_cards].copy(), cards[:, game.hole_cards :].copy()
    call = game.rank_low_many if game.has_low else game.rank_many
    junk = np.full(len(out), 65535, np.uint16)

    def churn():
        while not done.is_set():
            np.copyto(out, junk)

    thread = threading.Thread(target=churn)
    thread.start()
    try:
        for _ in range(300 // SLOWDOWN):
            call(holes, boards, out=out)
    finally:
        done.set()
        thread.join()
    assert np.array_equal(call(holes, boards, out=out), call(holes, boards))


@each_call
def test_a_table_whose_labels_could_pass_for_cards(call):
    class Frame:
        ndim = 2

        def __iter__(self):
            return iter(range(20, 25))

    with pytest.raises(TypeError, match="one row, not a Frame"):
        call(Frame())


def test_arrays_off_their_alignment(kernel):
    hands = deals(1000, 7)
    shifted = np.frombuffer(bytearray(1 + 8 * hands.size), np.int64, offset=1).reshape(hands.shape)
    shifted[...] = hands
    out = np.frombuffer(bytearray(2001), np.uint16, offset=1)
    assert np.array_equal(pulje.rank_many(shifted, out=out), pulje.rank_many(hands))
    assert pulje.rank(shifted[0]) == out[0]


CLASSES = [kind for name in pulje.__all__ if isinstance(kind := getattr(pulje, name), type)]


@pytest.mark.parametrize("kind", [kind for kind in CLASSES if not issubclass(kind, (int, Exception))])
def test_an_object_made_without_init_cannot_be_used(kind):
    if kind in (pulje.Play, pulje.Game, pulje.View):  # compiled, so there is no way past their checks
        with pytest.raises(TypeError, match="is not safe"):
            object.__new__(kind)
        return
    for use in (repr, pickle.dumps)[: 1 + (kind is not pulje.Equity)]:
        with pytest.raises(AttributeError):
            use(object.__new__(kind))


@pytest.mark.parametrize("kind", [kind for kind in CLASSES if kind.__name__.endswith("Rank")])
def test_a_rank_made_without_its_check(kind):
    with pytest.raises(IndexError):
        int.__new__(kind, 10**6).describe()
    with pytest.raises(pulje.OptionError, match="must be 1 to"):
        copy.copy(int.__new__(kind, 0))


@pytest.mark.parametrize(
    ("weights", "error"),
    [
        ({1326: 1.0}, ValueError),
        ({-1: 1.0}, ValueError),
        ({64: np.nan}, ValueError),
        ({64: -1.0}, ValueError),
        ({64: "x"}, TypeError),
    ],
)
def test_a_range_that_was_tampered_with(weights, error):
    hands = pulje.Range("AA")
    hands._hands.weights = weights
    with pytest.raises(error, match="other than (weighted )?combinations|must be real number"):
        pulje.equity([hands, "KK"])


@pytest.mark.parametrize(
    ("value", "old", "new"),
    [
        (pulje.Card(51), b"K3", b"K\xff"),
        (pulje.Rank(7462), b"M&\x1d", b"M\xff\xff"),
        (pulje.game("omaha", hole_cards=5), b"K\x05", b"K\x40"),
        (pulje.game("razz"), b"razz", b"jazz"),
        (pulje.Range("QQ+"), b"QQ+", b"QX+"),
        (pulje.Range("QQ+"), b"K\x01", b"K\x09"),
    ],
    ids=["card", "rank", "hole cards", "game", "range", "version"],
)
def test_a_damaged_pickle_is_refused(value, old, new):
    data = pickle.dumps(value, 4)
    assert data.count(old) == 1
    with pytest.raises(pulje.PokerError):
        pickle.loads(data.replace(old, new))
