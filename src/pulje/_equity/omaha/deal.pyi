from collections.abc import Iterable
from typing import Self, final

from pulje._equity.layout import Layout
from pulje._equity.sampling.draw import Draw
from pulje._ranges.omaha.sets import HandSet

MOST_LISTED: int

@final
class OmahaDeal(Draw):
    def __new__(
        cls, layout: Layout, plans: Iterable[tuple[int, dict[float, HandSet], HandSet | None, list[int]]]
    ) -> Self: ...

def find_cores(sets: list[HandSet], /) -> tuple[list[int], list[HandSet]]: ...
