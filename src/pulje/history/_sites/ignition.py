"""Ignition, Bovada and Bodog. Players are named by position, and every hand's cards are given."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from operator import eq

from pulje.history._compiled import LineScanner, SeatedPlayer
from pulje.history._sites.reader import CARDS
from pulje.history._sites.stars_format import Found, grammar, ignore
from pulje.history._sites.text_format import MONEY, TextFormat, next_parts

_TITLE = re.compile(
    r"([A-Za-z]+).{0,9} Hand #\w+:? +(?:(?:TBL|Zone Poker ID)#(\S+) +)?(.+?)(?:ZonePoker)? +"
    r"(?:Tournament #([0-9]+) TBL#(\S+), .*?|(?:1 on 1 )?)(?:((?:No|Pot|Fixed) Limit)[^-]*)?"
    rf"(?:- (Level [0-9]+) \({MONEY}/{MONEY}\) )?- ([0-9]{{4}}-.*)"
)
_REPEATED = re.compile(r"^(.{1,30} : (?!Hand [Rr]esult-Side).+)(?:\n\1$){2,}", re.M).sub
_SEAT_RESULTS = re.compile(r"\nSeat[ +].*+(?<! in chips\))").sub  # they say nothing new
_NEWS = "Does Set Seat Table Sit Stand Re-join Ranking Prize BOUNTY Addon Rebuyin Draw"  # moves no chips
_BOARD = re.compile(r"\nBoard \[(\w[\w ]*)\]").search
_REMARKS = re.compile(r" ?\((?!raise)[A-Za-z -]+\)|-timeout| chip info| & [Ss]hows.*").sub


class Ignition(TextFormat):
    VENUE, MARKS, AFTER_NAME = "Ignition", ("TBL#", "Zone Poker ID#"), " : "
    HEADER = re.compile(r"(?:Ignition|Bovada|Bodog)[\w. ]{0,9} Hand #(C?[0-9]{1,30})(?=.{0,60}(?:TBL|ID)#)")
    OWN_NOISE = r"^Table deposit| Info: |: (?:Double rebuy|Set dealer|Sitout|Enter|Leave)"
    QUIET = ("*** SUMMARY", "*** 4TH", "*** 5TH", "*** 6TH", "*** 7TH")
    later_streets, has_stakes = 0, False  # in stud

    def read_header(self, lines: LineScanner) -> None:
        hand = self.hand
        hand.venue, table, game, event, number, betting, level, small, big, time = next_parts(lines, _TITLE)
        hand.tournament, hand.table, hand.level, hand.time = event, table or number, level or "", time
        hand.anonymous = hand.rake_is_gap = True
        self.set_game(game, betting)
        if hand.betting == "limit" or not big:  # the posted blinds will tell, or in stud a bet
            small = big = "0"
        self.set_stakes(small, big, self.text)
        self.held: dict[SeatedPlayer, bytes] = {}

    def sit(self, name: str, seat: int, stack: int) -> None:
        """A tournament numbers its entrants, and lists them in the order of their seats."""
        hand, position = self.hand, name.removesuffix("[ME]").rstrip()
        seat = len(hand.players) + 1 if hand.tournament else seat
        player = self.names[position] = hand.sit(name if name == position else "Hero", seat, stack)
        if name != position:
            hand.hero = self.names[f"{position} [ME]"] = self.names[f"{position}  [ME]"] = player
        if position == "Dealer":
            hand.button = seat
        elif position.endswith("Blind") and "Dealer" not in self.names:  # the button's seat is empty
            hand.button = self.names.get("Small Blind", player).seat - 1

    def stud_seat(self, found: Found) -> None:
        self.sit(f"Seat+{found[1]}{found[2]}", int(found[1]), self.chips(found[3]))

    def deal(self, player: SeatedPlayer, found: Found) -> None:
        cards, held = self.cards(found[1]), self.held.get(player, b"")
        if len(held) == 3 + self.later_streets and self.hand.spec.is_stud:  # not every street has a heading
            self.later_streets += 1
            self.hand.deal_stud_street()
        self.held[player] = held[:7] + cards
        self.hand.deal_hole(player, cards)

    def blind_or_bring_in(self, player: SeatedPlayer, chips: int) -> None:
        if self.hand.begun:  # until a bet tells the stakes
            self.hand.small, self.hand.big = 2 * chips, 4 * chips
        self.hand.action(player, "bring-in" if self.hand.begun else "big blind", chips)

    def raise_to(self, player: SeatedPlayer, chips: int, is_double: bool = False) -> None:
        """No line has the stakes of stud, so the first whole bet tells them."""
        hand = self.hand
        hand.action(player, "raise", chips)
        if not self.has_stakes and hand.behind(player) and hand.spec.is_stud:
            hand.small = chips // 2 if is_double or self.later_streets > 1 else chips
            hand.big, self.has_stakes = 2 * hand.small, True

    def all_in(self, player: SeatedPlayer, chips: int) -> None:
        """Before the deal, it stands for a forced bet."""
        hand = self.hand
        if hand.begun or (not player.paid and " : Ante chip " in self.text):
            hand.action(player, "put in" if hand.begun else "ante", chips)
        else:
            is_small = hand.seating and player is self.names.get("Small Blind", self.names.get("Dealer"))
            hand.action(player, "small blind" if is_small else "big blind", chips)

    def showdown(self, player: SeatedPlayer, found: Found) -> None:
        """The line has the best five cards, and then perhaps the best low."""
        hand, held, best = self.hand, self.held.get(player, b""), found[1] or ""
        if not {*held, *hand.board}.issuperset(self.cards(best[:14]) + self.cards(best[-14:])):
            hand.contradiction = player, "cards"
        hand.show(player, held, found[0].startswith("Mucks"))

    def totals(self, found: Found) -> None:
        hand = self.hand
        hand.pot, hand.whole = self.chips(found[1]), True
        hand.rake, hand.rake_is_gap = self.chips(found[2] or "0"), not found[2]

    def other_line(self, line: str) -> None:
        super().other_line(_REMARKS("", line))

    def with_streets(self, lines: Iterable[str], board: bytes) -> Iterator[str]:
        streets = [cards for cards in (board[:3], board[3:4], board[4:]) if cards]
        for line in lines:
            yield line
            while streets and self.hand.is_round_over():
                self.hand.deal_board(streets.pop(0))

    def play(self, lines: Iterable[str]) -> Iterable[str]:
        """In 2012 only the summary had the board."""
        board = None if "*** FLOP" in self.text or " table [" in self.text else _BOARD(self.text)
        return self.with_streets(lines, self.cards(board[1])) if board else lines

    def read(self, text: str, first_line: int) -> None:
        """Some clients wrote a few of a hand's lines three or four times."""
        play, summary, rest = text.partition("*** SUMMARY ***")
        lines, text = play.split("\n"), play + summary + _SEAT_RESULTS("\n", rest)
        if any(map(eq, lines, lines[2:])):
            text = _REPEATED(lambda same: same[1] + "\n" * same[0].count("\n"), text)
        super().read(text, first_line)

    ACTIONS = TextFormat.ACTIONS | {"all-in": all_in}
    ACTIONS |= dict.fromkeys(("big blind/bring in", "bring_in chip"), blind_or_bring_in)
    ACTIONS |= dict.fromkeys(("bets", "raises", "all-in(raise)"), raise_to)
    ACTIONS |= dict.fromkeys(("d bets", "double bets"), partial(raise_to, is_double=True))
    VERBS = grammar(
        (rf"Card dealt to a spot {CARDS}", deal),
        (rf"Showdown(?: {CARDS})?(?: ?\(.*\))?", showdown),
        (rf"Mucks {CARDS}.*", showdown),
        *((f"{word}(?: .*)?", ignore) for word in _NEWS.split()),
    )
    NOTICES = grammar(
        (rf"Card (?:dealt to|to the) table ()(){CARDS}", TextFormat.street),
        (rf"Total Pot\({MONEY}\)(?: \| Rake \({MONEY}\))?", totals),
        (rf"Seat\+([0-9]{{1,6}})((?: \[ME\])?): {MONEY} in chips", stud_seat),
        base=TextFormat.NOTICES,
    )
