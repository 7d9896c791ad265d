"""PokerStars, GGPoker and the other rooms that write as PokerStars does. Their headers differ most."""

import re
from functools import lru_cache
from typing import Any, ClassVar, TypeAlias

from pulje._orders.specs import GameSpec
from pulje.history._compiled import HandBuilder, SeatedPlayer, return_uncalled
from pulje.history._records import Unreadable
from pulje.history._sites import reader
from pulje.history._sites.reader import AMOUNT, CURRENCIES, GAMES, NO_GAME, SYMBOL, read_amount, read_game
from pulje.history._sites.stars_format import ALL_IN, Found, Grammar, StarsFormat, action, grammar

_PAIR = re.compile(rf"{AMOUNT} ?/ ?{AMOUNT}").search
_ONE = re.compile(AMOUNT).search
_CAP = re.compile(rf"{AMOUNT} Cap\b", re.I).search
_SYMBOL = re.compile(SYMBOL).search
_CODE = re.compile(r" (?!CAP)([A-Z]{3})$").search
_TITLE = re.compile(
    r"\s*(?:\{.*\}\s*)?(?:(?i:(?:Zoom |Rush )?Tournament) #(\w+),\s*(?:Table #\w+,\s*)?)?"
).match
_KIND = re.compile(r"(?: Zoom| Rush| Home(?: Game)?)? ?(?:Hand|Game) $", re.I)
# One word of a buy-in, such as "$1+$0.25+$0.15", "USD" or "50FPP".
_BUY_IN = re.compile(r"(?:\S*[0-9,]\S*|[A-Z]{2,3}|(?i:Freeroll|StarsCoin|FPPs)|[-+]|Rs\.) +").match
# In a mixed game, the real one is in brackets, and in a cash game the stakes are then in there too.
_STAKES = re.compile(r"(?:\)?,?([^()]*)\(|, )([^()]*)\)").match
_LIMIT = re.compile(r" (?:Limit|LIMIT)\b").search
_GG_TITLE = re.compile(
    r"\s*(?:Tournament #(\w+),)?(.*?)(- Level ?[0-9]+)? ?\(([^()]*(?:\([^()]*\))?)\)"
).fullmatch
_GAME_NAMES = "|".join(map(re.escape, sorted(GAMES, key=len, reverse=True)))
# A tournament's name is free text, so the game is what ends the title.
_GG_GAME = re.compile(rf"(?:^| )({_GAME_NAMES})(?: ((?:No |Pot |Fixed )?Limit))?$", re.I | re.A).search
Title: TypeAlias = tuple[Any, ...]  # a header less the hand's number and time, as `_set_title` takes it
_TWO_BETTINGS = "pulje does not play pot-limit before the flop and no-limit after it"


def _header_parts(header: str) -> tuple[str, str, str, str]:
    """What stands before the number, the number, the title and the time."""
    start, _, rest = header.partition("#")
    number, _, rest = rest.partition(":")
    end = rest.rfind(" - 20")  # as a year starts
    if end < 0 or rest[end + 7 : end + 8] != "/":
        return start, number, rest, rest
    return start, number, rest[:end].rstrip(), rest[end:]


def _title_of(
    venue: str, tournament: str | None, spec: GameSpec, betting: str, level: str, stakes: str, places: int
) -> Title:
    """The stakes are such as "$0.25/$0.50 - $10 Cap - USD". A game with a button blind names only that."""
    currency = None
    if tournament is None and (found := _CODE(stakes) or _SYMBOL(stakes)):
        currency, places = CURRENCIES.get(found[0], found[0].strip()), 2
    if not (found := _PAIR(stakes) or _ONE(stakes)):
        raise Unreadable("the header has no stakes")
    *_, small, big = 0, *(read_amount(each, places) for each in found.groups())
    cap = read_amount(found[1], places) if (found := _CAP(stakes)) else 0
    return venue, tournament, spec, betting, level, currency, places, small, big, cap


def _set_title(hand: HandBuilder, title: Title) -> None:
    hand.venue, hand.tournament, hand.spec, hand.betting, hand.level = title[:5]
    hand.currency, hand.places, hand.small, hand.big, hand.loss_cap = title[5:]


def _game(name: str, has_buy_in: bool) -> tuple[GameSpec, str]:
    """From what stands before the word "Limit"."""
    name, _, kind = name.rpartition("(")[2].rpartition(" ")
    if (betting := reader.BETTINGS.get(f"{kind.lower()} limit")) is None:
        name, betting = f"{name} {kind}".strip(), "limit"
    if not name:
        raise Unreadable(NO_GAME)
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
            raise Unreadable(NO_GAME)
        raise Unreadable(
            f"this is text from {venue[:40]!r}, which pulje does not read", code="unknown-format"
        )
    level, stakes = rest.groups("")
    if level.startswith(" Pre"):
        raise Unreadable(_TWO_BETTINGS, code="unknown-game")
    game = _game(title[opening.end() : limit.start()], opening[1] is not None)
    return _title_of(venue, opening[1], *game, level, stakes, places)


class PokerStars(StarsFormat):
    NAMES = "PokerStars|POKERSTARS|Full Tilt|Hive Poker|MPLPoker|PokerBros|PokerMaster"

    def read_header(self, line: str) -> None:
        start, self.hand.number, title, self.hand.time = _header_parts(line)
        _set_title(self.hand, _title(start, title, self.hand.places))

    # The fee is already taken from the sum.
    VERBS: ClassVar[Grammar] = grammar(
        (rf"cashed out the hand for {AMOUNT}(?: \| Cash Out Fee \S+(?:\s[0-9.,]+)?)?", action("cash out")),
        base=StarsFormat.VERBS,
    )


class RunItOnce(PokerStars):
    NAMES = VENUE = "Run It Once Poker"
    QUICK = False
    adds_raises = False  # in its first months, "raises to" gave the chips that were added

    def check(self, player: SeatedPlayer, _: object = None) -> None:
        """It has everyone check the hand down after an all-in."""
        hand = self.hand
        if hand.behind(player) and any(hand.behind(other) for other in hand.live() if other is not player):
            hand.action(player, "check")

    def raise_to(self, player: SeatedPlayer, found: Found) -> None:
        self.hand.action(player, "raise", self.chips(found[2]) + player.bet * self.adds_raises)

    def give_back(self, found: Found) -> None:
        """It may count the house's money as part of the bet."""
        player, chips = self.seated(found[2]), self.chips(found[1])
        self.hand.action(player, "return", max(0, chips - self.hand.added) if chips > player.paid else chips)

    VERBS: ClassVar[Grammar] = PokerStars.VERBS | grammar(
        (r"checks(?: \(\w+\))?", check), (rf"raises {AMOUNT} to {AMOUNT}{ALL_IN}", raise_to)
    )
    NOTICES: ClassVar[Grammar] = StarsFormat.NOTICES | grammar(
        (rf"STP added: {AMOUNT}", StarsFormat.add_to_pot),
        (rf"Uncalled bet \({AMOUNT}\) returned to (.+)", give_back),
    )

    def read(self, text: str, first_line: int) -> None:
        """Only the total tells which way a hand has its raises."""
        super().read(text, first_line)
        return_uncalled(self.hand)
        if self.hand.pot != self.hand.in_pot() and not self.adds_raises:
            older = RunItOnce(self.hand.places)
            older.adds_raises = True
            older.read(text, first_line)
            self.hand = older.hand if older.hand.in_pot() == self.hand.pot else self.hand


@lru_cache(maxsize=512)  # a table's hands share all of the header but the number and the time
def _gg_title(title: str, places: int) -> Title:
    if not (found := _GG_TITLE(title.replace("\xa0", " "))):
        raise Unreadable(NO_GAME)
    tournament, name, level, stakes = found.groups()
    if name.rstrip().endswith("(NL postflop)"):
        raise Unreadable(_TWO_BETTINGS, code="unknown-game")
    game = _GG_GAME(name.strip())
    spec = read_game(game[1] if game else name.strip()[-40:])
    betting = reader.read_betting(game and game[2], spec)
    return _title_of("GGPoker", tournament, spec, betting, level or "", stakes, places)


class GGPoker(StarsFormat):
    NAMES = "GGPoker|Poker"

    def read_header(self, line: str) -> None:
        _, self.hand.number, title, self.hand.time = _header_parts(line)
        _set_title(self.hand, _gg_title(title, self.hand.places))
        self.hand.uneven = True
