"""From paths, files and text to hands, or to the reason why there is none."""

import os
from collections.abc import Iterable, Iterator
from typing import IO, Any, TypeAlias

from pulje._base.decoding import BLOCK, text_blocks
from pulje._base.errors import PokerError
from pulje.history._faults import Unreadable
from pulje.history._history import History
from pulje.history._phh.parsing import hand_chunks, tables_in
from pulje.history._phh.splitting import Chunk
from pulje.history._verdicts import Place, Verdict, unreadable

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

EXTENSIONS = (".phh", ".phhs")
# A file's name, and one hand's text or the reason why there is none.
Piece: TypeAlias = tuple[str | None, Chunk | str]


def _files_in(folder: str) -> Iterator[str | OSError]:
    # What is left to visit, the next one last; each with the real folders that it lies in.
    left: list[tuple[str, tuple[str, ...]]] = [(folder, ())]
    while left:
        path, above = left.pop()
        if not os.path.isdir(path):
            # A pipe would be waited on for ever, and a broken link is worth a report.
            if path.lower().endswith(EXTENSIONS) and (os.path.isfile(path) or not os.path.exists(path)):
                yield path
        elif (real := os.path.realpath(path)) not in above:  # or else it is a link back up
            try:
                names, above = sorted(os.listdir(path), reverse=True), (*above, real)
            except OSError as error:
                yield error
            else:
                left += [(os.path.join(path, name), above) for name in names if not name.startswith(".")]


def files(path: str) -> Iterator[str | OSError]:
    """The file itself, or a folder's histories in the order of their names, at any depth."""
    if not os.path.isdir(path):
        yield path
        return
    found = None
    for found in _files_in(path):
        yield found
    if found is None:
        yield FileNotFoundError(2, "the folder has no .phh or .phhs file", path)


def text_pieces(name: str | None, blocks: Iterable[str]) -> Iterator[Piece]:
    chunk = None
    try:
        for chunk in hand_chunks(blocks):
            yield name, chunk
    except (PokerError, UnicodeError) as error:  # it is not text
        yield name, str(error)
    else:
        if chunk is None:
            yield name, "there is no hand in it"


def _blocks(file: Any) -> Iterator[str]:
    if isinstance(file.read(0), str):
        yield file.read(BLOCK).removeprefix("\ufeff")
        yield from iter(lambda: file.read(BLOCK), "")
    else:
        yield from text_blocks(file)


def pieces(source: Source, *, raising: bool = False) -> Iterator[Piece]:
    """With `raising`, a file that cannot be opened or read is an `OSError` and not a piece."""
    if not isinstance(source, str | os.PathLike):
        name = getattr(source, "name", None)
        yield from text_pieces(name if isinstance(name, str) else None, _blocks(source))
        return
    for path in files(os.fsdecode(source)):
        try:
            if isinstance(path, OSError):
                raise path
            with open(path, "rb") as file:
                yield from text_pieces(path, text_blocks(file))
        except OSError as error:
            if raising:
                raise
            yield path if isinstance(path, str) else error.filename, error.strerror or str(error)


def hands_in(piece: Piece) -> Iterator[History | Verdict]:
    """The verdict is on a hand that cannot be read."""
    file, chunk = piece
    if isinstance(chunk, str):
        yield unreadable(Place(file), Unreadable(chunk))
        return
    try:
        tables = tables_in(chunk)
    except Unreadable as fault:
        yield unreadable(Place(file, chunk.name and chunk.name[:100], chunk.line), fault)
        return
    for name, fields in tables:
        place = Place(file, name, None if name is None else chunk.line)
        try:
            if type(fields) is not dict:
                raise Unreadable("a hand is a [table], not an [[array]]")
            yield History._found(fields, place)
        except Unreadable as fault:
            yield unreadable(place, fault)
