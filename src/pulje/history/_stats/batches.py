"""From hands to rows, a batch at a time. A batch may be made in another process."""

from array import array
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import islice
from math import nan
from operator import sub
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pulje._orders.specs import GameSpec
from pulje._play.positions import POSITION_NAMES, after_the_blinds
from pulje.history._compiled import StatsCollector
from pulje.history._hand import ParsedHand
from pulje.history._history import History
from pulje.history._phh.writing import toml_text
from pulje.history._records import HandDetails, HandText, Unreadable
from pulje.history._sources import Piece, hands_in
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


class Layout(NamedTuple):
    big_blind: int
    hole_cards: int
    names: tuple[str, ...]  # by seat
    late: int  # a bit for each seat that can steal
    blinds: int  # likewise


@lru_cache(maxsize=256)  # a file's hands mostly share their stakes
def _layout(game: GameSpec, blinds: tuple[int, ...], bet: int, seats: int, from_site: bool) -> Layout:
    """A site's big blind is its smallest bet, whatever was posted. So is that of a hand with no blinds."""
    big = (0 if from_site else max(blinds[:2], default=0)) or bet
    names = ("",) * seats if game.is_stud else _positions(blinds, big, seats)
    late, posted = (
        sum(1 << seat for seat, name in enumerate(names) if name in some and any(blinds))
        for some in (("CO", "BTN", "SB"), ("SB", "BB"))
    )
    return Layout(big, game.hole_cards, names, late, posted)


def positions_in(hand: ParsedHand) -> Layout:
    rules, from_site = hand.rules, hand.result.rake is not None
    return _layout(rules._spec, rules.seat_blinds, rules._smallest_bet, len(hand.stacks), from_site)


Array: TypeAlias = NDArray[Any]
Rows: TypeAlias = dict[str, Array]  # by column
CHIPS, TOURNAMENT_CHIPS = "chips", "tournament chips"  # in place of a currency
# Each job is done for several hands at a time, while its code and tables are in the processor's cache.
_HANDS_AT_A_TIME, _ALL_INS_AT_A_TIME = 8, 64

# As collector.pxi has its rows.
CHANCES = (
    *("vpip", "three_bet", "rfi", "steal", "fold_to_steal", "squeeze", "fold_to_three_bet", "four_bet"),
    *("cbet", "fold_to_cbet", "turn_cbet", "fold_to_turn_cbet", "check_raise"),
)
FLAGS = (
    *(name for chance in CHANCES for name in (f"could_{chance}", chance)),
    *("pfr", "saw_flop", "in_position", "showdown", "won"),
)
COUNTS = ("aggressive", "calls", "folds", "raises_preflop")
AMOUNTS = ("amount", "total", "to_call", "pot", "stack")
_NUMBERS = [("cards", "u8"), ("board", "u8"), ("share", "f8"), *[(name, "u2") for name in COUNTS]]
SEAT_ROW = np.dtype([*_NUMBERS, ("seat", "u1"), *[(name, "?") for name in FLAGS]])
_CODES = [("cards", "u8"), ("board", "u8"), ("seat", "u1"), ("street", "u1"), ("kind", "u1")]
ACTION_ROW = np.dtype([*[(name, "i8") for name in AMOUNTS], *_CODES])


def _expected_net(hand: ParsedHand, all_in: Any, rake: float) -> list[float]:
    """In chips, over all runouts. `rake` may be more than the table took, and the pots share the rest."""
    from pulje._equity.all_in import all_in_shares  # a report from a database starts sooner without it

    live, board, exposed, pots, taken, spent = all_in
    total = sum(amount for amount, _ in pots)
    kept = 1 - (rake - taken) / total if total else 0
    net = [float(-chips) for chips in spent]
    for amount, seats in pots:
        others = [card for seat, hole in live.items() if seat not in seats for card in hole]
        shares = all_in_shares(hand.rules.game, [live.get(s, []) for s in seats], board, exposed + others)
        for seat, share in zip(seats, shares, strict=True):
            net[seat] += share * amount * kept
    return net


class RowBatch:
    """A summary for each hand that is `ok`, and an entry in the other lists for each of its seats."""

    def __init__(self, pieces: Iterable[Piece], keep: Container[str] = ("ev",)) -> None:
        """`keep` has those of "ev", "actions" and "text" that are needed, since each takes time or memory."""
        self.summaries: list[dict[str, Any]] = []  # what the rows of a hand have in common
        self.players: list[str] = []
        self.positions: list[str] = []
        self.chips = {name: array("d") for name in ("stack", "net", "ev")}
        self.seat_bytes, self.action_bytes = bytearray(), bytearray()  # of SEAT_ROW and ACTION_ROW
        self._keep = keep
        self._all_ins: list[tuple[int, ParsedHand, Any, float]] = []  # yet to adjust, each with its first row
        self.left_out: list[Verdict] = []  # of hands
        self.bad_files: list[Verdict] = []
        found = ((piece, hand) for piece in pieces for hand in hands_in(piece))
        while some := list(islice(found, _HANDS_AT_A_TIME)):
            for piece, hand in some:
                verdict = hand if isinstance(hand, Verdict) else self._enter(hand, piece[1])
                if verdict.status != "ok":
                    (self.bad_files if isinstance(piece[1], Unreadable) else self.left_out).append(verdict)
            if len(self._all_ins) >= _ALL_INS_AT_A_TIME:
                self._adjust()
        self._adjust()

    def _adjust(self) -> None:
        for row, hand, all_in, rake in self._all_ins:
            self.chips["ev"][row : row + len(hand.stacks)] = array("d", _expected_net(hand, all_in, rake))
        self._all_ins.clear()

    def _enter(self, history: History, source: Any) -> Verdict:
        hand = history._hand
        table, seated = hand.new_replay(), positions_in(hand)
        collector = StatsCollector(table, "actions" in self._keep, seated.late, seated.blinds)
        verdict, result = judge(hand, table, history._place)
        if not result or result.mismatch:
            return verdict
        rules, details, seats, scale = hand.rules, history._details, len(hand.stacks), 10**hand.places
        players, time, zone = _names(hand.players, seats), details.time, details.zone or ""
        # Names that are only positions would add up as if they were players.
        self.players += [name * (name == details.hero) for name in players] if details.anonymous else players
        self.positions += seated.names
        starts = hand.with_aside(hand.stacks)
        stacks: list[Any] = list(starts)
        if any(hand.unknown):
            stacks = [nan if unknown else stack for stack, unknown in zip(starts, hand.unknown, strict=True)]
        nets: list[Any] = list(map(sub, result.stacks, starts))
        all_in = collector.all_in() if "ev" in self._keep else None
        if all_in:
            self._all_ins.append((len(self.chips["ev"]), hand, all_in, float(result.rake)))
        for name, chips in (("stack", stacks), ("net", nets), ("ev", nets)):
            self.chips[name].fromlist(chips)
        self.seat_bytes += collector.seat_rows()
        self.action_bytes += (actions := collector.action_rows())
        summary = {
            "venue": details.venue or "",
            "number": details.number or "",
            "table": details.table or "",
            "tournament": details.tournament or "",
            "time": to_utc(time, zone, details.zone_name) if time and (zone or details.zone_name) else time,
            "game": rules._spec.name,
            "betting": rules.betting,
            "hole_cards": seated.hole_cards,
            "currency": TOURNAMENT_CHIPS if details.has_tournament_chips else details.currency or CHIPS,
            "big_blind": seated.big_blind / scale,
            "seats": seats,
            "file": history._place.file or "",
            "line": source.line,
            "hero_seat": players.index(details.hero) if details.hero in players else -1,
            "rake": float(result.rake) / scale,
            "scale": scale,  # chips to a unit of the currency
            "actions": len(actions) // ACTION_ROW.itemsize,
            "adjusted": all_in is not None,
            "fingerprint": _fingerprint(collector, details, players, history._place.name),
            "text": _own_text(history, source) if "text" in self._keep else "",
        }
        self.summaries.append(summary)
        return verdict


def _own_text(history: History, source: HandText) -> str:
    """Hands that are inline tables of TOML share one text, so each of those is written anew."""
    is_shared = source.site is None and source.name is None and history.name is not None
    return toml_text(history._fields, history.name) if is_shared else source.text


def _names(players: Sequence[object] | None, seats: int) -> list[str]:
    names = list(map(str, players or [""] * seats))
    return names if all(names) else [name or f"p{seat}" for seat, name in enumerate(names, 1)]


def _fingerprint(table: StatsCollector, details: HandDetails, players: list[str], name: str | None) -> str:
    """The same for a hand that is seen twice."""
    # Each seat knows other cards, and a site may give each its own names for the rest.
    is_numbered, label = bool(details.venue and details.number), [f"{details.venue}\0{details.number}"]
    if not is_numbered:
        label = [f"{details.number or name}\0{details.venue}\0{details.table}\0{details.time}", *players]
    text = table.digest(not is_numbered) + "\0".join(label).encode(errors="replace")
    return blake2b(text, digest_size=12).hexdigest()


class Deduplicator:
    """Lets each hand through once, and counts the duplicates and the hands that are left out."""

    def __init__(self) -> None:
        self.seen: set[str] = set()
        self.hands = self.duplicates = 0
        self.left_out: Counter[str] = Counter()
        self.first_left_out: Verdict | None = None

    def admit(self, batch: RowBatch) -> Array:
        """For each hand of the batch, whether it is new."""
        self.left_out.update(verdict.status for verdict in batch.left_out)
        self.first_left_out = self.first_left_out or next(iter(batch.left_out), None)
        new = []
        for summary in batch.summaries:
            new.append(summary["fingerprint"] not in self.seen)
            self.seen.add(summary["fingerprint"])
        self.hands += new.count(True)
        self.duplicates += new.count(False)
        return np.array(new, bool)

    def left_out_text(self) -> str:
        total = self.left_out.total()
        statuses = ", ".join(f"{count:,} {status}" for status, count in sorted(self.left_out.items()))
        return f"left out {total:,} hand{'s' * (total != 1)} ({statuses})"
