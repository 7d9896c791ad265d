"""Push or fold as a tree, and what each of its ends pays.

A position is a place in the order of action. The node where position p acts is `1 << p`, plus a bit for
each earlier position that is in. A fold adds `1 << p` to it, and going in adds `2 << p`. At an end, an
outcome has a digit for each position that is in: the number of hands that it beats.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

import numpy as np

from pulje._base.errors import CountError, OptionError, RulesError, type_name
from pulje._base.limits import MAX_CHIPS
from pulje._icm.icm import icm, read_amounts, read_field
from pulje._play._compiled import Play, settle
from pulje._play.amounts import amounts
from pulje._play.results import Settlement
from pulje._play.rules import Rules
from pulje._ranges.terms import COMBINATIONS_OF, hand_name

MAX_SEATS = 9
MAX_CHOSEN = 3  # players who choose to go in
MAX_SHOWDOWN = 6  # players; they can finish in 4,683 ways
COMBINATIONS_BY_NAME = {
    hand_name(high, low, kind): combinations
    for (high, low, kind), combinations in reversed(COMBINATIONS_OF.items())
    if kind or high == low
}
SHARES = np.array([len(combinations) / 1326 for combinations in COMBINATIONS_BY_NAME.values()])


def position_of(node: int) -> int:
    return node.bit_length() - 1


def positions_in(node: int) -> list[int]:
    return [position for position in range(position_of(node)) if node >> position & 1]


@cache
def _outcomes(players: int) -> dict[int, tuple[int, ...]]:
    """Each way for so many hands to compare, by its number."""
    return {
        number: beaten
        for number, beaten in enumerate(product(range(players), repeat=players))
        if all(sorted(beaten).index(count) == count for count in beaten)
    }


class Prizes:
    """What the stacks after a play are worth in a tournament."""

    def __init__(self, stacks: Sequence[int], payouts: object, others: object, bounties: object) -> None:
        self.stacks, self.others = stacks, read_amounts(others, "others")
        if not all(self.others):
            raise RulesError("others must have chips; leave out those who have finished, and their prizes")
        self.payouts = read_field([*stacks, *self.others], payouts)[1]
        self.bounties = [0.0] * len(stacks) if bounties is None else read_amounts(bounties, "bounties")
        if len(self.bounties) != len(stacks):
            raise CountError(
                f"bounties needs one for each of the {len(stacks)} seats, got {len(self.bounties)}"
            )
        if not any(self.payouts + self.bounties):
            raise RulesError("there is nothing to play for: every payout is 0")
        self.equities: dict[tuple[int, ...], dict[int, float]] = {}

    def by_icm(self, stacks: Sequence[int]) -> list[float]:
        """0 for those who are out."""
        left = tuple(sorted(filter(None, stacks)))
        if left not in self.equities:
            field = [*left, *self.others]
            self.equities[left] = dict(zip(left, icm(field, self.payouts[: len(field)] or [0]), strict=False))
        return [self.equities[left].get(stack, 0.0) for stack in stacks]

    def worth(self, stacks: Sequence[int], settlement: Settlement) -> list[float]:
        prizes = self.by_icm(stacks)
        out = [seat for seat, stack in enumerate(stacks) if not stack]
        # Whoever began with more chips places higher, and equal stacks share their places.
        began_with = sorted((self.stacks[seat] for seat in out), reverse=True)
        places_left = self.payouts[len(stacks) + len(self.others) - len(out) :]
        for seat in out:
            first, tied = began_with.index(self.stacks[seat]), began_with.count(self.stacks[seat])
            prizes[seat] += sum(places_left[first : first + tied]) / tied
            winners = [pot.winners for pot in settlement.pots if seat in pot.eligible][-1]
            for winner in winners:
                prizes[winner] += self.bounties[seat] / len(winners)
        return prizes


def _check_rules(rules: Rules) -> None:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {type_name(rules)}")
    if (rules._spec.name, rules.betting) != ("holdem", "no-limit"):
        raise RulesError(f"push or fold is for no-limit holdem, not {rules.betting} {rules._spec.name}")
    if rules.bomb_pot or rules.runs != 1:
        raise RulesError(f"push or fold is not for {'a bomb pot' if rules.bomb_pot else 'several runs'}")


class PushGame:
    def __init__(
        self, rules: Rules, stacks: object, payouts: object, others: object, bounties: object
    ) -> None:
        _check_rules(rules)
        self.rules, self.stacks = rules, amounts(stacks, "stacks", 1, MAX_SEATS)
        self.seats = len(self.stacks)
        if self.seats < 2:
            raise CountError(f"push or fold seats 2 to {MAX_SEATS} players, got {self.seats}")
        if payouts is None and (bounties is not None or read_amounts(others, "others")):
            raise OptionError(f"{'others' if bounties is None else 'bounties'} count only with payouts")
        self.prizes = None if payouts is None else Prizes(self.stacks, payouts, others, bounties)
        first = Play(rules, [MAX_CHIPS // rules.chip * rules.chip] * self.seats, seed=0).actor or 0
        self.order = [(first + position) % self.seats for position in range(self.seats)]
        self.big_blind = max(rules.blinds, default=rules._smallest_bet)
        self._post_forced_bets()
        self.nodes: list[int] = []
        choices: list[int] = []
        self._grow(1, 0, choices)
        self.choices = np.array(sorted(choices), np.int32)

    def _post_forced_bets(self) -> None:
        """By seat: what it has `posted` towards a call, its `dead` antes, and the most that it can pay."""
        self.posted, self.dead = [0] * self.seats, [0] * self.seats
        for event in Play(self.rules, self.stacks, seed=0).log:
            if event.seat is not None and event.kind in ("ante", "blind", "post"):
                (self.dead if event.kind == "ante" else self.posted)[event.seat] += event.amount
        for seat in range(self.seats if self.rules.trim_antes else 0):
            ante = min(self.rules.ante, self.stacks[seat])
            self.posted[seat] += ante
            self.dead[seat] -= ante
        self.totals = [stack - dead for stack, dead in zip(self.stacks, self.dead, strict=True)]

    def _grow(self, node: int, chosen: int, choices: list[int]) -> None:
        self.nodes.append(node)
        position, live = position_of(node), [self.order[earlier] for earlier in positions_in(node)]
        if len(live) > MAX_SHOWDOWN:
            raise CountError(
                f"the blinds and antes put too many players all-in: a showdown has {MAX_SHOWDOWN} at most"
            )
        if position == self.seats:
            return
        seat, *later = self.order[position:]
        most_to_match = max((self.totals[other] for other in live + later), default=0)
        if self.posted[seat] >= min(self.totals[seat], most_to_match):
            self._grow(node + (2 << position), chosen, choices)
            return
        self._grow(node + (1 << position), chosen, choices)
        if chosen < MAX_CHOSEN:
            choices.append(node)
            self._grow(node + (2 << position), chosen + 1, choices)

    def rows_by_choice(self) -> dict[tuple[int, tuple[int, ...]], int]:
        """The place in `choices` of a seat's choice, after those of the seats that went in before it."""
        nodes, rows = self.choices.tolist(), {}
        choosing = set(map(position_of, nodes))
        for node in sorted(nodes, key=lambda node: (position_of(node), node.bit_count())):
            all_in = tuple(self.order[position] for position in positions_in(node) if position in choosing)
            rows[self.order[position_of(node)], all_in] = nodes.index(node)
        return rows

    def _worth_after(self, ranks: dict[int, int]) -> Sequence[float]:
        """By seat, when those that are in have these ranks."""
        seats = range(self.seats)
        paid = [self.totals[seat] if seat in ranks else self.posted[seat] for seat in seats]
        settlement = settle(
            paid,
            [ranks.get(seat) for seat in seats],
            dead=sum(self.dead),
            rake=self.rules.rake,
            saw_flop=len(ranks) > 1,
            odd_chip=self.rules.odd_chip,
            chip=self.rules.chip,
        )
        stacks = [self.totals[seat] - paid[seat] + settlement.payouts[seat] for seat in seats]
        return self.prizes.worth(stacks, settlement) if self.prizes else stacks

    def settle_ends(self, report: Callable[[float], object]) -> None:
        """Row `first_outcome[end] + outcome` of `payoffs` has, by position, the change in worth."""
        self.starting_worth = self.prizes.by_icm(self.stacks) if self.prizes else self.stacks
        ends = {node: positions_in(node) for node in self.nodes if position_of(node) == self.seats}
        self.first_outcome, rows = np.zeros(2 << self.seats, np.int32), 0
        self.payoffs = np.zeros((sum(len(live) ** len(live) for live in ends.values()), self.seats))
        for end, live in ends.items():
            for number, beaten in _outcomes(len(live)).items():
                worth = self._worth_after({self.order[p]: rank for p, rank in zip(live, beaten, strict=True)})
                self.payoffs[rows + number] = [worth[seat] - self.starting_worth[seat] for seat in self.order]
            self.first_outcome[end] = rows
            rows += len(live) ** len(live)
            report(rows / len(self.payoffs))
        self.narrow_payoffs = self.payoffs.astype(np.float32)
