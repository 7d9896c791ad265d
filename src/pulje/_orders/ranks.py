"""A rank is a hand's place in its order, from 1. Higher wins in every order."""

from pulje._orders._compiled import untracked

TYPE_CHECKING = False  # a first `rank` loads this module, so it imports no more until it must
if TYPE_CHECKING:
    from typing import ClassVar, Self, SupportsIndex

    from pulje._orders.classes import Category, HandClass
    from pulje._words.table import Language

_classes: "dict[str, list[HandClass]]" = {}


@untracked
class AnyRank(int):
    """What the ranks of all orders share."""

    _order: "ClassVar[str]"
    _count: "ClassVar[int]"

    def __new__(cls, number: "SupportsIndex") -> "Self":
        if type(number) is not int or not 1 <= number <= cls._count:
            from pulje._base.arguments import bounded

            number = bounded(number, f"a {cls.__name__}", 1, cls._count)
        return int.__new__(cls, number)

    def _hand_class(self) -> "HandClass":
        """The category (in badugi, the number of cards), and the card ranks by significance."""
        if self._order not in _classes:
            from pulje._orders.classes import CLASSES

            _classes[self._order] = CLASSES[self._order]()
        return _classes[self._order][self - 1]

    def describe(self, lang: str = "en") -> str:
        """The hand as a dealer would name it, in English ("en") or Danish ("da").

        Raises `OptionError` for another.
        """
        from pulje._words import language

        return hand_phrase("name", self, language(lang))

    def __str__(self) -> str:
        return int.__repr__(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({int(self)})"

    def __reduce__(self) -> "tuple[type[Self], tuple[int]]":
        return type(self), (int(self),)


@untracked
class FiveCardRank(AnyRank):
    @property
    def category(self) -> "Category":
        """The kind of hand. Only in the standard order does a higher category always win."""
        return self._hand_class()[0]  # type: ignore[return-value]


@untracked
class Rank(FiveCardRank):
    """The standard order: 1 is 7-5-4-3-2, and 7462 a royal flush."""

    _order, _count = "standard", 7462


@untracked
class ShortDeckRank(FiveCardRank):
    """Short deck: a flush beats a full house, and A-6-7-8-9 is a straight."""

    _order, _count = "short-deck", 1404


@untracked
class ShortDeckTripsRank(FiveCardRank):
    """Short deck where three of a kind also beats a straight."""

    _order, _count = "short-deck-trips", 1404


@untracked
class AceToFiveRank(FiveCardRank):
    """Lowball with the ace low and no straights or flushes: 6175 is 5-4-3-2-A."""

    _order, _count = "ace-to-five", 6175


@untracked
class DeuceToSevenRank(FiveCardRank):
    """Lowball with the ace high, where straights and flushes count: 7462 is 7-5-4-3-2."""

    _order, _count = "deuce-to-seven", 7462


@untracked
class BadugiRank(AnyRank):
    """Badugi: 1 is a lone king, and 1092 is 4-3-2-A in four suits."""

    _order, _count = "badugi", 1092


_TYPES = (Rank, ShortDeckRank, ShortDeckTripsRank, AceToFiveRank, DeuceToSevenRank, BadugiRank)
RANK_TYPES = {kind._order: kind for kind in _TYPES} | {"eight-or-better": AceToFiveRank}
_BADUGI_SIZES = ("one_card", "two_card", "three_card", "badugi")
LOWBALL = ("ace-to-five", "deuce-to-seven", "badugi")


def category_key(rank: AnyRank) -> str:
    """The category as JSON gives it."""
    if isinstance(rank, FiveCardRank):
        return rank.category.name.lower()
    return _BADUGI_SIZES[rank._hand_class()[0] - 1]


def _kind(rank: AnyRank) -> str:
    """The ending of the phrases for this hand. In lowball nobody says "high card"."""
    key = category_key(rank)
    return "low" if key == "high_card" and rank._order in LOWBALL else key


def marks(rank: AnyRank, words: "Language") -> str:
    """As in "A-A-7-6-5"."""
    return "-".join(words.ranks[card].mark for card in rank._hand_class()[1])


def hand_phrase(form: str, rank: AnyRank, words: "Language") -> str:
    """`form` is "name", "category", "held" or "any"; see the English table."""
    cards = [words.ranks[card] for card in rank._hand_class()[1]]
    return words.say(f"{form}.{_kind(rank)}", *cards, marks=marks(rank, words))
