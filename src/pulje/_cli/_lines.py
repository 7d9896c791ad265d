"""Streams the lines of a text file, whatever saved it."""

import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from pulje._base.decoding import detect, text_blocks
from pulje._base.errors import OptionError
from pulje._base.files import peekable

MAX_LINE = 1 << 16  # characters; a longer line is cut one past this, for the caller to refuse


def open_bytes(path: str) -> AbstractContextManager[BinaryIO]:
    if path != "-":
        return open(path, "rb")
    if sys.stdin is None:
        raise OptionError("standard input is closed")
    return nullcontext(sys.stdin.buffer)


def line_batches(stream: BinaryIO, encoding: str | None = None) -> Iterator[list[str]]:
    """Yields lines without their endings, as many at a time as have arrived."""
    found = detect(source := peekable(stream))
    if not (encoding := encoding or found["encoding"]):
        raise OptionError(
            f"this is not a text file ({found['mime_type']}); save the sheet as CSV, unpack the archive, "
            "or give --encoding"
        )
    newlines, unfinished = io.IncrementalNewlineDecoder(None, translate=True), ""
    try:
        for block in text_blocks(source, encoding):
            lines = newlines.decode(block).split("\n")
            lines[0] = (unfinished + lines[0])[: MAX_LINE + 1]
            unfinished = lines.pop()
            if lines:
                yield lines
    except UnicodeError as error:
        raise OptionError(f"this is not {encoding}: {error}") from None
    if newlines.decode("", final=True) or unfinished:
        yield [unfinished]
