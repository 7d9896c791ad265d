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

@disjoint_base
class Arena: ...

@final
class EquityProblem(Arena):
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

@disjoint_base
class HeadsUp(Arena):
    def figures(self, whole: bool, /) -> tuple[list[float], bytes | None]: ...

@final
class Matchups(HeadsUp):
    def count(self, chunk: int, chunks: int, /) -> None: ...

@final
class RunoutSweep(HeadsUp):
    def count(self, chunk: int, chunks: int, /) -> None: ...

def heads_up_of(problem: EquityProblem, /) -> Matchups | RunoutSweep: ...

@final
class Enumeration(Arena):
    def __new__(cls, problem: EquityProblem) -> Self: ...
    tuples: Final[int]
    corrections: Final[int]
    def count(self, start: int, stop: int, whole: bool, /) -> tuple[list[float], bytes | None]: ...

def exact_equity(figures: list[float], weight_exponent: int | None) -> Equity: ...
def count_small(problem: EquityProblem) -> tuple[list[float], bytes | None] | None: ...

@disjoint_base
class Sampler(Arena):
    def __new__(cls, problem: EquityProblem, *rest: object) -> Self: ...
    impossible: Final[bool]
    def rate(self, most: int, /) -> float: ...

MOST_LISTED: int

@final
class OmahaSampler(Sampler):
    def __new__(cls, problem: EquityProblem, plans: Iterable[tuple[object, ...]]) -> Self: ...

def find_cores(sets: list[HandSet], /) -> tuple[list[int], list[HandSet]]: ...
def list_range(problem: EquityProblem, number: int, sets: dict[float, HandSet], grouped: bool, /) -> None: ...

@final
class OmahaSweep(Arena):
    def __new__(cls, problem: EquityProblem) -> Self: ...
    runouts: Final[int]
    def count(self, start: int, stop: int, whole: bool, /) -> tuple[list[float], bytes | None]: ...

def stud_share(problem: EquityProblem, /) -> float: ...
def plain_spot(players: object, board: object, dead: object, game: object, /) -> Spot | None: ...
def small_equity(
    players: object, board: object, dead: object, game: object, method: object, seed: object, threads: object
) -> Equity | None: ...

@final
class DealSearch(Arena):
    def __new__(cls, problem: EquityProblem) -> Self: ...
    def has_deal(self, bits: int, /) -> bool | None: ...
    def matchups(self, paths: int, /) -> float: ...

def play_trials(draw: Sampler, seed: int, chunk: int, count: int, /) -> tuple[list[float], bytes | None]: ...
def contested(problem: EquityProblem, weighted: bool, /) -> list[int]: ...

@final
class TwoCardSampler(Sampler):
    def __new__(cls, problem: EquityProblem, tracked: Iterable[int], weighted: bool) -> Self: ...

__pyx_capi__: dict[str, object]
