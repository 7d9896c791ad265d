"""Many tables, stepped together."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from pulje._base.arguments import bounded
from pulje._base.errors import CountError
from pulje._base.pickling import PICKLE_VERSION, damaged, pickled_state
from pulje._base.threads import check_threads
from pulje._play._compiled import Play
from pulje._play.inputs import PotFraction
from pulje._play.rules import Rules
from pulje.env._compiled import SingleTable, Stepper, TableBatch
from pulje.env._inputs import MAX_TABLES, check_game, read_all_stacks, streams_from
from pulje.env._state import State

AnyBatch = TypeVar("AnyBatch", Stepper, SingleTable)


class Tables:
    """`count` tables of one game, as arrays. `stacks` has the shape (seats,) or (count, seats).

    Action 0 folds and 1 checks or calls. Then comes a raise for each of `raises`, which are rising
    fractions of the pot, and last the largest raise. The last `history` actions join the observation.

    Raises `RulesError` for a draw game, `runs="ask"` and stacks, `CountError` for sizes, and `OptionError`
    for `raises`, `history`, `seed` and `threads`.
    """

    __module__ = "pulje.env"

    def __init__(
        self,
        rules: Rules,
        stacks: ArrayLike,
        count: SupportsIndex,
        *,
        raises: Iterable[PotFraction] = (0.5, 1),
        history: SupportsIndex = 0,
        seed: SupportsIndex | None = None,
        threads: int | None = None,
    ) -> None:
        rules, count = check_game(rules), bounded(count, "count", 1, MAX_TABLES, CountError)
        threads = check_threads(threads)
        batch = Stepper(rules, read_all_stacks(stacks, count), raises, streams_from(seed, count), history)
        batch.deal(threads)
        self._batch, self._threads, self._seeded = batch, threads, seed is not None

    @property
    def layout(self) -> dict[str, slice]:
        """The columns of each feature in an observation."""
        return dict(self._batch.layout)

    @property
    def state(self) -> State:
        """What the last `reset` or `step` gave, or the tables as they were made or loaded."""
        return self._batch.state

    def reset(
        self, *, seed: SupportsIndex | None = None, stacks: ArrayLike | None = None, out: State | None = None
    ) -> State:
        """Deals a new play at every table. If no seed was ever given, copies get cards of their own.

        `seed` and `stacks` replace the tables' own, and raise as those do. `out` is as in `step`.
        """
        batch = self._batch
        streams = None if self._seeded and seed is None else streams_from(seed, batch.count)
        if stacks is not None:
            stacks = read_all_stacks(stacks, batch.count)
            if stacks.shape[1] != batch.seats:
                raise CountError(f"stacks must be for {batch.seats} seats, got {stacks.shape[1]}")
            TableBatch(batch.rules, stacks, (), streams_from(0, len(stacks)))  # a trial, which checks them
        state = batch.locked(batch.deal, self._threads, out, streams, stacks)
        self._seeded |= seed is not None
        return state

    def step(
        self,
        actions: ArrayLike,
        *,
        totals: ArrayLike | None = None,
        where: ArrayLike | None = None,
        out: State | None = None,
    ) -> State:
        """Takes an action at each table. A table whose play ends is dealt a new one.

        Where the action is a raise and the table's entry in `totals` is above 0, the raise is to that total.
        With `where`, a bool for each table, the others stand still.
        The state has new arrays, unless `out` is an earlier one to fill, which is quicker.

        Raises `IllegalAction`, `CountError`, or `OptionError` for `out`, and has then changed no table.
        """
        return self._batch.locked(self._batch.step, actions, totals, where, self._threads, out)

    def play(self, i: SupportsIndex) -> Play:
        """An independent `Play`, as table `i` stands, with the same cards to come. Raises `OptionError`."""
        return self._batch.locked(self._batch.play, bounded(i, "the table", 0, self._batch.count - 1))

    def __getstate__(self) -> tuple[int, dict[str, Any], int | None]:
        return PICKLE_VERSION, self._batch.locked(self._batch.save, self._seeded), self._threads

    def __setstate__(self, state: Any) -> None:
        fields, threads = pickled_state(state, Tables, 2)
        self._threads = check_threads(threads)
        self._batch, self._seeded = load_batch(Stepper, fields, Tables)

    def __repr__(self) -> str:
        batch, rules = self._batch, self._batch.rules
        return f"<{batch.count:,} Tables of {rules.betting} {rules._spec.name}, {batch.seats} seats>"


def load_batch(kind: type[AnyBatch], fields: Any, owner: type) -> tuple[AnyBatch, bool]:
    """Also whether it was seeded. Release 0.2 did not say, and what it stored keeps all its deals."""
    try:
        stacks = np.frombuffer(fields["stacks"], "<i8").astype(np.int64).reshape(-1, fields["seats"])
        raises = [Fraction(*ratio) for ratio in fields["raises"]]
        batch = kind(fields["rules"], stacks, raises, fields["streams"], fields.get("history", 0))
        batch.load(fields["decks"], fields["decisions"])
        batch.refresh()
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise damaged(owner) from error
    return batch, bool(fields.get("seeded", True))
