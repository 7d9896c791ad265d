"""Turns a hand into a `Play`: the same cards are dealt, and the same decisions go through the rules."""

from collections.abc import Iterator, Sequence
from typing import Any

from pulje._base.arguments import seed_key
from pulje._base.errors import HistoryError, PokerError
from pulje._base.limits import MAX_SEATS, WHOLE_RATE
from pulje._base.pickling import PLAY_FORMAT
from pulje._play._compiled import Play, restore
from pulje._play.results import Event
from pulje._play.rules import PERCENT_PLACES, Rake, Rules
from pulje._play.storing import Origin
from pulje.history._compiled import MAX_ACTIONS, Replay
from pulje.history._hand import ParsedHand
from pulje.history._records import RecordedResult
from pulje.history._verdicts import why_illegal


def _turns(log: Sequence[Event]) -> Iterator[tuple[int | None, Any]]:
    """Each seat with its decision, as a `Play` stores it."""
    for event in log:
        if event.kind in ("discard", "stand-pat"):
            yield event.seat, list(event.cards)
        elif event.kind in ("bet", "complete", "raise"):
            yield event.seat, event.amount
        elif event.kind in ("bring-in", "check", "call", "fold"):
            yield event.seat, "f" if event.kind == "fold" else "c"
        elif event.kind == "run":
            yield event.seat, ("run", event.amount)


def _dealt_to(seat: int, log: Sequence[Event], last_hand: Sequence[int | None]) -> list[Any]:
    """In order. A card that was dealt unknown is one that the seat later threw away or showed."""
    dealt: list[int | None] = []
    named: list[tuple[int | None, int]] = []  # and how many cards the seat had been dealt by then
    for event in log:
        if event.seat == seat and event.kind == "deal":
            dealt += event.cards
        elif event.seat == seat and event.kind == "discard":
            named += [(card, len(dealt)) for card in event.cards]
    unclaimed = dict(enumerate(dealt))
    last_hand = last_hand if dealt else [None]  # a seat that was not dealt in yet has an unknown card
    for card, count in [*named, *((card, len(dealt)) for card in last_hand)]:
        if card is None:
            raise HistoryError(f"some of p{seat + 1}'s cards are unknown")
        held = {was: place for place, was in reversed(unclaimed.items()) if place < count}
        place = held[card if card in held else None]
        dealt[place] = card
        del unclaimed[place]
    return dealt


def _dealt(table: Replay, log: Sequence[Event]) -> list[list[int]]:
    rows = [_dealt_to(seat, log, hole) for seat, hole in enumerate(table.holes)]
    board: list[Any] = [card for event in log if event.kind == "board" for card in event.cards]
    if None in board:
        raise HistoryError("some of the board's cards are unknown")
    return [list(map(int, row)) for row in (*rows, *[[]] * (MAX_SEATS - len(rows)), board)]


def _with_rake(rules: Rules, stated: RecordedResult) -> Rules:
    """The least rate that reaches the site's rake, which is its cap."""
    if stated.added:
        raise HistoryError("the house added money to the pot")
    if not stated.rake:
        return rules
    rate = min(-(-stated.rake * WHOLE_RATE // max(stated.pot or 0, 1)), WHOLE_RATE)
    return rules.replace(rake=Rake(percent=f"{rate}e-{PERCENT_PLACES}", cap=stated.rake))


def play_of(hand: ParsedHand, seed: object) -> Play:
    key = int.from_bytes(seed_key(seed), "little")
    if any(hand.unknown):
        raise HistoryError(f"p{list(hand.unknown).index(True) + 1}'s stack is unknown")
    hand = hand._replace(rules=_with_rake(hand.rules, hand.result), result=RecordedResult())
    table = hand.new_replay()
    if rule := table.advance(MAX_ACTIONS):
        raise HistoryError(why_illegal(hand, table, rule))
    table.conclude()
    log = table.events_from(0)
    if others := [name for name in table.house_rules if name not in ("open-pair", "bomb-pot")]:
        raise HistoryError(f"it needs the house rule {others[0]}, which no Play has")
    settings = {name.replace("-", "_"): True for name in table.house_rules}
    if not hand.rules.muck and any(event.kind == "muck" for event in log):
        settings["muck"] = True
    turns, rules = list(_turns(log)), hand.rules.replace(**settings) if settings else hand.rules
    decisions = [decision for _, decision in turns]
    origin = Origin(hand.play_format or PLAY_FORMAT, key, None, None, None, decisions, _dealt(table, log))
    try:
        play = restore(rules, hand.stacks, origin)
    except PokerError as error:
        raise HistoryError(f"a Play would deal or bet otherwise: {error}") from None
    if list(_turns(play._events())) != turns:
        raise HistoryError("in a Play with these cards, the seats would act in another order")
    if table.done and play.stacks != table.stacks:
        raise HistoryError("a hand was mucked that wins in a Play")
    for event in log if play.done else ():
        if event.kind == "show" and event.seat in play.live and None not in event.cards:
            play.show(event.seat)
    return play
