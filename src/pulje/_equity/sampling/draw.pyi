from typing import Final, Self

from typing_extensions import disjoint_base

from pulje._equity.layout import Layout

@disjoint_base
class Draw:
    def __new__(cls, layout: Layout, *rest: object) -> Self: ...
    impossible: Final[bool]
    def rate(self, most: int, /) -> float: ...
