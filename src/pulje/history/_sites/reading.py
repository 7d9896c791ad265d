"""From a site's text to a `Hand`, and to the PHH fields that give the same hand."""

from functools import lru_cache
from typing import Any

from pulje._base.errors import PokerError
from pulje._orders.specs import SPECS, GameSpec, find_spec
from pulje._play.rules import Rules
from pulje.history._amounts import from_chips
from pulje.history._compiled import Transcript, actions_of, dealt_in, money_of, read_actions, stakes_of
from pulje.history._faults import Unreadable
from pulje.history._hand import About, Hand
from pulje.history._phh.reading import rules_of
from pulje.history._phh.stated import stated_fields
from pulje.history._phh.variants import variant_fields
from pulje.history._sites.header import level_in, time_in
from pulje.history._sites.passage import Passage
from pulje.history._sites.phrases import Finer
from pulje.history._sites.splitting import MAX_PASSAGE, SITES

NO_HEADER = "here are the lines of a hand that has lost its header, or is another site's"
_NO_AMOUNTS = ("ante_trimming_status", "_pulje_trim_antes")


def transcribe(passage: Passage) -> tuple[Transcript, int | None]:
    """Also gives the line where a hand without a header follows, if one does."""
    if passage.name is None:
        raise Unreadable(NO_HEADER)
    if len(passage.text) > MAX_PASSAGE:
        raise Unreadable(f"the hand is longer than {MAX_PASSAGE:,} characters")
    site = SITES[passage.site]
    try:
        return (reader := site()).read(passage.text, passage.line), reader.stray
    except Finer:
        return (reader := site(places=2)).read(passage.text, passage.line), reader.stray


@lru_cache(maxsize=1024)  # a file's hands mostly share their stakes
def _rules(game: str, hole: range, betting: str, runs: int, stakes: tuple[tuple[str, Any], ...]) -> Rules:
    spec = find_spec(game, hole[0] if hole != SPECS[game].hole else None)
    try:
        return rules_of((*_game_fields(spec, betting, runs).items(), *stakes))
    except PokerError as error:
        raise Unreadable(f"no table can play these stakes: {error}") from None


def _game_fields(spec: GameSpec, betting: str, runs: int) -> dict[str, Any]:
    return variant_fields(spec, betting, runs) | ({"_pulje_runs": runs} if runs > 1 else {})


class SiteHand:
    """The fields take longer to make than all the rest, and so wait until they are asked for."""

    def __init__(self, text: Transcript) -> None:
        if not text.begun:
            raise Unreadable("no line says that the cards were dealt")
        players = dealt_in(text)
        self._text, self._players, self._stakes = text, players, stakes_of(text, players)
        rules = _rules(text.spec.name, text.spec.hole, text.betting, 1 + len(text.reruns), self._stakes)
        actions = read_actions(actions_of(text, players), len(players))
        actions.refine(text.places)
        (stacks, stated), names = money_of(text, players), [player.name for player in players]
        known = [False] * len(players)
        self.hand = Hand(rules, stacks, actions, known, None, None, names, text.places > 0, False, 0, stated)

    def about(self) -> About:
        text, seats = self._text, [player.seat for player in self._players]
        when, _ = time_in(text.time)
        return About(text.venue, text.number, text.table, text.currency, text.tournament, when, seats)

    def fields(self) -> dict[str, Any]:
        text, hand, about = self._text, self.hand, self.about()

        def amounts(chips: Any) -> Any:
            return from_chips(chips, text.places) if type(chips) is int else list(map(amounts, chips))

        described: dict[str, Any] = {
            "players": hand.players,
            "seats": about.seats,
            "seat_count": text.seat_count or None,
            "venue": text.venue,
            "table": text.table,
            "hand": int(text.number) if text.number.isdecimal() and len(text.number) < 19 else text.number,
            "_tournament": text.tournament,
            "level": level_in(text.level),
            "currency": text.currency,
        }
        if time := about.time:
            described |= {"year": time.year, "month": time.month, "day": time.day, "time": time.time()}
            described["time_zone_abbreviation"] = time_in(text.time)[1]
        return {
            **_game_fields(text.spec, text.betting, 1 + len(text.reruns)),
            **{name: value if name in _NO_AMOUNTS else amounts(value) for name, value in self._stakes},
            "starting_stacks": amounts([player.stack for player in self._players]),
            "actions": list(hand.actions.texts),
            **stated_fields(hand),
            **{name: value for name, value in described.items() if value is not None},
        }
