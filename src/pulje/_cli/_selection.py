"""The rows of `players` that the filters of `stats` and `hands` choose, from files or a database alike."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from io import BytesIO
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any
from unicodedata import normalize

import numpy as np

from pulje._base.arguments import bounded
from pulje._base.errors import OptionError, short_repr
from pulje._base.limits import MAX_SEATS
from pulje._cli._amounts import read_amount
from pulje._cli._batches import HandFiles, add_hand_files
from pulje._cli._console import Console, counted
from pulje._cli._options import GAME_HELP, named_game
from pulje._cli.import_ import import_files, read_batches, summary
from pulje.history._database import ENDING, connected, is_database
from pulje.history._stats.batches import TOURNAMENT_CHIPS, Array, Deduplicator
from pulje.history._stats.importing import Importer
from pulje.history._stats.queries import Filter, PlayerQuery, equal_to, fetched, passing
from pulje.history._stats.tables import PLAYERS, Rows, joined, player_rows, taken
from pulje.history._stats.totals import GroupKey, GroupTotals, terms

KEYS = ("player", "game", "betting", "hole_cards", "currency")  # rows that differ in one are not added
_GRAPHED = ("time", "net", "ev", "big_blind", "showdown")
_RESULT = np.dtype([("number", "i4"), *((name, PLAYERS[name]) for name in _GRAPHED)])
_NAMES_TO_SUGGEST, _BATCHES_KEPT = 10_000, 50


def add_selection(parser: ArgumentParser) -> None:
    add_hand_files(parser)
    add = parser.add_argument_group(
        "filters", "Repeat any of the first five to allow more values."
    ).add_argument
    for option, metavar, words in (
        ("--player", "NAME", "only this player; several names count as one player"),
        ("--game", "NAME", GAME_HELP),
        ("--stakes", "STAKES", "such as 0.05/0.10, or the big blind alone"),
        ("--site", "NAME", "any part of a site's name, such as stars"),
        ("--seats", "N", "the number of players dealt in"),
    ):
        add(
            option,
            metavar=metavar,
            help=words,
            action="append",
            default=[],
            type=int if metavar == "N" else str,
        )
    add("--hero", action="store_true", help="only the player who saved each hand")
    add("--since", metavar="DATE", help="such as 2024-03-01 or 2024-03, in UTC")
    add("--until", metavar="DATE", help="likewise, and including all of that day or month")
    add("--cash", action="store_true", help="only cash games")
    add("--tournaments", action="store_true", help="only tournaments")
    add("--where", metavar="SQL", help="a condition on the columns of the table players")


def _stakes(text: str) -> Filter:
    """Limit stakes name the two bets, of which the small one is the big blind."""
    sizes = [float(read_amount(part, "--stakes").number) for part in text.split("/", 1)]
    return [
        [("big_blind", "=", sizes[-1]), ("betting", "!=", "limit")],
        equal_to(big_blind=sizes[0], betting="limit"),
    ]


def _date(text: str, option: str) -> Array:
    """In the smallest unit that the text has."""
    plain = re.sub(r"\b(?=[0-9]\b)", "0", re.sub("[./]", "-", text.strip()))
    with suppress(ValueError):
        if re.fullmatch(r"[12][0-9]{3}(?:-[0-9]{2}){0,2}(?:[ T][0-9:]{2,8})?", plain):
            return np.array([plain], "M8")
    raise OptionError(f"{option} takes a date such as 2024-03-31, got {short_repr(text)}")


def _filters(given: Namespace) -> list[Filter]:
    """All but --player and --where."""
    filters: list[Filter] = [
        [
            equal_to(game=game, betting=betting, hole_cards=n)
            for game, betting, n in map(named_game, given.game)
        ],
        [each for text in given.stakes for each in _stakes(text)],
        [[("venue", "~", text.strip().lower())] for text in given.site],
        [equal_to(seats=bounded(seats, "--seats", 2, MAX_SEATS)) for seats in given.seats],
        [equal_to(hero=True)] * given.hero,
        [[("currency", "!=", TOURNAMENT_CHIPS)]] * given.cash
        + [equal_to(currency=TOURNAMENT_CHIPS)] * given.tournaments,
    ]
    for text, option, sign, later in ((given.since, "--since", ">=", 0), (given.until, "--until", "<", 1)):
        if text is not None:
            filters.append([[("time", sign, (_date(text, option) + later).astype("M8[us]")[0])]])
    return [each for each in filters if each]


def _loose(name: str) -> str:
    return normalize("NFKC", name).casefold().strip()


def _first(rows: Rows, column: str, in_big_blinds: bool, reverse: bool) -> Array:
    """The places of the rows in order. Unknown values come last."""
    keys = np.where(np.isnan(rows[column]), np.nan, rows[column].astype(float))
    return np.argsort(keys / rows["big_blind"] ** in_big_blinds * (-1 if reverse else 1), kind="stable")


class RowSource(ExitStack):
    """After one call of `totals` or `rows`, it has `summary`, and in `players` the spellings of --player."""

    def __init__(self, arguments: Namespace, console: Console, example: str) -> None:
        super().__init__()
        self._arguments, self._console, self._filters = arguments, console, _filters(arguments)
        self._files, self._totals = HandFiles(arguments, console, example), GroupTotals()
        self._alike, self._others = set[str](), set[str]()  # names that --player may mean, and some others

    def _meet(self, names: Iterable[str]) -> None:
        names, wanted = set(names) - {""}, set(map(_loose, self._arguments.player))
        self._alike |= {name for name in names if _loose(name) in wanted}
        self._others |= names if len(self._others) < _NAMES_TO_SUGGEST else set()

    def _spelling(self, given: str) -> str:
        alike = sorted(name for name in self._alike if _loose(name) == _loose(given))
        if given in alike or len(alike) == 1:
            return given if given in alike else alike[0]
        near = " or ".join(map(short_repr, alike or get_close_matches(given, sorted(self._others))))
        hint = f"did you mean {near}?" if near else "without --player, all are listed"
        raise OptionError(f"no hand has a player {short_repr(given)}; {hint}")

    def _finish(self, hands: int, counts: Deduplicator) -> None:
        self.summary = summary(counted(hands, "hand"), hands, counts, self._files, self._console)
        self.players = [*map(self._spelling, self._arguments.player)]

    def _connect(self) -> PlayerQuery | None:
        """None if the files are to be read instead. --where may look at other rows, so it needs them all."""
        (path, *others), counts = self._files.paths, Deduplicator()
        if others or not is_database(path):
            if not self._arguments.where:
                return None
            path = os.path.join(self.enter_context(TemporaryDirectory()), f"where{ENDING}")
            with connected(path, writing=True) as connection:
                Importer(connection)  # on its empty tables, a mistake shows before the long wait
                PlayerQuery(connection, (), self._arguments.where).select("1").fetchall()
                counts = import_files(connection, self._files, self._console)[0].counts
        everyone = PlayerQuery(connection := self.enter_context(connected(path)))
        for name in self._arguments.player:  # to list all names takes as long as a report
            exact = everyone.select("player", "LIMIT 1", [equal_to(player=name)]).fetchall()
            self._meet(each for (each,) in exact or everyone.select("DISTINCT player").fetchall())
        self._finish(connection.execute("SELECT count(*) FROM hands").fetchone()[0], counts)
        names = [[equal_to(player=name) for name in self.players]] if self.players else []
        return PlayerQuery(connection, [*self._filters, *names], self._arguments.where)

    def _read(self, *keep: str) -> Iterator[Rows]:
        counts = Deduplicator()
        for batch in read_batches(self._files, self._console, ["ev", *keep]):
            first = counts.hands
            rows = player_rows(batch, counts.admit(batch), first)
            passed = [np.ones(len(rows["hand"]), bool), *(passing(rows, each) for each in self._filters)]
            if self._arguments.player:
                self._meet(batch.players)
                passed.append(np.array([name in self._alike for name in rows["player"]], bool))
            yield taken(rows, np.flatnonzero(np.all(passed, axis=0)))
        self._finish(counts.hands, counts)

    def totals(self, keys: Sequence[str], for_graph: bool) -> GroupTotals:
        self._query = self._connect()
        if self._query:
            return self._query.totals(keys)
        # Whose graph to draw may be known only at the end, so every result is kept in a file.
        self._log: IO[bytes] = self.enter_context(TemporaryFile() if for_graph else BytesIO())  # noqa: SIM115
        for rows in self._read():
            rows["month"] = np.datetime_as_string(rows["time"], "M") if "month" in keys else rows["time"]
            numbers = self._totals.add(zip(*(rows[key].tolist() for key in keys), strict=True), terms(rows))
            if for_graph:
                columns: list[Any] = [numbers, *(rows[name] for name in _GRAPHED)]
                self._log.write(np.rec.fromarrays(columns, _RESULT).tobytes())
        return self._totals

    def results(self, keys: Sequence[GroupKey]) -> Any:
        """Of these groups of `totals`, hand by hand."""
        if self._query:
            groups = [equal_to(**dict(zip(KEYS, key, strict=True))) for key in {k[: len(KEYS)] for k in keys}]
            return fetched(self._query.select(", ".join(_GRAPHED), "ORDER BY hand, seat", groups))
        self._log.seek(0)
        parts = (
            np.frombuffer(part, _RESULT) for part in iter(lambda: self._log.read(_RESULT.itemsize << 16), b"")
        )
        numbers = [self._totals.numbers[key] for key in keys]
        return np.concatenate([part[np.isin(part["number"], numbers)] for part in parts])

    def rows(
        self, column: str, reverse: bool, limit: int | None, with_text: bool
    ) -> Iterator[dict[str, Any]]:
        """In the order of a column. Amounts that are not all of one money compare in big blinds."""

        def is_mixed(currencies: set[str]) -> bool:
            return PLAYERS[column] == "f8" and (len(currencies) > 1 or TOURNAMENT_CHIPS in currencies)

        if query := self._connect():
            mixed = is_mixed({each for (each,) in query.select("DISTINCT currency").fetchall()})
            order = f"{column}{' / big_blind' * mixed}{' DESC' * reverse} NULLS LAST, hand, seat"
            result, texts = (
                query.select("*", f"ORDER BY {order} LIMIT {limit or 'ALL'}"),
                query.connection.cursor(),
            )
            while page := [dict(zip(PLAYERS, row, strict=True)) for row in result.fetchmany(1000)]:
                hands = [row["hand"] for row in page] if with_text else [-1]
                sql = f"SELECT hand, text FROM hands WHERE hand IN ({', '.join('?' * len(hands))})"
                found = dict(texts.execute(sql, hands).fetchall())
                yield from (row | {"text": found.get(row["hand"])} for row in page)
            return
        parts: list[Rows] = []
        for rows in self._read(*["text"] * with_text):
            parts.append(rows)
            if limit and len(parts) > _BATCHES_KEPT:  # only the end tells the spellings and the unit
                rows = joined(parts)
                groups = [rows["player"] == name for name in self._alike] or [rows["hand"] >= 0]
                orders = [
                    _first(rows, column, mixed, reverse) for mixed in (False, is_mixed({TOURNAMENT_CHIPS}))
                ]
                kept = [order[among[order]][:limit] for order in orders for among in groups]
                kept += [
                    np.flatnonzero(among)[np.unique(rows["currency"][among], True)[1]] for among in groups
                ]
                parts = [taken(rows, np.unique(np.concatenate(kept)))]
        rows = joined(parts)
        rows = taken(rows, np.isin(rows["player"], self.players)) if self.players else rows
        for place in _first(rows, column, is_mixed(set(rows["currency"])), reverse)[:limit]:
            yield {name: rows[name].item(place) for name in (*PLAYERS, "text")}

    def nothing_found(self) -> str:
        hint = "; --hero needs hands that say who saved them" * self._arguments.hero
        return f"no hand passes the filters, of {self.summary}{hint}"
