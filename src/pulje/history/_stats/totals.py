"""The sums behind every statistic. NumPy and SQL both add them up from the one table, `SUMS`."""

from collections.abc import Callable, Iterable
from math import prod, sqrt
from typing import Any, TypeAlias

import numpy as np

from pulje.history._stats.batches import CHANCES, FLAGS, Array, Rows

# Each is the sum of a product of columns, divided by the big blind so many times.
SUMS: dict[str, tuple[tuple[str, ...], int]] = {
    "hands": ((), 0),
    **{name: ((name,), 0) for name in FLAGS if name not in ("in_position", "won")},
    **{name: ((name,), 0) for name in ("aggressive", "calls", "net", "ev", "rake")},
    **{f"won_{name}": (("won", name), 0) for name in ("saw_flop", "showdown")},
    **{f"{name}_bb": ((name,), 1) for name in ("net", "ev", "rake")},
    **{f"{name}_squares": ((name, name), 2) for name in ("net", "ev")},
}
# Each is one sum out of another, which is the size of its sample.
RATIOS = {
    **{name: (name, f"could_{name}") for name in CHANCES},
    "pfr": ("pfr", "could_vpip"),
    "aggression": ("aggressive", "calls"),
    "wwsf": ("won_saw_flop", "saw_flop"),
    "wtsd": ("showdown", "saw_flop"),
    "wsd": ("won_showdown", "showdown"),
}
GroupKey: TypeAlias = tuple[Any, ...]
Figures: TypeAlias = dict[str, Any]


def terms(rows: Rows) -> Array:
    """What each row adds to each of the sums."""
    scales = [rows["big_blind"] ** power for power in range(3)]
    return np.array([prod(map(rows.__getitem__, names)) / scales[power] for names, power in SUMS.values()]).T


def sums_sql() -> list[str]:
    def total(names: tuple[str, ...], power: int) -> str:
        if set(names) <= set(FLAGS):
            return f"count_if({' AND '.join(names)})" if names else "count(*)"
        return f"fsum({' * '.join(names)}{' / big_blind' * power})"

    return [f"{total(*each)}::DOUBLE" for each in SUMS.values()]


def _tidy(total: float) -> float:
    """Without the error that adding floats leaves in the last digits."""
    return round(total, 8 if abs(total) < 1e3 else 6 if abs(total) < 1e6 else 3) + 0.0


def figures(totals: Array, is_money: bool) -> Figures:
    """A ratio is None where there was no chance. So is an amount unless `is_money`."""
    sums = dict(zip(SUMS, totals.tolist(), strict=True))
    hands = sums["hands"]
    found: Figures = {"hands": int(hands), "showdowns": int(sums["showdown"])}
    found |= {name: sums[part] / sums[of] if sums[of] else None for name, (part, of) in RATIOS.items()}
    found["samples"] = {name: int(sums[whole]) for name, (_, whole) in RATIOS.items()}
    for name, rate in (("net", "bb_per_100"), ("ev", "ev_bb_per_100"), ("rake", "rake_bb_per_100")):
        mean = sums[f"{name}_bb"] / hands
        found |= {name: _tidy(sums[name]) if is_money else None, f"{name}_bb": _tidy(sums[f"{name}_bb"])}
        found[rate] = _tidy(100 * mean)
        if name != "rake":
            spread = max(0, _tidy(sums[f"{name}_squares"] / hands - mean**2))
            found[f"{rate}_stderr"] = round(100 * sqrt(spread / (hands - 1)), 3) if hands > 1 else None
    return found


class GroupTotals:
    """The sums for each group, so that memory follows the number of groups and not of hands."""

    def __init__(self) -> None:
        self.numbers: dict[GroupKey, int] = {}  # their rows of `sums`
        self.sums = np.zeros((0, len(SUMS)))

    def add(self, keys: Iterable[GroupKey], sums: Array) -> Array:
        """Gives each row's number."""
        numbers = np.array([self.numbers.setdefault(key, len(self.numbers)) for key in keys], np.int64)
        if (count := len(self.numbers)) > len(self.sums):
            self.sums.resize((count + count // 8, len(SUMS)), refcheck=False)
        places = numbers[:, None] * len(SUMS) + np.arange(len(SUMS))
        np.add.at(self.sums.reshape(-1), places.ravel(), sums.ravel())  # it is slow in two dimensions
        return numbers

    def total(self, keys: Iterable[GroupKey]) -> Array:
        return np.asarray(self.sums[[self.numbers[key] for key in keys]].sum(axis=0))

    def ranked(self, keys: Iterable[GroupKey], by: Callable[[GroupKey], object]) -> list[list[GroupKey]]:
        """The keys that are alike `by` this. Those with most hands come first, and ties go by name."""
        groups: dict[object, list[GroupKey]] = {}
        for key in sorted(keys):
            groups.setdefault(by(key), []).append(key)
        return sorted(groups.values(), key=lambda own: -sum(self.sums.item(self.numbers[k], 0) for k in own))
