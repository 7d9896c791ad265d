"""Which hands count."""

from collections import Counter

import numpy as np

from pulje.history._stats.sheets import Array, Sheet
from pulje.history._verdicts import Verdict


class Census:
    """Lets each hand through once, and counts those that are not."""

    def __init__(self) -> None:
        self._seen: set[bytes] = set()
        self.duplicates = 0
        self.left_out: Counter[str] = Counter()
        self.first_left_out: Verdict | None = None

    @property
    def hands(self) -> int:
        return len(self._seen)

    def admit(self, sheet: Sheet) -> Array:
        """For each hand of the sheet, whether it is new."""
        self.left_out += sheet.left_out
        self.first_left_out = self.first_left_out or sheet.first_left_out
        new = []
        for heading in sheet.headings:
            new.append(heading.fingerprint not in self._seen)
            self._seen.add(heading.fingerprint)
        self.duplicates += new.count(False)
        return np.array(new, bool)

    def left_out_text(self) -> str:
        total = self.left_out.total()
        statuses = ", ".join(f"{count:,} {status}" for status, count in sorted(self.left_out.items()))
        return f"left out {total:,} hand{'s' * (total != 1)} ({statuses})"
