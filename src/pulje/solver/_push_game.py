"""Push or fold as a tree, and what each of its ends pays.

A position is a place in the order of action. The node where position p acts is `1 << p`, plus a bit for
each earlier position that is in. A fold adds `1 << p` to it, and going in adds `2 << p`. At an end, an
outcome has a digit for each position that is in: the number of hands that it beats.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from pulje._base.errors import CountError, OptionError, RulesError, type_name
from pulje._base.limits import MAX_CHIPS
from pulje._icm.icm import icm, read_amounts, read_field
from pulje._play._compiled import Play, settle
from pulje._play.amounts import amounts
from pulje._play.rules import Rules
from pulje._ranges.terms import COMBINATIONS_OF, hand_name

MAX_SEATS, MAX_CHOSEN, MAX_SHOWDOWN = 9, 3, 6  # six hands can compare in 4,683 ways
STARTING_HANDS = {hand_name(*hand): keys for hand, keys in COMBINATIONS_OF.items() if len(keys) < 16}


class PushGame:
    """Row `first_outcome[live] + outcome` of `payoffs` has, by position, the change from `worth`."""

    def __init__(self, rules: Rules, stacks: object, payouts: object, others: object, bounties: Any) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a Rules, not {type_name(rules)}")
        if (rules._spec.name, rules.betting, rules.runs, rules.bomb_pot) != ("holdem", "no-limit", 1, False):
            raise RulesError("push or fold is for no-limit holdem, with one run and no bomb pot")
        self.rules, self.stacks = rules, amounts(stacks, "stacks", 1, MAX_SEATS)
        self.seats = seats = len(self.stacks)
        first = Play(rules, [MAX_CHIPS // rules.chip * rules.chip] * seats, seed=0).actor or 0
        self.order = tuple((first + position) % seats for position in range(seats))
        self._read_prizes(payouts, others, [0] * seats if bounties is None else bounties)
        self._post_forced_bets()
        self.nodes: list[int] = []
        self.choices: dict[int, tuple[int, tuple[int, ...]]] = {}  # by node: its seat, and those that are in
        self._ends: list[tuple[int, ...]] = []
        self._grow(1, (), 0)
        self._settle_ends()

    def _read_prizes(self, payouts: object, others: object, bounties: object) -> None:
        field = [stack for stack in read_amounts(others, "others") if stack]
        self.others, self.bounties = len(field), read_amounts(bounties, "bounties")
        if payouts is None and any(field + self.bounties):
            raise OptionError(f"{'others' if field else 'bounties'} count only with payouts")
        if len(self.bounties) != self.seats:
            raise CountError(f"bounties needs one for each of {self.seats} seats, got {len(self.bounties)}")
        self.payouts = prizes = None if payouts is None else read_field([*self.stacks, *field], payouts)[1]
        paid = prizes or [0]  # only to those who have chips
        self._by_icm = cache(lambda *now: icm([*now, *field], paid[: len(field) + np.count_nonzero(now)]))
        self.worth = self.stacks if prizes is None else self._by_icm(*self.stacks)[: self.seats]

    def _post_forced_bets(self) -> None:
        """By seat: what it has `posted` towards a call, and the `totals` that it can pay."""
        self.posted, antes = [0] * self.seats, [0] * self.seats
        for event in Play(self.rules, self.stacks, seed=0).log:
            if event.seat is not None and event.kind in ("ante", "blind", "post"):
                (antes if event.kind == "ante" else self.posted)[event.seat] += event.amount
        self.totals = list(self.stacks)
        for seat, ante in enumerate(antes):
            matched = min(ante, self.rules.ante) if self.rules.trim_antes else 0
            self.posted[seat] += matched
            self.totals[seat] -= ante - matched

    def _grow(self, node: int, live: tuple[int, ...], chosen: int) -> None:
        self.nodes.append(node)
        if len(live) > MAX_SHOWDOWN:
            raise CountError(f"blinds and antes put too many all-in: a showdown has {MAX_SHOWDOWN} at most")
        if (position := node.bit_length() - 1) == self.seats:
            self._ends.append(live)
            return
        seat, *later = self.order[position:]
        most_to_match = max((self.totals[other] for other in (*live, *later)), default=0)
        if can_fold := self.posted[seat] < min(self.totals[seat], most_to_match):
            self._grow(node + (1 << position), live, chosen)
            if chosen == MAX_CHOSEN:
                return
            self.choices[node] = seat, live
        self._grow(node + (2 << position), (*live, seat), chosen + can_fold)

    def _worth_after(self, ranks: dict[int, int]) -> Sequence[float]:
        """By seat, when those that are in have these ranks."""
        rules, seats, dead = self.rules, range(self.seats), sum(self.stacks) - sum(self.totals)
        paid = [self.totals[seat] if seat in ranks else self.posted[seat] for seat in seats]
        house: dict[str, Any] = {"rake": rules.rake, "odd_chip": rules.odd_chip, "chip": rules.chip}
        settled = settle(paid, map(ranks.get, seats), dead=dead, saw_flop=len(ranks) > 1, **house)
        stacks = [self.totals[seat] - paid[seat] + settled.payouts[seat] for seat in seats]
        if self.payouts is None:
            return stacks
        prizes, out = list(self._by_icm(*stacks)), [seat for seat in seats if not stacks[seat]]
        # Whoever began with more chips places higher, and equal stacks share their places.
        began_with = sorted((self.stacks[seat] for seat in out), reverse=True)
        places_left = self.payouts[self.seats + self.others - len(out) :]
        for seat in out:
            first, tied = began_with.index(self.stacks[seat]), began_with.count(self.stacks[seat])
            prizes[seat] += sum(places_left[first : first + tied]) / tied
            winners = [pot.winners for pot in settled.pots if seat in pot.eligible][-1]
            for winner in winners:
                prizes[winner] += self.bounties[seat] / len(winners)
        return prizes

    def _settle_ends(self) -> None:
        self.first_outcome, first = np.zeros(1 << self.seats, np.int64), 0
        self.payoffs = np.zeros((sum(len(live) ** len(live) for live in self._ends), self.seats))
        for live in self._ends:
            self.first_outcome[sum(1 << self.order.index(seat) for seat in live)] = first
            for row, beaten in enumerate(product(range(len(live)), repeat=len(live)), first):
                if all(sorted(beaten).index(count) == count for count in beaten):  # it can happen
                    worth = self._worth_after(dict(zip(live, beaten, strict=True)))
                    self.payoffs[row] = [worth[seat] - self.worth[seat] for seat in self.order]
            first += len(live) ** len(live)
        self.narrow_payoffs = self.payoffs.astype(np.float32)
