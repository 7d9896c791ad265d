"""Streams the text of a file, whatever saved it."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import Any

from pulje._base.errors import OptionError, short_repr

BLOCK = 1 << 16
SAMPLE = 1 << 24  # bytes that decide the encoding
DAMAGED = "\udcff"  # stands for bytes that do not decode; unlike U+FFFD, it is in no valid text
_WIDE = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")]
_ENCODINGS = ["ascii", "cp1252", "utf-8", "utf-8-sig", *_WIDE]

codecs.register_error("pulje.mark", lambda error: (DAMAGED, error.end))
# As Windows does with the five bytes that cp1252 leaves undefined, which are letters in other code pages.
codecs.register_error("pulje.keep", lambda error: (chr(error.object[error.start]), error.end))  # type: ignore[arg-type]


def check_encoding(encoding: str | None) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), "utf-8" if encoding is None else encoding)
    except (LookupError, ValueError):
        raise OptionError(f"there is no encoding {short_repr(encoding)}; try utf-8, cp1251 or gbk") from None


def detect(stream: io.BufferedReader) -> Any:
    """chardet's `encoding`, which is None for binary data, and `mime_type`. Padding has no say."""
    import chardet  # slow to start

    sample = stream.peek()
    sample = (sample.replace(bytes(4), b"") if b"\0" in sample else sample).rstrip(b"\x1a")
    if b"\0" in sample:  # UTF-32 may be cut inside a letter
        sample = sample[: len(sample) // 4 * 4]
    found = chardet.detect(sample, max_bytes=SAMPLE, include_encodings=_ENCODINGS, compat_names=False)
    return found | {"encoding": "utf-8"} if found["encoding"] == "ascii" else found  # more may follow


def text_blocks(stream: io.BufferedReader, encoding: str) -> Iterator[str]:
    """A pipe's text comes as it arrives."""
    errors = "pulje.keep" if encoding == "cp1252" else "pulje.mark"
    return codecs.iterdecode(iter(partial(stream.read1, BLOCK), b""), encoding, errors)
