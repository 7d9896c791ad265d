"""The categories. They stand apart from the rank types, since `enum` is slow to import."""

from enum import IntEnum


class Category(IntEnum):
    """The kinds of five-card hand, in the standard order."""

    __module__ = "pulje"

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9
