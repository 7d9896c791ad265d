from typing import Self, final

from pulje._play.engine.terms import BETTINGS as BETTINGS
from pulje._play.rules import Rules

@final
class Seating:
    def __new__(cls, rules: Rules, seats: int) -> Self: ...

__pyx_capi__: dict[str, object]
