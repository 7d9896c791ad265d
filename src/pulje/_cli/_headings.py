"""Tells a title or a header from a mistyped hand, and finds the columns that hold cards."""

import csv
import re
from typing import NamedTuple
from unicodedata import normalize

from pulje._base.errors import CardError
from pulje._cards.notation import MAX_TEXT, RANK_SPELLINGS, SHORT_CARD, SUIT_SPELLINGS, read_word, split_words
from pulje._words import every_language

_HAND = {word for words in every_language() for word in words.hand_headings}
_CARD = {word for words in every_language() for word in words.card_headings}
_BOARD = {word for words in every_language() for word in words.board_headings}
_ROW = {word for words in every_language() for word in words.row_headings}
_NUMBERED = re.compile(r"([a-z]?)([0-9])", re.IGNORECASE | re.ASCII)
_ORDINAL = re.compile(r"1st|2nd|3rd|[4-9]th", re.IGNORECASE)
_DATE_OR_TIME = re.compile(r"(?<![\w./:-])(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?:\d\d(:\d\d)?)(?![\w/:-])")


class Header(NamedTuple):
    delimiter: str
    names: list[str]
    hole: list[int]  # columns, by place
    board: list[int]
    ignored: list[int]
    names_cards: bool  # False for a title, or for headings that pulje does not know


def _cells(line: str) -> tuple[str, list[str]]:
    splits = [(mark, next(csv.reader([line], delimiter=mark, skipinitialspace=True), [])) for mark in ",;\t|"]
    delimiter, cells = max(splits, key=lambda split: len(split[1]))
    return delimiter, [cell.strip() for cell in cells]


def _counted(names: list[str]) -> list[int]:
    """The columns named c1, c2, c3 or 0, 1, 2. Most such names are cards too; the first never is."""
    runs: dict[str, list[tuple[int, int]]] = {}
    for place, name in enumerate(names):
        if match := _NUMBERED.fullmatch(name):
            runs.setdefault(match[1].lower(), []).append((place, int(match[2])))
    for letter, run in runs.items():
        numbers = sorted(number for _, number in run)
        first = 1 if letter and numbers[0] else 0  # "1,2,3,4,5" may be a mistyped wheel
        if len(run) < 2 or numbers != list(range(first, first + len(run))):
            return []
    return sorted(place for run in runs.values() for place, _ in run)


def _subject(name: str) -> str:
    # Splits "HoleCard1" and "hole_card_1" alike.
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", _ORDINAL.sub(" ", normalize("NFC", name)))
    words = set(re.findall(r"[^\W\d_]+|#", spaced.lower()))
    if words & _ROW and words <= _ROW | _HAND:
        return "row"
    if not words or not words <= _HAND | _CARD | _BOARD:
        return "other"
    return "board" if words & _BOARD else "card" if words & _CARD else "hand"


def read_header(line: str) -> Header:
    delimiter, names = _cells(line)
    counted = _counted(names)
    columns: dict[str, list[int]] = {"row": [], "hand": [], "card": [], "board": [], "other": []}
    subject = "other"
    for place, name in enumerate(names):
        if place in counted:
            subject = "board" if name[0] in "bB" else "card"
        elif name:  # a heading also covers the blank ones after it, as merged cells are saved
            subject = _subject(name)
        columns[subject].append(place)
    # Beside columns of cards, "Hand" numbers the rows or names the result.
    named, board = columns["card"] or columns["hand"], columns["board"]
    hole = named or columns["other"]
    ignored = [place for place in range(len(names)) if place not in hole + board]
    return Header(delimiter, names, hole, board, ignored, bool(named or board))


def rival_columns(header: Header, row: str) -> list[str]:
    """The headings of columns that each seem to hold a player's cards, and must not be read as one hand."""
    cells = next(csv.reader([row[:MAX_TEXT]], delimiter=header.delimiter, skipinitialspace=True), [])
    by_size: dict[int, list[str]] = {}
    for place, cell in enumerate(cells):
        if place in header.hole and (size := len(SHORT_CARD.findall(cell.lower()))) > 1:
            by_size.setdefault(size, []).append(header.names[place])
    return next((names for names in by_size.values() if len(names) > 1), [])


def _is_readable(word: str) -> bool:
    try:
        read_word(word)
    except CardError:
        return False
    return True


def _is_surely_cards(word: str) -> bool:
    """Not "as", "De" or "case", though they can be read as cards."""
    found = SHORT_CARD.findall(word.lower())
    if word.isalpha() and (word[1:].islower() or word.isupper()):  # shaped like any other word
        if len(word) == 2:
            return bool(found) and not word.islower()
        return len(found) > 2 and 3 * len(found) > len(word)
    return 4 * len(found) >= len(word) or (_is_readable(word) and bool(read_word(word).cards))


def _others(word: str) -> int:
    """How many of the letters are no rank."""
    return sum(letter not in "tjqka" for letter in word)


def _may_be_cards(word: str) -> bool:
    """Cards or ranks, or one slip away from them."""
    stem = word.rstrip("0123456789").lower()
    if stem in RANK_SPELLINGS or stem in SUIT_SPELLINGS:
        return True
    # By chance "card2" is one slip from two cards, and "Test" is three ranks.
    if stem in _HAND | _CARD | _BOARD:
        return False
    if len(stem) > 3 and word.istitle() and stem.isalpha():
        return _others(stem) < 2 and len(word) > 4
    if _is_readable(word):
        return True
    if len(word) < 5:
        return len(word) < 4 and not word.isdecimal() and not word.isalpha()
    if len(word) > 30:
        return False
    if word.isalpha() and word.islower():
        return _others(word) < 2
    return any(_is_readable(word[:place] + word[place + 1 :]) for place in range(len(word)))


def is_heading(line: str) -> bool:
    """True for a title or a header. In doubt it is a hand, which then gets its error."""
    if len(line) > MAX_TEXT:
        return False
    names = _cells(line)[1]
    if len(names) == 1 and line[:1].isalpha():
        names = line.split()
    counted = _counted(names)
    rest = " ".join(name for place, name in enumerate(names) if place not in counted)
    words = split_words(_DATE_OR_TIME.sub(" ", rest))
    if len(words) > 1 and all(map(_ORDINAL.fullmatch, words)):
        return True
    words = [word for word in words if not _ORDINAL.fullmatch(word)]
    if any(map(_is_surely_cards, words)):
        return False
    prose = [word for word in words if not _may_be_cards(word)]
    if not counted and not any(len(word) > 2 and any(map(str.isalpha, word)) for word in prose):
        return False
    return len(words) - len(prose) <= max(2, 1.5 * len(prose))
