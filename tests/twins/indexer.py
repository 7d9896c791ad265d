"""A twin of `pulje.solver.Indexer`, which spells out its numbers. Cards are numbers, and nothing is checked.

A suit's shape is how many cards it has in each group, and its holding says which ranks those are. A deal's
pattern is its four shapes, the largest first. Classes are numbered by pattern, and then by holdings.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, groupby, permutations, product
from math import comb, prod

Shape = tuple[int, ...]


class Indexer:
    def __init__(self, *groups: int) -> None:
        self.groups = groups
        patterns = sorted(_patterns(groups))
        *starts, self.size = accumulate(map(_classes, patterns), initial=0)
        self.starts = dict(zip(patterns, starts, strict=True))

    def index(self, cards: Sequence[int]) -> int:
        suits = sorted((_suit(self._split(cards), suit) for suit in range(4)), reverse=True)
        index = 0
        for shape, run in groupby(suits, lambda suit: suit[0]):
            # Suits of one shape can swap places, so their holdings are a multiset: a set, once spread out.
            holdings = sorted(holding for _, holding in run)
            spread = [holding + place for place, holding in enumerate(holdings)]
            index = index * _multisets(shape, len(holdings)) + _set_number(spread)
        return self.starts[tuple(shape for shape, _ in suits)] + index

    def members(self, cards: Sequence[int]) -> set[tuple[frozenset[int], ...]]:
        """Every deal of the class that these cards are in."""
        return {
            tuple(
                frozenset(card - card % 4 + names[card % 4] for card in group) for group in self._split(cards)
            )
            for names in permutations(range(4))
        }

    def _split(self, cards: Sequence[int]) -> list[Sequence[int]]:
        return [
            cards[end - size : end] for size, end in zip(self.groups, accumulate(self.groups), strict=True)
        ]


def _set_number(members: Iterable[int]) -> int:
    """Among the sets of its size, ordered by the highest member, then the next, and so on."""
    return sum(comb(member, place) for place, member in enumerate(sorted(members), 1))


def _suit(groups: list[Sequence[int]], suit: int) -> tuple[Shape, int]:
    left, shape, holding = list(range(13)), [], 0
    for group in groups:
        ranks = [card // 4 for card in group if card % 4 == suit]
        shape.append(len(ranks))
        holding = holding * comb(len(left), len(ranks)) + _set_number(map(left.index, ranks))
        left = [rank for rank in left if rank not in ranks]
    return tuple(shape), holding


def _patterns(groups: tuple[int, ...]) -> set[tuple[Shape, ...]]:
    splits = [
        [split for split in product(range(size + 1), repeat=4) if sum(split) == size] for size in groups
    ]
    return {tuple(sorted(zip(*deal, strict=True), reverse=True)) for deal in product(*splits)}


def _multisets(shape: Shape, suits: int) -> int:
    holdings = prod(comb(13 - sum(shape[:group]), count) for group, count in enumerate(shape))
    return comb(holdings + suits - 1, suits)


def _classes(pattern: tuple[Shape, ...]) -> int:
    return prod(_multisets(shape, pattern.count(shape)) for shape in set(pattern))
