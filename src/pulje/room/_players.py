"""Somebody who sits at a table."""

from dataclasses import dataclass

from pulje._base.errors import OptionError, short_repr, type_name

MAX_NAME = 1000

# A player's status. Only a tournament has absent players, who are dealt in all the same.
PLAYING, SITTING_OUT, LEAVING, ABSENT = "playing", "sitting-out", "leaving", "absent"
DEALT_IN, FOLDED_IN_TURN = (PLAYING, ABSENT), (LEAVING, ABSENT)
# The blinds that it costs to play before the big blind comes round.
DEBTS = NOTHING, SMALL_BLIND, BIG_BLIND, BOTH_BLINDS = "nothing", "small-blind", "big-blind", "both-blinds"


@dataclass(slots=True, eq=False)
class Player:
    name: str
    seat: int
    aside: int  # chips that are not in the latest play
    status: str = PLAYING
    owes: str = BIG_BLIND
    posts: bool = False  # would rather pay than wait
    entering: bool = True  # was not in the last play that had blinds
    position: int | None = None  # their seat in the latest play


def check_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f"a name must be a string, not {type_name(name)}")
    return name


def new_name(name: object) -> str:
    """One that JSON and a history can hold."""
    text = check_name(name)
    if not 1 <= len(text) <= MAX_NAME:
        raise OptionError(f"a name must have 1 to {MAX_NAME:,} characters, got {len(text):,}")
    try:
        return str.encode(text).decode()
    except UnicodeError:
        raise OptionError(f"the name {short_repr(text)} holds a lone surrogate") from None
