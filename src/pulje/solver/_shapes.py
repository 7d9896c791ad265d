"""The ways in which groups of cards can fall into suits."""

from itertools import product
from math import comb
from typing import TypeAlias

Shape: TypeAlias = tuple[int, ...]  # how many cards a suit has in each group


def list_patterns(groups: tuple[int, ...]) -> list[tuple[Shape, ...]]:
    """The four suits' shapes, each time with the largest first, in rising order."""
    patterns: set[tuple[Shape, ...]] = {((),) * 4}
    for size in groups:
        splits = [(*three, size - sum(three)) for three in product(range(size + 1), repeat=3)]
        splits = [split for split in splits if split[-1] >= 0]
        patterns = {
            tuple(sorted([(*shape, count) for shape, count in zip(shapes, split, strict=True)], reverse=True))
            for shapes in patterns
            for split in splits
        }
    return sorted(patterns)


def holdings_of(shape: Shape) -> int:
    """The ways to choose the ranks of a suit of this shape."""
    ways, left = 1, 13
    for count in shape:
        ways, left = ways * comb(left, count), left - count
    return ways
