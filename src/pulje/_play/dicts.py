"""What the stored dicts share: a format number, and exactly the keys of that format."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from pulje._base.errors import OptionError, error_context, short_repr, type_name
from pulje._cards.card import NAMES

DICT_FORMAT = 1


@contextmanager
def loading(kind: str) -> Iterator[None]:
    """In stored data, a wrong type is damage like any other."""
    try:
        with error_context(f"cannot load this {kind}"):
            yield
    except TypeError as error:
        raise OptionError(*error.args) from None


def fields(stored: object, names: Sequence[str]) -> list[Any]:
    """The values of exactly these keys, in their order."""
    if not isinstance(stored, Mapping):
        hint = "; read JSON with json.loads first" if isinstance(stored, str | bytes) else ""
        raise OptionError(f"expected a dict, not {type_name(stored)}{hint}")
    for name in names:
        if name not in stored:
            raise OptionError(f"the key {name!r} is missing")
    if len(stored) != len(names):
        raise OptionError(f"unknown key {short_repr(next(key for key in stored if key not in names))}")
    return [stored[name] for name in names]


def stored_fields(stored: object, *formats: Sequence[str]) -> list[Any]:
    """Likewise, given the keys of each format. A later format explains any other fault, so it is first."""
    number = 1
    if isinstance(stored, Mapping) and "format" in stored:
        number = stored["format"]
        if type(number) is not int or number < 1:
            raise OptionError(f"format must be a number from 1 up, got {short_repr(number)}")
        if number > len(formats):
            raise OptionError(
                f"it is of format {short_repr(number)}, and this release reads {len(formats)}; upgrade pulje"
            )
    return fields(stored, ("format", *formats[number - 1]))[1:]


def card_names(cards: Iterable[int | None]) -> list[str | None]:
    return [None if card is None else NAMES[card] for card in cards]


def with_lists(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: list(value) if type(value) is tuple else value for name, value in values.items()}
