"""What a call that takes cards accepts."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

Cards: TypeAlias = str | Iterable[SupportsIndex | str]
