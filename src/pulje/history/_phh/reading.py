"""From PHH's fields to a `Hand`."""

from datetime import date, datetime, time
from functools import lru_cache
from typing import Any

from pulje._base.errors import PokerError
from pulje._base.limits import MAX_CHIPS
from pulje._play.rules import Rake, Rules
from pulje.history._amounts import MAX_PLACES, UNKNOWN, Amount, amount_text, from_chips, places_of, to_chips
from pulje.history._compiled import read_actions
from pulje.history._faults import Unreadable
from pulje.history._hand import About, Hand
from pulje.history._phh import stated
from pulje.history._phh.fields import MOST_BY_SEAT, check_fields, play_format, runs_chosen
from pulje.history._phh.variants import GAME_FIELDS, STAKES, read_variant

_HOUSE_AMOUNTS = ("_pulje_rake_cap", "_pulje_ante")
_HOUSE = (
    *("_pulje_odd_chip", "_pulje_cap", "_pulje_cap_heads_up", "_pulje_trim_antes"),
    *("_pulje_rake_percent", "_pulje_no_flop_no_drop", *_HOUSE_AMOUNTS),
    *("_pulje_muck", "_pulje_runs", "_pulje_bomb_pot", "_pulje_open_pair"),
)
_RULE_FIELDS = frozenset(("variant", *GAME_FIELDS, "antes", *STAKES, "ante_trimming_status", *_HOUSE))


@lru_cache(maxsize=256)  # a file's hands mostly share their stakes
def rules_of(values: tuple[tuple[str, Any], ...]) -> Rules:
    stated = dict(values)
    spec, betting, _, other_stakes = read_variant(stated["variant"], *map(stated.get, GAME_FIELDS))
    given = {name: value for name, value in values if name not in other_stakes}
    turn = -1 if len(given["antes"]) == 2 else 1  # heads-up, PHH lists the button's forced bets first
    antes, blinds = given["antes"][::turn], given.get("blinds_or_straddles", ())[::turn]
    ante = given.get("_pulje_ante", min(*antes, MAX_CHIPS))
    if ante > min(antes):
        raise Unreadable("_pulje_ante is more than a player's entry in antes", "_pulje_ante")
    if given.get("_pulje_bomb_pot") and any(blinds):
        raise Unreadable("a bomb pot has no blinds", "blinds_or_straddles")
    rake = None
    if "_pulje_rake_percent" in given:
        rake = Rake(
            percent=given["_pulje_rake_percent"],
            cap=given.get("_pulje_rake_cap"),
            no_flop_no_drop=given.get("_pulje_no_flop_no_drop", False),
        )
    if len(antes) > (most := spec.most_seats):
        raise Unreadable(
            f"the deck serves {most} players of {spec.name}, got {len(antes)}", "starting_stacks"
        )
    return Rules(
        game=spec,  # type: ignore[arg-type]
        betting=betting,
        blinds=(),
        ante=ante,
        seat_antes=[each - ante for each in antes],
        seat_blinds=[max(0, blind) for blind in blinds],
        seat_posts=[max(0, -blind) for blind in blinds],
        bring_in=given.get("bring_in", 0),
        bets=(given["small_bet"], given["big_bet"]) if betting == "limit" else None,
        min_bet=given.get("min_bet"),
        cap=given.get("_pulje_cap"),
        cap_heads_up=given.get("_pulje_cap_heads_up", True),
        trim_antes=given.get("_pulje_trim_antes", given.get("ante_trimming_status", False)),
        rake=rake,
        odd_chip=given.get("_pulje_odd_chip", "left-of-button"),
        muck=given.get("_pulje_muck", False),
        runs=given.get("_pulje_runs", 1),
        bomb_pot=given.get("_pulje_bomb_pot", False),
        open_pair=given.get("_pulje_open_pair", False),
    )


def _listed(value: Any) -> list[Amount]:
    return value if type(value) is list else [value]


def _places(fields: dict[str, Any], name: str) -> int:
    places = max([places_of(amount) for amount in _listed(fields[name]) if amount != UNKNOWN], default=0)
    if places > MAX_PLACES:
        raise Unreadable(f"{name} has an amount with more than {MAX_PLACES} decimals", name)
    return places


def _scaled(fields: dict[str, Any], name: str, places: int) -> int | list[int]:
    chips = [MAX_CHIPS if amount == UNKNOWN else to_chips(amount, places) for amount in _listed(fields[name])]
    if max(map(abs, chips), default=0) > (most := MOST_BY_SEAT.get(name, MAX_CHIPS)):
        chip = amount_text(from_chips(1, places))
        raise Unreadable(f"{name} has an amount of more than {most:,} chips of {chip}", name)
    return chips if type(fields[name]) is list else chips[0]


def _text(value: object) -> str | None:
    return str(value) if type(value) in (str, int) else None


def read_about(fields: dict[str, Any]) -> About:
    """No replay needs these fields, so one of the wrong type counts as missing."""
    get, seats = fields.get, fields.get("seats")
    try:
        when = datetime.combine(date(fields["year"], fields["month"], fields["day"]), get("time", time()))
    except (KeyError, TypeError, ValueError, OverflowError):
        when = None
    if type(seats) is not list or [*map(type, seats)] != [int] * len(fields["starting_stacks"]):
        seats = None
    texts = (
        get("venue"),
        get("hand"),
        get("table"),
        get("currency") or get("currency_symbol"),
        get("_tournament"),
    )
    venue, number, table, currency, tournament = map(_text, texts)
    return About(venue, number, table, currency, tournament, when, seats)


def read_hand(fields: dict[str, Any]) -> Hand:
    variant, decimal = check_fields(fields)
    fields = chips = fields | decimal if decimal else fields
    stacks = fields["starting_stacks"]
    actions, unknown = read_actions(fields["actions"], len(stacks)), [False] * len(stacks)
    for seat, times in enumerate(runs_chosen(fields) if "_pulje_runs_chosen" in fields else ()):
        actions.choose_runs(seat, times)
    is_stated = not stated.FIELDS.isdisjoint(fields)
    if is_stated:
        stated.check_stated(fields)
    if decimal or actions.places:
        more = (*stated.AMOUNTS, *stated.LISTS, *stated.RESULTS) if is_stated else ()
        names = [
            name
            for name in ("antes", *variant.stakes, "starting_stacks", *_HOUSE_AMOUNTS, *more)
            if name in fields
        ]
        actions.refine(max([actions.places, *(_places(fields, name) for name in names if name in decimal)]))
        unknown = [stack == UNKNOWN for stack in stacks]
        chips = fields | {name: _scaled(fields, name, actions.places) for name in names}
    if not all(chips["starting_stacks"]):
        raise Unreadable("starting_stacks has a stack of 0", "starting_stacks")
    for name in variant.stakes[1:]:
        if not chips[name]:
            raise Unreadable(f"{name} must be more than 0", name)
    values = [
        (name, tuple(value) if type(value) is list else value)
        for name, value in chips.items()
        if name in _RULE_FIELDS
    ]
    try:
        rules = rules_of(tuple(values))
    except PokerError as error:
        raise Unreadable(f"no table can play these stakes: {error}") from None
    players = fields.get("players")
    site, stacks = stated.read_stated(chips) if is_stated else (None, chips["starting_stacks"])
    return Hand(
        rules,
        stacks,
        actions,
        unknown,
        fields.get("finishing_stacks"),
        fields.get("winnings"),
        players if type(players) is list and len(players) == len(stacks) else None,
        actions.places > 0 or not fields.keys().isdisjoint(("currency", "currency_symbol", "venue")),
        "_pulje_odd_chip" in fields,
        play_format(fields),
        site,
        bool(fields.get("level") or fields.get("_tournament")),
    )
