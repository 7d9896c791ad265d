import csv
from concurrent.futures import ThreadPoolExecutor

import dense
import numpy as np
import pytest
from support import deals
from twins import solver as twin

import pulje
from pulje import solver
from pulje._core import _compiled as kernels

RIVER = dense.RIVERS[1]


@pytest.fixture(scope="module")
def preflop():
    return solver.Showdown("")


@pytest.mark.parametrize("board", dense.RIVERS + dense.TURNS)
def test_values_folds_and_the_matrix_equal_dense_numpy(board, kernel):
    showdown, matrix = solver.Showdown(board), dense.matrix(board)
    assert np.array_equal(showdown.matrix(), matrix.astype(np.float32))
    for dtype, error in ((np.float64, 1e-11), (np.float32, 1e-4)):
        reach = np.array([dense.vector(1), dense.vector(2, 0.01), np.zeros(1326)], dtype)
        values, unblocked = showdown.values(reach), showdown.unblocked(reach)
        assert values.dtype == unblocked.dtype == dtype
        assert np.abs(values - reach @ matrix.T).max() < error
        assert np.abs(unblocked - reach @ dense.meeting(board).astype(float)).max() < error
        assert not values[:, ~dense.live(board)].any()
        assert not values[2].any()


def test_random_rivers(kernel):
    reach = np.random.default_rng(1).integers(0, 100, 1326).astype(np.float32)
    for board in (*deals(15, 5), *deals(25, 5, deck=range(0, 52, 2)), *deals(10, 5, deck=range(1, 52, 4))):
        assert np.array_equal(solver.Showdown(board).values(reach), dense.signs(board) @ reach)


@pytest.mark.parametrize("board", ["2c7dJh", "Ts9s8s"])
def test_a_flop_agrees_with_equity(board):
    showdown, reach = solver.Showdown(board), dense.vector(3)
    matrix = showdown.matrix(threads=1)
    assert np.array_equal(matrix, showdown.matrix(threads=3))
    assert np.array_equal(matrix != 0, (matrix != 0) & dense.meeting(board))
    assert showdown.values(reach) == pytest.approx(matrix @ reach, abs=1e-4)
    for cards in deals(300, 4, deck=sorted({*range(52)} - {*dense.cards_of(board)})):
        result = pulje.equity([cards[:2], cards[2:]], board)
        entry = matrix[solver.combo_index(cards[:2]), solver.combo_index(cards[2:])]
        assert entry == np.float32((result.wins[0] - result.wins[1]) / 990)


@pytest.mark.exhaustive
def test_a_whole_flop_equals_dense_numpy():
    assert np.array_equal(solver.Showdown("Th9h2c").matrix(), dense.matrix("Th9h2c").astype(np.float32))


def test_every_published_preflop_matchup(data, kernel):
    with (data / "equity" / "heads-up-preflop.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 2938
    matrix = solver.Showdown("").matrix()
    for row in rows:
        entry = matrix[solver.combo_index(row["hand1"]), solver.combo_index(row["hand2"])]
        assert entry == np.float32((int(row["wins1"]) - int(row["wins2"])) / 1_712_304), row


def test_before_the_flop(preflop):
    matrix, reach = preflop.matrix(threads=1), dense.vector(4, 0.5)
    assert np.array_equal(matrix, solver.Showdown(None).matrix(threads=3))
    assert np.array_equal(matrix, -matrix.T)
    assert not matrix[~dense.APART].any()
    for cards in deals(200, 4):
        result = pulje.equity([cards[:2], cards[2:]])
        entry = matrix[solver.combo_index(cards[:2]), solver.combo_index(cards[2:])]
        assert entry == np.float32((result.wins[0] - result.wins[1]) / result.deals)
    assert preflop.values(reach) == pytest.approx(matrix @ reach, abs=1e-4)
    assert preflop.values(reach.astype(np.float32)) == pytest.approx(matrix @ reach, abs=1e-4)
    assert preflop.unblocked(reach) == pytest.approx(dense.APART @ reach)
    preflop.matrix()[:] = 0
    assert np.array_equal(preflop.matrix(), matrix)


@pytest.mark.parametrize("board", [RIVER, dense.TURNS[1]])
@pytest.mark.parametrize(("heavy", "light"), [(1, 0), (0.1, 1e-30), (1.7e308, 1e-250), (1e-300, 1e-315)])
def test_a_hand_that_blocks_nearly_all_the_weight_loses_no_digits(board, heavy, light, kernel):
    reach = pulje.Range({"AsAh": heavy, "AsKd": heavy / 70, "QcQd": light, "5c4c": light / 3}).to_array()
    showdown, cards = solver.Showdown(board), dense.cards_of(board)
    values, unblocked = showdown.values(reach), showdown.unblocked(reach)
    for hand in map(dense.cards_of, ["As9c", "AsQc", "Ah4h", "KdQd"]):
        for found, call in ((values, twin.value), (unblocked, twin.unblocked)):
            exact = float(call(cards, hand, reach))
            assert found[solver.combo_index(hand)] == pytest.approx(exact, rel=1e-14, abs=1e-323)


def test_the_kernels_agree_to_the_bit(kernel):
    reach = dense.vector(5)
    showdowns = [solver.Showdown(board) for board in (*dense.RIVERS, "2h7hJc")]
    found = [showdown.values(reach) for showdown in showdowns]
    kernels.use("portable")
    assert np.array_equal(found, [showdown.values(reach) for showdown in showdowns])


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "fortran": np.asfortranarray,
    "every other": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "backwards": lambda array: array[..., ::-1].copy()[..., ::-1],
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "unaligned": unaligned,
    "masked": np.ma.array,
}


@pytest.mark.parametrize(
    "dtype", [np.float16, np.float32, np.float64, np.longdouble, np.int64, np.uint8, bool]
)
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_any_type_and_stride(layout, dtype):
    showdown = solver.Showdown(RIVER)
    reach = np.random.default_rng(1).integers(0, 9, (2, 3, 1326)).astype(dtype)
    for call in (showdown.values, showdown.unblocked):
        found = call(layout(reach))
        assert found.dtype == (np.float32 if dtype in (np.float16, np.float32) else np.float64)
        assert np.array_equal(found, call(reach.astype(np.float64)))
        assert np.array_equal(call(layout(reach[0, 0])), found[0, 0])


@pytest.mark.parametrize("board", [RIVER, dense.TURNS[0]])
def test_out_may_have_any_stride_and_overlap_reach(board):
    showdown = solver.Showdown(board)
    reach = np.random.default_rng(1).random((300, 1326), np.float32)
    expected = showdown.values(reach)
    for out in (np.ones_like(reach), np.ones_like(reach, order="F"), np.ones(reach.shape, ">f4")):
        assert showdown.values(reach, out=out) is out
        assert np.array_equal(out, expected)
    both = np.vstack([reach, reach[:1]])
    assert np.array_equal(showdown.values(both[:-1], out=both[1:]), expected)
    assert np.array_equal(showdown.values(reach, out=reach), expected)


def test_lists_empty_batches_and_negative_zero():
    showdown = solver.Showdown(RIVER)
    assert np.array_equal(showdown.values([1] * 1326), showdown.values(np.ones(1326)))
    assert showdown.values(np.empty((0, 1326))).shape == (0, 1326)
    assert showdown.values(np.empty((2, 0, 1326), int)).shape == (2, 0, 1326)
    for dtype in (np.float32, np.float64):
        assert not showdown.values(np.full(1326, -0.0, dtype)).any()


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize(
    ("weight", "fault"),
    [(-0.5, r"negative \(-0.5\)"), (np.nan, "NaN"), (-np.nan, "NaN"), (np.inf, "infinite")],
)
def test_a_bad_weight_is_named_and_nothing_is_written(weight, fault, dtype, kernel):
    showdown = solver.Showdown(RIVER)
    reach, out = np.ones((2, 3, 1326), dtype), np.full((2, 3, 1326), 7, np.promote_types(dtype, "f4"))
    reach[1, 2, 1325] = weight
    for call in (showdown.values, showdown.unblocked):
        with pytest.raises(pulje.RangeError, match=rf"^reach\[1, 2, 1325\], the weight of AsAh, is {fault}$"):
            call(reach, out=out)
        with pytest.raises(pulje.RangeError, match=r"^reach\[0\], the weight of 2d2c"):
            call(reach[1, 2, ::-1].copy())
    assert (out == 7).all()


def test_bad_arguments():
    values, ones = solver.Showdown(RIVER).values, np.ones(1326)
    for reach in (np.ones(1325), np.ones((1326, 2)), np.float64(1), []):
        with pytest.raises(pulje.CountError, match="reach must have 1,326 weights along its last axis, got"):
            values(reach)
    for reach in (None, "AA", pulje.Range("AA"), ones.astype(complex), np.ma.masked_equal(ones, 1)):
        with pytest.raises(TypeError, match="reach"):
            values(reach)
    with pytest.raises(TypeError, match="out must be an array of float64, not an array of float32"):
        values(ones, out=np.ones(1326, np.float32))
    with pytest.raises(pulje.CountError, match=r"out must have the shape \(1326,\), got \(1, 1326\)"):
        values(ones, out=np.ones((1, 1326)))
    with pytest.raises(pulje.OptionError, match="out is read-only"):
        values(ones, out=np.frombuffer(ones.tobytes()))
    with pytest.raises(pulje.CountError, match="the board must have 0, 3, 4 or 5 cards, got 2"):
        solver.Showdown("AsKs")
    with pytest.raises(pulje.CardError, match="board: duplicate card As"):
        solver.Showdown("AsAs2c")
    with pytest.raises(pulje.OptionError, match="threads must be"):
        solver.Showdown(RIVER).matrix(threads=0)


@pytest.mark.parametrize("board", ["", dense.TURNS[1], RIVER])
def test_threads_share_a_showdown(board):
    showdown, vectors = solver.Showdown(board), [dense.vector(seed) for seed in range(60)]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(showdown.values, vectors))
    assert np.array_equal(found, showdown.values(np.array(vectors)))


def test_a_showdown_is_its_board():
    assert {solver.Showdown("2cAsKd"), solver.Showdown([51, 45, 0])} == {solver.Showdown("AsKd2c")}
    assert solver.Showdown("2cAsKd") != solver.Showdown("2dAsKd")
    assert repr(solver.Showdown("2cAsKd")) == "Showdown('AsKd2c')"


@pytest.mark.parametrize(
    "kind", [np.longdouble, *(np.dtype(size).newbyteorder("<") for size in "fd")], ids=str
)
def test_a_type_that_equals_a_float_but_has_another_buffer_format(kind):
    """A long double is such a type on Windows, and one that names its byte order is so anywhere."""
    showdown, reach = solver.Showdown("2c7dJh3sKs"), pulje.Range("QQ+,AKs").to_array()
    given = reach.astype(kind)
    for call in (showdown.values, showdown.unblocked):
        assert call(given).tolist() == call(reach).tolist()
        assert call(given, out=np.empty_like(call(given))).tolist() == call(reach).tolist()
    assert pulje.Range.from_array(given) == pulje.Range("QQ+,AKs")
    np.testing.assert_array_equal(*(solver.equities("2c7dJh3sKs", own) for own in (given, reach)))
