from collections.abc import Iterable
from typing import Self, final

from pulje._equity.layout import Layout
from pulje._equity.sampling.draw import Draw

def contested(layout: Layout, weighted: bool, /) -> list[int]: ...

@final
class WeightedDeal(Draw):
    def __new__(cls, layout: Layout, tracked: Iterable[int], weighted: bool) -> Self: ...
