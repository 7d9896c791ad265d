"""What a language's table holds."""

from collections.abc import Iterable
from typing import NamedTuple


class RankWords(NamedTuple):
    mark: str  # as printed on the card
    name: str
    the: str
    many: str
    the_many: str
    also: str = ""  # other spellings that are read, with spaces between


class SuitWords(NamedTuple):
    name: str
    also: str = ""


def hand_phrases(**kinds: tuple[str, str, str, str]) -> dict[str, str]:
    """From a row for each kind of hand: its category, any such hand inside a sentence, one hand by itself,
    and that hand inside a sentence. {0} to {4} are its ranks, the most significant first.
    """
    forms = ("category", "any", "name", "held")
    return {f"{form}.{kind}": row[place] for kind, row in kinds.items() for place, form in enumerate(forms)}


class Language(NamedTuple):
    ranks: tuple[RankWords, ...]  # deuce to ace
    suits: tuple[SuitWords, ...]  # clubs, diamonds, hearts, spades
    links: tuple[str, ...]  # between a rank and its suit
    fillers: tuple[str, ...]  # read past, between cards
    all_in_suit: tuple[str, ...]  # after a hand's ranks, before the suit of them all
    all_in_any_suit: tuple[str, ...]  # after a hand's ranks
    hand_headings: tuple[str, ...]  # words that head a file's columns
    card_headings: tuple[str, ...]
    board_headings: tuple[str, ...]
    row_headings: tuple[str, ...]  # of a column that numbers the rows
    streets: dict[str, str]  # by the rules' name for each, such as "third street", where they differ from it
    phrases: dict[str, str]

    def say(self, key: str, /, *values: object, **named: object) -> str:
        return self.phrases[key].format(*values, **named)

    def street(self, name: str) -> str:
        return self.streets.get(name, name.capitalize())

    def listed(self, items: Iterable[object]) -> str:
        """As in "1, 2 and 3"."""
        *most, last = map(str, items)
        return self.say("list", most=", ".join(most), last=last) if most else last

    def number(self, value: object, form: str = ",") -> str:
        """`form` is a format such as ".2%"."""
        marks = {ord("."): self.phrases["number.point"], ord(","): self.phrases["number.thousands"]}
        return format(value, form).translate(marks)

    def counted(self, key: str, count: float, /, **named: object) -> str:
        return self.say(f"{key}.{'one' if count == 1 else 'many'}", count=self.number(count), **named)
