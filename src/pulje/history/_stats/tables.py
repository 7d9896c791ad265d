"""The columns of `players` and `actions`, for a batch of hands."""

from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from pulje._cards.card import NAMES
from pulje._orders.made import Made
from pulje._orders.specs import SPECS
from pulje._play.engine.terms import EVENTS
from pulje.history._stats.batches import ACTION_ROW, AMOUNTS, COUNTS, FLAGS, SEAT_ROW, Array, RowBatch, Rows

_TEXTS = ("venue", "number", "table", "tournament", "game", "betting", "currency")
_WHO = {"hand": "i8", "player": "O", "position": "O", "seat": "i8"}
_WHERE = {"big_blind": "f8", "seats": "i8", **dict.fromkeys(_TEXTS, "O"), "time": "M8[us]"}
_ORIGIN = {"hole_cards": "i8", "file": "O", "line": "i8"}
# The columns in order, with their NumPy types. "O" is text.
PLAYERS = {
    **_WHO,
    **dict.fromkeys(("cards", "board", "made_flop"), "O"),
    **dict.fromkeys(("stack", "net", "ev", "rake"), "f8"),
    **dict.fromkeys(("hero", "adjusted", *FLAGS), "?"),
    **dict.fromkeys(COUNTS, "i8"),
    **_WHERE,
    **_ORIGIN,
}
OF_ACTION = {"step": "i8", "street": "O", "action": "O", **dict.fromkeys(AMOUNTS, "f8")}
OF_ACTION |= {"all_in": "?", "cards": "O", "board": "O"}
ACTIONS = _WHO | OF_ACTION | _WHERE

_OF_HAND = _WHERE | _ORIGIN | {"hero_seat": "i8", "rake": "f8", "scale": "f8", "actions": "i8"}
_OF_HAND |= {"adjusted": "?", "fingerprint": "O", "text": "O"}
_CARDS = np.array([*NAMES, *["??"] * (255 - len(NAMES)), ""])  # by a row's bytes, of which 255 is no card
_DISCARD = EVENTS.index("discard")
_MADE = np.array([made.name.lower().replace("_", " ") for made in Made], object)
_STREETS = [[street.name for street in spec.streets] for spec in SPECS.values()]
_FIRST_STREET = dict(zip(SPECS, np.cumsum([0, *map(len, _STREETS)]).tolist(), strict=False))


def _card_texts(packed: Array) -> Array:
    different, places = np.unique(packed, return_inverse=True)
    texts = _CARDS[different.view(np.uint8)].view("U16").tolist()
    return np.array([text if text.strip("?") else "" for text in texts], object)[places]


def _made_flop(seats: Array, wanted: Array) -> Array:
    from pulje._ranking.batch import made_many  # a report from a database starts sooner without it

    holes, boards = (seats[name].copy().view(np.uint8).reshape(-1, 8) for name in ("cards", "board"))
    known = wanted & (holes[:, :2] < 52).all(axis=1) & (boards[:, :3] < 52).all(axis=1)
    names = np.full(len(seats), "", object)
    names[known] = _MADE[made_many(holes[known, :2], boards[known, :3], threads=1)]
    return names


def joined(parts: Sequence[Rows]) -> Rows:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def taken(rows: Rows, places: Array) -> Rows:
    return {name: column[places] for name, column in rows.items()}


def player_rows(batch: RowBatch, new: Array, first: int = 0) -> Rows:
    """Of the `new` hands, which get numbers from `first`. Each part of a summary is a column too."""
    summaries = {name: np.array([each[name] for each in batch.summaries], k) for name, k in _OF_HAND.items()}
    hand = np.repeat(np.arange(len(new)), summaries["seats"])
    hand, seats = hand[kept := new[hand]], np.frombuffer(batch.seat_bytes, SEAT_ROW)[kept]
    rows = taken(summaries, hand)
    rows |= {name: seats[name].astype(PLAYERS[name]) for name in ("seat", *FLAGS, *COUNTS)}
    rows |= {name: _card_texts(seats[name]) for name in ("cards", "board")}
    rows |= {name: np.array(chips)[kept] / rows["scale"] for name, chips in batch.chips.items()}
    return rows | {
        "hand": first - 1 + np.cumsum(new, dtype=np.int64)[hand],
        "player": np.array(batch.players, object)[kept],
        "position": np.array(batch.positions, object)[kept],
        "made_flop": _made_flop(seats, rows["saw_flop"] & (rows["game"] == "holdem")),
        "rake": np.round(rows["rake"] * seats["share"], 10),
        "hero": rows["hero_seat"] == rows["seat"],
        "adjusted": rows["adjusted"] & rows["showdown"],
    }


def action_rows(batch: RowBatch, new: Array, players: Rows, names: Iterable[str]) -> Rows:
    """These columns, for the hands that `player_rows` has made `players` of."""
    kept = np.repeat(new, np.array([each["actions"] for each in batch.summaries], np.int64))
    actions = np.frombuffer(batch.action_bytes, ACTION_ROW)[kept]
    starts = np.flatnonzero(players["seat"] == 0)
    hand = np.repeat(np.arange(len(starts)), players["actions"][starts])
    row, stands_pat = starts[hand] + actions["seat"], (actions["kind"] == _DISCARD) & (~actions["cards"] == 0)
    first_street = np.array([_FIRST_STREET[game] for game in players["game"][starts]], np.int64)
    own = {name: actions[name] / players["scale"][row] for name in AMOUNTS} | {
        "step": np.arange(len(hand)) - np.searchsorted(hand, hand),
        "street": np.array([*chain(*_STREETS)], object)[first_street[hand] + actions["street"]],
        "action": np.where(stands_pat, "stand-pat", np.array(EVENTS, object)[actions["kind"]]),
        "all_in": (actions["amount"] > 0) & (actions["amount"] == actions["stack"]),
        **{name: _card_texts(actions[name]) for name in ("cards", "board")},
    }
    own["stack"][np.isnan(players["stack"][row])] = np.nan
    return {name: own[name] if name in own else players[name][row] for name in names}
