"""One betting round. Every answer is worked out afresh from the list of what has happened."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from pulje._play.engine.terms import Refusal
from pulje._play.rules import Rules


def largest_blind(blinds: Sequence[int]) -> int:
    """Its seat; of equal ones, the last to post."""
    posting_order = [1, 0] if len(blinds) == 2 else range(len(blinds))
    return [seat for seat in posting_order if blinds[seat] == max(blinds)][-1]


def forced_bets(rules: Rules, seats: int) -> tuple[tuple[int, ...], tuple[int, ...], tuple[int, ...]]:
    """Each seat's blind or straddle, its post, and its ante beyond the one that all pay."""
    blinds, posts, antes = (
        list(given or [0] * seats) for given in (rules.seat_blinds, rules.seat_posts, rules.seat_antes)
    )
    if rules.blinds:
        small, big = (1, 0) if seats == 2 else (0, 1)  # heads-up, the button posts the small blind
        blinds[small], blinds[big] = rules.blinds
        antes[big] += rules.big_blind_ante
        for seat, straddle in enumerate(rules.straddles, big + 1):
            blinds[seat] = straddle
    else:
        antes[largest_blind(blinds)] += rules.big_blind_ante
    if rules.bomb_pot:
        blinds = [0] * seats
    return tuple(blinds), tuple(posts), tuple(antes)


def smallest_bet(rules: Rules, is_big_street: bool) -> int:
    if rules.bets:
        return rules.bets[1] if is_big_street else rules.bets[0]
    if rules.min_bet:
        return rules.min_bet
    if rules.blinds:
        return rules.blinds[1]
    # The big blind is on one of the first two seats; a later one is a straddle, unless it is the only kind.
    for blinds in (rules.seat_blinds[:2], rules.seat_blinds):
        if any(blinds):
            return max(blinds)
    return max(rules.ante, 2 * rules.bring_in, *rules.seat_antes, *rules.seat_posts)


@dataclass
class Seat:
    number: int
    stack: int
    folded: bool = False
    bet: int = 0  # in this round
    paid: int = 0  # in the whole play, of what others had to match
    dead: int = 0
    largest: int = 0  # own bet, raise or blind
    cards: list[int] = field(default_factory=list)

    @property
    def can_bet(self) -> bool:
        return self.stack > 0 and not self.folded

    @property
    def all_in_total(self) -> int:
        return self.bet + self.stack

    def take(self, amount: int) -> int:
        amount = min(amount, self.stack)
        self.stack -= amount
        return amount

    def wager(self, amount: int) -> None:
        amount = self.take(amount)
        self.bet += amount
        self.paid += amount


def stud_opener(rules: Rules, live: list[Seat], by_door_card: bool) -> int:
    razz = rules._spec.high == "ace-to-five"

    def rank(card: int) -> int:
        return -1 if razz and card // 4 == 12 else card // 4

    def door(seat: Seat) -> tuple[int, int]:
        return rank(seat.cards[2]), seat.cards[2] % 4

    def board(seat: Seat) -> tuple[list[int], list[int]]:
        counts = Counter(map(rank, seat.cards[2:6]))
        return sorted(counts.values())[::-1], sorted(counts, key=lambda r: (counts[r], r))[::-1]

    if by_door_card:
        return (max if razz else min)(live, key=door).number
    return (min if razz else max)(live, key=board).number


@dataclass
class Round:
    rules: Rules
    seats: list[Seat]
    first: int  # the turn goes clockwise from here
    smallest: int  # the street's bet
    blinds: tuple[int, ...] = ()  # in full, whatever the seats could post
    posts: tuple[int, ...] = ()
    bring_in: int = 0
    big_bet: int = 0  # beside an open pair
    turns: list[tuple[int, int]] = field(default_factory=list)  # a seat, and the highest bet after its turn
    raiser: int | None = None
    capped: bool = False

    def __post_init__(self) -> None:
        self._short = sum(self.blinds + self.posts) - sum(seat.bet for seat in self.seats)
        self._check_cap()

    @property
    def _totals(self) -> list[int]:
        """The opening bet, which a bring-in is not, and then the total of each bet or raise."""
        return sorted({max(self.blinds + self.posts, default=0), *(total for _, total in self.turns)})

    @property
    def price(self) -> int:
        return max(self._totals[-1], self.bring_in)

    @property
    def _limit_bets(self) -> tuple[list[int], int]:
        """The opening total and each that counted as a bet, as half a bet or more does; and a bet's size."""
        full, size = self._totals[:1], self.smallest
        for total in self._totals:
            if total > full[-1] + size:  # after one big bet, every raise is big
                size = self.big_bet
            if 2 * (total - full[-1]) >= size:
                full.append(total)
        return full, size

    @property
    def _raise_size(self) -> int:
        if self.rules.betting == "limit":
            return self._limit_bets[1]
        return max(
            [self.smallest, *self.blinds, *(after - before for before, after in pairwise(self._totals))]
        )

    def _check_cap(self) -> None:
        """Once a round is capped, a fold does not lift the cap."""
        if self.rules.betting == "limit" and self.rules.cap is not None:
            forced = max(1, len({b for b in self.blinds if b >= self.smallest})) if self._totals[0] else 0
            applies = self.rules.cap_heads_up or sum(seat.can_bet for seat in self.seats) > 2
            if applies and forced + len(self._limit_bets[0]) - 1 >= self.rules.cap:
                self.capped = True

    def _opponents(self, seat: Seat) -> list[Seat]:
        return [other for other in self.seats if other is not seat and not other.folded]

    @property
    def actor(self) -> Seat | None:
        start = self.turns[-1][0] + 1 if self.turns else self.first
        for seat in self.seats[start:] + self.seats[:start]:
            if seat.can_bet and dict(self.turns).get(seat.number) != self._totals[-1]:
                # With nobody left to bet against, a seat acts only to match what is really there.
                contested = any(other.can_bet or other.bet > seat.bet for other in self._opponents(seat))
                return seat if contested else None
        return None

    def to_call(self, seat: Seat) -> int:
        return min(self.price - seat.bet, seat.stack)

    def must_bring_in(self, seat: Seat) -> bool:
        return self.bring_in > 0 and not self.turns and seat.number == self.first

    def raise_refusal(self, seat: Seat) -> Refusal | None:
        faced = dict(self.turns).get(seat.number)
        if seat.all_in_total <= self.price:
            return Refusal.CALL_IS_ALL_IN
        if all(other.all_in_total <= self.price for other in self._opponents(seat)):
            return Refusal.NOBODY_CAN_CALL
        if self.capped:
            return Refusal.ROUND_CAPPED
        if faced is not None:
            more = self.price - faced
            if (2 * more if self.rules.betting == "limit" else more) < self._raise_size:
                return Refusal.NOT_REOPENED
        return None

    def _bounds(self, seat: Seat, size: int) -> tuple[int, int]:
        full = (self._limit_bets[0] if self.rules.betting == "limit" else self._totals)[-1] + size
        pot = sum(each.paid + each.dead for each in self.seats) + self._short
        pot_raise = self.price + pot + (self.price - seat.bet)
        most = {"no-limit": seat.all_in_total, "pot-limit": max(full, pot_raise), "limit": full}[
            self.rules.betting
        ]
        covers_all = max(other.all_in_total for other in self._opponents(seat))
        return min(full, covers_all, seat.all_in_total), min(most, seat.all_in_total)

    def legal_raises(self, seat: Seat) -> list[tuple[int, int]]:
        return [self._bounds(seat, size) for size in (self._raise_size, self.big_bet) if size]

    def round_to_legal(self, seat: Seat, total: int) -> int:
        """The largest that is no more than this one, or else the smallest."""
        legal = self.legal_raises(seat)
        return max((min(total, most) for least, most in legal if least <= total), default=legal[0][0])

    def total_refusal(self, seat: Seat, total: int) -> Refusal | None:
        if reason := self.raise_refusal(seat):
            return reason
        legal = self.round_to_legal(seat, total)
        if total == legal:
            return Refusal.NOT_WHOLE_CHIPS if total % self.rules.chip else None
        if total > seat.all_in_total:
            return Refusal.RAISE_OVER_STACK
        if self.rules.betting == "limit":
            return Refusal.FIXED_SIZE
        return Refusal.RAISE_TOO_SMALL if total < legal else Refusal.RAISE_OVER_POT

    def fold(self, seat: Seat) -> None:
        seat.folded = True
        self.turns.append((seat.number, self._totals[-1]))

    def call(self, seat: Seat) -> None:
        brings_in = self.bring_in and not any(each.bet for each in self.seats)
        seat.wager(self.to_call(seat))
        if brings_in:
            seat.largest = seat.bet
        self.turns.append((seat.number, self._totals[-1]))

    def raise_to(self, seat: Seat, total: int) -> None:
        seat.wager(total - seat.bet)
        seat.largest, self.raiser = max(seat.largest, total), seat.number
        self.turns.append((seat.number, total))
        self._check_cap()
