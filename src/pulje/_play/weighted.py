"""Draws the hands of a sample from ranges."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from pulje._base.arguments import seed_key
from pulje._base.errors import RangeError, error_context
from pulje._orders.specs import GameSpec
from pulje._play.inputs import read_wanted
from pulje._ranges.range import Range

MOST_LISTED = 50_000  # hands; a wider range is drawn from by dealing until one fits
MOST_TRIES = 100_000


@lru_cache(maxsize=16)  # a search samples one view many times
def _drawer(given: Range, spec: GameSpec, known: frozenset[int]) -> Callable[[Random], list[int]]:
    """Draws by weight from the hands that hold none of the known cards."""
    hands: Any = Range._read(given, spec)._hands
    hands = hands.live([*known])
    if not hands:
        raise RangeError("the cards that are known leave nothing of this range")
    if len(hands) <= MOST_LISTED:
        listed, weights = zip(*hands, strict=True)
        sums = list(accumulate(weights))
        return lambda rng: rng.sample(rng.choices(listed, cum_weights=sums)[0], spec.hole_cards)
    unseen, heaviest = [card for card in spec.deck if card not in known], max(hands.sets)

    def deal(rng: Random) -> list[int]:
        while True:
            if hands.weight(hand := rng.sample(unseen, spec.hole_cards)) > heaviest * rng.random():
                return hand

    return deal


def drawn_holes(view: Any, holes: Mapping[Any, Any], seed: object) -> Iterator[list[list[int | None]]]:
    """Every seat's hand, afresh each time. Hands that collide are all drawn again, which keeps the odds."""
    spec, rng, drawers = view.rules._spec, Random(seed_key(seed)), {}
    given = {key: None if isinstance(hand, Range) else hand for key, hand in holes.items()}
    hands = read_wanted(spec, given, view.holes, view.board)
    known = frozenset(card for cards in (*hands, *view.boards) for card in cards if card is not None)
    for seat in (seat for seat in holes if isinstance(holes[seat], Range)):
        with error_context(f"holes[{seat}]"):
            if None in hands[seat]:
                drawers[seat] = _drawer(holes[seat], spec, known)
            elif hands[seat] not in holes[seat]:
                raise RangeError("the view shows a hand that is not in this range")
    for _ in range(MOST_TRIES):
        drawn = {seat: drawers[seat](rng) for seat in sorted(drawers)}
        if len({card for hand in drawn.values() for card in hand}) == len(drawn) * spec.hole_cards:
            yield [[*drawn.get(seat, hand)] for seat, hand in enumerate(hands)]
    raise RangeError(f"no deal was found in {MOST_TRIES:,} tries: the ranges leave each other too few cards")
