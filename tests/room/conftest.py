import json

import pytest

import pulje
from pulje import room


class Club:
    """Short ways to set up and play a table. A player is named for their seat: A sits in seat 0."""

    @staticmethod
    def table(names, rules=None, chips=1000, seed=1, seats=None):
        table = room.Table(rules or pulje.Rules(), seats, seed=seed)
        for name in names:
            Club.sit(table, name, chips)
        return table

    @staticmethod
    def sit(table, name, chips=1000, post=False):
        table.sit(ord(name) - ord("A"), name, chips, post=post)

    @staticmethod
    def finish(table):
        while name := table.actor:
            table.act(name, "check_or_call")
        return table.play

    @staticmethod
    def restored(table):
        return type(table).from_dict(json.loads(json.dumps(table.to_dict(), sort_keys=True, allow_nan=False)))

    @staticmethod
    def refused(table, call, *arguments, **options):
        """The error of a call that must change nothing."""
        before = table.to_dict()
        with pytest.raises((pulje.PokerError, TypeError)) as caught:
            getattr(table, call)(*arguments, **options)
        assert table.to_dict() == before
        return caught.value


@pytest.fixture
def club():
    return Club
