"""The errors, and how a message shows a user's value."""

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any


class PokerError(ValueError):
    """A bad value. Wrong types raise `TypeError`."""

    # For pulje's own outer layers, which word some errors in their own terms. Old pickles have neither.
    code = ""
    _details: "dict[str, Any]" = {}  # noqa: RUF012 (it is replaced, and never changed)

    def __init__(self, *args: object, code: str = "", **details: object) -> None:
        super().__init__(*args)
        self.code, self._details = code or self.code, details


class CardError(PokerError):
    """A card that is unreadable, repeated, or not in the deck."""


class CountError(PokerError):
    """Too few or too many cards, hands, rows or players."""


class OptionError(PokerError):
    """An unknown name, or a setting outside its limits."""


class RangeError(PokerError):
    """A range that is unreadable or empty, or ranges that allow no deal."""


class RulesError(PokerError):
    """Rules, stacks or payments that contradict themselves or pass a limit."""


class IllegalAction(PokerError):
    """An action that the rules do not allow now. The play is unchanged.

    `code` names the cause in a word or two, such as "too-small", and keeps its meaning in every release.
    """

    code = "illegal"


class HistoryError(PokerError):
    """A hand history that cannot be read or written."""


for _error in (PokerError, *PokerError.__subclasses__()):
    _error.__module__ = "pulje"  # as tracebacks and pickles name it


class error_context:
    """Says where an error arose: under `with error_context("row 3")`, messages start with "row 3: ".

    A `PokerError` also gains the `details`, and as "reason" its message without the place.
    """

    __slots__ = ("_details", "_place")

    def __init__(self, place: str, **details: object) -> None:
        self._place, self._details = place, details

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._details and isinstance(error, PokerError):
            error._details = {**error._details, **self._details, "reason": str(error)}
        if self._place and (isinstance(error, PokerError) or type(error) is TypeError):
            error.args = (f"{self._place}: {error}",)


def short_repr(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"<an integer of {value.bit_length()} bits>"  # str() refuses very long ones
    if isinstance(value, str):
        return repr(value[:40]) + ("..." if len(value) > 40 else "")
    try:
        text = repr(value)
    except ValueError:  # it holds such an integer
        return f"<a {type_name(value)}>"
    return shortened(text, 60)


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 3]}..."


def safe(text: str) -> str:
    """A user's text with control characters escaped, so that it cannot steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def type_name(value: object) -> str:
    return "None" if value is None else type(value).__name__
