"""Reads, checks and writes hand histories in the PHH format."""

from pulje.history._calls import check, dumps, loads, read, write
from pulje.history._history import History
from pulje.history._steps import Step
from pulje.history._verdicts import Verdict

__all__ = ["History", "Step", "Verdict", "check", "dumps", "loads", "read", "write"]

for _call in (check, dumps, loads, read, write):
    _call.__module__ = __name__  # pickles must not name a private module
del _call
