from pulje._base.threads import MAX_THREADS as MAX_THREADS
from pulje._equity.results import Equity
from pulje._equity.spots import MAX_SEED_BITS as MAX_SEED_BITS
from pulje._equity.spots import Spot
from pulje._orders.specs import SPECS as SPECS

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
