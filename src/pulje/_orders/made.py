"""What a hold'em hand has made and draws to, as players name it."""

from enum import IntEnum, IntFlag

from pulje._base.errors import error_context, type_name
from pulje._orders.holdings import check_board_size, read_board
from pulje._orders.specs import SPECS

HOLDEM = SPECS["holdem"]


class Made(IntEnum):
    """The highest hand that a hole card helps to make. `describe()` returns its name."""

    __module__ = "pulje"

    NOTHING = 0
    ACE_HIGH = 1
    WEAK_PAIR = 2
    MIDDLE_PAIR = 3
    UNDERPAIR = 4
    TOP_PAIR = 5
    OVERPAIR = 6
    TWO_PAIR = 7
    TRIPS = 8
    SET = 9
    STRAIGHT = 10
    FLUSH = 11
    FULL_HOUSE = 12
    FOUR_OF_A_KIND = 13
    STRAIGHT_FLUSH = 14

    def describe(self, lang: str = "en") -> str:
        """Its name in English ("en") or Danish ("da"). Raises `OptionError` for another."""
        from pulje._words import language  # a first `rank` needs no words

        phrases, key = language(lang).phrases, self.name.lower()
        return phrases.get(f"made.{key}") or phrases[f"category.{key}"]


class Draw(IntFlag):
    """A hand's draws, which `describe()` names. None equals a `Made`, so both can be keys of one dict."""

    __module__ = "pulje"

    FLUSH = 16
    OPEN_ENDED = 32
    GUTSHOT = 64
    BACKDOOR_FLUSH = 128
    OVERCARDS = 256

    def describe(self, lang: str = "en") -> str:
        """All its draws in English ("en") or Danish ("da"). Raises `OptionError` for another."""
        from pulje._words import language

        words = language(lang)
        names = [words.say(f"draw.{name.lower()}") for name, draw in Draw.__members__.items() if draw in self]
        return words.listed(names or [words.say("draw.none")]).capitalize()


CLASSES: tuple[Made | Draw, ...] = (*reversed(Made), *Draw)


def read_holdem_board(board: object) -> list[int]:
    with error_context(HOLDEM.name):
        cards = read_board(HOLDEM, board)
        check_board_size(HOLDEM, len(cards))
        return cards


def read_classes(classes: tuple[object, ...]) -> set[Made | Draw]:
    """With each draw of a combined flag by itself."""
    if not classes:
        raise TypeError("give at least one Made or Draw")
    wanted: set[Made | Draw] = set()
    for kind in classes:
        if not isinstance(kind, Made | Draw):
            raise TypeError(f"a class of hands must be a Made or a Draw, not {type_name(kind)}")
        if isinstance(kind, Draw) and kind.value % Draw.FLUSH:
            raise TypeError("| does not join a Made to a Draw; give them as two arguments")
        wanted.update(kind if isinstance(kind, Draw) else [kind])
    return wanted
