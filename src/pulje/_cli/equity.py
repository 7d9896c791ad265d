"""`pulje equity`."""

import os
import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from itertools import pairwise
from typing import Any

from pulje._base.arguments import bounded
from pulje._base.errors import OptionError, PokerError, shown
from pulje._cards.names import NAMES
from pulje._cli._console import FINE, Console, counted
from pulje._cli._options import add_game, chosen_game
from pulje._cli._progress import ProgressBar
from pulje._equity.calls import combo_equity, equity
from pulje._equity.grid import cells, picture_format
from pulje._equity.results import ComboEquity, Equity
from pulje._equity.spots import Spot, has_ranges, read_spot
from pulje._orders.specs import SPECS
from pulje._ranges.range import Range
from pulje._ranking.games import game_of
from pulje._words import language

EXAMPLES = """
pulje equity AhKh "QQ+,AKs" --board 2c7dJh
pulje equity AsAhKsKh JdTd9c8c --game omaha
pulje equity AhKh random random --trials 1e6 --seed 1
pulje equity "22+,A2s+,KTs+,ATo+" QsQc --board 2c7dJh --grid
"""
_LONGEST_NAME = 36


def _count(text: str) -> int:
    match = re.fullmatch(r"(\d{1,30}|\d{1,3}(?:[,_]\d{3}){1,9})(?:(?:\.(\d{1,30}))?[eE]\+?(\d\d?))?", text)
    if not match or len(decimals := (match[2] or "").rstrip("0")) > (exponent := int(match[3] or 0)):
        raise ArgumentTypeError(f"expected a whole number such as 500000 or 1e6, got {shown(text)}")
    return int(match[1].replace(",", "") + decimals + "0" * (exponent - len(decimals)))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "players", nargs="*", metavar="PLAYER", help="cards, a range or random; quote one that has spaces"
    )
    add_game(parser)
    parser.add_argument(
        "--dead", metavar="CARDS", help="cards that are out of the deck; if repeated, they add up"
    )
    parser.add_argument("--exact", action="store_true", help="count every deal, even in a long job")
    parser.add_argument("--trials", type=_count, metavar="N", help="sample this many deals")
    parser.add_argument("--seed", type=int, metavar="N", help="repeat a sampled result")
    parser.add_argument("--threads", type=int, metavar="N", help="use this many threads at most")
    parser.add_argument(
        "--grid", action="store_true", help="show one player's equity with each starting hand"
    )
    parser.add_argument("--plot", metavar="FILE", help="draw that grid in a .png, .svg, .pdf or .jpg file")
    parser.add_argument(
        "--player", type=int, metavar="N", help="whose grid, from 1; by default the first with a range"
    )


def run(arguments: Namespace, console: Console) -> int:
    try:
        return _run(arguments, console)
    except PokerError as error:
        # The library counts players from 0 and names its arguments. Here they are as typed and printed.
        text = re.sub(r"\bplayer (\d)\b", lambda match: f"player {int(match[1]) + 1}", str(error))
        text = text.replace("is it a board, or a hand of another game?", "see --board and --game")
        raise PokerError(text.replace('method="sample" or a number of trials', "--trials N")) from None


def _run(arguments: Namespace, console: Console) -> int:
    if arguments.exact and arguments.trials is not None:
        raise OptionError("--trials means sampling; give either it or --exact")
    game = game_of(chosen_game(arguments) or SPECS["holdem"])
    spot = read_spot(arguments.players, arguments.board, arguments.dead, game)
    seat = _seat_of_grid(arguments, spot)
    if _looks_split(arguments.players, spot):
        console.note(f"pulje: read as {len(spot.players)} players; quote a hand or a range that has spaces")
    if arguments.plot is not None:
        _check_picture(arguments.plot)
    combinations = None
    with ProgressBar() as bar:
        options: dict[str, Any] = {
            name: getattr(arguments, name) for name in ("dead", "trials", "seed", "threads")
        }
        options.update(game=game, method="exact" if arguments.exact else "auto", progress=bar)
        if seat is None:
            result = equity(arguments.players, arguments.board, **options)
        else:
            combinations = combo_equity(arguments.players, arguments.board, player=seat, **options)
            result = combinations.overall
    if result.exact and arguments.seed is not None:
        console.note("pulje: --seed is not used, as every deal was counted; --trials N samples")

    if arguments.json:
        fields = _fields(arguments.players, spot, result)
        if combinations and arguments.grid:
            fields.update(grid_player=seat, grid=_grid_fields(combinations))
        console.json(fields)
    else:
        _print_table(console, arguments.players, spot, result)
    if combinations and seat is not None:
        title = _title(arguments.players, spot, seat)
        if arguments.grid and not arguments.json:
            console.line(f"\n{console.paint(title, 'bold')}\n{combinations.grid(colour=console.colour)}")
        if arguments.plot is not None:
            console.flush()
            combinations.plot(arguments.plot, title=title)
    return FINE


def _looks_split(texts: list[str], spot: Spot) -> bool:
    """As the shell leaves `Ah Kh` or `QQ+, AKs`. Both are also valid as they stand."""
    single = [isinstance(hand, list) and len(hand) == 1 for hand in spot.players]
    return any(
        one.endswith((",", ";", "-")) or other.startswith((",", ";")) for one, other in pairwise(texts)
    ) or (len(texts) > 2 and (True, True) in pairwise(single))


def _seat_of_grid(arguments: Namespace, spot: Spot) -> int | None:
    if not arguments.grid and arguments.plot is None:
        if arguments.player is not None:
            raise OptionError("--player needs --grid or --plot")
        return None
    if not has_ranges(spot.spec):
        raise OptionError(f"--grid and --plot are for holdem and short-deck, not {spot.spec.name}")
    if arguments.player is not None:
        return bounded(arguments.player, "--player", 1, len(spot.players)) - 1
    ranges = [seat for seat, hand in enumerate(spot.players) if isinstance(hand, dict) and len(hand) > 1]
    unknown = [seat for seat, hand in enumerate(spot.players) if isinstance(hand, list) and len(hand) < 2]
    return [*ranges, *unknown, 0][0]


def _check_picture(path: str) -> None:
    """What can be known to fail should not wait for the end of a long job."""
    try:
        picture_format(path)
    except ImportError as error:
        raise OptionError(str(error)) from None
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise OptionError(f"{path}: there is no folder {folder}")


def _name(text: str, hand: list[int] | dict[int, float], spot: Spot, console: Console | None = None) -> str:
    """A player as they were understood, so that a hand which the shell split in two is seen as such."""
    if isinstance(hand, dict):
        text = str(Range(text))
        return text if len(text) <= _LONGEST_NAME else f"{text[: _LONGEST_NAME - 3]}..."
    if not hand:
        return "random"
    cards = console.cards(hand, language("en")) if console else " ".join(NAMES[card] for card in hand)
    return cards + " ??" * (spot.hole_size - len(hand))


def _title(texts: list[str], spot: Spot, seat: int) -> str:
    names = [_name(text, hand, spot) for text, hand in zip(texts, spot.players, strict=True)]
    own = names.pop(seat)
    board = f" on {' '.join(NAMES[card] for card in spot.board)}" if spot.board else ""
    return f"{own} against {f'{len(names)} others' if names[1:] else names[0]}{board}"


def _has_counts(result: Equity) -> bool:
    """The product of extreme weights can pass the limits of a float."""
    return 0 < result.deals < float("inf")


def _print_table(console: Console, texts: list[str], spot: Spot, result: Equity) -> None:
    columns = {"Equity": result.equity}
    if _has_counts(result):
        columns["Wins"] = tuple(wins / result.deals for wins in result.wins)
        columns["Ties"] = tuple(ties / result.deals for ties in result.ties)
    if not result.exact:
        columns["Error"] = result.stderr
    rows = [["", "Player", *(f"{heading:>7}" for heading in columns)]]
    for seat, (text, hand) in enumerate(zip(texts, spot.players, strict=True)):
        shares = [f"{column[seat]:7.{3 if name == 'Error' else 2}%}" for name, column in columns.items()]
        rows.append([str(seat + 1), _name(text, hand, spot, console), *shares])
        if result.equity[seat] == max(result.equity):
            rows[-1][2] = console.paint(shares[0], "green")
    console.table(rows)
    for label, cards in (("Board", spot.board), ("Dead", spot.dead)):
        if cards:
            console.line(f"{label}: {console.cards(cards, language('en'))}")
    if not result.exact:
        console.line(f"Sampled: {counted(result.deals, 'trial')} with seed {result.seed}.")
    elif isinstance(result.deals, int):
        console.line(f"Exact: {counted(result.deals, 'deal')}.")
    else:
        console.line("Exact: every deal, by its weight.")


def _fields(texts: list[str], spot: Spot, result: Equity) -> dict[str, object]:
    names = ("equity", "wins", "ties", "deals", "exact", "stderr", "seed")
    figures = {name: getattr(result, name) for name in names}
    if not _has_counts(result):  # JSON has no infinity
        figures.update(wins=None, ties=None, deals=None)
    return {
        **figures,
        "players": texts,
        "board": [NAMES[card] for card in spot.board],
        "dead": [NAMES[card] for card in spot.dead],
        "game": spot.spec.name,
    }


def _grid_fields(combinations: ComboEquity) -> dict[str, float]:
    return {hand: equity for row in cells(combinations) for hand, equity in row if equity is not None}
