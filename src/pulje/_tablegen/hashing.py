"""The keys of cards, and perfect hashes that give every set of ranks a slot of its own.

A hand is the sum, union or product of its cards' numbers. Adding keys adds every field at once:

    63        48 47       24 23        0
    | s h d c   |  bucket   |  position |      s h d c: a four-bit count for each suit

A card's bit, where each suit's 16 bits are the mask of its ranks:

    | ...AKQJT98765432 (spades) | hearts | diamonds | clubs |

Each key has a bucket and a position. Its slot is `(position + offsets[bucket]) % size`, and the
offsets are chosen so that no two keys meet.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import prod
from typing import NamedTuple

from pulje._orders.classes import Ranks

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

# Two numbers a rank, deuce first. Any values will do for which no two sets of ranks get the same
# pair of sums; these came from a random search, and `displace` fails the build on a clash.
# No low byte is above 36, so seven of them never carry and a vector kernel can add bytes.
POSITION_KEYS = (
    *(0x7016, 0x6B05, 0xA80B, 0xBE0B, 0xB90A, 0x5F22, 0x9420),
    *(0xC422, 0x5E08, 0x1D08, 0xB91C, 0x211D, 0xD124),
)
BUCKET_KEYS = (
    *(0x1109, 0x1107, 0x1000, 0x0D24, 0x1924, 0x0C23, 0x0802),
    *(0x021B, 0x1200, 0x1A1C, 0x0024, 0x1805, 0x0606),
)
# A vector kernel sums only the suited cards of a flush, and adds these, so that flushes have slots
# of their own in the same table.
FLUSH_POSITION, FLUSH_BUCKET = 0x3500, 0x0100


def card_key(card: int) -> int:
    rank, suit = divmod(card, 4)
    return POSITION_KEYS[rank] | BUCKET_KEYS[rank] << 24 | 1 << (48 + 4 * suit)


def card_bit(card: int) -> int:
    rank, suit = divmod(card, 4)
    return 1 << (16 * suit + rank)


def rank_mask(ranks: Iterable[int]) -> int:
    return sum(1 << rank for rank in set(ranks))


def prime_product(ranks: Iterable[int]) -> int:
    """The same for every order of the ranks, and for no other ranks."""
    return prod(PRIMES[rank] for rank in ranks)


@cache
def rank_sets(size: int) -> dict[int, Ranks]:
    """The ranks that `size` cards can have, by their prime product."""
    return {
        prime_product(ranks): ranks
        for ranks in combinations_with_replacement(range(13), size)
        if all(low != high for low, high in zip(ranks, ranks[4:], strict=False))  # no five of a kind
    }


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


@cache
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
