"""What the readers of XML, CSV and JSON share. Each has a `split`, into hands that stand alone."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from pulje._base.errors import short_repr
from pulje.history._compiled import HandBuilder, SeatedPlayer
from pulje.history._records import ActionKind, Unreadable
from pulje.history._sites.splitting import MAX_TEXT, _plain

Move = tuple[SeatedPlayer, ActionKind, int]
_LONGEST_MARK = 300


def sections(blocks: Iterable[str], mark: re.Pattern[str]) -> Iterator[tuple[str, int]]:
    """The text from each mark to the next, and its line. One that is longer than any hand comes in parts."""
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


@lru_cache(maxsize=256)
def seat_number(value: object) -> int:
    if not ((text := str(value).removesuffix(".0")).isdecimal() and len(text) <= 2):
        raise Unreadable(f"{short_repr(value)} is not a seat's number")
    return int(text)


def _blinds_in(moves: list[Move]) -> tuple[int, int]:
    """The opener tells what a short big blind stood for."""
    small = big = 0
    antes = {player: chips for player, kind, chips in moves if kind == "ante"}
    for player, kind, chips in moves:
        small = small or chips * (kind == "small blind")
        big = big or chips * (kind == "big blind")
        if kind in ("big blind", "call") and chips + antes.get(player, 0) < player.stack:
            return small, max(big, chips)
        if kind == "raise":
            return small, max(big, small, min(2 * small, chips // 2))
    return small, max(big, 2 * small, *antes.values())


def infer_table(hand: HandBuilder, moves: list[Move]) -> None:
    """The stakes, from the first round. A button that no player has is just before the first blind."""
    small, big = _blinds_in(moves)
    hand.small, hand.big = (big, 2 * big) if hand.betting == "limit" else (small, big)
    if hand.button is None and (first := next((move for move in moves if move[1] != "ante"), None)):
        hand.button = first[0].seat - (len(hand.players) > 2 or first[1] != "small blind")
