"""The numbers that stand for a card, chosen so that a hand is their sum, union or product.

A card's key, where adding keys adds every field at once:

    63        48 47       24 23        0
    | s h d c   |  bucket   |  position |      s h d c: a four-bit count for each suit

A card's bit, where each suit's 16 bits are the mask of its ranks:

    | ...AKQJT98765432 (spades) | hearts | diamonds | clubs |
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import prod

from pulje._orders.classes import Ranks

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)

# Two numbers a rank, deuce first. Any values will do for which no two sets of ranks get the same
# pair of sums; these came from a random search, and `hashing.displace` fails the build on a clash.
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
