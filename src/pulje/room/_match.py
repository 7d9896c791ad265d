"""Bots against each other."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import inf, sqrt
from random import Random
from typing import Any, SupportsIndex, TypeAlias

from pulje._base.arguments import bounded, flag, is_integer, seed_key
from pulje._base.errors import CountError, IllegalAction, PokerError, safe, short_repr, type_name
from pulje._base.pickling import PickledByName
from pulje._base.terminal import Progress, reporting, table_lines
from pulje._play import amounts
from pulje._play._compiled import Play, View
from pulje._play.inputs import check_rules
from pulje._play.rules import Rules
from pulje.room._seating import check_name, seed_of_play

Bot: TypeAlias = Callable[[View], Any]

MAX_PLAYS = 10**15


@dataclass(frozen=True, kw_only=True)
class MatchResult(PickledByName):
    """How each bot did, in big blinds per 100 plays."""

    __module__ = "pulje.room"
    rates: dict[str, float]
    stderr: dict[str, float]  # infinite after a single round of the seats
    plays: int
    seed: int  # deals the same cards again

    def __str__(self) -> str:
        best_first = sorted(self.rates, key=self.rates.__getitem__, reverse=True)
        errors = {name: f"{error:,.1f}" for name, error in self.stderr.items()}
        width = max(map(len, errors.values()), default=0)
        rows = [(safe(name), f"{self.rates[name]:+,.1f} +- {errors[name]:>{width}}") for name in best_first]
        heading = f"Big blinds per 100 plays, and the standard error, in {self.plays:,} plays"
        return "\n".join([heading, *table_lines(rows, "<>")])


def _read_bots(bots: object) -> list[tuple[str, Bot]]:
    if not isinstance(bots, Mapping):
        raise TypeError(f"bots must map names to functions, not be a {type_name(bots)}")
    if len(bots) < 2:
        raise CountError(f"a match needs two or more bots, got {len(bots)}")
    for name, bot in bots.items():
        if not callable(bot):
            raise TypeError(f"the bot {short_repr(name)} must be callable, not {type_name(bot)}")
    return [(check_name(name), bot) for name, bot in bots.items()]


def _apply_answer(play: Play, answer: object) -> None:
    if answer is None:
        play.check_or_call()
    elif isinstance(answer, str) and answer == "fold":
        play.fold()
    elif play.drawing and isinstance(answer, Iterable):
        play.discard(answer)
    elif not is_integer(answer):
        fault = 'an answer is a whole total, None to check or call, "fold", or in a draw the discards'
        raise IllegalAction(fault, code="bad-answer")
    elif "run" in play.legal_actions:
        play.run(answer)  # type: ignore[arg-type]
    else:
        play.raise_to(answer)  # type: ignore[arg-type]


def _play_out(play: Play, seated: list[tuple[str, Bot]], number: int) -> tuple[int, ...]:
    """Returns the payoffs."""
    while (seat := play.actor) is not None:
        name, bot = seated[seat]
        try:
            answer = bot(play.view(seat))
        except Exception as error:
            error.add_note(f"raised by the bot {short_repr(name)}, in play {number:,} of the match")
            raise
        try:
            _apply_answer(play, answer)
        except (PokerError, TypeError) as error:
            fault = f"the bot {short_repr(name)} answered {short_repr(answer)} in play {number:,}: {error}"
            raise IllegalAction(fault, code=getattr(error, "code", "bad-answer")) from None
    return play.payoffs or ()


def _big_blind(rules: Rules) -> int:
    """In a game without one, the smallest bet."""
    return rules.blinds[1] if rules.blinds else max(rules.seat_blinds[:2], default=0) or rules._smallest_bet


def match(
    bots: Mapping[str, Bot],
    rules: Rules,
    stack: SupportsIndex,
    plays: SupportsIndex,
    *,
    duplicate: bool = False,
    seed: SupportsIndex | None = None,
    progress: Progress | bool | None = True,
) -> MatchResult:
    """Plays bots against each other, each with `stack` at the start of every play.

    A bot gets a `View`, and answers with a total to raise to, None to check or call, or "fold"; in a draw,
    with its discards. The seats rotate, so `plays` is rounded up until each bot has had each equally often.
    Every play has new cards. With `duplicate`, each deal is played once for every rotation, which shows a
    bot that remembers cards the hands of the others. A long match shows a bar on a terminal, unless
    `progress` is False, or a function to call with the plays done and the plays in all.

    Raises `IllegalAction` for a bot's answer, `CountError` for bots, `RulesError` for the stack, and
    `OptionError` for plays or a seed.
    """
    entrants = _read_bots(bots)
    seats, stacks = len(entrants), [amounts.chips(stack, "stack", 1)] * len(entrants)
    check_rules(rules)._forced(seats)
    rounds = -(-bounded(plays, "plays", 1, MAX_PLAYS) // seats)
    duplicate, key = flag(duplicate, "duplicate"), seed_key(seed)
    random = Random(seed_of_play(key, 0)).random
    # A round of the seats is one observation, as seats differ in worth and may share cards. Sums are exact.
    sums, squares = dict.fromkeys(dict(entrants), 0), dict.fromkeys(dict(entrants), 0)
    with reporting(progress) as report:
        for done in range(0, rounds * seats, seats):
            seated = sorted(entrants, key=lambda _: random())  # or one bot would always follow another
            won = dict.fromkeys(sums, 0)
            for number in range(done + 1, done + seats + 1):
                play = Play(rules, stacks, seed=seed_of_play(key, done + 1 if duplicate else number))
                for (name, _), payoff in zip(seated, _play_out(play, seated, number), strict=True):
                    won[name] += payoff
                seated.append(seated.pop(0))
            for name, chips in won.items():
                sums[name] += chips
                squares[name] += chips * chips
            if report:
                report(done + seats, rounds * seats)
    scale = 100 / (_big_blind(rules) * rounds * seats)
    return MatchResult(
        rates={name: scale * total for name, total in sums.items()},
        stderr={
            name: scale * sqrt((rounds * squares[name] - total * total) / (rounds - 1)) if rounds > 1 else inf
            for name, total in sums.items()
        },
        plays=rounds * seats,
        seed=int.from_bytes(key, "little"),
    )
