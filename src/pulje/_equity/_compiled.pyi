from collections.abc import Iterable
from typing import Final, Self, final

from typing_extensions import disjoint_base

from pulje._base.threads import MAX_THREADS as MAX_THREADS
from pulje._core._compiled import Ranker
from pulje._equity.results import Equity
from pulje._equity.spots import MAX_SEED_BITS as MAX_SEED_BITS
from pulje._equity.spots import Spot
from pulje._orders.specs import SPECS as SPECS
from pulje._ranges._compiled import HandSet

@final
class EquityProblem:
    def __new__(
        cls,
        ranker: Ranker,
        hole_size: int,
        players: Iterable[list[int] | dict[int, float] | bytes],
        board: Iterable[int],
        dead: Iterable[int],
        tracked: int,
    ) -> Self: ...
    weight_exponent: Final[int]
    ranges: Final[int]
    known: Final[bool]
    weighted: Final[bool]
    def stop(self) -> None: ...

@final
class Duel:
    def figures(self, whole: bool, /) -> tuple[list[float], bytes | None]: ...

def is_duel(layout: EquityProblem, /) -> bool: ...
def duel_of(layout: EquityProblem, /) -> Duel: ...

@final
class Enumeration:
    def __new__(cls, layout: EquityProblem) -> Self: ...
    tuples: Final[int]
    corrections: Final[int]
    def count(self, start: int, stop: int, whole: bool, /) -> tuple[list[float], bytes | None]: ...

@final
class Matchups:
    def __new__(cls, duel: Duel, /) -> Self: ...
    def count(self, chunk: int, chunks: int, /) -> None: ...
    def finish(self) -> None: ...

def exact_equity(figures: list[float], weight_exponent: int | None) -> Equity: ...
def is_small(layout: EquityProblem) -> bool: ...
def count_small(layout: EquityProblem) -> tuple[list[float], bytes | None]: ...

@final
class Sweep:
    def __new__(cls, duel: Duel, /) -> Self: ...
    def count(self, chunk: int, chunks: int, /) -> None: ...
    def finish(self) -> None: ...

@disjoint_base
class Draw:
    def __new__(cls, layout: EquityProblem, *rest: object) -> Self: ...
    impossible: Final[bool]
    def rate(self, most: int, /) -> float: ...

MOST_LISTED: int

@final
class OmahaDeal(Draw):
    def __new__(
        cls,
        layout: EquityProblem,
        plans: Iterable[tuple[int, dict[float, HandSet], HandSet | None, list[int]]],
    ) -> Self: ...

def find_cores(sets: list[HandSet], /) -> tuple[list[int], list[HandSet]]: ...
def seat_range(layout: EquityProblem, number: int, sets: dict[float, HandSet], grouped: bool, /) -> None: ...

@final
class OmahaSweep:
    def __new__(cls, layout: EquityProblem) -> Self: ...
    runouts: Final[int]
    def count(self, start: int, stop: int, whole: bool, /) -> tuple[list[float], bytes | None]: ...

def plain_spot(players: object, board: object, dead: object, game: object, /) -> Spot | None: ...
def small_equity(
    players: object,
    board: object,
    dead: object,
    game: object,
    method: object,
    seed: object,
    threads: object,
    /,
) -> Equity | None: ...

@final
class Search:
    def __new__(cls, layout: EquityProblem) -> Self: ...
    def has_deal(self, bits: int, /) -> bool | None: ...
    def matchups(self, paths: int, /) -> float: ...

def play_trials(draw: Draw, seed: int, chunk: int, count: int, /) -> tuple[list[float], bytes | None]: ...
def contested(layout: EquityProblem, weighted: bool, /) -> list[int]: ...

@final
class WeightedDeal(Draw):
    def __new__(cls, layout: EquityProblem, tracked: Iterable[int], weighted: bool) -> Self: ...

__pyx_capi__: dict[str, object]
