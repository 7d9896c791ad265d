"""Perfect hashes: every set of ranks gets a slot of its own, with no probing.

Each key has a bucket and a position. Its slot is `(position + offsets[bucket]) % size`, and the
offsets are chosen so that no two keys meet.
"""

from collections import defaultdict
from functools import cache
from itertools import combinations
from typing import NamedTuple

from pulje._orders.classes import Ranks
from pulje._tablegen.keys import (
    BUCKET_KEYS,
    FLUSH_BUCKET,
    FLUSH_POSITION,
    POSITION_KEYS,
    prime_product,
    rank_sets,
)


class PerfectHash(NamedTuple):
    size: int
    offsets: list[int]
    slots: dict[int, int]  # by prime product, negated for a flush

    def table(self, values: dict[int, int]) -> list[int]:
        table = [0] * self.size
        for product, slot in self.slots.items():
            table[slot] = values.get(product, 0)
        return table


def displace(keys: dict[int, tuple[int, int]], buckets: int, size: int) -> PerfectHash:
    """Slides each bucket to the first offset where it fits, the fullest buckets first."""
    members = defaultdict(list)
    for bucket, position in keys.values():
        members[bucket % buckets].append(position % size)
    offsets = [0] * buckets
    free = (1 << size) - 1  # a bit for each slot
    for bucket, positions in sorted(members.items(), key=lambda item: -len(item[1])):
        around = free | free << size  # twice over, since slots wrap
        fits = (1 << size) - 1  # a bit for each offset
        for position in positions:
            fits &= around >> position
        if not fits or len(set(positions)) < len(positions):
            raise ValueError(f"these keys give no perfect hash: bucket {bucket} cannot be placed")
        offsets[bucket] = (fits & -fits).bit_length() - 1
        for position in positions:
            free ^= 1 << (position + offsets[bucket]) % size
    slots = {key: (position + offsets[bucket % buckets]) % size for key, (bucket, position) in keys.items()}
    return PerfectHash(size, offsets, slots)


@cache
def product_hash() -> tuple[int, PerfectHash]:
    """A multiplier and a hash for the prime products of five cards that hold a pair or more."""
    products = [product for product, ranks in rank_sets(5).items() if len(set(ranks)) < 5]
    multiplier = 0x9E3779B1
    while len({product * multiplier % 2**32 >> 9 for product in products}) < len(products):
        multiplier += 2
    mixed = {product: product * multiplier % 2**32 for product in products}
    return multiplier, displace({key: (bits >> 22, bits >> 9) for key, bits in mixed.items()}, 1024, 8192)


def summed_keys(sets: dict[int, Ranks]) -> dict[int, tuple[int, int]]:
    return {
        product: (sum(BUCKET_KEYS[rank] for rank in ranks), sum(POSITION_KEYS[rank] for rank in ranks))
        for product, ranks in sets.items()
    }


def suited_sets(most: int) -> dict[int, Ranks]:
    """The ranks that a flush can have, by their prime product."""
    return {
        prime_product(ranks): ranks for size in range(5, most + 1) for ranks in combinations(range(13), size)
    }


def hand_hash(sets: dict[int, Ranks], size: int, slots: int) -> PerfectHash:
    keys = summed_keys(sets)
    for product, (bucket, position) in summed_keys(suited_sets(size)).items():
        keys[-product] = bucket + FLUSH_BUCKET, position + FLUSH_POSITION
    return displace(keys, 8192, slots)


@cache
def board_hash() -> PerfectHash:
    return displace(summed_keys(rank_sets(3) | rank_sets(4) | rank_sets(5)), 8192, 1 << 14)


@cache
def six_hash() -> PerfectHash:
    """It has slots for five cards too, so that rows which are padded need no third table."""
    return hand_hash(rank_sets(5) | rank_sets(6), 6, 1 << 15)


@cache
def seven_hash() -> PerfectHash:
    return hand_hash(rank_sets(7), 7, 1 << 16)
