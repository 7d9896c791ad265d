"""Tables and their players as JSON. This is a stored format: see docs/room.md."""

import json
import zlib
from copy import deepcopy
from typing import Any

from pulje._play._compiled import Play
from pulje.room._blinds import Blinds, Hand, Player
from pulje.room._events import EventLog
from pulje.room._seating import Room, Seating

_PLAYER = ("name", "aside", "status", "owes", "posts", "entering")


def with_checksum(stored: dict[str, Any]) -> dict[str, Any]:
    """It shows any damage, so loading checks no field. Each `Play` and `Rules` checks itself."""
    text = json.dumps({name: stored[name] for name in stored if name != "checksum"}, sort_keys=True)
    return {**stored, "checksum": f"{zlib.crc32(text.encode()):08x}"}


def _seating_to_dict(seating: Seating) -> dict[str, Any]:
    return {
        "seats": [{name: getattr(p, name) for name in _PLAYER} if p else None for p in seating.seats],
        "key": seating.key.hex(),
        "plays": seating.plays,
        "turn": seating.turn,
        "button": seating.button,
        "blinds": seating.blinds._asdict() if seating.blinds else None,
        "play": seating.play.to_dict() if seating.play else None,
        "lineup": [
            {"name": p.name, "seat": p.seat, "left": seating.seats[p.seat] is not p} for p in seating.lineup
        ],
        "level": seating.hand and seating.hand.level,
        "events": seating.log.to_list(),
    }


def _hand_json(hand: Hand | None, room: Room) -> object:
    """A table's latest hand is stored with the table, and here as that table's number."""
    if hand is None or hand is room.tables[hand.table].hand:
        return hand and hand.table
    return [hand.play.to_dict(), [[p.name, p.seat] for p in hand.lineup], hand.table, hand.number, hand.level]


def room_to_dict(room: Room) -> dict[str, Any]:
    players = [[p.name, deepcopy(p.stays), p.left, _hand_json(p.hand, room)] for p in room.players.values()]
    tables = list(map(_seating_to_dict, room.tables.values()))
    return {"tables": tables, "players": players, "events": room.log.to_list()}


def _add_table(room: Room, stored: dict[str, Any]) -> Seating:
    seats = [p and Player(seat=seat, **p) for seat, p in enumerate(stored["seats"])]
    seating = room.open_table(0, bytes.fromhex(stored["key"]))
    seating.seats, seating.log = seats, EventLog(room.log, stored["events"])
    seating.plays, seating.turn, seating.button = stored["plays"], stored["turn"], stored["button"]
    seating.blinds = stored["blinds"] and Blinds(**stored["blinds"])
    for position, p in enumerate(stored["lineup"]):
        seating.lineup.append(Player(p["name"], p["seat"], 0) if p["left"] else seats[p["seat"]])
        seating.lineup[-1].position = position
    if stored["play"]:
        seating.play = play = Play.from_dict(stored["play"])
        seating.hand = Hand(play, seating.lineup, seating.number, seating.plays, stored["level"])
        seating.log_size = play._log_size
        seating.catch_up()  # which finds the actor
    room.log.turn = max(room.log.turn, seating.turn)
    return seating


def _add_player(room: Room, name: str, stays: list[list[int]], left: int, hand: Any) -> None:
    if isinstance(hand, list):
        play, lineup, *place = hand
        hand = Hand(Play.from_dict(play), [Player(each, seat, 0) for each, seat in lineup], *place)
    elif hand is not None:
        hand = room.tables[hand].hand
    seating, position = room.tables[stays[-1][0]], hand and hand.position_of(name)
    room.players[name] = player = Player(name, 0, 0, position=position) if left else seating.player(name)
    player.table, player.stays, player.hand, player.left = seating.number, deepcopy(stays), hand, left


def read_room(room: Room, stored: dict[str, Any]) -> None:
    """Fills an empty room. Format 1 has one table and no events, so a client starts from a view."""
    if stored["format"] == 1:
        seating = _add_table(room, {**stored["table"], "level": None, "events": [[1, "[]"]]})
        for name, p in {player.name: player for player in seating.lineup + seating.seated()}.items():
            _add_player(room, name, [[1, 0]], int(p not in seating.seats), None if p.position is None else 1)
        return
    room.log = EventLog(None, stored["room"]["events"])
    for table in stored["room"]["tables"]:
        _add_table(room, table)
    for player in stored["room"]["players"]:
        _add_player(room, *player)
