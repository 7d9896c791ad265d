"""Options that several commands take."""

from argparse import ArgumentParser, Namespace

from pulje._base.errors import OptionError
from pulje._orders.specs import SPECS, GameSpec, find_spec
from pulje._words import LANGUAGES


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", default="en", help=f"the answer's language: {', '.join(LANGUAGES)}")


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="such as utf-8, cp1251 or gbk; by default, detected"
    )


def add_game(parser: ArgumentParser) -> None:
    parser.add_argument("--board", metavar="CARDS", help="the shared cards; if repeated, they add up")
    parser.add_argument("--game", metavar="NAME", help=", ".join(SPECS))
    parser.add_argument("--hole-cards", type=int, metavar="N", help="in Omaha, exactly 4, 5 or 6 hole cards")
    parser.add_argument(
        "--trips-beat-straight", action="store_true", help="in short deck, three of a kind beats a straight"
    )


def chosen_game(arguments: Namespace) -> GameSpec | None:
    """The game that the options of `add_game` name, if any."""
    if arguments.game is not None:
        return find_spec(arguments.game, arguments.hole_cards, arguments.trips_beat_straight)
    if arguments.hole_cards is not None:
        raise OptionError("--hole-cards needs --game omaha or --game omaha-hilo")
    if arguments.trips_beat_straight:
        raise OptionError("--trips-beat-straight needs --game short-deck")
    return None
