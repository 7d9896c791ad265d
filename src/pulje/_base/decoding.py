"""Streams the text of a file, whatever saved it."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from pulje._base.errors import OptionError

BLOCK = 1 << 16
SAMPLE = 1 << 24  # bytes that decide the encoding
_WIDE = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
_ENCODINGS = ["ascii", "cp1252", "utf-8", "utf-8-sig", *_WIDE]
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip file; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "a workbook; save the sheet as CSV",
    b"\x1f\x8b": "compressed; unpack it, or pipe it in and name the file -",
    b"%PDF": "a PDF file, not text",
}


class _Sampled(io.BufferedIOBase):
    """A stream that gives its sample again, and knows how far it has been read."""

    def __init__(self, stream: Any) -> None:
        self.is_pipe = not getattr(stream, "seekable", bool)()
        self._read = getattr(stream, "read1", stream.read) if self.is_pipe else stream.read
        self.sample = self._read(SAMPLE)  # of a pipe, what has arrived
        self.position = self.newlines = 0

    def readable(self) -> bool:
        return True

    def read1(self, size: int = -1, /) -> bytes:
        block: bytes = self.sample[self.position : self.position + BLOCK] or self._read(BLOCK)
        self.position += len(block)
        self.newlines += block.count(b"\n")
        return block


def _encoding(sample: bytes) -> str:
    import chardet  # slow to start

    for mark, kind in _NOT_TEXT.items():
        if sample.startswith(mark):
            raise OptionError(f"this is {kind}")
    found = chardet.detect(sample, max_bytes=SAMPLE, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise OptionError(
            f"this is not a text file ({found['mime_type']}); if it is one, save it as UTF-8 with a BOM"
        )
    if sample.startswith(codecs.BOM_UTF8):  # it says what it is, so a stray byte is an error and no hint
        return "utf-8-sig"
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def text_blocks(stream: Any) -> Iterator[str]:
    """Each line ends in a newline alone. A pipe's lines come as they arrive."""
    source = _Sampled(stream)
    text = io.TextIOWrapper(source, _encoding(source.sample.rstrip(b"\x1a")))  # type: ignore[type-var]
    lines, given = iter(partial(text.readline, BLOCK), ""), 0
    try:
        while block := next(lines, "") if source.is_pipe else text.read(BLOCK):
            if source.is_pipe:  # to ask for more than has arrived would be to wait
                block += "".join(islice(lines, max(source.newlines - given - 1, 0)))
                given += block.count("\n")
            yield block
    except UnicodeDecodeError as error:
        rest = error.object[error.start :]
        line, byte = source.newlines - rest.count(b"\n") + 1, source.position - len(rest) + 1
        raise OptionError(
            f"line {line:,}, byte {byte:,}, is not {text.encoding} like the text before it; save it as UTF-8"
        ) from None
