"""Cuts a stream of text into hands, so that a bad one spoils no other and no file is held whole."""

import re
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import NamedTuple

from pulje._base.decoding import DAMAGED

MAX_HAND = 1_000_000  # characters
# What a crash, a cut through a letter or DOS leaves at the end of a file.
PADDING = f"\0\x1a{DAMAGED}"

_QUOTED = r""" "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? """
_LONG_QUOTED = r"""
    "{3} (?: [^"\\] | \\[\s\S] | "(?!"") )*+ (?: "{3,5} | (?P<open>) )
  | '{3} (?: [^'] | '(?!'') )*+ (?: '{3,5} | (?P<ajar>) )
"""
_BLANK = r"(?:\s|\#.*+)*+"
# A line in brackets is a table's header, unless it turns out to be the last item of an array.
# One that has lost its last bracket is a header too, of a hand that is then unreadable.
_HEADER = rf"""
    \n [ \t]*+ \[ (?P<twice>\[)?+ [ \t]*+ (?P<name> {_QUOTED} | [^\s.,\[\]\#]++ )
    (?: (?P<rest> (?: {_QUOTED} | [^\n,\[\]\#] )*+ ) \] (?(twice)\]) [ \t]*+ (?:\#.*+)?+
        (?= \n {_BLANK} [^,\]] )
      | (?= \n {_BLANK} \w++ [ \t]*+ = ) )
"""
_HEADERS = re.compile(_HEADER, re.X)
TEXT = rf"{_LONG_QUOTED} | {_QUOTED} | \#.*+"  # where brackets mean nothing
# Where files were joined, each brought its byte order mark or padding, and may lack its last newline.
_JOINTS = re.compile(r"\n\ufeff+|\n?[\0\x1a\ufeff]{1,99}+(?=\[[^\n\[\]]+\][ \t]*\n)")
_CUT_HEADER = re.compile(r"\n\[([0-9]*)\Z")
_CONTENT = re.compile(rf"{_BLANK}.", re.X)


class Chunk(NamedTuple):
    """The TOML of one hand."""

    text: str
    line: int  # where it starts
    name: str | None  # as its header has it


def _headers(text: str, may_wait: bool) -> Iterator[re.Match[str]]:
    start = 0
    if "'''" in text or '"""' in text:  # only a string of several lines can hide a header
        for token in re.finditer(f"{_HEADER} | {TEXT}", text, re.X):
            if token["name"]:
                yield token
            elif token["open"] is not None or token["ajar"] is not None:
                start = len(text) if may_wait else token.start()
                break
        else:
            return
    yield from _HEADERS.finditer(text, start)


def _starts_a_hand(header: re.Match[str], current: str | None) -> bool:
    """Or else a table inside the current one."""
    name = header["name"].strip("'\"")
    if current is None:
        return not name.startswith("_")
    return name != current or not (header["rest"] or "").lstrip().startswith(".")


def chunks(blocks: Iterable[str]) -> Iterator[Chunk]:
    newlines = IncrementalNewlineDecoder(None, translate=True)
    # `text` starts with the newline before the current hand, which is on the line after `line`.
    text, line, name, skipping = "\n", 0, None, False
    for block in chain(blocks, [None]):
        text += newlines.decode(block or "", final=block is None)
        if "\ufeff" in text or "\0" in text or "\x1a" in text:
            text = _JOINTS.sub("\n", text)
        if block is None:  # a header that is cut off must not spoil the hand before it
            text = _CUT_HEADER.sub(lambda cut: f"\n[{cut[1] or 0}]", text.rstrip(PADDING))
        start = 0
        may_wait = block is not None and len(text) <= MAX_HAND and not skipping  # for a string to end
        for header in _headers(text + ("\n." if block is None else ""), may_wait):
            end = header.start()
            if (end == start == 0 and name is not None and not skipping) or not _starts_a_hand(header, name):
                continue
            if not skipping and _CONTENT.match(text, start, end):
                yield Chunk(text[start + 1 : end + 1], line + 1, name)
            line += text.count("\n", start, end)
            start, name, skipping = end, header["name"].strip("'\""), False
        text = text[start:]
        if not skipping and (len(text) > MAX_HAND + 1000 or (block is None and _CONTENT.match(text))):
            yield Chunk(text[1 : MAX_HAND + 2], line + 1, name)
            skipping = True
        if skipping:  # all but what could be the start of the next header
            line += text.count("\n", 0, -1000)
            text = text[-1000:]
