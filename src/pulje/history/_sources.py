"""From paths, files and text to hands, or to the reason why there is none."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, Any, TypeAlias

from pulje._base.decoding import BLOCK, DAMAGED, detect, text_blocks
from pulje._base.errors import safe
from pulje.history._archives import unpacked
from pulje.history._database import is_database, stored_hands
from pulje.history._formats import DAMAGE, has_foreign_seats, reader_of, split_text
from pulje.history._history import History
from pulje.history._phh.parsing import tables_in
from pulje.history._records import MAX_TEXT, NOT_ENGLISH, HandText, Place, Unreadable
from pulje.history._verdicts import Verdict, unfinished, unreadable


@dataclass(frozen=True)
class EncodingDoubt:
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


class HiddenName:
    """A name in a folder that starts with a dot. It is not opened: editors and backups keep copies there."""

    def message(self, file: str | None, option: str) -> str:
        return f"passed over {safe(file or '')}, as its name starts with a dot; to read it, give its own path"


Source: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
# A file's name, and one hand's text, why the file cannot be read, or a warning. None is a file with no hands.
Piece: TypeAlias = tuple[str | None, HandText | Unreadable | EncodingDoubt | HiddenName | None]

NO_HANDS = "the folder has no file with hands"
_NO_HEADER = "here are the lines of a hand that has lost its header, or is another site's"
_PHH_NAME = r"(?i)\.phhs?(?:\.gz|\.bz2|\.xz)?$"
_NO_LINES = r"Seat [0-9]+: .*\*\*\* [A-Z]"
_NO_HANDS_IN = r"[/\\]\.(?:DS_Store|git|_[^/\\]*)$"  # what macOS and git keep for themselves
_LETTER = r"[^\0-\x7f\xa0€£¥]"


def walk(path: str) -> Iterator[tuple[str, OSError | HiddenName | None]]:
    """The file itself, or a folder's files by name at any depth; each with any reason not to open it.

    A database in a folder, and its log, are left out: they would repeat the hands of the files beside them.
    """
    # What is left to visit, the next one last; each with the real folders that it lies in.
    left: list[tuple[str, tuple[str, ...]]] = [(path, ())]
    while left:
        path, above = left.pop()
        if above and os.path.basename(path).startswith("."):
            yield path, HiddenName()
        elif above and is_database(path.removesuffix(".wal").removesuffix(".tmp")):
            continue
        elif not os.path.isdir(path):
            # A pipe in a folder would be waited on for ever, and a broken link is worth a report.
            if not above or os.path.isfile(path) or not os.path.exists(path):
                yield path, None
        elif (real := os.path.realpath(path)) not in above:  # or else it is a link back up
            try:
                names, above = sorted(os.listdir(path), reverse=True), (*above, real)
            except OSError as error:
                yield path, error
            else:
                left += [(os.path.join(path, name), above) for name in names]


def files(path: str) -> Iterator[str]:
    """Those that would be read."""
    return (file for file, obstacle in walk(path) if obstacle is None)


def text_pieces(name: str | None, blocks: Iterable[str]) -> Iterator[Piece]:
    """At least one. Its name counts only for a text that is like no format: a .phh is then a broken one."""
    is_named_phh = bool(name and re.search(_PHH_NAME, name))
    part = None
    try:
        for part in split_text(blocks, surely_hands=is_named_phh or name in (None, "-")):
            yield name, part
    except UnicodeError as error:  # from a file that the caller opened as text, or for lack of a BOM
        yield name, Unreadable(f"the rest of it cannot be decoded: {error}", code="damaged")
        return
    if part is None:
        yield name, Unreadable("there is no hand in it, though it is named as PHH") if is_named_phh else None


def _has_letters_in_names(part: object) -> bool:
    if not isinstance(part, HandText) or part.text.isascii():
        return False
    names = r"(?m)^[ \t]*(?:Seat|Table) .*" if part.site is not None else ""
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
            yield name, EncodingDoubt(used, detected)
        yield piece


def _stream_pieces(name: str | None, file: Any, encoding: str | None) -> Iterator[Piece]:
    if isinstance(file.read(0), str):
        return text_pieces(name, iter(partial(file.read, BLOCK), ""))
    return unpacked(name, file, partial(_decoded_pieces, encoding=encoding))


def _path_pieces(given: str, encoding: str | None, raising: bool) -> Iterator[Piece]:
    for path, obstacle in walk(given):
        try:
            if isinstance(obstacle, HiddenName):
                yield path, obstacle
            elif obstacle:
                raise obstacle
            elif is_database(path):
                yield from stored_hands(path)
            else:
                with open(path, "rb") as file:
                    yield from _stream_pieces(path, file, encoding)
        except OSError as error:
            if raising:
                raise
            yield path, Unreadable(error.strerror or str(error), code="cannot-open")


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
        if piece[1] is not None and not isinstance(piece[1], HiddenName):
            yield from (*passed, piece)
            yield from found
            return
        passed.append(piece)
    if not is_folder:
        yield name, Unreadable("there is no hand in it", code="no-hand")
        return
    yield from passed
    if raising:
        raise FileNotFoundError(2, NO_HANDS, name)
    yield name, Unreadable(NO_HANDS, code="empty-folder")


def with_warnings(found: Iterable[Piece], warn: Callable[[str], None]) -> Iterator[Piece]:
    """For the library's calls, which have no other way to tell what they guessed or passed over."""
    for file, part in found:
        if isinstance(part, EncodingDoubt) or (
            isinstance(part, HiddenName) and not re.search(_NO_HANDS_IN, file or "")
        ):
            warn(part.message(file, "encoding="))
        yield file, part


def _site_hands(place: Place, text: HandText) -> Iterator[History | Verdict]:
    stray = None
    try:
        if text.name is None:
            raise Unreadable(_NO_HEADER, code="no-header")
        if len(text.text) > MAX_TEXT:
            raise Unreadable(f"the hand is longer than {MAX_TEXT:,} characters")
        reader = reader_of(text.site or 0).read_text(text.text, text.line)
        hand, stray = reader.hand, reader.stray
        if not (hand.cancelled or hand.begun) and re.search(_NO_LINES, text.text):
            raise Unreadable("its lines are run together, as in HTML or JSON; save it as plain text")
        if hand.cancelled or not (hand.begun or hand.whole):
            yield unfinished(place, "cancelled" if hand.cancelled else "cut-before-deal")
        else:
            yield History._found(reader.site_hand(), place)
    except Unreadable as fault:
        yield unreadable(place, NOT_ENGLISH if has_foreign_seats(text.text) else fault)
    if stray:
        yield unreadable(Place(place.file, None, stray), Unreadable(_NO_HEADER, code="no-header"))


def _phh_hands(place: Place, text: HandText) -> Iterator[History | Verdict]:
    try:
        tables = tables_in(text)
    except Unreadable as fault:
        yield unreadable(place, fault)
        return
    for name, fields in tables:
        place = Place(place.file, name, None if name is None else text.line)
        try:
            if type(fields) is not dict:
                raise Unreadable("a hand is a [table], not an [[array]]")
            yield History._found(fields, place)
        except Unreadable as fault:
            yield unreadable(place, fault)


def hands_in(piece: Piece) -> Iterable[History | Verdict]:
    """A verdict is on a file or a hand that cannot be read, or on a hand that never came to a deal."""
    file, part = piece
    if not isinstance(part, HandText):
        return [unreadable(Place(file), part)] if isinstance(part, Unreadable) else []
    place = Place(file, part.name and part.name[:100], part.line)
    if part.fault:
        return [unreadable(place, part.fault)]
    if DAMAGED in part.text or "\0" in part.text:  # it could change a name or an amount, so no reader sees it
        line = part.line + part.text.partition(DAMAGED)[0].partition("\0")[0].count("\n")
        return [unreadable(place, Unreadable(DAMAGE, line=line, code="damaged"))]
    return _phh_hands(place, part) if part.site is None else _site_hands(place, part)
