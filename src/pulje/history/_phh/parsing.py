"""Cuts a stream of PHH into hands, so that a bad one spoils no other, and parses each one's TOML.

toml-rs is over ten times as fast as the standard library, but it recurses in native code and cannot be
interrupted. So it gets only short, shallow text. All else, and all that it refuses, goes to `tomllib`.
"""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import Any

from pulje._base.decoding import DAMAGED
from pulje._base.errors import short_repr
from pulje.history._phh.fields import MAX_DEPTH, MAX_DIGITS, NEEDED
from pulje.history._records import HandText, Unreadable

try:
    from toml_rs import loads as _native_loads
except ImportError:  # a platform that it has no build for
    _native_loads = None  # type: ignore[assignment]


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


def chunks(blocks: Iterable[str]) -> Iterator[HandText]:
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
                yield HandText(text[start + 1 : end + 1], line + 1, name)
            line += text.count("\n", start, end)
            start, name, skipping = end, header["name"].strip("'\""), False
        text = text[start:]
        if not skipping and (len(text) > MAX_HAND + 1000 or (block is None and _CONTENT.match(text))):
            yield HandText(text[1 : MAX_HAND + 2], line + 1, name)
            skipping = True
        if skipping:  # all but what could be the start of the next header
            line += text.count("\n", 0, -1000)
            text = text[-1000:]


_NEEDED = re.compile(rf"""\b({"|".join(NEEDED)})["']?[ \t]*=""", re.I)
_SHORT = 8192  # characters
_FEW_DOTS = 256
_BULK = rf"""
    (?P<opens>[\[{{]) | (?P<closes>[\]}}]) | (?P<ends>[\n,=]) | (?P<dot>\.)
    | (?P<digits> (?:0[xob]|\d) [\da-fA-F_]*+ ) | {TEXT}
"""


def _check_bulk(chunk: HandText) -> None:
    """Refuses what would take a parser too deep or too long."""
    depth = dots = 0
    for token in re.finditer(_BULK, chunk.text, re.X):
        kind = token.lastgroup
        depth = max(0, depth + (kind == "opens") - (kind == "closes"))
        dots = 0 if kind == "ends" else dots + (kind == "dot")
        if max(depth, dots - 1) > MAX_DEPTH:
            fault = f"arrays or tables are nested more than {MAX_DEPTH} deep"
        elif kind == "digits" and len(token[0]) > MAX_DIGITS:
            fault = f"a number has more than {MAX_DIGITS} digits"
        else:
            continue
        raise Unreadable(fault, line=chunk.line + chunk.text.count("\n", 0, token.start()))


def parse(chunk: HandText) -> dict[str, Any]:
    text = chunk.text
    is_shallow = text.count("[") + text.count("{") <= MAX_DEPTH and text.count(".") <= _FEW_DOTS
    if len(text) <= _SHORT and is_shallow and _native_loads is not None:
        try:
            return _native_loads(text, parse_float=Decimal, toml_version="1.0.0")
        except (ValueError, ArithmeticError):
            pass
    import tomllib

    if len(text) > MAX_HAND:
        raise Unreadable(f"the hand is longer than {MAX_HAND:,} characters")
    _check_bulk(chunk)
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except ArithmeticError:
        raise Unreadable("a number has too large an exponent") from None
    except ValueError as error:
        fault, _, where = str(error).rpartition(" (at ")
        lines, fault = text.rstrip().count("\n"), (fault or where)[:200]
        if spot := re.match(r"line (\d+), column (\d+)", where):
            lines = int(spot[1]) - 1
            rest = text.split("\n")[lines][int(spot[2]) - 1 :]
            fault += f", at {short_repr(rest)}" if rest else ", at the end of the line"
        if len(re.findall(r"^variant\b", text, re.M)) > 1:
            fault += "; if these are several hands, head each with a line such as [1]"
        raise Unreadable(f"not valid TOML: {fault[:1].lower()}{fault[1:]}", line=chunk.line + lines) from None


def tables_in(chunk: HandText) -> Iterable[tuple[str | None, object]]:
    document = parse(chunk)
    if chunk.name is None and ("variant" in document or any(type(v) is not dict for v in document.values())):
        return [(None, document)]
    return document.items() or [(None, document)]  # no piece of a file goes without a verdict


def _hand_fields(chunk: HandText) -> int:
    """How many of a hand's fields it has. A numbered table counts as a hand, and so does broken text."""
    if chunk.name and chunk.name.isdecimal():
        return len(NEEDED)
    if (found := len(set(_NEEDED.findall(chunk.text)))) < 2:
        try:
            parse(chunk)
        except Unreadable:
            return len(NEEDED)
    return found


def hand_chunks(blocks: Iterable[str]) -> Iterator[HandText]:
    """A table that is no hand, such as [meta], belongs to the hand of a .phh; a .phhs passes it over."""
    whole = passed = None  # the hand of a .phh, and the first table that was passed over
    found = False
    for chunk in chunks(blocks):
        fields = _hand_fields(chunk)
        if whole and fields < 2:
            whole = whole._replace(text=(whole.text + chunk.text)[: MAX_HAND + 1])
            continue
        if whole:
            yield whole
            whole = None
        if not fields and "=" in chunk.text:  # an empty table may be a hand that was cut off
            passed = passed or chunk
        elif chunk.name is None:
            whole, found = chunk, True
        else:
            found = True
            yield chunk
    if last := whole if found else passed:
        yield last
