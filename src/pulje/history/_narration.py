"""Tells a hand street by street, and explains its showdown, as text or for a notebook."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, islice, pairwise
from typing import Any

from pulje._base.errors import safe
from pulje._base.markup import Html, block, joined, tag
from pulje._base.markup import cards as drawn_cards
from pulje._cards.card import Card
from pulje._orders.ranks import hand_phrase
from pulje._orders.wording import verdict
from pulje._play.results import Event, Settlement, settlement_lines
from pulje._play.wording import card_text
from pulje._words import language
from pulje._words.table import Language
from pulje.history._amounts import Amount, amount_text, to_chips
from pulje.history._hand import ParsedHand
from pulje.history._records import RecordedResult
from pulje.history._verdicts import Verdict


def _pot_by_pot(ours: list[int], won: int, payments: list[int], slack: int) -> list[int]:
    """A seat's part of each pot: its payments if they fit the pots, or else in proportion to ours."""
    if len(payments) == len(ours) and all(abs(a - b) <= slack for a, b in zip(ours, payments, strict=True)):
        return payments
    so_far = [won * total // max(1, sum(ours)) for total in accumulate(ours[:-1], initial=0)]
    return [after - before for before, after in pairwise([*so_far, won])]


def _as_paid(settlement: Settlement, stated: RecordedResult) -> Settlement:
    """Of a hand that is ok, with the shares that the site paid."""
    runs = settlement.runs or (settlement,)
    pots = [pot for run in runs for pot in run.pots]
    shares, unclaimed = [list(pot.shares) for pot in pots], iter(stated.payments)
    for seat, won in enumerate(map(int, stated.winnings or ())):
        payments: list[int] = []
        while stated.payments and sum(payments) < won:
            payments.append(next(unclaimed))
        own = [shares[i] for i, pot in enumerate(pots) if seat in pot.winners + pot.low_winners]
        parts = _pot_by_pot([each[seat] for each in own], won, payments, (stated.rake or 0) + len(pots))
        for each, part in zip(own, parts, strict=False):
            each[seat] = part
    paid = (
        replace(pot, shares=tuple(each), amount=amount, rake=amount - sum(each))
        for pot, each in zip(pots, shares, strict=True)
        for amount in [sum(each) if settlement.runs else max(pot.amount, sum(each))]  # a run's is after rake
    )
    runs = tuple(replace(run, pots=tuple(islice(paid, len(run.pots)))) for run in runs)
    return replace(settlement, runs=runs) if settlement.runs else runs[0]


class Narration:
    def __init__(self, hand: ParsedHand, words: Language, cards: Callable[[Any], str] = card_text) -> None:
        self.hand, self.words, self.cards, self.table = hand, words, cards, hand.new_replay()
        players = hand.players or [""] * len(hand.stacks)
        self.names = [safe(str(name)) or f"p{seat + 1}" for seat, name in enumerate(players)]
        self.street, self.logged, self.run = "", 0, 0
        self.mucked: set[int | None] = set()

    def amount(self, chips: Any) -> str:
        return amount_text(self.hand.amount(chips))

    def stacks(self, key: str, stacks: Iterable[Amount | None]) -> str:
        unknown = self.words.say("story.unknown")
        texts = (amount_text(stack, unknown) for stack in stacks)
        return self.words.say(key, stacks=", ".join(map("{} {}".format, self.names, texts)))

    def heading(self) -> str:
        return self.words.street(self.street)

    def sentence(self, event: Event, is_last_payment: bool) -> str:
        who = "" if event.seat is None else self.names[event.seat]
        cards = self.cards(self.table.boards[self.run] if event.kind == "board" else event.cards)
        text = self.words.say(f"story.{event.kind}", who=who, amount=self.amount(event.amount), cards=cards)
        if is_last_payment and event.seat is not None and not self.table.stacks[event.seat]:
            return self.words.say("story.all_in", action=text)
        return text

    def news(self) -> Iterator[str]:
        events = self.table.events_from(self.logged)
        self.logged += len(events)
        self.mucked.update(event.seat for event in events if event.kind == "muck")
        for place, event in enumerate(events):
            if event.kind == "runout":
                self.street, self.run = "", event.amount - 1
                yield self.words.say("story.run", number=event.amount)
            if event.kind in ("run", "runout"):
                continue
            if event.street != self.street and event.kind not in ("show", "muck"):
                self.street = event.street
                yield self.heading()
            later_payers = [each.seat for each in events[place + 1 :] if each.amount and each.kind != "run"]
            if sentence := self.sentence(event, event.amount > 0 and event.seat not in later_payers):
                yield f"  {sentence}"

    def hands(self, settlement: Settlement, board: tuple[Card, ...]) -> Iterator[str]:
        game = self.hand.rules.game
        for seat in self.table.showdown_order:
            rank: Any = settlement.ranks[seat]
            if rank is not None:
                hole, name = self.table.holes[seat], hand_phrase("held", rank, self.words)
                best = game.best_five(hole, board) if game.board_cards else game.best_five(hole + board)
                yield self.words.say("story.holds", who=self.names[seat], cards=self.cards(best), hand=name)
            elif seat not in self.mucked:
                yield self.words.say("story.hidden", who=self.names[seat])

    def comparisons(self, settlement: Settlement) -> Iterator[str]:
        """Why each pot went where it did."""
        ranks: Any = settlement.ranks
        lows: Any = settlement.lows
        for pot in settlement.pots:
            seats = [seat for seat in pot.eligible if ranks[seat]]
            if len(seats) > 1:
                halves = [lows[seat] for seat in seats] if self.hand.rules.game.has_low else None
                names = [self.names[seat] for seat in seats]
                yield verdict([ranks[seat] for seat in seats], halves, self.words, names)

    def showdown(self, settlement: Settlement, board: tuple[Card, ...]) -> Iterator[str]:
        if not settlement.runs:
            yield from self.hands(settlement, board)
            yield from dict.fromkeys(self.comparisons(settlement))
        for number, (run, cards) in enumerate(zip(settlement.runs, settlement.boards, strict=True), 1):
            yield self.words.say("pot.run", number=number, board=self.cards(cards))
            yield from (f"  {line}" for line in self.showdown(run, cards))

    def payout(self, found: Verdict) -> Iterator[str]:
        """Of a hand that has ended."""
        settlement: Any = self.table.settlement
        if self.hand.result.rake is not None and found.status == "ok":
            settlement = _as_paid(settlement, self.hand.result)
        yield from settlement_lines(settlement, self.names, self.words, self.amount, self.cards)
        if found.rake and not settlement.rake:
            yield self.words.say("story.rake", amount=self.amount(to_chips(found.rake, self.hand.places)))
        for seat, chips in enumerate(self.hand.result.outside):
            if chips:
                yield self.words.say("story.outside", who=self.names[seat], amount=self.amount(chips))

    def actions(self) -> Iterator[str]:
        """Up to the first illegal one, if there is one."""
        yield from self.news()
        for place in range(len(self.hand.actions)):
            if self.table.advance(1):
                return
            yield from self.news()
            if remark := self.hand.actions.commentary.get(place):
                yield f"    # {safe(remark)}"
        self.table.conclude()

    def lines(self, found: Verdict) -> Iterator[str]:
        rules = self.hand.rules
        yield f"{rules.betting.capitalize()} {rules.game.name}"
        yield self.stacks("story.stacks", self.hand.stack_amounts(self.hand.with_aside(self.hand.stacks)))
        yield from self.actions()
        if (settlement := self.table.settlement) is None or found.stacks is None:
            return
        if self.table.showdown_order:
            yield self.words.say("story.showdown")
            yield from (f"  {line}" for line in self.showdown(settlement, self.table.board))
        yield self.words.say("story.result")
        yield from (f"  {line}" for line in self.payout(found))
        yield f"  {self.stacks('story.final', found.stacks)}"


def history_html(hand: ParsedHand, found: Verdict) -> Html:
    def marked(held: Iterable[object]) -> str:
        return f"\0{card_text(held)}\0"  # the narration escapes that character in names and remarks

    def drawn(line: str) -> Html:
        texts = line.lstrip().split("\0")
        parts = joined(drawn_cards(text.split()) if place % 2 else text for place, text in enumerate(texts))
        return tag("div", parts, style="margin-left:1.5em" if line[:1] == " " else "font-weight:bold")

    lines = Narration(hand, language("en"), marked).lines(found)
    return block(joined(map(drawn, lines)), "" if found.status == "ok" else tag("i", found))
