"""`pulje.icm`."""

from pulje._icm._compiled import MOST_PLAYERS, by_clocks, by_subsets
from pulje._icm.field import Amounts, read_field


def icm(stacks: Amounts, payouts: Amounts) -> tuple[float, ...]:
    """What each stack is worth in prizes, by the Independent Chip Model. `payouts` starts at first place.

    A player's chance of first place is their share of the chips, and so on among those who remain. Players
    with no chips share the last places.

    Raises `RulesError` for an amount, and `CountError` for too many players or more prizes than players.
    """
    chips, prizes = read_field(stacks, payouts)
    playing = [stack for stack in chips if stack]
    contested, out = prizes[: len(playing)], len(chips) - len(playing)
    method = by_subsets if len(playing) <= MOST_PLAYERS else by_clocks
    equities = method(playing, contested) if any(contested) else [0.0] * len(playing)
    worth = dict(zip(playing, equities, strict=True))  # so equal stacks are worth the same to the last bit
    if out:
        worth[0] = sum(prizes[len(playing) :]) / out
    return tuple([worth[stack] for stack in chips])
