"""Opponents to measure a bot against. They play any game, and in a draw they stand pat."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, SupportsIndex

from pulje._base.arguments import seed_key
from pulje._equity.equity import equity
from pulje._play._compiled import View
from pulje._play.vocabulary import Answer

__all__ = ["by_equity", "caller", "random"]


class _MixedBot:
    """A bot that draws random numbers. `remake` is the public call that gives it, which a pickle names."""

    def __init__(self, decide: Callable[[View, Random], Answer], seed: object, remake: Any) -> None:
        self._decide, self._remake, self._key = decide, remake, b"" if seed is None else seed_key(seed)
        self._rng = Random(self._key or None)

    def __call__(self, view: View) -> Answer:
        return self._decide(view, self._rng)

    def _for_part(self, part: bytes) -> Callable[[View], Answer]:
        """For one part of a match. Copies would all repeat the same random numbers."""
        rng = Random(self._key + part)
        return lambda view: self._decide(view, rng)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()


def caller(view: View) -> Answer:
    """Always checks or calls, and raises no error."""
    return "check_or_call"


def _at_random(view: View, rng: Random) -> Answer:
    total = rng.choice([view.raise_total(0.5), view.raise_total(1), view.max_raise_to])
    folds: list[Answer] = ["fold"] if view.to_call and "fold" in view.legal_actions else []
    return rng.choice([*folds, "check_or_call", ("raise_to", total)] if total else [*folds, "check_or_call"])


def random(seed: SupportsIndex | None = None) -> Callable[[View], Answer]:
    """A bot that folds to a bet, calls or raises, each equally often. Raises `OptionError` for a seed."""
    return _MixedBot(_at_random, seed, partial(random, seed))


def _by_equity(view: View, rng: Random) -> Answer:
    game = view.rules.game
    if "fold" not in view.legal_actions or len(view.board) > game.board_cards:  # stud's common card
        return "check_or_call"
    most = 52 // game.hole_cards  # in stud, the deck may not have seven cards for everyone
    hands = [view.hole, *(view.holes[seat] for seat in view.live if seat != view.seat)][:most]
    seed = rng.getrandbits(64)
    share = equity(hands, view.board, game=game, trials=300, seed=seed, threads=1).equity[0]
    if share * view.winnable < view.to_call:
        return "fold"
    lead = (share * len(hands) - 1) / (len(hands) - 1)  # 0 for an average hand, and 1 for a sure winner
    if view.max_raise_to and lead > 0.25 + 1.5 * view.to_call / view.winnable:
        return "raise_to", view.raise_total(0.75)
    return "check_or_call"


def by_equity(seed: SupportsIndex | None = None) -> Callable[[View], Answer]:
    """A bot that bets when well ahead of random hands, and calls with the odds. Raises `OptionError`."""
    return _MixedBot(_by_equity, seed, partial(by_equity, seed))
