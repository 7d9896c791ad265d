"""`players` and `actions`: hands as the columns of a data frame."""

import warnings
from itertools import chain
from typing import Any

import numpy as np

from pulje._base.decoding import check_encoding
from pulje._base.terminal import Progress, reporting
from pulje.history._api import check_source, with_progress
from pulje.history._database import connected, is_database
from pulje.history._sources import Source, pieces, with_warnings
from pulje.history._stats.batches import Array, Deduplicator, RowBatch
from pulje.history._stats.queries import fetched
from pulje.history._stats.tables import ACTIONS, PLAYERS, action_rows, player_rows

_FILES_NAMED = 20  # in warnings


class Columns(dict[str, Array]):
    """Arrays of one length, by name.

    `hands` is how many hands they cover, `duplicates` how many more were seen again, and `left_out` has the
    number of hands for each status but `ok`.
    """

    hands: int
    duplicates: int
    left_out: dict[str, int]

    def __reduce__(self) -> tuple[type, tuple[dict[str, Array]]]:
        return dict, (dict(self),)  # pickles must not name a private module


def _table(sources: Any, encoding: str | None, progress: Any, kinds: dict[str, str]) -> Columns:
    check_encoding(encoding)
    with_actions, counts, notes, reporter = kinds is ACTIONS, Deduplicator(), list[str](), reporting(progress)
    if len(sources) == 1 and is_database(sources[0]):
        table = "actions ORDER BY hand, step" if with_actions else "players ORDER BY hand, seat"
        with connected(sources[0]) as connection:
            rows = fetched(connection.execute(f"SELECT * FROM {table}"))
        counts.hands = len(set(rows["hand"].tolist()))
    else:
        found = chain.from_iterable([pieces(check_source(each), encoding, raising=True) for each in sources])
        with reporter as report:
            read = with_warnings(with_progress(found, sources, report) if report else found, notes.append)
            batch = RowBatch(read, ["actions" if with_actions else "ev"])
        rows = player_rows(batch, new := counts.admit(batch))
        rows = action_rows(batch, new, rows, kinds) if with_actions else rows
        if counts.left_out:
            warnings.warn(f"{counts.left_out_text()}; the first is {counts.first_left_out}", stacklevel=3)
        for messages in ([f"left out a file: {verdict}" for verdict in batch.bad_files], notes):
            for message in messages[:_FILES_NAMED]:
                warnings.warn(message, stacklevel=3)
            if more := messages[_FILES_NAMED:]:
                warnings.warn(f"likewise {len(more):,} more; history.check names every file", stacklevel=3)
    # With no text to go by, polars would take a column of objects for one of anything.
    text = object if counts.hands else str
    columns = Columns({name: np.asarray(rows[name], text if k == "O" else k) for name, k in kinds.items()})
    columns.hands, columns.duplicates, columns.left_out = counts.hands, counts.duplicates, {**counts.left_out}
    return columns


def players(
    *sources: Source, encoding: str | None = None, progress: Progress | bool | None = None
) -> Columns:
    """A row for each player in each hand of these files, archives, folders, databases or open files.

    A hand that is there twice counts once. One that is not `ok` is left out, with a warning,
    and so is a file that cannot be read. `encoding` is as for `check`, and `progress` as for `equity`.
    Raises `OSError` for a file that cannot be opened, and `HistoryError` for text in place of a path
    or for a database that is in use.
    """
    return _table(sources, encoding, progress, PLAYERS)


def actions(
    *sources: Source, encoding: str | None = None, progress: Progress | bool | None = None
) -> Columns:
    """A row for each forced bet and each action of a player. It reads, warns and raises as `players` does."""
    return _table(sources, encoding, progress, ACTIONS)
