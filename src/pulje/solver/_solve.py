"""Solves postflop spots."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from inspect import signature
from typing import TYPE_CHECKING, Any

from pulje._base.arguments import bounded_list
from pulje._base.errors import OptionError, error_context, type_name
from pulje._base.terminal import Progress, ProgressBar, reporting
from pulje._base.threads import map_in_order, run_beside, usable_cpus
from pulje._cards.reading import Cards
from pulje._icm.icm import Amounts
from pulje._play.rules import Rake
from pulje.solver._game import SpotGame
from pulje.solver._solution import Solution
from pulje.solver._spot import Hands, Locks, PostflopSpot, Sizes

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_SPOTS = 100_000
_FIRST_CHECK = 20  # iterations
_SMALL = 1 << 26  # bytes, which are not worth asking the system about
_CELLS_PER_THREAD = 50_000  # a smaller share is done before its thread has started
_CELLS_PER_REPORT = 10**8  # about a tenth of a second
_STEPS = 1000  # of the progress


def _threads(game: SpotGame) -> int:
    useful = min(game.compiled.most_threads, int(game.compiled.cells // _CELLS_PER_THREAD))
    return 1 if useful < 2 else min(useful, game.spot.threads or usable_cpus())


def _check_memory(needed: int) -> None:
    if needed > _SMALL:
        from psutil import virtual_memory

        if needed > (free := virtual_memory().available):
            raise OptionError(
                f"the tree needs {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free; "
                "give fewer sizes, narrower ranges, or max_raises"
            )


def _iterate(solution: Solution, report: Progress | None) -> None:
    """Measuring costs nearly an iteration, so it waits until the target could be near."""
    game, spot = solution._game, solution._game.spot
    value, due, expected, shown = game.compiled.value, _FIRST_CHECK, 5.0 * _FIRST_CHECK, 0
    at_once = int(_CELLS_PER_REPORT // (game.compiled.cells + 1)) + 1 if report else spot.iterations
    while True:
        while count := min(at_once, min(due, spot.iterations) - solution.iterations):
            game.compiled.train(count)
            solution.iterations += count
            if report:
                share = solution.iterations / min(expected, spot.iterations)
                report(shown := max(shown, min(int(_STEPS * share), _STEPS - 1)), _STEPS)
        ev = [0.0, 0.0] if game.is_zero_sum else [value(0, False), value(1, False)]
        solution.exploitability = max(value(0, True) + value(1, True) - sum(ev), 0) / 2 / game.pot_value
        if solution.converged or solution.iterations == spot.iterations:
            break
        if isinstance(report, ProgressBar):
            report.note = f"exploitability {solution.exploitability:.2%} of the pot"
        # It falls about as the iterations to the power of 1.6, and seldom faster than to the power of 2.
        excess = solution.exploitability / max(spot.target, 1e-9)
        due, expected = due + max(1 + due // 25, int(due * min(excess**0.5 - 1, 2))), due * excess**0.625
    if game.is_zero_sum:
        ev = [first := value(0, False), -first]
    first, second = (game.middle[player] + ev[player] * game.worth / game.pot_value for player in (0, 1))
    solution.ev = first, second


def untrained(spot: PostflopSpot) -> Solution:
    """It has its tree, so paths can be checked."""
    game = SpotGame(spot)
    _check_memory(game.compiled.memory(_threads(game)))
    return Solution(game)


def train(solution: Solution, report: Progress | None) -> Solution:
    threads, compiled = _threads(solution._game), solution._game.compiled
    compiled.start(threads > 1)
    run_beside(lambda: _iterate(solution, report), compiled.serve, threads - 1, compiled.stop)
    compiled.finish()
    if report:
        report(_STEPS, _STEPS)
    return solution


def _solve(spot: PostflopSpot) -> Solution:
    return train(untrained(spot), None)


def _warn_if_short(solution: Solution, place: str = "") -> None:
    if not solution.converged:
        reached = f"{solution.exploitability:.3%} of the pot after {solution.iterations:,} iterations"
        message = f"{place}the solve stopped short of its target, at an exploitability of {reached}"
        warnings.warn(message, RuntimeWarning, stacklevel=3)


def solve(
    players: Iterable[Hands],
    board: Cards,
    *,
    pot: int,
    stack: int | Iterable[int],
    bets: Sizes = (0.5, 1),
    raises: Sizes = (1,),
    all_in: bool = False,
    max_raises: int | None = None,
    rake: Rake | None = None,
    payouts: Amounts | None = None,
    others: Amounts = (),
    locks: Locks | None = None,
    target: float = 0.003,
    iterations: int = 2000,
    threads: int | None = None,
    progress: Progress | bool | None = None,
) -> Solution:
    """Solves heads-up no-limit hold'em from a flop, turn or river. The first range is out of position.

    `bets` and `raises` are fractions of the pot. It stops once the exploitability is `target` of the pot,
    and warns if `iterations` come first. The manual's page on solving explains the rest.

    Raises `RangeError`, `CardError`, `CountError`, `RulesError`, or `OptionError`, which is also for a tree
    that needs more than the free memory.
    """
    spot = PostflopSpot(locals())
    with reporting(progress) as report:
        solution = train(untrained(spot), report)
    _warn_if_short(solution)
    return solution


_SIGNATURE = signature(solve)


def read_spot(**arguments: Any) -> PostflopSpot:
    """With the defaults of `solve`."""
    _SIGNATURE.bind(**arguments)  # for its TypeError
    return PostflopSpot((solve.__kwdefaults__ or {}) | arguments)


def memory(players: Iterable[Hands], board: Cards, **options: Any) -> int:
    """The bytes that `solve` needs with the same arguments. It builds no tree. Raises as `solve` does."""
    game = SpotGame(read_spot(players=players, board=board, **options))
    return game.compiled.memory(_threads(game))


def solve_many(
    spots: Iterable[Mapping[str, Any]],
    executor: Executor | None = None,
    *,
    progress: Progress | bool | None = None,
) -> list[Solution]:
    """What `solve` returns for each spot, which is a dict of that call's arguments. `progress` counts spots.

    Raises as `solve` does, and names the spot.
    """
    tasks = []
    for number, spot in enumerate(bounded_list(spots, "spots", MAX_SPOTS)):
        with error_context(f"spot {number}"):
            if not isinstance(spot, Mapping):
                raise TypeError(f"a spot must be a dict of the arguments of solve, not {type_name(spot)}")
            threads = None if executor is None else 1  # its workers fill the CPUs
            tasks.append(read_spot(**{"threads": threads, **spot}))
    solutions = []
    with reporting(progress) as report, closing(map_in_order(_solve, tasks, executor)) as solved:
        for number in range(len(tasks)):
            with error_context(f"spot {number}"):
                solutions.append(next(solved))
            _warn_if_short(solutions[-1], f"spot {number}: ")
            if report:
                report(number + 1, len(tasks))
    return solutions
