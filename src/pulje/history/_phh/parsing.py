"""Parses one hand's TOML.

toml-rs is over ten times as fast as the standard library, but it recurses in native code and cannot be
interrupted. So it gets only short, shallow text. All else, and all that it refuses, goes to `tomllib`.
"""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

from pulje._base.errors import short_repr
from pulje.history._faults import Unreadable
from pulje.history._phh.fields import MAX_DEPTH, MAX_DIGITS, NEEDED
from pulje.history._phh.splitting import MAX_HAND, TEXT, chunks

try:
    from toml_rs import loads as _native_loads
except ImportError:  # a platform that it has no build for
    _native_loads = None  # type: ignore[assignment]
from pulje.history._phh.splitting import Chunk

_NEEDED = re.compile(rf"""\b({"|".join(NEEDED)})["']?[ \t]*=""", re.I)
_SHORT = 8192  # characters
_FEW_DOTS = 256
_BULK = rf"""
    (?P<opens>[\[{{]) | (?P<closes>[\]}}]) | (?P<ends>[\n,=]) | (?P<dot>\.)
    | (?P<digits> (?:0[xob]|\d) [\da-fA-F_]*+ ) | {TEXT}
"""


def _check_bulk(chunk: Chunk) -> None:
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


def _parse_with_care(chunk: Chunk) -> dict[str, Any]:
    import tomllib

    if len(chunk.text) > MAX_HAND:
        raise Unreadable(f"the hand is longer than {MAX_HAND:,} characters")
    _check_bulk(chunk)
    try:
        return tomllib.loads(chunk.text, parse_float=Decimal)
    except ArithmeticError:
        raise Unreadable("a number has too large an exponent") from None
    except RecursionError:
        raise Unreadable(f"arrays or tables are nested more than {MAX_DEPTH} deep") from None
    except ValueError as error:
        fault, _, where = str(error).rpartition(" (at ")
        lines, fault = chunk.text.rstrip().count("\n"), (fault or where)[:200]
        if spot := re.match(r"line (\d+), column (\d+)", where):
            lines = int(spot[1]) - 1
            rest = chunk.text.split("\n")[lines][int(spot[2]) - 1 :]
            fault += f", at {short_repr(rest)}" if rest else ", at the end of the line"
        if len(re.findall(r"^variant\b", chunk.text, re.M)) > 1:
            fault += "; if these are several hands, head each with a line such as [1]"
        raise Unreadable(f"not valid TOML: {fault[:1].lower()}{fault[1:]}", line=chunk.line + lines) from None


def parse(chunk: Chunk) -> dict[str, Any]:
    text = chunk.text
    shallow = (
        len(text) <= _SHORT
        and text.count("[") + text.count("{") <= MAX_DEPTH
        and text.count(".") <= _FEW_DOTS
    )
    if shallow and _native_loads is not None:
        try:
            return _native_loads(text, parse_float=Decimal, toml_version="1.0.0")
        except (ValueError, ArithmeticError):
            pass
    return _parse_with_care(chunk)


def tables_in(chunk: Chunk) -> Iterable[tuple[str | None, object]]:
    document = parse(chunk)
    if chunk.name is None and ("variant" in document or any(type(v) is not dict for v in document.values())):
        return [(None, document)]
    return document.items() or [(None, document)]  # no piece of a file goes without a verdict


def _hand_fields(chunk: Chunk) -> int:
    """How many of a hand's fields it has. A numbered table counts as a hand, and so does broken text."""
    if chunk.name and chunk.name.isdecimal():
        return len(NEEDED)
    if (found := len(set(_NEEDED.findall(chunk.text)))) < 2:
        try:
            parse(chunk)
        except Unreadable:
            return len(NEEDED)
    return found


def hand_chunks(blocks: Iterable[str]) -> Iterator[Chunk]:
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
