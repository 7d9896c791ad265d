"""Tables and their players as JSON. This is a stored format: see docs/room.md."""

import json
import re
import zlib
from copy import deepcopy
from typing import Any

from pulje._base.arguments import SEED_BITS, bounded, bounded_list, choice, flag
from pulje._base.errors import OptionError, error_context
from pulje._base.limits import MAX_SEATS
from pulje._play._compiled import Play
from pulje._play.dicts import fields
from pulje.room._blinds import DEBTS, FOLDED_IN_TURN, Blinds, Hand, Player, has_blinds
from pulje.room._events import EventLog, as_seen_by
from pulje.room._seating import Room, Seating, new_name

_SEATING = ("seats", "key", "plays", "turn", "button", "blinds", "play", "lineup")
_PLAYER = ("name", "aside", "status", "owes", "posts", "entering")
_KEY = re.compile("[0-9a-f]" * (SEED_BITS // 4))
MAX_COUNT, _MAX_WON = 2**63, 10**36


def with_checksum(stored: dict[str, Any]) -> dict[str, Any]:
    """No other check can tell that a stack has lost a digit."""
    text = json.dumps({name: stored[name] for name in stored if name != "checksum"}, sort_keys=True)
    return {**stored, "checksum": f"{zlib.crc32(text.encode()):08x}"}


def require(holds: object, fault: str) -> None:
    if not holds:
        raise OptionError(fault)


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


def _read_player(stored: object, seat: int, statuses: tuple[str, ...]) -> Player:
    with error_context(f"seat {seat}"):
        name, aside, status, owes, posts, entering = fields(stored, _PLAYER)
        return Player(
            new_name(name),
            seat,
            bounded(aside, "aside", 0, _MAX_WON),
            choice(status, "status", statuses),
            choice(owes, "owes", DEBTS),
            flag(posts, "posts"),
            flag(entering, "entering"),
        )


def _read_lineup(stored: object, seats: list[Player | None]) -> list[Player]:
    lineup = []
    for position, entry in enumerate(bounded_list(stored, "lineup", len(seats))):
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


def _check_play(seating: Seating, play: Play) -> None:
    """Checks that this table could have dealt it."""
    lineup, button = seating.lineup, -1 if play.rules._spec.is_stud else seating.button
    require(button is not None, "the play has no button")
    order = [(player.seat - (button or 0) - 1) % len(seating.seats) for player in lineup]
    require(order == sorted(set(order)), "the lineup does not go clockwise from the button")
    if has_blinds(play.rules):
        blinds, seats = seating.blinds, [player.seat for player in lineup]
        require(blinds and blinds.button == button, "the blinds are not the play's")
        posting = seats[::-1] if len(seats) == 2 else seats
        if blinds:
            require(posting[posting[0] == blinds.small] == blinds.big, "the big blind is not the play's")
        require(all(p.entering == (p.position is None) for p in seating.seated()), "a player has no way in")
    if play.actor is not None:
        require(lineup[play.actor].status not in FOLDED_IN_TURN, "the actor is away")
        live = [lineup[position] for position in play.live]
        require(all(seating.seats[player.seat] is player for player in live), "a player has left with a hand")


def _read_blinds(stored: object, last_seat: int) -> Blinds:
    seats = [bounded(seat, "a blind's seat", 0, last_seat) for seat in fields(stored, Blinds._fields)]
    blinds = Blinds(*seats)
    require(blinds.big not in blinds[:2], "the big blind shares its seat")
    return blinds


def _read_log(stored: Any, whole: EventLog | None) -> EventLog:
    """Every event is read once, so that damage shows now and not when a client asks."""
    numbers = [bounded(number, "an event's number", 0, MAX_COUNT) for number, _ in stored]
    require(numbers == sorted(set(numbers)), "the events are out of order")
    require(all(type(text) is str for _, text in stored), "an event is not text")
    log = EventLog(whole, stored)
    for event in log.between(log.entries[0][0], log.last):
        as_seen_by(None, event)
    return log


def _read_hand(play: Play, lineup: list[Player], table: int, number: object, level: object) -> Hand:
    names = {player.name for player in lineup}
    require(len(names) == len(lineup) == len(play.stacks), "the lineup is not the play's")
    level = None if level is None else bounded(level, "a play's level", 0, MAX_COUNT)
    return Hand(play, lineup, table, bounded(number, "a play's number", 1, MAX_COUNT), level)


def _add_table(room: Room, stored: list[Any], statuses: tuple[str, ...]) -> Seating:
    players, key, plays, turn, button, blinds, play, lineup, level, events = stored
    seats = [
        None if player is None else _read_player(player, seat, statuses)
        for seat, player in enumerate(bounded_list(players, "seats", MAX_SEATS))
    ]
    names = [player.name for player in seats if player]
    require(len(set(names)) == len(names), "two players have one name")
    require(type(key) is str and _KEY.fullmatch(key), f"key must be {SEED_BITS // 4} hex digits")
    seating = Seating(
        seats,
        bytes.fromhex(key),
        _read_log(events, room.log),
        len(room.tables) + 1,
        bounded(plays, "plays", 0, MAX_COUNT),
        bounded(turn, "turn", 0, MAX_COUNT),
        None if button is None else bounded(button, "button", 0, len(seats) - 1),
        None if blinds is None else _read_blinds(blinds, len(seats) - 1),
        None if play is None else Play.from_dict(play),
        _read_lineup(lineup, seats),
    )
    if seating.play:
        require(0 < seating.plays <= seating.turn, "the count of plays is wrong")
        seating.hand = _read_hand(seating.play, seating.lineup, seating.number, plays, level)
        _check_play(seating, seating.play)
        seating.log_size = seating.play._log_size
        seating.catch_up()  # which finds the actor
    else:  # a table that opens late counts on from the others
        has_dealt = (seating.plays or seating.turn) and seating.number == 1
        require(not (has_dealt or seating.lineup or blinds) and button is None, "the play is missing")
    room.tables[seating.number], room.log.turn = seating, max(room.log.turn, seating.turn)
    return seating


def _add_player(room: Room, name: str, stays: list[list[int]], left: int, hand: Any) -> None:
    if type(hand) is list:
        play, lineup, table, number, level = hand
        entries = [{"name": each, "seat": seat, "left": True} for each, seat in lineup]
        lineup = _read_lineup(entries, room.tables[table].seats)
        hand = _read_hand(Play.from_dict(play), lineup, room.tables[table].number, number, level)
    elif hand is not None:
        hand = room.tables[hand].hand
    stays = [[room.tables[table].number, bounded(n, "a stay", 0, room.log.count)] for table, n in stays]
    seating, position = room.tables[stays[-1][0]], hand and hand.position_of(name)
    player = Player(new_name(name), 0, 0, position=position) if left else seating.player(name)
    require(left or player.position is None or hand is seating.hand, "a player lacks their hand")
    player.table, player.stays, player.hand = seating.number, stays, hand
    player.left, room.players[name] = bounded(left, "left", 0, room.log.count), player


def read_room(room: Room, stored: Any, statuses: tuple[str, ...]) -> None:
    """Fills an empty room. Format 1 has one table and no events, so a client starts from a view."""
    if stored["format"] == 1:
        seating = _add_table(room, [*fields(stored["table"], _SEATING), None, [[1, "[]"]]], statuses)
        for name, p in {player.name: player for player in seating.lineup + seating.seated()}.items():
            _add_player(room, name, [[1, 0]], int(p not in seating.seats), None if p.position is None else 1)
        return
    tables, players, events = fields(stored["room"], ("tables", "players", "events"))
    room.log = _read_log(events, None)
    for table in tables:
        _add_table(room, fields(table, (*_SEATING, "level", "events")), statuses)
    for player in players:
        _add_player(room, *player)
    seated = [player for seating in room.tables.values() for player in seating.seated()]
    require(all(room.players.get(player.name) is player for player in seated), "a player has no record")
