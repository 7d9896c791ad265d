"""Tells a hand as a player would post it: by position, in big blinds, and with the cards that they saw."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from textwrap import wrap
from typing import Any

from pulje._cards.card import Card
from pulje._equity.all_in import all_in_shares
from pulje._play.results import Event
from pulje._words import language
from pulje.history._compiled import StatsCollector
from pulje.history._history import History
from pulje.history._narration import Narration
from pulje.history._reconcile import Reconciliation
from pulje.history._stats.batches import positions_in

_BETTING = ("bring-in", "check", "call", "bet", "complete", "raise", "fold")
_WIDTH = 100


class Review(Narration):
    """Of a hand that is `ok`, as `seat` saw it. With `for_hero`, any player who saved it is in that seat."""

    def __init__(self, history: History, seat: int, for_hero: bool) -> None:
        hand, hero = history._hand, history._details.hero
        super().__init__(hand, language("en"))
        players = list(map(str, hand.players or ()))
        self._seat = players.index(hero) if for_hero and hero in players else seat
        self._big_blind, _, positions, _, _ = positions_in(hand)
        is_hero = players[self._seat : self._seat + 1] == [hero]
        self._own_name, self._verdict = "Hero" if is_hero else self.names[self._seat], history.replay()
        self._positions = [position or f"Seat {number}" for number, position in enumerate(positions, 1)]
        self.names = [*self._positions]
        self.names[self._seat] = self._own_name if is_hero else self._positions[self._seat]
        self._end = hand.new_replay()  # the table when the hand is over
        self._collector = StatsCollector(self._end, False, 0, 0)
        self._end.conclude()
        self._streets = hand.rules._spec.streets
        face_up = [up for street in self._streets for up in [False] * street.down + [True] * street.up]
        self._face_up = [iter(face_up) for _ in positions]  # for each seat's cards to come

    def amount(self, chips: Any) -> str:
        return f"{float(chips) / self._big_blind:,.2f}".rstrip("0").rstrip(".") + " bb"

    def heading(self) -> str:
        so_far = self._streets[: [street.name for street in self._streets].index(self.street) + 1]
        board = self._end.boards[self.run][: sum(street.board for street in so_far)]
        pot, settlement = self.table.pot, self._end.settlement
        if settlement and (self.table.done or self.table.paid == self._end.paid):  # less an uncalled bet
            pot = sum(each.amount for each in settlement.pots)
        return f"{super().heading()} ({self.amount(pot)}){f': {self.cards(board)}' * bool(board)}"

    def sentence(self, event: Event, is_last_payment: bool) -> str:
        if (seat := event.seat) is None:  # a board with streets is in their headings
            return "" if self.hand.rules._spec.board_cards else super().sentence(event, False)
        if event.kind == "deal":
            seen = [card for card in event.cards if next(self._face_up[seat], False) or seat == self._seat]
            is_known = any(card is not None for card in seen)
            return super().sentence(replace(event, cards=tuple(seen)), False) if is_known else ""
        if event.kind == "discard" and (seat != self._seat or None in event.cards):
            return f"{self.names[seat]} draws {len(event.cards)}"
        is_usual = event.kind == "ante" or (event.kind == "blind" and self._positions[seat] in ("SB", "BB"))
        return "" if is_usual and self.table.stacks[seat] else super().sentence(event, is_last_payment)

    def _equities(self) -> Iterator[str]:
        """Of the main pot. The cards of a hand that is mucked stay hidden."""
        if not (found := self._collector.all_in()):
            return
        holes, board, exposed, *_ = found
        shares = all_in_shares(self.hand.rules.game, list(holes.values()), board, exposed)
        mucked = {event.seat for event in self._end.events_from(0) if event.kind == "muck"}
        parts = [
            f"{self.names[seat]} {share:.1%}" + f" with {self.cards(map(Card, hole))}" * (seat not in mucked)
            for (seat, hole), share in zip(holes.items(), shares, strict=True)
        ]
        yield from _wrapped("  All-in equity: ", parts)

    def story(self) -> Iterator[str]:
        hand, seat = self.hand, self._seat
        starts = hand.with_aside(hand.stacks)
        sizes = ["?" if unknown else self.amount(n) for n, unknown in zip(starts, hand.unknown, strict=True)]
        sizes[seat] = f"({self._own_name}) {sizes[seat]}"
        stacks = [f"{name} {size}" for name, size in zip(self._positions, sizes, strict=True)]
        yield from _wrapped("Stacks: ", stacks)
        turns = [event.street for event in self._end.events_from(0) if event.kind in _BETTING]
        last = self.words.street(turns[-1] if turns else self._streets[0].name)
        equities, before = self._equities(), ""
        for is_indented, lines in groupby(self.actions(), lambda line: line.startswith(" ")):
            if is_indented:  # the hand's own remarks may give away cards
                yield from _wrapped("  ", [line.strip() for line in lines if not line.startswith("    #")])
                continue
            for line in lines:
                yield from equities if before.startswith(last) else ()
                yield (before := line)
        yield "Result"
        yield from (f"  {line}" for line in self.payout(self._verdict))
        net = Reconciliation(hand, self.table).stacks[seat] - starts[seat]
        yield f"  {self._own_name} {'loses' if net < 0 else 'nets'} {self.amount(abs(net))}."


def _wrapped(start: str, parts: list[str]) -> list[str]:
    """Lines that break only between the parts."""
    text = start + ", ".join(part.replace(" ", "\xa0") for part in parts)
    lines = wrap(text, _WIDTH, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in lines]
