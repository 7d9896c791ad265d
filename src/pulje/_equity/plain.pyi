from pulje._equity.results import Equity
from pulje._equity.spots import Spot

def plain_spot(players: object, board: object, dead: object, game: object, /) -> Spot | None: ...
def small_equity(
    players: object,
    board: object,
    dead: object,
    game: object,
    method: object,
    seed: object,
    threads: object,
    /,
) -> Equity | None: ...
