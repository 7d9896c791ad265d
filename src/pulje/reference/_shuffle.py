"""A seed's deal, step by step as the manual states it."""

import struct
from collections.abc import Iterable

_COLUMNS = ((0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15))
_DIAGONALS = ((0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14))
_WORD = 0xFFFFFFFF


def chacha20_block(key: bytes, counter: int) -> bytes:
    """64 bytes of the key stream of RFC 8439, with a nonce of zeros."""
    start = [*struct.unpack("<12I", b"expand 32-byte k" + key), counter, 0, 0, 0]
    x = list(start)
    for a, b, c, d in (_COLUMNS + _DIAGONALS) * 10:
        for added, source, mixed, turn in ((a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)):
            x[added] = (x[added] + x[source]) & _WORD
            word = x[mixed] ^ x[added]
            x[mixed] = (word << turn | word >> 32 - turn) & _WORD
    return struct.pack("<16I", *((new + old) & _WORD for new, old in zip(x, start, strict=True)))


class Stub:
    """The cards not yet dealt."""

    def __init__(self, key: bytes, cards: list[int], in_order: bool) -> None:
        self.key, self.cards, self.in_order = key, cards, in_order
        self.stream, self.used = b"", 0

    def _below(self, count: int) -> int:
        while True:
            if self.used == len(self.stream):
                self.stream += chacha20_block(self.key, self.used // 64)
            byte = self.stream[self.used]
            self.used += 1
            if byte < 256 - 256 % count:
                return byte % count

    def next_card(self) -> int:
        place = 0 if self.in_order else self._below(len(self.cards))
        self.cards[0], self.cards[place] = self.cards[place], self.cards[0]
        return self.cards.pop(0)

    def reshuffle(self, discards: Iterable[int]) -> None:
        self.cards, self.in_order = sorted([*self.cards, *discards]), False
