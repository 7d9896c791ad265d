from typing import Final, Self, final

from pulje._equity.layout import Layout

@final
class OmahaSweep:
    def __new__(cls, layout: Layout) -> Self: ...
    runouts: Final[int]
    def count(self, start: int, stop: int, whole: bool, /) -> tuple[list[float], bytes | None]: ...
