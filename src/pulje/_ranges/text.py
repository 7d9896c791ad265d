"""Reads the text of a range into terms and their weights, as the usual tools write them."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from pulje._base.errors import RangeError, short_repr
from pulje._ranges.terms import PERCENTAGES, expand, is_card, is_hand, marks_its_kind, write_range

MAX_RANGE_TEXT = 1_000_000

_ROUNDED_ONE = 1.001  # below this, a solver's 1 that was summed in floats
# What pasting brings along: dashes of every length, emoji selectors and invisible marks.
PASTED = str.maketrans("‐‑‒–—−，；：", "------,;:", "\ufe0e\ufe0f\ufeff\u200e\u200f") | {0x200B: " "}
_LOOSE_MARKS = ((" :", ":"), (": ", ":"), (" @", "@"), ("@ ", "@"), (" - ", "-"), (" %", "%"), ("% (", "%("))
_SPACE_BEFORE_ENDING = r" (?=[+-] ?(?:[,:@)]|\[/|$))"
_SPACE_AFTER_WEIGHT = r"(?<![^ ,)])([0-9.]++) \("
_TOP = r"(?i)(?<![^ ,(\]])top (?=[0-9.]++%)"
_DECIMAL_COMMA = r"(?<![^ ,:@(-])[0-9]++,[0-9]++%(?!\()"
_EQUILAB_PERCENT = r"[0-9]+(?:\.[0-9]+)?:"

Terms = dict[str, float]


def read_terms(text: str) -> Terms:
    if len(text) > MAX_RANGE_TEXT:
        raise RangeError(f"the range is {len(text):,} characters long; the limit is {MAX_RANGE_TEXT:,}")
    if not text.isascii():
        text = text.translate(PASTED)
    spaced = ", " in text or ";" in text
    text = _tidied(text)
    tokens = _tokens(text)
    if ":" in text or "@" in text:
        if re.match(_EQUILAB_PERCENT, tokens[0]) and (terms := _as_equilab(tokens, text)):
            return terms
        _refuse_decimal_comma(text, spaced)
    if "%" in text:
        _refuse_stray_percentage(text)
    return _last_weights(_weighted_terms(tokens))


def _last_weights(weighted: Iterable[tuple[str, float]]) -> Terms:
    terms: Terms = {}
    for term, weight in weighted:
        terms.pop(term, None)  # the last weight counts, so a repeated term is expanded only once
        terms[term] = weight
    return terms


def weights_of(terms: Terms) -> dict[int, float]:
    """Each combination's weight. One that the text sets to 0 is kept, so that it can overrule another."""
    return {key: weight for term, weight in terms.items() for key in expand(term)}


def _tidied(text: str) -> str:
    """On one line, and with no space inside a term."""
    text = ", ".join([" ".join(line.split()) for line in text.splitlines()]).replace(";", ", ")
    if " " not in text:
        return text
    if " +" in text or " -" in text:
        text = re.sub(_SPACE_BEFORE_ENDING, "", text)
    for loose, tight in _LOOSE_MARKS:
        text = text.replace(loose, tight)
    if "%" in text:
        text = re.sub(_TOP, "", text)
    return re.sub(_SPACE_AFTER_WEIGHT, r"\1(", text) if " (" in text else text


def _tokens(text: str) -> list[str]:
    """Terms with their weights, and the marks that open and close a group."""
    text = text.replace("[", ",[").replace("]", "],").replace("(", "(,").replace(")", ",),")
    tokens = []
    for part in text.split(","):
        words = part.split()
        if len(words) > 1 and (part[0] == "[" or (len(words) == 2 and is_card(words[0]))):
            words = ["".join(words)]  # "[ 50 ]", or "Ah Kh"
        for first, second in pairwise(words) if "- " in part else ():
            if first[-1] == "-" and is_hand(first[:-1]) and is_hand(second):
                raise RangeError(
                    f"{short_repr(f'{first} {second}')} could be {first}{second}, or {first} and {second}; "
                    "leave out the space, or write a comma"
                )
        tokens += words
    return tokens


def _equilab_terms(tokens: list[str]) -> Iterator[tuple[str, float]]:
    """A percentage holds until the next."""
    weight = 1.0
    for token in tokens:
        term = token
        if percent := re.match(_EQUILAB_PERCENT, token):
            term, weight = token[percent.end() :], read_number(percent[0][:-1], token, percent=True)
            if not term or weight > 1:
                raise RangeError(f"{short_repr(token)} must be a percentage up to 100, and then a hand")
        if term.endswith("%"):  # so "99:75%" has only one reading
            raise RangeError(f"{short_repr(term)} is no hand, where percentages come before the hands")
        if not marks_its_kind(term):
            raise RangeError(
                f"{short_repr(term)} needs an s or an o, where percentages come before the hands"
            )
        yield term, weight


def _as_equilab(tokens: list[str], text: str) -> Terms | None:
    """None where the first number is a hand, as in "99:75"."""
    terms = None
    try:
        read = _last_weights(_equilab_terms(tokens))
        equilab, terms = weights_of(read), read
        usual = weights_of(_last_weights(_weighted_terms(tokens)))
    except RangeError:
        # Where no weight follows the colon, only Equilab's reading can have been meant.
        if terms is None and re.search("[^0-9.%e+-]", tokens[0].partition(":")[2], re.I):
            raise
        return terms
    if usual != equilab:
        one, other = (short_repr(write_range(weights)) for weights in (usual, equilab))
        raise RangeError(
            f"{short_repr(text)} could be {one}, or as Equilab writes it {other}; write one of those"
        )
    return terms


def decimal_comma(text: str, readings: str) -> RangeError:
    advice = "write a decimal point, or a space after the comma"
    return RangeError(f"{short_repr(text)} could be {readings}; {advice}")


def _refuse_decimal_comma(text: str, spaced: bool) -> None:
    """Read as it stands, "AKs:0,75" would drop AKs and add 75. A solver's "AA:1,22" means what it says."""
    for before, after in pairwise(text.split(",")):
        whole, digits = before.rpartition(" ")[2].replace("@", ":").partition(":")[2], after.partition(" ")[0]
        # Nobody writes a hand with its lower card first, or spaces every comma but this one.
        if whole.isdecimal() and digits.isdecimal() and (whole == "0" or spaced or digits[0] < digits[-1]):
            raise decimal_comma(f":{whole},{digits}", "one weight, or a weight and another hand")


def _refuse_stray_percentage(text: str) -> None:
    """By itself a percentage is the best hands. Beside a hand or a digit, it was likely meant otherwise."""
    if match := re.search(_DECIMAL_COMMA, text):
        raise decimal_comma(match[0], "one percentage, or two terms")
    for part in text.split(","):
        words = part.split()
        if words[1:] and "[" not in part and any(re.fullmatch(PERCENTAGES, word) for word in words):
            raise RangeError(
                f"the percentage in {short_repr(part.strip())} could be a weight, or the best hands; "
                "write a colon before a weight, or a comma between terms"
            )


def _weighted_terms(tokens: list[str]) -> Iterator[tuple[str, float]]:
    group, group_weight = "", 1.0
    scales: dict[bool, str] = {}
    for token in tokens:
        if token == ")" or token[:2] == "[/":
            if not group:
                raise RangeError(f"{short_repr(token)} closes a group that was never opened")
            if (token == ")") == (group[0] == "[") or (token != ")" and _group_weight(token) != group_weight):
                raise RangeError(f"{short_repr(token)} does not close {short_repr(group)}")
            group, group_weight = "", 1.0
        elif token == "(":
            raise RangeError("'(' needs a weight before it, as in 40%(ATs+); or leave the brackets out")
        elif token[0] == "[" or token[-1] == "(":
            if group:
                raise RangeError(
                    f"{short_repr(token)} opens a group inside {short_repr(group)}; close that first"
                )
            group, group_weight = token, _group_weight(token)
        elif ":" in token or "@" in token:
            if group:
                raise RangeError(
                    f"{short_repr(token)} has a weight of its own inside {short_repr(group)}; keep one"
                )
            term, mark, number = token.partition(":" if ":" in token else "@")
            if re.fullmatch(_EQUILAB_PERCENT, term + mark) and number[:1].isalpha() and is_hand(number[:2]):
                raise RangeError(
                    f"{short_repr(token)} is Equilab's form, whose text starts with a percentage: 100:"
                )
            if not term:
                raise RangeError(f"the weight {short_repr(token)} has no hand before it")
            yield term, _weight(number if mark == ":" else number.removesuffix("%") + "%", token, scales)
        else:
            yield token, group_weight
    if group:
        raise RangeError(f"{short_repr(group)} opens a group that is never closed")


def _group_weight(token: str) -> float:
    """[50], [50%] and 50%( are each a half. As in eval7, 1.5(AA) is a weight of 1.5."""
    if token[0] != "[":
        return read_number(token[:-1].removesuffix("%"), token, percent=token[-2] == "%")
    if token[-1] != "]":
        raise RangeError(f"{short_repr(token)} lacks its closing bracket")
    return read_number(token[1:-1].removeprefix("/").removesuffix("%"), token, percent=True)


def _weight(text: str, token: str, scales: dict[bool, str]) -> float:
    """A number without % is a fraction up to 1 and a percentage above; `scales` remembers which were seen."""
    if text.endswith("%"):
        return read_number(text[:-1], token, percent=True)
    weight = read_number(text, token, percent=False)
    if 1 < weight < _ROUNDED_ONE:
        weight = 1.0
    if weight:
        scales.setdefault(weight > 1, token)
    if len(scales) > 1:
        raise RangeError(
            f"{short_repr(scales[True])} gives its weight as a percentage, "
            f"so {short_repr(scales[False])} could be "
            "a percentage or a fraction; write % after each percentage, or keep every fraction within 1"
        )
    return read_number(text, token, percent=True) if weight > 1 else weight


def read_number(text: str, token: str, *, percent: bool, example: str = "0.75 or 75%") -> float:
    digits, _, exponent = text.lower().partition("e")
    try:
        number = float(text.replace("_", "?"))  # Python would read 1_0 as 10
        if percent and not digits[-1].isalpha():  # as it is in "inf" and "nan"
            # Dividing by 100 would round twice, and 7% would differ from 0.07.
            number = float(f"{digits}e{int(exponent or 0) - 2}")
    except ValueError:
        raise RangeError(f"cannot read the weight in {short_repr(token)}; write it like {example}") from None
    if not 0 <= number < math.inf:
        raise RangeError(f"the weight in {short_repr(token)} is {'negative' if number < 0 else 'not finite'}")
    if not number and digits.strip("+-.0"):
        raise RangeError(f"the weight in {short_repr(token)} is too close to 0 to be kept")
    return number
