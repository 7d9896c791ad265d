"""What the sites' readers share. A reader finds the words of its format, and `HandBuilder` does the rest."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Any, ClassVar

from pulje._base.errors import short_repr
from pulje._base.limits import MAX_CHIPS
from pulje._cards.card import NAMES
from pulje._orders.specs import SPECS, GameSpec, find_spec
from pulje._play.rules import Rules
from pulje.history._amounts import MAX_AMOUNT, MAX_PLACES
from pulje.history._compiled import HandBuilder, SeatedPlayer, assemble, plain_cards, plain_chips
from pulje.history._hand import ParsedHand
from pulje.history._phh.fields import variant_fields
from pulje.history._phh.loading import rules_of
from pulje.history._phh.writing import in_amounts, site_fields
from pulje.history._records import HandDetails, Unreadable
from pulje.history._times import time_in

CURRENCIES = {
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "Rs.": "INR",
    "¥": "CNY",
    "￥": "CNY",
    "₮": "USDT",
}
SYMBOL = r"(?:[$€£₹¥￥₮]|Rs\.)"
NUMBER = r"[0-9]{1,13}(?:(?:,[0-9]{2,3}){0,3}[,\xa0][0-9]{3})?(?:\.[0-9]{1,2})?(?![0-9]|[.,][0-9])"
AMOUNT = rf"(?:{SYMBOL}\s?)?({NUMBER})"  # the group is for `SiteReader.chips`
_UNIT = rf"(?:{SYMBOL}|[A-Z]{{3}}|kr)"
_LOCAL_AMOUNT = re.compile(
    rf"\s*{_UNIT}?\s?(?P<whole>[1-9][0-9]{{0,2}}(?P<mark>[,.'\u2019\s])(?:[0-9]{{2,3}}(?P=mark)){{0,3}}[0-9]{{3}}|[0-9]+)"
    rf"(?:(?P<point>[.,])(?P<decimals>[0-9]+))?(?:\s?{_UNIT}){{0,2}}\s*"
).fullmatch
CARDS = r"\[([^\[\]]*)\]"
_CARDS = {name.lower(): card for card, name in enumerate(NAMES)}
_CARDS |= dict.fromkeys(("??", "xx", "x", "**", "##"), ord("?"))
_LEVEL = re.compile(r"Level:? ?(?:([0-9]{1,4})|([IVXLC]{1,12}))\b", re.I | re.A).search
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}

# By their names in lower case. The options are the hole cards.
_GAMES: dict[str, tuple[str, int | None]] = {
    **dict.fromkeys(("hold'em", "holdem", "texas hold'em", "nlh"), ("holdem", None)),
    **dict.fromkeys(("6+ hold'em", "shortdeck", "short deck", "short deck hold'em"), ("short-deck", None)),
    **dict.fromkeys(("omaha", "plo"), ("omaha", None)),
    **dict.fromkeys(("omaha hi/lo", "omaha h/l"), ("omaha-hilo", None)),
    **{
        name.format(n): ("omaha", n) for n in (5, 6) for name in ("{} card omaha", "omaha {} cards", "plo-{}")
    },
    **{f"{n} card omaha hi/lo": ("omaha-hilo", n) for n in (5, 6)},
    "7 card stud": ("stud", None),
    "7 card stud hi/lo": ("stud-hilo", None),
    "razz": ("razz", None),
    "5 card draw": ("five-card-draw", None),
    "single draw 2-7 lowball": ("2-7-single-draw", None),
    "triple draw 2-7 lowball": ("2-7-triple-draw", None),
    "badugi": ("badugi", None),
}
GAMES = {name: find_spec(*game) for name, game in _GAMES.items()}
# Other names for them, as `_spelling` leaves them.
_SPELLINGS = {"sixplusholdem": "shortdeck", "7card": "7cardstud", "plo4": "omaha"}
_SPELLINGS |= dict.fromkeys(("lowball27", "27tripledraw"), "tripledraw27lowball")
NO_GAME = "the header names no game and stakes that pulje knows"
BETTINGS = {"no limit": "no-limit", "pot limit": "pot-limit", "limit": "limit", "fixed limit": "limit"}


class NeedsDecimals(Exception):
    """An amount has more decimals than the builder's chips. Its argument is how many."""


def cards_named(words: list[str], deck: dict[str, int], fault: str = "these are not a hand's cards") -> bytes:
    if len(words) > 7 or not deck.keys() >= {*words}:
        raise Unreadable(fault)
    return bytes(map(deck.__getitem__, words))


def read_cards(text: str) -> bytes:
    """From such as "As 10d XX", to the builder's cards."""
    cards = plain_cards(text.strip().replace(", ", " "))
    return cards or cards_named(text.lower().replace("10", "t").replace(",", " ").split(), _CARDS)


def _spelling(name: str) -> str:
    name = re.sub(r"[^\w+]|texas|8 or better", "", name.lower())
    name = re.sub("^omaha([56])(?:cards?)?", r"\1cardomaha", re.sub("hilow?$|hl$", "8", name)).removesuffix(
        "hi"
    )
    return re.sub("^(?:sevencardsstud|7stud|7card(?=8))", "7cardstud", _SPELLINGS.get(name, name))


@lru_cache(maxsize=64)
def read_game(name: str, hole: int = 0) -> GameSpec:
    """However it is spelled, such as "Omaha Hi-Lo" or "OmahaHL". `hole` is the size of a dealt hand."""
    name = f"{hole} card {name}" if name.startswith("Omaha") and hole in (5, 6) else name
    alike = (spec for known, spec in GAMES.items() if _spelling(known) == _spelling(name))
    if not (spec := GAMES.get(name.lower()) or next(alike, None)):
        raise Unreadable(f"pulje does not play {name[:40]!r}", code="unknown-game")
    return spec


def read_betting(name: str | None, spec: GameSpec) -> str:
    """By default the game's usual one."""
    usual = "limit" if spec.is_stud else "pot-limit" if spec.two_from_hole else "no-limit"
    return BETTINGS.get((name or "").lower(), usual)


def decimal_chips(number: str, places: int) -> int:
    """Of digits with perhaps a decimal point. It may raise `NeedsDecimals`, which `read_text` handles."""
    whole, _, decimals = number.partition(".")
    if len(number) > 40 or not (whole + decimals).isdecimal():
        raise Unreadable(f"{short_repr(number)} is not an amount")
    if len(decimals := decimals.rstrip("0")) > places:
        raise NeedsDecimals(len(decimals))
    if (chips := int("0" + whole + decimals.ljust(places, "0"))) > MAX_AMOUNT:
        raise Unreadable(f"an amount is more than {MAX_AMOUNT:,} chips or cents")
    return chips


@lru_cache(maxsize=4096)
def read_amount(text: str, places: int) -> int:
    """Chips, from such as "$1,234.50", "1 234,50 €" or "1.500". Three digits after a mark are thousands."""
    if chips := plain_chips(text, places):
        return chips
    if not (found := _LOCAL_AMOUNT(text)) or (found["mark"] and found["mark"] == found["point"]):
        raise Unreadable(f"{short_repr(text)} is not an amount")
    whole, mark, decimals = found.group("whole", "mark", "decimals")
    return decimal_chips(f"{whole.replace(mark, '') if mark else whole}.{decimals or ''}", places)


@lru_cache(maxsize=256)
def seat_number(value: object) -> int:
    if not ((text := str(value).removesuffix(".0")).isdecimal() and len(text) <= 2):
        raise Unreadable(f"{short_repr(value)} is not a seat's number")
    return int(text)


def level_in(text: str) -> int | None:
    if not (found := text and _LEVEL(text)):
        return None
    values = [_ROMAN[letter] for letter in (found[2] or "").upper()]
    taken = sum(value for value, later in pairwise(values) if value < later)
    return int(found[1]) if found[1] else sum(values) - 2 * taken


class SiteReader:
    """Reads one hand. A site's subclass has a `read` that tells `self.hand` what the text says."""

    NAMES: ClassVar[str]  # a pattern for what its headers have before " Hand #"
    cards = staticmethod(read_cards)

    def __init__(self, places: int = 0) -> None:
        self.hand = HandBuilder(places)
        self.stray: int | None = None  # the line where a hand without a header follows this one

    def read(self, text: str, first_line: int) -> None:
        """Raises `Unreadable` for anything that may move chips and is not understood."""
        raise NotImplementedError

    @classmethod
    def read_text(cls, text: str, first_line: int, places: int = 0) -> "SiteReader":
        """It starts again with smaller chips if an amount needs them."""
        try:
            (reader := cls(places)).read(text, first_line)
        except NeedsDecimals as error:
            if not places < (needed := max(2, error.args[0])) <= MAX_PLACES:
                raise Unreadable("an amount has too many decimals") from None
            return cls.read_text(text, first_line, needed)
        return reader

    def site_hand(self) -> "SiteHand":
        return SiteHand(self.hand)

    def chips(self, number: str) -> int:
        return read_amount(number, self.hand.places)

    def set_game(self, game: str, betting: str | None = None) -> None:
        spec = self.hand.spec = read_game(game)
        self.hand.betting = read_betting(betting, spec)

    def set_stakes(self, small: str, big: str, money: str) -> None:
        """The currency is that of the first sign in `money`, if any. A tournament has none."""
        hand = self.hand
        if not hand.tournament and (found := re.search("[$€£₮]", money)):
            hand.currency, hand.places = CURRENCIES[found[0]], max(hand.places, 2)
        hand.small, hand.big = self.chips(small), self.chips(big)

    def seated(self, name: str) -> SeatedPlayer:
        if (player := self.hand.players.get(name.strip())) is None:
            raise Unreadable(f"{short_repr(name)} has no seat")
        return player


@lru_cache(maxsize=1024)  # a file's hands mostly share their stakes
def _rules(game: str, hole: range, betting: str, runs: int, stakes: tuple[tuple[str, Any], ...]) -> Rules:
    spec = find_spec(game, hole[0] if hole != SPECS[game].hole else None)
    return rules_of((*_game_fields(spec, betting, runs).items(), *stakes))


def _game_fields(spec: GameSpec, betting: str, runs: int) -> dict[str, Any]:
    return variant_fields(spec, betting, runs) | ({"_pulje_runs": runs} if runs > 1 else {})


class SiteHand:
    """A builder's hand. PHH's fields take longer to make than all the rest, so they wait until asked for."""

    def __init__(self, builder: HandBuilder) -> None:
        self._builder = builder
        self._players, self._stakes, actions, stacks, result = assemble(builder)
        spec, names = builder.spec, [player.name for player in self._players]
        rules = _rules(spec.name, spec.hole, builder.betting, 1 + len(builder.reruns), self._stakes)
        is_tournament = bool(builder.tournament or (result.rake and level_in(builder.level) is not None))
        unknown = [stack == MAX_CHIPS for stack in stacks]
        self.hand = ParsedHand(rules, stacks, actions, unknown, result, names, is_tournament)

    def details(self) -> HandDetails:
        b = self._builder
        place = b.venue, b.number, b.table, b.currency, b.tournament, bool(b.tournament)
        hero = b.hero.name if b.hero is not None and b.hero in self._players else None
        return HandDetails(*place, *time_in(b.time), "", hero, b.anonymous)

    def fields(self) -> dict[str, Any]:
        builder, hand, details = self._builder, self.hand, self.details()
        number, seats = builder.number, [player.seat for player in self._players]
        described: dict[str, Any] = {
            "players": hand.players,
            "seats": None if any(player.is_unlisted for player in self._players) else seats,
            "seat_count": builder.seat_count or None,
            "venue": builder.venue,
            "table": builder.table,
            "hand": int(number) if number.isdecimal() and len(number) < 19 else number,
            "_tournament": builder.tournament,
            "level": level_in(builder.level),
            "currency": builder.currency,
            "_hero": details.hero,
            "_anonymous": builder.anonymous or None,
        }
        if time := details.time:
            described |= {"year": time.year, "month": time.month, "day": time.day, "time": time.time()}
            described["time_zone_abbreviation"] = details.zone
        return {
            **_game_fields(builder.spec, builder.betting, 1 + len(builder.reruns)),
            **{name: in_amounts(hand, value) for name, value in self._stakes},
            "starting_stacks": in_amounts(
                hand, [None if each == MAX_CHIPS else each for each in hand.with_aside(hand.stacks)]
            ),
            "actions": [hand.actions[i] for i in range(len(hand.actions))],
            **site_fields(hand),
            **{name: value for name, value in described.items() if value is not None},
        }
