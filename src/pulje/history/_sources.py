"""From paths, files and text to hands, or to the reason why there is none."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from types import ModuleType
from typing import IO, Any, TypeAlias

from pulje._base.decoding import BLOCK, DAMAGED, detect, text_blocks
from pulje._base.errors import safe
from pulje.history._archives import unpacked
from pulje.history._faults import Unreadable
from pulje.history._formats import CUT_HEADER, DAMAGE, has_foreign_seats, parts_of
from pulje.history._history import History
from pulje.history._phh.parsing import tables_in
from pulje.history._phh.splitting import Chunk
from pulje.history._sites.passage import NOT_ENGLISH, Passage
from pulje.history._verdicts import Place, Verdict, unfinished, unreadable


@dataclass(frozen=True)
class Doubt:
    """A file's names have letters beyond ASCII, and were read in an encoding that may be the wrong one."""

    used: str
    detected: str

    def message(self, file: str | None, option: str) -> str:
        if self.used == self.detected:
            cause = f"is not valid Unicode, so {self.used} (Western European) was assumed"
        else:
            cause = f"looks like {self.detected}, but was read as {self.used}"
        advice = f"if names look wrong, give its encoding with {option}, such as utf-8, cp1251 or gbk"
        return f"{safe(file or 'the file')} {cause}; {advice}"


Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
# A file's name, and one hand's text or the reason why there is none. None is a file that is passed over.
Piece: TypeAlias = tuple[str | None, Chunk | Passage | Doubt | str | None]

NO_HAND = "there is no hand in it"
NO_HANDS = "the folder has no file with hands"
CANCELLED = "the hand was cancelled"
_PHH_NAME = r"(?i)\.phhs?(?:\.gz|\.bz2|\.xz)?$"
_NO_LINES = r"Seat [0-9]+: .*\*\*\* [A-Z]"
_LETTER = r"[^\0-\x7f\xa0€£¥]"


class _Hidden(str):
    """A path in a folder that is counted and not opened: editors and backups keep copies of hands there."""


def is_hidden(path: str | None) -> bool:
    return os.path.basename(path or "").startswith(".")


def _files_in(folder: str) -> Iterator[str | OSError]:
    # What is left to visit, the next one last; each with the real folders that it lies in.
    left: list[tuple[str, tuple[str, ...]]] = [(folder, ())]
    while left:
        path, above = left.pop()
        if above and is_hidden(path):
            yield _Hidden(path)
        elif not os.path.isdir(path):
            # A pipe would be waited on for ever, and a broken link is worth a report.
            if os.path.isfile(path) or not os.path.exists(path):
                yield path
        elif (real := os.path.realpath(path)) not in above:  # or else it is a link back up
            try:
                names, above = sorted(os.listdir(path), reverse=True), (*above, real)
            except OSError as error:
                yield error
            else:
                left += [(os.path.join(path, name), above) for name in names]


def _entries(path: str) -> Iterator[str | OSError]:
    return _files_in(path) if os.path.isdir(path) else iter([path])


def files(path: str) -> Iterator[str | OSError]:
    """The file itself, or a folder's files in the order of their names, at any depth."""
    return (each for each in _entries(path) if not isinstance(each, _Hidden))


def text_pieces(name: str | None, blocks: Iterable[str]) -> Iterator[Piece]:
    """At least one. Its name counts only for a text that is like no format: a .phh is then a broken one."""
    is_named_phh = bool(name and re.search(_PHH_NAME, name))
    part = None
    try:
        for part in parts_of(blocks, surely_hands=is_named_phh or name in (None, "-")):
            yield name, part
    except UnicodeError as error:  # from a file that the caller opened as text, or for lack of a BOM
        yield name, f"the rest of it cannot be decoded: {error}"
    else:
        if part is None:
            yield name, "there is no hand in it, though it is named as PHH" if is_named_phh else None


def _has_letters_in_names(part: object) -> bool:
    if not isinstance(part, Chunk | Passage) or part.text.isascii():
        return False
    names = r"(?m)^[ \t]*(?:Seat|Table) .*" if isinstance(part, Passage) else ""
    return bool(re.search(names + _LETTER, part.text))


def _decoded_pieces(name: str | None, stream: io.BufferedReader, encoding: str | None) -> Iterator[Piece]:
    found = detect(stream)
    detected = found["encoding"]
    is_known_binary = detected is None and found["mime_type"] != "application/octet-stream"
    if is_known_binary and b" Hand #" not in stream.peek():  # such as a picture
        yield from text_pieces(name, [])
        return
    used = encoding or detected or "utf-8"  # damaged text looks binary
    is_unicode = (detected or "").startswith("utf") and not stream.peek().isascii()
    in_doubt = is_unicode and not encoding.lower().startswith("utf") if encoding else used == "cp1252"
    for piece in text_pieces(name, text_blocks(stream, used)):
        if in_doubt and _has_letters_in_names(piece[1]):
            in_doubt = False
            yield name, Doubt(used, detected)
        yield piece


def _stream_pieces(name: str | None, file: Any, encoding: str | None) -> Iterator[Piece]:
    if isinstance(file.read(0), str):
        return text_pieces(name, iter(partial(file.read, BLOCK), ""))
    return unpacked(name, file, partial(_decoded_pieces, encoding=encoding))


def _path_pieces(given: str, encoding: str | None, raising: bool) -> Iterator[Piece]:
    for path in _entries(given):
        if isinstance(path, _Hidden):
            yield str(path), None
            continue
        try:
            if isinstance(path, OSError):
                raise path
            with open(path, "rb") as file:
                yield from _stream_pieces(path, file, encoding)
        except OSError as error:
            if raising:
                raise
            yield path if isinstance(path, str) else error.filename, error.strerror or str(error)


def pieces(
    source: Source, encoding: str | None = None, *, raising: bool = False, name: str | None = None
) -> Iterator[Piece]:
    """With `raising`, a file that cannot be opened or read is an `OSError` and not a piece."""
    if isinstance(source, str | os.PathLike):
        name = os.fsdecode(source)
        found, is_folder = _path_pieces(name, encoding, raising), os.path.isdir(name)
    else:
        name = name or (own if isinstance(own := getattr(source, "name", None), str) else None)
        found, is_folder = _stream_pieces(name, source, encoding), False
    passed: list[Piece] = []
    for piece in found:
        if piece[1] is not None:
            yield from passed
            yield piece
            yield from found
            return
        passed.append(piece)
    if not is_folder:
        yield name, NO_HAND
    elif raising:
        raise FileNotFoundError(2, NO_HANDS, name)
    else:
        yield from [*passed, (name, NO_HANDS)]


@cache
def _site_reading() -> ModuleType:
    from pulje.history._sites import reading  # its patterns are slow to start

    return reading


def _site_hands(file: str | None, passage: Passage) -> Iterator[History | Verdict]:
    reading, place, stray = _site_reading(), Place(file, passage.name, passage.line), None
    try:
        transcript, stray = reading.transcribe(passage)
        if not (transcript.cancelled or transcript.begun) and re.search(_NO_LINES, passage.text):
            raise Unreadable("its lines are run together, as in HTML or JSON; save it as plain text")
        if transcript.cancelled or not (transcript.begun or transcript.whole):
            yield unfinished(place, CANCELLED if transcript.cancelled else "the text stops before the deal")
        else:
            yield History._from_site(reading.SiteHand(transcript), place)
    except Unreadable as fault:
        yield unreadable(place, Unreadable(NOT_ENGLISH) if has_foreign_seats(passage.text) else fault)
    if stray:
        yield unreadable(Place(file, None, stray), Unreadable(reading.NO_HEADER))


def _check_text(part: Chunk | Passage) -> None:
    """A damaged byte could change a name or an amount, so no reader gets to see one."""
    if isinstance(part, Passage) and part.fault:
        raise Unreadable(part.fault)
    if DAMAGED in part.text or "\0" in part.text:
        before = part.text.partition(DAMAGED)[0].partition("\0")[0]
        raise Unreadable(DAMAGE, line=part.line + before.count("\n"))


def hands_in(piece: Piece) -> Iterator[History | Verdict]:
    """The verdict is on a hand that cannot be read, or that never came to a deal."""
    file, chunk = piece
    if chunk is None or isinstance(chunk, Doubt):
        return
    if isinstance(chunk, str):
        yield unreadable(Place(file), Unreadable(chunk))
        return
    try:
        _check_text(chunk)
        if isinstance(chunk, Passage):
            yield from _site_hands(file, chunk)
            return
        tables = tables_in(chunk)
    except Unreadable as fault:
        place = Place(file, chunk.name and chunk.name[:100], chunk.line)
        yield unfinished(place, CUT_HEADER) if fault.reason == CUT_HEADER else unreadable(place, fault)
        return
    for name, fields in tables:
        place = Place(file, name, None if name is None else chunk.line)
        try:
            if type(fields) is not dict:
                raise Unreadable("a hand is a [table], not an [[array]]")
            yield History._found(fields, place)
        except Unreadable as fault:
            yield unreadable(place, fault)
