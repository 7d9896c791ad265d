"""The tables of one order: three for five cards, and those for six and seven derived from them."""

from typing import NamedTuple

from pulje._orders.classes import CLASSES, SUITED
from pulje._tablegen.hashing import product_hash, seven_hash, six_hash, suited_sets
from pulje._tablegen.keys import PRIMES, prime_product, rank_mask, rank_sets

MASKS = 1 << 13


class FiveCardTables(NamedTuple):
    flush: list[int]  # by rank mask
    unique: list[int]  # straights and other five different ranks, by rank mask
    paired: list[int]  # all the rest, by the hash of the prime product

    def without_flushes(self) -> dict[int, int]:
        """The rank of five cards in mixed suits, by prime product; 0 where the deck lacks one."""
        slots = product_hash()[1].slots
        return {
            product: self.paired[slots[product]] if product in slots else self.unique[rank_mask(ranks)]
            for product, ranks in rank_sets(5).items()
        }


def five_card_tables(order: str) -> FiveCardTables:
    flush, unique, paired = [0] * MASKS, [0] * MASKS, {}
    for number, (category, ranks) in enumerate(CLASSES[order](), 1):
        if category in SUITED:
            flush[rank_mask(ranks)] = number
        elif len(set(ranks)) == 5:
            unique[rank_mask(ranks)] = number
        else:
            paired[prime_product(ranks)] = number
    return FiveCardTables(flush, unique, product_hash()[1].table(paired))


def one_card_more(smaller: dict[int, int], size: int) -> dict[int, int]:
    """The best five of `size` cards are the best five left when some one card is taken away."""
    return {
        product: max(smaller[product // PRIMES[rank]] for rank in ranks)
        for product, ranks in rank_sets(size).items()
    }


def with_longer_suits(flush: list[int]) -> list[int]:
    """The same step for six or seven cards of one suit."""
    flush = flush.copy()
    for mask in range(MASKS):
        if mask.bit_count() > 5:
            flush[mask] = max(flush[mask ^ 1 << rank] for rank in range(13) if mask >> rank & 1)
    return flush


def order_tables(order: str) -> dict[str, object]:
    five = five_card_tables(order)
    flush = with_longer_suits(five.flush)
    tables: dict[str, object] = {
        # The top bit of each suit's count, or nothing where flushes do not count.
        "flush_bits": 0x8888 << 48 if any(five.flush) else 0,
        "by_mask": [five.unique, flush if any(five.flush) else five.unique],
        "paired": five.paired,
    }
    # In deuce-to-seven a flush is to be avoided, so "a flush, if there is one" would be wrong
    # beyond five cards. Those games hold exactly five.
    if order != "deuce-to-seven":
        six = one_card_more(five.without_flushes(), 6)
        suited = {
            size: {-product: flush[rank_mask(ranks)] for product, ranks in suited_sets(size).items()}
            for size in (6, 7)
        }
        tables["six"] = six_hash().table(five.without_flushes() | six | suited[6])
        tables["seven"] = seven_hash().table(one_card_more(six, 7) | suited[7])
    return tables


def badugi_table() -> list[int]:
    """The rank of one to four cards that share no rank and no suit, by rank mask."""
    table = [0] * MASKS
    for number, (_, ranks) in enumerate(CLASSES["badugi"](), 1):
        table[rank_mask(ranks)] = number
    return table
