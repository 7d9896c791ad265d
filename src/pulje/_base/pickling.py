"""A pickle's state starts with a version, and names only public classes."""

from typing import Any, ClassVar

from pulje._base.errors import OptionError, short_repr

PICKLE_VERSION = 1
# Of a play, as a pickle or a history. In format 1 the main pot paid the side pots' rake, and a play
# that ended so keeps its result.
FIRST_PLAY_FORMAT, PLAY_FORMAT = 1, 2


def damaged(kind: type) -> OptionError:
    return OptionError(f"this pickled {kind.__name__} is damaged")


def pickled_state(state: object, kind: type, size: int, newest: int = PICKLE_VERSION) -> tuple[Any, ...]:
    """The `size` values that follow the version."""
    if type(state) is not tuple or not state or type(state[0]) is not int:
        raise damaged(kind)
    if not 1 <= state[0] <= newest:
        raise OptionError(f"this pickled {kind.__name__} is of version {short_repr(state[0])}; upgrade pulje")
    if len(state) != size + 1:
        raise damaged(kind)
    return state[1:]


class PickledByName:
    """For a dataclass. Loading calls `__init__`, so a field that is added later needs only a default."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return PICKLE_VERSION, {name: getattr(self, name) for name in self.__dataclass_fields__}

    def __setstate__(self, state: Any) -> None:
        self._restore(*pickled_state(state, type(self), 1))

    def _restore(self, fields: Any) -> None:
        try:
            type(self).__init__(self, **fields)
        except TypeError:
            raise damaged(type(self)) from None
