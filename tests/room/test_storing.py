"""Tables and tournaments as JSON and pickles, whole and damaged."""

import copy
import json
import pickle
import random
from itertools import islice
from pathlib import Path

import pytest
from plays import random_action

import pulje
from pulje import history, room
from pulje.room._storing import with_checksum

STORED = Path(__file__).parent.parent / "stored" / "0.2" / "room"
KINDS = [room.Table, room.Tournament]
ODD_VALUES = [None, True, -1, 0, 1, 3, 2**64, 10**400, 1.5, "", "Bo", "leaving", "absent", [], [[]], {}]


def sample(kind, release="0.2"):
    return json.loads(
        (STORED.parent.parent / release / "room" / f"{kind.__name__}.json").read_text(encoding="ascii")
    )


def play_on(table, steps):
    """What each step shows. Chips are conserved throughout, and each play is by the rules."""
    rng, seen = random.Random(1), []
    total = sum(table.chips.values()) + (table.play.pot if table.play else 0)
    for _ in range(steps):
        if table.actor:
            table.act(table.actor, *random_action(rng, table.play))
        elif table.can_deal:
            table.deal()
        else:
            break
        if table.play.done:
            total -= table.play.settlement.rake
            assert table.full_history().replay().status == "ok"
        assert sum(table.chips.values()) + table.play.pot == total
        seen.append((table.turn, table.actor, table.button, table.chips, table.play.holes))
    return seen


def first_plays(table):
    """The cards and the chips of the next plays, all checked down."""
    plays = []
    while len(plays) < 4:
        while table.actor:
            table.act(table.actor, "check_or_call")
        cards = " ".join(map(pulje.format_cards, (*table.play.holes, table.play.board)))
        plays.append({"lineup": list(table.lineup), "cards": cards, "chips": table.chips})
        if not table.can_deal:
            break
        table.deal()
    return plays


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_release_stored_goes_on_as_it_did(kind):
    expected = json.loads((STORED / "plays.json").read_text(encoding="ascii"))[kind.__name__]
    assert first_plays(kind.from_dict(sample(kind))) == expected
    assert first_plays(pickle.loads((STORED / f"{kind.__name__}.pickle").read_bytes())) == expected


@pytest.mark.parametrize(("release", "owes", "paid"), [("0.2", "nothing", 0), ("0.3", "small-blind", 5)])
def test_a_stored_debt_stays_as_it_is(release, owes, paid):
    """B had the big blind, and sat out the next two plays."""
    path = STORED.parent.parent / release / "room" / "missed-small-blind.json"
    table = room.Table.from_dict(json.loads(path.read_text(encoding="ascii")))
    assert table.view(None)["seats"][1]["owes"] == owes
    table.sit_in("B", post=True)
    assert table.deal().paid[table.lineup.index("B")] == paid


@pytest.mark.parametrize("game", ["holdem", "2-7-triple-draw"])
def test_a_table_without_a_seed_goes_on_with_the_same_cards_from_any_moment(club, game):
    for steps in range(0, 30, 3):
        table = club.table("ABDEFGH", pulje.Rules(game=game, betting="limit", bets=(10, 20)), seed=None)
        play_on(table, steps)
        twins = (
            club.restored(table),
            copy.copy(table),
            copy.deepcopy(table),
            pickle.loads(pickle.dumps(table)),
        )
        assert [play_on(twin, 60) for twin in twins] == [play_on(table, 60)] * 4


@pytest.mark.parametrize("kind", KINDS)
def test_a_dict_shares_nothing_with_its_table(kind):
    stored = sample(kind, "0.3")
    table = kind.from_dict(stored)
    given = table.to_dict()
    play_on(table, 100)
    assert stored == given == sample(kind, "0.3")


def damage(value):
    """Each copy of it that differs in one place."""
    yield from (odd for odd in ODD_VALUES if type(odd) is not type(value) or odd != value)
    if isinstance(value, dict):
        yield value | {"more": 1}
        for key in value:
            yield {other: value[other] for other in value if other != key}
            yield from (value | {key: changed} for changed in damage(value[key]))
    elif isinstance(value, list):
        for place, item in enumerate(value):
            before, after = value[:place], value[place + 1 :]
            yield from ([*before, *after], [*before, item, item, *after])
            yield from ([*before, changed, *after] for changed in damage(item))


@pytest.mark.parametrize("kind", KINDS)
def test_any_damage_is_refused(kind):
    damaged = list(damage(sample(kind)))
    assert len(damaged) > 1000
    for stored in damaged:
        with pytest.raises(pulje.PokerError, match=f"^cannot load this {kind.__name__}: "):
            kind.from_dict(stored)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda d: d.update(format=3), "format 3, and this release reads 2; upgrade pulje"),
        (lambda d: d.pop("rules"), "the key 'rules' is missing"),
        (lambda d: d["table"]["seats"][0].update(aside=77), "it has changed since to_dict gave it"),
        (lambda d: d["table"]["seats"][0].update(aside=10**5000), "it is damaged"),
        (lambda d: d["table"].update(key=b""), "bytes is not JSON serializable"),
    ],
)
def test_the_damage_is_named(change, words):
    change(stored := sample(room.Table))
    with pytest.raises(pulje.OptionError, match=words):
        room.Table.from_dict(stored)


@pytest.mark.parametrize("kind", KINDS)
def test_damage_to_the_second_format_is_refused(kind):
    whole = sample(kind, "0.3")
    for stored in islice(damage(whole), 0, None, 23):
        with pytest.raises(pulje.PokerError, match=f"^cannot load this {kind.__name__}: "):
            kind.from_dict(stored)


def eventful(kind):
    """With players who have left, and hands that are no longer a table's latest."""
    if kind is room.Table:
        table = room.Table.from_dict(sample(kind, "0.3"))
        while table.actor:
            table.act(table.actor, "check_or_call")
        table.leave(table.lineup[0]), table.deal()
        return table
    game = room.Tournament(pulje.Rules(), [*"ABCDEFG"], 10, [3, 2, 1, 1], seats=3, seed=3)
    while not game.hand_for_hand:
        game.deal()
        while game.actors:
            game.act(*game.actors.values(), "check_or_call")
    return game


@pytest.mark.parametrize("kind", KINDS)
def test_players_who_have_left_are_restored(kind):
    game = eventful(kind)
    twin = kind.from_dict(game.to_dict())
    assert twin.to_dict() == game.to_dict()
    for name in [player.name for player in game._room.players.values() if player.left]:
        assert history.dumps(twin.history(name)) == history.dumps(game.history(name))


@pytest.mark.parametrize("kind", KINDS)
def test_a_play_is_checked_behind_a_good_checksum(kind):
    stored = sample(kind, "0.3")
    stored["room"]["tables"][0]["play"]["actions"].append(["raise_to", -1])
    with pytest.raises(pulje.PokerError, match="cannot load this Play"):
        kind.from_dict(with_checksum(stored))


def test_several_tables_go_on_as_a_release_left_them():
    stored = json.loads((STORED.parent.parent / "0.3" / "room" / "several-tables.json").read_text("ascii"))
    game = room.Tournament.from_dict(stored["game"])
    assert game.events(stored["player"], stored["since"]) == stored["events"]
    while not game.done:
        for name in game.actors.values():
            game.act(name, "check_or_call")
        for number in game.ready[:1]:
            game.deal(number)
    assert game.places == stored["places"]


def test_one_kind_is_not_taken_for_another():
    for stored in (sample(room.Tournament), pulje.Rules().to_dict(), json.dumps(sample(room.Table))):
        with pytest.raises(pulje.OptionError):
            room.Table.from_dict(stored)


def test_a_stored_match_result():
    expected = room.MatchResult(rates={"a": 7.5, "b": -7.5}, stderr={"a": 2.5, "b": 2.5}, plays=100, seed=1)
    assert pickle.loads((STORED / "MatchResult.pickle").read_bytes()) == expected


def test_pickles_name_no_private_module():
    values = [pulje.icm, *(getattr(room, name) for name in room.__all__)]
    for value in (*values, *(kind.from_dict(sample(kind)) for kind in KINDS)):
        assert b"._" not in pickle.dumps(value)
