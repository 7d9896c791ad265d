"""The arrays that a step fills, and the layout of an observation."""

from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.pickling import PICKLE_VERSION, damaged, pickled_state
from pulje._orders.specs import GameSpec

ARRAY_TYPES = {"observation": "f4", "mask": "?", "actor": "i8", "done": "?", "rewards": "i8"}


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
        arrays = {name: np.asarray(getattr(self, name), "<" + kind) for name, kind in ARRAY_TYPES.items()}
        return PICKLE_VERSION, {name: (array.shape, array.tobytes()) for name, array in arrays.items()}

    def __setstate__(self, state: Any) -> None:
        (stored,) = pickled_state(state, State, 1)
        try:
            arrays = {
                name: np.frombuffer(stored[name][1], "<" + kind).reshape(stored[name][0]).copy()
                for name, kind in ARRAY_TYPES.items()
            }
        except (LookupError, TypeError, ValueError):
            raise damaged(State) from None
        vars(self).update(arrays)


def layout_of(spec: GameSpec, seats: int, history: int) -> dict[str, slice]:
    """Where each feature stands in an observation. Trained models depend on it, so it never changes."""
    sizes = {
        "hole": 52,
        "board": 52,
        "street": len(spec.streets),
        "position": seats,
        **dict.fromkeys(("pot", "to_call", "min_raise_to", "max_raise_to", "smallest_bet"), 1),
        **dict.fromkeys(("stacks", "bets", "paid", "live", "all_in"), seats),
        "raises": seats * len(spec.streets),
        "up_cards": 52 * seats if spec.is_stud else 0,
    }
    if history:
        sizes["history"] = history * (seats + len(spec.streets) + 4)
    ends = accumulate(sizes.values())
    return {name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends, strict=True)}


def upper_bounds(layout: dict[str, slice]) -> NDArray[np.float32]:
    """Of each column, for a Gymnasium space."""
    highest = np.ones(max(place.stop for place in layout.values()), np.float32)
    highest[layout["pot"]] = highest[layout["stacks"]] = len(highest[layout["stacks"]]) + 1  # with rounding
    highest[layout["raises"]] = 2**24  # where a float32 stops counting
    return highest
