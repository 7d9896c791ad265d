"""`rank_many` and `compare_many`, on every kernel."""

import os
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import deals, refusal, run_python

import pulje
from pulje import CardError, CountError, OptionError, reference
from pulje._core import _compiled as kernels
from pulje._ranking.batch import CHUNK

DTYPES = [order + kind + size for order in "<>" for kind in "iu" for size in "1248"]


def one_by_one(hands, board=()):
    return [pulje.rank([*hand, *board]) for hand in hands.tolist()]


def unaligned(array):
    memory = np.zeros(array.nbytes + 1, np.uint8)[1:]
    moved = memory.view(array.dtype).reshape(array.shape)
    moved[...] = array
    return moved


def read_only(array):
    array.flags.writeable = False
    return array


LAYOUTS = {
    "rows": lambda hands: hands,
    "columns": np.asfortranarray,
    "backwards": lambda hands: hands[::-1, ::-1].copy()[::-1, ::-1],
    "sliced": lambda hands: np.repeat(np.repeat(hands, 2, 0), 3, 1)[::2, ::3],
    "padded": lambda hands: np.pad(hands, [(0, 0), (0, 1)]).astype(hands.dtype)[:, :-1],
    "unaligned": unaligned,
    "read-only": read_only,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("cards", [5, 6, 7])
def test_any_dtype_and_layout(kernel, cards, layout):
    hands = deals(1100, cards)
    expected = one_by_one(hands)
    for dtype in DTYPES:
        ranks = pulje.rank_many(LAYOUTS[layout](hands.astype(dtype)))
        assert ranks.dtype == np.uint16
        assert ranks.tolist() == expected, dtype


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_wide_integer_never_narrows_to_a_card(kernel, layout):
    for dtype in DTYPES:
        limits = np.iinfo(dtype)
        for bad in {52, 64, -1, limits.min, limits.max, *(3 + 256**n for n in range(1, 8)), 3 << 8, 3 << 56}:
            if limits.min <= bad <= limits.max and bad:
                hands = np.tile(np.arange(10, 17), (1000, 1)).astype(dtype)
                hands[[70, 900], 4] = bad
                with pytest.raises(CardError, match=f"^row 70: card index {bad} "):
                    pulje.rank_many(LAYOUTS[layout](hands))


def test_every_number_of_rows(kernel):
    hands = deals(1100, 7, deck=range(0, 52, 2))
    expected = one_by_one(hands)
    for rows in [*range(130), 255, 256, 257, 767, 768, 769, 1023, 1025]:
        assert pulje.rank_many(hands[:rows].copy()).tolist() == expected[:rows]


@pytest.mark.parametrize("cards", [5, 6, 7])
def test_a_bad_card_in_every_lane_and_position(kernel, cards):
    good = deals(1024 + 19, cards)
    for row in [*range(64), 255, 256, *range(1020, len(good))]:
        for position in range(cards):
            others = np.delete(good[row], position)
            for bad in (52, 64 + good[row, position], 128, 255, *others):
                hands = good.copy()
                hands[row, position] = bad
                with pytest.raises(CardError, match=f"^row {row}: "):
                    pulje.rank_many(hands)


@pytest.mark.parametrize("name", ["stud", "stud-hilo", "razz"])
def test_rows_of_seven_bytes_in_other_orders(kernel, name):
    game, hands = pulje.game(name), deals(1100, 7, deck=range(0, 52, 2))
    assert game.rank_many(hands).tolist() == [*map(game.rank, hands)]
    if game.has_low:
        assert game.rank_low_many(hands).tolist() == [game.rank_low(hand) or 0 for hand in hands]


@pytest.mark.parametrize("rows", [127, 128, 129, 191, 192, 193, 320, 1000])
def test_nothing_is_written_around_the_output(kernel, rows):
    room = np.zeros(rows + 200, np.uint16)
    pulje.rank_many(deals(rows, 7), out=room[100:-100])
    assert np.flatnonzero(room).tolist() == [*range(100, 100 + rows)]


@pytest.mark.parametrize("row", [0, 31, 32, 255, 256, 500, 999])
def test_compare_many_names_a_bad_row_on_either_side(kernel, row):
    good, bad = deals(1000, 7), deals(1000, 7, 1)
    bad[row, 6] = bad[row, 0]
    with pytest.raises(CardError, match=f"^first hands: row {row}: duplicate"):
        pulje.compare_many(bad, good)
    with pytest.raises(CardError, match=f"^second hands: row {row}: duplicate"):
        pulje.compare_many(good, bad)


@pytest.mark.parametrize(("own", "shared"), [(k, n - k) for n in (5, 6, 7) for k in range(n + 1)])
def test_one_board_for_every_row(kernel, own, shared):
    board = [51, 47, 43, 2, 21, 30, 11][:shared]
    hands = deals(900, own, deck=[card for card in range(52) if card not in board])
    assert pulje.rank_many(hands, board).tolist() == one_by_one(hands, board)
    if own and shared:
        hands[800, -1] = board[-1]
        with pytest.raises(CardError, match=r"^row 800: duplicate card .* the board"):
            pulje.rank_many(hands, board=board)


@pytest.mark.parametrize("board", ["AsKsQs", ["As", "Ks", "Qs"], np.array([51, 47, 43]), {51, 47, 43}])
def test_forms_of_board_and_rows(api, board):
    for hands in (["JsTs", "2c2d"], [[39, 35], (0, 1)], np.array([[39, 35], [0, 1]], object)):
        assert api.rank_many(hands, board).tolist() == [7462, pulje.rank("AsKsQs2c2d")]


@pytest.mark.parametrize("hands", [[], np.empty((0, 7), int), deals(9, 5)[:0]])
def test_no_rows(api, hands):
    assert (api.rank_many(hands).shape, api.rank_many(hands).dtype) == ((0,), np.uint16)
    assert (api.compare_many(hands, hands).shape, api.compare_many(hands, hands).dtype) == ((0,), np.int8)


@pytest.mark.parametrize("layout", [np.copy, unaligned, lambda out: np.repeat(out, 3)[::-3]])
def test_out(api, layout):
    hands = deals(300, 7)
    out = layout(np.zeros(300, np.uint16))
    assert api.rank_many(hands, out=out) is out
    assert out.tolist() == one_by_one(hands)


def test_out_may_overlap_the_input(kernel):
    hands = deals(5000, 7).astype(np.uint16)
    expected = one_by_one(hands)
    assert pulje.rank_many(hands, out=hands.reshape(-1)[-5000:]).tolist() == expected


def test_compare_many(kernel):
    a, b = deals(3000, 7, 1, range(24, 52)), deals(3000, 5, 2, range(24, 52)).astype(int)
    results = pulje.compare_many(a, b)
    assert results.dtype == np.int8
    assert results.tolist() == list(map(pulje.compare, a, b))
    assert set(results) == {-1, 0, 1}
    assert_array_equal(results[:200], reference.compare_many(a[:200], b[:200]))
    a[20, 0], b[10, 0] = 60, 70
    assert (
        refusal(lambda api: api.compare_many(a, b)) == "second hands: row 10: card index 70 is outside 0-51"
    )


def test_threads_change_nothing(kernel):
    hands = np.tile(deals(10_007, 7), (4 * CHUNK // 10_000, 1))
    ranks, results = pulje.rank_many(hands, threads=1), pulje.compare_many(hands, hands[::-1], threads=1)
    for threads in (None, 2, 7):
        assert_array_equal(pulje.rank_many(hands, threads=threads), ranks)
        assert_array_equal(pulje.compare_many(hands, hands[::-1], threads=threads), results)
    hands[CHUNK - 1 :, 0] = 99
    with pytest.raises(CardError, match=f"^row {CHUNK - 1}: "):
        pulje.rank_many(hands, threads=4)


@pytest.mark.parametrize(
    ("call", "kind", "named"),
    [
        (lambda api: api.rank_many(np.zeros((3, 7))), TypeError, "float64"),
        (lambda api: api.rank_many(np.zeros((3, 7), bool)), TypeError, "bool"),
        (lambda api: api.rank_many([[0, 2, 3, 4, 5], [0, 2, 3, 4, True]]), TypeError, "row 1"),
        (lambda api: api.rank_many([[0, 2, 3, 4, 2**70]]), CardError, str(2**70)),
        (lambda api: api.rank_many([range(5), range(6)]), CountError, "row 1"),
        (lambda api: api.rank_many(None), TypeError, "None"),
        (lambda api: api.rank_many("AsKsQsJsTs"), TypeError, "str"),
        (
            lambda api: api.rank_many(np.ma.masked_less(deals(3, 7), 30)),
            TypeError,
            "the cards of the hands are masked",
        ),
        (lambda api: api.rank_many(np.arange(7)), CountError, "shape"),
        (lambda api: api.rank_many(deals(3, 4)), CountError, "got 4"),
        (lambda api: api.rank_many(deals(3, 8)), CountError, "got 8"),
        (lambda api: api.rank_many(deals(3, 5), "AsKsQs"), CountError, "got 8"),
        (lambda api: api.rank_many(deals(3, 2), "AsAsQs"), CardError, "board: duplicate card As"),
        (lambda api: api.rank_many(deals(3, 2), 5), TypeError, "int"),
        (lambda api: api.rank_many(deals(3, 7), out=np.zeros(3, int)), TypeError, "uint16"),
        (lambda api: api.rank_many(deals(3, 7), out=[0, 0, 0]), TypeError, "list"),
        (lambda api: api.rank_many(deals(3, 7), out=np.zeros(4, np.uint16)), CountError, "(3,)"),
        (lambda api: api.rank_many(deals(3, 7), out=read_only(np.zeros(3, np.uint16))), OptionError, "read"),
        (lambda api: api.rank_many(deals(3, 7), threads=0), OptionError, "threads"),
        (lambda api: api.rank_many(deals(3, 7), threads=1.0), TypeError, "threads"),
        (lambda api: api.compare_many(deals(3, 7), deals(4, 7)), CountError, "3 hands with 4"),
    ],
)
def test_bad_arguments(call, kind, named):
    assert named in refusal(call, kind)


def test_a_batch_needs_no_memory_but_its_output():
    hands = np.asfortranarray(deals(300_000, 7), ">i8")
    out = pulje.rank_many(hands)
    tracemalloc.start()
    pulje.rank_many(hands, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000


@pytest.mark.parametrize("name", [*kernels.available(), "", "mmx"])
def test_the_environment_chooses_the_kernel(name):
    result = run_python("-c", "import pulje; print(pulje.kernel())", env={**os.environ, "PULJE_KERNEL": name})
    if name == "mmx":
        assert "unknown PULJE_KERNEL 'mmx'; choose from" in result.stderr
    else:
        assert result.stdout.strip() == (name or kernels.available()[0])
