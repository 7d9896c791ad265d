"""Writes a range as text that reads back equal."""

from itertools import groupby

from pulje._cards.card import CARDS_OF, NAMES
from pulje._ranges.terms import ACE, COMBINATIONS_OF, Hand, hand_name
from pulje._ranges.weights import as_percentage


def write_range(weights: dict[int, float]) -> str:
    """Pairs, then hands by top card, then stray combinations. No combination is named twice."""
    if len(weights) == len(CARDS_OF) and len(levels := set(weights.values())) == 1:
        return "random" + _written_weight(levels.pop())
    left = dict(weights)
    terms = _take_runs(left, [(rank, rank, "") for rank in range(ACE, -1, -1)])
    for high in range(ACE, 0, -1):
        suited, offsuit = (
            _take_runs(left, [(high, low, kind) for low in range(high - 1, -1, -1)]) for kind in "so"
        )
        for term in suited:
            if (twin := term.replace("s", "o")) in offsuit:
                offsuit.remove(twin)
                term = term.replace("s", "")
            terms.append(term)
        terms += offsuit
    for key in sorted(left, reverse=True):
        terms.append("".join(NAMES[card] for card in CARDS_OF[key]) + _written_weight(left[key]))
    return ",".join(terms)


def _take_runs(left: dict[int, float], hands: list[Hand]) -> list[str]:
    """Terms for the neighbouring hands that are whole and of one weight. Takes them out of `left`."""

    def level(hand: Hand) -> float | None:
        levels = {left.get(key) for key in COMBINATIONS_OF[hand]}
        return levels.pop() if len(levels) == 1 else None

    terms = []
    for weight, neighbours in groupby(hands, level):
        if weight is not None:
            run = list(neighbours)
            top, bottom = hand_name(*run[0]), hand_name(*run[-1])
            term = top if len(run) == 1 else f"{bottom}+" if run[0] == hands[0] else f"{top}-{bottom}"
            terms.append(term + _written_weight(weight))
            for hand in run:
                for key in COMBINATIONS_OF[hand]:
                    del left[key]
    return terms


def _written_weight(weight: float) -> str:
    if weight <= 1:
        return "" if weight == 1 else f":{weight!r}"
    return f":{as_percentage(weight)}%"  # a bare number above 1 would read back as a percentage
