"""A player's statistics in one play, as the manual defines them. It deals every runout, one by one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from pulje.reference import Play


class _Turn(NamedTuple):
    street: int
    seat: int
    kind: str  # a bet counts as a raise
    could_three_bet: bool


def _draws(deck: Sequence[int], counts: Sequence[int]) -> Iterator[list[tuple[int, ...]]]:
    """Every way to deal groups of these sizes."""
    if not counts:
        yield []
        return
    for first in combinations(deck, counts[0]):
        for others in _draws([card for card in deck if card not in first], counts[1:]):
            yield [first, *others]


def _best(ranks: dict[int, Any], seats: Sequence[int]) -> list[int]:
    held = [seat for seat in seats if ranks.get(seat) is not None]
    return [seat for seat in held if all(ranks[seat] >= ranks[other] for other in held)]


class Tracker:
    """Give it a new play, and take each action through `act`. `game` ranks the hands of the runouts."""

    def __init__(self, play: Play, game: Any) -> None:
        self._play, self._game = play, game
        self._streets = [street.name for street in play.rules._spec.streets]
        self._turns: list[_Turn] = []
        rules = play.rules
        # The big blind is the first bet. Without one, a player makes that, as by completing the bring-in.
        self._before_three_bet = 1 if any((*rules.blinds, *rules.seat_blinds, *rules.seat_posts)) else 2

    def act(self, name: str, *arguments: Any) -> None:
        play = self._play
        if play.actor is not None and {"check", "call"} & set(play.legal_actions):
            if name == "raise_to" or (name == "all_in" and play.stacks[play.actor] > play.to_call):
                kind = "raise"
            elif play.rules.bring_in and not self._turns and name != "fold":
                kind = "bring-in"
            else:
                kind = "fold" if name == "fold" else "call" if play.to_call else "check"
            street = self._streets.index(play.street)
            faces_two = street == 0 and len(self._first_round("raise")) == self._before_three_bet
            self._turns.append(
                _Turn(street, play.actor, kind, faces_two and "raise_to" in play.legal_actions)
            )
        getattr(play, name)(*arguments)

    def _first_round(self, *kinds: str) -> list[int]:
        """The seats that did any of these, in order."""
        return [turn.seat for turn in self._turns if turn.street == 0 and turn.kind in kinds]

    def rows(self) -> list[dict[str, Any]]:
        """For each seat of the finished play, all but `ev`."""
        play = self._play
        assert play.settlement is not None
        assert play.payoffs is not None
        return [
            {
                "stack": play.starting_stacks[seat],
                "net": play.payoffs[seat],
                "could_vpip": seat in self._first_round("fold", "check", "call", "raise"),
                "vpip": seat in self._first_round("call", "raise"),
                "pfr": seat in self._first_round("raise"),
                "could_three_bet": any(turn.could_three_bet for turn in self._turns if turn.seat == seat),
                "three_bet": self._first_round("raise")[self._before_three_bet :][:1] == [seat],
                "saw_flop": play.street != self._streets[0] and seat not in self._first_round("fold"),
                "showdown": seat in play.live and len(play.live) > 1,
                "won": any(pot.shares[seat] for pot in play.settlement.pots),
                "adjusted": seat in play.live and self.is_adjusted,
            }
            for seat in range(len(play.stacks))
        ]

    @property
    def _last_street(self) -> int:
        """With any betting."""
        return self._turns[-1].street if self._turns else 0

    @property
    def is_adjusted(self) -> bool:
        play, spec = self._play, self._play.rules._spec
        if any(street.draw for street in spec.streets) or (spec.is_stud and play.board):
            return False
        return len(play.live) > 1 and self._last_street < len(self._streets) - 1

    @property
    def to_come(self) -> list[int]:
        """The cards still due when the betting ended: to the board, and to each live seat."""
        later = self._play.rules._spec.streets[self._last_street + 1 :]
        each = sum(street.down + street.up for street in later)
        return [sum(street.board for street in later), *[each] * len(self._play.live)]

    def ev(self) -> list[Fraction]:
        play, game, spec = self._play, self._game, self._play.rules._spec
        assert play.settlement is not None
        assert play.payoffs is not None
        if not self.is_adjusted:
            return list(map(Fraction, play.payoffs))
        board: list[Any] = list(play.board[: spec.board_cards - self.to_come[0]])
        dealt: list[Any] = [hole[: spec.hole_cards - self.to_come[1]] for hole in play.holes]
        # Of a folded hand, only stud's up cards were seen: the third to the sixth.
        seen = [hole if seat in play.live else hole[2:6] * spec.is_stud for seat, hole in enumerate(dealt)]
        deck = [card for card in spec.deck if card not in board and not any(card in hole for hole in seen)]
        won, runouts = [Fraction(0)] * len(dealt), 0
        for more, *draws in _draws(deck, self.to_come):
            holes = {seat: [*dealt[seat], *draw] for seat, draw in zip(play.live, draws, strict=True)}
            highs = {seat: game.rank(hole, [*board, *more]) for seat, hole in holes.items()}
            lows = {seat: game.rank_low(hole, [*board, *more]) for seat, hole in holes.items() if spec.low}
            runouts += 1
            for pot in play.settlement.pots:
                high = _best(highs, pot.eligible)
                for winners in (high, _best(lows, pot.eligible) or high):
                    for seat in winners:
                        won[seat] += Fraction(pot.amount - pot.rake, 2 * len(winners))
        returned = play.settlement.returned
        return [
            each / runouts - paid + back for each, paid, back in zip(won, play.paid, returned, strict=True)
        ]
