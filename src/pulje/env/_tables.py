"""Many tables, stepped together."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

from numpy.typing import ArrayLike

from pulje._base.arguments import bounded
from pulje._base.errors import CountError
from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje._base.threads import check_threads
from pulje._play._compiled import Play
from pulje._play.arguments import PotFraction
from pulje._play.rules import Rules
from pulje.env._arguments import MAX_TABLES, check_game, read_all_stacks, streams_from
from pulje.env._compiled import Stepper
from pulje.env._state import State
from pulje.env._storing import loaded, saved


class Tables:
    """`count` tables of one game, as arrays. `stacks` has the shape (seats,) or (count, seats).

    Action 0 folds and 1 checks or calls. Then comes a raise for each of `raises`, which are rising
    fractions of the pot, and last the largest raise.

    Raises `RulesError` for a draw game, `runs="ask"` and stacks, `CountError` for sizes, and `OptionError`
    for `raises`, `seed` and `threads`.
    """

    __module__ = "pulje.env"

    def __init__(
        self,
        rules: Rules,
        stacks: ArrayLike,
        count: SupportsIndex,
        *,
        raises: Iterable[PotFraction] = (0.5, 1),
        seed: SupportsIndex | None = None,
        threads: int | None = None,
    ) -> None:
        rules, count = check_game(rules), bounded(count, "count", 1, MAX_TABLES, CountError)
        threads = check_threads(threads)
        hall = Stepper(rules, read_all_stacks(stacks, count), raises, streams_from(seed, count))
        hall.deal(threads)
        self._hall, self._threads, self._seeded = hall, threads, seed is not None

    @property
    def layout(self) -> dict[str, slice]:
        """The columns of each feature in an observation."""
        return dict(self._hall.layout)

    @property
    def state(self) -> State:
        """What the last `reset` or `step` gave, or the tables as they were made or loaded."""
        return self._hall.state

    def reset(self, *, out: State | None = None) -> State:
        """Deals a new play at every table. Without a seed, copies of the tables get cards of their own.

        `out` is as in `step`.
        """
        streams = None if self._seeded else streams_from(None, self._hall.count)
        return self._hall.alone(self._hall.deal, self._threads, out, streams)

    def step(self, actions: ArrayLike, *, totals: ArrayLike | None = None, out: State | None = None) -> State:
        """Takes an action at each table. A table whose play ends is dealt a new one.

        Where the action is a raise and the table's entry in `totals` is above 0, the raise is to that total.
        The state has new arrays, unless `out` is an earlier one to fill, which is quicker.

        Raises `IllegalAction`, `CountError`, or `OptionError` for `out`, and has then changed no table.
        """
        return self._hall.alone(self._hall.step, actions, totals, self._threads, out)

    def play(self, i: SupportsIndex) -> Play:
        """An independent `Play`, as table `i` stands, with the same cards to come. Raises `OptionError`."""
        return self._hall.alone(self._hall.play, bounded(i, "the table", 0, self._hall.count - 1))

    def __getstate__(self) -> tuple[int, dict[str, Any], int | None]:
        return PICKLE_VERSION, self._hall.alone(saved, self._hall, self._seeded), self._threads

    def __setstate__(self, state: Any) -> None:
        fields, threads = pickled_state(state, Tables, 2)
        (self._hall, self._seeded), self._threads = loaded(Stepper, fields, Tables), check_threads(threads)

    def __repr__(self) -> str:
        hall = self._hall
        return f"<{hall.count:,} Tables of {hall.rules.betting} {hall.rules._spec.name}, {hall.seats} seats>"
