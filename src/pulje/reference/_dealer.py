"""A seed's shuffle, step by step as the manual states it, and which card goes where."""

import struct
from collections.abc import Sequence
from itertools import count

from pulje._orders.specs import GameSpec, Street
from pulje._play.inputs import GivenCards
from pulje.reference._betting import Seat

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


def _next_given(cards: list[int], given: Sequence[int | None]) -> int | None:
    return given[len(cards)] if len(cards) < len(given) else None


class Dealer:
    def __init__(self, spec: GameSpec, key: bytes, given: GivenCards) -> None:
        self.spec, self.given = spec, given
        self.stub, self.in_order = list(given.stub), given.in_order  # the cards not yet dealt
        self.stream = (byte for counter in count() for byte in chacha20_block(key, counter))
        self.boards: list[list[int]] = [[]]
        self.discards: list[int] = []

    def _next_card(self) -> int:
        left = len(self.stub)
        place = 0 if self.in_order else next(byte for byte in self.stream if byte < 256 - 256 % left) % left
        self.stub[0], self.stub[place] = self.stub[place], self.stub[0]
        return self.stub.pop(0)

    def _deal_to(self, cards: list[int], given: Sequence[int | None]) -> None:
        card = _next_given(cards, given)
        cards.append(self._next_card() if card is None else card)

    def deal(self, street: Street, live: list[Seat]) -> None:
        holes = self.given.holes
        for _ in range(street.down + street.up):
            needed = [_next_given(seat.cards, holes[seat.number]) for seat in live].count(None)
            if needed > len(self.stub):
                self._deal_to(self.boards[0], [])  # a common card
                return
            for seat in live:
                self._deal_to(seat.cards, holes[seat.number])
        for _ in range(street.board):
            self._deal_to(self.boards[0], self.given.board)

    def replace(self, seat: Seat, thrown: list[int]) -> None:
        if len(self.stub) < len(thrown):
            self.stub, self.discards, self.in_order = sorted(self.stub + self.discards), [], False
        seat.cards += [self._next_card() for _ in thrown]
        self.discards += thrown

    def most_runs(self, seats: int) -> int:
        """How often the cards that are left could finish the board."""
        dealt = len(self.boards[0])
        left = len(self.spec.deck) - seats * self.spec.hole_cards - dealt
        return left // (self.spec.board_cards - dealt)

    def run_out(self, times: int) -> None:
        """A given board is the first run's."""
        self.boards = [list(self.boards[0]) for _ in range(times)]
        for run, board in enumerate(self.boards):
            while len(board) < self.spec.board_cards:
                self._deal_to(board, [] if run else self.given.board)
