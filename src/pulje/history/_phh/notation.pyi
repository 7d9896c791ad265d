from collections.abc import Iterable

from pulje.history._actions import Actions

MAX_PLACES: int

def read_actions(texts: Iterable[object], seats: int, /) -> Actions: ...
