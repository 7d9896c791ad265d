"""A play: the forced bets, the streets, whose turn it is, and what the seats can do."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from itertools import accumulate
from operator import sub
from typing import Any, Self

from pulje._base.arguments import bounded, integer, seed_key
from pulje._base.errors import OptionError, short_repr
from pulje._base.limits import MAX_RUNS
from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT, pickled_state
from pulje._cards.card import DECK, Card
from pulje._cards.reading import Cards, read_cards
from pulje._play.amounts import any_chips, check_whole
from pulje._play.engine.terms import Refusal
from pulje._play.inputs import Hand, PotFraction, check_rules, read_given, read_share, read_stacks
from pulje._play.results import Settlement
from pulje._play.rules import Rules
from pulje._play.storing import Origin, action_of, dict_of, play_from
from pulje._play.vocabulary import Answer, read_action
from pulje._play.wording import illegal
from pulje.reference._betting import Round, Seat, forced_bets, largest_blind, smallest_bet, stud_opener
from pulje.reference._dealer import Dealer
from pulje.reference._pots import Showdown


class Play:
    """The twin of `pulje.Play`, without its log and its views."""

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        *,
        seed: int | None = None,
        deck: Cards | None = None,
        hole: Iterable[Hand | None] | None = None,
        board: Cards | None = None,
    ) -> None:
        self.rules, self.starting_stacks = check_rules(rules), read_stacks(stacks)
        self._seats = [Seat(number, stack) for number, stack in enumerate(self.starting_stacks)]
        rules._check_seat_count(len(self._seats))
        check_whole(rules.chip, stacks=self.starting_stacks)
        self._forced = forced_bets(rules, len(self._seats))
        key = seed_key(seed)
        self._dealer = Dealer(rules._spec, key, read_given(rules._spec, len(self._seats), deck, hole, board))
        self._seed = int.from_bytes(key, "little")
        self._decisions: list[object] = []  # as `Origin` has them
        self._to_ask: list[int] = []  # how many times to run it
        self._runs = 1
        self._unseen: set[int] = set()  # mucked, or won without a showdown
        self._discards: dict[int, list[int]] = {}  # in this draw, by seat
        self._street = self._first_to_show = 0
        self._betting_over = self._turned_up = self.drawing = False
        self.settlement: Settlement | None = None
        self._format = PLAY_FORMAT
        self._rake_totals: list[int] | None = None  # where loading fixes them
        self._post_forced_bets()
        self._dealer.deal(rules._spec.streets[0], self._live)
        self._open_round()

    def _post_forced_bets(self) -> None:
        for seat, blind, post, own_ante in zip(self._seats, *self._forced, strict=True):
            if self.rules.trim_antes:
                seat.paid = seat.take(self.rules.ante)
            else:
                seat.dead = seat.take(self.rules.ante)
            seat.wager(blind + post)
            seat.largest = seat.bet
            seat.dead += seat.take(own_ante)  # a short big blind pays the blind first

    @property
    def _live(self) -> list[Seat]:
        return [seat for seat in self._seats if not seat.folded]

    def _open_round(self) -> None:
        rules, first = self.rules, 0
        big = rules._spec.streets[self._street].big_bet
        smallest = smallest_bet(rules, big)
        blinds, posts, bring_in = (*self._forced[:2], rules.bring_in) if self._street == 0 else ((), (), 0)
        if rules._spec.is_stud:
            first = stud_opener(rules, self._live, by_door_card=bring_in > 0)
        elif any(blinds):
            first = (largest_blind(blinds) + 1) % len(blinds)
        paired = (seat.cards[2] // 4 == seat.cards[3] // 4 for seat in self._live)
        open_pair = rules.open_pair and self.street == "fourth street" and any(paired)
        big_bet = smallest_bet(rules, True) if open_pair else 0
        self._round = Round(rules, self._seats, first, smallest, blinds, posts, bring_in, big_bet)
        self._next_turn()

    def _next_turn(self) -> None:
        if len(self._live) == 1:
            self._unseen = set(self.live)
            return self._settle()
        if self._round.actor and not (self.rules.bomb_pot and self.street == "preflop"):
            return None
        spec = self.rules._spec
        if not self._betting_over:
            first = stud_opener(self.rules, self._live, by_door_card=False) if spec.is_stud else 0
            self._first_to_show = first if self._round.raiser is None else self._round.raiser
        self._betting_over = sum(seat.can_bet for seat in self._seats) < 2
        if self._street + 1 == len(spec.streets):
            if self.rules.muck and not self._turned_up:
                self._unseen = self._showdown.mucked(self._showing_order)
            return self._settle()
        for seat in self._seats:
            seat.bet = 0
        # With no more betting or drawing, hands are shown before the last cards.
        self._turned_up = self._betting_over and not spec.streets[-1].draw
        if self._betting_over and spec.board_cards:
            return self._plan_runs()
        self._street += 1
        self.drawing = spec.streets[self._street].draw
        if self.drawing:
            return None
        self._dealer.deal(spec.streets[self._street], self._live)
        return self._open_round()

    def _plan_runs(self) -> None:
        wanted = self.rules.runs
        self._runs = min(MAX_RUNS if wanted == "ask" else wanted, self._dealer.most_runs(len(self._seats)))
        self._to_ask = list(self.live) if wanted == "ask" and self._runs > 1 else []
        self._run_out()

    def _run_out(self) -> None:
        if not self._to_ask:
            self._dealer.run_out(self._runs)
            self._street = len(self.rules._spec.streets) - 1
            self._settle()

    @property
    def _showdown(self) -> Showdown:
        return Showdown(self.rules, self._seats, self._dealer.boards, self._street > 0, self._rake_totals)

    @property
    def _showing_order(self) -> tuple[int, ...]:
        return tuple(sorted(self.live, key=lambda seat: (seat < self._first_to_show, seat)))

    def _settle(self) -> None:
        self.settlement = self._showdown.settlement(self._unseen)
        for seat, payout in zip(self._seats, self.settlement.payouts, strict=True):
            seat.stack, seat.bet = self.starting_stacks[seat.number] - seat.paid - seat.dead + payout, 0

    @property
    def done(self) -> bool:
        return self.settlement is not None

    @property
    def _bettor(self) -> Seat | None:
        return None if self.done or self.drawing or self._to_ask else self._round.actor

    @property
    def actor(self) -> int | None:
        if self._to_ask:
            return self._to_ask[0]
        if self.drawing:
            return self._live[len(self._discards)].number
        return self._bettor.number if self._bettor else None

    @property
    def to_call(self) -> int:
        return self._round.to_call(self._bettor) if self._bettor else 0

    @property
    def _raises(self) -> list[tuple[int, int]]:
        seat = self._bettor
        return self._round.legal_raises(seat) if seat and not self._round.raise_refusal(seat) else []

    @property
    def min_raise_to(self) -> int | None:
        return min((least for least, _ in self._raises), default=None)

    @property
    def max_raise_to(self) -> int | None:
        return max((most for _, most in self._raises), default=None)

    def raise_total(self, fraction: PotFraction) -> int | None:
        whole, part, parts = read_share(fraction)
        if not self._bettor or self.min_raise_to is None:
            return None
        total = self._round.price + (self.pot + self.to_call) * (whole * parts + part) // parts
        return self._round.round_to_legal(self._bettor, total - total % self.rules.chip)

    @property
    def winnable(self) -> int:
        if self.actor is None:
            return 0
        paid = [seat.paid + (self.to_call if seat.number == self.actor else 0) for seat in self._seats]
        own = paid[self.actor]
        # What folded seats put in above every live one joins the last pot.
        in_last_pot = all(paid[seat] <= own for seat in self.live)
        dead = sum(seat.dead for seat in self._seats)
        return dead + sum(amount if in_last_pot else min(amount, own) for amount in paid)

    @property
    def legal_actions(self) -> tuple[str, ...]:
        if not self._bettor:
            return ("discard", "stand_pat") if self.drawing else ("run",) if self._to_ask else ()
        fold = () if self._round.must_bring_in(self._bettor) else ("fold",)
        return (*fold, "call" if self.to_call else "check", *(("raise_to",) if self.min_raise_to else ()))

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(seat.stack for seat in self._seats)

    @property
    def bets(self) -> tuple[int, ...]:
        return tuple(seat.bet for seat in self._seats)

    @property
    def paid(self) -> tuple[int, ...]:
        return tuple(seat.paid + seat.dead for seat in self._seats)

    @property
    def payoffs(self) -> tuple[int, ...] | None:
        return tuple(map(sub, self.stacks, self.starting_stacks)) if self.done else None

    @property
    def live(self) -> tuple[int, ...]:
        return tuple(seat.number for seat in self._live)

    @property
    def pot(self) -> int:
        return 0 if self.done else sum(self.paid)

    @property
    def folded(self) -> tuple[bool, ...]:
        return tuple(seat.folded for seat in self._seats)

    @property
    def street(self) -> str:
        return self.rules._spec.streets[self._street].name

    @property
    def board(self) -> tuple[Card, ...]:
        return self.boards[0]

    @property
    def boards(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(tuple(DECK[card] for card in board) for board in self._dealer.boards)

    @property
    def holes(self) -> tuple[tuple[Card, ...], ...]:
        return tuple(tuple(DECK[card] for card in seat.cards) for seat in self._seats)

    @property
    def showdown_order(self) -> tuple[int, ...]:
        return self._showing_order if self.done and len(self._live) > 1 else ()

    def _refuse(self, action: str, reason: Refusal | None) -> None:
        if reason:
            raise illegal(self, action, reason)

    @property
    def _wrong_phase(self) -> Refusal:
        if self._to_ask:
            return Refusal.MUST_CHOOSE_RUNS
        if self.drawing:
            return Refusal.MUST_DRAW
        return Refusal.PLAY_OVER if self.done else Refusal.MUST_BET

    def _turn(self, action: str) -> Seat:
        if seat := self._bettor:
            return seat
        raise illegal(self, action, self._wrong_phase)

    def _call(self, seat: Seat) -> None:
        self._decisions.append("c")
        self._round.call(seat)
        self._next_turn()

    def _raise(self, action: str, total: int) -> None:
        seat = self._turn(action)
        self._refuse(action, self._round.total_refusal(seat, total))
        self._decisions.append(total)
        self._round.raise_to(seat, total)
        self._next_turn()

    def _draw(self, action: str, cards: list[int]) -> None:
        self._refuse(action, None if self.drawing else self._wrong_phase)
        seat = self._live[len(self._discards)]
        for card in cards:
            if card not in seat.cards:
                raise illegal(self, action, Refusal.NOT_IN_HAND, card)
        seat.cards = [card for card in seat.cards if card not in cards]
        self._decisions.append(cards)
        self._discards[seat.number] = cards
        if len(self._discards) == len(self._live):
            self.drawing = False
            for number, thrown in self._discards.items():
                self._dealer.replace(self._seats[number], thrown)
            self._discards = {}
            self._open_round()

    def act(self, action: Answer, *arguments: Any) -> None:
        name, arguments = read_action(action, arguments)
        getattr(self, name)(*arguments)

    def check_or_call(self) -> None:
        if self._to_ask:
            return self.run(1)
        return self.stand_pat() if self.drawing else self._call(self._turn("check or call"))

    def check(self) -> None:
        self._refuse("check", Refusal.BET_TO_CALL if self.to_call else None)
        self._call(self._turn("check"))

    def call(self) -> None:
        seat = self._turn("call")
        self._refuse("call", None if self.to_call else Refusal.NO_BET_TO_CALL)
        self._call(seat)

    def fold(self) -> None:
        seat = self._turn("fold")
        self._refuse("fold", Refusal.MUST_BRING_IN if self._round.must_bring_in(seat) else None)
        self._decisions.append("f")
        self._round.fold(seat)
        self._next_turn()

    def raise_to(self, total: int) -> None:
        total = any_chips(total, "total")
        self._raise(f"raise to {short_repr(total)}", total)

    def all_in(self) -> None:
        seat = self._turn("go all-in")
        if seat.all_in_total <= self._round.price:
            return self._call(seat)
        return self._raise("go all-in", seat.all_in_total)

    def discard(self, cards: Cards) -> None:
        self._draw("discard", read_cards(cards))

    def stand_pat(self) -> None:
        self._draw("stand pat", [])

    def run(self, times: int) -> None:
        times = integer(times, "times")
        action = f"run it {short_repr(times)} times"
        self._refuse(action, None if self._to_ask else self._wrong_phase)
        self._refuse(action, None if 1 <= times <= MAX_RUNS else Refusal.BAD_RUN_COUNT)
        self._decisions.append(("run", times))
        self._runs = min(self._runs, times)
        del self._to_ask[0]
        self._run_out()

    def show(self, seat: int) -> None:
        seat = bounded(seat, "seat", 0, len(self._seats) - 1)
        action = f"show seat {seat}'s hand"
        self._refuse(action, None if self.done else Refusal.PLAY_NOT_OVER)
        self._refuse(action, Refusal.HAND_FOLDED if self.folded[seat] else None)
        if seat in self._unseen:
            self._decisions.append(("show", seat))
            self._unseen.remove(seat)
            self._settle()

    def copy(self) -> Self:
        return deepcopy(self)

    def _origin(self) -> Origin:
        given = self._dealer.given
        hole = [hand or None for hand in given.holes]
        deck, holes, board = (given.stub, None, None) if given.in_order else (None, hole, given.board)
        return Origin(self._format, self._seed, deck, holes, board, self._decisions)

    def _restore(self, rules: Rules, stacks: Iterable[int], origin: Origin) -> Self:
        play_format, seed, deck, hole, board, decisions, dealt = origin
        if dealt is not None:
            raise OptionError("the reference does not play on from a sample or a history")
        Play.__init__(self, rules, stacks, seed=seed, deck=deck, hole=hole, board=board)
        for name, *arguments in map(action_of, decisions):
            getattr(self, name)(*arguments)
        if play_format == FIRST_PLAY_FORMAT and self.settlement:
            # The main pot paid the side pots' rake, as far as it reached.
            totals = accumulate((pot.amount for pot in self.settlement.pots), initial=0)
            self._format = FIRST_PLAY_FORMAT
            self._rake_totals = [min(total, self.settlement.rake) for total in totals]
            self._settle()
        return self

    def to_dict(self) -> dict[str, Any]:
        return dict_of(self, self._origin())

    @staticmethod
    def from_dict(stored: Mapping[str, Any], /) -> "Play":
        return play_from(stored, Play.__new__(Play)._restore)

    def __getstate__(self) -> tuple[Any, ...]:
        # How the play came about, as in the core, so that a pickle holds nothing private.
        return self._format, self.rules, self.starting_stacks, *self._origin()[1:6]

    def __setstate__(self, state: Any) -> None:
        rules, stacks, *origin = pickled_state(state, Play, 7, PLAY_FORMAT)
        self._restore(rules, stacks, Origin(state[0], *origin))
