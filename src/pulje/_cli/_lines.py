"""Streams the lines of a text file, whatever saved it."""

import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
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


def _text(stream: BinaryIO, encoding: str | None) -> Iterator[str]:
    found = detect(source := peekable(stream))
    if not (encoding := encoding or found["encoding"]):
        raise OptionError(
            f"this is not a text file ({found['mime_type']}); save the sheet as CSV, unpack the archive, "
            "or give --encoding"
        )
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for block in chain(text_blocks(source, encoding), [None]):
            yield newlines.decode(block or "", final=block is None)
    except UnicodeError as error:
        raise OptionError(f"this is not {encoding}: {error}") from None


def line_batches(stream: BinaryIO, encoding: str | None = None) -> Iterator[list[str]]:
    """Lines without their endings, as many at a time as have arrived."""
    unfinished = ""
    for text in _text(stream, encoding):
        lines = text.split("\n")
        lines[0] = (unfinished + lines[0])[: MAX_LINE + 1]
        unfinished = lines.pop()
        if lines:
            yield lines
    if unfinished:
        yield [unfinished]
