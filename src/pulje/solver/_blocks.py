"""Vectors of any type and stride, converted for the core a block at a time."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.limits import COMBINATIONS
from pulje._ranges.vectors import as_vectors, check_vector, converted
from pulje.solver._arguments import read_out

_BLOCK = 256  # vectors


def _blocks(array: NDArray[Any]) -> Iterator[tuple[NDArray[np.intp], ...]]:
    """Indices into `array[None]`, which has rows even if the array is one vector."""
    count = array.size // COMBINATIONS
    for start in range(0, count, _BLOCK):
        yield np.unravel_index(np.arange(start, min(start + _BLOCK, count)), (1, *array.shape[:-1]))


def in_blocks(pay: Callable[[NDArray[Any]], NDArray[Any]], reach: object, out: object) -> NDArray[Any]:
    """`pay` takes only plain arrays of good weights. Every weight is checked before anything is written."""
    vectors = as_vectors(reach, "reach")
    dtype = np.float32 if vectors.dtype.kind == "f" and vectors.itemsize <= 4 else np.float64
    result = read_out(out, vectors.shape, dtype)
    for rows in _blocks(vectors):
        block = converted(vectors[None][rows], dtype)
        if not (block.min() >= 0 and block.max() < np.inf):
            for vector, (_, *row) in zip(block, zip(*rows, strict=True), strict=True):
                check_vector(vector, "reach", tuple(row))
    if result is not vectors and np.may_share_memory(vectors, result, max_work=10_000):  # type: ignore[arg-type]
        vectors = vectors.copy()
    for rows in _blocks(vectors):
        np.asarray(result)[None][rows] = pay(converted(vectors[None][rows], dtype))
    return result
