"""Where each feature stands in an observation. Trained models depend on it, so it never changes."""

from itertools import accumulate

from pulje._orders.specs import GameSpec


def layout_of(spec: GameSpec, seats: int) -> dict[str, slice]:
    sizes = {
        "hole": 52,
        "board": 52,
        "street": len(spec.streets),
        "position": seats,
        **dict.fromkeys(("pot", "to_call", "min_raise_to", "max_raise_to", "smallest_bet"), 1),
        **dict.fromkeys(("stacks", "bets", "paid", "live", "all_in"), seats),
        "raises": seats * len(spec.streets),
        "up_cards": 52 * seats if spec.is_stud else 0,
    }
    ends = accumulate(sizes.values())
    return {name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends, strict=True)}
