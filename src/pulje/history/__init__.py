"""Reads and checks hand histories in PHH or from the poker sites, writes them, and makes tables."""

from typing import TYPE_CHECKING

from pulje.history._api import check, dumps, loads, read, write
from pulje.history._history import History, Step
from pulje.history._verdicts import Verdict

__all__ = ["History", "Step", "Verdict", "actions", "check", "dumps", "loads", "players", "read", "write"]

for _call in (check, dumps, loads, read, write):
    _call.__module__ = __name__  # pickles must not name a private module
del _call

if TYPE_CHECKING:
    from pulje.history._stats.columns import actions, players
else:

    def __getattr__(name):
        """These two need NumPy, which is slow to start."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from pulje.history._stats import columns

        value = globals()[name] = getattr(columns, name)
        value.__module__ = __name__
        return value

    def __dir__():
        return sorted({*globals(), *__all__})
