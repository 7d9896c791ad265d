"""From hands to rows, a batch at a time. A batch may be made in another process."""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from math import nan
from operator import sub
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pulje._play.positions import POSITION_NAMES, after_the_blinds
from pulje._ranking.games import Game
from pulje.history._compiled import StatsCollector
from pulje.history._history import History
from pulje.history._records import HandDetails, Unreadable
from pulje.history._sources import Piece, hands_in
from pulje.history._stats.all_in import AllIn, expected_net
from pulje.history._times import to_utc
from pulje.history._verdicts import Verdict, judge

# In the order of the first round. Stud has no button, and its seats have no name.
POSITIONS = (*POSITION_NAMES, "")


def _positions(blinds: tuple[int, ...], big: int, seats: int) -> tuple[str, ...]:
    if seats == 2:
        return ("SB", "BB") if blinds and 0 < blinds[0] < blinds[1] == big else ("BB", "SB")
    if any(blinds) and not any(blinds[:-1]):  # a button blind
        return after_the_blinds(seats)
    if any(blinds) and blinds[0] == big != blinds[1]:  # no small blind
        return ("BB", *after_the_blinds(seats - 1))
    return ("SB", "BB", *after_the_blinds(seats - 2))


@lru_cache(maxsize=256)  # a file's hands mostly share their stakes
def seating(
    blinds: tuple[int, ...], smallest_bet: int, seats: int, from_site: bool
) -> tuple[int, tuple[str, ...]]:
    """The big blind, and each seat's position in a game with a button.

    A site's big blind is its smallest bet, whatever was posted. So is that of a hand with no blinds.
    """
    big = (0 if from_site else max(blinds[:2], default=0)) or smallest_bet
    return big, _positions(blinds, big, seats)


Array: TypeAlias = NDArray[Any]
CHIPS, TOURNAMENT_CHIPS = "chips", "tournament chips"  # in place of a currency
# Each job is done for several hands at a time, while its code and tables are in the processor's cache.
_HANDS_AT_A_TIME, _ALL_INS_AT_A_TIME = 8, 64

# As collector.pxi has its rows.
FLAGS = ("could_vpip", "vpip", "pfr", "could_three_bet", "three_bet", "saw_flop", "showdown", "won")
AMOUNTS = ("amount", "total", "to_call", "pot", "stack")
_SEAT_ROW = np.dtype([("cards", "u8"), ("seat", "u1"), *[(name, "?") for name in FLAGS]])
_CODES = [("cards", "u8"), ("board", "u8"), ("seat", "u1"), ("street", "u1"), ("kind", "u1")]
_ACTION_ROW = np.dtype([*[(name, "i8") for name in AMOUNTS], *_CODES])


class HandSummary(NamedTuple):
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


class RowBatch:
    """A summary for each hand that is `ok`, and an entry in the other lists for each of its seats."""

    def __init__(self, pieces: Iterable[Piece], with_actions: bool = False) -> None:
        self.summaries: list[HandSummary] = []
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
                if isinstance(piece[1], Unreadable):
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
        table = hand.new_replay()
        collector = StatsCollector(table, self._with_actions)
        verdict, result = judge(hand, table, history._place)
        if not result or result.mismatch:
            return verdict
        rules, details, seats, scale = hand.rules, history._details, len(hand.stacks), 10**hand.places
        spec, players = rules._spec, _names(hand.players, seats)
        big, names = seating(rules.seat_blinds, rules._smallest_bet, seats, hand.result.rake is not None)
        self.players += players
        self.positions += [""] * seats if spec.streets[0].up else names
        starts = hand.with_aside(hand.stacks)
        stacks: list[Any] = list(starts)
        if any(hand.unknown):
            stacks = [nan if unknown else stack for stack, unknown in zip(starts, hand.unknown, strict=True)]
        nets: list[Any] = list(map(sub, result.stacks, starts))
        all_in = None if self._with_actions else collector.all_in()
        if all_in:
            self._all_ins.append((len(self._evs), rules.game, AllIn(*all_in), float(result.rake)))
        self._stacks.fromlist(stacks)
        self._nets.fromlist(nets)
        self._evs.fromlist(nets)
        self._seat_rows += collector.seat_rows()
        self._action_rows += (actions := collector.action_rows())
        summary = HandSummary(
            details.venue or "",
            details.number or "",
            details.table or "",
            details.tournament or "",
            _utc_time(details),
            spec.name,
            rules.betting,
            TOURNAMENT_CHIPS if details.has_tournament_chips else details.currency or CHIPS,
            big / scale,
            seats,
            scale,
            len(actions) // _ACTION_ROW.itemsize,
            all_in is not None,
            _fingerprint(collector, details, players, history._place.name),
        )
        self.summaries.append(summary)
        return verdict

    @property
    def seat_rows(self) -> Array:
        return np.frombuffer(self._seat_rows, _SEAT_ROW)

    @property
    def action_rows(self) -> Array:
        return np.frombuffer(self._action_rows, _ACTION_ROW)

    def amounts(self) -> dict[str, Array]:
        """For each seat, in its hand's currency."""
        scales, seats = [each.scale for each in self.summaries], [each.seats for each in self.summaries]
        scale = np.repeat(np.array(scales, float), np.array(seats, int))
        chips = {"stack": self._stacks, "net": self._nets, "ev": self._evs}
        return {name: np.array(each) / scale for name, each in chips.items()}


def _names(players: Sequence[object] | None, seats: int) -> list[str]:
    names = list(map(str, players or [""] * seats))
    return names if all(names) else [name or f"p{seat}" for seat, name in enumerate(names, 1)]


def _utc_time(details: HandDetails) -> datetime | None:
    """Or the local one, where no zone is given."""
    local, zone, name = details.time, details.zone, details.zone_name
    return to_utc(local, zone or "", name) if local and (zone or name) else local


def _fingerprint(
    collector: StatsCollector, details: HandDetails, players: list[str], name: str | None
) -> bytes:
    """The same for a hand that is seen twice."""
    if details.venue and details.number:
        # Each seat knows other cards, and a site may give each its own names for the rest.
        text = collector.digest(False) + f"{details.venue}\0{details.number}".encode(errors="replace")
    else:
        label = "\0".join(
            [f"{details.number or name}\0{details.venue}\0{details.table}\0{details.time}", *players]
        )
        text = collector.digest(True) + label.encode(errors="replace")
    return blake2b(text, digest_size=12).digest()


class Deduplicator:
    """Lets each hand through once, and counts the duplicates and the hands that are left out."""

    def __init__(self) -> None:
        self._seen: set[bytes] = set()
        self.duplicates = 0
        self.left_out: Counter[str] = Counter()
        self.first_left_out: Verdict | None = None

    @property
    def hands(self) -> int:
        return len(self._seen)

    def admit(self, batch: RowBatch) -> Array:
        """For each hand of the batch, whether it is new."""
        self.left_out += batch.left_out
        self.first_left_out = self.first_left_out or batch.first_left_out
        new = []
        for summary in batch.summaries:
            new.append(summary.fingerprint not in self._seen)
            self._seen.add(summary.fingerprint)
        self.duplicates += new.count(False)
        return np.array(new, bool)

    def left_out_text(self) -> str:
        total = self.left_out.total()
        statuses = ", ".join(f"{count:,} {status}" for status, count in sorted(self.left_out.items()))
        return f"left out {total:,} hand{'s' * (total != 1)} ({statuses})"
