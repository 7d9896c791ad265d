"""`Showdown` as a public value. Its calls are compiled, in `_payoffs`."""

from typing import Self

from pulje._cards.card import NAMES
from pulje.solver._compiled import Payoffs


class Showdown(Payoffs):
    """Every hand against every other on a board of 0, 3, 4 or 5 cards: `Showdown("2c7dJh3sKs")`.

    It keeps the order of the hands on each runout, so make it once and use it often. It never changes,
    and threads may share it.

    Raises `CardError` or `CountError`.
    """

    __module__ = "pulje.solver"
    __slots__ = ("__weakref__",)

    def _text(self) -> str:
        return "".join(NAMES[card] for card in self._board)

    def __eq__(self, other: object) -> bool:
        return self._board == other._board if isinstance(other, Showdown) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._board)

    def __repr__(self) -> str:
        return f"Showdown({self._text()!r})"

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self._text(),)
