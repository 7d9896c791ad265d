"""What a table plays, and for how much."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast, get_args

from pulje._base.arguments import bounded, choice, flag, is_integer
from pulje._base.errors import CountError, OptionError, RulesError, short_repr, type_name
from pulje._base.limits import MAX_RUNS, WHOLE_RATE
from pulje._base.pickling import PICKLE_VERSION, PickledByName, damaged
from pulje._orders.specs import DescribedGame, GameSpec, find_spec
from pulje._play.amounts import USUAL_CAP, amounts, check_whole, chips, read_blinds, read_limit_bets
from pulje._play.dicts import fields, loading, stored_fields, with_lists
from pulje._play.engine.terms import BETTINGS, Betting, OddChip

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

    from pulje._ranking.games import Game


MAX_CAP = 1_000_000
ODD_CHIP = get_args(OddChip)
# The keys of a stored dict, in formats 1 and 2. A setting that is added later needs a new format.
_STORED = (
    *("game", "hole_cards", "trips_beat_straight", "betting", "blinds", "default_blinds", "ante"),
    *("big_blind_ante", "straddles", "bring_in", "bets", "min_bet", "cap", "cap_heads_up", "seat_blinds"),
    *("seat_posts", "seat_antes", "trim_antes", "rake", "odd_chip", "muck", "runs", "bomb_pot", "open_pair"),
)
_STORED_WITH_CHIP = (*_STORED, "chip")
_AMOUNTS = (
    *("bets", "blinds", "ante", "big_blind_ante", "straddles", "bring_in", "min_bet"),
    *("seat_blinds", "seat_posts", "seat_antes"),
)
PERCENT_PLACES = 6
_PERCENT = WHOLE_RATE // 100


def _percent(percent: Any) -> int | Decimal:
    """A float means the decimal that it prints as."""
    if is_integer(percent):
        return bounded(percent, "percent", 0, 100, RulesError)
    from decimal import Decimal, InvalidOperation
    from fractions import Fraction
    from numbers import Real

    if isinstance(percent, bool) or not isinstance(percent, Real | str | Decimal):  # NumPy's floats are Real
        raise TypeError(f"percent must be a number, not {type_name(percent)}")
    try:
        exact = percent if isinstance(percent, Fraction) else Decimal(str(percent))
        within = 0 <= exact <= 100
    except InvalidOperation:
        raise RulesError(
            f"percent must be a plain number, such as 5 or 4.5, got {short_repr(percent)}"
        ) from None
    if not within:
        raise RulesError(f"percent must be 0 to 100, got {short_repr(percent)}")
    # The float finds the candidate and the comparison is exact, however many digits there are.
    rate = round(float(exact) * _PERCENT)
    if exact != Fraction(rate, _PERCENT):
        raise RulesError(f"percent has at most {PERCENT_PLACES} decimals, got {short_repr(percent)}")
    whole, part = divmod(rate, _PERCENT)
    return Decimal(f"{whole}.{part:06}".rstrip("0")) if part else whole


def _fill_once(record: object, **values: object) -> None:
    """For a dataclass that checks and converts its arguments."""
    if vars(record):
        raise AttributeError(f"{type(record).__name__} is immutable")
    vars(record).update(values)


@dataclass(frozen=True, init=False)
class Rake(PickledByName):
    """The room's cut: `percent` of the pots, rounded down, and at most `cap` chips a play.

    Raises `RulesError`.
    """

    __module__ = "pulje"
    percent: int | Decimal
    cap: int | None
    no_flop_no_drop: bool

    def __init__(
        self,
        *,
        percent: float | str | Decimal | Fraction,
        cap: int | None = None,
        no_flop_no_drop: bool = False,
    ) -> None:
        _fill_once(
            self,
            percent=_percent(percent),
            cap=None if cap is None else chips(cap, "the rake's cap"),
            no_flop_no_drop=flag(no_flop_no_drop, "no_flop_no_drop"),
        )

    @property
    def _rate(self) -> int:
        numerator, denominator = self.percent.as_integer_ratio()
        return numerator * _PERCENT // denominator


def check_rake(rake: object) -> Rake | None:
    if rake is not None and not isinstance(rake, Rake):
        raise TypeError(f"rake must be a Rake or None, not {type_name(rake)}")
    return rake


class ForcedBets(NamedTuple):
    """The forced bets, seat by seat, but for the ante that all pay."""

    blinds: tuple[int, ...]
    posts: tuple[int, ...]
    antes: tuple[int, ...]


def last_blind(blinds: tuple[int, ...]) -> int:
    """The seat of the largest; of equal ones, the last to post. Heads-up, the button posts first."""
    posting_order = (1, 0) if len(blinds) == 2 else range(len(blinds))
    return max(reversed(posting_order), key=blinds.__getitem__)


def _runs(runs: object) -> int | str:
    if isinstance(runs, str) and runs != "ask":
        raise RulesError(f"runs must be a number from 1 to {MAX_RUNS}, or 'ask', got {short_repr(runs)}")
    return "ask" if isinstance(runs, str) else bounded(runs, "runs", 1, MAX_RUNS, RulesError)


def _game_of(rules: Rules) -> Game:
    """The game that is played."""
    from pulje._ranking.games import game_of  # only now, so that the reference needs no core

    return game_of(rules._spec)


@dataclass(frozen=True, kw_only=True, init=False, repr=False, eq=False)
class Rules(PickledByName):
    """A game, its betting and its stakes. docs/rules.md explains each setting.

    Raises `RulesError`, `CountError`, or `OptionError` for an unknown name; so does `replace`.
    """

    __module__ = "pulje"
    # In quotes, or from Python 3.15 `dataclass` looks the name up in `pulje`, which loads the core.
    game: "Game" = cast("Game", property(_game_of))  # noqa: UP037, RUF009 (a descriptor)
    betting: Betting
    blinds: tuple[int, ...]
    ante: int
    big_blind_ante: int
    straddles: tuple[int, ...]
    bring_in: int
    bets: tuple[int, int] | None
    min_bet: int | None
    cap: int | None
    cap_heads_up: bool
    seat_blinds: tuple[int, ...]
    seat_posts: tuple[int, ...]
    seat_antes: tuple[int, ...]
    trim_antes: bool
    rake: Rake | None
    odd_chip: OddChip
    muck: bool
    runs: int | Literal["ask"]
    bomb_pot: bool
    open_pair: bool
    chip: int
    if TYPE_CHECKING:  # not fields, so that the functions of `dataclasses` do not meet them
        _spec: GameSpec = field(init=False)
        _usual_blinds: bool = field(init=False)  # none were given, so they follow the other settings
        _compiled: dict[int, Any] = field(init=False)  # by the number of seats

    def __init__(
        self,
        *,
        game: str | DescribedGame = "holdem",
        betting: Betting = "no-limit",
        blinds: Iterable[int] | None = None,
        ante: int = 0,
        big_blind_ante: int = 0,
        straddles: Iterable[int] = (),
        bring_in: int = 0,
        bets: Iterable[int] | None = None,
        min_bet: int | None = None,
        cap: int | None = USUAL_CAP,
        cap_heads_up: bool = True,
        seat_blinds: Iterable[int] = (),
        seat_posts: Iterable[int] = (),
        seat_antes: Iterable[int] = (),
        trim_antes: bool = True,
        rake: Rake | None = None,
        odd_chip: OddChip = "highest-bet",
        muck: bool = False,
        runs: int | Literal["ask"] = 1,
        bomb_pot: bool = False,
        open_pair: bool = False,
        chip: int = 1,
    ) -> None:
        spec, betting = find_spec(game), cast("Betting", choice(betting, "betting", BETTINGS))
        cap = None if cap is None else bounded(cap, "cap", 1, MAX_CAP, RulesError)
        limit_bets, chip = read_limit_bets(betting, bets, min_bet, cap), chips(chip, "chip", 1)
        by_seat, bomb_pot = amounts(seat_blinds, "seat_blinds"), flag(bomb_pot, "bomb_pot")
        _fill_once(
            self,
            betting=betting,
            blinds=read_blinds(blinds, not (spec.is_stud or by_seat or bomb_pot), limit_bets, chip),
            ante=chips(ante, "ante"),
            big_blind_ante=chips(big_blind_ante, "big_blind_ante"),
            straddles=amounts(straddles, "straddles", 1),
            bring_in=chips(bring_in, "bring_in"),
            bets=limit_bets,
            min_bet=None if min_bet is None else chips(min_bet, "min_bet", 1),
            cap=cap,
            cap_heads_up=flag(cap_heads_up, "cap_heads_up"),
            seat_blinds=by_seat,
            seat_posts=amounts(seat_posts, "seat_posts"),
            seat_antes=amounts(seat_antes, "seat_antes"),
            trim_antes=flag(trim_antes, "trim_antes"),
            rake=check_rake(rake),
            odd_chip=choice(odd_chip, "odd_chip", ODD_CHIP),
            muck=flag(muck, "muck"),
            runs=_runs(runs),
            bomb_pot=bomb_pot,
            open_pair=flag(open_pair, "open_pair"),
            chip=chip,
            _spec=spec,
            _usual_blinds=blinds is None,
            _compiled={},
        )
        if chip > 1:
            check_whole(chip, **{name: getattr(self, name) for name in _AMOUNTS})
        self._check_house_rules()
        self._check_forced_bets()

    def _check_house_rules(self) -> None:
        name = self._spec.name
        if self.open_pair and (name, self.betting) != ("stud", "limit"):
            raise RulesError(f"open_pair is for limit stud, not {self.betting} {name}")
        if (self.runs != 1 or self.bomb_pot) and not self._spec.board_cards:
            raise RulesError(
                f"{'bomb_pot' if self.bomb_pot else 'runs'} is for games with a flop, not {name}"
            )
        if self.bomb_pot and not (self.ante or any(self.seat_antes)):
            raise RulesError("a bomb pot needs an ante, as no blinds are posted")
        if self.bomb_pot and (self.straddles or self.big_blind_ante or any(self.seat_posts)):
            raise RulesError("a bomb pot has only antes: no straddles, big_blind_ante or seat_posts")

    def _check_forced_bets(self) -> None:
        has_blinds = any((*self.blinds, *self.seat_blinds, *self.seat_posts))
        if self._spec.is_stud and has_blinds:
            raise RulesError(f"{self._spec.name} has no button, and so no blinds; give ante and bring_in")
        if self.bring_in and not self._spec.is_stud:
            raise RulesError(f"bring_in is for the stud games, not {self._spec.name}")
        if self.blinds and self.seat_blinds:
            raise RulesError("give blinds or seat_blinds, not both")
        if self.straddles and not self.blinds:
            raise RulesError("straddles need blinds=(small, big)")
        if self.big_blind_ante and not any(self.blinds + self.seat_blinds):
            raise RulesError("for a big_blind_ante, the rules need blinds=(small, big), or seat_blinds")
        if any(later <= before for before, later in pairwise(self.blinds[1:] + self.straddles)):
            raise RulesError(f"each straddle must be larger than the blind before it, got {self.straddles}")
        if not (has_blinds or self.ante or self.bring_in or any(self.seat_antes)):
            raise RulesError("there is nothing to play for: give blinds, an ante or a bring-in")
        smallest = chips(self._smallest_bet, "the smallest bet")
        if self.bring_in >= smallest:
            raise RulesError(f"bring_in must be less than the smallest bet, {smallest}, got {self.bring_in}")
        sizes = {len(by_seat) for by_seat in (self.seat_blinds, self.seat_posts, self.seat_antes) if by_seat}
        if len(sizes) > 1:
            raise RulesError("seat_blinds, seat_posts and seat_antes must be equally long")
        self._forced(sizes.pop() if sizes else 2 + len(self.straddles))

    @property
    def _smallest_bet(self) -> int:
        if self.bets:
            return self.bets[0]
        big_blind = max(self.blinds + self.seat_blinds[:2], default=0) or max(self.seat_blinds, default=0)
        without_blinds = max(self.ante, 2 * self.bring_in, *self.seat_antes, *self.seat_posts)
        return self.min_bet or big_blind or without_blinds

    def _check_seat_count(self, seats: int) -> None:
        spec = self._spec
        if not 2 <= seats <= spec.most_seats:
            raise CountError(f"{spec.name} seats 2 to {spec.most_seats} players, got {seats}")
        for name in ("seat_blinds", "seat_posts", "seat_antes"):
            if len(getattr(self, name)) not in (0, seats):
                raise CountError(f"{name} is for {len(getattr(self, name))} seats, got {seats} stacks")
        in_order = self.blinds + self.straddles
        if len(in_order) > seats:
            raise CountError(f"the blinds and straddles need {len(in_order)} seats, got {seats}")

    def _forced(self, seats: int) -> ForcedBets:
        self._check_seat_count(seats)
        in_order, nothing = self.blinds + self.straddles, (0,) * seats
        blinds = self.seat_blinds or (in_order + nothing)[:seats][:: -1 if seats == 2 else 1]
        posts, antes = self.seat_posts or nothing, list(self.seat_antes or nothing)
        big_blind = last_blind(blinds) if self.seat_blinds else 0 if seats == 2 else 1
        antes[big_blind] = chips(antes[big_blind] + self.big_blind_ante, "the big blind's antes")
        for seat in range(seats):
            if blinds[seat] and posts[seat]:
                raise RulesError(f"seat {seat} has both a blind and a post")
        return ForcedBets(nothing if self.bomb_pot else blinds, posts, tuple(antes))

    def _settings(self) -> dict[str, Any]:
        game = self._spec if any(self._spec.options) else self._spec.name
        return {"game": game} | {name: value for name, value in vars(self).items() if name[0] != "_"}

    def _as_given(self) -> dict[str, Any]:
        return self._settings() | ({"blinds": None} if self._usual_blinds else {})

    def replace(self, **changes: Any) -> Rules:
        """The same rules, but for these settings. Blinds that were left to default are worked out anew."""
        return Rules(**self._as_given() | changes)

    def to_dict(self) -> dict[str, Any]:
        """Every setting, ready for JSON. This is a stored format."""
        stored = with_lists(vars(self))
        stored["game"], stored["default_blinds"] = self._spec.name, self._usual_blinds
        stored["hole_cards"], stored["trips_beat_straight"] = self._spec.options
        if self.rake:
            stored["rake"] = vars(self.rake) | {"percent": str(self.rake.percent)}
        number, keys = (1, _STORED) if self.chip == 1 else (2, _STORED_WITH_CHIP)
        return {"format": number} | {name: stored[name] for name in keys}

    @staticmethod
    def from_dict(stored: Mapping[str, Any], /) -> Rules:
        """The rules that `to_dict` gave this for. Raises a `PokerError` where it is damaged."""
        with loading("Rules"):
            values = stored_fields(stored, _STORED, _STORED_WITH_CHIP)
            given = dict(zip(_STORED_WITH_CHIP, values, strict=False))
            options = given.pop("hole_cards"), given.pop("trips_beat_straight")
            given["game"] = find_spec(given["game"], *options)
            if given["rake"] is not None:
                fields(given["rake"], ("percent", "cap", "no_flop_no_drop"))
                given["rake"] = Rake(**given["rake"])
            blinds = amounts(given["blinds"], "blinds")
            if flag(given.pop("default_blinds"), "default_blinds"):
                given["blinds"] = None
            rules = Rules(**given)
            if given["blinds"] is None and rules.blinds != blinds:
                raise OptionError(
                    f"the blinds {blinds} are not the default ones; set default_blinds to false"
                )
            return rules

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        spec = self._spec
        game = (spec.name, *spec.options) if any(spec.options) else spec.name  # it loads without the core
        return PICKLE_VERSION, self._as_given() | {"game": game}

    def _restore(self, given: Any) -> None:
        if type(given) is not dict or "game" not in given:
            raise damaged(Rules)
        game = given["game"]
        super()._restore(given | {"game": find_spec(*game[:3]) if game and type(game) is tuple else game})

    def __eq__(self, other: object) -> bool:
        return self._settings() == other._settings() if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._spec.name, self.betting, self.blinds, self.seat_blinds, self.ante))

    def __repr__(self) -> str:
        usual: Mapping[str, object] = Rules.__init__.__kwdefaults__ or {}
        shown = {name: v for name, v in self._settings().items() if name == "game" or v != usual[name]}
        if not self.blinds and (self._spec.is_stud or self.seat_blinds or self.bomb_pot):
            del shown["blinds"]
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in shown.items())})"
