"""PHH's variants and fields: which a hand needs, and what each may hold."""

import datetime
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from pulje._base.arguments import choice
from pulje._base.errors import PokerError, short_repr
from pulje._base.limits import MAX_CHIPS, MAX_RUNS, MAX_SEATS
from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT
from pulje._orders.specs import SPECS, GameSpec, find_spec
from pulje._play.engine.terms import BETTINGS
from pulje.history._amounts import UNKNOWN, places_of, without_float_error
from pulje.history._compiled import MAX_ACTIONS
from pulje.history._records import CONTRADICTIONS, Unreadable

STAKES = ("blinds_or_straddles", "bring_in", "small_bet", "big_bet", "min_bet")
RESULTS = ("finishing_stacks", "winnings")
# No other reader knows this code, so none misreads the hand. These fields say what was played.
OWN_VARIANT = "pulje"
GAME_FIELDS = ("_pulje_game", "_pulje_betting", "_pulje_hole_cards", "_pulje_trips_beat_straight")


def stakes_of(spec: GameSpec, betting: str) -> tuple[str, ...]:
    """The fields that the variant needs."""
    forced = "bring_in" if spec.is_stud else "blinds_or_straddles"
    return (forced, "small_bet", "big_bet") if betting == "limit" else (forced, "min_bet")


CODES = {
    ("holdem", "limit"): "FT",
    ("holdem", "no-limit"): "NT",
    ("short-deck", "no-limit"): "NS",
    ("omaha", "pot-limit"): "PO",
    ("omaha-hilo", "limit"): "FO/8",
    ("stud", "limit"): "F7S",
    ("stud-hilo", "limit"): "F7S/8",
    ("razz", "limit"): "FR",
    ("2-7-single-draw", "no-limit"): "N2L1D",
    ("2-7-triple-draw", "limit"): "F2L3D",
    ("badugi", "limit"): "FB",
}
VARIANTS = {code: (SPECS[game], betting) for (game, betting), code in CODES.items()}


def read_variant(fields: dict[str, Any]) -> tuple[GameSpec, str]:
    if (code := fields["variant"]) in VARIANTS:
        if not fields.keys().isdisjoint(GAME_FIELDS):
            fault = f'variant {code} names its own game; _pulje_game is for variant = "{OWN_VARIANT}"'
            raise Unreadable(fault, "variant")
        return VARIANTS[code]
    game, betting, hole_cards, trips = map(fields.get, GAME_FIELDS)
    if code != OWN_VARIANT:
        raise Unreadable(f"unknown variant {short_repr(code)}; PHH has {', '.join(VARIANTS)}", "variant")
    if game is None or betting is None:
        raise Unreadable(f"variant {OWN_VARIANT} needs _pulje_game and _pulje_betting", "variant")
    try:
        spec = find_spec(game, hole_cards, False if trips is None else trips)
        return spec, choice(betting, "betting", BETTINGS)
    except (PokerError, TypeError) as error:
        raise Unreadable(f"no table plays this variant: {error}", "variant") from None


def variant_fields(spec: GameSpec, betting: str, runs: int) -> dict[str, Any]:
    """PHH has no way to deal a second board."""
    hole_cards, trips = spec.options
    code = CODES.get((spec.name, betting))
    if code and hole_cards in (None, 4) and not trips and runs == 1:
        return {"variant": code}
    named = zip(GAME_FIELDS, (spec.name, betting, hole_cards, trips), strict=True)
    return {"variant": OWN_VARIANT} | {name: value for name, value in named if value}


MAX_DEPTH = 32  # of arrays and tables
MAX_DIGITS = 100  # in any number
MAX_RECORDED_PLACES = 30

# pulje's own fields for what a site states of a hand. This is a stored format: see docs/sites.md.
SITE_AMOUNTS = ("_pulje_chip", "_pulje_rake", "_pulje_pot", "_pulje_added", "_pulje_loss_cap")
SITE_LISTS = ("_pulje_pots", "_pulje_outside", "_pulje_payments")
SITE_MARKS = ("_pulje_cut_off", "_pulje_uneven_split", "_pulje_contradiction")
SITE_FIELDS = frozenset((*SITE_AMOUNTS, *SITE_LISTS, *SITE_MARKS))

_TEXT, _WHOLE, _FLAG = frozenset([str]), frozenset([int]), frozenset([bool])
_NUMBER, _LIST = frozenset([int, Decimal]), frozenset([list])
_OWN = {  # pulje's own fields, without their prefix
    _TEXT: "odd_chip game betting contradiction",
    _WHOLE: "format cap hole_cards",
    _NUMBER: "rake_percent rake_cap ante smallest_chip",
    _FLAG: "no_flop_no_drop cap_heads_up trim_antes trips_beat_straight muck bomb_pot open_pair",
}
_SINGLE = {
    **{f"_pulje_{name}": kinds for kinds, names in _OWN.items() for name in names.split()},
    **dict.fromkeys((*STAKES[1:], *SITE_AMOUNTS), _NUMBER),
    **dict.fromkeys(("ante_trimming_status", "_pulje_cut_off", "_pulje_uneven_split"), _FLAG),
    **dict.fromkeys(("actions", "_pulje_runs_chosen"), _LIST),
    "variant": _TEXT,
    "_pulje_runs": _TEXT | _WHOLE,
}
# The most that each seat's amount may be. Antes come in two kinds, and one seat can win every stack.
MOST_BY_SEAT = {
    **dict.fromkeys(("blinds_or_straddles", "starting_stacks"), MAX_CHIPS),
    "antes": 2 * MAX_CHIPS,
    **dict.fromkeys((*RESULTS, *SITE_LISTS), MAX_SEATS * MAX_CHIPS),
}
_MOST_BY_POT = {"_pulje_pots": MAX_SEATS, "_pulje_payments": MAX_ACTIONS}  # entries
AMOUNTS = {*MOST_BY_SEAT, *(name for name, kinds in _SINGLE.items() if kinds is _NUMBER)}
NEEDED = (*MOST_BY_SEAT, *_SINGLE)
_NOT_RULES = {"starting_stacks", "actions", "_pulje_format", "_pulje_runs_chosen", *RESULTS, *SITE_FIELDS}
RULE_FIELDS = frozenset(NEEDED) - _NOT_RULES
# The replay needs none of these, so they are checked only where pulje is asked to add them.
_DESCRIPTIVE_BY_SEAT = {"time_banks": _NUMBER, "seats": _WHOLE, "players": _TEXT}
_DESCRIPTIVE = {
    **_DESCRIPTIVE_BY_SEAT,
    **dict.fromkeys(("author", "event", "url", "venue", "address", "city", "region", "postal_code"), _TEXT),
    **dict.fromkeys(("country", "time_zone", "time_zone_abbreviation", "currency", "currency_symbol"), _TEXT),
    **dict.fromkeys(("day", "month", "year", "level", "seat_count"), _WHOLE),
    **dict.fromkeys(("hand", "table"), _TEXT | _WHOLE),
    "time_limit": _NUMBER,
    "time": frozenset([datetime.time]),
}
_TOML_NAMES: dict[type, str] = {
    str: "a string",
    int: "an integer",
    Decimal: "a decimal",
    bool: "true or false",
    list: "an array",
    dict: "a table",
    datetime.time: "a time",
    datetime.date: "a date",
    datetime.datetime: "a date and time",
}
_SIGNED = ("blinds_or_straddles", "_pulje_outside")  # a negative blind is a post
_TOO_LARGE = 10**MAX_DIGITS


def _wrong_type(name: str, kinds: frozenset[type], value: object, part: str = "") -> Unreadable:
    wanted = "a number" if kinds is _NUMBER else " or ".join(sorted(_TOML_NAMES[kind] for kind in kinds))
    return Unreadable(f"{part}{name} must be {wanted}, not {_TOML_NAMES.get(type(value), 'that')}", name)


def _check_amount(name: str, amount: Any, signed: bool = False) -> None:
    if type(amount) is Decimal:
        if amount.is_infinite() and amount == UNKNOWN and name.endswith("_stacks"):
            return
        if not amount.is_finite() or int(amount.as_tuple().exponent) < -MAX_RECORDED_PLACES:
            rule = f"a number with at most {MAX_RECORDED_PLACES} decimals"
            raise Unreadable(f"{name} has {short_repr(str(amount))}, which is not {rule}", name)
    most = MOST_BY_SEAT.get(name, MAX_CHIPS)
    if not (-most if signed else 0) <= amount <= most:
        fault = "negative" if amount < 0 and not signed else f"beyond {most:,}"
        raise Unreadable(f"{name} has an amount that is {fault}", name)


def check_size(name: str, value: object, depth: int = 0) -> None:
    """Of a value that is only kept."""
    if isinstance(value, list | dict):
        if depth == MAX_DEPTH:
            raise Unreadable(f"{short_repr(name)} is nested more than {MAX_DEPTH} deep", name)
        for item in value.values() if isinstance(value, dict) else value:
            check_size(name, item, depth + 1)
    elif (type(value) is int and abs(value) >= _TOO_LARGE) or (
        type(value) is Decimal and len(value.as_tuple().digits) > MAX_DIGITS
    ):
        raise Unreadable(f"{short_repr(name)} has a number of more than {MAX_DIGITS} digits", name)


def _types_by_seat(name: str, values: Any, seats: int, kinds: frozenset[type]) -> set[type]:
    if type(values) is not list:
        raise _wrong_type(name, _LIST, values)
    if len(values) != seats:
        raise Unreadable(f"{name} has {len(values)} entries, and starting_stacks has {seats}", name)
    found = set(map(type, values))
    if not found <= kinds:
        wrong = next(value for value in values if type(value) not in kinds)
        raise _wrong_type(name, kinds, wrong, "each entry of ")
    return found


def check_descriptive(fields: dict[str, Any], names: Iterable[str]) -> None:
    for name in names:
        if name in _DESCRIPTIVE_BY_SEAT:
            _types_by_seat(name, fields[name], len(fields["starting_stacks"]), _DESCRIPTIVE_BY_SEAT[name])
        elif name in _DESCRIPTIVE and type(fields[name]) not in _DESCRIPTIVE[name]:
            raise _wrong_type(name, _DESCRIPTIVE[name], fields[name])


def play_format(fields: dict[str, Any]) -> int:
    """The format that a `Play` was written in; 0 for any other hand."""
    if "_pulje_format" not in fields:  # the first had no number, and always had these two
        return FIRST_PLAY_FORMAT if "_pulje_odd_chip" in fields and "_pulje_rake_percent" in fields else 0
    number: int = fields["_pulje_format"]
    if not FIRST_PLAY_FORMAT <= number <= PLAY_FORMAT:
        fault = f"_pulje_format is {short_repr(number)}, and this release reads 1 to {PLAY_FORMAT}"
        raise Unreadable(f"{fault}; upgrade pulje", "_pulje_format")
    return number


def _missing(fields: dict[str, Any], name: str) -> Unreadable:
    near = [key for key in fields if _spelling(key) == _spelling(name)]
    hint = f"; {short_repr(near[0])} is not how PHH spells it" if near else ""
    return Unreadable(f"the field {name} is missing{hint}", name)


def _spelling(name: str) -> str:
    return name.lower().replace(" ", "_").replace("-", "_").rstrip("s") + "s"


def check_fields(fields: dict[str, Any]) -> tuple[tuple[str, ...], dict[str, Any]]:
    """Gives the names of the stakes, and the amounts that hold decimals, as they were meant."""
    if type(code := fields.get("variant")) is not str:
        raise _missing(fields, "variant") if code is None else _wrong_type("variant", _TEXT, code)
    if type(fields.get("_pulje_format")) is int:
        play_format(fields)  # a later format explains any game or field that is unknown here
    stakes = stakes_of(*read_variant(fields))
    for name in ("antes", *stakes, "starting_stacks", "actions"):
        if name not in fields:
            raise _missing(fields, name)
    if type(stacks := fields[name := "starting_stacks"]) is not list:
        raise _wrong_type(name, _LIST, stacks)
    if not 2 <= (seats := len(stacks)) <= MAX_SEATS:
        raise Unreadable(f"{name} must list 2 to {MAX_SEATS} players, got {seats}", name)
    decimal: dict[str, Any] = {}
    for name, value in fields.items():
        if name in MOST_BY_SEAT:
            is_by_pot = type(value) is list and 0 < len(value) <= _MOST_BY_POT.get(name, 0)
            if Decimal in _types_by_seat(name, value, len(value) if is_by_pot else seats, _NUMBER):
                value = decimal[name] = [a if type(a) is int else without_float_error(a) for a in value]
            if name in decimal or min(value) < 0 or max(value) > MAX_CHIPS:
                # By a site's text, a player can have paid more than the stack. That is a mismatch.
                signed = name in _SIGNED or (name == "finishing_stacks" and "_pulje_chip" in fields)
                for amount in value:
                    _check_amount(name, amount, signed)
        elif name not in _SINGLE:
            if name.startswith("_pulje_"):
                raise Unreadable(f"{short_repr(name)} is a rule that this release does not know", name)
            # A field that PHH does not name is kept, unless a result would then go unchecked.
            if name not in _DESCRIPTIVE and _spelling(name) in RESULTS:
                raise Unreadable(f"{short_repr(name)} is not how PHH spells {_spelling(name)}", name)
            if type(value) is not str and (type(value) is not list or set(map(type, value)) != _TEXT):
                check_size(name, value)
        elif type(value) not in _SINGLE[name]:
            raise _wrong_type(name, _SINGLE[name], value)
        elif name in AMOUNTS:
            if type(value) is Decimal:
                value = decimal[name] = without_float_error(value)
            _check_amount(name, value)
        elif type(value) is int:
            check_size(name, value)
    for name in STAKES:
        if name not in stakes and (value := fields.get(name)) and (type(value) is not list or any(value)):
            raise Unreadable(f"variant {code} has no {name}", name)
    if (name := "_pulje_runs_chosen") in fields:
        _types_by_seat(name, fields[name], seats, _WHOLE)
        if fields.get("_pulje_runs") != "ask" or not all(0 <= times <= MAX_RUNS for times in fields[name]):
            raise Unreadable(f'{name} needs _pulje_runs = "ask", and numbers from 0 to {MAX_RUNS}', name)
    if not SITE_FIELDS.isdisjoint(fields):
        _check_site_fields(fields)
    return stakes, decimal


def _check_site_fields(fields: dict[str, Any]) -> None:
    """That the fields go together. Their types are checked with all the others."""
    if (chip := fields.get("_pulje_chip", 1)) * 10 ** places_of(chip) != 1:
        raise Unreadable("_pulje_chip must be 1, 0.1, 0.01 and so on", "_pulje_chip")
    if "_pulje_rake_percent" in fields or "_pulje_format" in fields:
        name = min(SITE_FIELDS & fields.keys())
        raise Unreadable(f"{name} is for a site's hand, and not for one that a Play wrote", name)
    if (name := "_pulje_contradiction") in fields:
        who, _, what = fields[name].rpartition(" ")
        players = [f"p{seat + 1}" for seat in range(len(fields["starting_stacks"]))]
        if what not in CONTRADICTIONS or who not in ("", *players):
            raise Unreadable(f'{name} must be such as "board" or "p2 cards"', name)
