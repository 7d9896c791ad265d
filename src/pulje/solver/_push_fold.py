"""`solver.push_fold` and its result."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import SupportsIndex, TypeAlias

from pulje._base.arguments import bounded, bounded_list, check_seed
from pulje._base.errors import OptionError
from pulje._base.markup import block, table, tag
from pulje._base.pickling import PickledByName
from pulje._base.terminal import Progress, reporting
from pulje._base.threads import check_threads
from pulje._equity.jobs import new_seed
from pulje._icm.icm import Amounts
from pulje._play.positions import position_names
from pulje._play.rules import Rules
from pulje._ranges.grid import RangeGrid
from pulje._ranges.range import Range
from pulje.solver._push_game import COMBINATIONS_BY_NAME, MAX_CHOSEN, MAX_SEATS, PushGame
from pulje.solver._push_search import SampledSearch, Solution, solve_heads_up

Choice: TypeAlias = tuple[int, tuple[int, ...]]  # a seat, and those that are in before it

_TOLERANCE = 0.01  # big blinds
_SECOND_EFFORT = 4  # times the deals of the first search
_STEPS = 1000  # of progress
_FEW_CHOICES = 6  # of which a notebook draws all


@dataclass(frozen=True, kw_only=True)
class PushFold(PickledByName):
    """Who goes all-in with what. `order` has the seats in the order of action, and other tuples go by seat.

    `values` are expected final chips, or with payouts prizes, and `stderr` is their sampling error.
    `exploitability` is the most that a seat could gain alone, with a margin for sampling error.
    """

    __module__ = "pulje.solver"
    rules: Rules
    stacks: tuple[int, ...]
    order: tuple[int, ...]
    values: tuple[float, ...]
    stderr: tuple[float, ...]
    exploitability: tuple[float, ...]
    seed: int | None  # None where nothing was sampled
    # By starting hand: the chance of going in, unless it is 0, and what that gains.
    _strategy: dict[Choice, dict[str, float]] = field(repr=False, hash=False)
    _gains: dict[Choice, dict[str, float]] = field(repr=False, hash=False)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Each `(seat, all_in)` that has a range. `all_in` leaves out the seats that never have a choice."""
        return tuple(self._strategy)

    def _choice(self, seat: SupportsIndex, all_in: Iterable[SupportsIndex]) -> Choice:
        last, choosing = len(self.stacks) - 1, {seat for seat, _ in self._strategy}
        seat = bounded(seat, "seat", 0, last)
        given = {bounded(n, "a seat in all_in", 0, last) for n in bounded_list(all_in, "all_in", MAX_SEATS)}
        earlier = self.order[: self.order.index(seat)]
        if late := given.difference(earlier):
            raise OptionError(f"seat {min(late)} does not act before seat {seat}; the order is {self.order}")
        chosen = tuple(other for other in earlier if other in given & choosing)
        if (seat, chosen) in self._strategy:
            return seat, chosen
        if seat in choosing and len(chosen) >= MAX_CHOSEN:
            raise OptionError(f"seat {seat} has no choice: once {MAX_CHOSEN} have gone in, the rest fold")
        raise OptionError(f"seat {seat} has no choice: it is all-in already, or has nothing to call")

    def range(self, seat: SupportsIndex, all_in: Iterable[SupportsIndex] = ()) -> Range:
        """The hands that go in, when those earlier seats are in and the other earlier ones have folded.

        Raises `OptionError` where the seat has no choice.
        """
        return Range(self._strategy[self._choice(seat, all_in)])

    def gain(self, seat: SupportsIndex, all_in: Iterable[SupportsIndex] = ()) -> dict[str, float]:
        """What going in wins over folding there, for each starting hand that can get there.

        Raises `OptionError` where the seat has no choice.
        """
        return dict(self._gains[self._choice(seat, all_in)])

    def _grid(self, choice: Choice) -> RangeGrid:
        shares = self.range(*choice).to_array()
        actions = {"fold": (1 - shares).tolist(), "call" if choice[1] else "all-in": shares.tolist()}
        return RangeGrid([1.0] * len(shares), actions)

    def _share(self, choice: Choice) -> float:
        return float(self.range(*choice).to_array().mean())

    def _main_choices(self) -> list[Choice]:
        """Those worth a grid: all at a small table, and else the shoves."""
        return [choice for choice in self.choices if len(self.choices) <= _FEW_CHOICES or not choice[1]]

    def _title(self, choice: Choice, names: list[str]) -> str:
        seat, all_in = choice
        action = f"calls {' and '.join(names[other] for other in all_in)} with" if all_in else "shoves"
        return f"{names[seat]} {action} {self._share(choice):.1%}"

    def _repr_html_(self) -> str:
        names = position_names(len(self.stacks))
        shovers = [seat for seat in self.order if any(all_in == (seat,) for _, all_in in self.choices)]
        heading = ["Seat", "Position", "Stack", "Value", "Shoves", *(f"Calls {names[s]}" for s in shovers)]
        rows = []
        for seat in self.order:
            choices: list[Choice] = [(seat, ()), *((seat, (shover,)) for shover in shovers)]
            shares = [f"{self._share(choice):.1%}" if choice in self._strategy else "" for choice in choices]
            rows.append([seat, names[seat], f"{self.stacks[seat]:,}", f"{self.values[seat]:,.2f}", *shares])
        grids = (self._grid(choice).html(self._title(choice, names)) for choice in self._main_choices())
        side_by_side = tag("div", *grids, style="display:flex;flex-wrap:wrap;gap:8px 24px")
        return block(table(heading, rows, "><" + ">" * len(heading)), side_by_side)


def _search(
    game: PushGame, seed: int, threads: int | None, stage: Callable[[float, float], Callable[[float], object]]
) -> Solution:
    search = SampledSearch(game, seed, threads)
    # By position, what a player may be left to gain.
    allowed = [_TOLERANCE * game.big_blind * game.starting_worth[s] / game.stacks[s] for s in game.order]
    solution = search.measure(search.train(1, stage(0.05, 0.65)), 1, stage(0.65, 0.9))
    if (solution.exploitability <= allowed).all():
        return solution
    return search.measure(search.train(_SECOND_EFFORT, stage(0.9, 0.97)), _SECOND_EFFORT, stage(0.97, 0.999))


def _result(game: PushGame, solution: Solution, seed: int | None) -> PushFold:
    def by_seat(by_position: list[float]) -> tuple[float, ...]:
        return tuple(by_position[game.order.index(seat)] for seat in range(game.seats))

    strategy, gains = {}, {}
    for choice, row in game.rows_by_choice().items():
        shares, reaches = solution.strategy[row].tolist(), solution.reach[row].tolist()
        strategy[choice] = {
            hand: share for hand, share in zip(COMBINATIONS_BY_NAME, shares, strict=True) if share
        }
        won = zip(COMBINATIONS_BY_NAME, solution.gains[row].tolist(), reaches, strict=True)
        gains[choice] = {hand: gain / reach for hand, gain, reach in won if reach}
    changes = by_seat(solution.payoffs.tolist())
    return PushFold(
        rules=game.rules,
        stacks=game.stacks,
        order=tuple(game.order),
        values=tuple(worth + change for worth, change in zip(game.starting_worth, changes, strict=True)),
        stderr=by_seat(solution.stderr.tolist()),
        exploitability=by_seat(solution.exploitability.tolist()),
        seed=seed,
        _strategy=strategy,
        _gains=gains,
    )


def push_fold(
    rules: Rules,
    stacks: Iterable[SupportsIndex],
    *,
    payouts: Amounts | None = None,
    others: Amounts = (),
    bounties: Amounts | None = None,
    seed: SupportsIndex | None = None,
    threads: int | None = None,
    progress: Progress | bool | None = None,
) -> PushFold:
    """The equilibrium of no-limit hold'em for 2 to 9 seats, where each player in turn goes all-in or folds.

    It is for chips, or with `payouts` for prizes by ICM. `others` are then the stacks at other tables, and
    `bounties`, by seat, go to whoever knocks that seat out. More than two seats are sampled.

    Raises `RulesError`, `CountError` or `OptionError`.
    """
    game = PushGame(rules, stacks, payouts, others, bounties)
    seed, threads = new_seed() if seed is None else check_seed(seed), check_threads(threads)
    with reporting(progress) as report:

        def stage(start: float, end: float) -> Callable[[float], object]:
            return lambda done: report and report(round(_STEPS * (start + (end - start) * done)), _STEPS)

        game.settle_ends(stage(0, 0.05))
        solution = solve_heads_up(game, threads) if game.seats == 2 else _search(game, seed, threads, stage)
        stage(0, 1)(1)
    return _result(game, solution, None if game.seats == 2 else seed)
