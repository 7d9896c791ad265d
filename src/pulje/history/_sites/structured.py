"""What the readers of XML, CSV and JSON share. Each cuts its own files into hands that stand alone."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from pulje._base.errors import short_repr
from pulje.history._compiled import SeatedPlayer
from pulje.history._records import ActionKind, HandText, Unreadable
from pulje.history._sites.reader import SiteReader
from pulje.history._sites.splitting import MAX_TEXT, _plain

Move = tuple[SeatedPlayer, ActionKind, int]
_LONGEST_MARK = 300


def sections(blocks: Iterable[str], mark: re.Pattern[str]) -> Iterator[tuple[str, int]]:
    """The text from each mark to the next, and its line. One that is longer than any hand comes in parts."""
    text, line = "", 1
    for block in _plain(blocks):
        searched, start = max(1, len(text) - _LONGEST_MARK), 0
        text += block
        ends = [found.start() for found in mark.finditer(text, searched)]
        if len(text) - (ends[-1] if ends else 0) > MAX_TEXT + _LONGEST_MARK:
            ends.append(len(text) - _LONGEST_MARK)
        for end in ends:
            yield text[start:end], line
            line, start = line + text.count("\n", start, end), end
        text = text[start:]
    yield text, line


def small_number(value: object, what: str) -> int:
    if not (str(value).isdecimal() and len(str(value)) <= 2):
        raise Unreadable(f"{short_repr(value)} is not {what}")
    return int(str(value))


def blinds_in(moves: Sequence[Move]) -> tuple[int, int]:
    """From the first round, where no header has them. The opener tells what a short big blind stood for."""
    small = next((chips for _, kind, chips in moves if kind == "small blind"), 0)
    antes = {player: chips for player, kind, chips in moves if kind == "ante"}
    big = 0
    for player, kind, chips in moves:
        is_full = chips + antes.get(player, 0) < player.stack
        if kind == "big blind" and not big:
            big = chips
            if is_full:
                return small, big
        elif kind == "call" and is_full:
            return small, max(
                big, chips + sum(move[2] for move in moves if move[:2] == (player, "small blind"))
            )
        elif kind == "raise":
            return small, max(big, small, min(2 * small, chips // 2))
    return small, max(big, 2 * small, *antes.values())


def dead_button(moves: Sequence[Move], seated: int) -> int | None:
    """Where no player has it: just before the first blind."""
    for player, kind, _ in moves:
        if kind != "ante":
            return player.seat if seated == 2 and kind == "small blind" else player.seat - 1
    return None


class StructuredReader(SiteReader):
    TRACE: ClassVar[str]  # a pattern for what is left of a hand that has lost its start

    @classmethod
    def split(cls, blocks: Iterable[str], site: int) -> Iterator[HandText]:
        """Each hand, with what it needs of its session. What lies between the hands has no name."""
        raise NotImplementedError
