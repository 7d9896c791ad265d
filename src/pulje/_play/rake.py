"""The room's cut."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pulje._base.arguments import bounded, flag, is_integer
from pulje._base.errors import RulesError, short_repr, type_name
from pulje._base.limits import WHOLE_RATE
from pulje._base.pickling import PickledByName
from pulje._play.amounts import chips

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

PERCENT_PLACES = 6
_PERCENT = WHOLE_RATE // 100


def _percent(percent: Any) -> int | Decimal:
    """A float means the decimal that it prints as."""
    if is_integer(percent):
        return bounded(percent, "percent", 0, 100, RulesError)
    from decimal import Decimal, InvalidOperation
    from fractions import Fraction
    from numbers import Real

    if isinstance(percent, bool) or not isinstance(percent, Real | str | Decimal):  # NumPy's floats are Real
        raise TypeError(f"percent must be a number, not {type_name(percent)}")
    try:
        exact = percent if isinstance(percent, Fraction) else Decimal(str(percent))
        within = 0 <= exact <= 100
    except InvalidOperation:
        raise RulesError(
            f"percent must be a plain number, such as 5 or 4.5, got {short_repr(percent)}"
        ) from None
    if not within:
        raise RulesError(f"percent must be 0 to 100, got {short_repr(percent)}")
    # The float finds the candidate and the comparison is exact, however many digits there are.
    rate = round(float(exact) * _PERCENT)
    if exact != Fraction(rate, _PERCENT):
        raise RulesError(f"percent has at most {PERCENT_PLACES} decimals, got {short_repr(percent)}")
    whole, part = divmod(rate, _PERCENT)
    return Decimal(f"{whole}.{part:06}".rstrip("0")) if part else whole


def fill_once(record: object, **values: object) -> None:
    """For a dataclass that checks and converts its arguments."""
    if vars(record):
        raise AttributeError(f"{type(record).__name__} is immutable")
    vars(record).update(values)


@dataclass(frozen=True, init=False)
class Rake(PickledByName):
    """The room's cut: `percent` of the pots, rounded down, and at most `cap` chips a play.

    Raises `RulesError`.
    """

    __module__ = "pulje"
    percent: int | Decimal
    cap: int | None
    no_flop_no_drop: bool

    def __init__(
        self,
        *,
        percent: float | str | Decimal | Fraction,
        cap: int | None = None,
        no_flop_no_drop: bool = False,
    ) -> None:
        fill_once(
            self,
            percent=_percent(percent),
            cap=None if cap is None else chips(cap, "the rake's cap"),
            no_flop_no_drop=flag(no_flop_no_drop, "no_flop_no_drop"),
        )

    @property
    def _rate(self) -> int:
        numerator, denominator = self.percent.as_integer_ratio()
        return numerator * _PERCENT // denominator


def check_rake(rake: object) -> Rake | None:
    if rake is not None and not isinstance(rake, Rake):
        raise TypeError(f"rake must be a Rake or None, not {type_name(rake)}")
    return rake
