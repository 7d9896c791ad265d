"""A play as PHH's fields, and fields as TOML. What this writes is a stored format: see docs/histories.md."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from pulje._base.arguments import integer, is_integer
from pulje._base.errors import HistoryError, short_repr, type_name
from pulje._cards.card import NAMES
from pulje._play._compiled import Play, View
from pulje._play.results import Event
from pulje._play.rules import Rules
from pulje.history._amounts import UNKNOWN
from pulje.history._compiled import MAX_ACTIONS
from pulje.history._hand import ParsedHand
from pulje.history._phh.fields import MAX_DEPTH, SITE_MARKS, stakes_of, variant_fields
from pulje.history._phh.parsing import MAX_HAND

# Of the player's number, the amount and the cards.
_NOTATION = {
    "deal": "d dh p{0} {2}",
    "board": "d db {2}",
    "bring-in": "p{0} pb",
    **dict.fromkeys(("check", "call"), "p{0} cc"),
    **dict.fromkeys(("bet", "complete", "raise"), "p{0} cbr {1}"),
    "fold": "p{0} f",
    "discard": "p{0} sd {2}",
    "stand-pat": "p{0} sd",
    "show": "p{0} sm {2}",
    "muck": "p{0} sm",
}
_CARD_NAMES: dict[int | None, str] = {None: "??", **dict(enumerate(NAMES))}


def _house_rules(rules: Rules, has_own_antes: bool) -> dict[str, Any]:
    rake = rules.rake
    house = {
        "_pulje_odd_chip": rules.odd_chip,
        "_pulje_rake_percent": rake.percent if rake else 0,
        "_pulje_rake_cap": rake.cap if rake else None,
        "_pulje_no_flop_no_drop": rake.no_flop_no_drop if rake else None,
        "_pulje_cap": rules.cap if rules.bets else None,
        "_pulje_cap_heads_up": rules.cap_heads_up if rules.bets and rules.cap else None,
        "_pulje_ante": rules.ante if has_own_antes else None,
        "_pulje_trim_antes": rules.trim_antes if has_own_antes and rules.ante else None,
        "_pulje_muck": rules.muck or None,
        "_pulje_runs": None if rules.runs == 1 else rules.runs,
        "_pulje_bomb_pot": rules.bomb_pot or None,
        "_pulje_open_pair": rules.open_pair or None,
        "_pulje_smallest_chip": None if rules.chip == 1 else rules.chip,
    }
    return {name: value for name, value in house.items() if value is not None}


def _stakes(rules: Rules, seats: int) -> dict[str, Any]:
    forced = rules._forced(seats)
    turn = -1 if seats == 2 else 1  # heads-up, PHH lists the button's forced bets first
    blinds = [blind - post for blind, post in zip(forced.blinds, forced.posts, strict=True)][::turn]
    stakes = (rules.bring_in if rules._spec.is_stud else blinds, *(rules.bets or [rules._smallest_bet]))
    return {
        "ante_trimming_status": rules.trim_antes and not any(forced.antes),  # PHH trims only equal antes
        "antes": [rules.ante + own for own in forced.antes][::turn],
        **dict(zip(stakes_of(rules._spec, rules.betting), stakes, strict=True)),
    }


def _shown_in_turn(log: Sequence[Event]) -> list[Event]:
    """PHH cannot take a muck back, so a hand that was turned up later is shown in its place."""
    shows = {event.seat: event for event in log if event.kind == "show"}
    late = {event.seat for event in log if event.kind == "muck"} & shows.keys()
    return [
        shows[event.seat] if event.kind == "muck" and event.seat in late else event
        for event in log
        if event.kind != "show" or event.seat not in late
    ]


def fields_of(play: Play | View) -> dict[str, Any]:
    view = play if isinstance(play, View) else play.copy()  # another thread may be acting
    rules, seats = view.rules, len(view.starting_stacks)
    log = view.log if isinstance(view, View) else view._events()
    house = _house_rules(rules, any(rules._forced(seats).antes))
    name = _CARD_NAMES.__getitem__
    actions = [
        _NOTATION[e.kind].format((e.seat or 0) + 1, e.amount, e.cards and "".join(map(name, e.cards)))
        for e in (_shown_in_turn(log) if rules.muck else log)
        if e.kind in _NOTATION
    ]
    if len(actions) > MAX_ACTIONS:
        raise HistoryError(f"actions has more than {MAX_ACTIONS:,} entries")
    if rules.runs == "ask" and (chosen := {event.seat: event.amount for event in log if event.kind == "run"}):
        house["_pulje_runs_chosen"] = [chosen.get(seat, 0) for seat in range(seats)]
    return {
        **variant_fields(rules._spec, rules.betting, 1 if rules.runs == 1 else len(view.boards)),
        **_stakes(rules, seats),
        "starting_stacks": list(view.starting_stacks),
        "actions": actions,
        **({"finishing_stacks": list(view.stacks)} if view.done else {}),
        "_pulje_format": view._format,
        **house,
    }


def site_fields(hand: ParsedHand) -> dict[str, Any]:
    """What a site states of the result."""
    result = hand.result
    chips: dict[str, Any] = {
        "finishing_stacks": result.stacks,
        "winnings": result.winnings,
        "_pulje_chip": 1,
        "_pulje_rake": None if result.cut_off else result.rake,
        "_pulje_pot": result.pot,
        "_pulje_pots": result.pots or None,
        "_pulje_payments": result.payments or None,
        "_pulje_added": result.added or None,
        "_pulje_outside": result.outside or None,
        "_pulje_loss_cap": max(hand.stacks) if result.aside else None,
    }
    seat, what = result.contradiction or (None, "")
    marks = (result.cut_off, result.uneven, what if seat is None else f"p{seat + 1} {what}")
    amounts = {name: in_amounts(hand, value) for name, value in chips.items() if value is not None}
    return amounts | {name: mark for name, mark in zip(SITE_MARKS, marks, strict=True) if mark}


def in_amounts(hand: ParsedHand, value: Any) -> Any:
    """A field in chips as PHH has it."""
    if type(value) is bool:
        return value
    if type(value) is int:
        return hand.amount(value)
    return [UNKNOWN if amount is None else amount for amount in hand.amounts(value)]


class TomlCopier:
    """Copies a caller's values as those that reading TOML gives."""

    def __init__(self) -> None:
        self._room = MAX_HAND  # so that a list that holds another many times over cannot grow without end

    def text(self, text: object, name: str) -> str:
        if not isinstance(text, str):
            raise TypeError(f"a field's name must be a string, not {type_name(text)}")
        try:
            return str.encode(text).decode()
        except UnicodeError:
            raise HistoryError(f"{short_repr(name)} holds a lone surrogate, which TOML cannot") from None

    def value(self, value: Any, name: str, depth: int = 0) -> Any:
        self._room -= 1 + (len(value) if isinstance(value, str) else 0)
        if self._room < 0:
            raise HistoryError(f"the hand is longer than {MAX_HAND:,} characters")
        if depth > MAX_DEPTH + 1:
            raise HistoryError(f"{short_repr(name)} is nested more than {MAX_DEPTH} deep")
        if isinstance(value, str):
            return self.text(value, name)
        if isinstance(value, Mapping):
            return {self.text(k, name): self.value(v, name or k, depth + 1) for k, v in list(value.items())}
        if isinstance(value, list | tuple):
            return [self.value(item, name, depth + 1) for item in tuple(value)]
        if isinstance(value, float | Decimal):  # a float means the decimal that it prints as
            number = Decimal(str(value))
            return Decimal("nan") if number.is_nan() else number
        if type(value) in (bool, date) or (type(value) is time and value.tzinfo is None):
            return value
        if type(value) is datetime and not (value.utcoffset() or timedelta()) % timedelta(minutes=1):
            return value
        if is_integer(value):
            return integer(value, name)
        raise TypeError(f"{short_repr(name)} holds {type_name(value)}, which TOML has no type for")


def _is_plain(text: str) -> bool:
    """Whether it needs nothing but quotes. The library takes far longer to find that out."""
    return text.isprintable() and '"' not in text and "\\" not in text


def _key(key: str) -> str:
    is_bare = (key.isascii() and key.isidentifier()) or re.fullmatch(r"[\w-]+", key, re.A)
    return key if is_bare else _value(key)


def _value(value: object) -> str:
    """On one line. Left to itself, the library gives each number of an array a line of its own."""
    if isinstance(value, int):
        return str(value).lower()
    if isinstance(value, str) and _is_plain(value):
        return f'"{value}"'
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_key(key)} = {_value(item)}' for key, item in value.items())}}}"
    from tomli_w import dumps

    # TOML allows some control characters as they are, and a terminal could obey them.
    toml = dumps({"v": value})[4:-1]
    return toml if toml.isprintable() else "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in toml)


def toml_text(fields: dict[str, Any], name: str | None = None) -> str:
    lines = [] if name is None else [f"[{_key(name)}]"]
    for key, value in fields.items():
        if key == "actions" and value:
            quoted = [f'"{action}"' for action in value] if _is_plain("".join(value)) else map(_value, value)
            lines += ["actions = [", "  " + ",\n  ".join(quoted) + ",", "]"]
        else:
            lines.append(f"{_key(key)} = {_value(value)}")
    text = "\n".join(lines) + "\n"
    if len(text) >= MAX_HAND:
        raise HistoryError(f"the hand is longer than {MAX_HAND:,} characters")
    return text
