"""The Winning Poker Network, with Americas Cardroom, in its two formats. Their pots are after the rake."""

import re

from pulje.history._compiled import LineScanner, SeatedPlayer
from pulje.history._sites.reader import CARDS
from pulje.history._sites.stars_format import Found, StarsFormat, grammar, show
from pulje.history._sites.text_format import MONEY, TextFormat, next_parts

_TITLE = re.compile(
    r"(?:Game )?Hand #[0-9]+ - (?:.*Tournament #([0-9]+) - )?([^()]+?) ?\(([\w -]+)\) - "
    rf"((?:Level \w+ )?)\(?{MONEY}/{MONEY}[^ ()]*\)? ?- (.*)"
)
_TABLE = re.compile(
    r"(?:Table ')?(.*?)'? ([0-9]{1,2})-max( \(Play Money\))?(?: Seat #([0-9]{1,2}) is the button)?"
)
_OLD_TITLE = re.compile(r"Game ID: [0-9]+ (\S+)/(\S+) (.*) \(([^()]+)\)(?: [0-9]+-max)?")
_OLD_RESULT = rf"[^\[]*?(?:{CARDS}.*)?Bets: \S+ Collects: {MONEY}\. .*"


class Winning(TextFormat):
    VENUE, MARKS = "WPN", ("Limit) - ",)
    HEADER = re.compile(r"(?:Game H|H(?<!\w H))and #([0-9]{1,30}) - (?=.{0,200}Limit\) - )")
    QUIET = ("Main pot ", "Side pot(", "*** SUMMARY", "*** SHOW", "------ Summary", "Game ended at: ")
    OWN_NOISE = r" waits for | wait BB$|Bets: 0\. Collects: 0\.| sitting out$| is timed out"

    def read_header(self, lines: LineScanner) -> None:
        hand = self.hand
        hand.tournament, game, betting, hand.level, small, big, hand.time = next_parts(lines, _TITLE)
        self.set_game(game, "no limit" if betting.startswith("All-in or Fold") else betting)
        hand.table, seats, is_play, button = next_parts(lines, _TABLE)
        hand.seat_count, hand.button = int(seats), int(button or 0)
        self.set_stakes(small, big, "" if is_play else big)

    def post(self, player: SeatedPlayer, chips: int) -> None:
        """Of a player who comes in or back. Only the amount tells what is dead."""
        big = self.hand.small if self.hand.betting == "limit" else self.hand.big
        self.hand.action(player, "dead blind" if chips < big else "both blinds", chips)

    def cap(self, player: SeatedPlayer, chips: int) -> None:
        """No header has the most that a player can lose."""
        self.hand.action(player, "put in", chips)
        self.hand.loss_cap = self.hand.loss_cap or player.paid

    def totals(self, found: Found) -> None:
        hand, fees = self.hand, re.findall("[0-9][0-9.,]*(?<![.,])", found[2])
        hand.rake, hand.whole = sum(map(self.chips, fees)), hand.paid_out() > 0
        hand.pot = self.chips(found[1]) + hand.rake

    def won(self, player: SeatedPlayer, chips: int) -> None:
        """Only the summary pays a hand that had no showdown, but it is wrong about split pots."""
        if not self.hand.whole:
            self.hand.action(player, "collect", chips)

    ACTIONS = TextFormat.ACTIONS | {"posts": post, "posts dead": post, "caps": cap, "cap": cap}
    VERBS = grammar((r"does not show()", show), base=TextFormat.VERBS)
    NOTICES = grammar(
        (rf"Uncalled bet \({MONEY}\) returned to (.+)", StarsFormat.give_back),
        (rf"Total pot {MONEY}((?: \| (?:Rake|JP Fee) \S+)*)", totals),
        (r"Pot: ([0-9.,]*[0-9])((?:\. (?:Rake|JP fee) [0-9.,]*[0-9])*)", totals),
        base=TextFormat.NOTICES,
    )


class OldWinning(Winning):
    """Until 2019. Cards come one to a line, and no line names the betting or a tournament's number."""

    MARKS, PREFIXES = ("Game started at: ",), ("Player ", "*Player ")
    HEADER = re.compile(r"Game started at: .{0,40}\n\s*Game ID: ([0-9]{1,30})")

    def read_header(self, lines: LineScanner) -> None:
        hand = self.hand
        hand.time = next(lines, "")
        small, big, hand.table, game = next_parts(lines, _OLD_TITLE)
        self.set_game(game, "limit" if f" has big blind ({small})" in self.text else None)
        if not hand.table or ", Table " in hand.table:
            hand.tournament = hand.table.rpartition(", Table ")[0] or "unknown"
        self.set_stakes(small, big, "" if hand.table.startswith("PM ") else "$")

    def receive(self, player: SeatedPlayer, found: Found) -> None:
        hand, card = self.hand, self.cards(found[1]) if found[1] else b"?"
        if hand.begun or hand.in_pot():  # or else it is a draw for the button
            hand.begun = True
            hand.deal_hole(player, card if hand.moves else player.hole[:7] + card)

    def put_in(self, player: SeatedPlayer, chips: int) -> None:
        """Omaha is taken for pot-limit until a bet is larger."""
        if (hand := self.hand).betting == "pot-limit":
            price = max(0 if hand.board else hand.big, *(each.bet for each in self.names.values()))
            hand.betting = "no-limit" if chips > hand.in_pot() + 2 * (price - player.bet) else "pot-limit"
        hand.action(player, "put in", chips)

    def result(self, player: SeatedPlayer, found: Found) -> None:
        if found[1]:
            self.hand.summary_cards(player, self.cards(found[1]), not found[0].startswith("shows"))
        self.hand.action(player, "collect", self.chips(found[2]))

    ACTIONS = Winning.ACTIONS | {"bets": put_in, "raises": put_in, "allin": put_in}
    VERBS = grammar(
        (rf"received (?:a card\.|card: {CARDS})", receive),
        (rf"does {_OLD_RESULT}", result),
        (rf"mucks {_OLD_RESULT}", result),
        (rf"shows: {_OLD_RESULT}", result),
        base=TextFormat.VERBS,
    )
