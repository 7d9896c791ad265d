"""Why a history cannot be read."""

from pulje._base.errors import HistoryError


class Unreadable(Exception):
    """The reason, and the field or the line to blame. Callers get it as a verdict or a `HistoryError`."""

    def __init__(self, reason: str, field: str | None = None, line: int | None = None) -> None:
        self.reason, self.field, self.line = reason, field, line

    def error(self, place: str = "") -> HistoryError:
        return HistoryError(f"{place}: {self.reason}" if place else self.reason)
