"""Bots against each other."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from math import inf, sqrt
from random import Random
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

from pulje._base.arguments import bounded, flag, is_integer, seed_key
from pulje._base.errors import CountError, IllegalAction, PokerError, safe, short_repr, type_name
from pulje._base.pickling import PickledByName
from pulje._base.terminal import Progress, reporting, table_lines
from pulje._base.threads import map_in_order
from pulje._play import amounts
from pulje._play._compiled import Play, View, luck_between
from pulje._play.inputs import check_rules
from pulje._play.rules import Rules
from pulje._play.vocabulary import ARGUMENT_COUNTS
from pulje.bots import _MixedBot
from pulje.room._seating import check_name, seed_of_play

if TYPE_CHECKING:
    from concurrent.futures import Executor

Bot: TypeAlias = Callable[[View], Any]

MAX_PLAYS = 10**15
_PARTS, _MOST_ROUNDS = 256, 1000  # a match is played in about so many parts, none with more rounds


@dataclass(frozen=True, kw_only=True)
class MatchResult(PickledByName):
    """How each bot did, in big blinds per 100 plays."""

    __module__ = "pulje.room"
    rates: dict[str, float]
    stderr: dict[str, float]  # infinite after a single round of the seats
    plays: int
    seed: int  # deals the same cards again
    adjusted: bool = False  # whether the rates are less the luck of the cards
    lower_bound: bool = False  # whether "response" is a local best response
    payoffs: dict[str, tuple[int, ...]] = field(default_factory=dict, repr=False)  # chips won in each play

    def __str__(self) -> str:
        best_first = sorted(self.rates, key=self.rates.__getitem__, reverse=True)
        errors = {name: f"{error:,.1f}" for name, error in self.stderr.items()}
        width = max(map(len, errors.values()), default=0)
        rows = [(safe(name), f"{self.rates[name]:+,.1f} +- {errors[name]:>{width}}") for name in best_first]
        heading = f"Big blinds per 100 plays, and the standard error, in {self.plays:,} plays"
        notes = ["Adjusted for the luck of the cards." if self.adjusted else "Not adjusted for luck."]
        notes += ["The response's rate is a lower bound on what a perfect opponent wins."] * self.lower_bound
        return "\n".join([heading, *table_lines(rows, "<>"), *notes])


def _read_bots(bots: object) -> dict[str, Bot]:
    if not isinstance(bots, Mapping):
        raise TypeError(f"bots must map names to functions, not be a {type_name(bots)}")
    if len(bots) < 2:
        raise CountError(f"a match needs two or more bots, got {len(bots)}")
    for name, bot in bots.items():
        if not callable(bot):
            raise TypeError(f"the bot {short_repr(name)} must be callable, not {type_name(bot)}")
    return {check_name(name): bot for name, bot in bots.items()}


def _apply_answer(play: Play, answer: object) -> None:
    name = answer[0] if isinstance(answer, (tuple, list)) and answer else answer
    if answer is None:
        play.check_or_call()
    elif isinstance(name, str) and (name in ARGUMENT_COUNTS or not play.drawing):
        play.act(answer)  # type: ignore[arg-type]
    elif play.drawing and isinstance(answer, Iterable):
        play.discard(answer)
    elif not is_integer(answer):
        fault = 'an answer is an action, such as "call" or ("raise_to", 30), a whole total, or None'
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


def _play_part(
    bots: dict[str, Bot], rules: Rules, stack: int, key: bytes, duplicate: bool, adjust: bool, part: range
) -> dict[str, tuple[list[int], list[float]]]:
    """`part` has the plays that come before each round. Gives each bot's payoffs, and its rounds' results."""
    stream = str(seed_of_play(key + b"bots", part.start)).encode()  # which tells nothing of the cards
    entrants = [
        (name, bot._for_part(stream + bytes([i])) if isinstance(bot, _MixedBot) else bot)
        for i, (name, bot) in enumerate(bots.items())
    ]
    results, random = {name: (list[int](), [0.0] * len(part)) for name in bots}, Random(stream).random
    for place, done in enumerate(part):
        seated = sorted(entrants, key=lambda _: random())  # or one bot would always follow another
        for number in range(done + 1, done + len(bots) + 1):
            play = Play(rules, [stack] * len(bots), seed=seed_of_play(key, done + 1 if duplicate else number))
            start, payoffs = play.copy(), _play_out(play, seated, number)
            luck = luck_between(start, play) if adjust else [0] * len(bots)
            for seat, (name, _) in enumerate(seated):
                results[name][0].append(payoffs[seat])
                results[name][1][place] += payoffs[seat] - luck[seat]
            seated.append(seated.pop(0))
    return results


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
    adjust: bool = True,
    executor: "Executor | None" = None,
    seed: SupportsIndex | None = None,
    progress: Progress | bool | None = True,
) -> MatchResult:
    """Plays bots against each other, each with `stack` at the start of every play.

    A bot gets a `View`, and answers with what `Play.act` takes, a total to raise to, or None to call.
    The seats rotate, so `plays` is rounded up until each bot has had each equally often. With `duplicate`,
    each deal is played once for every rotation, which shows a bot that remembers cards the hands of the
    others. `adjust` takes the luck of the cards out of the rates, without bias, except in draw games.

    Raises `IllegalAction` for a bot's answer, `CountError` for bots, `RulesError` for the stack, and
    `OptionError` for plays or a seed.
    """
    entrants = _read_bots(bots)
    seats, stack = len(entrants), amounts.chips(stack, "stack", 1)
    check_rules(rules)._forced(seats)
    rounds = -(-bounded(plays, "plays", 1, MAX_PLAYS) // seats)
    duplicate, key = flag(duplicate, "duplicate"), seed_key(seed)
    adjust = flag(adjust, "adjust") and not any(street.draw for street in rules._spec.streets)
    plays, size = rounds * seats, seats * min(1 + rounds // _PARTS, _MOST_ROUNDS)
    parts = (range(done, min(done + size, plays), seats) for done in range(0, plays, size))
    work = partial(_play_part, entrants, rules, stack, key, duplicate, adjust)
    # A round of the seats is one observation, as seats differ in worth and may share cards.
    sums, squares = dict.fromkeys(entrants, 0.0), dict.fromkeys(entrants, 0.0)
    payoffs = {name: list[int]() for name in entrants}
    with reporting(progress) as report, closing(map_in_order(work, parts, executor, _PARTS)) as results:
        for result in results:
            for name, (won, totals) in result.items():
                payoffs[name] += won
                sums[name] += sum(totals)
                squares[name] += sum([total * total for total in totals])
            if report:
                report(len(payoffs[name]), plays)
    spreads = {name: max(0, rounds * squares[name] - total * total) for name, total in sums.items()}
    scale = 100 / (_big_blind(rules) * plays)
    return MatchResult(
        rates={name: scale * total for name, total in sums.items()},
        stderr={name: scale * sqrt(spreads[name] / (rounds - 1)) if rounds > 1 else inf for name in sums},
        plays=plays,
        seed=int.from_bytes(key, "little"),
        adjusted=adjust,
        payoffs={name: tuple(won) for name, won in payoffs.items()},
    )
