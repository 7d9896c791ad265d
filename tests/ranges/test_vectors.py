import dense
import numpy as np
import pytest

import pulje
from pulje import Range


def test_a_range_as_an_array():
    array = Range({"AsAh": 0.5, "2d2c": 1, "2h2c": 3}).to_array()
    assert array.dtype == np.float64
    assert array.tolist() == [1, 3, *[0] * 1323, 0.5]
    assert Range().to_array().tolist() == [0] * 1326


@pytest.mark.parametrize("held", [0, 0.3, 1])
def test_an_array_as_a_range(held):
    weights = dense.vector(1, held)
    hands = Range.from_array(weights)
    assert hands == Range(zip(dense.HANDS.tolist(), weights.tolist(), strict=True)) == Range(str(hands))
    assert np.array_equal(hands.to_array(), weights)
    for other in (weights.astype(">f4")[::-1], weights > 0.5, weights.tolist()):
        assert np.array_equal(Range.from_array(other).to_array(), other)


def test_bad_arrays():
    with pytest.raises(pulje.CountError, match=r"1,326 weights along its last axis, got \(169,\)"):
        Range.from_array(np.ones(169))
    with pytest.raises(pulje.CountError, match="rows of different lengths"):
        Range.from_array([[1], [1, 2]])
    with pytest.raises(pulje.RangeError, match=r"weights\[1325\], the weight of AsAh, is NaN"):
        Range.from_array([*[1] * 1325, np.nan])
    with pytest.raises(TypeError, match="weights must be an array of weights, not str"):
        Range.from_array("AA")


def test_a_bare_vector_as_a_player_points_to_from_array():
    with pytest.raises(TypeError, match="Range.from_array"):
        pulje.equity(["AhKh", np.ones(1326)])
