"""The `time` column, which is in UTC wherever the history gives a zone."""

import io
from datetime import datetime

import numpy as np
import pytest
from hands import phh
from sessions import lists, site_hand
from support import run_python

from pulje import history


def hand_at(time, number=1, **options):
    return site_hand(number, **options).replace("2024/03/01 20:00:00 ET", time)


def moment(text):
    return text and datetime.fromisoformat(text)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("2024/01/15 16:00:00 ET", "2024-01-15 21:00"),
        ("2024/07/15 16:00:00 ET", "2024-07-15 20:00"),
        ("2024/01/15 21:00:00 CET [2024/01/15 15:00:00 ET]", "2024-01-15 20:00"),
        ("2024/07/15 21:00:00 CET [2024/07/15 15:00:00 ET]", "2024-07-15 19:00"),
        ("2024/03/20 21:00:00 CET [2024/03/20 16:00:00 ET]", "2024-03-20 20:00"),
        # The hours that come twice, in Europe and in America.
        ("2024/10/27 2:30:00 CET [2024/10/26 20:30:00 ET]", "2024-10-27 00:30"),
        ("2024/10/27 2:30:00 CET [2024/10/26 21:30:00 ET]", "2024-10-27 01:30"),
        ("2024/11/03 6:30:00 CET [2024/11/03 1:30:00 ET]", "2024-11-03 05:30"),
        ("2024/11/03 7:30:00 CET [2024/11/03 1:30:00 ET]", "2024-11-03 06:30"),
        ("2024/11/03 1:30:00 ET", "2024-11-03 05:30"),
        ("2024/10/27 2:30:00 CEST", "2024-10-27 00:30"),
        ("2024/10/27 2:30:00 CET", "2024-10-27 01:30"),
        ("2024/07/15 12:00:00 WET", "2024-07-15 11:00"),
        ("2024/07/15 12:00:00 EET", "2024-07-15 09:00"),
        ("2024/07/15 12:00:00 PT", "2024-07-15 19:00"),
        ("2024/07/15 12:00:00 CT", "2024-07-15 17:00"),
        ("2024/07/15 12:00:00 IST", "2024-07-15 06:30"),
        ("2024/07/15 0:00:00 JST", "2024-07-14 15:00"),
        ("2012/01/15 12:00:00 MSK", "2012-01-15 08:00"),
        ("2024/01/15 12:00:00 MSK", "2024-01-15 09:00"),
        ("2024/07/15 12:00:00 UTC-3:30", "2024-07-15 15:30"),
        ("2024/07/15 - 12:00:00 (ET)", "2024-07-15 16:00"),
        ("2024/07/15 12:00 UTC [2024/07/15 13:00 CET]", "2024-07-15 12:00"),
        ("2024/01/15 22:00:00 AET [2024/01/15 7:00:00 ET]", "2024-01-15 12:00"),  # Brisbane, not Sydney
        ("2024/07/15 12:00:00 XYZ [2024/07/15 3:00:00 ET]", "2024-07-15 07:00"),
        ("2024/07/15 12:00:00 XYZ", None),
        ("2024/07/15 12:00:00 Eastern", None),
        *[
            (f"2024/07/15 {time}", "2024-07-15 19:00")
            for time in ("3:00:00 PM ET", "3:00pm et", "22:00 UTC +3")
        ],
        *[(f"2024/07/15 {time}", "2024-07-15 19:00") for time in ("15:00:00.25  [ET]", "22:00:00+03:00")],
        ("2024/07/15 12:30:00 AM ADT", "2024-07-15 03:30"),
        ("2024/07/15 12:00:00", "2024-07-15 12:00"),
    ],
)
def test_a_sites_time_and_that_of_its_phh(written, expected):
    text = hand_at(written)
    for each in (text, history.dumps(history.loads(text)[0])):
        assert {*lists(each)["time"], *lists(each, history.actions)["time"]} == {moment(expected)}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "2024-11-03 01:30"),
        ({"time": "20:00:00", "time_zone": "UTC"}, "2024-11-03 20:00"),
        ({"time": "20:00:00+03:00"}, "2024-11-03 17:00"),
        ({"time_zone": "Europe/Copenhagen"}, "2024-11-03 00:30"),
        ({"time_zone": "america/toronto"}, "2024-11-03 05:30"),
        ({"time_zone": "America/Toronto", "time_zone_abbreviation": "EST"}, "2024-11-03 06:30"),
        ({"time_zone": "Asia/Jerusalem", "time_zone_abbreviation": "IST"}, "2024-11-02 23:30"),
        ({"time_zone": "Nowhere", "time_zone_abbreviation": "EDT"}, "2024-11-03 05:30"),
        ({"time_zone_abbreviation": "+0545"}, "2024-11-02 19:45"),
        ({"time_zone": "Asia/Tokyo", "time": None}, "2024-11-03 00:00"),
        ({"time_zone": "Asia/Tokyo", "year": 1, "month": 1, "day": 1}, None),
        *[({"time_zone": odd}, None) for odd in ("Europe", "../UTC", "\0", "UTC+99", "localtime", 5, [])],
    ],
)
def test_the_zones_of_phh(fields, expected):
    text = phh(**{"year": 2024, "month": 11, "day": 3, "time": b"01:30:00"} | fields)
    assert set(lists(text)["time"]) == {moment(expected)}


def test_a_machine_without_a_zone_database(tmp_path):
    (path := tmp_path / "hand.txt").write_text(hand_at("2024/07/15 16:00:00 ET"), encoding="utf-8")
    program = "import sys, zoneinfo; zoneinfo.reset_tzpath([]); from pulje import history; "
    program += "print(history.players(sys.argv[1])['time'][0])"
    assert run_python("-c", program, str(path)).stdout == "2024-07-15T20:00:00.000000\n"


@pytest.mark.filterwarnings("ignore:left out")
def test_real_hands_have_a_known_zone_and_the_same_time_as_phh(data):
    found = history.players(data / "sites")
    assert not np.isnat(found["time"]).any()
    paths = sorted((data / "sites").rglob("*.txt"))
    hands = [hand for path in paths if is_sound(path) for hand in history.read(path)]
    assert len(hands) > 500
    direct = history.players(*filter(is_sound, paths))
    converted = history.players(io.StringIO(history.dumps(hands)))
    for name in ("time", "currency"):
        assert direct[name].tolist() == converted[name].tolist()


def is_sound(path):
    return {verdict.status for verdict in history.check(path)} == {"ok"}
