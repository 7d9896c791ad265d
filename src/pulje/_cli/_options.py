"""Options that several commands take, and the reading of their values, so that no word is dropped."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from pulje._base.errors import OptionError, PokerError, short_repr
from pulje._cards.reading import read_cards
from pulje._orders.specs import SPECS, GameSpec, find_spec
from pulje._words import LANGUAGES

_CARD_OPTIONS = {"--board": 5, "--dead": 52}  # and the most cards that each takes
# Players' names for the games. Any of them may follow the letters of a betting, as "he" does in "nlhe".
_SHORT_NAMES = {
    "holdem": "h he texasholdem", "short-deck": "sd 6+ sixplus", "omaha": "o", "omaha-hilo": "o8 omaha8",
    "stud": "7cs", "stud-hilo": "stud8", "five-card-draw": "5cd", "2-7-single-draw": "27sd",
    "2-7-triple-draw": "27td",
}  # fmt: skip
_BETTINGS = {"": None, "nl": "no-limit", "pl": "pot-limit", "fl": "limit", "l": "limit"}
GAME_HELP = f"{', '.join(SPECS)}, or a short name such as nlhe, plo, plo5 or plo8"


def named_game(text: str) -> tuple[str, str | None, int | None]:
    """A `--game` in any case and punctuation: its name, betting and hole cards, or None where left open."""
    games: dict[str, tuple[str, int | None]] = {name.replace("-", ""): (name, None) for name in SPECS}
    games |= {short: (name, None) for name, shorts in _SHORT_NAMES.items() for short in shorts.split()}
    games |= {"bigo": ("omaha-hilo", 5), **{f"o{size}": ("omaha", size) for size in SPECS["omaha"].hole}}
    bare = "".join(letter for letter in text.lower() if letter not in " -_/'\u2019")
    for letters, betting in _BETTINGS.items():
        if bare.startswith(letters) and (game := games.get(bare.removeprefix(letters))):
            return game[0], betting, game[1]
    raise OptionError(f"unknown game {short_repr(text)}; choose from {GAME_HELP}")


def add_language(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", default="en", help=f"the answer's language: {', '.join(LANGUAGES)}")


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="such as utf-8 or cp1251; by default, detected")


def add_game(parser: ArgumentParser) -> None:
    add_language(parser)
    parser.add_argument("--board", metavar="CARDS", help="the shared cards; if repeated, they add up")
    parser.add_argument("--game", metavar="NAME", help=GAME_HELP)
    parser.add_argument("--hole-cards", type=int, metavar="N", help="in Omaha, exactly 4, 5 or 6 hole cards")
    parser.add_argument(
        "--trips-beat-straight", action="store_true", help="in short deck, three of a kind beats a straight"
    )


def chosen_game(arguments: Namespace) -> GameSpec | None:
    """The game that the options of `add_game` name, if any."""
    if arguments.game is not None:
        name, _, hole_cards = named_game(arguments.game)
        if hole_cards and arguments.hole_cards not in (None, hole_cards):
            raise OptionError(f"{short_repr(arguments.game)} has {hole_cards} hole cards; drop --hole-cards")
        return find_spec(name, hole_cards or arguments.hole_cards, arguments.trips_beat_straight)
    if arguments.hole_cards is not None:
        raise OptionError("--hole-cards needs --game omaha or --game omaha-hilo")
    if arguments.trips_beat_straight:
        raise OptionError("--trips-beat-straight needs --game short-deck")
    return None


class Store(Action):
    """What an option with a value does. Cards add up; of other values the last counts, with a note."""

    def __call__(
        self, parser: ArgumentParser, arguments: Namespace, value: Any, name: str | None = None
    ) -> None:
        given = vars(arguments).setdefault("given", {})
        if name in given and name in _CARD_OPTIONS:
            value = f"{given[name]} {value}"
        elif name is not None and given.get(name, value) != value:
            new, old = short_repr(value), short_repr(given[name])
            note = f"{name} is given again, so {new} counts and {old} does not"
            vars(arguments).setdefault("notes", []).append(note)
        given[name] = value
        setattr(arguments, self.dest, value)


def _card_count(word: str) -> int:
    """0 unless the word is cards."""
    try:
        return 0 if word.startswith("-") else len(read_cards(word))
    except PokerError:
        return 0


def join_cards(argv: Sequence[str]) -> list[str]:
    """Makes one word of `--board 2c 7d Jh`, whose last cards would else be taken for hands."""
    joined: list[str] = []
    gathering = False
    for word in argv:
        option, _, value = word.partition("=")
        if gathering and _card_count(word) == 1:
            joined[-1] += f" {word}"
        elif joined and joined[-1] in _CARD_OPTIONS and not word.startswith("-"):
            joined[-1] += f"={word}"
            gathering = _card_count(word) == 1
        else:
            joined.append(word)
            gathering = option in _CARD_OPTIONS and _card_count(value) == 1
    return joined


def notes(words: Sequence[str], arguments: Namespace) -> Iterator[str]:
    yield from getattr(arguments, "notes", ())
    hands, players = getattr(arguments, "hand", []), getattr(arguments, "players", [])
    for before, word in pairwise(words):
        option, equals, _ = before.partition("=")
        if not equals or option not in _CARD_OPTIONS or not (count := _card_count(word)):
            continue
        # As in `--board 2c7dJh 3s`: it would fit, and the command would do without it.
        if _card_count(getattr(arguments, option[2:])) + count <= _CARD_OPTIONS[option]:
            advice = f"to add it, give {option} again"
            if len(players) > 2:
                count = len(players)
                yield f"read as {count} players, with {short_repr(word)} as one and not in {option}; {advice}"
            elif len(hands) > 1 and (hands[0] != word or max(map(_card_count, hands)) > count):
                yield f"{short_repr(word)} is read as part of the hand and not of {option}; {advice}"
