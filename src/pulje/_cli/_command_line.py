"""Reads a command's words so that none is dropped, and says where they could have been meant otherwise."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from pulje._base.errors import PokerError, short_repr
from pulje._cards.reading import read_cards

_ROOM_FOR_CARDS = {"--board": 5, "--dead": 52}


class Store(Action):
    """What an option with a value does. Cards add up; of other values the last counts, with a note."""

    def __call__(
        self, parser: ArgumentParser, arguments: Namespace, value: Any, name: str | None = None
    ) -> None:
        given = vars(arguments).setdefault("given", {})
        if name in given and name in _ROOM_FOR_CARDS:
            value = f"{given[name]} {value}"
        elif name is not None and given.get(name, value) != value:
            note = (
                f"{name} is given again, so {short_repr(value)} counts and {short_repr(given[name])} does not"
            )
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
        option, equals, value = word.partition("=")
        if gathering and _card_count(word) == 1:
            joined[-1] += f" {word}"
        elif equals and option in _ROOM_FOR_CARDS:
            joined.append(word)
            gathering = _card_count(value) == 1
        elif joined and joined[-1] in _ROOM_FOR_CARDS and not word.startswith("-"):
            joined[-1] += f"={word}"
            gathering = _card_count(word) == 1
        else:
            joined.append(word)
            gathering = False
    return joined


def notes(words: Sequence[str], arguments: Namespace) -> Iterator[str]:
    yield from getattr(arguments, "notes", ())
    hands, players = getattr(arguments, "hand", []), getattr(arguments, "players", [])
    for before, word in pairwise(words):
        option, equals, _ = before.partition("=")
        if not equals or option not in _ROOM_FOR_CARDS or not (count := _card_count(word)):
            continue
        # As in `--board 2c7dJh 3s`: it would fit, and the command would do without it.
        if _card_count(getattr(arguments, option[2:])) + count <= _ROOM_FOR_CARDS[option]:
            advice = f"to add it, give {option} again"
            if len(players) > 2:
                count = len(players)
                yield f"read as {count} players, with {short_repr(word)} as one and not in {option}; {advice}"
            elif len(hands) > 1 and (hands[0] != word or max(map(_card_count, hands)) > count):
                yield f"{short_repr(word)} is read as part of the hand and not of {option}; {advice}"
