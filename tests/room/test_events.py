"""A client that gets only its events knows all that its view tells, and nothing more."""

import json
import random
import re

import pytest
from clients import Client
from plays import random_action
from support import GAME_NAMES

import pulje


def rules_of(game):
    stakes = {"ante": 1, "bring_in": 3} if game in ("stud", "stud-hilo", "razz") else {}
    if game in ("holdem", "omaha-hilo"):
        return pulje.Rules(game=game, runs="ask", muck=True, rake=pulje.Rake(percent=5))
    return pulje.Rules(game=game, betting="limit", bets=(10, 20), muck=True, **stakes)


def cards_in(value):
    return set(re.findall(r'"([2-9TJQKA][cdhs])"', json.dumps(value)))


def come_or_go(rng, club, table, clients):
    name = rng.choice("ABCDE")
    if name not in table.seats:
        club.sit(table, name, rng.choice([40, 150]), post=rng.random() < 0.5)
        clients[name] = Client(name)
    elif (call := rng.choice(["leave", "sit_out", "sit_in", "sit_in", "add_chips"])) == "add_chips":
        table.add_chips(name, 60)
    elif table.view(name)["seats"][table.seats.index(name)]["status"] == "leaving" or call == "leave":
        if table.leave(name) is not None:
            del clients[name]
    else:
        getattr(table, call)(name)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_client_rebuilds_its_view_and_sees_no_other_card(club, game):
    rng, table = random.Random(game), club.table("ABCD", rules_of(game), chips=150, seats=5)
    clients = {name: Client(name) for name in (None, *"ABCD")}
    for _ in range(110):
        play, draw = table.play, rng.random()
        if draw < 0.12 or not (table.actor or table.can_deal):
            come_or_go(rng, club, table, clients)
        elif table.actor:
            table.act(table.actor, *random_action(rng, play, folds=0.05))
        elif play and draw < 0.4 and not play.folded[seat := rng.choice(play.live)]:
            play.show(seat)
        else:
            table.rules = table.rules.replace(muck=rng.random() < 0.8)
            table.deal()
        table = club.restored(table) if rng.random() < 0.1 else table
        for name, client in clients.items():
            before = len(client.received)
            client.check(table)
            assert cards_in(client.received[before:]) <= cards_in(table.view(name))
    assert table.plays > 1


@pytest.mark.parametrize("game", ["holdem", "stud", "badugi"])
def test_events_are_the_same_whenever_they_are_fetched(club, game):
    rng, client = random.Random(1), Client("B")
    polled, left_alone = (club.table("ABC", rules_of(game)) for _ in range(2))
    for _ in range(60):
        call = ("act", polled.actor, *random_action(rng, polled.play)) if polled.actor else ("deal",)
        for table in (polled, left_alone):
            getattr(table, call[0])(*call[1:])
        client.poll(polled)
    assert left_alone.events("B") == polled.events("B") == client.received
    assert polled.events("B", client.received[-4]["number"]) == client.received[-3:]


def test_actions_taken_directly_on_the_play_are_reported(club):
    table = club.table("ABC")
    play = table.deal()
    while not play.done:
        play.check_or_call()
    Client("A").check(table)


def test_a_client_that_is_too_far_behind_is_told_to_fetch_a_view(club):
    table = club.table("ABC")
    for _ in range(40):
        table.deal(), club.finish(table)
    for since in (0, 10**6):
        error = club.refused(table, "events", "A", since)
        assert (error.code, "fetch a view" in str(error)) == ("fetch-view", True)
    client = Client("A")
    client.view = table.view("A")
    client.last = client.view["event"]
    assert table.events("A", client.last) == []
    table.deal()
    client.check(table)
    assert club.refused(table, "events", "Z").code == "not-seated"
    assert type(club.refused(table, "events", "A", -1)) is pulje.OptionError


def test_a_player_who_has_left_gets_the_last_hand_that_they_played(club):
    table = club.table("ABCD")
    table.deal(), club.finish(table)
    played = dict(table.history("A"))
    table.sit_out("A"), table.deal(), club.finish(table), table.leave("A"), table.deal()
    assert dict(table.history("A")) == dict(club.restored(table).history("A")) == played
    assert "leave" in [event["kind"] for event in table.events("A")]
    assert club.refused(table, "view", "A").code == "not-seated"
    for number in range(30):
        table.sit(0, str(number), 100), table.leave(str(number))
    assert club.refused(table, "history", "A").code == "not-seated"


def test_a_newcomer_with_an_old_name_gets_none_of_the_old_cards(club):
    table = club.table("ABC")
    table.deal(), table.act("C", "fold"), table.leave("C"), club.sit(table, "C")
    assert cards_in(table.events("C")) == set()
    assert all("??" in action for action in table.history("C")["actions"][:3])
