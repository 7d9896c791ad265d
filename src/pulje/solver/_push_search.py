"""Finds the equilibrium of push or fold by regret matching. Arrays are by choice and starting hand."""

from collections.abc import Callable
from math import comb, sqrt
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pulje._base.threads import run_chunks
from pulje.solver._compiled import PushSampler, count_matchups
from pulje.solver._push_game import SHARES, PushGame, position_of, positions_in

Floats: TypeAlias = NDArray[np.float64]

_ACTIONS = np.array([[0], [1]])  # folding and going in, as chances of going in
_EXACT_ITERATIONS = 1000
_ITERATIONS = 160
_BOARDS = 128  # in a chunk of training
_MEASURES, _MEASURE_BOARDS = 96, 1024  # the chunks that measure the result, and the boards of each
_PLAYS = 16  # on each of those boards, for the values
_DEALS = (3, 1, 0.25)  # on each board, for a choice after none, one and two players have chosen to go in
_TREMBLE = 1e-6  # the chance given to an action that no hand takes, so that there is an answer to it
_STANDARD_ERRORS = 3  # that are added to a sampled exploitability


class Solution(NamedTuple):
    strategy: Floats  # the chance of going in
    gains: Floats  # of going in, times `reach`
    reach: Floats  # the chance that a hand comes to the choice
    # By position.
    payoffs: Floats
    stderr: Floats
    exploitability: Floats


def _chances(game: PushGame, strategy: Floats, tremble: float = _TREMBLE) -> Floats:
    """By node, the chance of the action that leads to it."""
    chances = np.zeros((2 << game.seats, len(SHARES)))
    chances[game.nodes] = 1
    steps = np.array([1 << position_of(node) for node in game.choices.tolist()], int)
    for nodes, taken in ((game.choices + steps, 1 - strategy), (game.choices + 2 * steps, strategy)):
        chances[nodes] = np.where(taken.any(axis=1, keepdims=True), taken, tremble)
    return chances


def _matched(regrets: Floats) -> Floats:
    """The strategy for these regrets of folding and of going in."""
    fold, push = np.maximum(regrets, 0)
    strategy: Floats = np.full_like(push, 0.5)
    np.divide(push, fold + push, out=strategy, where=fold + push > 0)
    return strategy


def _by_position(game: PushGame, gains: Floats) -> Floats:
    positions = np.array([position_of(node) for node in game.choices.tolist()], int)
    return np.bincount(positions, (gains * SHARES).sum(axis=1), game.seats).astype(float)


def solve_heads_up(game: PushGame, threads: int | None) -> Solution:
    """By predictive CFR+. The first player acts at node 1, and the second has no choice but at node 3."""
    results = count_matchups(threads) / (comb(48, 5) * comb(50, 2))  # for the first, given their hand
    meets = results.sum(axis=0)
    folded, stolen = game.payoffs[game.first_outcome[[6, 5]]]
    # The outcomes where the first wins, ties and loses.
    payoffs = game.payoffs[game.first_outcome[7] + np.array([2, 0, 1])]
    called = np.einsum("rab,rp->pab", results, payoffs - stolen)
    calling = np.ascontiguousarray((called[1] * SHARES[:, None]).T / SHARES[:, None])

    def gains_at(node: int, strategies: Floats) -> Floats:
        # Not by `@`, whose threads would cost more than they save.
        gains: Floats = np.einsum("ab,b", called[0] if node == 1 else calling, strategies[4 - node])
        return gains + (stolen[0] - folded[0] if node == 1 else 0)

    current = np.ones((4, len(SHARES)))  # by node; whoever has no choice is in
    average, regrets = current.copy(), np.zeros((4, 2, len(SHARES)))
    for iteration in range(1, _EXACT_ITERATIONS + 1):
        for node in game.choices.tolist():
            gains = gains_at(node, current)
            latest = (_ACTIONS - current[node]) * gains * iteration
            regrets[node] = np.maximum(regrets[node] + latest, 0)
            current[node] = _matched(regrets[node] + latest)
        average += (current - average) * 3 / (iteration + 2)
    average = average.round(2)
    pushed, strategy = average[1] * SHARES, average[game.choices]
    values = folded + pushed.sum() * (stolen - folded) + np.einsum("a,pab,b", pushed, called, average[3])
    if not pushed.any():
        average[1] = _TREMBLE
    gains = np.array([gains_at(1, average), gains_at(3, average)])[game.choices // 2]
    reach = np.array([np.ones(len(SHARES)), np.einsum("ba,a", meets, average[1])])[game.choices // 2]
    exploitability = _by_position(game, ((gains > 0) - strategy) * gains)
    return Solution(strategy, gains, reach, values, np.zeros(2), exploitability)


class SampledSearch:
    """CFR on sampled deals, where later iterations have more of them and count for more."""

    def __init__(self, game: PushGame, seed: int, threads: int | None) -> None:
        self.game, self.random, self.threads = game, Random(seed), threads
        in_already = [len(positions_in(node)) for node in game.choices.tolist()]
        self.rates = np.array([_DEALS[min(count, 2)] for count in in_already], float)

    def sample(
        self, strategy: Floats, chunks: int, boards: int, plays: int, report: Callable[[float], object]
    ) -> list[Floats]:
        """Estimates of the gains, the reach and the payoffs, each with a row for each chunk."""
        sampler = PushSampler(self.game, _chances(self.game, strategy).astype(np.float32))
        seeds = [self.random.getrandbits(64) for _ in range(chunks)]
        found: list[tuple[NDArray[np.float32], Floats]] = []

        def merge(chunk: tuple[NDArray[np.float32], Floats]) -> None:
            found.append(chunk)
            report(len(found) / chunks)

        run_chunks(lambda n: sampler.sample(seeds[n], boards, self.rates, plays), chunks, self.threads, merge)
        sums, payoffs = map(np.array, zip(*found, strict=True))
        unblocked = comb(49 - 2 * self.game.seats, 2) / comb(52, 2)  # a hand, by the board and the others
        means = sums / (boards * unblocked * self.rates)[:, None, None]
        return [means[:, :, 0], means[:, :, 1], payoffs / (boards * plays or 1)]

    def train(self, effort: int, report: Callable[[float], object]) -> Floats:
        regrets = np.zeros((2, len(self.rates), len(SHARES)))
        average: Floats = np.zeros_like(regrets[0])
        for iteration in range(1, _ITERATIONS + 1):
            current = _matched(regrets)
            gains, *_ = self.sample(current, 1 + iteration // 12, effort * _BOARDS, 0, bool)
            regrets += (_ACTIONS[:, None] - current) * gains.mean(axis=0) * iteration**2
            average += (current - average) * 4 / (iteration + 3)
            report((iteration / _ITERATIONS) ** 2)
        # Finer shares than these would be noise.
        return np.where(abs(average - 0.5) < 0.3, average.round(1), average.round())

    def measure(self, strategy: Floats, effort: int, report: Callable[[float], object]) -> Solution:
        gains, reach, payoffs = self.sample(strategy, _MEASURES, effort * _MEASURE_BOARDS, _PLAYS, report)
        # A response that is picked and scored on the same deals looks too good, which errs on the safe side.
        change = (gains.mean(axis=0) > 0) - strategy
        won = np.array([_by_position(self.game, change * chunk) for chunk in gains])
        bound = won.mean(axis=0) + _STANDARD_ERRORS * won.std(axis=0, ddof=1) / sqrt(_MEASURES)
        stderr = payoffs.std(axis=0, ddof=1) / sqrt(_MEASURES)
        return Solution(strategy, gains.mean(axis=0), reach.mean(axis=0), payoffs.mean(axis=0), stderr, bound)
