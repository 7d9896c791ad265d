"""A bar on standard error, for jobs that turn out to be long."""

import sys
from time import monotonic
from typing import Any, Self

DELAY = 0.5  # seconds; a shorter job shows nothing, and never pays for importing tqdm


class ProgressBar:
    """A context manager, and the callback that takes the steps done and the steps in all."""

    def __init__(self) -> None:
        self._wanted = sys.stderr is not None and sys.stderr.isatty()
        self._due = monotonic() + DELAY
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif self._wanted and done < total and monotonic() >= self._due:
            from shutil import get_terminal_size

            from tqdm import tqdm

            # Some terminals give their size as 0, and left to itself tqdm would then draw nothing.
            width = get_terminal_size().columns - 1
            layout = "{percentage:3.0f}%|{bar}| {remaining} left"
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
