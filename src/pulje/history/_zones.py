"""From a history's local time to UTC."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

# These follow a place's clock. Sites write CET, WET and EET in summer too.
_PLACES = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AKT": "America/Anchorage",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "ART": "America/Argentina/Buenos_Aires",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "AWT": "Australia/Perth",
    "ACT": "Australia/Adelaide",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
# These are so many hours ahead of UTC all year.
_HOURS = {
    **{"HST": -10, "HT": -10, "AKST": -9, "AKDT": -8, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6},
    **{"CST": -6, "CDT": -5, "EST": -5, "EDT": -4, "BRST": -2, "UTC": 0, "GMT": 0, "BST": 1, "WEST": 1},
    **{"CEST": 2, "EEST": 3, "MSD": 4, "IST": 5.5, "CCT": 8, "AWST": 8, "JST": 9, "KST": 9},
    **{"ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?").fullmatch


@cache
def _iana_names() -> dict[str, str]:
    """A file's text is looked up here, and never opened as a path."""
    return {name.upper(): name for name in available_timezones() - {"localtime"}}


@lru_cache(maxsize=256)
def _zone(text: str) -> tzinfo | None:
    name = text.strip().upper()
    if name in _PLACES:
        return ZoneInfo(_PLACES[name])
    if name in _HOURS:
        return timezone(timedelta(hours=_HOURS[name]))
    if found := _OFFSET(name):
        offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
        return timezone(-offset if found[1] == "-" else offset)
    return ZoneInfo(_iana_names()[name]) if name in _iana_names() else None


def to_utc(local: datetime, abbreviation: str, name: str = "") -> datetime | None:
    """By the zone's IANA name, or else its abbreviation; None where neither is known."""
    zone = (_zone(name) if name else None) or _zone(abbreviation)
    if zone is None:
        return None
    # An hour comes twice as the clocks go back, and an abbreviation such as EST means the second.
    if zone.tzname(later := local.replace(fold=1)) == abbreviation:
        local = later
    try:
        return local - (zone.utcoffset(local) or timedelta())
    except OverflowError:
        return None
