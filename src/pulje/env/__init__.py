"""Tables for learning: thousands as arrays, Gymnasium and PettingZoo environments, and policies as bots."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, SupportsIndex

from numpy.typing import ArrayLike

from pulje._play.inputs import PotFraction
from pulje._play.rules import Rules
from pulje.env._compiled import observe
from pulje.env._policy import Policy, bot, local_best_response
from pulje.env._state import State
from pulje.env._tables import Tables

if TYPE_CHECKING:
    from pulje.env._aec import Aec
    from pulje.env._vector import Vector

__all__ = ["State", "Tables", "aec", "bot", "local_best_response", "observe", "vector"]

bot.__module__ = local_best_response.__module__ = observe.__module__ = __name__  # as pickles name them


def aec(rules: Rules, stacks: Iterable[SupportsIndex], *, raises: Iterable[PotFraction] = (0.5, 1)) -> "Aec":
    """One table as a PettingZoo `AECEnv`, with the observations and actions of `Tables`.

    An episode is one play. Raises what `Tables` does, and `ImportError` without PettingZoo.
    """
    try:
        from pulje.env._aec import Aec
    except ModuleNotFoundError as error:
        raise ImportError('env.aec needs PettingZoo: pip install "pulje[pettingzoo]"') from error
    return Aec(rules, stacks, raises, aec)


def vector(
    rules: Rules,
    stacks: ArrayLike,
    count: SupportsIndex,
    *,
    opponent: Policy | None = None,
    raises: Iterable[PotFraction] = (0.5, 1),
    history: SupportsIndex = 0,
    seed: SupportsIndex | None = None,
) -> "Vector":
    """`count` tables as a Gymnasium `VectorEnv`, with the observations and actions of `Tables`.

    An episode is one play, in which the learner has a random seat and the policy `opponent` plays the
    others; None plays at random. Raises what `Tables` does, and `ImportError` without Gymnasium.
    """
    try:
        from pulje.env._vector import Vector
    except ModuleNotFoundError as error:
        raise ImportError('env.vector needs Gymnasium: pip install "pulje[gymnasium]"') from error
    if opponent is not None:
        bot(opponent)  # which checks it
    tables = Tables(rules, stacks, count, raises=raises, history=history, seed=seed)
    return Vector(tables, opponent, seed, vector)
