from typing import Any, Self, final

import numpy as np

from pulje.history._compiled import Actions, Replay

FLAGS: tuple[str, ...]
AMOUNTS: tuple[str, ...]
SEAT_ROW: np.dtype[np.void]
ACTION_ROW: np.dtype[np.void]

@final
class Watch:
    def __new__(cls, replay: Replay, actions: Actions, with_rows: bool) -> Self: ...
    def action_rows(self) -> bytes: ...
    def seat_rows(self) -> bytes: ...
    def course(self, with_holes: bool) -> bytes: ...
    def all_in(self) -> tuple[Any, ...] | None: ...
