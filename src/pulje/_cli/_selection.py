"""The rows of `players` that the filters of `stats` and `hands` choose, from files or a database alike."""

import os
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from difflib import get_close_matches
from functools import partial
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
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
from pulje.history._stats.batches import TOURNAMENT_CHIPS, Array, Deduplicator, Rows
from pulje.history._stats.importing import Importer
from pulje.history._stats.queries import Filter, PlayerQuery, equal_to, fetched, passing
from pulje.history._stats.tables import PLAYERS, joined, player_rows, taken
from pulje.history._stats.totals import GroupKey, GroupTotals, terms

KEYS = ("player", "game", "betting", "hole_cards", "currency")  # rows that differ in one are not added
_GRAPHED = ("time", "net", "ev", "big_blind", "showdown")
_RESULT = np.dtype([("number", "i4"), *((name, PLAYERS[name]) for name in _GRAPHED)])
_NAMES_TO_SUGGEST, _BATCHES_KEPT = 10_000, 50
_POKERNOW_ID = 10  # characters


def add_selection(parser: ArgumentParser) -> None:
    add_hand_files(parser)
    group = parser.add_argument_group("filters", "Repeat any of the first five to allow more values.")
    add, add_many = group.add_argument, partial(group.add_argument, action="append", default=[])
    add_many("--player", metavar="NAME", help="only this player; several names count as one player")
    add_many("--game", metavar="NAME", help=GAME_HELP)
    add_many("--stakes", help="such as 0.05/0.10, or the big blind alone")
    add_many("--site", metavar="NAME", help="any part of a site's name, such as stars")
    add_many("--seats", metavar="N", type=int, help="the number of players dealt in")
    add("--hero", action="store_true", help="only the player who saved each hand")
    add("--since", metavar="DATE", help="such as 2024-03-01 or 2024-03, in UTC")
    add("--until", metavar="DATE", help="likewise, and including all of that day or month")
    add("--cash", action="store_true", help="only cash games")
    add("--tournaments", action="store_true", help="only tournaments")
    add("--where", metavar="SQL", help="a condition on the columns of the table players")


def _stakes(text: str) -> Filter:
    """Limit stakes name the two bets, of which the small one is the big blind."""
    parts = re.sub(r"\b0,", "0.", text).split("/", 1)  # a decimal comma
    with suppress(OptionError):
        sizes = [float(read_amount(part, "--stakes").number) for part in parts]
        limit = equal_to(big_blind=sizes[0], betting="limit")
        return [limit, [("big_blind", "=", sizes[-1]), ("betting", "!=", "limit")]]
    raise OptionError(f"--stakes takes the blinds, such as 0.05/0.10, got {short_repr(text)}")


def _date(text: str, option: str) -> Array:
    """In the smallest unit that the text has."""
    plain = re.sub(r"\b(?=[0-9]\b)", "0", re.sub("[./]", "-", text.strip()))
    with suppress(ValueError):
        if re.fullmatch(r"[12][0-9]{3}(?:-[0-9]{2}){0,2}(?:[ T][0-9:]{2,8})?", plain):
            return np.array([plain], "M8")
    raise OptionError(f"{option} takes a date such as 2024-03-31, got {short_repr(text)}")


def _filters(given: Namespace) -> list[Filter]:
    """All but --player and --where."""
    games = map(named_game, given.game)
    filters: list[Filter] = [
        [equal_to(game=game, betting=betting, hole_cards=n) for game, betting, n in games],
        [each for text in given.stakes for each in _stakes(text)],
        [[("venue", "~", text.lower().replace(" ", ""))] for text in given.site],
        [equal_to(seats=bounded(seats, "--seats", 2, MAX_SEATS)) for seats in given.seats],
        [equal_to(hero=True)] * given.hero,
        [[("currency", "!=", TOURNAMENT_CHIPS)]] * given.cash
        + [equal_to(currency=TOURNAMENT_CHIPS)] * given.tournaments,
    ]
    for text, option, sign, later in ((given.since, "--since", ">=", 0), (given.until, "--until", "<", 1)):
        if text is not None:
            filters.append([[("time", sign, (_date(text, option) + later).astype("M8[us]")[0])]])
    return [each for each in filters if each]


def identity(name: str) -> str:
    """PokerNow's players are `name @ id`, and may change the name."""
    return own if len(own := name.rpartition(" @ ")[2]) == _POKERNOW_ID else name


def _loose(name: str) -> str:
    return normalize("NFKC", identity(name)).casefold().strip()


def _first(rows: Rows, column: str, in_big_blinds: bool, reverse: bool) -> Array:
    """The places of the rows in order. Unknown values come last."""
    keys = np.where(np.isnan(rows[column]), np.nan, rows[column].astype(float))
    return np.argsort(keys / rows["big_blind"] ** in_big_blinds * (-1 if reverse else 1), kind="stable")


class RowSource(ExitStack):
    """After one call of `totals` or `rows`, it has `summary`, and in `players` the spellings of --player."""

    def __init__(self, arguments: Namespace, console: Console, example: str) -> None:
        super().__init__()
        bounded(1 if arguments.limit is None else arguments.limit, "--limit", 1, 10**12)
        self._arguments, self._console, self._filters = arguments, console, _filters(arguments)
        self._files, self._totals = HandFiles(arguments, console, example), GroupTotals()
        self._alike, self._others = set[str](), set[str]()  # names that --player may mean, and some others

    def _meet(self, names: Iterable[str]) -> None:
        names, wanted = set(names) - {""}, set(map(_loose, self._arguments.player))
        self._alike |= {name for name in names if _loose(name) in wanted}
        self._others |= names if len(self._others) < _NAMES_TO_SUGGEST else set()

    def _spellings(self, given: str) -> list[str]:
        alike = sorted(name for name in self._alike if _loose(name) == _loose(given))
        if (same := [name for name in alike if identity(name) == identity(given)]) or len(alike) == 1:
            return same or alike
        alike = alike or sorted(n for n in self._others if _loose(n.split(" @ ")[0]) == _loose(given))
        near = " or ".join(map(short_repr, alike or get_close_matches(given, sorted(self._others))))
        hint = f"did you mean {near}?" if near else "without --player, all are listed"
        raise OptionError(f"no hand has a player {short_repr(given)}; {hint}")

    def _finish(self, hands: int, counts: Deduplicator) -> None:
        self.summary = summary(counted(hands, "hand"), hands, counts, self._files, self._console)
        self.players = [name for given in self._arguments.player for name in self._spellings(given)]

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
            exact = everyone.select("player", "LIMIT 1", [equal_to(player=identity(name))]).fetchall()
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
        if for_graph:
            self._log = self.enter_context(TemporaryFile())  # noqa: SIM115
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
        self._log.flush()
        log = np.memmap(self._log, _RESULT, "r")
        return log[np.isin(log["number"], [self._totals.numbers[key] for key in keys])]

    def rows(self, limit: int | None, with_text: bool) -> Iterator[dict[str, Any]]:
        """In the order of --sort. Amounts that are not all of one money compare in big blinds."""
        column, reverse = self._arguments.sort or "hand", self._arguments.reverse
        is_amount = PLAYERS[column] == "f8"

        def is_mixed(currencies: set[str]) -> bool:
            return is_amount and (len(currencies) > 1 or TOURNAMENT_CHIPS in currencies)

        if query := self._connect():
            mixed = is_mixed({each for (each,) in query.select("DISTINCT currency").fetchall()})
            order = f"ORDER BY {column}{' / big_blind' * mixed}{' DESC' * reverse} NULLS LAST, hand, seat"
            result, texts = query.select("*", f"{order} LIMIT {limit or 'ALL'}"), query.connection.cursor()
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
                groups = rows["currency"] + rows["player"] * bool(self._alike)
                orders = [_first(rows, column, mixed, reverse) for mixed in {False, is_amount}]
                kept = [each[groups[each] == group][:limit] for each in orders for group in set(groups)]
                parts = [taken(rows, np.unique(np.concatenate(kept)))]
        rows = joined(parts)
        rows = taken(rows, np.isin(rows["player"], self.players)) if self.players else rows
        for place in _first(rows, column, is_mixed(set(rows["currency"])), reverse)[:limit]:
            yield {name: rows[name].item(place) for name in (*PLAYERS, "text")}

    def nothing_found(self) -> str:
        hint = "; --hero needs hands that say who saved them" * self._arguments.hero
        return f"no hand passes the filters, of {self.summary}{hint}"
