"""A site's own account of a hand's result."""

from typing import NamedTuple


class Stated(NamedTuple):
    """What a site says of a hand's money, in chips. A tuple by seat is empty where it would be all zeros."""

    rake: int = 0  # with every other fee that the pots pay
    pot: int | None = None  # all of them, before the rake
    pots: tuple[int, ...] = ()  # each, after it
    added: int = 0  # to the main pot, by the house
    outside: tuple[int, ...] = ()  # what cash-outs and insurance gave or cost, beside the pots
    aside: tuple[int, ...] = ()  # what a cap on each player's loss keeps out of play
    stacks: list[int] | None = None  # at the end, with those two
    winnings: list[int] | None = None  # of the pots
    cut_off: bool = False  # the text stops before the result
    uneven: bool = False  # any winner may bear the fees, or get an odd chip
    contradiction: str = ""  # what the summary tells otherwise than the hand, such as "board" or "p2 cards"
    payments: tuple[int, ...] = ()  # the winnings as they were paid, seat by seat and then pot by pot
