"""`pulje hands`."""

import os
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from pulje._base.errors import OptionError, safe
from pulje._base.limits import MAX_SEATS
from pulje._cli._console import Console, counted
from pulje._cli._selection import RowSource, add_selection
from pulje._cli.stats import game_name, shown, signed
from pulje.history._api import histories, write
from pulje.history._database import stored_hand
from pulje.history._history import History
from pulje.history._stats.batches import TOURNAMENT_CHIPS
from pulje.history._stats.review import Review

EXAMPLES = """
pulje hands HandHistory/ --hero --sort net --limit 10 --show
pulje hands hands.duckdb --hero --where "raises_preflop = 2 AND made_flop = 'top pair'" --output pots.phhs
"""
_HEADINGS = ["Time", "Game", "Hand", "Player", "Position", "Cards", "Board", "Won bb", "Won", ""]


def add_arguments(parser: ArgumentParser) -> None:
    add_selection(parser)
    parser.add_argument("--sort", choices=("net", "ev", "time"), help="lowest first; by default, as read")
    parser.add_argument("--reverse", action="store_true", help="highest first")
    parser.add_argument("--limit", type=int, metavar="N", help="only the first so many")
    parser.add_argument("--show", action="store_true", help="print each hand, street by street")
    parser.add_argument("--output", metavar="FILE", help="write the hands to this new .phhs file")


def _cells(row: dict[str, Any], console: Console) -> list[str]:
    time = row["time"].isoformat(" ", "minutes") if row["time"] else ""
    texts = [time, game_name(row["game"], row["betting"], row["hole_cards"])]
    texts += [row[name] for name in ("number", "player", "position", "cards", "board")]
    cells = [*(shown(console, text) for text in texts), signed(console, row["net"] / row["big_blind"], 1)]
    money = [signed(console, row["net"], 2), shown(console, row["currency"])]
    return cells if row["currency"] == TOURNAMENT_CHIPS else cells + money


def _story(row: dict[str, Any], hand: History, arguments: Namespace, console: Console) -> list[str]:
    place = f"{row['venue']} #{row['number']}" if row["number"] else f"{row['file']}, line {row['line']}"
    stakes = f"big blind {row['big_blind']:,.12g} {row['currency']}"
    title = [place.strip(), *_cells(row, console)[:2], stakes]
    return [safe(", ".join(filter(None, title))), *Review(hand, row["seat"], not arguments.player).story()]


def run(arguments: Namespace, console: Console) -> None:
    output, limit, seen = arguments.output, arguments.limit, set[int]()
    if output is not None and (not output.lower().endswith(".phhs") or os.path.exists(output)):
        raise OptionError("--output must name a .phhs file that does not exist yet")
    console.ignores_broken_pipe, is_by_hand = bool(output), bool(arguments.show or output)

    def printed(rows: Iterator[dict[str, Any]]) -> Iterator[History]:
        """Gives each hand once, if `is_by_hand`."""
        for row in islice((row for row in rows if not (is_by_hand and row["hand"] in seen)), limit):
            seen.add(row["hand"])
            text = row.pop("text")
            if is_by_hand:
                yield (hand := next(histories([stored_hand(row["file"], row["line"], text)])))
                row |= {"story": _story(row, hand, arguments, console)} if arguments.show else {}
            if arguments.json:  # it has no NaN and no times
                row["time"] = row["time"] and row["time"].isoformat()
                console.json({name: value if value == value else None for name, value in row.items()})
            elif arguments.show:
                console.line("\n".join([console.paint(row["story"][0], "bold"), *row["story"][1:], ""]))
            elif not output:
                table.append(_cells(row, console))

    with RowSource(arguments, console, "pulje hands HandHistory/ --hero --limit 10") as selection:
        table: list[list[str]] = []
        rows = selection.rows(limit and limit * MAX_SEATS, is_by_hand)
        if (first := next(rows, None)) is None:
            console.note(f"pulje: {selection.nothing_found()}")
            return
        hands = printed(chain([first], rows))
        write(output, hands) if output else deque(hands, 0)
    console.table([_HEADINGS, *table] if table else [], "<<<<<<<>>")
    done = f"wrote {counted(len(seen), 'hand')} to {safe(output)}," if output else f"{len(seen):,}"
    console.summary(f"{done} of {selection.summary}")
