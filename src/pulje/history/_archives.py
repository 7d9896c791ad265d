"""Streams the files in zips and other archives. Nothing is unpacked to disk."""

import io
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, TypeAlias

from pulje._base.files import is_seekable, peekable
from pulje.history._records import Unreadable

MAX_UNPACKED = 100 * 10**9  # bytes, from one archive and all those in it
MAX_NESTING = 4  # a .tar.gz is two
MAX_ZIP_IN_MEMORY = 10**9  # bytes; a zip's index is at its end, so one that cannot seek is held whole

_SIGNATURES = {
    "zip": rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh[1-9]1AY&SY",
    "lzma": rb"(?s)\xfd7zXZ\0|\]\0\0..\xff{8}",
    "tar": rb"(?s).{257}ustar(?:\0|  \0)",
    "7z": rb"7z\xbc\xaf",
    "RAR": rb"Rar!\x1a\x07",
    "Zstandard": rb"\x28\xb5\x2f\xfd",
}
_EXTENSIONS = (".zip", ".gz", ".tgz", ".bz2", ".xz", ".tar", ".7z", ".rar", ".zst")
_DOCUMENTS = {"[Content_Types].xml", "mimetype"}  # a workbook is a zip with one of these
_is_fork = re.compile(r"(?:^|/)\._[^/]*\Z").search  # macOS adds one beside each file, for its attributes

# A file's name and a part of it, or the reason why it cannot be read. None is a file that is passed over.
Found: TypeAlias = Iterator[tuple[str | None, Any]]


class _Damaged(Exception):
    pass


def _guarded(call: Callable[..., Any], *arguments: Any) -> Any:
    """Each of the standard library's unpackers has errors of its own, and a bad index adds common ones."""
    try:
        return call(*arguments)
    except (_Damaged, Unreadable):
        raise
    except Exception as error:
        raise _Damaged(str(error) or type(error).__name__) from None


class _Member:
    """A file in an archive. `count` is told how many bytes each read unpacked."""

    def __init__(self, stream: Any, count: Callable[[int], None]) -> None:
        self._stream, self._count = stream, count
        self._end: EOFError | None = None

    def _read(self, size: int) -> bytes:
        """Of an archive that is cut off, it gives what there is before it raises."""
        data = bytearray()
        try:
            while not self._end and len(data) < size and (more := self._stream.read1(size - len(data))):
                data += more
        except EOFError as error:
            self._end = error
        if self._end and not data:
            raise self._end
        return bytes(data)

    def read(self, size: int) -> bytes:
        data: bytes = _guarded(self._read, size)
        self._count(len(data))
        return data


class _Unpacker:
    def __init__(self, read: Callable[[str | None, io.BufferedReader], Found]) -> None:
        self._read, self._size = read, 0

    def _count(self, size: int) -> None:
        self._size += size
        if self._size > MAX_UNPACKED:
            reason = f"the archive unpacks to more than {MAX_UNPACKED:,} bytes, and the rest is not read"
            raise Unreadable(reason, code="bad-archive")

    def file(self, name: str | None, file: Any, depth: int, *, renamed: bool = True) -> Found:
        try:
            stream = peekable(_Member(file, self._count) if depth else file)
            start = stream.peek()[:512]
            kind = next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, start)), None)
            if kind is None:
                is_misnamed = renamed and (name or "").lower().endswith(_EXTENSIONS)
                for _, part in self._read(name, stream):
                    yield name, "the archive is damaged or empty" if part is None and is_misnamed else part
            elif depth == MAX_NESTING:
                yield name, f"archives are nested more than {MAX_NESTING} deep"
            elif kind == "zip":
                yield from self._zip(name, file if not depth and is_seekable(file) else stream, depth + 1)
            elif kind == "tar":
                yield from self._tar(name, stream, depth + 1)
            elif kind in ("gzip", "bz2", "lzma"):
                with _guarded(lambda: import_module(kind).open(stream)) as inner:
                    yield from self.file(name, inner, depth + 1, renamed=False)
            else:
                yield name, f"this is a {kind} archive, which pulje does not open; unpack it first"
        except _Damaged as error:
            yield name, f"the archive is damaged or cut off ({error})"

    def _zip(self, name: str | None, stream: Any, depth: int) -> Found:
        from zipfile import ZipFile

        if not is_seekable(stream):
            source, stream = stream, io.BytesIO()
            while stream.write(source.read1()):
                if stream.tell() > MAX_ZIP_IN_MEMORY:
                    yield name, f"a zip in a pipe or an archive may have {MAX_ZIP_IN_MEMORY:,} bytes at most"
                    return
        with _guarded(ZipFile, stream) as archive:
            members = [each for each in archive.infolist() if not each.filename.endswith("/")]
            if min((each.header_offset for each in archive.infolist()), default=0) > len(b"PK\7\b"):
                yield name, "zips are joined end to end, and only the last is read; keep them apart"
            found = self._members(f"{name}/" if name else "", archive, members, depth)
            if members and not _DOCUMENTS & {*archive.namelist()}:
                yield from found
            elif any(part is not None for _, part in found):
                yield name, "this is a document or a workbook with hands in it; save them as plain text"
            else:
                yield name, None

    def _members(self, folder: str, archive: Any, members: list[Any], depth: int) -> Found:
        for member in sorted(members, key=lambda member: member.filename):
            inner = folder + member.filename
            if member.flag_bits & 1:
                yield inner, "it is encrypted; unpack the zip with its password first"
            elif not _is_fork(member.filename):
                try:
                    with _guarded(archive.open, member) as file:
                        yield from self.file(inner, file, depth)
                except _Damaged as error:  # the other files may be whole
                    yield inner, f"it cannot be unpacked ({error})"

    def _tar(self, name: str | None, stream: Any, depth: int) -> Found:
        import tarfile

        folder = f"{name}/" if name else ""
        with _guarded(tarfile.open, None, "r|", stream) as archive:
            while member := _guarded(archive.next):
                if member.isfile() and not _is_fork(member.name):
                    yield from self.file(folder + member.name, archive.extractfile(member), depth)
            # tarfile takes a header that is damaged or cut off for the end, which is two blocks of zeros.
            rest = _guarded(archive.fileobj.read, tarfile.BLOCKSIZE)
            if rest != bytes(tarfile.BLOCKSIZE):
                raise _Damaged("its end is missing")
            while rest := _guarded(archive.fileobj.read, tarfile.RECORDSIZE):  # up to a .tar.gz's checksum
                if rest.strip(b"\0"):
                    yield name, "more follows the end of the archive, and is not read; keep archives apart"
                    return


def unpacked(name: str | None, file: Any, read: Callable[[str | None, io.BufferedReader], Found]) -> Found:
    """What `read` finds in the file or, if that is an archive, in each file that it holds."""
    try:
        for inner, part in _Unpacker(read).file(name, file, 0):
            yield inner, Unreadable(part, code="bad-archive") if isinstance(part, str) else part
    except Unreadable as too_large:
        yield name, too_large
