"""`solver.push_fold`: the search for an equilibrium, and its result."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import comb, sqrt
from random import Random
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from pulje._base.arguments import bounded, bounded_list, check_seed
from pulje._base.errors import OptionError
from pulje._base.markup import block, table, tag
from pulje._base.pickling import PickledByName
from pulje._base.terminal import Progress, reporting
from pulje._base.threads import check_threads, run_chunks
from pulje._equity.jobs import new_seed
from pulje._icm.icm import Amounts
from pulje._play.positions import position_names
from pulje._play.rules import Rules
from pulje._ranges.grid import RangeGrid
from pulje._ranges.range import Range
from pulje.solver._compiled import PushSampler, count_matchups
from pulje.solver._push_game import MAX_CHOSEN, MAX_SEATS, STARTING_HANDS, PushGame

Choice: TypeAlias = tuple[int, tuple[int, ...]]  # a seat, and those that are in before it
_SHARES = np.array([len(keys) / 1326 for keys in STARTING_HANDS.values()])
_EXACT_ITERATIONS, _ITERATIONS, _BOARDS = 800, 160, 256  # and the boards in a chunk of an iteration
_MEASURES, _MEASURE_BOARDS = 80, 1024  # the chunks that measure the result, and the boards of each
_DEALS = (3, 1, 0.25)  # on each board, for a choice after none, one and more players have gone in
_TREMBLE = 1e-6  # the chance given to an action that no hand takes, so that there is an answer to it


class PushSearch:
    """CFR, exact for two seats and else sampled. Arrays go by choice and starting hand, or by position."""

    def __init__(self, game: PushGame, seed: int, threads: int | None) -> None:
        self.game, self.random, self.threads, self.exact = game, Random(seed), threads, game.seats == 2
        self.nodes = np.array(list(game.choices), np.int64)
        self.positions = np.array([node.bit_length() - 1 for node in game.choices], np.int64)
        self.deals = np.array([_DEALS[min(len(live), 2)] for _, live in game.choices.values()], float)
        if self.exact:
            results = count_matchups(threads) / (comb(48, 5) * comb(50, 2))
            self.stolen, self.folded = game.payoffs[game.first_outcome[1:3]]
            called = game.payoffs[game.first_outcome[3] :][:3] - self.stolen
            self.meets, self.called = results.sum(axis=0), np.einsum("rab,rp->pab", results, called)

    def _count(self, chances: Any) -> Any:
        """The first player acts at node 1, and the second at node 3. `@` would start threads."""
        pushed, rows = chances[3] * _SHARES, self.nodes // 2
        pushing = np.einsum("pab,b->pa", self.called, chances[7]) + (self.stolen - self.folded)[:, None]
        gains = np.array([pushing[0], np.einsum("a,ab", pushed, self.called[1]) / _SHARES])
        reach = np.array([np.ones(len(_SHARES)), np.einsum("ba,a", self.meets, chances[3])])
        return gains[None, rows], reach[None, rows], (self.folded + (pushing * pushed).sum(axis=1))[None]

    def _estimate(self, strategy: Any, chunks: int, boards: int) -> Any:
        """By chunk: going in's gain times the chance of getting there, that chance, and the payoffs."""
        game, threads, found = self.game, self.threads, list[Any]()
        chances = np.zeros((2 << game.seats, len(_SHARES)))  # by node, of the action that leads to it
        chances[game.nodes] = 1
        for step, taken in ((1 << self.positions, 1 - strategy), (2 << self.positions, strategy)):
            chances[self.nodes + step] = np.where(taken.any(axis=1, keepdims=True), taken, _TREMBLE)
        if self.exact:
            return self._count(chances)
        narrow, seeds = chances.astype(np.float32), [self.random.getrandbits(64) for _ in range(chunks)]
        job = boards, self.nodes, self.positions, self.deals
        run_chunks(lambda n: PushSampler(game, narrow, seeds[n]).sample(*job), chunks, threads, found.append)
        sums, payoffs = map(np.array, zip(*found, strict=True))
        unblocked = comb(49 - 2 * game.seats, 2) / comb(52, 2)  # a hand, by the board and the others
        means = sums / (boards * unblocked * self.deals)[:, None, None]
        return means[:, :, 0], means[:, :, 1], payoffs

    def _measure(self, average: Any, effort: int) -> None:
        coarse = np.where(abs(average - 0.5) < 0.3, average.round(1), average.round())  # finer is noise
        self.strategy = average.round(2) if self.exact else coarse
        gains, reach, payoffs = self._estimate(self.strategy, _MEASURES, effort * _MEASURE_BOARDS)
        self.gains, self.reach, root = gains.mean(axis=0), reach.mean(axis=0), sqrt(len(gains) - 1 or 1)
        # A response that is picked and scored on the same deals looks too good, which errs on the safe side.
        by_choice = (((self.gains > 0) - self.strategy) * gains * _SHARES).sum(axis=2)
        won = np.array([np.bincount(self.positions, row, self.game.seats) for row in by_choice])
        self.bound = won.mean(axis=0) + 3 * won.std(axis=0) / root
        self.payoffs, self.stderr = payoffs.mean(axis=0), payoffs.std(axis=0) / root

    def run(self, report: Progress) -> None:
        """Later iterations have more deals and more weight. If it misses its aim, it runs twice as many."""
        game, planned = self.game, _EXACT_ITERATIONS if self.exact else _ITERATIONS
        aim = [0.01 * game.rules._smallest_bet * game.worth[seat] / game.stacks[seat] for seat in game.order]
        current = np.full((len(self.nodes), len(_SHARES)), 0.5)
        average, regrets, steps = current.copy(), np.zeros((2, *current.shape)), 3 * planned**2 // 2
        for iteration in range(1, 2 * planned + 1):
            gains = self._estimate(current, 1 + iteration // 28, _BOARDS)[0].mean(axis=0) * iteration**2
            average += (current - average) * 4 / (iteration + 3)
            latest = np.array([-current * gains, (1 - current) * gains])  # of folding, and of going in
            # Predictive CFR+ is far quicker, but it would chase the noise of a sample.
            regrets = np.maximum(regrets + latest, 0) if self.exact else regrets + latest
            fold, push = np.maximum(regrets + latest * self.exact, 0)
            np.divide(push, fold + push, out=current, where=fold + push > 0)
            report(min(iteration**2, steps - 1), steps)
            if iteration % planned == 0:
                self._measure(average, (iteration // planned) ** 2)
                if (self.bound <= aim).all():
                    break
        report(steps, steps)


@dataclass(frozen=True, kw_only=True)
class PushFold(PickledByName):
    """Who goes all-in with what. `order` has the seats in the order of action, and other tuples go by seat.

    `values` are final chips or prizes. `exploitability` includes a margin for its sampling error.
    """

    __module__ = "pulje.solver"
    rules: Rules
    stacks: tuple[int, ...]
    order: tuple[int, ...]
    values: tuple[float, ...]
    stderr: tuple[float, ...]
    exploitability: tuple[float, ...]
    seed: int | None  # None where nothing was sampled
    _strategy: dict[Choice, dict[str, float]] = field(repr=False, hash=False)
    _gains: dict[Choice, dict[str, float]] = field(repr=False, hash=False)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Each `(seat, all_in)` that has a range. `all_in` leaves out the seats that never have a choice."""
        return tuple(self._strategy)

    def _choice(self, seat: SupportsIndex, all_in: Iterable[SupportsIndex]) -> Choice:
        listed, choosing = [seat, *bounded_list(all_in, "all_in", MAX_SEATS)], dict(self.choices)
        own, *given = (bounded(number, "a seat", 0, len(self.order) - 1) for number in listed)
        if late := set(given).intersection(self.order[self.order.index(own) :]):
            raise OptionError(f"seat {min(late)} does not act before seat {own}; the order is {self.order}")
        chosen = tuple(other for other in self.order if other in given and other in choosing)
        if (own, chosen) not in self._strategy:
            cause = "it is all-in already, or has nothing to call"
            cause = "after three go in, the rest fold" if len(chosen) >= MAX_CHOSEN else cause
            raise OptionError(f"seat {own} has no choice: {cause}")
        return own, chosen

    def range(self, seat: SupportsIndex, all_in: Iterable[SupportsIndex] = ()) -> Range:
        """The hands that go in, when of the earlier seats just those are in. Raises `OptionError`."""
        return Range(self._strategy[self._choice(seat, all_in)])

    def gain(self, seat: SupportsIndex, all_in: Iterable[SupportsIndex] = ()) -> dict[str, float]:
        """What going in wins over folding there, by starting hand. Raises `OptionError`."""
        return dict(self._gains[self._choice(seat, all_in)])

    def _title(self, choice: Choice, names: list[str]) -> str:
        action = f"calls {' and '.join(names[seat] for seat in choice[1])} with" if choice[1] else "shoves"
        return f"{names[choice[0]]} {action} {self.range(*choice).to_array().mean():.1%}"

    def _drawn(self, names: list[str]) -> dict[str, Choice]:
        """By title. With more than three seats, only the shoves."""
        return {self._title(one, names): one for one in self.choices if len(names) <= 3 or not one[1]}

    def _grid(self, choice: Choice) -> RangeGrid:
        shares = self.range(*choice).to_array()
        actions = {"fold": (1 - shares).tolist(), "call" if choice[1] else "all-in": shares.tolist()}
        return RangeGrid([1.0] * len(shares), actions)

    def _repr_html_(self) -> str:
        names = position_names(len(self.order))
        seats = ([n, names[n], f"{self.stacks[n]:,}", f"{self.values[n]:,.2f}"] for n in self.order)
        grids = (self._grid(choice).html(title) for title, choice in self._drawn(names).items())
        ranges = ([self._title(choice, names), self.range(*choice)] for choice in self.choices)
        return block(
            table(["Seat", "Position", "Stack", "Value"], seats, "><>>"),
            tag("div", *grids, style="display:flex;flex-wrap:wrap;gap:8px 24px"),
            tag("details", tag("summary", "Every range"), table([], ranges)),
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

    With `payouts` it is by ICM, `others` are the stacks at other tables, and `bounties` go by seat.
    Raises `RulesError`, `CountError` or `OptionError`.
    """
    seed, threads = new_seed() if seed is None else check_seed(seed), check_threads(threads)
    with reporting(progress) as report:
        game = PushGame(rules, stacks, payouts, others, bounties)
        search = PushSearch(game, seed, threads)
        search.run(report or (lambda done, total: None))
    strategy, gains, choosing = {}, {}, dict(game.choices.values())
    rows = [*zip(game.choices.values(), search.strategy, search.gains, search.reach, strict=True)][::-1]
    for (seat, live), *row in sorted(rows, key=lambda row: (game.order.index(row[0][0]), len(row[0][1]))):
        choice = seat, tuple(other for other in live if other in choosing)
        hands = list(zip(STARTING_HANDS, *(figures.tolist() for figures in row), strict=True))[::-1]
        strategy[choice] = {hand: share for hand, share, _, _ in hands if share}
        gains[choice] = {hand: gain / reach for hand, _, gain, reach in hands if reach}

    def by_seat(figures: Any) -> tuple[float, ...]:
        return tuple(float(figures[game.order.index(seat)]) for seat in range(game.seats))

    return PushFold(
        rules=rules,
        stacks=game.stacks,
        order=game.order,
        values=tuple(map(sum, zip(game.worth, by_seat(search.payoffs), strict=True))),
        stderr=by_seat(search.stderr),
        exploitability=by_seat(search.bound),
        seed=None if search.exact else seed,
        _strategy=strategy,
        _gains=gains,
    )
