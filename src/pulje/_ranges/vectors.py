"""Ranges as arrays, with a weight for each combination along the last axis."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CountError, RangeError, type_name
from pulje._base.limits import COMBINATIONS
from pulje._cards.card import CARDS_OF, NAMES
from pulje._ranking.arrays import check_unmasked

Vector: TypeAlias = NDArray[np.float64]


def as_vectors(weights: object, name: str) -> NDArray[Any]:
    """An array of real numbers with the shape (..., 1326). The weights are not yet checked."""
    check_unmasked(weights, name, "give every weight")
    if not hasattr(weights, "__array__") and not isinstance(weights, list | tuple | memoryview):
        hint = "; its to_array() gives one" if hasattr(weights, "to_array") else ""
        raise TypeError(f"{name} must be an array of weights, not {type_name(weights)}{hint}")
    try:
        array = np.asarray(weights)
    except ValueError:
        raise CountError(f"{name} has rows of different lengths") from None
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype.name}")
    if array.shape[-1:] != (COMBINATIONS,):
        raise CountError(f"{name} must have {COMBINATIONS:,} weights along its last axis, got {array.shape}")
    return array


def converted(weights: NDArray[Any], dtype: type) -> NDArray[Any]:
    """As compiled code reads them. A long double that is too large becomes infinite, and fails the check."""
    if weights.dtype != dtype or not weights.flags.c_contiguous or not weights.flags.aligned:
        with np.errstate(all="ignore"):
            weights = np.array(weights, dtype, order="C")
    # Equal types can differ in their buffer's format, as a long double and a float64 do on Windows.
    return weights.view(dtype)


def check_vector(vector: NDArray[Any], name: str, row: tuple[int, ...] = ()) -> None:
    """`row` says where the vector is in the array of that name."""
    if vector.min() >= 0 and vector.max() < np.inf:
        return
    index = int(np.argmin((vector >= 0) & (vector < np.inf)))
    weight = float(vector[index])
    fault = "NaN" if weight != weight else "infinite" if abs(weight) == np.inf else f"negative ({weight:g})"
    place, cards = ", ".join(map(str, (*row, index))), "".join(NAMES[card] for card in CARDS_OF[index])
    raise RangeError(f"{name}[{place}], the weight of {cards}, is {fault}")


def read_vector(weights: object, name: str) -> Vector:
    array = as_vectors(weights, name)
    if array.ndim != 1:
        raise CountError(f"{name} must have the shape ({COMBINATIONS},), got {array.shape}")
    vector = converted(array, np.float64)
    check_vector(vector, name)
    return vector
