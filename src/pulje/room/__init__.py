"""Tables that last from play to play, tournaments, and matches between bots."""

from pulje.room._match import MatchResult, match
from pulje.room._table import Table
from pulje.room._tournament import Tournament

__all__ = ["MatchResult", "Table", "Tournament", "match"]

match.__module__ = __name__  # pickles must not name a private module
