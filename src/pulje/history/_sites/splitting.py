"""Cuts a stream of a site's text into hands, so that a bad one spoils no other and no file is held whole."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import IncrementalNewlineDecoder
from itertools import chain

from pulje.history._records import MAX_TEXT, NOT_ENGLISH, HandText
from pulje.history._sites.coinpoker import CoinPoker
from pulje.history._sites.ignition import Ignition
from pulje.history._sites.partypoker import PartyPoker
from pulje.history._sites.poker888 import Poker888
from pulje.history._sites.pokerstars import GGPoker, PokerStars, RunItOnce
from pulje.history._sites.reader import SiteReader
from pulje.history._sites.winamax import Winamax
from pulje.history._sites.wpn import OldWinning, Winning

STARS_STYLE = (PokerStars, RunItOnce, GGPoker, CoinPoker)
_OWN_STYLE = (Winamax, Poker888, PartyPoker, Winning, OldWinning, Ignition)
SITES: tuple[type[SiteReader], ...] = (*STARS_STYLE, *_OWN_STYLE)
MAX_LINE = 1_000  # characters
_LONGEST_MARK = 300

# A verb follows a player who has such a name, and Ignition names a table.
_NUMBER = re.compile(r"#(?<=(?:Hand|Game|HAND|GAME) #)([A-Z]{0,4}[0-9]{1,30}):(?! [a-z]|.{0,50} TBL#)")
_NAMING = ("Seat ", "Table ", "Dealt to ")  # lines that go on with a name
_KIND = r"(?i:(?: Zoom| Rush| Home(?: Game)?)? ?(?:Hand|Game)) $"
_KNOWN = re.compile(f"(?:{'|'.join(f'({site.NAMES})' for site in STARS_STYLE)}){_KIND}")
_ANY_ROOM = re.compile(rf"\w[\w .]*?{_KIND}")
# Each language words the header in its own way, but keeps the room's name, a number, the stakes and a time.
_STARS = re.compile(r"PokerStars(?! (?:Zoom |Home Game )?(?:Hand|Game) #)")
_TRANSLATED = re.compile(r"[^0-9:\n]{0,60}([0-9]{1,30})[^0-9:\n]{0,30}[:\uff1a].*/.*[0-9]:[0-9][0-9]")
# One quick search, in place of one for each of the formats in `_OWN_STYLE` whose header has a "#".
_OWN_NUMBER = re.compile(r"#(?:(?<=Id: #|.TBL#|..ID#)|(?<=Hand #)[0-9]+ - )").search
# In place of a site: a header that is not in English, and the rest of a hand that was cut for its length.
_FOREIGN, OVERFLOW = -1, -2


@lru_cache(maxsize=64)
def _site(before: str) -> int | None:
    known = _KNOWN.match(before)
    return known and (known.lastindex or 1) - 1


def _start_of_header(before: str, after: str) -> tuple[int, int] | None:
    """Its place in a line that does not start with a known site, and the site."""
    if (' said, "' in before and after.endswith('"')) or (before.startswith(_NAMING) and "/" not in after):
        return None
    known, indent = _KNOWN.search(before), len(before) - len(before.lstrip())
    if known is None:  # another room may write as PokerStars does
        return (indent, 0) if _ANY_ROOM.fullmatch(before, indent) else None
    start, site = known.start(), (known.lastindex or 1) - 1
    if start > indent and known[0].startswith("Poker ") and not after[1].isalpha():
        return (indent, 0) if _ANY_ROOM.fullmatch(before, indent) else (start, site)  # such as "Acme Poker"
    return start, site


def headers(text: str) -> Iterator[tuple[int, str, int]]:
    """Where each starts, its number and its site. One may start in the middle of a line that was cut off."""
    for number in _NUMBER.finditer(text):
        end = number.start()
        first = end - MAX_LINE if end > MAX_LINE else 0
        line = text.rfind("\n", first, end) + 1 or first
        if (site := _site(text[line:end])) is not None:
            yield line, number[1], site
        elif found := _start_of_header(
            text[line:end], text[end : end + MAX_LINE].partition("\n")[0].rstrip()
        ):
            yield line + found[0], number[1], found[1]


def _foreign_headers(text: str) -> Iterator[tuple[int, str, int]]:
    done = 0
    for room in _STARS.finditer(text):
        start = text.rfind("\n", max(room.start() - 100, 0), room.start()) + 1
        if start < done or room.start() - start > 100:
            continue
        line = text[start : start + MAX_LINE].partition("\n")[0].rstrip()
        is_other = line.endswith('"') or line.startswith(_NAMING) or _NUMBER.search(line)
        if not is_other and (header := _TRANSLATED.match(line)):
            yield start, header[1], _FOREIGN
            done = start + len(line)


def _own_headers(text: str) -> Iterator[tuple[int, str, int]]:
    if not (_OWN_NUMBER(text) or " Hand History " in text or "Game started at: " in text):
        return
    for index, site in enumerate(_OWN_STYLE, len(STARS_STYLE)):
        for header in site.HEADER.finditer(text) if any(mark in text for mark in site.MARKS) else ():
            start = header.start()
            before = text[text.rfind("\n", max(start - MAX_LINE, 0), start) + 1 : start]
            if ' said, "' not in before and not before.startswith(_NAMING):
                yield start, header[1], index


def _plain(blocks: Iterable[str]) -> Iterator[str]:
    """With one sort of line end, and without the byte order marks of files that were joined."""
    newlines = IncrementalNewlineDecoder(None, translate=True)
    for block in blocks:
        has_return = "\r" in block or newlines.getstate()[1]  # it is slow to find that there is none
        yield (newlines.decode(block) if has_return else block).replace("\ufeff", "")
    yield newlines.decode("", final=True)


def site_texts(blocks: Iterable[str]) -> Iterator[HandText]:
    """Each runs to the next header. What comes before any has no name, nor has the rest of a long text."""
    # `text` is the hand that is being read, and `rest` the line after it that has not ended yet.
    text = rest = ""
    line, name, site = 1, None, 0
    for block in chain(_plain(blocks), [None]):
        fresh = rest + (block or "")
        end = len(fresh) if block is None else max(fresh.rfind("\n") + 1, len(fresh) - MAX_LINE)
        if block is not None and (held := fresh.find("Game started at: ", max(end - 50, 0), end)) >= 0:
            end = held if "Game ID" not in fresh[held:end] else end  # this header has two lines
        fresh, rest, start = fresh[:end], fresh[end:], 0
        starts = sorted([*headers(fresh), *_foreign_headers(fresh), *_own_headers(fresh)])
        for end, number, found in chain(starts, [(len(fresh), None, 0)]):
            text += fresh[start:end]
            if number or block is None or len(text) > MAX_TEXT:
                yield HandText(text, line, name, site, NOT_ENGLISH if site == _FOREIGN else None)
                site = OVERFLOW if not number and (name or site == OVERFLOW) else found
                text, line, name = "", line + text.count("\n"), number
            start = end


def sections(blocks: Iterable[str], mark: re.Pattern[str]) -> Iterator[tuple[str, int]]:
    """Of XML, CSV or JSON: the text from each mark to the next, and its line. A long one comes in parts."""
    text, line = "", 1
    for block in _plain(blocks):
        searched, start, text = max(1, len(text) - _LONGEST_MARK), 0, text + block
        ends = [found.start() for found in mark.finditer(text, searched)]
        if len(text) - max(ends, default=0) > MAX_TEXT + _LONGEST_MARK:
            ends.append(len(text) - _LONGEST_MARK)
        for end in ends:
            yield text[start:end], line
            line, start = line + text.count("\n", start, end), end
        text = text[start:]
    yield text, line
