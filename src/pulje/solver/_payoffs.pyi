from typing import Any, Self, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from pulje._cards.annotations import Cards

__pyx_capi__: dict[str, object]

_Float = TypeVar("_Float", np.float32, np.float64)

@disjoint_base
class Payoffs:
    def __new__(cls, board: Cards | None) -> Self: ...
    @property
    def _board(self) -> tuple[int, ...]: ...
    @overload
    def values(self, reach: NDArray[_Float], *, out: NDArray[_Float] | None = None) -> NDArray[_Float]: ...
    @overload
    def values(self, reach: ArrayLike, *, out: NDArray[Any] | None = None) -> NDArray[Any]: ...
    @overload
    def unblocked(self, reach: NDArray[_Float], *, out: NDArray[_Float] | None = None) -> NDArray[_Float]: ...
    @overload
    def unblocked(self, reach: ArrayLike, *, out: NDArray[Any] | None = None) -> NDArray[Any]: ...
    def matrix(self, *, threads: int | None = None) -> NDArray[np.float32]: ...
