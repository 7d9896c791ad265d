"""From hands to rows. A sheet has those of one batch, and may be made in another process."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from hashlib import blake2b
from itertools import islice
from math import nan
from operator import add, sub
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pulje._ranking.games import Game
from pulje.history._amounts import Amount
from pulje.history._compiled import Replay
from pulje.history._hand import About, Hand
from pulje.history._history import History
from pulje.history._sites.header import time_in
from pulje.history._sources import Piece, hands_in
from pulje.history._stats._compiled import ACTION_ROW, SEAT_ROW, Watch
from pulje.history._stats.all_in import AllIn, expected_net
from pulje.history._stats.positions import seating
from pulje.history._verdicts import Place, Verdict, judge, verdict_on
from pulje.history._zones import to_utc

Array: TypeAlias = NDArray[Any]
CHIPS, TOURNAMENT_CHIPS = "chips", "tournament chips"  # in place of a currency
# Each job is done for several hands at a time, while its code and tables are in the processor's cache.
_HANDS_AT_A_TIME, _ALL_INS_AT_A_TIME = 8, 64


class Heading(NamedTuple):
    """What the rows of a hand have in common. Text that the history lacks is empty."""

    venue: str
    number: str
    table: str
    tournament: str
    time: datetime | None  # UTC, where the history gives a zone
    game: str
    betting: str
    currency: str
    big_blind: float
    seats: int
    scale: int  # chips to a unit of the currency
    actions: int  # rows
    adjusted: bool
    fingerprint: bytes


class Sheet:
    """A heading for each hand that is `ok`, and an entry in the other lists for each of its seats."""

    def __init__(self, pieces: Iterable[Piece], with_actions: bool = False) -> None:
        self.headings: list[Heading] = []
        self.players: list[str] = []
        self.positions: list[str] = []
        self._stacks, self._nets, self._evs = array("d"), array("d"), array("d")  # in chips
        self._seat_rows, self._action_rows = bytearray(), bytearray()
        self._with_actions = with_actions
        self._all_ins: list[tuple[int, Game, AllIn, float]] = []  # yet to adjust, each with its first row
        self.left_out: Counter[str] = Counter()  # hands, by their status
        self.first_left_out: Verdict | None = None
        self.bad_files: list[Verdict] = []
        found = ((piece, hand) for piece in pieces for hand in hands_in(piece))
        while some := list(islice(found, _HANDS_AT_A_TIME)):
            for piece, hand in some:
                verdict = hand if isinstance(hand, Verdict) else self._enter(hand)
                if isinstance(piece[1], str):
                    self.bad_files.append(verdict)
                elif verdict.status != "ok":
                    self.left_out[verdict.status] += 1
                    self.first_left_out = self.first_left_out or verdict
            if len(self._all_ins) >= _ALL_INS_AT_A_TIME:
                self._adjust()
        self._adjust()

    def _adjust(self) -> None:
        for row, game, all_in, rake in self._all_ins:
            self._evs[row : row + len(all_in.spent)] = array("d", expected_net(game, all_in, rake))
        self._all_ins.clear()

    def _enter(self, history: History) -> Verdict:
        hand = history._hand
        table = hand.sit_down()
        watch = Watch(table, hand.actions, self._with_actions)
        verdict = verdict_on(hand, table, history._place)
        if verdict.status != "ok":
            return verdict
        rules, about, seats, scale = hand.rules, history._about, len(hand.stacks), 10**hand.places
        spec, players = rules._spec, _names(hand.players, seats)
        big, names = seating(rules.seat_blinds, rules._smallest_bet, seats, hand.stated is not None)
        self.players += players
        self.positions += [""] * seats if spec.streets[0].up else names
        stacks, nets = _stacks_and_nets(hand, table, verdict, scale)
        all_in = None if self._with_actions else watch.all_in()
        if all_in:
            rake = float(verdict.rake or 0) * scale
            self._all_ins.append((len(self._evs), rules.game, AllIn(*all_in), rake))
        self._stacks.fromlist(stacks)
        self._nets.fromlist(nets)
        self._evs.fromlist(nets)
        self._seat_rows += watch.seat_rows()
        self._action_rows += (actions := watch.action_rows())
        heading = Heading(
            about.venue or "",
            about.number or "",
            about.table or "",
            about.tournament or "",
            _moment(history, about.time),
            spec.name,
            rules.betting,
            _currency(history, about),
            big / scale,
            seats,
            scale,
            len(actions) // ACTION_ROW.itemsize,
            all_in is not None,
            _fingerprint(watch, about, players, history._place.name),
        )
        self.headings.append(heading)
        return verdict

    @property
    def seat_rows(self) -> Array:
        return np.frombuffer(self._seat_rows, SEAT_ROW)

    @property
    def action_rows(self) -> Array:
        return np.frombuffer(self._action_rows, ACTION_ROW)

    def amounts(self) -> dict[str, Array]:
        """For each seat, in its hand's currency."""
        scales, seats = [each.scale for each in self.headings], [each.seats for each in self.headings]
        scale = np.repeat(np.array(scales, float), np.array(seats, int))
        chips = {"stack": self._stacks, "net": self._nets, "ev": self._evs}
        return {name: np.array(each) / scale for name, each in chips.items()}


def _names(players: Sequence[object] | None, seats: int) -> list[str]:
    names = list(map(str, players or [""] * seats))
    return names if all(names) else [name or f"p{seat}" for seat, name in enumerate(names, 1)]


def _moment(history: History, local: datetime | None) -> datetime | None:
    given = history._given
    if not isinstance(given, dict):  # a site's hand, whose fields would take long to make
        name, abbreviation = "", time_in(given._text.time)[1] or ""
    elif "time" in given:
        name, abbreviation = (str(given.get(field, "")) for field in ("time_zone", "time_zone_abbreviation"))
    else:
        return local  # only a date
    return to_utc(local, abbreviation, name) if local and (name or abbreviation) else local


def _currency(history: History, about: About) -> str:
    """Where PHH has a level, any currency is that of the buy-in."""
    if about.tournament or (isinstance(history._given, dict) and "level" in history._given):
        return TOURNAMENT_CHIPS
    return about.currency or CHIPS


def _fingerprint(watch: Watch, about: About, players: list[str], name: str | None) -> bytes:
    """The same for a hand that is seen twice."""
    if about.venue and about.number:
        # Each seat knows other cards, and a site may give each its own names for the rest.
        text = watch.course(False) + f"{about.venue}\0{about.number}".encode(errors="replace")
    else:
        label = "\0".join([f"{about.number or name}\0{about.venue}\0{about.table}\0{about.time}", *players])
        text = watch.course(True) + label.encode(errors="replace")
    return blake2b(text, digest_size=12).digest()


def _gain(start: int, end: Amount, scale: int) -> float:
    """In chips, and rounded only once."""
    numerator, denominator = end.as_integer_ratio()
    return (numerator * scale - start * denominator) / denominator


def _stacks_and_nets(
    hand: Hand, table: Replay, verdict: Verdict, scale: int
) -> tuple[list[float], list[float]]:
    starts, stated = hand.stacks, hand.stated
    if stated and stated.aside:
        starts = list(map(add, starts, stated.aside))
    stacks: list[float] = list(starts)
    if stated and stated.stacks:
        return stacks, list(map(sub, stated.stacks, starts))
    ends: list[Any] = list(verdict.stacks or ())
    if any(hand.unknown):
        # Were the stacks known, the verdict would tell what the recorded winnings leave of each.
        as_known = judge(hand._replace(unknown=[False] * len(starts), finishing_stacks=None), Place())
        for seat, end in enumerate(as_known.stacks or hand.amounts(table.stacks)):
            if hand.unknown[seat]:
                stacks[seat], ends[seat] = nan, end
    if scale == 1 and Decimal not in map(type, ends):
        return stacks, list(map(sub, ends, starts))
    return stacks, [_gain(start, end, scale) for start, end in zip(starts, ends, strict=True)]
