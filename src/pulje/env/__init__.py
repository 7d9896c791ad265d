"""Tables for learning: thousands as arrays, or one as a PettingZoo environment."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from pulje._play.inputs import PotFraction
from pulje._play.rules import Rules
from pulje.env._state import State
from pulje.env._tables import Tables

if TYPE_CHECKING:
    from pulje.env._aec import Aec

__all__ = ["State", "Tables", "aec"]


def aec(rules: Rules, stacks: Iterable[SupportsIndex], *, raises: Iterable[PotFraction] = (0.5, 1)) -> "Aec":
    """One table as a PettingZoo `AECEnv`, with the observations and actions of `Tables`.

    An episode is one play. Raises what `Tables` does, and `ImportError` without PettingZoo.
    """
    try:
        from pulje.env._aec import Aec
    except ModuleNotFoundError as error:
        raise ImportError('env.aec needs PettingZoo: pip install "pulje[pettingzoo]"') from error
    return Aec(rules, stacks, raises, aec)
