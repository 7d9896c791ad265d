"""A set of Omaha hands, with text that selects just those.

No short text can be found from a set alone, so every operation works on both.
"""

from typing import NamedTuple

from pulje._cards.card import NAMES
from pulje._ranges._compiled import HandSet, matching
from pulje._ranges.omaha.patterns import NAMED, AnyOf, Pattern, any_of
from pulje._ranges.omaha.text import MAX_NESTING, MAX_OMAHA_TEXT, Term


class Selection(NamedTuple):
    hands: HandSet
    text: str  # empty once it has passed a limit, and could not be read back
    nesting: int = 0
    is_list: bool = False  # with a comma outside all brackets

    def grouped(self) -> "Selection":
        if not self.is_list:
            return self
        fits = self.text and self.nesting < MAX_NESTING
        return Selection(self.hands, f"({self.text})" if fits else "", self.nesting + 1)

    def union(self, other: "Selection") -> "Selection":
        hands = self.hands.union(other.hands)
        return _same(hands, self, other) or _joined(hands, self, ",", other)

    def intersection(self, other: "Selection") -> "Selection":
        hands = self.hands.intersection(other.hands)
        return _same(hands, self, other) or _joined(hands, self.grouped(), ":", other.grouped())

    def difference(self, other: "Selection") -> "Selection":
        hands = self.hands.difference(other.hands)
        is_one_row = not other.is_list and not any(mark in other.text for mark in ":!$")
        unwanted = other._replace(is_list=not is_one_row).grouped()
        return _same(hands, self) or _joined(hands, self.grouped(), "!", unwanted)

    def listed(self) -> "Selection":
        """With every hand named, where the limit allows that."""
        fits = len(self.hands) * (2 * self.hands.size + 1) <= MAX_OMAHA_TEXT
        names = ("".join([NAMES[card] for card in hand]) for hand in (self.hands if fits else ()))
        return Selection(self.hands, ",".join(names), 0, len(self.hands) > 1)


def _same(hands: HandSet, *parts: Selection) -> Selection | None:
    """Each part lies within the hands or around them, so its count tells."""
    return next((part for part in parts if len(part.hands) == len(hands)), None)


def _joined(hands: HandSet, one: Selection, mark: str, other: Selection) -> Selection:
    fits = one.text and other.text and len(one.text) + len(other.text) < MAX_OMAHA_TEXT
    text = f"{one.text}{mark}{other.text}" if fits else ""
    return Selection(hands, text, max(one.nesting, other.nesting), mark == ",")


def _hands_of(choice: AnyOf, size: int) -> HandSet:
    hands = matching(choice.rows, size)
    for wanted, unwanted in choice.chains:
        kept = _hands_of(wanted[0], size)
        for part in wanted[1:]:
            kept = kept.intersection(_hands_of(part, size))
        if unwanted:
            kept = kept.difference(_hands_of(any_of(unwanted), size))
        hands = hands.union(kept)
    return hands


def of_terms(terms: list[Term], size: int) -> Selection:
    """The hands of any of them."""
    distinct = {term.text: term.hands for term in terms}
    nesting = max(term.nesting for term in terms)
    return Selection(
        _hands_of(any_of(distinct.values()), size), ",".join(distinct), nesting, len(distinct) > 1
    )


def holding_any(cards: list[int], size: int) -> Selection:
    hands = matching([(Pattern(sum(1 << card for card in cards), NAMED, NAMED),)], size)
    return Selection(hands, ",".join(NAMES[card] for card in cards), 0, len(cards) > 1)
