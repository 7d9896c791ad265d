"""Winamax. A bet that nobody called is counted in "collected", and "Total pot" is after the rake."""

import re

from pulje.history._compiled import LineScanner, SeatedPlayer
from pulje.history._sites.reader import CARDS
from pulje.history._sites.stars_format import Found, StarsFormat, grammar
from pulje.history._sites.text_format import MONEY, TextFormat, next_parts

_TITLE = re.compile(r"Winamax Poker - (.*) - HandId: #\S+ - (.+) (\w+ limit) \((?:\S+/)?(\S+)/(\S+)\)(.*)")
_TABLE = re.compile(
    r"Table:? '(.*?(?:\((\d+)\)#\d+)?)' (\d\d?)-max(?: \((\w+) \w+\))?(?: Seat #?(\d{1,7}))?.*"
)


class Winamax(TextFormat):
    VENUE, MARKS = "Winamax", (" - HandId: #",)
    HEADER = re.compile(r"Winamax Poker - .{0,200} - HandId: #([0-9-]{1,70})")
    QUIET = ("*** ANTE", "*** SUMMARY", "*** SHOW")

    def read_header(self, lines: LineScanner) -> None:
        hand = self.hand
        kind, game, betting, small, big, hand.time = next_parts(lines, _TITLE)
        self.set_game(game, betting)
        hand.table, tournament, seats, money, button = next_parts(lines, _TABLE)
        hand.seat_count, hand.button, hand.collects_uncalled = int(seats), int(button or 0), True
        if kind.startswith("Tournament"):
            hand.tournament, hand.level = tournament or hand.table, "Level " + kind.rpartition("level: ")[2]
        self.set_stakes(small, big, "" if money == "play" else big)

    def raise_to(self, player: SeatedPlayer, chips: int) -> None:
        """Before the flop, the total counts a dead blind."""
        self.hand.action(player, "raise", chips if self.hand.board else chips - player.dead)

    def totals(self, found: Found) -> None:
        hand = self.hand
        hand.rake, hand.whole = self.chips(found[3] or "0"), True
        hand.pot = None if found[2] else self.chips(found[1]) + hand.rake  # "1.32k" is rounded

    ACTIONS = TextFormat.ACTIONS | {"raises": raise_to}
    VERBS = grammar((rf"discard ([0-5]) cards?(?: {CARDS})?", StarsFormat.discard), base=TextFormat.VERBS)
    NOTICES = grammar(
        (rf"Total pot {MONEY}([kM])? \| (?:No rake|Rake {MONEY})", totals),
        (rf"Hold-up to Pot: total {MONEY}", StarsFormat.add_to_pot),
        (rf"Escape to Pot: total {MONEY}", StarsFormat.add_to_pot),
        base=TextFormat.NOTICES,
    )
