"""From PHH's fields to a `ParsedHand`."""

from datetime import date, datetime, time
from functools import lru_cache
from itertools import accumulate
from typing import Any

from pulje._base.errors import PokerError
from pulje._base.limits import MAX_CHIPS
from pulje._play.rules import Rake, Rules
from pulje.history._amounts import MAX_PLACES, UNKNOWN, Amount, amount_text, from_chips, places_of, to_chips
from pulje.history._compiled import read_actions
from pulje.history._hand import ParsedHand
from pulje.history._phh import fields as phh
from pulje.history._records import HandDetails, RecordedResult, Unreadable

_SETTINGS = ("cap", "cap_heads_up", "trim_antes", "odd_chip", "muck", "runs", "bomb_pot", "open_pair")


@lru_cache(maxsize=256)  # a file's hands mostly share their stakes
def rules_of(values: tuple[tuple[str, Any], ...]) -> Rules:
    spec, betting = phh.read_variant(dict(values))
    other_stakes = {*phh.STAKES} - {*phh.stakes_of(spec, betting)}
    given = {name: value for name, value in values if name not in other_stakes}
    turn = -1 if len(given["antes"]) == 2 else 1  # heads-up, PHH lists the button's forced bets first
    antes, blinds = given["antes"][::turn], given.get("blinds_or_straddles", ())[::turn]
    ante = given.get("_pulje_ante", min(*antes, MAX_CHIPS))
    if ante > min(antes):
        raise Unreadable("_pulje_ante is more than a player's entry in antes", "_pulje_ante")
    if given.get("_pulje_bomb_pot") and any(blinds):
        raise Unreadable("a bomb pot has no blinds", "blinds_or_straddles")
    if len(antes) > (most := spec.most_seats):
        fault = f"the deck serves {most} players of {spec.name}, got {len(antes)}"
        raise Unreadable(fault, "starting_stacks")
    percent, cap, drop = map(given.get, ("_pulje_rake_percent", "_pulje_rake_cap", "_pulje_no_flop_no_drop"))
    trim_antes = given.get("ante_trimming_status", False)
    settings = {"cap": None, "cap_heads_up": True, "odd_chip": "left-of-button", "trim_antes": trim_antes}
    settings |= {name: given[field] for name in _SETTINGS if (field := f"_pulje_{name}") in given}
    try:
        return Rules(
            game=spec,  # type: ignore[arg-type]
            betting=betting,  # type: ignore[arg-type]
            blinds=(),
            ante=ante,
            seat_antes=[each - ante for each in antes],
            seat_blinds=[max(0, blind) for blind in blinds],
            seat_posts=[max(0, -blind) for blind in blinds],
            bring_in=given.get("bring_in", 0),
            bets=(given["small_bet"], given["big_bet"]) if betting == "limit" else None,
            min_bet=given.get("min_bet"),
            rake=None if percent is None else Rake(percent=percent, cap=cap, no_flop_no_drop=bool(drop)),
            chip=given.get("_pulje_smallest_chip", 1),
            **settings,
        )
    except PokerError as error:
        raise Unreadable(f"no table can play these stakes: {error}") from None


def _listed(value: Any) -> list[Amount]:
    return value if type(value) is list else [value]


def _scaled(fields: dict[str, Any], name: str, places: int) -> Any:
    chips = [MAX_CHIPS if amount == UNKNOWN else to_chips(amount, places) for amount in _listed(fields[name])]
    if max([max(each, -each) for each in chips], default=0) > (most := phh.MOST_BY_SEAT.get(name, MAX_CHIPS)):
        chip = amount_text(from_chips(1, places))
        raise Unreadable(f"{name} has an amount of more than {most:,} chips of {chip}", name)
    return chips if type(fields[name]) is list else chips[0]


def _text(value: object) -> str | None:
    return str(value) if type(value) in (str, int) else None


def read_details(fields: dict[str, Any]) -> HandDetails:
    """No replay needs these fields, so one of the wrong type counts as missing."""
    get = fields.get
    try:
        clock = time.fromisoformat(given) if type(given := get("time", time())) is str else given
        when = datetime.combine(date(fields["year"], fields["month"], fields["day"]), clock)
    except (KeyError, TypeError, ValueError, OverflowError):
        when = None
    venue, number, table, tournament = map(_text, map(get, ("venue", "hand", "table", "_tournament")))
    currency = _text(get("currency") or get("currency_symbol"))
    is_chips = bool(tournament) or "level" in fields  # any currency is then that of the buy-in
    zone = [str(get(name, "")) * ("time" in fields) for name in ("time_zone_abbreviation", "time_zone")]
    if when and when.tzinfo:  # a string may have an offset of its own
        when, zone = when.replace(tzinfo=None), [f"{when:%z}", ""]
    place = venue, number, table, currency, tournament, is_chips
    return HandDetails(*place, when, zone[0], zone[1], _text(get("_hero")), get("_anonymous") is True)


def _result(fields: dict[str, Any], unknown: list[bool], places: int, has_decimals: bool) -> RecordedResult:
    """Winnings of all zeros say nothing, nor do stacks if none is known both before and after."""
    stacks, winnings = fields.get("finishing_stacks"), fields.get("winnings", ())
    if places or has_decimals:
        winnings = [to_chips(amount, places) for amount in winnings]
        stacks = [None if stack == UNKNOWN else to_chips(stack, places) for stack in stacks or ()]
        if all(stack is None or hidden for stack, hidden in zip(stacks, unknown, strict=False)):
            stacks = None
    return RecordedResult(stacks, winnings if any(winnings) else None)


def _site_result(fields: dict[str, Any]) -> tuple[list[int], RecordedResult]:
    """Of fields in chips. Also returns the stacks that are in play."""
    get, stacks = fields.get, fields["starting_stacks"]
    in_play = [min(stack, get("_pulje_loss_cap", stack)) for stack in stacks]
    who, _, what = get("_pulje_contradiction", "").rpartition(" ")
    payments = tuple(get("_pulje_payments", ()))
    if payments and not {0, *accumulate(payments)} >= {*accumulate(get("winnings") or [-1])}:
        raise Unreadable("_pulje_payments must add up to each player's winnings in turn", "_pulje_payments")
    return in_play, RecordedResult(
        stacks=[None if stack == MAX_CHIPS else stack for stack in get("finishing_stacks", ())] or None,
        winnings=get("winnings"),
        rake=get("_pulje_rake", 0),
        pot=get("_pulje_pot"),
        pots=tuple(get("_pulje_pots", ())),
        added=get("_pulje_added", 0),
        outside=tuple(get("_pulje_outside", ())),
        aside=() if in_play == stacks else tuple([a - b for a, b in zip(stacks, in_play, strict=True)]),
        payments=payments,
        uneven=get("_pulje_uneven_split", False),
        contradiction=(int(who[1:]) - 1 if who else None, what) if what else None,
        cut_off=get("_pulje_cut_off", False),
    )


def read_hand(fields: dict[str, Any]) -> ParsedHand:
    stakes, decimal = phh.check_fields(fields)
    fields = chips = fields | decimal if decimal else fields
    stacks = fields["starting_stacks"]
    actions, unknown = read_actions(fields["actions"], len(stacks)), [False] * len(stacks)
    for seat, times in enumerate(fields.get("_pulje_runs_chosen", ())):
        actions.choose_runs(seat, times)
    is_stated = not phh.SITE_FIELDS.isdisjoint(fields)
    if decimal or actions.places:
        not_chips = ("_pulje_rake_percent", *(() if is_stated else phh.RESULTS))
        names = [name for name in fields if name in phh.AMOUNTS and name not in not_chips]
        for name in filter(decimal.__contains__, names):
            places = [places_of(amount) for amount in _listed(fields[name]) if amount != UNKNOWN]
            if (finest := max([actions.places, *places])) > MAX_PLACES:
                raise Unreadable(f"{name} has an amount with more than {MAX_PLACES} decimals", name)
            actions.refine(finest)
        unknown = [stack == UNKNOWN for stack in stacks]
        chips = fields | {name: _scaled(fields, name, actions.places) for name in names}
    if not all(chips["starting_stacks"]):
        raise Unreadable("starting_stacks has a stack of 0", "starting_stacks")
    for name in (*stakes[1:], "_pulje_loss_cap"):
        if chips.get(name) == 0:
            raise Unreadable(f"{name} must be more than 0", name)
    values = [(k, tuple(v) if type(v) is list else v) for k, v in chips.items() if k in phh.RULE_FIELDS]
    rules, players = rules_of(tuple(values)), fields.get("players")
    if is_stated:
        stacks, result = _site_result(chips)
    else:
        stacks, result = chips["starting_stacks"], _result(fields, unknown, actions.places, bool(decimal))
    if rules.chip > 1 and any(stack % rules.chip for stack in stacks):
        raise Unreadable("starting_stacks must be multiples of _pulje_smallest_chip", "starting_stacks")
    return ParsedHand(
        rules,
        stacks,
        actions,
        unknown,
        result,
        players if type(players) is list and len(players) == len(stacks) else None,
        "level" in fields or bool(fields.get("_tournament")),
        actions.places > 0 or not fields.keys().isdisjoint(("currency", "currency_symbol", "venue")),
        "_pulje_odd_chip" in fields,
        phh.play_format(fields),
    )
