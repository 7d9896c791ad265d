"""From paths, files and text to hands, or to the reason why there is none."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from types import ModuleType
from typing import IO, Any, TypeAlias

from pulje._base.decoding import BLOCK, text_blocks
from pulje._base.errors import HistoryError, PokerError
from pulje.history._faults import Unreadable
from pulje.history._formats import hands_of
from pulje.history._history import History
from pulje.history._phh.parsing import tables_in
from pulje.history._phh.splitting import Chunk
from pulje.history._sites.passage import Passage
from pulje.history._verdicts import Place, Verdict, unfinished, unreadable

Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]

EXTENSIONS = (".phh", ".phhs", ".txt")
# A file's name, and one hand's text or the reason why there is none. None is a file that is passed over.
Piece: TypeAlias = tuple[str | None, Chunk | Passage | str | None]
NO_HANDS = "the folder has no .phh or .phhs file, and no .txt file with hands"
CANCELLED = "the hand was cancelled"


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
        yield FileNotFoundError(2, NO_HANDS, path)


def text_pieces(name: str | None, blocks: Iterable[str], *, in_folder: bool = False) -> Iterator[Piece]:
    """A folder may have any sort of .txt file."""
    is_text_file = (name or "").lower().endswith(".txt")
    part = None
    try:
        for part in hands_of(blocks, surely_hands=not is_text_file):
            yield name, part
    except (PokerError, UnicodeError) as error:  # it is not text, or in a format that is not read
        may_hold_hands = part is not None or isinstance(error, HistoryError)
        yield name, str(error) if may_hold_hands or not (in_folder and is_text_file) else None
    else:
        if part is None:
            yield name, None if in_folder and is_text_file else "there is no hand in it"


def _blocks(file: Any) -> Iterator[str]:
    if isinstance(file.read(0), str):
        yield file.read(BLOCK).removeprefix("\ufeff")
        yield from iter(lambda: file.read(BLOCK), "")
    else:
        yield from text_blocks(file)


def _path_pieces(given: str, raising: bool) -> Iterator[Piece]:
    for path in files(given):
        try:
            if isinstance(path, OSError):
                raise path
            with open(path, "rb") as file:
                yield from text_pieces(path, text_blocks(file), in_folder=path != given)
        except OSError as error:
            if raising:
                raise
            yield path if isinstance(path, str) else error.filename, error.strerror or str(error)


def pieces(source: Source, *, raising: bool = False) -> Iterator[Piece]:
    """With `raising`, a file that cannot be opened or read is an `OSError` and not a piece."""
    if not isinstance(source, str | os.PathLike):
        name = getattr(source, "name", None)
        yield from text_pieces(name if isinstance(name, str) else None, _blocks(source))
        return
    path, is_empty = os.fsdecode(source), True
    for piece in _path_pieces(path, raising):
        is_empty = is_empty and piece[1] is None
        yield piece
    if is_empty and raising:
        raise FileNotFoundError(2, NO_HANDS, path)
    if is_empty:
        yield path, NO_HANDS


@cache
def _site_reading() -> ModuleType:
    from pulje.history._sites import reading  # its patterns are slow to start

    return reading


def _site_hands(file: str | None, passage: Passage) -> Iterator[History | Verdict]:
    reading, place, stray = _site_reading(), Place(file, passage.name, passage.line), None
    try:
        transcript, stray = reading.transcribe(passage)
        if transcript.cancelled or not (transcript.begun or transcript.whole):
            yield unfinished(place, CANCELLED if transcript.cancelled else "the text stops before the deal")
        else:
            yield History._from_site(reading.SiteHand(transcript), place)
    except Unreadable as fault:
        yield unreadable(place, fault)
    if stray:
        yield unreadable(Place(file, None, stray), Unreadable(reading.NO_HEADER))


def hands_in(piece: Piece) -> Iterator[History | Verdict]:
    """The verdict is on a hand that cannot be read, or that never came to a deal."""
    file, chunk = piece
    if chunk is None:
        return
    if isinstance(chunk, Passage):
        yield from _site_hands(file, chunk)
        return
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
