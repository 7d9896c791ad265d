"""Many tables behind Gymnasium's interface, with the opponents inside."""

from copy import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv, utils
from numpy.typing import ArrayLike

from pulje._base.errors import IllegalAction, OptionError
from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje.env._policy import Array, Policy, ask
from pulje.env._state import upper_bounds
from pulje.env._tables import Tables


class Vector(VectorEnv[Array, Array, Array]):
    """`maker` is the public call, which is what a pickle names."""

    def __init__(self, tables: Tables, opponent: Policy | None, seed: Any, maker: Any) -> None:
        self._tables, self._opponent, self._maker = tables, opponent, maker
        self._masks: Array | None = None  # until the learner is to act at every table
        self.metadata, self.layout = {"autoreset_mode": AutoresetMode.NEXT_STEP}, tables.layout
        self.num_envs, actions = tables.state.mask.shape
        self.single_observation_space = spaces.Box(0, upper_bounds(self.layout), dtype=np.float32)
        self.single_action_space = spaces.Discrete(actions)
        self.observation_space = utils.batch_space(self.single_observation_space, self.num_envs)
        self.action_space = utils.batch_space(self.single_action_space, self.num_envs)
        self._seats, self._payoffs = np.zeros((2, self.num_envs), np.int64)  # the learner's
        # Where the play is over, the table's next one waits. `_ended` is where the learner has been told.
        self._over, self._ended = np.zeros((2, self.num_envs), np.bool_)
        super().reset(seed=None if seed is None else int(seed))

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, Any]:
        """Deals a new play at every table. Raises `OptionError`."""
        if options and "reset_mask" in options:
            raise OptionError("the tables reset themselves, and take no reset_mask")
        self._tables.reset(seed=seed)
        super().reset(seed=None if seed is None else int(seed))
        self._ended[:], self._over[:] = False, True
        return self._tables._batch.locked(self._play, self._seats, self._over)  # no action is taken

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Takes the learner's actions, and the opponents' that follow. Raises `IllegalAction`."""
        self.action_masks()  # which needs a reset first
        observations, info = self._tables._batch.locked(self._play, actions, self._ended)
        ended = self._ended = self._over & ~self._ended  # a play that is won without acting takes a step too
        return observations, 1.0 * self._payoffs * ended, ended.copy(), np.zeros_like(ended), info

    def _ask_opponent(self, observations: Array, masks: Array) -> Array:
        policy = (lambda _, masks: masks) if self._opponent is None else self._opponent
        return ask(policy, observations, masks, self.np_random.random(len(masks)))[0]

    def _play(self, actions: ArrayLike, dealing: Array) -> tuple[Array, dict[str, Any]]:
        batch, state = self._tables._batch, self._tables.state
        batch.accept(actions, None, ~self._over)
        self._masks, state.done[:] = None, self._over & ~dealing
        self._seats += dealing * (self.np_random.integers(batch.seats, size=self.num_envs) - self._seats)
        observations, masks = batch.step_to_seats(self._seats, self._ask_opponent)
        new = np.flatnonzero(state.done & (dealing | ~self._over))
        self._over, self._payoffs[new] = state.done.copy(), state.rewards[new, self._seats[new]]
        self._masks = masks.copy()
        return observations, {"action_mask": masks.view(np.int8), "_action_mask": np.ones_like(dealing)}

    def action_masks(self) -> Array:
        """The learner's open actions, as bools. Raises `IllegalAction` if no play is dealt."""
        if self._masks is None:
            raise IllegalAction("no play is dealt, or a call failed midway; call reset()", code="play-over")
        return self._masks.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        arrays = self._masks, self._seats, self._payoffs, self._over, self._ended
        lists = [None if array is None else array.tolist() for array in arrays]
        state = PICKLE_VERSION, self._tables, self._opponent, self.np_random.bit_generator.state, lists
        return self._maker, (self._tables._batch.rules, self._tables._batch.stacks_at(0), 1), state

    def __setstate__(self, state: Any) -> None:
        tables, opponent, stream, (masks, *lists) = pickled_state(state, VectorEnv, 4)
        Vector.__init__(self, copy(tables), opponent, None, self._maker)
        self._masks, self.np_random.bit_generator.state = masks and np.array(masks), stream
        self._seats[:], self._payoffs[:], self._over[:], self._ended[:] = lists
