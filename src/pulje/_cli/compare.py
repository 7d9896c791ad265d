"""`pulje compare`."""

from argparse import ArgumentParser, Namespace

from pulje._base.errors import CardError, CountError, OptionError, error_context, safe, short_repr
from pulje._cards.card import NAMES
from pulje._cards.reading import read_written
from pulje._cli._console import Console
from pulje._cli._hand_report import BestHand, HandReport
from pulje._cli._options import add_game
from pulje._orders.ranks import hand_phrase
from pulje._orders.wording import best_places, verdict

EXAMPLES = """
pulje compare Ida=AhKh Bo=QsQc --board "2c 7d Jh 3s Qd"
pulje compare Es-Es-7-6-5 Es-Es-7-3-2 --lang da
pulje compare AsAd3d2s KsKc9h9d --board 4s8c3sKdQh --game omaha-hilo
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("players", nargs="*", metavar="[NAME=]HAND", help="quote a hand that has spaces")
    add_game(parser)


def check_one_deal(hands: dict[int, str], report: HandReport) -> None:
    """The hands come from one deck."""
    holder: dict[int, int] = {}
    sizes, advice = [], "quote a hand or a board that has spaces"
    for number, hand in hands.items():
        with error_context(place := f"hand {number}, {short_repr(hand)}"):
            cards, is_suitless = read_written(hand, allow_suitless=not report.board)
        sizes.append(len(cards))
        if report.board and sizes[-1] == 1:
            raise CountError(f"{place}, is one card; {advice}")
        if report.board and sizes[-1] != sizes[0]:  # most often, the rest of a board that was not quoted
            raise CountError(
                f"hand {min(hands)} has {sizes[0]} cards, but {place}, has {sizes[-1]}; {advice}"
            )
        for card in () if is_suitless else cards:
            if holder.setdefault(card, number) != number:
                raise CardError(f"duplicate card {NAMES[card]}, in hands {holder[card]} and {number}")


def read_names(players: list[str], report: HandReport) -> tuple[list[str], dict[int, str]]:
    """The names in `Ida=AhKh QsQc`, and by number what follows each. The number is the default name."""
    parts = [player.rpartition("=") for player in players]
    names = [safe(p[0].strip()) or report.words.say("who.one", number=n) for n, p in enumerate(parts, 1)]
    if twice := [name for name in names if names.count(name) > 1]:
        raise OptionError(f"two players are called {short_repr(twice[0])}")
    return names, {number: text for number, (_, _, text) in enumerate(parts, 1)}


def rank_hands(report: HandReport, texts: dict[int, str]) -> list[tuple[BestHand, BestHand | None]]:
    report.require_board()
    hands = []
    for number, hand in texts.items():
        with error_context(f"hand {number}, {short_repr(hand)}"):
            try:
                hands.append(report.ranked(hand))
            except CountError as error:
                if report.board is None and error._details.get("got") == 2:
                    raise CountError(f"{error}; give --board") from None
                raise
    return hands


def run(arguments: Namespace, console: Console) -> None:
    report = HandReport(arguments)
    words, is_named = report.words, any("=" in player for player in arguments.players)
    if len(arguments.players) < 2:
        raise CountError(f"compare needs two or more hands, got {len(arguments.players)}")
    names, texts = read_names(arguments.players, report)
    if report.board:
        check_one_deal(texts, report)
    hands = rank_hands(report, texts)
    highs = [high.rank for high, _ in hands]
    lows = [low.rank if low else None for _, low in hands]
    explanation = verdict(highs, lows if report.has_low else None, words, names if is_named else ())
    winners, low_winners = best_places(highs), best_places(lows)
    if arguments.json:
        fields: dict[str, object] = {"names": names, "winners": winners} if is_named else {"winners": winners}
        if report.has_low:
            fields["low_winners"] = low_winners
        console.json(fields | {"explanation": explanation, "hands": [report.fields(*hand) for hand in hands]})
        return
    rows = []
    for place, (high, low) in enumerate(hands):
        name = hand_phrase("name", high.rank, words)
        row = [names[place], high.shown(console, words)]
        row.append(console.paint(name, "green") if place in winners else name)
        if report.has_low:
            name = report.low_name(low.rank if low else None)
            row.append(console.paint(name, "green") if place in low_winners else name)
        rows.append(row)
    console.table(rows)
    console.line(console.paint(explanation, "bold"))
