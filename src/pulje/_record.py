"""Immutable values with named fields. Importing `dataclasses` would take longer than a replay."""

from __future__ import annotations

from typing import Any, ClassVar, dataclass_transform

from pulje._errors import OptionError, shown

PICKLE_VERSION = 1
# Of a play, as a pickle or a history. In format 1 the main pot paid the side pots' rake, and a play
# that ended so keeps its result.
FIRST_PLAY_FORMAT, PLAY_FORMAT = 1, 2


def pickled_state(state: object, kind: type, size: int, newest: int = PICKLE_VERSION) -> tuple[Any, ...]:
    """The `size` values that follow the version in a pickle's state."""
    if type(state) is not tuple or not state or type(state[0]) is not int:
        raise OptionError(f"this pickled {kind.__name__} is damaged")
    if not 1 <= state[0] <= newest:
        raise OptionError(f"this pickled {kind.__name__} is of version {shown(state[0])}; upgrade pulje")
    if len(state) != size + 1:
        raise OptionError(f"this pickled {kind.__name__} is damaged")
    return state[1:]


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Record:
    """The fields are a subclass's annotated names, but for those that start with an underscore."""

    _fields: ClassVar[dict[str, None]] = {}

    def __init_subclass__(cls) -> None:
        names = [name for name in cls.__annotations__ if name[0] != "_"]
        cls._fields = {**cls._fields, **dict.fromkeys(names)}

    def __init__(self, **fields: object) -> None:
        if fields.keys() != self._fields.keys():
            raise TypeError(f"{type(self).__name__} takes exactly: {', '.join(self._fields)}")
        self._fill(fields)

    def _fill(self, values: dict[str, object]) -> None:
        if self.__dict__:
            raise AttributeError(f"{type(self).__name__} is immutable")
        self.__dict__.update(values)

    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"{type(self).__name__} is immutable")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record) or type(other) is not type(self):
            return NotImplemented
        return self._values() == other._values()

    def __hash__(self) -> int:
        return hash(tuple(self._values().values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._values().items())
        return f"{type(self).__name__}({fields})"

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, self._values()

    def __setstate__(self, state: object) -> None:
        self._restore(*pickled_state(state, type(self), 1))

    def _restore(self, fields: Any) -> None:
        if type(fields) is not dict or fields.keys() != self._fields.keys():
            raise OptionError(f"this pickled {type(self).__name__} is damaged")
        type(self).__init__(self, **fields)  # so that a class which checks its fields checks these
