"""Many tables behind Gymnasium's interface, with the opponents inside."""

from copy import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv, utils
from numpy.typing import ArrayLike

from pulje._base.errors import IllegalAction, OptionError
from pulje._base.pickling import PICKLE_VERSION, pickled_state
from pulje.env._policy import Array, Policy, draw_actions, weights_of
from pulje.env._state import upper_bounds
from pulje.env._tables import Tables


class Vector(VectorEnv[Array, Array, Array]):
    """`maker` is the public call, which is what a pickle names."""

    def __init__(self, tables: Tables, opponent: Policy | None, seed: Any, maker: Any) -> None:
        self._tables, self._opponent, self._maker, self._is_dealt = tables, opponent, maker, False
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
        self._ended[:] = False
        return self._play_opponents(np.ones(self.num_envs, np.bool_))

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Takes the learner's actions, and the opponents' that follow. Raises `IllegalAction`."""
        if not self._is_dealt:
            raise IllegalAction("no play is dealt, or a call failed midway; call reset()", code="play-over")
        self._take(actions, ~self._over)
        observations, info = self._play_opponents(self._ended)
        ended = self._ended = self._over & ~self._ended  # a play that is won without acting takes a step too
        return observations, 1.0 * self._payoffs * ended, ended.copy(), np.zeros_like(ended), info

    def _take(self, actions: ArrayLike, where: Array) -> None:
        batch = self._tables._batch
        state = batch.locked(batch.step, actions, None, where, 1, batch.state, True)
        done = np.flatnonzero(state.done)
        self._over[done], self._payoffs[done] = True, state.rewards[done, self._seats[done]]

    def _play_opponents(self, dealing: Array) -> tuple[Array, dict[str, Any]]:
        state, rng, actions = self._tables.state, self.np_random, np.zeros(self.num_envs, np.int64)
        self._is_dealt, self._over = False, self._over & ~dealing
        self._seats[dealing] = rng.integers(state.rewards.shape[1], size=np.count_nonzero(dealing))
        policy = (lambda _, masks: masks) if self._opponent is None else self._opponent
        while len(rows := np.flatnonzero(waiting := ~self._over & (state.actor != self._seats))):
            weights = weights_of(policy, state.observation.take(rows, 0), state.mask.take(rows, 0))
            actions[rows] = draw_actions(weights, rng.random(len(rows)))
            self._take(actions, waiting)
        observations, masks, self._is_dealt = state.observation.copy(), self.action_masks(), True
        observations[self._over] = 0
        return observations, {"action_mask": masks.view(np.int8), "_action_mask": np.ones_like(dealing)}

    def action_masks(self) -> Array:
        """The learner's open actions, as bools. Where the play is over, only action 1 is open."""
        masks = self._tables.state.mask.copy()
        masks[self._over] = np.arange(masks.shape[1]) == 1
        return masks

    def __reduce__(self) -> tuple[Any, ...]:
        batch = self._tables._batch
        lists = [array.tolist() for array in (self._seats, self._payoffs, self._over, self._ended)]
        state = self._tables, self._opponent, self._is_dealt, self.np_random.bit_generator.state, lists
        return self._maker, (batch.rules, batch.stacks_at(0), 1), (PICKLE_VERSION, *state)

    def __setstate__(self, state: Any) -> None:
        tables, opponent, is_dealt, stream, lists = pickled_state(state, VectorEnv, 5)
        Vector.__init__(self, copy(tables), opponent, None, self._maker)
        self._is_dealt, self.np_random.bit_generator.state = is_dealt, stream
        self._seats[:], self._payoffs[:], self._over[:], self._ended[:] = lists
