"""What players call the seats, and which forced bet is the big blind."""

from functools import lru_cache

# In the order of the first round. Stud has no button, and its seats have no name.
POSITIONS = ("UTG", *(f"UTG+{n}" for n in range(1, 6)), "LJ", "HJ", "CO", "BTN", "SB", "BB", "")


def _after_the_blinds(seats: int) -> tuple[str, ...]:
    if seats <= 3:
        return ("HJ", "CO", "BTN")[3 - seats :]
    return (*POSITIONS[: max(1, seats - 4)], *("LJ",) * (seats > 4), "HJ", "CO", "BTN")


def _positions(blinds: tuple[int, ...], big: int, seats: int) -> tuple[str, ...]:
    if seats == 2:
        return ("SB", "BB") if blinds and 0 < blinds[0] < blinds[1] == big else ("BB", "SB")
    if any(blinds) and not any(blinds[:-1]):  # a button blind
        return _after_the_blinds(seats)
    if any(blinds) and blinds[0] == big != blinds[1]:  # no small blind
        return ("BB", *_after_the_blinds(seats - 1))
    return ("SB", "BB", *_after_the_blinds(seats - 2))


@lru_cache(maxsize=256)  # a file's hands mostly share their stakes
def seating(
    blinds: tuple[int, ...], smallest_bet: int, seats: int, from_site: bool
) -> tuple[int, tuple[str, ...]]:
    """The big blind, and each seat's position in a game with a button.

    A site's big blind is its smallest bet, whatever was posted. So is that of a hand with no blinds.
    """
    big = (0 if from_site else max(blinds[:2], default=0)) or smallest_bet
    return big, _positions(blinds, big, seats)
