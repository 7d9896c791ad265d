"""pulje's own fields for what a site states of a hand. This is a stored format: see docs/sites.md."""

from itertools import accumulate
from typing import Any

from pulje.history._amounts import UNKNOWN, from_chips, places_of
from pulje.history._faults import Unreadable
from pulje.history._hand import CONTRADICTIONS, Hand
from pulje.history._stated import Stated

AMOUNTS = ("_pulje_chip", "_pulje_rake", "_pulje_pot", "_pulje_added", "_pulje_loss_cap")
LISTS = ("_pulje_pots", "_pulje_outside", "_pulje_payments")
MARKS = ("_pulje_cut_off", "_pulje_uneven_split", "_pulje_contradiction")
FIELDS = frozenset((*AMOUNTS, *LISTS, *MARKS))
RESULTS = ("finishing_stacks", "winnings")


def stated_fields(hand: Hand) -> dict[str, Any]:
    stated = hand.stated
    assert stated is not None
    chips: dict[str, Any] = {
        "finishing_stacks": stated.stacks,
        "winnings": stated.winnings,
        "_pulje_chip": 1,
        "_pulje_rake": None if stated.cut_off else stated.rake,
        "_pulje_pot": stated.pot,
        "_pulje_pots": stated.pots or None,
        "_pulje_payments": stated.payments or None,
        "_pulje_added": stated.added or None,
        "_pulje_outside": stated.outside or None,
        "_pulje_loss_cap": max(hand.stacks) if any(stated.aside) else None,
    }
    places, marks = hand.places, (stated.cut_off, stated.uneven, stated.contradiction)
    return {
        name: from_chips(value, places)
        if type(value) is int
        else [from_chips(each, places) for each in value]
        for name, value in chips.items()
        if value is not None
    } | {name: mark for name, mark in zip(MARKS, marks, strict=True) if mark}


def check_stated(fields: dict[str, Any]) -> None:
    """That the fields go together. Their types are checked with all the others."""
    chip = fields.get("_pulje_chip", 1)
    if chip * 10 ** places_of(chip) != 1:
        raise Unreadable("_pulje_chip must be 1, 0.1, 0.01 and so on", "_pulje_chip")
    if "_pulje_rake_percent" in fields or "_pulje_format" in fields:
        name = min(FIELDS & fields.keys())
        raise Unreadable(f"{name} is for a site's hand, and not for one that a Play wrote", name)
    if UNKNOWN in fields["starting_stacks"] or UNKNOWN in fields.get("finishing_stacks", ()):
        raise Unreadable("a hand whose rake is stated has no unknown stack", "starting_stacks")
    if not fields.get("_pulje_loss_cap", 1):
        raise Unreadable("_pulje_loss_cap must be more than 0", "_pulje_loss_cap")
    if (name := "_pulje_contradiction") in fields:
        who, _, what = fields[name].rpartition(" ")
        players = [f"p{seat + 1}" for seat in range(len(fields["starting_stacks"]))]
        if what not in CONTRADICTIONS or who not in ("", *players):
            raise Unreadable(f'{name} must be such as "board" or "p2 cards"', name)


def read_stated(fields: dict[str, Any]) -> tuple[Stated, list[int]]:
    """Of fields in chips. Also gives the stacks that are in play."""
    chips, stacks = fields.get, fields["starting_stacks"]
    cap = chips("_pulje_loss_cap", max(stacks))
    in_play = [min(stack, cap) for stack in stacks]
    stated = Stated(
        chips("_pulje_rake", 0),
        chips("_pulje_pot", None),
        tuple(chips("_pulje_pots", ())),
        chips("_pulje_added", 0),
        tuple(chips("_pulje_outside", ())),
        () if in_play == stacks else tuple([a - b for a, b in zip(stacks, in_play, strict=True)]),
        chips("finishing_stacks", None),
        chips("winnings", None),
        chips("_pulje_cut_off", False),
        chips("_pulje_uneven_split", False),
        chips("_pulje_contradiction", ""),
        tuple(chips("_pulje_payments", ())),
    )
    if stated.payments and not {0, *accumulate(stated.payments)} >= {*accumulate(stated.winnings or [-1])}:
        raise Unreadable("_pulje_payments must add up to each player's winnings in turn", "_pulje_payments")
    return stated, in_play
