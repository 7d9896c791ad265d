"""A play as a dict, for the core and the reference alike. This is a stored format: see docs/play.md.

Like a pickle, it says how the play came about, so that loading checks it all by the rules.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from pulje._base.arguments import bounded_list, flag
from pulje._base.errors import OptionError, error_context, short_repr, type_name
from pulje._base.limits import MAX_SEATS
from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT
from pulje._cards.card import DECK
from pulje._cards.reading import read_cards
from pulje._play.dicts import DICT_FORMAT, card_names, fields, loading, stored_fields
from pulje._play.results import Event
from pulje._play.rules import Rules

AnyPlay = TypeVar("AnyPlay")
_ORIGIN = ("rules", "starting_stacks", "seed", "deck", "hole", "board", "dealt", "actions", "main_pot_pays")
_DERIVED = ("actor", "stacks", "holes")  # these follow from the rest, and so show up damage to it


class Origin(NamedTuple):
    """The state in a play's pickle."""

    play_format: int
    seed: int
    deck: Any
    hole: Any
    board: Any
    # "c" to check or call, "f" to fold, a raise's total, the discards, ("run", times) or ("show", seat).
    decisions: list[Any]
    dealt: list[list[int]] | None = None  # cards that the shuffle did not choose: ten seats', and the board's


def action_of(decision: Any) -> list[Any]:
    """A pickle's decision as a dict has it: the name of a `Play`'s method, and its argument."""
    match decision:
        case "c" | "f":
            return ["fold" if decision == "f" else "check_or_call"]
        case list():
            return ["discard", card_names(read_cards(decision))]
        case ("run" | "show", _):
            return list(decision)
        case _ if type(decision) is int:
            return ["raise_to", decision]
    raise OptionError("this pickled Play is damaged")


def _decision(action: Any) -> Any:
    match action:
        case ["check_or_call" | "fold" as name]:
            return name[0]
        case ["raise_to", total] if type(total) is int:
            return total
        case ["discard", cards]:
            return read_cards(cards)
        case ["run" | "show" as name, number] if type(number) is int:
            return name, number
    raise OptionError(f"unknown action {short_repr(action)}")


def _derived(play: Any) -> list[Any]:
    return [play.actor, list(play.stacks), [card_names(hole) for hole in play.holes]]


def dict_of(play: Any, origin: Origin) -> dict[str, Any]:
    """Of a play that no other thread has."""
    values = [
        play.rules.to_dict(),
        list(play.starting_stacks),
        f"{origin.seed:064x}",  # JavaScript would round a number
        card_names(origin.deck) if origin.deck else None,
        [hand and card_names(hand) for hand in origin.hole] if any(origin.hole or ()) else None,
        card_names(origin.board) if origin.board else None,
        list(map(card_names, origin.dealt)) if origin.dealt else None,
        list(map(action_of, origin.decisions)),
        origin.play_format == FIRST_PLAY_FORMAT,
        *_derived(play),
    ]
    return {"format": DICT_FORMAT} | dict(zip(_ORIGIN + _DERIVED, values, strict=True))


def _rows(dealt: object) -> list[list[int]]:
    """A card can come twice in a row, after a reshuffle."""
    with error_context("dealt"):
        rows = [bounded_list(row, "a row", 52) for row in bounded_list(dealt, "it", MAX_SEATS + 1)]
        return [[number for card in row for number in read_cards([card])] for row in rows]


def events_from(log: object) -> tuple[Event, ...]:
    """The log in a view's dict."""
    if type(log) is not list:
        raise OptionError(f"log must be a list, not {type_name(log)}")
    events = []
    for number, event in enumerate(log):
        with error_context(f"log[{number}]"):
            kind, street, seat, amount, names = fields(event, ("kind", "street", "seat", "amount", "cards"))
            listed = bounded_list(names, "cards", 52)
            cards = tuple(None if name is None else DECK[read_cards([name])[0]] for name in listed)
            events.append(Event(kind=kind, street=street, seat=seat, amount=amount, cards=cards))
    return tuple(events)


def play_from(stored: object, restore: Callable[[Rules, Any, Origin], AnyPlay]) -> AnyPlay:
    with loading("Play"):
        values = stored_fields(stored, _ORIGIN + _DERIVED)
        rules, stacks, seed, deck, hole, board, dealt, actions, main_pot_pays, *derived = values
        if type(seed) is not str or not re.fullmatch("[0-9a-f]{64}", seed):
            raise OptionError("seed must be a string of 64 hexadecimal digits")
        if type(actions) is not list:
            raise OptionError(f"actions must be a list, not {type_name(actions)}")
        play_format = FIRST_PLAY_FORMAT if flag(main_pot_pays, "main_pot_pays") else PLAY_FORMAT
        decisions, rows = list(map(_decision, actions)), None if dealt is None else _rows(dealt)
        origin = Origin(play_format, int(seed, 16), deck, hole, board, decisions, rows)
        play = restore(Rules.from_dict(rules), stacks, origin)
        for name, stored_value, found in zip(_DERIVED, derived, _derived(play), strict=True):
            if stored_value != found:
                raise OptionError(f"its cards and actions do not lead to its {name}")
        return play
