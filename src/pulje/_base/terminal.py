"""Text tables and the progress bar."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import zip_longest
from time import monotonic
from typing import Any, Self, TypeAlias

from pulje._base.arguments import flag

Progress: TypeAlias = Callable[[int, int], object]  # gets the steps done and the steps in all
BAR_DELAY = 0.5  # seconds; a shorter job shows nothing, and never pays for importing tqdm


def _width(text: str) -> int:
    """In a terminal's cells, of which a colour code takes none."""
    if "\x1b" in text:
        text = "".join(part.partition("m")[2] for part in f"m{text}".split("\x1b["))
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)


def table_lines(rows: Sequence[Sequence[str]], align: str = "") -> Iterator[str]:
    """Lines up the columns: to the right where `align` has ">"."""
    widths = [max(map(_width, column)) for column in zip_longest(*rows, fillvalue="")]
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, align.ljust(len(widths)), strict=False):
            padding = " " * (width - _width(cell))
            cells.append(padding + cell if side == ">" else cell + padding)
        yield "  ".join(cells).rstrip()


class ProgressBar:
    """A `Progress` and a context manager. It draws on standard error, if that is a terminal."""

    def __init__(self) -> None:
        self.visible = sys.stderr is not None and sys.stderr.isatty()
        self._due = monotonic() + BAR_DELAY
        self._bar: Any = None
        self.note = ""  # follows the bar

    def __call__(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(self.note, refresh=self.note != (self._bar.postfix or ""))
            self._bar.update(done - self._bar.n)
        elif self.visible and done < total and monotonic() >= self._due:
            from shutil import get_terminal_size

            from tqdm import tqdm

            # Some terminals give their size as 0, and left to itself tqdm would then draw nothing.
            width = get_terminal_size().columns - 1
            layout = "{percentage:3.0f}%|{bar}| {remaining} left{postfix}"
            self._bar = tqdm(total=total, initial=done, bar_format=layout, leave=False, ncols=width, nrows=24)

    def clear(self) -> None:
        """Makes way for a line of output. The next step draws the bar again."""
        if self._bar is not None:
            self._bar.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar is not None:
            self._bar.close()


def reporting(progress: Progress | bool | None) -> AbstractContextManager[Progress | None]:
    """Checks a `progress=` argument. `with` gives the function to report to, if any."""
    if progress is None or callable(progress):
        return nullcontext(progress)
    return ProgressBar() if flag(progress, "progress, if not a function,") else nullcontext()
