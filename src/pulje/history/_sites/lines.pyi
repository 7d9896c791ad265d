from typing import Final, Self, final

from pulje.history._sites.transcript import Transcript

@final
class Lines:
    def __new__(cls, text: str, hand: Transcript, quick: bool) -> Self: ...
    number: Final[int]
    line: Final[str]
    is_last: Final[bool]
    is_open: Final[bool]
    def __iter__(self) -> Self: ...
    def __next__(self) -> str: ...
