"""CoinPoker. Its own format is near GGPoker's, and it also writes as PokerStars does."""

import re

from pulje.history._compiled import SeatedPlayer
from pulje.history._records import Unreadable
from pulje.history._sites.pokerstars import PokerStars
from pulje.history._sites.reader import AMOUNT
from pulje.history._sites.stars_format import ALL_IN, Found, StarsFormat, action, grammar

_TITLE = re.compile(rf"(\w+) Hand #(\w+): ([A-Z]+) ?([4-6])? ?(?:BombPot )?\({AMOUNT}/{AMOUNT}\S*\) (.*)")


class CoinPoker(PokerStars):
    NAMES = "CoinPoker"

    def read_header(self, line: str) -> None:
        if not (found := _TITLE.fullmatch(line)):
            return super().read_header(line)
        hand = self.hand
        hand.venue, hand.number, game, cards, small, big, hand.time = found.groups()
        self.set_game(game + (cards or ""))
        self.set_stakes(small, big, line)
        hand.uneven = True
        return None

    def tournament(self, found: Found) -> None:
        self.hand.table, self.hand.tournament = found[1], found[2]
        self.hand.seat_count, self.hand.button = int(found[3]), int(found[4])

    def cash_out(self, player: SeatedPlayer, found: Found) -> None:
        """The line is repeated for each pot."""
        if not player.outside:
            self.hand.action(player, "cash out", self.chips(found[1]))

    def share_splash(self) -> None:
        """No line pays it. It goes with the main pot, which the winners who put in least have won."""
        hand, left = self.hand, self.hand.added
        winners = [player for player in hand.live() if player.collected]
        winners = [player for player in winners if player.paid == min(each.paid for each in winners)]
        total = sum(player.collected for player in winners)
        for player in winners:
            share = left * player.collected // total
            left, total = left - share, total - player.collected
            player.won = player.won and player.won + share
            hand.action(player, "collect", share)

    def read(self, text: str, first_line: int) -> None:
        if "\nHand was run with two boards" in text:
            raise Unreadable("pulje does not play with two boards", code="unknown-game")
        super().read(text, first_line)
        hand = self.hand
        for player in hand.live():
            if player.won in player.payments:  # the summary has only one of a player's pots
                player.won = player.collected
        if hand.whole and hand.added:
            self.share_splash()
        if "cashed out for" in text:  # the house keeps what the hand wins, and no line has that
            kept, players = hand.in_pot() - hand.rake - hand.paid_out(), [p for p in hand.live() if p.outside]
            for player in players if len(players) == 1 or not kept else ():
                player.won = player.collected + max(kept, 0)

    VERBS = PokerStars.VERBS | grammar(
        (rf"ALLIN {AMOUNT}", action("put in")),
        (rf"RETURN {AMOUNT}", action("return")),
        (rf"STRADDLE {AMOUNT}{ALL_IN}", action("straddle")),
        (rf"AUTOBB {AMOUNT}{ALL_IN}", action("big blind")),
        (rf"posts auto big blind {AMOUNT}{ALL_IN}", action("big blind")),
        (rf"cashed out the hand for {AMOUNT}(?: \| Cash Out Fee \S+)?", cash_out),
        base={"posts": PokerStars.VERBS["posts"]},
    )
    NOTICES = grammar(
        (rf"SPLASH dropped {AMOUNT}", StarsFormat.add_to_pot),
        (rf"MEGA SPLASH dropped {AMOUNT}", StarsFormat.add_to_pot),
        (r"Tournament '(.*)' '(\w+)' ([0-9]{1,2})-max Seat #([0-9]{1,2}) is the button", tournament),
        base=StarsFormat.NOTICES,
    )
