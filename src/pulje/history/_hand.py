"""A hand's fields, as the rules and the chips that the table takes."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from pulje._errors import PokerError
from pulje._play.rules import MAX_CHIPS, Rake, Rules
from pulje._specs import SPECS
from pulje.history._actions import Retelling, Script
from pulje.history._amounts import MAX_PLACES, UNKNOWN, Amount, amount_text, from_chips, places_of, to_chips
from pulje.history._faults import Unreadable
from pulje.history._fields import MOST_BY_SEAT, STAKES_OF, VARIANTS, check_fields, play_format

_HOUSE_AMOUNTS = ("_pulje_rake_cap", "_pulje_ante")
_HOUSE = (
    *("_pulje_odd_chip", "_pulje_cap", "_pulje_cap_heads_up", "_pulje_trim_antes"),
    *("_pulje_rake_percent", "_pulje_no_flop_no_drop", *_HOUSE_AMOUNTS),
)
_RULE_FIELDS = {
    variant: ("variant", "antes", *stakes, "ante_trimming_status", *_HOUSE)
    for variant, stakes in STAKES_OF.items()
}
_AMOUNT_FIELDS = {
    variant: ("antes", *stakes, "starting_stacks", *_HOUSE_AMOUNTS) for variant, stakes in STAKES_OF.items()
}


@lru_cache(maxsize=256)  # a file's hands mostly share their stakes
def _rules(values: tuple[Any, ...]) -> Rules:
    given = {
        name: value for name, value in zip(_RULE_FIELDS[values[0]], values, strict=True) if value is not None
    }
    game, betting = VARIANTS[values[0]]
    turn = -1 if len(given["antes"]) == 2 else 1  # heads-up, PHH lists the button's forced bets first
    antes, blinds = given["antes"][::turn], given.get("blinds_or_straddles", ())[::turn]
    ante = given.get("_pulje_ante", min(*antes, MAX_CHIPS))
    if ante > min(antes):
        raise Unreadable("_pulje_ante is more than a player's entry in antes", "_pulje_ante")
    rake = None
    if "_pulje_rake_percent" in given:
        rake = Rake(
            percent=given["_pulje_rake_percent"],
            cap=given.get("_pulje_rake_cap"),
            no_flop_no_drop=given.get("_pulje_no_flop_no_drop", False),
        )
    if len(antes) > (most := SPECS[game].most_seats):
        raise Unreadable(f"the deck serves {most} players of {game}, got {len(antes)}", "starting_stacks")
    return Rules(
        game=game,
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
    if max(map(abs, chips)) > (most := MOST_BY_SEAT.get(name, MAX_CHIPS)):
        chip = amount_text(from_chips(1, places))
        raise Unreadable(f"{name} has an amount of more than {most:,} chips of {chip}", name)
    return chips if type(fields[name]) is list else chips[0]


class Hand:
    """A chip is one unit in the last decimal that a stake, a stack or a bet needs."""

    __slots__ = (
        "fields",
        "finishing_stacks",
        "format",
        "places",
        "rules",
        "script",
        "stacks",
        "unknown",
        "winnings",
    )

    def __init__(self, fields: dict[str, Any]) -> None:
        decimal = check_fields(fields)
        variant, stacks = fields["variant"], fields["starting_stacks"]
        self.fields, self.script = fields, Script(fields["actions"], len(stacks))
        self.format, fields = play_format(fields), fields | decimal if decimal else fields
        self.finishing_stacks, self.winnings = fields.get("finishing_stacks"), fields.get("winnings")
        self.places, self.unknown = self.script.places, [False] * len(stacks)
        if decimal or self.places:
            names = [name for name in _AMOUNT_FIELDS[variant] if name in fields]
            self.places = max([self.places, *(_places(fields, name) for name in names if name in decimal)])
            self.unknown = [stack == UNKNOWN for stack in stacks]
            fields = fields | {name: _scaled(fields, name, self.places) for name in names}
        self.stacks: list[int] = fields["starting_stacks"]
        if not all(self.stacks):
            raise Unreadable("starting_stacks has a stack of 0", "starting_stacks")
        for name in STAKES_OF[variant][1:]:
            if not fields[name]:
                raise Unreadable(f"{name} must be more than 0", name)
        values = [
            tuple(value) if type(value) is list else value for value in map(fields.get, _RULE_FIELDS[variant])
        ]
        try:
            self.rules = _rules(tuple(values))
        except PokerError as error:
            raise Unreadable(f"no table can play these stakes: {error}") from None

    def sit_down(self) -> Retelling:
        return Retelling(self.rules, self.stacks, self.script, self.places, self.format)

    def amount(self, chips: int) -> Amount:
        return from_chips(chips, self.places) if self.places else chips

    def open_amount(self, chips: int | None) -> Amount | None:
        """None for a bound that only an unknown stack sets."""
        return None if chips is None or (any(self.unknown) and chips > MAX_CHIPS // 2) else self.amount(chips)

    def stack_amounts(self, stacks: tuple[int, ...]) -> tuple[Amount | None, ...]:
        if not self.places and not any(self.unknown):
            return stacks
        return tuple(
            None if unknown else self.amount(s) for s, unknown in zip(stacks, self.unknown, strict=True)
        )
