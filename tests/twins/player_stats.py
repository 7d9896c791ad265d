"""The statistics of one history as the manual defines them, each from the list of all its decisions."""

from itertools import pairwise
from typing import NamedTuple

import pulje
from pulje import reference


class Decision(NamedTuple):
    street: int
    seat: int
    kind: str  # "fold", "check", "call" or "raise", which includes a bet
    may_raise: bool


def decisions(hand):
    """Also the last step, and for each street the seats that had chips at its first decision."""
    steps, streets = list(hand.steps()), [street.name for street in hand._hand.rules._spec.streets]
    found, with_chips = [], {}
    for before, step in pairwise(steps):
        who, verb, *_ = [*(step.action or "").partition("#")[0].split(), "", ""]
        if verb not in ("f", "cc", "cbr") or not who.startswith("p"):
            continue
        seat = int(who[1:]) - 1
        aside = hand._hand.amounts(hand._hand.result.aside or [0] * len(step.stacks))
        has_chips = [
            not out and stack != kept
            for out, stack, kept in zip(before.folded, before.stacks, aside, strict=True)
        ]
        is_turn = before.actor is not None and has_chips[seat]
        if is_turn or (verb != "cc" and has_chips[seat]):
            street = streets.index(before.street) if is_turn else found[-1].street if found else 0
            kind = {"f": "fold", "cbr": "raise"}.get(verb, "call" if before.to_call else "check")
            found.append(Decision(street, seat, kind, kind == "raise" or before.min_raise_to is not None))
            with_chips.setdefault(street, [each for each, has in enumerate(has_chips) if has])
    return found, steps[-1], with_chips


def raisers(some):
    return [each.seat for each in some if each.kind == "raise"]


def preflop_chances(turn, earlier, positions, has_blinds):
    """Whether each is a chance. Without blinds, the first bet is a player's and is no raise."""
    raises = raisers(earlier)[0 if has_blinds else 1 :]
    live = [each for each in earlier if each.kind != "fold"]
    is_first = turn.seat not in [each.seat for each in earlier]
    stole = [each.kind for each in live] == ["raise"] and positions[live[0].seat] in ("CO", "BTN", "SB")
    first_in = is_first and not live and turn.may_raise
    return {
        "rfi": first_in,
        "steal": has_blinds and first_in and positions[turn.seat] in ("CO", "BTN", "SB"),
        "fold_to_steal": has_blinds and is_first and stole and positions[turn.seat] in ("SB", "BB"),
        "three_bet": len(raises) == 1 and turn.may_raise,
        "squeeze": len(raises) == 1 and turn.may_raise and live[-1].kind == "call",
        "fold_to_three_bet": len(raises) == 2 and raises[0] == turn.seat,
        "four_bet": len(raises) == 2 and turn.may_raise,
    }


def postflop_chances(turn, earlier):
    preflop, flop, now = ([each for each in earlier if each.street == n] for n in (0, 1, turn.street))
    leader = raisers(preflop)[-1:]
    own = [each.kind for each in now if each.seat == turn.seat]
    found = {"check_raise": own[-1:] == ["check"] and turn.may_raise}
    if leader and (turn.street == 1 or (turn.street == 2 and raisers(flop) == leader)):
        name = "cbet" if turn.street == 1 else "turn_cbet"
        found[name] = [turn.seat] == leader and not raisers(now) and turn.may_raise
        found[f"fold_to_{name}"] = raisers(now) == leader
    return found


NAMES = "rfi steal fold_to_steal three_bet squeeze fold_to_three_bet four_bet cbet fold_to_cbet turn_cbet"
NAMES += " fold_to_turn_cbet check_raise"


def rows(hand, positions):
    (turns, end, with_chips), rules = decisions(hand), hand._hand.rules
    has_blinds = any((*rules.seat_blinds, *rules.seat_posts))
    found = [{key: False for name in NAMES.split() for key in (name, f"could_{name}")} for _ in positions]
    for place, turn in enumerate(turns):
        if turn.street:
            chances = postflop_chances(turn, turns[:place])
        else:
            chances = preflop_chances(turn, turns[:place], positions, has_blinds)
        for name in filter(chances.get, chances):
            found[turn.seat][f"could_{name}"] = True
            found[turn.seat][name] |= turn.kind == ("fold" if name.startswith("fold") else "raise")
    first = next((each.seat for each in turns if each.street == 1), None)
    last = None if first is None else max(with_chips[1], key=lambda seat: (seat - first) % len(positions))
    raises = raisers(each for each in turns if not each.street)[0 if has_blinds else 1 :]
    for seat, row in enumerate(found):
        kinds = [each.kind for each in turns if each.street and each.seat == seat]
        row |= {
            "aggressive": kinds.count("raise"),
            "calls": kinds.count("call"),
            "folds": kinds.count("fold"),
        }
        row |= {"raises_preflop": len(raises), "in_position": seat == last, "made_flop": ""}
        row["board"] = "".join("??" if card is None else str(card) for card in end.boards[0])
        row["hero"] = hand.get("players", [None] * 10)[seat] == hand.get("_hero", "")
        hole, flop = end.holes[seat], end.boards[0][:3]
        stayed = not any(each.seat == seat and each.kind == "fold" and not each.street for each in turns)
        if rules.game == pulje.game("holdem") and stayed and len(flop) == 3 and None not in (*hole, *flop):
            row["made_flop"] = reference.made(hole, flop).name.lower().replace("_", " ")
    return found
