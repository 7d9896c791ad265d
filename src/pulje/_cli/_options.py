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
