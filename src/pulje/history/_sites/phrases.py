"""Amounts, cards and games, as the sites write them."""

import re

from pulje._orders.specs import GameSpec, find_spec
from pulje.history._faults import Unreadable

MAX_AMOUNT = 10**12  # in chips, so that no hand has enough lines to overflow a sum
CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR", "Rs.": "INR", "¥": "CNY", "￥": "CNY"}
SYMBOL = r"(?:[$€£₹¥￥]|Rs\.)"
NUMBER = r"[0-9]{1,13}(?:(?:,[0-9]{2,3}){0,3}[,\xa0][0-9]{3})?(?:\.[0-9]{1,2})?(?![0-9]|[.,][0-9])"
AMOUNT = rf"(?:{SYMBOL}\s?)?({NUMBER})"  # the group is for `to_chips`
CARDS = r"\[([^\[\]]*)\]"
RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
# Of anyone, seated or not. None of it moves a chip of this hand.
NOISE = re.compile(
    r" said, \"| (?:joins|leaves) the table| (?:is|has) (?:dis|re)?connected| has (?:timed out|returned)"
    r"| (?:is sitting|sits) out| was removed from the table| seconds (?:left )?to | will be allowed to play"
    r"| (?:sits down|stands up)$"
    r"| finished the tournament| wins (?:the tournament|an entry|a .*[Tt]icket)| re-buys | takes the add-on"
    r"| for (?:eliminating|splitting the elimination)|: Table deposit | time bank|^\*+ ?# ?[0-9]+ ?\*+$"
).search

_CARD = r"(?:[2-9TJQKA][cdhs]|\?\?)"
_PLAIN_CARDS = re.compile(rf"{_CARD}(?: {_CARD}){{0,6}}").fullmatch
_HIDDEN = {"xx": "??", "x": "??", "**": "??", "##": "??"}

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
BETTINGS = {"no limit": "no-limit", "pot limit": "pot-limit", "limit": "limit", "fixed limit": "limit"}


class Finer(Exception):
    """An amount has decimals, in a hand that was taken to be played for whole chips."""


def to_chips(number: str, places: int) -> int:
    """Of text that `NUMBER` has matched. `places` is 0 or 2."""
    whole, _, cents = number.replace(",", "").replace("\xa0", "").partition(".")
    if not places and cents.strip("0"):
        raise Finer
    chips = int(whole + cents.ljust(2, "0") if places else whole)
    if chips > MAX_AMOUNT:
        raise Unreadable(f"an amount is more than {MAX_AMOUNT:,} chips or cents")
    return chips


def read_cards(text: str) -> str:
    """From what stands between the brackets, to PHH's notation."""
    if not _PLAIN_CARDS(text):
        words = text.replace("10", "T").replace(",", " ").split()
        text = " ".join(_HIDDEN.get(word.lower(), word.capitalize()) for word in words)
        if text and not _PLAIN_CARDS(text):
            raise Unreadable("these are not a hand's cards")
    return text.replace(" ", "")


def read_game(name: str) -> GameSpec:
    if name.lower() not in GAMES:
        raise Unreadable(f"pulje does not play {name[:40]!r}")
    return GAMES[name.lower()]
