"""The arrays that a step fills."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.pickling import PICKLE_VERSION, damaged, pickled_state

_TYPES = {"observation": "<f4", "mask": "?", "actor": "<i8", "done": "?", "rewards": "<i8"}


@dataclass(frozen=True, kw_only=True, eq=False)
class State:
    """Every table after a step, a row for each."""

    __module__ = "pulje.env"
    observation: NDArray[np.float32]
    mask: NDArray[np.bool_]
    actor: NDArray[np.int64]
    done: NDArray[np.bool_]
    rewards: NDArray[np.int64]

    def __getstate__(self) -> tuple[int, dict[str, tuple[tuple[int, ...], bytes]]]:
        # As bytes, since NumPy's own pickles name its private modules.
        arrays = {name: np.asarray(getattr(self, name), kind) for name, kind in _TYPES.items()}
        return PICKLE_VERSION, {name: (array.shape, array.tobytes()) for name, array in arrays.items()}

    def __setstate__(self, state: Any) -> None:
        (stored,) = pickled_state(state, State, 1)
        try:
            arrays = {
                name: np.frombuffer(stored[name][1], kind).reshape(stored[name][0]).copy()
                for name, kind in _TYPES.items()
            }
        except (LookupError, TypeError, ValueError):
            raise damaged(State) from None
        vars(self).update(arrays)
