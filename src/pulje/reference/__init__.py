"""The rules as they are written, in plain Python, for a reader to check by eye.

The calls, results and error texts are those of `pulje`, about 2,000 times slower. Nothing here
uses the lookup tables, or compiled code to apply a rule.
"""

from pulje._base.errors import IllegalAction, PokerError
from pulje._cards.card import Card
from pulje._cards.writing import format_cards
from pulje._orders.classes import Category
from pulje._orders.made import Draw, Made
from pulje._orders.ranks import Rank
from pulje._play.rules import Rake, Rules
from pulje._ranges.range import Range
from pulje.reference._best_response import best_response
from pulje.reference._equity import equity
from pulje.reference._hands import (
    Game,
    best_five,
    category_many,
    compare,
    compare_many,
    explain,
    game,
    parse_cards,
    rank,
    rank_many,
    winners,
)
from pulje.reference._icm import icm
from pulje.reference._made import draws, draws_many, made, made_many, outs
from pulje.reference._play import Play
from pulje.reference._pots import settle

__all__ = [
    "Card", "Category", "Draw", "Game", "IllegalAction", "Made", "Play", "PokerError", "Rake", "Range",
    "Rank", "Rules", "best_five", "best_response", "category_many", "compare", "compare_many", "draws",
    "draws_many", "equity", "explain", "format_cards", "game", "icm", "made", "made_many", "outs",
    "parse_cards", "rank", "rank_many", "settle", "winners",
]  # fmt: skip

for _name in __all__:
    if globals()[_name].__module__.startswith(f"{__name__}."):
        globals()[_name].__module__ = __name__  # pickles must not name a private module
del _name
format_cards.__module__ = "pulje"  # which sets this only once it is asked for the name
