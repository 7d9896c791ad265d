"""A view holds nothing that its player may not see: it stays the same when all of that changes."""

import json
import pickle
import random

import pytest
from plays import random_action
from support import GAME_NAMES

import pulje
from pulje import history, room


def with_other_secrets(club, table, name, seed):
    """The same table, but for the key, the cards to come and every card that this player has not seen."""
    twin = club.restored(table)
    seating = twin._current()
    seating.play = table.play.view(table.lineup.index(name) if name in table.lineup else None).sample(seed)
    seating.hand.play = seating.play
    seating.key = bytes(byte ^ 255 for byte in seating.key)
    return twin


@pytest.mark.parametrize("kind", ["table", "tournament"])
@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_view_does_not_change_with_the_hidden_cards(club, game, kind):
    rng = random.Random(game)
    stakes = {"ante": 1, "bring_in": 3} if game in ("stud", "stud-hilo", "razz") else {}
    rules = pulje.Rules(game=game, betting="limit", bets=(10, 20), muck=True, **stakes)
    table = (
        club.table("ABCD", rules)
        if kind == "table"
        else room.Tournament([rules], [*"ABCD"], 1000, [1], seed=1)
    )
    changed = compared = 0
    for _ in range(4):
        play = table.deal()
        while True:
            name = rng.choice([None, *"ABCD"])
            twin = with_other_secrets(club, table, name, rng.randrange(10**9))
            assert json.dumps(twin.view(name)) == json.dumps(table.view(name))
            assert history.dumps(twin.history(name)) == history.dumps(table.history(name))
            changed, compared = changed + (twin.play.holes != play.holes), compared + 1
            if play.done:
                break
            table.act(table.actor, *random_action(rng, play, folds=0.05))
    assert changed > 0.8 * compared


@pytest.mark.parametrize("kind", ["table", "tournament"])
def test_only_the_full_history_has_every_card(club, kind):
    table = club.table("ABC") if kind == "table" else room.Tournament(pulje.Rules(), [*"ABC"], 1000, [1])
    holes = dict(zip("ABC", map(pulje.format_cards, table.deal().holes), strict=True))

    def known(hand):
        return [name for name in holes if holes[name].replace(" ", "") in " ".join(hand["actions"])]

    assert known(table.full_history()) == [*"ABC"]
    assert (known(table.history("B")), known(table.history(None))) == (["B"], [])
    assert "name" in str(club.refused(table, "history"))
    assert type(club.refused(table, "history", ...)) is TypeError


def test_reprs_and_refusals_do_not_change_with_the_hidden_cards(club):
    def said(table):
        view = table.play.view(table.lineup.index("A"))
        calls = [("A", "show"), ("A", "raise_to", 1), ("A", "discard", "As"), ("B", "discard", "As")]
        refusals = [club.refused(table, "act", *call) for call in calls] + [club.refused(table, "deal")]
        things = [table, table._current(), table.play, table.history("A"), view, *refusals]
        return [*map(repr, things), str(view), pickle.dumps(view), view.sample(1).to_dict()]

    table = club.table("ABC", pulje.Rules(game="five-card-draw"))
    table.deal(), table.act("C", "call")
    twin = with_other_secrets(club, table, "A", 1)
    assert twin.play.holes != table.play.holes
    assert said(twin) == said(table)


def test_a_mucked_hand_is_in_its_own_view_only(club):
    table = club.table("ABCDEF", pulje.Rules(muck=True))
    table.deal()
    play = club.finish(table)
    mucked = [event.seat for event in play.log if event.kind == "muck"]
    assert mucked
    for seat in mucked:
        owner, card = table.lineup[seat], str(play.holes[seat][0])
        for name in (None, *table.lineup):
            assert (f'"{card}"' in json.dumps(table.view(name))) == (name == owner)
            assert (card in " ".join(table.history(name)["actions"])) == (name == owner)
        assert table.view(None)["play"]["settlement"]["ranks"][seat] is None


def test_what_a_view_holds(club):
    table = club.table("AC", seats=4)
    table.deal(), club.sit(table, "D", 70), table.sit_out("A")
    view = table.view("C")
    assert json.loads(json.dumps(view)) == view
    assert view == {
        "format": 1,
        "name": "C",
        "seat": 2,
        "rules": table.rules.to_dict(),
        "plays": 1,
        "turn": 1,
        "event": table.events("C")[-1]["number"],
        "actor": "C",
        "button": 2,
        "small_blind": 2,
        "big_blind": 0,
        "seats": [
            {"name": "A", "chips": 990, "status": "sitting-out", "owes": "nothing"},
            None,
            {"name": "C", "chips": 995, "status": "playing", "owes": "nothing"},
            {"name": "D", "chips": 70, "status": "playing", "owes": "big-blind"},
        ],
        "lineup": [{"name": "A", "seat": 0}, {"name": "C", "seat": 2}],
        "play": table.play.view(1).to_dict(),
    }
    assert table.view("D")["play"] == table.view(None)["play"] == table.play.view(None).to_dict()
