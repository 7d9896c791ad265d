"""Tables for learning: thousands as arrays, or one as a PettingZoo environment."""

from pulje.env._calls import aec
from pulje.env._state import State
from pulje.env._tables import Tables

__all__ = ["State", "Tables", "aec"]

aec.__module__ = __name__  # pickles must not name a private module
