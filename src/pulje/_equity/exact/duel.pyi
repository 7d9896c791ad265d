from typing import final

from pulje._equity.layout import Layout

__pyx_capi__: dict[str, object]

@final
class Duel:
    def figures(self, whole: bool, /) -> tuple[list[float], bytes | None]: ...

def is_duel(layout: Layout, /) -> bool: ...
def duel_of(layout: Layout, /) -> Duel: ...
