from collections.abc import Iterable
from typing import Any, Self

from typing_extensions import disjoint_base

from pulje._cards.annotations import Cards
from pulje._cards.card import DECK as DECK
from pulje._cards.card import Card
from pulje._orders.ranks import ORDERS as ORDERS
from pulje._orders.ranks import RANK_TYPES as RANK_TYPES
from pulje._orders.ranks import AceToFiveRank
from pulje._orders.specs import GameSpec

@disjoint_base
class Ranker:
    _spec: GameSpec
    def __new__(cls, spec: GameSpec) -> Self: ...
    # Any, since the type of rank follows the game.
    def rank(self, hole: Cards, board: Cards | None = None) -> Any: ...
    def rank_low(self, hole: Cards, board: Cards | None = None) -> AceToFiveRank | None: ...
    def best_five(self, hole: Cards, board: Cards | None = None) -> tuple[Card, ...]: ...
    def best_low(self, hole: Cards, board: Cards | None = None) -> tuple[Card, ...] | None: ...
    def winners(self, holes: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]: ...
    def low_winners(self, holes: Iterable[Cards], board: Cards | None = None) -> tuple[int, ...]: ...
