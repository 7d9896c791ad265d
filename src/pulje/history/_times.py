"""Reads the time in a header, and takes a local time to UTC."""

import re
from contextlib import suppress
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
    **{"AST": -4, "ADT": -3, "NST": -3.5, "NDT": -2.5, "Z": 0},
    **{"MEZ": 1, "MESZ": 2, "MSKS": 4, "ICT": 7, "SGT": 8, "HKT": 8},
}
_TIME = re.compile(
    r"([0-9]{4})[/-]([0-9]{1,2}|[A-Z][a-z]{2})[/-]([0-9]{1,2})[ T-]+([0-9]{1,2}):(\d\d?)"
    r"(?::(\d\d?)(?:[.,][0-9]+)?)?(?:\s*([AaPp])\.?[Mm]\b\.?)?"
    r"\s*[(\[]?([^\W\d][\w/]{0,40}(?: ?[+-][0-9:]{1,5})?|[+-][0-9:]{1,5})?"
).search
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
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


def _read_time(found: re.Match[str] | None) -> tuple[datetime | None, str | None]:
    if found:
        year, day, hour, minute, second = map(int, (*found.group(1, 3, 4, 5), found[6] or 0))
        month = int(found[2]) if found[2].isdecimal() else _MONTHS.find(found[2]) // 4 + 1
        if found[7] and hour <= 12:
            hour = hour % 12 + 12 * (found[7] in "Pp")
        zone = found[8] and found[8].upper().replace(" ", "")
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second), zone
    return None, None


@lru_cache(maxsize=1)  # a hand is asked for its time, and then for its zone
def time_in(text: str) -> tuple[datetime | None, str | None]:
    """With its zone. Of two, it is the first, unless only the second tells the moment.

    A second time in ET is the server's clock, from which the first was worked out.
    """
    local, zone = _read_time(found := _TIME(text))
    other, other_zone = _read_time(found and _TIME(text, found.end()))
    if other and other_zone:
        moment = to_utc(local, zone) if local and zone else None
        moments = (to_utc(other.replace(fold=fold), other_zone) for fold in (0, 1))
        if (not moment or other_zone == "ET") and moment not in moments:
            return other, other_zone
    return local, zone
