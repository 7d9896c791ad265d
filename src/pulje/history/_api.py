"""Reading, checking and writing whole files."""

import os
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, TypeAlias

from pulje._base.arguments import iterate
from pulje._base.decoding import BLOCK, check_encoding
from pulje._base.errors import HistoryError, type_name
from pulje._base.files import is_seekable, replace_file
from pulje._base.terminal import Progress
from pulje._play._compiled import Play, View
from pulje.history._history import History
from pulje.history._phh.writing import fields_of, toml_text
from pulje.history._records import Place
from pulje.history._sources import Piece, Source, files, hands_in, pieces, text_pieces, with_warnings
from pulje.history._verdicts import Verdict

Writable: TypeAlias = History | Play | View
_AT_ONCE = 32  # hands


def histories(found: Iterable[Piece]) -> Iterator[History]:
    for hand in chain.from_iterable(map(hands_in, found)):
        if not isinstance(hand, Verdict):
            yield hand
        elif hand._code != "cancelled":
            place = str(Place(hand.file, hand.name, hand.line))
            raise HistoryError(f"{place}: {hand.reason}" if place else hand.reason, code=hand._code)


def with_progress(found: Iterable[Piece], sources: Iterable[Source], report: Progress) -> Iterator[Piece]:
    """Reports the characters read, out of the bytes in the files. Open files have no size to go by."""
    paths = chain(*(files(os.fsdecode(each)) for each in sources if isinstance(each, str | os.PathLike)))
    done, total = 0, sum(map(os.path.getsize, filter(os.path.isfile, paths)))
    for count, piece in enumerate(found):
        done += len(getattr(piece[1], "text", ""))
        if count % _AT_ONCE == 0:
            report(min(done, total), total)
        yield piece
    report(total, total)


def check_source(source: Source) -> Source:
    if isinstance(source, str) and "\n" in source.strip() and not os.path.exists(source):
        raise HistoryError("that is text and not a path; use history.loads(text), or io.StringIO(text)")
    if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
        return source
    hint = "; use hand.replay()" if isinstance(source, History) else ""
    if not hint and isinstance(source, Iterable) and not isinstance(source, bytes):
        hint = "; give them one by one, as in history.check(*paths)"
    raise TypeError(f"a history comes from a path or an open file, not {type_name(source)}{hint}")


def read(*sources: Source, encoding: str | None = None) -> Iterator[History]:
    """Each hand of these files, archives, folders, databases or open files, in PHH or as a site wrote it.

    A bad one raises `HistoryError`, and a cancelled one is passed over.
    A file that cannot be opened raises `OSError`. `encoding` is as for `check`.
    """
    check_encoding(encoding)
    found = chain.from_iterable([pieces(check_source(each), encoding, raising=True) for each in sources])
    return histories(with_warnings(found, partial(warnings.warn, stacklevel=3)))


def loads(text: str) -> list[History]:
    """Each hand of a text, as `read` gives them. A bad one raises `HistoryError`."""
    if not isinstance(text, str):
        hint = "; use history.read" if isinstance(text, os.PathLike) or hasattr(text, "read") else ""
        raise TypeError(f"text must be a string, not {type_name(text)}{hint}")
    blocks = (text[start : start + BLOCK] for start in range(0, len(text), BLOCK))
    return list(histories(text_pieces(None, blocks)))


def _verdicts(source: Any, encoding: str | None) -> Iterator[Verdict]:
    """To read some hands and then replay them is quicker than to take turns."""
    found = with_warnings(pieces(source, encoding), partial(warnings.warn, stacklevel=4))
    is_path = isinstance(source, str | os.PathLike)
    is_stored = os.path.isfile(source) or os.path.isdir(source) if is_path else is_seekable(source)
    count = _AT_ONCE if is_stored else 1  # a pipe's next hand can be long in coming
    while batch := list(islice(found, count)):
        hands = [hand for piece in batch for hand in hands_in(piece)]
        yield from [hand if isinstance(hand, Verdict) else hand.replay() for hand in hands]


def check(*sources: Source, encoding: str | None = None) -> Iterator[Verdict]:
    """A verdict for each hand in these files, archives, folders or open files, and for each bad file.

    `encoding` is that of the files, such as "cp1251". Without it, it is detected, and a warning says where
    a name rests on a guess. Another names each file in a folder that is passed over for starting with a dot.
    It raises `HistoryError` only for text in place of a path.
    """
    check_encoding(encoding)
    return (verdict for source in [*map(check_source, sources)] for verdict in _verdicts(source, encoding))


def _fields(hands: Any) -> Iterator[dict[str, Any]]:
    expected = "hands must be a History, a Play or a list of them"
    for hand in [hands] if isinstance(hands, Writable) else iterate(hands, expected):
        if not isinstance(hand, Writable):
            raise TypeError(f"a hand must be a History, a Play or a View, not {type_name(hand)}")
        yield hand._fields if isinstance(hand, History) else fields_of(hand)


def _texts(hands: object, is_single: bool) -> Iterator[str]:
    """That of a .phh, or each table of a .phhs."""
    found: Iterable[dict[str, Any]] = _fields(hands)
    if is_single and len(found := list(islice(found, 2))) != 1:
        raise HistoryError(f"a .phh holds one hand, got {'more' if found else 'none'}; name the file .phhs")
    number = 0
    for number, fields in enumerate(found, 1):
        yield ("\n" if number > 1 else "") + toml_text(fields, None if is_single else str(number))
    if not number:
        raise HistoryError("there is no hand to write")


def dumps(hands: Writable | Iterable[Writable]) -> str:
    """One history or play as the text of a .phh, or several as that of a .phhs.

    Raises `HistoryError` for no hands, or for one past the limits of size.
    """
    return "".join(_texts(hands, isinstance(hands, Writable)))


def write(path: str | os.PathLike[str], hands: Writable | Iterable[Writable]) -> None:
    """Writes one hand to a .phh, or any number to a .phhs. If it fails, an existing file is as it was.

    Raises `OSError`, or as `dumps` does.
    """
    if not isinstance(path, str | bytes | os.PathLike):
        call = "file.write(history.dumps(hands))" if hasattr(path, "write") else "history.write(path, hands)"
        raise TypeError(f"path must be a file's name, not {type_name(path)}; use {call}")
    extension = os.path.splitext(os.fsdecode(path))[1].lower()
    single = extension == ".phh" or (extension != ".phhs" and isinstance(hands, Writable))
    replace_file(path, map(str.encode, _texts(hands, single)))
