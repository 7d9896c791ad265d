"""The names of the positions at a table with a button."""

# In the order of the first round.
POSITION_NAMES = ("UTG", *(f"UTG+{n}" for n in range(1, 6)), "LJ", "HJ", "CO", "BTN", "SB", "BB")


def after_the_blinds(seats: int) -> tuple[str, ...]:
    if seats <= 3:
        return ("HJ", "CO", "BTN")[3 - seats :]
    return (*POSITION_NAMES[: max(1, seats - 4)], *("LJ",) * (seats > 4), "HJ", "CO", "BTN")


def position_names(seats: int) -> list[str]:
    """By seat, with the usual two blinds."""
    return ["BB", "SB"] if seats == 2 else ["SB", "BB", *after_the_blinds(seats - 2)]
