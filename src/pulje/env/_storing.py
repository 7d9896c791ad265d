"""A hall in a pickle: how its plays came about and not where they stand, so that loading checks it all."""

from fractions import Fraction
from typing import Any, TypeVar

import numpy as np

from pulje._base.pickling import damaged
from pulje.env._hall import Hall
from pulje.env._single import Single
from pulje.env._stepping import Stepper

AnyHall = TypeVar("AnyHall", Stepper, Single)


def saved(hall: Hall) -> dict[str, Any]:
    stacks, streams, decks, decisions = hall.save()
    return {
        "rules": hall.rules,
        "seats": hall.seats,
        "raises": [share.fraction.as_integer_ratio() for share in hall.raises],
        "stacks": stacks,
        "streams": streams,
        "decks": decks,
        "decisions": decisions,
    }


def loaded(kind: type[AnyHall], fields: Any, owner: type) -> AnyHall:
    try:
        stacks = np.frombuffer(fields["stacks"], "<i8").astype(np.int64).reshape(-1, fields["seats"])
        raises = [Fraction(*ratio) for ratio in fields["raises"]]
        hall = kind(fields["rules"], stacks, raises, fields["streams"])
        hall.load(fields["decks"], fields["decisions"])
        hall.look()
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise damaged(owner) from error
    return hall
