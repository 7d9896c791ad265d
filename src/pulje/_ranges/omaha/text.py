"""Reads the text of an Omaha range.

range    = term, ...                 term  = chain [@weight]
chain    = factor, joined by : or !  factor = (chain, ...) | span | 20% | 5%-20%
span     = row [+ | - | -row]        row   = pieces: As, Kx, R, *, [span, ...], {row}, $B
"""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple, NoReturn, TypeVar

from pulje._base.errors import RangeError, short_repr
from pulje._cards.card import NAMES, RANKS, SUITS
from pulje._ranges.omaha import patterns
from pulje._ranges.omaha.patterns import ANY, CLUBS, NAMED, WILD, AnyOf, Chain, Pattern, Percentages, Row
from pulje._ranges.terms import SUIT_SYMBOLS, read_percentages
from pulje._ranges.text import PASTED, decimal_comma, read_number

MAX_OMAHA_TEXT = 3_000_000  # room to name every hand of four cards
MAX_NESTING = 32
MAX_ROWS = 10_000  # that the lists of one row multiply to
MAX_WAYS = 10**9  # to fill one span with cards

_FILTERS = {
    "$s": ":xx", "$o": ":xy", "$ds": ":xxyy", "$ss": ":xxyz",
    "$np": "!RR", "$op": ":RRON", "$tp": ":RROO", "$nt": "!RRR",
}  # fmt: skip
_LISTS = {
    "$b": "A-J", "$m": "T-7", "$z": "6-2", "$l": "A,8-2", "$n": "K-9", "$f": "K-J", "$r": "A-T",
    "$w": "A,5-2", "$0g": "AKQJ-", "$1g": "AKQT-,AKJT-,AQJT-", "$2g": "AKQ9-,AKT9-,AJT9-",
}  # fmt: skip
_RANK_MARKS = {mark: RANKS.index(mark.upper()) for mark in RANKS + RANKS.lower()} | {"10": RANKS.index("T")}
_RANKS = {mark: Pattern(15 << 4 * rank, NAMED) for mark, rank in _RANK_MARKS.items()}
_RANKS |= {letter: Pattern(rank=number) for number, letter in enumerate("RON")} | {"*": WILD}
_SUITS = {mark: Pattern(CLUBS << SUITS.index(mark.lower()), suit=NAMED) for mark in SUITS + SUITS.upper()}
_SUITS |= {letter: Pattern(suit=number) for number, letter in enumerate("wxyz")}
_CARDS = {name: Pattern(1 << card, NAMED, NAMED) for card, name in enumerate(NAMES)}
_TIDY = {mark: mark.upper() for mark in [*_RANKS, *_LISTS] if mark[-1] != "g"}
_TIDY |= {mark: mark.lower() for mark in _SUITS} | {"10": "T"}
_PIECE_STARTS = {*_RANKS, *_SUITS, *_LISTS, "[", "{"}
# In capitals, $NT is a card of $N and a ten.
_TOKEN = re.compile(
    r"\$N(?=T)|(?i:\$(?:ds|ss|np|op|tp|nt|[012]g|[345]b\w*|fi[0-9]+|\w?)|random)"
    r"|[0-9.]{1,20}+(?: ?%? ?- ?[0-9.]{1,20}+)? ?%|10|@ *[-+.\w]* *%?|[^ ]"
)
_DECIMAL_COMMA = re.compile(r"@ *[0-9]+,[0-9]{1,2} *(?:[,%]|$)")
_PLAIN_CARDS = re.compile(r"(?:[2-9TJQKA][cdhs]){1,6}(?=[,@]|\Z)")
_AS_COMMAS = str.maketrans("\n\r;\t\xa0", ",,,  ")
_HINTS = {
    "o": "for two suits write AxKy, and the rank variables R, O and N are capitals",
    **dict.fromkeys("rn", "the rank variables R, O and N are capitals"),
    **dict.fromkeys("X?", "write * for any card; the suit variables w, x, y and z are small letters"),
    **dict.fromkeys("0.", "a weight is a percentage after @, as in AA@50"),
    "@": "a weight ends a whole term, outside all brackets, as in (AA,KK)@50",
    "(": "for a choice inside a row, use square brackets, as in [A,K]QQ",
}
Part = TypeVar("Part")


class Term(NamedTuple):
    hands: AnyOf
    weight: float
    text: str  # without the weight
    nesting: int


def read_terms(text: str, size: int, game: str = "omaha") -> list[Term]:
    """`size` is the number of cards in a hand."""
    if len(text) > MAX_OMAHA_TEXT:
        raise RangeError(f"the range is {len(text):,} characters long; the limit is {MAX_OMAHA_TEXT:,}")
    if "@" in text and (match := _DECIMAL_COMMA.search(text)):
        raise decimal_comma(match[0].rstrip(","), "one weight, or a weight and another term")
    if not text.isascii():
        text = text.translate(PASTED).translate(SUIT_SYMBOLS)
    return _RangeParser(text.translate(_AS_COMMAS), size, game).terms()


class _RangeParser:
    def __init__(self, text: str, size: int, game: str = "omaha") -> None:
        self.text, self.size, self.game = text, size, game
        self.written: list[str] = []  # the term so far
        self.token, self.place, self.end, self.spaced = "", 0, 0, False
        self.term_place = self.depth = self.deepest = 0
        self.take()

    def take(self) -> str:
        taken, match = self.token, _TOKEN.search(self.text, self.end)
        self.written.append(_TIDY.get(taken, taken))
        self.token = "" if match is None else match[0].lower() if match[0][0] == "$" else match[0]
        self.place, end = (len(self.text),) * 2 if match is None else match.span()
        self.spaced, self.end = self.place > self.end, end
        return taken

    def fail(self, reason: str, place: int | None = None) -> NoReturn:
        place = self.place if place is None else place
        start = max(self.term_place, place - 30)
        end = self.text.find(",", max(place, self.place))
        term = short_repr(self.text[start : end if end > start else start + 41].strip())
        raise RangeError(f"in {term}, at character {place + 1:,}: {reason}") from None

    def unexpected(self, wanted: str) -> NoReturn:
        if not self.token:
            self.fail(f"the text ends where {wanted} should come")
        if re.match(r"\$(?:[345]b|fi)", self.token):
            self.fail(f"{short_repr(self.token)} is a list of ProPokerTools' own; give a percentage instead")
        if self.token[0] == "$" and self.token not in _FILTERS | _LISTS:
            self.fail(f"{short_repr(self.token)} is no macro; there are $ds, $np, $B, $1g and others")
        hint = _HINTS.get(self.token[0])
        if self.token[-1] == "%" and self.token[0] != "@":
            hint = "a percentage is a term of its own, as in 15%:AA"
        self.fail(f"expected {wanted}, got {short_repr(self.token)}" + (f"; {hint}" if hint else ""))

    def terms(self) -> list[Term]:
        terms = []
        while self.token:
            if self.token == ",":
                self.take()
                continue
            self.written, self.term_place, self.deepest = [], self.place, 0
            hands = self.plain_cards() or self.chain()
            text, weight = "".join(self.written), self.weight()
            if self.token not in (",", ""):
                self.unexpected("a comma")
            terms.append(Term(hands, weight, text, self.deepest))
        return terms

    def plain_cards(self) -> AnyOf | None:
        """A short cut for the terms of a solver's list, of which there are many thousands."""
        match = _PLAIN_CARDS.match(self.text, self.place)
        names = [match[0][start : start + 2] for start in range(0, len(match[0]), 2)] if match else []
        if not match or not len(set(names)) == len(names) <= self.size:
            return None
        self.token, self.end = match[0], match.end()
        self.take()
        return AnyOf([tuple(sorted([_CARDS[name] for name in names]))], [])

    def weight(self) -> float:
        if self.token[:1] != "@":
            return 1.0
        number = self.token[1:].rstrip("% ").lstrip()
        try:
            weight = read_number(number, self.token, percent=True, example="@75")
        except RangeError as error:
            self.fail(str(error))
        self.take()
        return weight

    def inside(self, read: Callable[[], Part], closer: str) -> list[Part]:
        """What stands between a pair of brackets, with commas between."""
        self.depth += 1
        self.deepest = max(self.deepest, self.depth)
        if self.depth > MAX_NESTING:
            self.fail(f"brackets nest {MAX_NESTING} deep at most")
        self.take()
        parts = [read()]
        while self.token == "," and closer != "}":
            self.take()
            parts.append(read())
        if self.token != closer:
            self.unexpected(repr(closer))
        self.take()
        self.depth -= 1
        return parts

    def chain(self) -> AnyOf:
        chain = Chain([self.factor()], [])
        while self.token in (":", "!") or self.token in _FILTERS:
            is_wanted = self.token in _FILTERS or self.take() == ":"
            (chain.wanted if is_wanted else chain.unwanted).append(self.factor())
        return AnyOf([], [chain]) if chain.wanted[1:] or chain.unwanted else chain.wanted[0]

    def factor(self) -> AnyOf:
        if self.token == "(":
            return patterns.any_of(self.inside(self.chain, ")"))
        if self.token in _FILTERS:
            text = _FILTERS[self.take()]
            return _RangeParser(text[1:] if text[0] == ":" else f"*{text}", self.size).chain()
        if self.token.lower() == "random":
            self.take()
            return AnyOf([()], [])
        if self.token[-1:] == "%" and self.token[0] != "@":
            return AnyOf([], [self.percentages()])
        place = self.place
        rows = [patterns.trimmed(row) for row in self.span()]
        if (self.size > 4 or rows[1:]) and sum(map(patterns.ways_to_fill, rows)) > MAX_WAYS:
            self.fail(f"there are over {MAX_WAYS:,} ways to fill this; join shorter rows with ':'", place)
        return AnyOf(rows, [])

    def percentages(self) -> Percentages:
        if self.size > 4:
            self.fail(f"percentages need an order, and pulje has one for hands of 4 cards, not {self.size}")
        self.token = self.token.replace(" ", "")
        try:
            least, most = read_percentages(self.token)
        except RangeError as error:
            self.fail(str(error))
        self.take()
        return Percentages(self.game, least, most)

    def span(self) -> list[Row]:
        place, rows = self.place, self.row()
        if self.token not in ("+", "-"):
            return rows
        upwards = self.take() == "+"
        last = self.row() if not upwards and self.token in _PIECE_STARTS else []
        try:
            return patterns.span(rows, last, upwards=upwards)
        except RangeError as error:
            self.fail(str(error), place)

    def row(self) -> list[Row]:
        place = self.place
        apart: list[bool] = []  # for each piece, whether it starts a word
        rows: list[Row] = [()]
        while self.token in _PIECE_STARTS or not apart:
            apart.append(self.spaced or not apart)
            choices = self.piece()
            if len(rows) * len(choices) > MAX_ROWS:
                self.fail(f"the lists of one row may multiply to {MAX_ROWS:,} choices at most", place)
            rows = [row + choice for row in rows for choice in choices]
            if (longest := max(map(len, rows))) > self.size:
                hint = "; for more, give the game its hole cards" if longest <= 6 and self.size < 6 else ""
                if self.text.endswith(("ds", "ss"), place, self.place):
                    hint = "; for double-suited or single-suited, write $ds or $ss"
                self.fail(f"this names more cards than the {self.size} of a hand{hint}", place)
        if any(apart[1:]) and not all(apart):
            self.fail("a space could part two terms or lie inside one; write a comma, or no space", place)
        if len(rows) == 1:
            for one, other in pairwise(sorted(pattern.cards for pattern in rows[0])):
                if one == other and one.bit_count() == 1:
                    self.fail(f"duplicate card {NAMES[one.bit_length() - 1]}", place)
        return rows

    def piece(self) -> list[Row]:
        if self.token in _SUITS:
            return [(_SUITS[self.take()],)]
        if self.token == "{":
            number, (rows,) = self.place + 1, self.inside(self.row, "}")
            return [tuple(pattern._replace(braces=number) for pattern in row) for row in rows]
        choices: list[Row]
        if self.token in _RANKS:
            choices = [(_RANKS[self.take()],)]
        elif self.token in _LISTS:
            choices = _RangeParser(f"[{_LISTS[self.take()]}]", self.size).piece()
        elif self.token == "[":
            choices = patterns.merged([row for rows in self.inside(self.span, "]") for row in rows])
        else:
            self.unexpected("a card, a rank or a suit")
        if self.token in _SUITS and all(len(row) == 1 and row[0].suit == ANY for row in choices):
            if self.spaced:
                self.fail("a suit after a space could be this card's or another's; write As, or A*s")
            suit = _SUITS[self.take()]
            return [(one._replace(cards=one.cards & suit.cards, suit=suit.suit),) for (one,) in choices]
        return choices
