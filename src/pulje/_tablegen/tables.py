"""Fills the tables: each order's for five cards, those for six and seven derived from them, and Omaha's."""

from itertools import combinations, combinations_with_replacement
from math import comb

from pulje._cards.card import RANKS, SUITS
from pulje._orders import ORDERS
from pulje._orders.classes import ACE_LOW, CLASSES, SUITED
from pulje._tablegen import hashing
from pulje._tablegen.hashing import PRIMES, prime_product, rank_mask, rank_sets

MASKS = 1 << 13
PAIRS = list(combinations_with_replacement(range(13), 2))  # the 91 ranks that two cards can have
LOW_RANKS = ACE_LOW[:8]


def by_mask(order: str, *, suited: bool = False) -> list[int]:
    """The rank of each hand of different ranks, by rank mask: the flushes, or else all the others."""
    table = [0] * MASKS
    for number, (category, ranks) in enumerate(CLASSES[order](), 1):
        if (category in SUITED) == suited and len(set(ranks)) == len(ranks):
            table[rank_mask(ranks)] = number
    return table


def without_flushes(order: str) -> dict[int, int]:
    """The rank of five cards in mixed suits, by prime product; 0 where the deck lacks one."""
    return dict.fromkeys(rank_sets(5), 0) | {
        prime_product(ranks): number
        for number, (category, ranks) in enumerate(CLASSES[order](), 1)
        if category not in SUITED
    }


def one_card_more(smaller: dict[int, int], size: int) -> dict[int, int]:
    """The best five of `size` cards are the best five left when some one card is taken away."""
    return {
        product: max([smaller[product // PRIMES[rank]] for rank in ranks])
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
    five, unique = without_flushes(order), by_mask(order)
    flush = with_longer_suits(by_mask(order, suited=True))
    tables: dict[str, object] = {
        # The top bit of each suit's count, or nothing where flushes do not count.
        "flush_bits": 0x8888 << 48 if any(flush) else 0,
        "by_mask": [unique, flush if any(flush) else unique],
        "paired": hashing.product_hash()[1].table(five),
    }
    # In deuce-to-seven a flush is to be avoided, so "a flush, if there is one" would be wrong
    # beyond five cards. Those games hold exactly five.
    if order != "deuce-to-seven":
        six = one_card_more(five, 6)
        suited = {
            size: {-product: flush[rank_mask(ranks)] for product, ranks in hashing.suited_sets(size).items()}
            for size in (6, 7)
        }
        tables["six"] = hashing.six_hash().table(five | six | suited[6])
        tables["seven"] = hashing.seven_hash().table(one_card_more(six, 7) | suited[7])
    return tables


def high_rows() -> dict[int, list[int]]:
    """For a board's ranks, the best hand without a flush that each pair of hole ranks makes."""
    five = without_flushes("standard")
    holes = [prime_product(pair) for pair in PAIRS]
    rows = {board: [five.get(board * hole, 0) for hole in holes] for board in rank_sets(3)}
    for size in (4, 5):
        for board, ranks in rank_sets(size).items():
            shorter = [rows[board // PRIMES[rank]] for rank in set(ranks)]
            rows[board] = list(map(max, shorter[0], *shorter))
    return rows


def low_table() -> list[list[int]]:
    """The best eight-or-better low, by the masks of low ranks (ace first) in the hand and the board."""
    unique = by_mask("ace-to-five")
    table = [[0] * 256 for _ in range(256)]
    for five in combinations(range(8), 5):
        rank = unique[rank_mask(LOW_RANKS[low] for low in five)]
        for two in combinations(five, 2):
            table[rank_mask(two)][rank_mask(five) ^ rank_mask(two)] = rank
    # More low cards on either side can only help.
    for bit in (1 << low for low in range(8)):
        for hole, row in enumerate(table):
            row[:] = map(max, row, [row[board & ~bit] for board in range(256)], table[hole & ~bit])
    return table


def omaha_tables() -> dict[str, object]:
    rows = high_rows()
    column = {pair: place for place, pair in enumerate(PAIRS)}
    return {
        "board_offsets": hashing.board_hash().offsets,
        "board_row": hashing.board_hash().table({board: place for place, board in enumerate(rows)}),
        "pair_column": [[column[min(a, b), max(a, b)] for b in range(13)] for a in range(13)],
        "pair_start": [column[low, low] - low for low in range(13)],  # plus the higher rank is the column
        "omaha": list(rows.values()),
        "omaha_low": low_table(),
    }


def low_and_high_bytes(words: tuple[int, ...]) -> list[list[int]]:
    return [[word & 0xFF for word in words], [word >> 8 for word in words]]


def by_character(letters: str, step: int) -> list[int]:
    """What each ASCII character adds to a card's number. Any other character takes it past 51."""
    values = {
        case: place * step for place, letter in enumerate(letters) for case in letter + letter.swapcase()
    }
    return [values.get(chr(code), 64) for code in range(128)]


def all_tables() -> dict[str, object]:
    multiplier, products = hashing.product_hash()
    return {
        "key": [hashing.card_key(card) for card in range(52)],
        "bit": [hashing.card_bit(card) for card in range(52)],
        "prime": [PRIMES[card // 4] for card in range(52)],
        "rank_letter": by_character(RANKS, 4),
        "suit_letter": by_character(SUITS, 1),
        "rank_prime": list(PRIMES),
        "position_bytes": low_and_high_bytes(hashing.POSITION_KEYS),
        "bucket_bytes": low_and_high_bytes(hashing.BUCKET_KEYS),
        "flush_bytes": [hashing.FLUSH_POSITION >> 8, hashing.FLUSH_BUCKET >> 8],
        "multiplier": multiplier,
        "product_offsets": products.offsets,
        "six_offsets": hashing.six_hash().offsets,
        "seven_offsets": hashing.seven_hash().offsets,
        "orders": [order_tables(order) for order in ORDERS[: ORDERS.index("badugi")]],
        "badugi": by_mask("badugi"),  # of one to four cards that share no rank and no suit
        **omaha_tables(),
        "choose": [[comb(n, k) for k in range(8)] for n in range(54)],
    }
