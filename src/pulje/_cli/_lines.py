"""Streams the lines of a text file, whatever saved it."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import BinaryIO

from pulje._base.decoding import text_blocks
from pulje._base.errors import OptionError

MAX_LINE = 1 << 16  # characters; a longer line is cut one past this, for the caller to refuse


def open_bytes(path: str) -> AbstractContextManager[BinaryIO]:
    if path != "-":
        return open(path, "rb")
    if sys.stdin is None:
        raise OptionError("standard input is closed")
    return nullcontext(sys.stdin.buffer)


def line_batches(stream: BinaryIO) -> Iterator[list[str]]:
    """Lines without their endings, as many at a time as have arrived."""
    unfinished = ""
    for text in text_blocks(stream):
        lines = text.split("\n")
        lines[0] = (unfinished + lines[0])[: MAX_LINE + 1]
        unfinished = lines.pop()
        if lines:
            yield lines
    if unfinished:
        yield [unfinished]
