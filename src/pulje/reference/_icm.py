"""The Independent Chip Model, place by place."""

from collections import defaultdict
from math import comb

from pulje._base.errors import CountError
from pulje._icm.icm import Amounts, read_field

MAX_STEPS = 10_000_000  # for any one place


def icm(stacks: Amounts, payouts: Amounts) -> tuple[float, ...]:
    """As `pulje.icm`. It also raises `CountError` for a field that would take too long."""
    chips, prizes = read_field(stacks, payouts)
    if any(comb(len(chips), taken) * len(chips) > MAX_STEPS for taken in range(len(prizes))):
        raise CountError(f"{len(chips):,} players and {len(prizes):,} prizes are too many for the reference")
    equities = [0.0] * len(chips)
    chances: dict[frozenset[int], float] = {frozenset(): 1.0}  # that just these have taken the places so far
    for place, prize in enumerate(prizes, 1):
        following: dict[frozenset[int], float] = defaultdict(float)
        for placed, chance in chances.items():
            left = [player for player in range(len(chips)) if player not in placed]
            total = sum(chips[player] for player in left)
            for player in left:
                share = chips[player] / total if total else 1 / len(left)
                equities[player] += chance * share * prize
                if place < len(prizes):
                    following[placed | {player}] += chance * share
        chances = following
    return tuple(equities)
