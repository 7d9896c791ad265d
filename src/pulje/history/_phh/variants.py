"""The games that PHH has a code for, and how pulje names any other."""

from typing import Any, NamedTuple

from pulje._base.arguments import choice
from pulje._base.errors import PokerError, short_repr
from pulje._orders.specs import SPECS, GameSpec, find_spec
from pulje._play.engine.terms import BETTINGS
from pulje.history._faults import Unreadable

STAKES = ("blinds_or_straddles", "bring_in", "small_bet", "big_bet", "min_bet")
# No other reader knows this code, so none misreads the hand. These fields say what was played.
OWN_VARIANT = "pulje"
GAME_FIELDS = ("_pulje_game", "_pulje_betting", "_pulje_hole_cards", "_pulje_trips_beat_straight")


class Variant(NamedTuple):
    spec: GameSpec
    betting: str
    stakes: tuple[str, ...]  # the fields that it needs
    other_stakes: frozenset[str]


def variant_for(spec: GameSpec, betting: str) -> Variant:
    stakes = (
        "bring_in" if spec.is_stud else "blinds_or_straddles",
        *(("small_bet", "big_bet") if betting == "limit" else ("min_bet",)),
    )
    return Variant(spec, betting, stakes, frozenset(STAKES) - {*stakes})


CODES = {
    ("holdem", "limit"): "FT",
    ("holdem", "no-limit"): "NT",
    ("short-deck", "no-limit"): "NS",
    ("omaha", "pot-limit"): "PO",
    ("omaha-hilo", "limit"): "FO/8",
    ("stud", "limit"): "F7S",
    ("stud-hilo", "limit"): "F7S/8",
    ("razz", "limit"): "FR",
    ("2-7-single-draw", "no-limit"): "N2L1D",
    ("2-7-triple-draw", "limit"): "F2L3D",
    ("badugi", "limit"): "FB",
}
VARIANTS = {code: variant_for(SPECS[game], betting) for (game, betting), code in CODES.items()}


def read_variant(
    code: str, game: Any = None, betting: Any = None, hole_cards: Any = None, trips: Any = None
) -> Variant:
    """From `variant`, and the `GAME_FIELDS` with None for each that is missing."""
    if code in VARIANTS:
        return VARIANTS[code]
    if code != OWN_VARIANT:
        raise Unreadable(f"unknown variant {short_repr(code)}; PHH has {', '.join(VARIANTS)}", "variant")
    if game is None or betting is None:
        raise Unreadable(f"variant {OWN_VARIANT} needs _pulje_game and _pulje_betting", "variant")
    try:
        spec = find_spec(game, hole_cards, False if trips is None else trips)
        return variant_for(spec, choice(betting, "betting", BETTINGS))
    except (PokerError, TypeError) as error:
        raise Unreadable(f"no table plays this variant: {error}", "variant") from None


def variant_fields(spec: GameSpec, betting: str, runs: int) -> dict[str, Any]:
    """PHH has no way to deal a second board."""
    hole_cards, trips = spec.options
    code = CODES.get((spec.name, betting))
    if code and hole_cards in (None, 4) and not trips and runs == 1:
        return {"variant": code}
    named = zip(GAME_FIELDS, (spec.name, betting, hole_cards, trips), strict=True)
    return {"variant": OWN_VARIANT} | {name: value for name, value in named if value}
