"""Tells a text's format by its content, and finds the hands in it that no reader is for."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from pulje._base.decoding import DAMAGED
from pulje.history._phh.parsing import MAX_HAND, PADDING, hand_chunks
from pulje.history._records import NOT_ENGLISH, HandText, Unreadable

# The formats that have a file to themselves: what starts one, and its reader's module and class.
STRUCTURED = {
    "iPoker XML": (r"<(?:session\s+session|game\s+game)code=", "ipoker", "IPoker"),
    "a PokerNow log": (r"entry\W{1,4}at\W{1,4}order|-- (?:start|end)ing hand #[0-9]", "pokernow", "PokerNow"),
    "Open Hand History JSON": (r'"ohh"\s*:', "ohh", "OpenHandHistory"),
}
_FIRST_STRUCTURED = 100  # their numbers in `HandText.site` follow those of the text formats
# The formats that have no reader, each with what starts a file or a hand of it.
NOT_READ = {
    "PHH's fields as JSON": r'"starting_stacks"\s*:\s*\[',
    "PokerNow's JSON, and not its CSV log": r'"gameId"\s*:\s*"[^"]{0,40}",\s*"hands"\s*:',
    "Full Tilt's own text": r"Full ?Tilt ?Poker Game #",
    "Unibet text": r"Unibet Hand #|Game #[0-9]+: (?:Table|Tournament) ",
    "Merge XML": r'<description type="[^"]{0,40}" stakes=|<game id="[0-9-]+" starttime=',
    "Boss Media XML": r'<HISTORY ID="',
    "Microgaming XML": r"<Game hhversion=",
    "OnGame text": r"\*{5} History for hand ",
    "Entraction text": r"Game # [0-9]+ - ",
}
_MARKS = {name: mark for name, (mark, _, _) in STRUCTURED.items()} | NOT_READ
DAMAGE = "a byte is damaged, or in another encoding; if it is the whole file, give its encoding"
_DAMAGED_TEXT, _CUT_HEADER = Unreadable(DAMAGE, code="damaged"), Unreadable("", code="cut-in-header")
_LATE_PHH = Unreadable("PHH follows other text; keep them in separate files", code="mixed-formats")
_NO_START = Unreadable("", code="cut-at-start")

# A field that every hand has, or a string of several lines, in which a site's text may be quoted.
_PHH = re.compile(r"""\b(?:variant|starting_stacks|actions)["']?[ \t]*=|=[ \t]*(?:"{3}|'{3})""")
_NUMBERED = re.compile(r"(?:^|\r)[^#\r\n]*(?:Hand|Game|HAND|GAME) #[A-Z]{0,4}[0-9]+:", re.M)
_FIRST_LINE = re.compile(
    r"\ufeff?\s*(?:[\w .]{0,40}(?:Hand|Game) #[A-Z]{0,4}[0-9]+[: ]|Winamax Poker|Game started|\*{5} "
    r"|#Game No : [0-9]+\s+\*)"
)
# The rest are compiled when they are first needed, since most files need few of them.
_ONLY_PHH = (
    r"""\bvariant["']?[ \t]*=[ \t]*["'](?:[FNP][A-Z0-9/]{1,4}|pulje)["']|\bstarting_stacks["']?[ \t]*="""
)
_FOREIGN_SEATS = r"(?:^(?!Seat )\S{1,12} ?[0-9]{1,2} ?: .{1,60}\(.{0,40}[0-9].{0,80}\n+){2}"
_ANY_SITE = (
    r"\*{3} (?:HOLE CARDS|SUMMARY|FLOP) \*{3}|\*\* Dealing |(?i:posts (?:the )?(?:small|big) blind)"
    r"|^Seat [0-9]{1,2}: .{1,200}\n+Seat [0-9]"
)
_SUMMARY = r"\*{3} SUMMARY \*{3}.*(?:\n\s*+(?:Seat|Total|Hand was|Game ended:|(?:\w+ )?Board) .*+)*+\s*+"
_GAP = r"\n *\n(?:\s|Game #\w+ starts\.|#Game No.*\n)*+"  # between hands that may have no summary
_HEADERS = ("PokerStars Hand #", "PokerStars Zoom Hand #", "PokerStars Game #", "Poker Hand #")
_CUT_HEADER_LINE = r"[\w ]{1,40} (?:Hand|Game) #\w*|(?:Winamax P|Game started|\*{5} [8CH]|Hand #\d).*"
_GARBLED = r"[\u0100-\ud7ff\ue000-\uffff]{200}"  # as text reads that is wrongly taken for UTF-16


def has_foreign_seats(text: str) -> bool:
    return "\nSeat " not in text and bool(re.search(_FOREIGN_SEATS, text, re.M))


@cache
def _refusal(name: str) -> Unreadable:
    if name in STRUCTURED:
        return Unreadable(f"{name} follows other text; keep them in separate files", code="mixed-formats")
    return Unreadable(f"this is {name}, which pulje does not read", code="unknown-format")


@cache
def reader_of(site: int) -> Any:
    """A `SiteReader`. It is imported only now, as its patterns are slow to start."""
    if site < _FIRST_STRUCTURED:
        return import_module("pulje.history._sites.splitting").SITES[site]
    _, module, name = [*STRUCTURED.values()][site - _FIRST_STRUCTURED]
    return getattr(import_module(f"pulje.history._sites.{module}"), name)


def site_name(part: object) -> str:
    """For counts. It is empty for a file that cannot be read, or text that no reader is for."""
    if not isinstance(part, HandText) or (part.site or 0) < 0:
        return ""
    return "PHH" if part.site is None else getattr(reader := reader_of(part.site), "VENUE", reader.__name__)


def _other_format(text: str, start: int = 0) -> tuple[int, Unreadable] | None:
    """Where the first one is, and why it is not read."""
    marks = {name: re.compile(mark).search(text, start) for name, mark in _MARKS.items()}
    signs = [(found.start(), _refusal(name)) for name, found in marks.items() if found]
    return min(signs, key=itemgetter(0), default=None)


def _is_cut_header(line: str) -> bool:
    is_start = bool(line) and any(start.startswith(line) for start in (*_HEADERS, "Run It Once Poker Hand #"))
    return is_start or bool(re.fullmatch(_CUT_HEADER_LINE, line))


def _before_the_hands(hand: HandText) -> Iterator[HandText | Unreadable]:
    """It is a banner, or all of a file that has no hands, unless it shows a sign of them."""
    text = hand.text.replace("\0", "")  # as UTF-16 has, where it is too damaged to be detected
    if not text or text.isspace():
        return
    if other := _other_format(text):
        yield other[1]
    elif re.search(_GARBLED, text):
        yield _DAMAGED_TEXT
    elif has_foreign_seats(text):
        yield hand._replace(fault=NOT_ENGLISH)
    elif hand.line > 1 and re.search(_ONLY_PHH, text):
        yield _LATE_PHH
    elif re.search(_ANY_SITE, text, re.M) or re.search(_ONLY_PHH, text):
        unknown = _refusal("text that is from another site, is not in English or has lost its header")
        fault = _DAMAGED_TEXT if hand.text.count("\0") > len(text) // 2 else unknown
        yield hand._replace(fault=fault) if "*** SUMMARY ***" in text else fault
    elif len(text) > len("Poker") and _is_cut_header(text.rstrip(PADDING).lstrip()):
        yield hand._replace(fault=_CUT_HEADER)


def _with_what_follows(hand: HandText, summary: re.Match[str] | None) -> Iterator[HandText | Unreadable]:
    """A hand, and apart from it what comes before the next header, if that may hold hands."""
    text = hand.text.rstrip(PADDING)
    start = summary.end() if summary else text.find("\n") + 1 or len(text)
    last_line = text.rfind("\n") + 1
    signs = [other] if (other := _other_format(text, start)) else []
    if summary:  # without one the hand is cut off, and has its own verdict
        damage = f"[\0{DAMAGED}]|{_GARBLED}"
        for mark, fault in (damage, _DAMAGED_TEXT), (_FOREIGN_SEATS, NOT_ENGLISH), (_ONLY_PHH, _LATE_PHH):
            if found := re.compile(mark, re.M).search(text, start):
                signs.append((found.start(), fault))
        if _is_cut_header(text[last_line:]):
            signs.append((last_line, _CUT_HEADER))
    if found := re.compile(_GARBLED).search(text, last_line):
        signs.append((found.start(), _DAMAGED_TEXT))
    if not signs:
        yield hand._replace(text=text)
        return
    end, fault = min(signs, key=itemgetter(0))
    end = text.rfind("\n", 0, end) + 1 or end
    yield hand._replace(text=text[:end])
    line = hand.line + text.count("\n", 0, end)
    yield fault if other and fault == other[1] else HandText("", line, None, 0, fault)


def _site_parts(blocks: Iterable[str]) -> Iterator[HandText | Unreadable]:
    from pulje.history._sites.splitting import OVERFLOW, STARS_STYLE, site_texts  # slow to import

    summary_at, gap_in, reported = re.compile(_SUMMARY).match, re.compile(_GAP).search, set[Unreadable]()
    parts: Iterable[HandText | Unreadable]
    for hand in site_texts(blocks):
        text = hand.text
        if is_own_style := (hand.site or 0) >= len(STARS_STYLE):  # partypoker ends each hand with a NUL
            hand = hand._replace(text=(text := text.replace("\n\0", "\n"))) if "\0" in text else hand
        summary = gap_in(text) if is_own_style else summary_at(text, max(text.find("*** SUMMARY"), 0))
        if hand.site == OVERFLOW:  # the hand has its verdict, but another format may follow it
            other = _other_format(text)
            parts = [other[1]] if other else [_LATE_PHH] if re.search(_ONLY_PHH, text) else []
        elif hand.name is None:
            parts = _before_the_hands(hand)
        elif (
            not hand.site and not text.startswith(_HEADERS) and (other := _other_format(text.split("\n")[0]))
        ):
            parts = [other[1]]
        elif summary and summary.end() == len(text) and text[-1] == "\n":
            yield hand
            continue
        else:
            parts = [hand] if hand.fault else _with_what_follows(hand, summary)
        for part in parts:
            if part not in reported:
                yield part
            if isinstance(part, Unreadable):
                reported.add(part)


def _structured_site(text: str) -> int | None:
    """The format whose mark comes first, near the start, unless PHH or a site's text comes before it."""
    marks = enumerate((re.compile(_MARKS[name]) for name in STRUCTURED), _FIRST_STRUCTURED)
    places = [(found.start(), site) for site, mark in marks if (found := mark.search(text, 0, 4000))]
    place, site = min(places, default=(0, None))
    is_comment = text[text.rfind("\n", 0, place) + 1 : place].lstrip().startswith("#")
    return None if is_comment or _PHH.search(text, 0, place) or _NUMBERED.search(text, 0, place) else site


def _structured_parts(site: int, blocks: Iterable[str]) -> Iterator[HandText | Unreadable]:
    """Between the hands may lie the rest of one, which has the reader's `TRACE`, or a site's text."""
    reader, own = reader_of(site), _refusal([*STRUCTURED][site - _FIRST_STRUCTURED])
    found = (part for part in reader.split(blocks, site) if part.name is not None or len(part.text) > 60)
    for is_text, parts in groupby(found, lambda p: p.name is None and not re.search(reader.TRACE, p.text)):
        if not is_text:
            yield from (part._replace(fault=_NO_START) if part.name is None else part for part in parts)
            continue
        text, line = next(parts)[:2]
        for part in _site_parts(chain([text], (part.text for part in parts))):
            if part is not own:
                yield part._replace(line=part.line + line - 1) if isinstance(part, HandText) else part


def split_text(blocks: Iterable[str], *, surely_hands: bool) -> Iterator[HandText | Unreadable]:
    """Each hand's text, and for each format that pulje does not read, the fault that names it.

    Text that is like no format at all is taken for damaged PHH if it is `surely_hands`, or else has none.
    """
    blocks, start = (re.sub("\0+", "\0", block) if "\0" in block else block for block in blocks), ""
    key = header = None
    for block in blocks:
        searched = max(0, start.rfind("\n"))
        start += block
        if header := _FIRST_LINE.match(start):  # the usual start, which spares a search of the whole block
            break
        if site := _structured_site(start):
            yield from _structured_parts(site, chain([start], blocks))
            return
        key = key or _PHH.search(start, searched)
        header = _NUMBERED.search(start, searched, key.start() if key else len(start))
        if key and not header and (surely_hands or re.compile(_ONLY_PHH).search(start, searched)):
            yield from hand_chunks(chain([start], blocks))
            return
        if header or len(start) > MAX_HAND:
            break
    # A film need not be read to its end.
    is_binary = not header and "\0" in start and DAMAGED in start and "Poker" not in start
    part = None
    for part in _site_parts([start] if is_binary else chain([start], blocks)):
        yield part
    if part is None and surely_hands:
        yield from hand_chunks([start])
