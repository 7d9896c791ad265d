"""GGPoker."""

import re
from functools import lru_cache

from pulje.history._faults import Unreadable
from pulje.history._sites.header import Title, parts_of, title_of
from pulje.history._sites.phrases import BETTINGS, GAMES, read_game
from pulje.history._sites.reader import Reader

_TITLE = re.compile(
    r"\s*(?:Tournament #(\w+),)?(.*?)(- Level ?[0-9]+)? ?\(([^()]*(?:\([^()]*\))?)\)"
).fullmatch
_NAMES = "|".join(map(re.escape, sorted(GAMES, key=len, reverse=True)))
# A tournament's name is free text, so the game is what ends the title.
_GAME = re.compile(rf"(?:^| )({_NAMES})(?: ((?:No |Pot |Fixed )?Limit))?$", re.I | re.A).search


@lru_cache(maxsize=512)  # a table's hands share all of the header but the number and the time
def _title(title: str, places: int) -> Title:
    if not (found := _TITLE(title.replace("\xa0", " "))):
        raise Unreadable("the header names no game and stakes that pulje knows")
    tournament, name, level, stakes = found.groups()
    if name.rstrip().endswith("(NL postflop)"):
        raise Unreadable("pulje does not play pot-limit before the flop and no-limit after it")
    game = _GAME(name.strip())
    spec = read_game(game[1] if game else name.strip()[-40:])
    usual = "pot-limit" if spec.two_from_hole else "no-limit"
    betting = BETTINGS[game[2].lower()] if game and game[2] else usual
    return title_of("GGPoker", tournament, spec, betting, level or "", stakes, places)


class GGPoker(Reader):
    NAMES = "GGPoker|Poker"

    def read_header(self, line: str) -> None:
        _, self.hand.number, title, self.hand.time = parts_of(line)
        self.hand.entitle(_title(title, self.hand.places))
        self.hand.uneven = True
