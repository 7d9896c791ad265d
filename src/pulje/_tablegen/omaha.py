"""Tables for exactly two hole cards and three from the board."""

from itertools import combinations, combinations_with_replacement

from pulje._orders.classes import ACE_LOW
from pulje._tablegen.hashing import board_hash
from pulje._tablegen.keys import PRIMES, prime_product, rank_mask, rank_sets
from pulje._tablegen.orders import five_card_tables

PAIRS = list(combinations_with_replacement(range(13), 2))  # the 91 ranks that two cards can have
LOW_RANKS = ACE_LOW[:8]


def high_rows() -> dict[int, list[int]]:
    """For a board's ranks, the best hand without a flush that each pair of hole ranks makes."""
    five = five_card_tables("standard").without_flushes()
    holes = [prime_product(pair) for pair in PAIRS]
    rows = {board: [five.get(board * hole, 0) for hole in holes] for board in rank_sets(3)}
    for size in (4, 5):
        for board, ranks in rank_sets(size).items():
            shorter = [rows[board // PRIMES[rank]] for rank in set(ranks)]
            rows[board] = [max(column) for column in zip(*shorter, strict=True)]
    return rows


def low_table() -> list[list[int]]:
    """The best eight-or-better low, by the masks of low ranks (ace first) in the hand and the board."""
    unique = five_card_tables("ace-to-five").unique
    table = [[0] * 256 for _ in range(256)]
    for five in combinations(range(8), 5):
        rank = unique[rank_mask(LOW_RANKS[low] for low in five)]
        for two in combinations(five, 2):
            table[rank_mask(two)][rank_mask(five) ^ rank_mask(two)] = rank
    # More low cards on either side can only help.
    for bit in (1 << low for low in range(8)):
        for hole, row in enumerate(table):
            for board in range(256):
                row[board] = max(row[board], row[board & ~bit], table[hole & ~bit][board])
    return table


def omaha_tables() -> dict[str, object]:
    rows = high_rows()
    column = {pair: place for place, pair in enumerate(PAIRS)}
    return {
        "board_offsets": board_hash().offsets,
        "board_row": board_hash().table({board: place for place, board in enumerate(rows)}),
        "pair_column": [[column[min(a, b), max(a, b)] for b in range(13)] for a in range(13)],
        "pair_start": [column[low, low] - low for low in range(13)],  # plus the higher rank is the column
        "omaha": list(rows.values()),
        "omaha_low": low_table(),
    }
