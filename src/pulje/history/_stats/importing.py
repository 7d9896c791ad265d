"""Adds hands to a database, in transactions that hold whole hands."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pulje.history._database import FORMAT
from pulje.history._stats.batches import Array, Deduplicator, RowBatch, Rows
from pulje.history._stats.tables import ACTIONS, OF_ACTION, PLAYERS, action_rows, joined, player_rows, taken

_TYPES = {"i8": "BIGINT", "f8": "DOUBLE", "?": "BOOLEAN", "O": "VARCHAR", "M8[us]": "TIMESTAMP"}
_TYPES["text"] = "VARCHAR USING COMPRESSION zstd"
_TABLES = {
    "pulje": {"format": "i8"},
    "files": {"path": "O", "stamp": "O"},
    "hands": {"hand": "i8", "fingerprint": "O", "file": "O", "line": "i8", "text": "text"},
    "players": PLAYERS,
    "action_rows": {"hand": "i8", "seat": "i8"} | OF_ACTION,  # `actions` takes the rest from `players`
}


def _storable(column: Array) -> Array:
    """A file's name, or an escape in JSON, may hold what is not Unicode."""
    if column.dtype != object or all(map(str.isascii, column.tolist())):
        return column
    return np.array([text.encode(errors="backslashreplace").decode() for text in column], object)


class Importer:
    def __init__(self, connection: Any) -> None:
        self._connection, self.counts = connection, Deduplicator()
        if not connection.execute("SHOW TABLES").fetchall():
            connection.begin()
            for table, columns in _TABLES.items():
                listed = ", ".join(f'"{name}" {_TYPES[kind]}' for name, kind in columns.items())
                connection.execute(f"CREATE TABLE {table} ({listed})")
            listed = ", ".join(f'{"a" if name in OF_ACTION else "p"}."{name}"' for name in ACTIONS)
            join = "action_rows a JOIN players p USING (hand, seat)"
            connection.execute(f"CREATE VIEW actions AS SELECT {listed} FROM {join}")
            connection.execute("INSERT INTO pulje VALUES (?)", [FORMAT]).commit()
        self.before: int = connection.execute("SELECT coalesce(max(hand) + 1, 0) FROM hands").fetchone()[0]
        self.files: dict[str, str] = dict(connection.execute("SELECT path, stamp FROM files").fetchall())

    def _run(self, sql: str, rows: Rows) -> list[Any]:
        """With these rows as the table `fresh`."""
        self._connection.register("fresh", {name: _storable(column) for name, column in rows.items()})
        return list(self._connection.execute(sql).fetchall())

    def add(self, batches: Sequence[RowBatch]) -> None:
        keys = np.array([each["fingerprint"] for batch in batches for each in batch.summaries], object)
        stored = self._run("SELECT fingerprint FROM hands WHERE fingerprint IN (FROM fresh)", {"key": keys})
        self.counts.seen = {key for (key,) in stored}
        parts: dict[str, list[Rows]] = {"players": [], "action_rows": [], "hands": []}
        for batch in batches:
            first = self.before + self.counts.hands
            rows = player_rows(batch, new := self.counts.admit(batch), first)
            parts["players"].append({name: rows[name] for name in PLAYERS})
            parts["action_rows"].append(action_rows(batch, new, rows, _TABLES["action_rows"]))
            parts["hands"].append({name: rows[name][rows["seat"] == 0] for name in _TABLES["hands"]})
        tables = {table: joined(each) for table, each in parts.items()}
        # With the hero's rows side by side, a report on them skips most of the table.
        tables["players"] = taken(tables["players"], tables["players"]["hero"].argsort(kind="stable"))
        self._connection.begin()
        for table, rows in tables.items():
            self._run(f"INSERT INTO {table} FROM fresh", rows)
        self._connection.commit()

    def note_files(self, stamps: dict[str, str]) -> None:
        """Once all their hands are stored."""
        rows = {"path": np.array([*stamps], object), "stamp": np.array([*stamps.values()], object)}
        sql = "DELETE FROM files WHERE path IN (SELECT path FROM fresh); INSERT INTO files FROM fresh"
        self._run(sql, rows)
