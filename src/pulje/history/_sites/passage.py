"""One hand's text. It stands apart from the readers, which PHH has no need to load."""

from typing import NamedTuple


class Passage(NamedTuple):
    text: str
    line: int  # where it starts
    name: str | None  # the hand's number; None for text that lacks its header
    site: int = 0  # which of the readers is for it
    fault: str | None = None  # why no reader need try


NOT_ENGLISH = "the hand is not in English; set the poker client to save hand histories in English"
