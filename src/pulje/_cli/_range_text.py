"""A range in the output of a command."""

import re

from pulje._base.errors import short_repr
from pulje._cli._console import Console
from pulje._ranges.range import Range


def short_name(hands: Range, longest: int) -> str:
    text = str(hands)
    return text if len(text) <= longest else f"{text[: longest - 3]}..."


def note_omaha_slang(text: str, console: Console) -> None:
    """Players say AAxx and AAds, and in the syntax of Omaha ranges those are something else."""
    if match := re.search(r"(?<![^ ,:!(])([2-9TJQKA]{2,5})(x{2,4}|ds|ss)(?![^ ,:!)$@])", text, re.I):
        ranks, ending = match.groups()
        if ending[0] == "x":
            console.note(f"pulje: in {short_repr(match[0])}, x is a suit; for any other cards, write {ranks}")
        else:
            console.note(
                f"pulje: in {short_repr(match[0])}, {ending} is two suits; the macro is {ranks}${ending}"
            )
