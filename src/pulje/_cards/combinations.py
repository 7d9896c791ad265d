"""The one index of two-card combinations. `_core/combinations.pxd` is the same for compiled code."""

CARDS_OF = tuple((high, low) for high in range(52) for low in range(high))  # by index


def combination_index(one: int, other: int) -> int:
    high, low = (one, other) if one > other else (other, one)
    return high * (high - 1) // 2 + low
