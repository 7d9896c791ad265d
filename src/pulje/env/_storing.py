"""A hall in a pickle: how its plays came about and not where they stand, so that loading checks it all."""

from fractions import Fraction
from typing import Any, TypeVar

import numpy as np

from pulje._base.pickling import damaged
from pulje.env._compiled import Hall, Single, Stepper

AnyHall = TypeVar("AnyHall", Stepper, Single)


def saved(hall: Hall, seeded: bool) -> dict[str, Any]:
    stacks, streams, decks, decisions = hall.save()
    return {
        "rules": hall.rules,
        "seats": hall.seats,
        "raises": [share.fraction.as_integer_ratio() for share in hall.raises],
        "stacks": stacks,
        "streams": streams,
        "decks": decks,
        "decisions": decisions,
        "seeded": seeded,
    }


def loaded(kind: type[AnyHall], fields: Any, owner: type) -> tuple[AnyHall, bool]:
    """Also whether it was seeded. Release 0.2 did not say, and what it stored keeps all its deals."""
    try:
        stacks = np.frombuffer(fields["stacks"], "<i8").astype(np.int64).reshape(-1, fields["seats"])
        raises = [Fraction(*ratio) for ratio in fields["raises"]]
        hall = kind(fields["rules"], stacks, raises, fields["streams"])
        hall.load(fields["decks"], fields["decisions"])
        hall.look()
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise damaged(owner) from error
    if type(seeded := fields.get("seeded", True)) is not bool:
        raise damaged(owner)
    return hall, seeded
