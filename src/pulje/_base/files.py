"""Looks ahead in any open file, and writes a file whole or not at all."""

import errno
import io
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from pulje._base import decoding


class _Raw(io.RawIOBase):
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def is_seekable(stream: Any) -> bool:
    """Or else it may be a pipe, whose next bytes can be long in coming."""
    return bool(getattr(stream, "seekable", bool)())


def peekable(stream: Any) -> io.BufferedReader:
    """Its `peek` gives the start of a file, or what a pipe has so far. Closing it leaves the stream open."""
    read = stream.read if is_seekable(stream) else getattr(stream, "read1", stream.read)
    return io.BufferedReader(_Raw(read), decoding.SAMPLE)


def check_destination(path: str | os.PathLike[str]) -> None:
    """So that a command fails before its work, and not when it writes the result."""
    if not os.path.isdir(folder := os.path.dirname(os.fsdecode(path)) or "."):
        raise FileNotFoundError(errno.ENOENT, f"there is no folder {folder}", os.fspath(path))
    if os.path.isdir(path or "."):
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), os.fspath(path))


def replace_file(path: str | os.PathLike[str], parts: Iterable[bytes]) -> None:
    """Streams the parts. After a failure, a file that was there is as it was."""
    target = os.path.realpath(os.fsdecode(path))  # a link stays a link
    draft = os.path.join(os.path.dirname(target), f".pulje-{os.urandom(8).hex()}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
            with open(path, "wb") as file:
                file.writelines(parts)
            return
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, os.stat(target).st_mode & 0o777)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, draft):  # it came from making the parts
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # not the draft's name
    finally:
        with suppress(OSError):
            os.unlink(draft)
