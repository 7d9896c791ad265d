"""PokerStars, and the rooms that write as it does."""

import re
from functools import lru_cache
from typing import ClassVar

from pulje._orders.specs import GameSpec
from pulje.history._faults import Unreadable
from pulje.history._sites.header import read_stakes
from pulje.history._sites.phrases import AMOUNT, BETTINGS, GAMES, read_game
from pulje.history._sites.reader import ALL_IN, Found, Grammar, Reader, grammar
from pulje.history._sites.transcript import Player, Transcript

_HEADER = re.compile(
    r"""(?P<room>[^\#]+) \#(?P<number>\w+): \s* (?:\{.*\}\s*)?
    (?: (?i:Zoom\ |Rush\ )? (?:Tournament|TOURNAMENT)\ \#(?P<tournament>\w+), \s* (?:Table\ \#\w+,\s*)? )?""",
    re.X,
).match
_KIND = re.compile(r"(?: Zoom| Rush| Home(?: Game)?)? ?(?:Hand|Game) $", re.I)
# One word of a buy-in, such as "$1+$0.25+$0.15", "USD" or "50FPP".
_BUY_IN = re.compile(r"(?:\S*[0-9,]\S*|[A-Z]{2,3}|(?i:Freeroll|StarsCoin)|[-+]|Rs\.) +").match
# In a mixed game, the real one is in brackets, and in a cash game the stakes are then in there too.
_STAKES = re.compile(r"(?:\)?,?([^()]*)\(|, )([^()]*)\)(.*)").match
_LIMIT = re.compile(r" (?:Limit|LIMIT)\b").search


@lru_cache(maxsize=64)
def _venue(start: str) -> str:
    room = _KIND.sub("", start)
    return "PokerStars" if room == "POKERSTARS" else room


@lru_cache(maxsize=256)  # a file has few games and buy-ins
def _game(title: str, has_buy_in: bool) -> tuple[GameSpec, str]:
    """From what stands before the word "Limit"."""
    name, _, kind = title.rpartition("(")[2].rpartition(" ")
    if (betting := BETTINGS.get(f"{kind.lower()} limit")) is None:
        name, betting = f"{name} {kind}".strip(), "limit"
    while has_buy_in and name.lower() not in GAMES and (word := _BUY_IN(name)):
        name = name[word.end() :]
    return read_game(name), betting


class PokerStars(Reader):
    NAMES = "PokerStars|POKERSTARS|Full Tilt|Hive Poker|MPLPoker|PokerBros|PokerMaster"

    def read_header(self, line: str) -> None:
        hand, line = self.hand, line.replace("\xa0", " ")
        if not (header := _HEADER(line)):
            raise Unreadable("the header is not understood")
        start, hand.number, hand.tournament = header.groups()
        hand.venue = _venue(start)
        limit = _LIMIT(line, header.end())
        if not limit or not (rest := _STAKES(line, limit.end())):
            if re.fullmatch(self.NAMES, hand.venue):
                raise Unreadable("the header names no game and stakes that pulje knows")
            raise Unreadable(
                f"this is text from {hand.venue[:40]!r}; pulje reads PokerStars, GGPoker and PHH"
            )
        level, stakes, hand.time = rest.groups("")
        if level.startswith(" Pre"):
            raise Unreadable("pulje does not play pot-limit before the flop and no-limit after it")
        hand.spec, hand.betting = _game(line[header.end() : limit.start()], hand.tournament is not None)
        hand.level = level
        read_stakes(hand, stakes)

    def cash_out(self, player: Player, found: Found) -> None:
        """The fee is already taken from the sum. The house keeps what the hand then wins."""
        player.outside += self.chips(found[1])
        player.cashed_out = True

    VERBS: ClassVar[Grammar] = grammar(
        (rf"cashed out the hand for {AMOUNT}(?: \| Cash Out Fee {AMOUNT})?", cash_out), base=Reader.VERBS
    )


class RunItOnce(PokerStars):
    NAMES = "Run It Once Poker"
    QUICK = False
    adds_raises = False  # in its first months, "raises to" gave the chips that were added

    def check(self, player: Player, _: object = None) -> None:
        """It has everyone check the hand down after an all-in."""
        hand = self.hand
        if hand.behind(player) and any(hand.behind(other) for other in hand.live() if other is not player):
            super().check(player)

    def raise_to(self, player: Player, found: Found) -> None:
        self.hand.raise_to(player, self.chips(found[2]) + player.bet * self.adds_raises)

    def give_back(self, found: Found) -> None:
        """It may count the house's money as part of the bet."""
        player, chips = self.seated(found[2]), self.chips(found[1])
        self.hand.give_back(player, chips - self.hand.added if chips > player.paid else chips)

    VERBS: ClassVar[Grammar] = PokerStars.VERBS | grammar(
        (r"checks(?: \(\w+\))?", check), (rf"raises {AMOUNT} to {AMOUNT}{ALL_IN}", raise_to)
    )
    NOTICES: ClassVar[Grammar] = Reader.NOTICES | grammar(
        (rf"STP added: {AMOUNT}", Reader.add_to_pot),
        (rf"Uncalled bet \({AMOUNT}\) returned to (.+)", give_back),
    )

    def read(self, text: str, first_line: int) -> Transcript:
        """Only the total tells which way a hand has its raises."""
        hand = super().read(text, first_line)
        if hand.pot == hand.in_pot() or self.adds_raises:
            return hand
        older = RunItOnce(hand.places)
        older.adds_raises = True
        return older.hand if older.read(text, first_line).in_pot() == hand.pot else hand
