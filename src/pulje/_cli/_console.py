"""The commands' standard input and output."""

import errno
import io
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import BinaryIO, TextIO

from pulje._base.errors import OptionError, safe
from pulje._base.terminal import ProgressBar, table_lines
from pulje._cards.card import NAMES
from pulje._cards.writing import SYMBOLS, write_card
from pulje._words.table import Language

FINE, DISAGREED, BAD_INPUT = range(3)  # exit statuses; the highest counts
_COLOURS = {"bold": 1, "red": 31, "green": 32, "yellow": 33}


def json_line(fields: Mapping[str, object]) -> str:
    """In ASCII, so that it is right in every encoding."""
    import json

    return json.dumps(fields)


def counted(number: float, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shown_card(card: int | None, words: Language, symbols: bool) -> str:
    return "??" if card is None else write_card(card, "symbols", words) if symbols else NAMES[card]


def drop_output() -> None:
    """Python flushes once more as it exits, and would complain of the same fault again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def open_bytes(path: str) -> AbstractContextManager[BinaryIO]:
    if path != "-":
        return open(path, "rb")
    if sys.stdin is None:
        raise OptionError("standard input is closed")
    return nullcontext(sys.stdin.buffer)


def _prepared(stream: TextIO | None) -> TextIO:
    if stream is None:  # it was closed before the command started
        return open(os.devnull, "w", encoding="utf-8")
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return stream


class Console:
    def __init__(self) -> None:
        sys.stdout = self._out = _prepared(sys.stdout)
        self._err = _prepared(sys.stderr)
        self.status, self.as_json = FINE, False
        self.progress = ProgressBar()  # cleared before anything is printed
        self.ignores_broken_pipe = False  # for a command whose real work is not what it prints
        terminal = self._out.isatty()
        # The old Windows console prints colour codes as they are; Windows Terminal sets WT_SESSION.
        capable = os.environ.get("TERM") != "dumb" and (os.name != "nt" or "WT_SESSION" in os.environ)
        self.colour = terminal and capable and not os.environ.get("NO_COLOR")
        self.symbols = terminal and self.can_show(SYMBOLS)  # for the suits

    def write(self, text: str) -> None:
        self.progress.clear()
        try:
            self._out.write(text)
        except OSError as error:
            self._check_fault(error)

    def line(self, text: str = "") -> None:
        self.write(f"{text}\n")

    def json(self, fields: Mapping[str, object]) -> None:
        self.line(json_line(fields))

    def summary(self, text: str) -> None:
        """A line that is kept out of the way of JSON."""
        (self.note if self.as_json else self.line)(text)

    def table(self, rows: Sequence[Sequence[str]], align: str = "") -> None:
        for line in table_lines(rows, align):
            self.line(line)

    def flush(self) -> None:
        try:
            self._out.flush()
        except OSError as error:
            self._check_fault(error)
            drop_output()

    def _check_fault(self, error: OSError) -> None:
        """Returns only for a broken pipe that is to be ignored. Windows reports one as EINVAL."""
        if not (isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)):
            raise error
        if not self.ignores_broken_pipe:
            raise BrokenPipeError from error

    def note(self, text: str) -> None:
        """A line on standard error, after all that is printed so far."""
        self.progress.clear()
        self.flush()
        with suppress(OSError):  # there is nowhere left to report that
            print(safe(text), file=self._err, flush=True)

    def error(self, text: str) -> None:
        """Reports bad input. The command may carry on, and ends with status 2."""
        self.status = BAD_INPUT
        self.note(f"pulje: {text}")

    def paint(self, text: str, colour: str) -> str:
        return f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m" if self.colour else text

    def can_show(self, text: str) -> bool:
        try:
            text.encode(self._out.encoding or "utf-8")
        except UnicodeEncodeError:
            return False
        return True

    def cards(self, cards: Iterable[int], words: Language) -> str:
        """With suit symbols on a terminal that has them, and else in the usual notation."""
        texts = [(card, shown_card(card, words, self.symbols)) for card in cards]
        return " ".join(self.paint(text, "red") if NAMES[card][1] in "dh" else text for card, text in texts)
