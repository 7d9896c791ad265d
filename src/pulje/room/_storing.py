"""A table as JSON. This is a stored format: see docs/room.md."""

import json
import re
import zlib
from typing import Any

from pulje._base.arguments import bounded, choice, flag
from pulje._base.errors import OptionError, error_context, type_name
from pulje._base.limits import MAX_SEATS
from pulje._play._compiled import Play
from pulje._play.dicts import DICT_FORMAT, fields
from pulje.room._blinds import Blinds, has_blinds
from pulje.room._felt import Felt
from pulje.room._players import DEBTS, FOLDED_IN_TURN, Player, new_name
from pulje.room._seeds import KEY_BYTES

_FELT = ("seats", "key", "plays", "turn", "button", "blinds", "play", "lineup")
_PLAYER = ("name", "aside", "status", "owes", "posts", "entering")
_MOST_TURNS, _MOST_WON = 2**63, 10**36


def _checksum(stored: dict[str, Any]) -> str:
    text = json.dumps({name: stored[name] for name in stored if name != "checksum"}, sort_keys=True)
    return f"{zlib.crc32(text.encode()):08x}"


def sealed(content: dict[str, Any]) -> dict[str, Any]:
    """With the format number, and a checksum: no other check can tell that a stack has lost a digit."""
    stored = {"format": DICT_FORMAT, **content}
    return stored | {"checksum": _checksum(stored)}


def check_seal(stored: Any) -> None:
    """Last, since the other checks can say what is wrong."""
    require(stored["checksum"] == _checksum(stored), "it has changed since to_dict gave it")


def require(holds: object, fault: str) -> None:
    if not holds:
        raise OptionError(fault)


def stored_list(items: object, name: str, most: int) -> list[Any]:
    if not isinstance(items, list):
        raise TypeError(f"{name} must be a list, not {type_name(items)}")
    require(len(items) <= most, f"{name} has more than {most:,} entries")
    return items


def felt_to_dict(felt: Felt) -> dict[str, Any]:
    return {
        "seats": [{name: getattr(p, name) for name in _PLAYER} if p else None for p in felt.seats],
        "key": felt.key.hex(),
        "plays": felt.plays,
        "turn": felt.turn,
        "button": felt.button,
        "blinds": felt.blinds._asdict() if felt.blinds else None,
        "play": felt.play.to_dict() if felt.play else None,
        "lineup": [
            {"name": p.name, "seat": p.seat, "left": felt.seats[p.seat] is not p} for p in felt.lineup
        ],
    }


def _read_player(stored: object, seat: int, statuses: tuple[str, ...]) -> Player:
    with error_context(f"seat {seat}"):
        name, aside, status, owes, posts, entering = fields(stored, _PLAYER)
        return Player(
            new_name(name),
            seat,
            bounded(aside, "aside", 0, _MOST_WON),
            choice(status, "status", statuses),
            choice(owes, "owes", DEBTS),
            flag(posts, "posts"),
            flag(entering, "entering"),
        )


def _read_lineup(stored: object, seats: list[Player | None]) -> list[Player]:
    lineup = []
    for position, entry in enumerate(stored_list(stored, "lineup", len(seats))):
        with error_context(f"lineup[{position}]"):
            name, seat, left = fields(entry, ("name", "seat", "left"))
            player = Player(new_name(name), bounded(seat, "seat", 0, len(seats) - 1), 0)
            if not flag(left, "left"):
                sitting = seats[player.seat]
                require(sitting and sitting.name == name, "that player is not in that seat")
                player = sitting or player
        player.position = position
        lineup.append(player)
    return lineup


def _check_play(felt: Felt, play: Play) -> None:
    """That this table could have dealt it."""
    lineup, button = felt.lineup, -1 if play.rules._spec.is_stud else felt.button
    require(len(lineup) == len(play.stacks), "the lineup is not the play's")
    require(button is not None, "the play has no button")
    order = [(player.seat - (button or 0) - 1) % len(felt.seats) for player in lineup]
    require(order == sorted(set(order)), "the lineup does not go clockwise from the button")
    if has_blinds(play.rules):
        blinds, seats = felt.blinds, [player.seat for player in lineup]
        require(blinds and blinds.button == button, "the blinds are not the play's")
        posting = seats[::-1] if len(seats) == 2 else seats
        if blinds:
            require(posting[posting[0] == blinds.small] == blinds.big, "the big blind is not the play's")
        require(all(p.entering == (p.position is None) for p in felt.seated()), "a player has no way in")
    if play.actor is not None:
        require(lineup[play.actor].status not in FOLDED_IN_TURN, "the actor is away")
        live = [lineup[position] for position in play.live]
        require(all(felt.seats[player.seat] is player for player in live), "a player has left with a hand")


def _read_blinds(stored: object, last_seat: int) -> Blinds:
    blinds = Blinds(
        *[bounded(seat, "a blind's seat", 0, last_seat) for seat in fields(stored, Blinds._fields)]
    )
    require(blinds.big not in blinds[:2], "the big blind shares its seat")
    return blinds


def felt_from_dict(stored: object, statuses: tuple[str, ...]) -> Felt:
    players, key, plays, turn, button, blinds, play, lineup = fields(stored, _FELT)
    seats = [
        None if player is None else _read_player(player, seat, statuses)
        for seat, player in enumerate(stored_list(players, "seats", MAX_SEATS))
    ]
    names = [player.name for player in seats if player]
    require(len(set(names)) == len(names), "two players have one name")
    digits = 2 * KEY_BYTES
    require(
        type(key) is str and re.fullmatch(f"[0-9a-f]{{{digits}}}", key), f"key must be {digits} hex digits"
    )
    felt = Felt(
        seats,
        bytes.fromhex(key),
        bounded(plays, "plays", 0, _MOST_TURNS),
        bounded(turn, "turn", 0, _MOST_TURNS),
        None if button is None else bounded(button, "button", 0, len(seats) - 1),
        None if blinds is None else _read_blinds(blinds, len(seats) - 1),
        None if play is None else Play.from_dict(play),
        _read_lineup(lineup, seats),
    )
    if felt.play:
        require(0 < felt.plays <= felt.turn, "the count of plays is wrong")
        _check_play(felt, felt.play)
        felt.log_size = felt.play._log_size
    else:
        require(
            not (felt.plays or felt.turn or felt.lineup or blinds) and button is None, "the play is missing"
        )
    return felt
