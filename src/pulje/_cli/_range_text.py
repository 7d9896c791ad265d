"""A range in the output of a command."""

import re

from pulje._base.errors import shown
from pulje._cli._console import Console
from pulje._ranges.range import Range


def short_name(hands: Range, longest: int) -> str:
    text = str(hands)
    return text if len(text) <= longest else f"{text[: longest - 3]}..."


def note_bound_suits(text: str, console: Console) -> None:
    """Players say AAxx for aces with any two cards, and in this syntax it is something else."""
    if match := re.search(r"(?<![^ ,:!(])([2-9TJQKA]{1,5})(x{1,4})(?![^ ,:!)$@])", text, re.I):
        wild = match[1] + "*" * len(match[2])
        console.note(
            f"pulje: in {shown(match[0])}, x is a suit; for any card, write {wild} or just {match[1]}"
        )
