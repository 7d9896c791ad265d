"""A policy's answers, a policy as a bot, and the bot that exploits it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pulje._base.arguments import bounded
from pulje._base.errors import CountError, IllegalAction, RulesError, short_repr, type_name
from pulje._base.terminal import Progress
from pulje._cards.card import CARDS_OF
from pulje._equity.equity import combo_equity
from pulje._play._compiled import Play, View
from pulje._play.inputs import PotFraction
from pulje._play.rules import Rules
from pulje._play.vocabulary import Answer
from pulje.bots import _MixedBot
from pulje.env._compiled import MAX_HISTORY, draw_actions, observe
from pulje.env._inputs import check_game, read_raises
from pulje.room._match import MatchResult, match

Array: TypeAlias = NDArray[Any]
Policy: TypeAlias = Callable[[NDArray[np.float32], NDArray[np.bool_]], ArrayLike]
_HOLES = np.eye(52, dtype=np.float32)[np.array(CARDS_OF)].sum(axis=1)  # each hand as an observation has it


def ask(policy: Policy, observations: Array, masks: Array, uniform: Array) -> tuple[Array, Array]:
    """The actions that these random numbers below 1 draw, and the weights of the open actions."""
    answer = np.asarray(policy(observations, masks.copy()))
    if answer.dtype.kind not in ("iu" if answer.ndim == 1 else "iufb"):
        raise TypeError(f"a policy gives integer actions or rows of probabilities, not {answer.dtype.name}")
    if answer.shape not in (shapes := (masks.shape[:1], masks.shape)):
        raise CountError(f"the policy must give the shape {shapes[0]} or {shapes[1]}, got {answer.shape}")
    given = answer if answer.ndim == 2 else answer[:, None] == np.arange(masks.shape[1])
    weights = np.array(given, np.float64, order="C")
    actions = draw_actions(weights, masks.view(np.uint8), uniform)
    if actions[row := actions.argmin()] < 0:
        fault = f"the policy gave {short_repr(answer[row].tolist())} in row {row}"
        rule = "must have finite probabilities from 0 up, not all 0" if answer.ndim == 2 else "are open"
        raise IllegalAction(f"{fault}; {np.flatnonzero(masks[row]).tolist()} {rule}", code="closed-action")
    return actions, weights


class PolicyPlayer:
    """A policy, with the settings that it was trained with."""

    def __init__(self, policy: Policy, raises: object, history: SupportsIndex) -> None:
        if not callable(policy):
            raise TypeError(f"policy must be a function of observations and masks, not {type_name(policy)}")
        self.policy, self.raises = policy, tuple(share.fraction for share in read_raises(raises))
        history = bounded(history, "history", 0, MAX_HISTORY)
        self.observe = partial(observe, raises=self.raises, history=history)

    def answers(self, view: View) -> list[Answer]:
        totals = *map(view.raise_total, self.raises), view.max_raise_to
        return ["fold", "check_or_call", *(("raise_to", total) for total in totals)]

    def __call__(self, view: View, rng: Random) -> Answer:
        observation, mask = self.observe(view)
        if view.actor != view.seat:
            raise IllegalAction(f"it is not the turn of seat {view.seat}", code="out-of-turn")
        if not mask[1]:  # it is asked how many times to run it
            return "check_or_call"
        actions, _ = ask(self.policy, observation[None], mask[None], np.array([rng.random()]))
        return self.answers(view)[int(actions[0])]


def bot(
    policy: Policy,
    *,
    raises: Iterable[PotFraction] = (0.5, 1),
    history: SupportsIndex = 0,
    seed: SupportsIndex | None = None,
) -> Callable[[View], Answer]:
    """A bot that plays by `policy(observations, masks)`, which gives each row an action or probabilities.

    Raises `OptionError`. The bot raises what `observe` does, and `IllegalAction` for a closed action.
    """
    player = PolicyPlayer(policy, raises, history)
    return _MixedBot(player, seed, partial(bot, policy, raises=player.raises, history=history, seed=seed))


class LocalResponse:
    """Lisý and Bowling's (2017), heads-up. A vector has an entry for each of the 1,326 hands."""

    def __init__(self, player: PolicyPlayer, rules: Rules) -> None:
        self.player, self.rules = player, rules
        # Each turn goes through the play from its start, and so asks again what the last one did.
        self.strategy_at, self.equities = lru_cache(256)(self._strategy_at), lru_cache(2048)(self._equities)

    def _strategy_at(self, public: bytes, mask: bytes) -> Array:
        row, flags = np.frombuffer(public, np.float32), np.frombuffer(mask, np.bool_)
        hands = np.flatnonzero(_HOLES @ (row[:52] + (np.arange(52) < self.rules._spec.deck.start)) == 0)
        observations = np.hstack([_HOLES[hands], np.broadcast_to(row, (len(hands), len(row)))])
        masks, chances = np.tile(flags, (len(hands), 1)), np.zeros((len(flags), len(_HOLES)))
        _, weights = ask(self.player.policy, observations, masks, np.zeros(len(hands)))
        chances[:, hands] = weights.T / weights.sum(axis=1)
        return chances

    def strategy(self, play: Play) -> Array:
        """On the policy's turn: for each action, its probability with each hand."""
        observation, mask = self.player.observe(play.view(play.actor))
        return self.strategy_at(observation[52:].tobytes(), mask.tobytes())

    def _equities(self, hole: tuple[int, ...], board: tuple[int, ...]) -> Array:
        """The response's, against each hand; NaN for one that the cards rule out."""
        options: Any = {"method": "exact"} if board else {"trials": 30_000, "seed": 0}
        found = combo_equity([hole, "random"], board, player=1, game=self.rules.game, threads=1, **options)
        equities, (high, low) = np.full(len(_HOLES), np.nan), found.cards.T.astype(int)
        equities[high * (high - 1) // 2 + low] = 1 - found.equity
        return equities

    def range_in(self, view: View, odds: Array) -> tuple[Play, Array]:
        """A play that stands where the view does, and by Bayes' rule the odds of the policy's hands."""
        sample = view.sample(0)
        play = Play(self.rules, view.starting_stacks, hole=sample.holes, board=view.board, seed=0)
        for name, *total in sample.to_dict()["actions"]:
            if play.actor != view.seat:
                same = [each in (name, (name, *total)) for each in self.player.answers(play.view(None))]
                later = odds * (same @ self.strategy(play))
                odds = later if later.any() else odds  # a policy that draws its own actions may surprise
            play.act(name, *total)
        return play, odds / odds.sum()

    def __call__(self, view: View) -> Answer:
        """The action that wins most if the policy folds to it at once, or else the hand is checked down."""
        equities = self.equities(tuple(sorted(view.hole)), view.board)
        play, odds = self.range_in(view, ~np.isnan(equities))
        equities, answers = np.nan_to_num(equities), self.player.answers(view)
        values = {1: odds @ equities * view.winnable - view.to_call, 0: 0}  # by action; the first wins a tie
        for action in (np.flatnonzero(self.player.observe(view)[1][2:]) + 2).tolist():
            raised = play.copy()
            raised.act(answers[action])
            folds, cost = self.strategy(raised)[0], raised.winnable - raised.to_call - view.pot
            values[action] = odds @ (folds * view.pot + (1 - folds) * (equities * raised.winnable - cost))
        return answers[max(values, key=values.__getitem__)]


def local_best_response(
    policy: Policy,
    rules: Rules,
    stack: SupportsIndex,
    plays: SupportsIndex,
    *,
    raises: Iterable[PotFraction] = (0.5, 1),
    history: SupportsIndex = 0,
    seed: SupportsIndex | None = None,
    progress: Progress | bool | None = True,
) -> MatchResult:
    """Plays the "policy" heads-up against a "response", whose rate is a lower bound on exploitability.

    Raises what `bot` and `room.match` do, and `RulesError` outside hold'em and short deck.
    """
    if check_game(rules)._spec.hole_cards != 2:
        raise RulesError(f"a local best response needs hands of two cards, and {rules._spec.name} has more")
    player = PolicyPlayer(policy, raises, history)
    bots: Any = {"response": LocalResponse(player, rules), "policy": _MixedBot(player, None, None)}
    result = match(bots, rules, stack, plays, duplicate=True, seed=seed, progress=progress)
    return replace(result, lower_bound=True)
