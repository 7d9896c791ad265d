"""Opens the DuckDB files that `pulje import` writes. docs/database.md describes their format."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pulje._base.errors import HistoryError, safe
from pulje.history._formats import split_text
from pulje.history._records import HandText, Unreadable

FORMAT = 1
ENDING = ".duckdb"
_SETTINGS: dict[str, Any] = {
    # No SQL can reach another file, the network or Python's variables, or change these settings.
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    "lock_configuration": True,
    "storage_compatibility_version": "v1.4.0",  # so that the user's own DuckDB need not be the newest
}
_WRITING = {"memory_limit": "500MB"}  # or it would keep all that it has written


def is_database(path: object) -> bool:
    """By its name, since to open and close the file would drop any lock that this process has on it."""
    return isinstance(path, str | os.PathLike) and os.fsdecode(path).lower().endswith(ENDING)


def import_duckdb() -> Any:
    try:
        import duckdb
    except ImportError as error:
        message = "a database and --where need DuckDB, which is the extra pulje[duckdb]: pip install duckdb"
        raise ImportError(message, name="duckdb") from error
    return duckdb


def first_line(error: Exception) -> str:
    """Of DuckDB's message, which goes on to quote the whole query."""
    return safe(str(error).partition("\n")[0].split("Error: ", 1)[-1][:200].rstrip())


@contextmanager
def connected(path: Any, *, writing: bool = False) -> Iterator[Any]:
    """A connection, whose errors become `HistoryError`. A transaction that is left open is rolled back."""
    duckdb, name = import_duckdb(), safe(os.fsdecode(path))
    if not writing:
        os.stat(path)
    try:
        # With a prefix such as "md:", DuckDB would take a relative path for a service.
        file, settings = os.path.abspath(path), _SETTINGS | (_WRITING if writing else {})
        with duckdb.connect(file, read_only=not writing, config=settings) as connection:
            tables = connection.execute("SHOW TABLES").fetchall()
            if ("pulje",) not in tables and (tables or not writing):
                raise HistoryError(f"{name} is not a database that pulje import wrote")
            if tables and connection.execute("SELECT format FROM pulje").fetchall() != [(FORMAT,)]:
                raise HistoryError(f"{name} is from a later release of pulje; upgrade to open it")
            yield connection
    except duckdb.Error as error:
        is_locked = any(part in str(error) for part in ("set lock", "already open in", "different config"))
        reason = "it is in use, by an import or another connection; try again when that has closed it"
        raise HistoryError(f"{name}: {reason if is_locked else first_line(error)}") from None
    except RuntimeError as error:  # as DuckDB wraps Ctrl-C
        raise error.__cause__ if isinstance(error.__cause__, KeyboardInterrupt) else error from None


def stored_hand(file: str, line: int, text: str) -> tuple[str | None, HandText | Unreadable]:
    """A hand's own text, as if it came from its place in its file."""
    part = next(split_text([text], surely_hands=True), Unreadable("its text is empty"))
    return file or None, part._replace(line=line) if isinstance(part, HandText) else part


def stored_hands(path: str) -> Iterator[tuple[str | None, HandText | Unreadable]]:
    with connected(path) as connection:
        result = connection.execute("SELECT file, line, text FROM hands")  # in the order they were added
        yield from (stored_hand(*row) for row in iter(result.fetchone, None))
