"""PokerStars, and the rooms that write as it does."""

import re
from functools import lru_cache
from typing import ClassVar

from pulje._orders.specs import GameSpec
from pulje.history._compiled import Player, Transcript
from pulje.history._faults import Unreadable
from pulje.history._sites.header import Title, parts_of, title_of
from pulje.history._sites.phrases import AMOUNT, BETTINGS, GAMES, read_game
from pulje.history._sites.reader import ALL_IN, Found, Grammar, Reader, grammar

_TITLE = re.compile(
    r"\s*(?:\{.*\}\s*)?(?:(?i:(?:Zoom |Rush )?Tournament) #(\w+),\s*(?:Table #\w+,\s*)?)?"
).match
_KIND = re.compile(r"(?: Zoom| Rush| Home(?: Game)?)? ?(?:Hand|Game) $", re.I)
# One word of a buy-in, such as "$1+$0.25+$0.15", "USD" or "50FPP".
_BUY_IN = re.compile(r"(?:\S*[0-9,]\S*|[A-Z]{2,3}|(?i:Freeroll|StarsCoin|FPPs)|[-+]|Rs\.) +").match
# In a mixed game, the real one is in brackets, and in a cash game the stakes are then in there too.
_STAKES = re.compile(r"(?:\)?,?([^()]*)\(|, )([^()]*)\)").match
_LIMIT = re.compile(r" (?:Limit|LIMIT)\b").search


def _game(name: str, has_buy_in: bool) -> tuple[GameSpec, str]:
    """From what stands before the word "Limit"."""
    name, _, kind = name.rpartition("(")[2].rpartition(" ")
    if (betting := BETTINGS.get(f"{kind.lower()} limit")) is None:
        name, betting = f"{name} {kind}".strip(), "limit"
    if not name:
        raise Unreadable("the header names no game and stakes that pulje knows")
    while has_buy_in and name.lower() not in GAMES and (word := _BUY_IN(name)):
        name = name[word.end() :]
    return read_game(name), betting


@lru_cache(maxsize=512)  # a table's hands share all of the header but the number and the time
def _title(start: str, title: str, places: int) -> Title:
    venue, title = _KIND.sub("", start).replace("POKERSTARS", "PokerStars"), title.replace("\xa0", " ")
    opening = _TITLE(title)
    assert opening is not None
    limit = _LIMIT(title, opening.end())
    if not limit or not (rest := _STAKES(title, limit.end())):
        if re.fullmatch(f"{PokerStars.NAMES}|{RunItOnce.NAMES}", venue):
            raise Unreadable("the header names no game and stakes that pulje knows")
        raise Unreadable(f"this is text from {venue[:40]!r}; pulje reads PokerStars, GGPoker and PHH")
    level, stakes = rest.groups("")
    if level.startswith(" Pre"):
        raise Unreadable("pulje does not play pot-limit before the flop and no-limit after it")
    game = _game(title[opening.end() : limit.start()], opening[1] is not None)
    return title_of(venue, opening[1], *game, level, stakes, places)


class PokerStars(Reader):
    NAMES = "PokerStars|POKERSTARS|Full Tilt|Hive Poker|MPLPoker|PokerBros|PokerMaster"

    def read_header(self, line: str) -> None:
        start, self.hand.number, title, self.hand.time = parts_of(line)
        self.hand.entitle(_title(start, title, self.hand.places))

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
