"""`players` and `actions`: hands as the columns of a data frame."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from pulje._base.decoding import check_encoding
from pulje._cards.card import NAMES
from pulje._orders.specs import SPECS
from pulje._play.engine.terms import EVENTS
from pulje.history._api import check_source
from pulje.history._sources import Source, pieces, with_warnings
from pulje.history._stats.batches import AMOUNTS, FLAGS, Array, Deduplicator, HandSummary, RowBatch

_TEXTS = ("venue", "number", "table", "tournament", "game", "betting", "currency")
_CARDS = np.array([*NAMES, *["??"] * (255 - len(NAMES)), ""])  # by a row's bytes, of which 255 is no card
_FILES_NAMED = 20  # in warnings
_NO_CARDS = np.iinfo(np.uint64).max


class Columns(dict[str, Array]):
    """Arrays of one length, by name.

    `hands` is how many hands they cover, `duplicates` how many more were seen again, and `left_out` has the
    number of hands for each status but `ok`.
    """

    hands: int
    duplicates: int
    left_out: dict[str, int]

    def __reduce__(self) -> tuple[type, tuple[dict[str, Array]]]:
        return dict, (dict(self),)  # pickles must not name a private module


def _texts(texts: Sequence[str]) -> Array:
    return np.array(texts, object)


def _card_texts(packed: Array) -> Array:
    different, places = np.unique(packed, return_inverse=True)
    texts = _CARDS[different.view(np.uint8)].view("U16").tolist()
    return _texts([text if text.strip("?") else "" for text in texts])[places]


class _AllHands:
    """All the hands of some sources, with those seen before still among them."""

    def __init__(self, sources: Iterable[Source], encoding: str | None, with_actions: bool) -> None:
        check_encoding(encoding)
        self._warnings: list[str] = []
        found = chain.from_iterable(
            [pieces(check_source(source), encoding, raising=True) for source in sources]
        )
        self.batch, self._deduplicator = (
            RowBatch(with_warnings(found, self._warnings.append), with_actions),
            Deduplicator(),
        )
        self._new = self._deduplicator.admit(self.batch)
        fields = list(zip(*self.batch.summaries, strict=True)) or [()] * len(HandSummary._fields)
        self.summaries = dict(zip(HandSummary._fields, fields, strict=True))
        self.seats = np.array(self.summaries["seats"], np.int64)

    def rows(self, counts: Array) -> tuple[Array, Array]:
        """With so many rows to each hand: the rows of the new hands, and the hand of each such row."""
        hand = np.repeat(np.arange(len(counts)), counts)
        rows = np.flatnonzero(self._new[hand])
        return rows, hand[rows]

    def columns(self, hand: Array, seat: Array, own: dict[str, Array]) -> Columns:
        """SeatSums are for these hands, and these of the batch's seats."""
        batch, deduplicator = self.batch, self._deduplicator
        arrays = {
            "hand": (np.cumsum(self._new, dtype=np.int64) - 1)[hand],
            "player": _texts(batch.players)[seat],
            "position": _texts(batch.positions)[seat],
            "seat": batch.seat_rows["seat"][seat].astype(np.int64),
            **own,
            "big_blind": np.array(self.summaries["big_blind"], float)[hand],
            "seats": self.seats[hand],
            **{name: _texts(self.summaries[name])[hand] for name in _TEXTS},
            "time": np.array(self.summaries["time"], "datetime64[us]")[hand],
        }
        # With no text to go by, polars would take a column of objects for one of anything.
        columns = Columns(
            {name: a.astype(str) if a.dtype == object and not a.size else a for name, a in arrays.items()}
        )
        columns.hands, columns.duplicates, columns.left_out = (
            deduplicator.hands,
            deduplicator.duplicates,
            dict(deduplicator.left_out),
        )
        if deduplicator.left_out:
            warnings.warn(
                f"{deduplicator.left_out_text()}; the first is {deduplicator.first_left_out}", stacklevel=3
            )
        for messages in ([f"left out a file: {verdict}" for verdict in batch.bad_files], self._warnings):
            for message in messages[:_FILES_NAMED]:
                warnings.warn(message, stacklevel=3)
            if more := messages[_FILES_NAMED:]:
                warnings.warn(f"likewise {len(more):,} more; history.check names every file", stacklevel=3)
        return columns


def players(*sources: Source, encoding: str | None = None) -> Columns:
    """A row for each player in each hand of these files, archives, folders or open files.

    A hand that is there twice counts once. One that is not `ok` is left out, with a warning,
    and so is a file that cannot be read. `encoding` is as for `check`.
    Raises `OSError` for a file that cannot be opened, and `HistoryError` for text in place of a path.
    """
    hands = _AllHands(sources, encoding, with_actions=False)
    batch, (seat, hand) = hands.batch, hands.rows(hands.seats)
    rows = batch.seat_rows
    own = {
        "cards": _card_texts(rows["cards"][seat]),
        **{name: amounts[seat] for name, amounts in batch.amounts().items()},
        **{name: rows[name][seat] for name in FLAGS},
    }
    own["adjusted"] = np.array(hands.summaries["adjusted"], bool)[hand] & own["showdown"]
    return hands.columns(hand, seat, own)


def actions(*sources: Source, encoding: str | None = None) -> Columns:
    """A row for each forced bet and each action of a player. It reads, warns and raises as `players` does."""
    hands = _AllHands(sources, encoding, with_actions=True)
    kept, hand = hands.rows(np.array(hands.summaries["actions"], np.int64))
    rows = hands.batch.action_rows[kept]
    seat = (np.cumsum(hands.seats) - hands.seats)[hand] + rows["seat"]
    scale = np.array(hands.summaries["scale"], float)[hand]
    streets = [[street.name for street in spec.streets] for spec in SPECS.values()]
    first_street = dict(zip(SPECS, np.cumsum([0, *map(len, streets)]).tolist(), strict=False))
    street = (
        np.array([first_street[game] for game in hands.summaries["game"]], np.int64)[hand] + rows["street"]
    )
    own: dict[str, Array] = {
        "street": _texts([*chain(*streets)])[street],
        "action": _texts(EVENTS)[rows["kind"]],
        **{name: rows[name] / scale for name in AMOUNTS},
        "all_in": (rows["amount"] > 0) & (rows["amount"] == rows["stack"]),
        "cards": _card_texts(rows["cards"]),
        "board": _card_texts(rows["board"]),
    }
    own["action"][(rows["kind"] == EVENTS.index("discard")) & (rows["cards"] == _NO_CARDS)] = "stand-pat"
    own["stack"][np.isnan(hands.batch.amounts()["stack"][seat])] = np.nan
    return hands.columns(hand, seat, own)
