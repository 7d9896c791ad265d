"""888poker, once Cassava. A raise gives the chips that it adds, and the rake shows only as a gap."""

import re

from pulje._cards.card import NAMES
from pulje.history._compiled import LineScanner, SeatedPlayer
from pulje.history._sites.reader import CARDS, cards_named
from pulje.history._sites.stars_format import Found, grammar, show
from pulje.history._sites.text_format import MONEY, TextFormat, next_parts

_TITLE = re.compile(
    rf"{MONEY}/{MONEY} Blinds (\w+ Limit) (.+?)(?: Jackpot table)? - \*\*\*(?: (..) (..) (....) (.*))?"
)
_TABLE = re.compile(r"(?:Tournament #(\w+) (?:.* - Table )?|Table )(.*?)(?: ([0-9]{1,2}) Max)? \(([\w ]+)\)")
_IBERIAN_SUITS = re.compile(r"\[ (?:\w\w, )*?\w([pteo])[, ]").findall
_NO_CARDS = "these are not a hand's cards, or the client's language is not known"


def _deck(ranks: dict[str, str], *suits: str) -> dict[str, int]:
    """Each language's suits are in the order clubs, diamonds, hearts, spades."""
    ranks = {rank: rank for rank in "23456789TJQKA"} | {"10": "T"} | ranks
    pairs = [pair for names in suits for pair in zip(names.split(), "cdhs", strict=True)]
    return {own + word: NAMES.index(rank + suit) for own, rank in ranks.items() for word, suit in pairs}


# The client names the cards in its own language, even in English text: Swedish, Dutch and German here.
_RANKS = {"Kn": "J", "D": "Q", "E": "A", "B": "J", "V": "Q", "H": "K"}
_USUAL = _deck(_RANKS, "c d h s", "Kreuz Karo Herz Pik")
_SPANISH, _PORTUGUESE = _deck({"D": "T"}, "t d c p"), _deck({"D": "T"}, "p o c e")


class Poker888(TextFormat):
    VENUE, MARKS = "888poker", (" Hand History ",)
    HEADER = re.compile(
        r"\*\*\*\*\*? (?:888|Cassava|Pacific)[\w. ]{0,30} Hand History for Game ([0-9]{1,30})"
    )
    QUIET = ("#Game No", "Total number", "** Summary", "** First runout", "(Hi: ", "(Lo: ")
    PREFIXES = ("First runout ", "Second runout ")
    run = 0

    def read_header(self, lines: LineScanner) -> None:
        hand, text, _ = self.hand, self.text, next(lines, "")
        small, big, betting, game, day, month, year, clock = next_parts(lines, _TITLE)
        self.set_game(game, betting.replace("Fix ", ""))
        hand.tournament, hand.table, seats, money = next_parts(lines, _TABLE)
        hand.time, hand.seat_count, hand.rake_is_gap = f"{year}/{month}/{day} {clock}", int(seats or 0), True
        self.set_stakes(small, big, big if money == "Real Money" else "")
        if hand.betting == "limit":  # the header has the blinds even so
            hand.small, hand.big = hand.big, 2 * hand.big
        hand.begun = "** Dealing down" not in text and "** Summary" in text  # the player only watched
        hand.cancelled = hand.begun and " posts big blind " not in text
        suits = set(_IBERIAN_SUITS(text))
        self.deck = _PORTUGUESE if suits & {"e", "o"} else _SPANISH if suits else _USUAL

    def cards(self, text: str) -> bytes:
        return cards_named(text.replace(",", " ").split(), self.deck, _NO_CARDS)

    def post_dead(self, player: SeatedPlayer, found: Found) -> None:
        dead, live = self.chips(found[1]), self.chips(found[2])
        self.hand.action(player, "both blinds" if live else "dead blind", dead + live)

    def street(self, found: Found) -> None:
        if (cards := self.cards(found[1])) not in self.hand.board or not self.run:  # a run may repeat one
            self.hand.deal_board(cards, self.run)

    def second_run(self, _: Found) -> None:
        self.run = 1

    VERBS = grammar(
        (rf"posts dead blind \[{MONEY} \+ {MONEY}\]", post_dead),
        (r"did not show his hand()", show),
        base=TextFormat.VERBS,
    )
    NOTICES = grammar(
        (rf"\*\* Dealing (?:flop|turn|river) \*\* {CARDS}", street),
        (r"\*\* Dealing down cards \*\*", TextFormat.begin),
        (r"\*\* Second runout \*\*", second_run),
        base=TextFormat.NOTICES,
    )
