"""One table behind PettingZoo's interface."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from pulje._base.errors import IllegalAction, OptionError, short_repr
from pulje._base.pickling import damaged, pickled_state
from pulje._play.inputs import read_stacks
from pulje.env._compiled import SingleTable
from pulje.env._inputs import streams_from
from pulje.env._state import upper_bounds
from pulje.env._tables import load_batch

Observation = dict[str, NDArray[Any]]

_FORMAT = 2  # of a pickle
# Users and wrappers write to these, so the play does not tell what they hold.
_BY_AGENT = ("rewards", "_cumulative_rewards", "terminations", "truncations", "infos")
_EPISODE = {"agents", "agent_selection", "_skip_agent_selection", *_BY_AGENT}


class Aec(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """`player_0` has seat 0. `maker` is the public call, which is what a pickle names."""

    metadata = {"name": "pulje_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012
    render_mode = "ansi"

    def __init__(self, rules: Any, stacks: object, raises: object, maker: Callable[..., "Aec"]) -> None:
        self._maker, self._seeded = maker, False
        row = np.array([read_stacks(stacks)], np.int64)
        self._set_table(SingleTable(rules, row, raises, streams_from(None, 1)))
        self.reset()

    def _set_table(self, table: SingleTable) -> None:
        self._table, self.layout = table, dict(table.layout)
        self.possible_agents = [f"player_{seat}" for seat in range(table.seats)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._zeros, self._nobody = dict.fromkeys(self._seats, 0.0), dict.fromkeys(self._seats, False)
        highest, actions = upper_bounds(self.layout), len(table.raises) + 3
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, highest, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deals a new play. A seed fixes this deal and all that follow. Raises `OptionError`."""
        # Until there is a seed, each deal has new entropy, so that copies do not share their cards.
        self._begin(self._table.deal(None if seed is None and self._seeded else streams_from(seed, 1)))
        self._seeded |= seed is not None

    def _begin(self, actor: int) -> None:
        self.agents = list(self._seats)
        self.agent_selection = self.agents[actor]
        self.rewards, self._cumulative_rewards = self._zeros.copy(), self._zeros.copy()
        self.terminations, self.truncations = self._nobody.copy(), self._nobody.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def _end(self) -> None:
        self.rewards = dict(zip(self.agents, self._table.payoffs(), strict=True))
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, True)
        self.agent_selection = self.agents[0]

    def _leave(self) -> None:
        """What `_was_dead_step` does, for a game that ends for everyone at once."""
        agent = self.agent_selection
        self.agents.remove(agent)
        if not self.terminations[agent]:  # the play cannot go on without it
            self.truncations = dict.fromkeys(self.truncations, True)
        for by_agent in (self.terminations, self.truncations, self._cumulative_rewards, self.infos):
            del by_agent[agent]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if self.agents:
            self.agent_selection = self.agents[0]

    def step(self, action: int | None) -> None:
        """Once the play is done, each agent in turn steps with None. Raises `IllegalAction`."""
        if not self.agents:
            raise IllegalAction("every agent has left; call reset() for a new play", code="play-over")
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                fault = f"the play is over, so the only action is None, got {short_repr(action)}"
                raise IllegalAction(fault, code="play-over")
            self._leave()
        elif (actor := self._table.step(action)) < 0:
            self._end()
        else:
            self.agent_selection = self.possible_agents[actor]

    def observe(self, agent: str) -> Observation:
        """What the agent may see. Only the actor's mask has an open action. Raises `OptionError`."""
        if agent not in self._seats:
            raise OptionError(f"unknown agent {short_repr(agent)}; choose from {', '.join(self._seats)}")
        return self._table.observe(self._seats[agent])

    def render(self) -> str:
        """The play as text, with every card."""
        return str(self._table.play(0))

    def close(self) -> None:
        """There is nothing to release."""

    def __reduce__(self) -> tuple[Any, ...]:
        table = self._table
        episode = {name: deepcopy(value) for name, value in vars(self).items() if name in _EPISODE}
        return self._maker, (table.rules, table.stacks_at(0)), (_FORMAT, table.save(self._seeded), episode)

    def __setstate__(self, state: Any) -> None:
        fields, episode = pickled_state(state, AECEnv, 2, _FORMAT)
        table, self._seeded = load_batch(SingleTable, fields, AECEnv)
        actor = table.refresh()
        if table.count != 1:
            raise damaged(AECEnv)
        self._set_table(table)
        self._begin(actor)
        if state[0] > 1:
            self.__dict__.update(episode)
            return
        # Format 1 has only how many agents have left. In mid-play, that means that they were truncated.
        if actor < 0:
            self._end()
        for _ in range(episode):
            self._leave()
