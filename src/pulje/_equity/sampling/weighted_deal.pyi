from collections.abc import Iterable
from typing import Final, Self, final

from pulje._equity.layout import Layout

def contested(layout: Layout, weighted: bool, /) -> list[int]: ...

@final
class WeightedDeal:
    def __new__(cls, layout: Layout, tracked: Iterable[int], weighted: bool) -> Self: ...
    impossible: Final[bool]
    def rate(self, most: int, /) -> float: ...

__pyx_capi__: dict[str, object]
