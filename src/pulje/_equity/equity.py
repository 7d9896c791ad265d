"""`equity`, `combo_equity`, `next_cards` and `equity_many`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, Any

from pulje._base.arguments import bounded, in_order
from pulje._base.errors import CountError, OptionError, RangeError, error_context, short_repr
from pulje._base.terminal import Progress, reporting
from pulje._base.threads import map_in_order
from pulje._cards.card import DECK, Card
from pulje._cards.reading import Cards, reusable
from pulje._equity._compiled import plain_spot, small_equity
from pulje._equity.jobs import new_seed
from pulje._equity.planner import solve
from pulje._equity.players import has_two_cards
from pulje._equity.results import ComboEquity, Equity
from pulje._equity.spots import NO_DEAL, Options, Players, Spot, read_options, read_spot
from pulje._orders.specs import DescribedGame

if TYPE_CHECKING:
    from concurrent.futures import Executor


MAX_SPOTS = 10_000_000
_MOST_IN_A_TASK = 64  # a small spot takes less time than sending it does


def quick_spot(players: object, board: object, dead: object, game: object) -> Spot:
    return plain_spot(players, board, dead, game) or read_spot(players, board, dead, game)


def equity(
    players: Players,
    board: Cards | None = "",
    *,
    dead: Cards | None = "",
    game: str | DescribedGame = "holdem",
    method: str = "auto",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
) -> Equity:
    """Each player's share of the pot at the showdown. A player is cards, a range or "random".

    `method` is "auto", "exact" or "sample", and giving `trials` means sampling. `progress` is True for
    a bar on a terminal, or a function to call with the steps done and the steps in all.

    Raises `CardError`, `CountError`, `RangeError` also where no deal exists, or `OptionError` also for an
    exact job that could never finish.
    """
    plain = trials is None and progress is None
    if plain and (small := small_equity(players, board, dead, game, method, seed, threads)) is not None:
        return small
    with reporting(progress) as report:
        options = read_options(method, trials, seed, threads, report)
        return solve(quick_spot(players, board, dead, game), options)[0]


def combo_equity(
    players: Players,
    board: Cards | None = "",
    *,
    player: int = 0,
    dead: Cards | None = "",
    game: str | DescribedGame = "holdem",
    method: str = "auto",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
) -> ComboEquity:
    """Like `equity`, for each combination that one player can hold. Raises as `equity` does."""
    with reporting(progress) as report:
        options = read_options(method, trials, seed, threads, report)
        spot = quick_spot(players, board, dead, game)
        if not has_two_cards(spot.spec):
            raise OptionError(f"equity by combination is for holdem and short-deck, not {spot.spec.name}")
        overall, totals = solve(spot, options, bounded(player, "player", 0, len(spot.players) - 1))
    return totals.by_combination(overall, spot.spec.name)


def next_cards(
    players: Players,
    board: Cards,
    *,
    dead: Cards | None = "",
    game: str | DescribedGame = "holdem",
    method: str = "auto",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
) -> dict[Card, Equity]:
    """What `equity` gives after each card that can come on a flop or a turn, from the highest card down.

    `progress` counts cards. Raises as `equity` does, and `CountError` for another board.
    """
    options = read_options(method, trials, new_seed() if seed is None else seed, threads, None)
    spot = read_spot(players, board, dead, game)
    if len(spot.board) not in (3, 4):
        raise CountError(f"a next card comes to a board of 3 or 4 cards, got {len(spot.board)}")
    results, live = {}, spot.live[::-1]
    with reporting(progress) as report:
        for done, card in enumerate(live, 1):
            try:
                results[DECK[card]] = solve(spot.after(card), options)[0]
            except RangeError as error:
                if str(error) != NO_DEAL:  # else some player is sure to hold the card
                    raise
            if report is not None:
                report(done, len(live))
    if not results:
        raise RangeError(NO_DEAL)
    return results


def _read(number: int, spot: object, defaults: dict[str, object]) -> tuple[int, Spot, Options]:
    with error_context(f"spot {number}"):
        if not isinstance(spot, Mapping):
            spot = {"players": spot}
        for name in spot:
            if name != "players" and name not in defaults:
                raise OptionError(
                    f"unknown key {short_repr(name)}; choose from players, {', '.join(defaults)}"
                )
        if "players" not in spot:
            raise OptionError("the key 'players' is missing")
        given = {**defaults, **spot}
        options = read_options(given["method"], given["trials"], given["seed"], given["threads"], None)
        if options.seed is None:  # here, for an executor may run equal tasks only once
            options = options._replace(seed=new_seed())
        return number, quick_spot(given["players"], given["board"], given["dead"], given["game"]), options


def _solve_all(spots: list[tuple[int, Spot, Options]]) -> list[Equity]:
    results = []
    for number, spot, options in spots:
        with error_context(f"spot {number}"):
            results.append(solve(spot, options)[0])
    return results


def equity_many(
    spots: Iterable[Any],
    *,
    executor: Executor | None = None,
    board: Cards | None = "",
    dead: Cards | None = "",
    game: str | DescribedGame = "holdem",
    method: str = "auto",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
) -> list[Equity]:
    """What `equity` gives for each spot: a list of players, or a dict of that call's arguments.

    The other arguments are the defaults for every spot. `progress` counts spots.

    Raises as `equity` does, and names the spot.
    """
    read_options(method, trials, seed, threads, None)
    if isinstance(spots, str | Mapping):
        raise TypeError("spots must be a list of spots")
    given = list(islice(in_order(spots, "spots must be a list of spots"), MAX_SPOTS + 1))
    if len(given) > MAX_SPOTS:
        raise CountError(f"one call takes {MAX_SPOTS:,} spots at most")
    defaults: dict[str, object] = {
        "board": None if board is None else reusable(board),
        "dead": None if dead is None else reusable(dead),
        "game": game,
        "method": method,
        "trials": trials,
        "seed": seed,
        "threads": 1 if executor is not None and threads is None else threads,  # its workers fill the CPUs
    }
    size = 1 if executor is None else min(1 + len(given) // 256, _MOST_IN_A_TASK)
    tasks = (
        [_read(number, given[number], defaults) for number in range(start, min(start + size, len(given)))]
        for start in range(0, len(given), size)
    )
    results: list[Equity] = []
    with reporting(progress) as report, closing(map_in_order(_solve_all, tasks, executor)) as answers:
        for answer in answers:
            results += answer
            if report is not None:
                report(len(results), len(given))
    return results
