import dense
import numpy as np
import pytest
from twins import solver as twin

import pulje
from pulje import solver


def test_the_order_of_the_combinations():
    assert (solver.COMBOS.dtype, solver.COMBOS.tolist()) == (np.uint8, dense.HANDS.tolist())
    with pytest.raises(ValueError, match="WRITEABLE"):
        solver.COMBOS.flags.writeable = True
    assert [solver.combo_index(hand) for hand in ("2d2c", "AhAs", [0, 2], np.array([51, 0]))] == [
        0,
        1325,
        1,
        1275,
    ]
    for hands in (solver.COMBOS, solver.COMBOS[:, ::-1].astype(">i2"), solver.COMBOS.tolist()):
        assert solver.combo_index(hands).tolist() == list(range(1326))
    assert np.array_equal(solver.combo_index(solver.COMBOS.reshape(2, -1, 2)), np.arange(1326).reshape(2, -1))


@pytest.mark.parametrize(
    ("cards", "error", "message"),
    [
        ("As", pulje.CountError, "expected 2 cards, got 1"),
        ("AsAs", pulje.CardError, "duplicate card As"),
        (np.zeros((4, 3), int), pulje.CountError, "expected 2 cards, got 3"),
        (np.array([[0, 1], [5, 5]]), pulje.CardError, "row 1: duplicate card 3d"),
        (np.array([[[0, 1], [5, -1]]]), pulje.CardError, r"row \(0, 1\): .*-1"),
        (np.array([[0, 2**64 - 1]], np.uint64), pulje.CardError, "row 0"),
        (np.ones((2, 2)), TypeError, "integers"),
    ],
)
def test_bad_combinations(cards, error, message):
    with pytest.raises(error, match=message):
        solver.combo_index(cards)


@pytest.mark.parametrize("board", ["2h7hJh", "AcAdAh9h", "9d8d7d6d6s"])
def test_ranks(board):
    ranks = solver.ranks(board)
    assert (ranks.dtype, ranks.tolist()) == (np.uint16, twin.ranks(dense.cards_of(board)))


@pytest.mark.parametrize("board", dense.RIVERS + dense.TURNS[1:])
def test_equities_equal_dense_numpy(board, kernel):
    for against in (None, dense.vector(1), dense.vector(2, 0.002)):
        weights = np.ones(1326) if against is None else against
        with np.errstate(invalid="ignore"):
            expected = (1 + dense.matrix(board) @ weights / (dense.meeting(board) @ weights)) / 2
        assert solver.equities(board, against) == pytest.approx(expected, abs=1e-14, nan_ok=True)


@pytest.mark.parametrize("board", ["", "2h7hJc"])
def test_equities_are_those_of_each_hand_alone(board):
    against = pulje.Range("TT+:0.3,AQs+,7h6h:0.01")
    found = solver.equities(board, against, threads=1)
    assert np.array_equal(found, solver.equities(board, str(against), threads=3), equal_nan=True)
    assert np.array_equal(np.isnan(found), ~dense.live(board))
    for index in np.flatnonzero(dense.live(board))[::40]:
        assert found[index] == pytest.approx(pulje.equity([solver.COMBOS[index], against], board).equity[0])


def test_known_preflop_equities():
    equities = solver.equities("", "random")
    assert equities[solver.combo_index("AsAh")] == pytest.approx(0.852037, abs=1e-6)
    assert equities.mean() == pytest.approx(0.5)


@pytest.mark.parametrize("board", ["", "2c7d9h", "2c7d9h3s", "2c7d9h3s3d"])
def test_no_opponent_is_nan_and_a_very_light_one_is_an_opponent(board):
    ace = solver.combo_index("AsQd")
    heavy = pulje.Range({"AsAh": 1e300, "AsKs": 0.7e300, "AsJc": 0.1}).to_array()
    light = pulje.Range({"KdKc": 1e-300, "8c6c": 3e-300}).to_array()
    assert np.isnan(solver.equities(board, heavy)[ace])
    assert solver.equities(board, heavy + light)[ace] == pytest.approx(solver.equities(board, light)[ace])
    assert np.isnan(solver.equities(board, np.zeros(1326))).all()


def test_a_sure_result_is_exact():
    equities = solver.equities("AsKsQs", dense.vector(1))
    assert equities[solver.combo_index("JsTs")] == 1
    assert solver.equities("AsKsQs", "JsTs:0.1")[solver.combo_index("AhAd")] == 0


@pytest.mark.parametrize("board", [dense.RIVERS[0], dense.RIVERS[5], *dense.TURNS[1:]])
def test_histograms_equal_dense_numpy(board, kernel):
    """In whole numbers, so that the edges of the bins are exact."""
    weights = np.random.default_rng(1).integers(1, 9, (1326, 2), np.int32)
    weights[:, 0], weights[dense.vector(1) > 0.004, 1] = 1, 0
    expected = np.zeros((2, 1326, 50), int)
    for river in dense.rivers(board):
        mets, nets = (
            np.int64(part @ np.float32(weights)).T for part in (dense.meeting(river), dense.signs(river))
        )
        for counts, met, net in zip(expected, mets, nets, strict=True):
            hands = np.flatnonzero(met)
            counts[hands, np.minimum((met + net)[hands] * 50 // (2 * met[hands]), 49)] += 1
    assert np.array_equal(solver.histograms(board), expected[0])
    assert np.array_equal(solver.histograms(board, against=np.full(1326, 0.1)), expected[0])
    assert np.array_equal(solver.histograms(board, against=weights[:, 1]), expected[1])


def test_a_flop_against_the_reference():
    board, against = "2h7hJc", pulje.Range("AhKh:0.25,QsQc,7s7c:0.5")
    counts, equities = solver.histograms(board, 7, against, threads=1), solver.equities(board, against)
    assert np.array_equal(counts, solver.histograms(board, 7, against, threads=3))
    for hand in ("Th9h", "AhQs"):
        spot, index = (dense.cards_of(board), dense.cards_of(hand)), solver.combo_index(hand)
        assert counts[index].tolist() == twin.histogram(*spot, 7, against.to_array())
        assert equities[index] == pytest.approx(float(twin.equity(*spot, against.to_array())), abs=1e-15)


def test_a_flop_is_its_turns():
    flop = dense.cards_of("Th9h2c")
    turns = sum(solver.histograms((*flop, card)) for card in range(52) if card not in flop)
    assert np.array_equal(2 * solver.histograms(flop), turns)
    assert np.array_equal(solver.histograms(flop, 1)[:, 0], 1081 * dense.live(flop))
    assert not solver.histograms(flop, against=np.zeros(1326)).any()


def test_bad_arguments():
    for call in (solver.ranks, solver.histograms):
        with pytest.raises(pulje.CountError, match="the board must have 3, 4 or 5 cards, got 0"):
            call("")
    with pytest.raises(pulje.CountError, match="0, 3, 4 or 5 cards, got 6"):
        solver.equities(range(6))
    for bins in (0, 10_001):
        with pytest.raises(pulje.OptionError, match="bins must be 1 to 10,000"):
            solver.histograms("2c7d9h", bins)
    for call in (solver.equities, solver.histograms):
        with pytest.raises(pulje.RangeError, match=r"against\[0\], the weight of 2d2c, is negative"):
            call("2c7d9h", against=-np.ones(1326))
        with pytest.raises(pulje.CountError, match=r"against must have the shape \(1326,\), got \(2, 1326\)"):
            call("2c7d9h", against=np.ones((2, 1326)))
        with pytest.raises(pulje.RangeError, match="^against: "):
            call("2c7d9h", against="AX+Q")
        with pytest.raises(pulje.OptionError, match="threads must be"):
            call("2c7d9h", threads=0)
