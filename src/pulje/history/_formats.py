"""Tells a text's format by how it starts."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from pulje._base.errors import HistoryError
from pulje.history._phh.parsing import hand_chunks
from pulje.history._phh.splitting import MAX_HAND, Chunk
from pulje.history._sites.passage import Passage

# A field that every hand has, or a string of several lines, in which a site's text may be quoted.
_PHH = re.compile(r"""\b(?:variant|starting_stacks|actions)["']?[ \t]*=|=[ \t]*(?:"{3}|'{3})""")
_NUMBERED = re.compile(r"(?:^|\r)[^#\r\n]*(?:Hand|Game|HAND|GAME) #[A-Z]{0,4}[0-9]+:", re.M)
_OTHERS = {
    "Open Hand History JSON": r'"ohh"\s*:',
    "888poker text": r"\*{5} (?:888|Cassava|Pacific)\S* Hand History",
    "partypoker text": r"(?i:\*{5} Hand History for Game)",
    "Winamax text": r"Winamax Poker - .{0,200}HandId",
    "Full Tilt's own text": r"Full ?Tilt ?Poker Game #",
    "Ignition or Bovada text": r"(?:Ignition|Bovada|Bodog)\S* Hand #",
    "iPoker XML": r"<session sessioncode=",
    "Winning Poker Network text": r"Game started at: |Hand #[0-9]+ - .{0,200}(?:Holdem|Omaha|Tournament)",
}
_ANY_SITE = r"\*{3} (?:HOLE CARDS|SUMMARY|FLOP) \*{3}|\*\* Dealing |posts (?:the )?(?:small|big) blind"


def _other_format(text: str) -> str | None:
    return next((name for name, mark in _OTHERS.items() if re.search(mark, text)), None)


def hands_of(blocks: Iterable[str], *, surely_hands: bool) -> Iterator[Chunk | Passage]:
    """Each hand's text. Raises `HistoryError` for a format that pulje does not read.

    Text that is like no format at all is taken for damaged PHH if it is `surely_hands`, or else has none.
    """
    blocks, start = iter(blocks), ""
    key = header = None
    for block in blocks:
        searched = max(0, start.rfind("\n"))
        start += block
        key = _PHH.search(start, searched)
        header = _NUMBERED.search(start, searched, key.start() if key else len(start))
        if key or header or len(start) > MAX_HAND:
            break
    if key and not header:
        return hand_chunks(chain([start], blocks))
    other = _other_format(start[: header.end() + 200] if header else start)
    if header and not other:
        from pulje.history._sites.splitting import passages  # its patterns are slow to start

        return passages(chain([start], blocks))
    if other or re.search(_ANY_SITE, start):
        other = other or "another site's text, is not in English, or has lost its header"
        raise HistoryError(f"this is {other}; pulje reads PokerStars, GGPoker and PHH")
    return hand_chunks(chain([start], blocks)) if surely_hands else iter(())
