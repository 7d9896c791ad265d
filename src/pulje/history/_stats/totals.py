"""Adds up rows as they come, so that memory follows the number of players and not of hands."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import IO, NamedTuple

import numpy as np

from pulje.history._stats.batches import Array, RowBatch

_COUNTED = ("could_vpip", "vpip", "pfr", "could_three_bet", "three_bet", "saw_flop", "showdown")


class Sums(NamedTuple):
    """Over some rows. The first nine are counts."""

    hands: float
    could_vpip: float
    vpip: float
    pfr: float
    could_three_bet: float
    three_bet: float
    saw_flop: float
    showdown: float
    won_showdown: float
    net: float
    ev: float
    net_big_blinds: float
    ev_big_blinds: float

    def figures(self) -> dict[str, float | None]:
        """The statistics. A share is from 0 to 1, and None where there was no chance."""

        def share(part: float, whole: float) -> float | None:
            return part / whole if whole else None

        return {
            "hands": int(self.hands),
            "vpip": share(self.vpip, self.could_vpip),
            "pfr": share(self.pfr, self.could_vpip),
            "three_bet": share(self.three_bet, self.could_three_bet),
            "showdowns": int(self.showdown),
            "wtsd": share(self.showdown, self.saw_flop),
            "wsd": share(self.won_showdown, self.showdown),
            "net": _tidy(self.net),
            "ev": _tidy(self.ev),
            "bb_per_100": _tidy(100 * self.net_big_blinds / self.hands),
            "ev_bb_per_100": _tidy(100 * self.ev_big_blinds / self.hands),
        }


def _tidy(total: float) -> float:
    """Without the error that adding floats leaves in the last digits."""
    return round(total, 8 if abs(total) < 1e3 else 6 if abs(total) < 1e6 else 3) + 0.0


class SeatSums(NamedTuple):
    """Some of a batch's seats."""

    currencies: list[str]
    players: list[str]
    positions: list[str]
    sums: Array  # a row of `Sums` for each
    times: Array

    @classmethod
    def of(cls, batch: RowBatch, new: Array, wanted: Sequence[bool] | None = None) -> "SeatSums":
        """Those of the `new` hands that are `wanted`."""
        summaries, flags = batch.summaries, batch.seat_rows
        hand = np.repeat(np.arange(len(summaries)), np.array([summary.seats for summary in summaries], int))
        kept = new[hand] if wanted is None else new[hand] & np.array(wanted, bool)
        big_blinds = np.array([summary.big_blind for summary in summaries])[hand]
        _, net, ev = batch.amounts().values()
        counts = [np.ones(len(hand)), *(flags[name] for name in _COUNTED), flags["showdown"] & flags["won"]]
        return cls(
            [summaries[i].currency for i in hand[kept].tolist()],
            list(compress(batch.players, kept.tolist())),
            list(compress(batch.positions, kept.tolist())),
            np.column_stack([*counts, net, ev, net / big_blinds, ev / big_blinds])[kept],
            np.array([summary.time for summary in summaries], "datetime64[s]")[hand[kept]],
        )


class GroupTotals:
    """The sums for each name in each currency. Each pair has a number, in the order they were met."""

    def __init__(self) -> None:
        self.numbers: dict[str, dict[str, int]] = defaultdict(dict)
        self._count = 0
        self._sums = np.zeros((0, len(Sums._fields)))

    def add(self, currencies: list[str], names: list[str], sums: Array) -> Array:
        """Gives each row's number."""
        numbers = []
        for currency, name in zip(currencies, names, strict=True):
            numbers.append(self.numbers[currency].setdefault(name, self._count))
            self._count += numbers[-1] == self._count
        if self._count > len(self._sums):
            self._sums.resize((self._count + self._count // 8, len(Sums._fields)), refcheck=False)
        np.add.at(self._sums, places := np.array(numbers, np.int64), sums)
        return places

    def sums(self, number: int) -> Sums:
        return Sums(*self._sums[number].tolist())

    def currencies(self) -> list[str]:
        """The one with the most rows first."""
        return sorted(self.numbers, key=lambda each: -self._sums[list(self.numbers[each].values()), 0].sum())

    def ranked(self, currency: str) -> Iterator[tuple[str, Sums]]:
        """By their number of hands, and then by name."""
        names = sorted(numbers := self.numbers[currency])
        places = np.fromiter(map(numbers.__getitem__, names), np.int64)
        for place in np.argsort(-self._sums[places, 0], kind="stable"):
            yield names[place], self.sums(places[place])

    def busiest(self) -> str:
        """The name with the most hands in all."""
        hands = self._sums[:, 0]

        def in_all(name: str) -> float:
            return float(sum(hands[each[name]] for each in self.numbers.values() if name in each))

        return max((name for each in self.numbers.values() for name in each), key=in_all)


_RESULT = np.dtype([("number", "i4"), ("time", "M8[s]"), ("net", "f8"), ("ev", "f8"), ("showdown", "?")])


class ResultLog:
    """Every row's result, kept in a file: whose graph to draw may be known only at the end."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def add(self, numbers: Array, rows: SeatSums) -> None:
        results = np.empty(len(numbers), _RESULT)
        results["number"], results["time"] = numbers, rows.times
        for name in ("net", "ev", "showdown"):
            results[name] = rows.sums[:, Sums._fields.index(name)]
        self._file.write(results.tobytes())

    def of(self, number: int) -> Array:
        """In the order of their times if all have one, and else as they were read."""
        self._file.seek(0)
        blocks = iter(lambda: self._file.read(_RESULT.itemsize << 16), b"")
        parts = (np.frombuffer(block, _RESULT) for block in blocks)
        results = np.concatenate([part[part["number"] == number] for part in parts])
        return results if np.isnat(results["time"]).any() else results[results["time"].argsort(kind="stable")]
