"""Which card goes where."""

from collections.abc import Sequence

from pulje._orders.specs import GameSpec, Street
from pulje._play.arguments import Given
from pulje.reference._betting import Seat
from pulje.reference._shuffle import Stub


def _next_given(cards: list[int], given: Sequence[int | None]) -> int | None:
    return given[len(cards)] if len(cards) < len(given) else None


class Dealer:
    def __init__(self, spec: GameSpec, key: bytes, given: Given) -> None:
        self.spec, self.given = spec, given
        self.stub = Stub(key, list(given.stub), given.in_order)
        self.boards: list[list[int]] = [[]]
        self.discards: list[int] = []

    def _deal_to(self, cards: list[int], given: Sequence[int | None]) -> None:
        card = _next_given(cards, given)
        cards.append(self.stub.next_card() if card is None else card)

    def deal(self, street: Street, live: list[Seat]) -> None:
        holes = self.given.holes
        for _ in range(street.down + street.up):
            needed = [_next_given(seat.cards, holes[seat.number]) for seat in live].count(None)
            if needed > len(self.stub.cards):
                self._deal_to(self.boards[0], [])  # a common card
                return
            for seat in live:
                self._deal_to(seat.cards, holes[seat.number])
        for _ in range(street.board):
            self._deal_to(self.boards[0], self.given.board)

    def replace(self, seat: Seat, thrown: list[int]) -> None:
        if len(self.stub.cards) < len(thrown):
            self.stub.reshuffle(self.discards)
            self.discards = []
        seat.cards += [self.stub.next_card() for _ in thrown]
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
