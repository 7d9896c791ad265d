"""One point in a solved tree."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import CardError, OptionError, RangeError, error_context, short_repr
from pulje._base.plots import PlotPath
from pulje._cards.card import CARDS_OF, DECK, NAMES, Card
from pulje._ranges.grid import RangeGrid
from pulje._ranges.range import Range
from pulje.solver._game import SpotGame
from pulje.solver._spot import PathLock, blocked, swapped_combos
from pulje.solver._vectors import Showdown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LEAST_UNBLOCKED = 1e-5  # of the opponent's reach; less is lost in the rounding of float32


class Node:
    """A point in a `Solution`: a player's decision, a card to come, or the end of the hand.

    `player` is 0 or 1 at a decision and else None, and `actions` are that player's choices. `path` has the
    steps from the root, `board` the cards so far, and `pot` all the chips that are in, bets included.
    """

    __module__ = "pulje.solver"

    def __init__(self, solution: Any, parent: Node | None = None, step: object = None) -> None:
        self._solution, self._parent = solution, parent
        self._game: SpotGame = solution._game
        self.path: tuple[str, ...] = ()
        self.board: tuple[Card, ...] = tuple(DECK[card] for card in self._game.spot.board)
        self._index, self._depth, self._board_index, self._swap = 0, 0, 0, bytes(range(52))
        if parent is not None:
            self._follow(parent, step)
        self.player: int | None
        self.actions: tuple[str, ...]
        self.player, deals, self._paid, self.actions, self._child = self._game.betting.describe(self._index)
        self.done = self.player is None and not deals
        self.pot = self._game.spot.pot + sum(self._paid)

    def _follow(self, parent: Node, step: Any) -> None:
        self.board, self._depth, self._index = parent.board, parent._depth, parent._child
        self._board_index, self._swap = parent._board_index, parent._swap
        if parent.done:
            raise OptionError(f"the hand is over {parent._place}, so {short_repr(step)} cannot follow")
        if parent.player is not None:
            action = parent._action(step)
            self._index, self.path = parent._child + action, (*parent.path, parent.actions[action])
            return
        with error_context(f"a card comes {parent._place}"):
            if (card := Card(step)) in self.board:
                raise CardError(f"{NAMES[card]} is already on the board")
        self._board_index, swap = self._game.boards.deal(self._board_index, self._depth, self._swap[card])
        self._swap, self._depth = bytes(swap[each] for each in self._swap), self._depth + 1
        self.path, self.board = (*parent.path, NAMES[card]), (*self.board, card)

    @property
    def _place(self) -> str:
        return f"after {', '.join(self.path)}" if self.path else "at the root"

    @property
    def _actor(self) -> int:
        if self.player is None:
            cause = "the hand is over" if self.done else "a card comes"
            raise OptionError(f"nobody acts {self._place}: {cause}")
        return self.player

    def _action(self, name: object) -> int:
        words = " ".join(name.lower().split()).replace(" to ", " ") if isinstance(name, str) else None
        if words not in self.actions:
            known = ", ".join(self.actions)
            raise OptionError(f"{short_repr(name)} is not in the tree {self._place}; choose from {known}")
        return self.actions.index(words)

    def child(self, step: str | int, /) -> Node:
        """The node after one of the `actions`, or after a card. Raises `OptionError` or `CardError`."""
        return Node(self._solution, self, step)

    def _rows(self, reach: NDArray[np.float64] | None = None) -> NDArray[np.float32]:
        """The solver may hold this board with other suits."""
        swapped = swapped_combos(self._swap)
        reach = None if reach is None else reach[np.argsort(swapped)]
        return self._game.compiled.rows(self._index, self._board_index, reach).take(swapped, axis=1)

    @property
    def strategy(self) -> NDArray[np.float32]:
        """Each action's probability for each of the 1,326 combos. A hand outside the range has only zeros."""
        return np.zeros((0, len(CARDS_OF)), np.float32) if self.player is None else self._rows()

    @cached_property
    def _odds(self) -> NDArray[np.float64]:
        """That each player takes the path with each hand."""
        parent = self._parent
        odds: NDArray[np.float64] = (self._game.weights > 0 if parent is None else parent._odds) * 1.0
        if parent is not None and parent.player is not None:
            odds[parent.player] *= parent.strategy[self._index - parent._child]
        odds[:, blocked(self.board)] = 0
        return odds

    @property
    def reach(self) -> NDArray[np.float64]:
        """For both players, the weight with which each combo gets here."""
        return self._odds * self._game.spot.weights

    @property
    def values(self) -> NDArray[np.float32]:
        """Each combo's EV after each action, from here on, so a fold is 0; with payouts, its expected prize.

        It is 0 for a hand outside the range, and NaN for one that meets no hand of the opponent's here.
        """
        if self.player is None:
            return self.strategy
        game, other = self._game, 1 - self.player
        odds = self._odds[other] / (self._odds[other].max() or 1)
        reach = odds * game.weights[other] / game.weights[other].sum()
        met = Showdown(self.board).unblocked(reach)
        met[met <= _LEAST_UNBLOCKED * reach.sum()] = np.nan
        sunk = self._paid[self.player] if game.spot.payouts is None else 0
        values = self._rows(odds) / met * (game.worth / game.pot_value) + game.middle[self.player] + sunk
        return np.where(self.strategy.any(axis=0), values, 0).astype(np.float32)

    @property
    def frequencies(self) -> dict[str, float]:
        """For each action, the share of the player's range here that takes it."""
        weights = (self._odds * self._game.weights)[self.player or 0]
        return dict(zip(self.actions, (self.strategy @ weights / (weights.sum() or 1)).tolist(), strict=True))

    def range(self, action: str, /) -> Range:
        """The hands that get here and take this action, rounded to millionths. Raises `OptionError`."""
        player = self._actor
        odds = self._odds[player] * self.strategy[self._action(action)]
        return Range.from_array(odds.round(6) * self._game.spot.weights[player])

    def _lock(self, lock: PathLock) -> None:
        held, rows = (self._game.weights[self._actor] > 0) & ~blocked(self.board), lock.rows
        if lock.actions is not None:
            named = [*map(self._action, lock.actions)]
            rows = np.zeros((len(self.actions), len(CARDS_OF)))
            np.add.at(rows, named, lock.rows)
            if unnamed := [action for action in range(len(rows)) if action not in named]:
                rows[unnamed[0]] = np.maximum(1 - rows.sum(axis=0), 0)
        elif len(rows) != len(self.actions):
            raise OptionError(f"it needs a row for each of {', '.join(self.actions)}, got {len(rows)}")
        totals = rows.sum(axis=0)
        for combo in np.flatnonzero(held & (abs(totals - 1) > 1e-3))[:1]:
            hand = "".join(NAMES[card] for card in CARDS_OF[combo])
            raise RangeError(f"the actions of {hand} add up to {totals[combo]:.4g}, not 1")
        strategy = (rows / np.where(held, totals, np.inf)).astype(np.float32, order="C")
        self._game.compiled.lock(self._index, self._board_index, strategy)

    def _grid(self, names: Sequence[str] = ()) -> RangeGrid:
        weights = (self._odds * self._game.weights)[self._actor]
        weights = (weights / (weights.max() or 1)).round(4)  # or every hand would be there by a trace
        weights[weights > 0.995] = 1
        actions = dict(zip(names or self.actions, self.strategy.tolist(), strict=True))
        return RangeGrid(weights.tolist(), actions, board=self.board)

    def _title(self, amount: Callable[[str], str] = str) -> str:
        board, line = " ".join(map(str, self.board)), ", ".join(map(amount, self.path))
        turn = "" if self.player is None else f": {('OOP', 'IP')[self.player]} to act"
        return f"{board}, {amount(f'pot {self.pot}')}{line and f', after {line}'}{turn}"

    def grid(self, *, colour: bool = False) -> str:
        """The 13x13 grid, with each cell divided by action. Raises `OptionError` where nobody acts."""
        return self._grid().text(colour)

    def plot(self, path: PlotPath = None, *, title: str | None = None) -> Figure:
        """Returns the grid as a matplotlib Figure, and saves it if given a path. Raises `OptionError`."""
        return self._grid().plot(path, self._title() if title is None else title)

    def _repr_html_(self) -> str | None:
        return None if self.player is None else self._grid().html(self._title())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Node):
            return NotImplemented
        return (self.path, self._solution) == (other.path, other._solution)

    def __hash__(self) -> int:
        return hash(self.path)

    def __repr__(self) -> str:
        return f"<Node {self._title()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._solution.node, self.path
