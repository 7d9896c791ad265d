"""Tournaments at several tables."""

import copy
import pickle
import random

import pytest
from clients import Client
from plays import random_action

import pulje
from pulje import room

LEVELS = [pulje.Rules(blinds=(5, 10)), pulje.Rules(blinds=(10, 20), big_blind_ante=20)]
MIXED = [
    pulje.Rules(blinds=(5, 10), chip=5),
    pulje.Rules(game="razz", betting="limit", bets=(20, 40), ante=5, bring_in=10, chip=5),
    pulje.Rules(game="omaha-hilo", betting="pot-limit", blinds=(25, 50), runs="ask", muck=True),
]


def field(players, payouts=(1,), chips=1000, levels=LEVELS, **options):
    return room.Tournament(levels, [f"p{n}" for n in range(players)], chips, payouts, **{"seed": 1} | options)


def sizes(game):
    return [len(seats) - seats.count(None) for seats in game.tables.values()]


def play_out(game, number, all_in=()):
    """These players go all-in, and the others fold; with none, all check down."""
    table = game.table(number)
    play = table.play if table.actor else game.deal(number)
    while name := table.actor:
        if name in all_in:
            game.act(name, "all_in" if play.min_raise_to else "check_or_call")
        else:
            game.act(name, "fold" if all_in else "check_or_call")
    return play


def knock_out(game, number):
    """Plays at this table until its first two players have met, and one is out. Returns that one."""
    while True:
        pair = [name for name in game.tables[number] if name][:2]
        play_out(game, number, pair)
        if out := [name for name in pair if not game.chips[name]]:
            return out[0]


def after(seat, seats):
    return [(seat + step) % len(seats) for step in range(1, len(seats))]


@pytest.mark.parametrize(
    ("players", "seats", "expected"),
    [
        (10, None, [10]),
        (11, None, [6, 5]),
        (28, None, [7] * 4),
        (13, 6, [5, 4, 4]),
        (4, 6, [4]),
        (3, 2, [2, 1]),
    ],
)
def test_as_few_tables_as_hold_the_field(players, seats, expected):
    assert sizes(field(players, seats=seats)) == expected


def test_seats_are_drawn_by_lot():
    assert field(20).tables == field(20).tables != field(20, seed=2).tables
    assert sizes(field(9, levels=MIXED)) == [5, 4]
    game = field(20)
    assert len({game.deal().holes[0] for _ in range(3)}) == 3


def test_the_tournaments_own_attributes_need_one_table(club):
    game = field(20)
    for name in ("actor", "turn", "play", "seats", "button"):
        with pytest.raises(pulje.IllegalAction, match=r"several tables.*game\.table\(number\)"):
            getattr(game, name)
    game.deal(2)
    assert (game.ready, game.actors) == ([1, 3], {2: game.table(2).actor})
    assert (game.table(1).can_deal, game.table(2).can_deal, repr(game)[-21:]) == (
        True,
        False,
        " 20 left at 3 tables>",
    )
    assert club.refused(game, "deal", 2).code == "in-play"
    assert type(club.refused(game, "deal", 4)) is pulje.OptionError
    for twin in (copy.deepcopy(game.table(2)), pickle.loads(pickle.dumps(game.table(2)))):
        assert twin.view(None) == game.table(2).view(None)


@pytest.mark.parametrize("seed", range(8))
def test_the_next_big_blind_moves_to_the_seat_that_pays_it_soonest(seed):
    game = field(16, seed=seed)
    play_out(game, 1), knock_out(game, 2)
    play = game.deal(1)
    knock_out(game, 2)
    assert sizes(game) == [8, 6]  # nobody leaves a play
    before, (donor, short) = game.tables, map(game.table, (1, 2))
    mover = next(before[1][seat] for seat in after(donor.big_blind, before[1]) if before[1][seat])
    seat = next(seat for seat in after(short.big_blind, before[2]) if not before[2][seat])
    play_out(game, 1)
    assert (sizes(game), game.tables[2][seat]) == ([7, 7], mover)
    assert game.history(mover)["starting_stacks"] == list(play.starting_stacks)
    assert not game.deal(2).rules.seat_posts
    assert short.small_blind != seat


@pytest.mark.parametrize("seed", range(12))
def test_a_broken_tables_players_wait_only_between_the_button_and_the_small_blind(club, seed):
    game = field(19, seed=seed)
    for _ in range(seed % 9 + 1):
        play_out(game, 1), play_out(game, 2)
    out = knock_out(game, 3)
    assert (list(game.tables), sizes(game), game.places) == ([1, 2], [9, 9], {out: 19})
    assert club.refused(game, "deal", 3).code == "not-ready"
    assert game.history(out)["table"] == game.table(3).full_history()["table"] == 3
    for number, seats in game.tables.items():
        table = game.table(number)
        game.deal(number)
        order = after(table.button, seats)
        assert set(seats) - set(table.lineup) == {seats[n] for n in order[: order.index(table.small_blind)]}


def test_the_final_table_waits_for_both_and_draws_anew(club):
    game = field(10, seats=9)
    game.deal(1)
    before = game.tables
    knock_out(game, 2)
    assert (game.ready, club.refused(game, "deal", 2).code) == ([], "not-ready")
    play_out(game, 1)
    assert (list(game.tables), sizes(game)) == ([3], [9])
    assert game.seats[:5] != before[1][:5]
    assert len(game.deal().stacks) == len(game.lineup) == 9


def test_hand_for_hand_each_tables_best_share_a_place():
    for seed in range(200):
        game = field(10, range(90, 0, -10), [900, 400, *[5000] * 7, 700], seats=5, seed=seed)
        first, second = sorted(game.tables, key=lambda number: "p0" not in game.tables[number])
        if "p1" not in game.tables[first] or "p9" in game.tables[first]:
            continue
        big = [next(n for n in game.tables[table] if game.chips[n] == 5000) for table in (first, second)]
        play_out(game, first, ["p0", "p1", big[0]])
        assert (game.hand_for_hand, game.ready, game.places) == (True, [second], {})
        play_out(game, second, ["p9", big[1]])
        if len(game.places) == 3:
            break
    assert (game.places, game.prizes) == ({"p0": 8, "p9": 8, "p1": 10}, {"p0": 15, "p9": 15, "p1": 0})
    assert not game.hand_for_hand


def test_plays_under_way_make_up_the_first_round():
    game = field(16, [1] * 14)
    game.deal(1)
    assert not game.hand_for_hand
    knock_out(game, 2)
    assert (game.hand_for_hand, game.ready) == (True, [])
    play_out(game, 1)
    assert game.ready == [1, 2]
    game.payouts = [1]
    assert not game.hand_for_hand


def test_levels_follow_the_fastest_table_or_a_clock():
    game = field(12, plays_per_level=2)
    play_out(game, 1), play_out(game, 1)
    assert (game.level, game.deal(2).rules) == (1, LEVELS[1])
    game = field(12, plays_per_level=None)
    for _ in range(12):
        play_out(game, 1)
    play = game.deal(1)
    game.next_level(), game.next_level()
    assert (play.rules, game.level, game.deal(2).rules) == (LEVELS[0], 1, LEVELS[1])


def test_late_entry_and_re_entry(club):
    game = field(8, [5, 3])
    first, second = knock_out(game, 1), knock_out(game, 1)
    game.enter(first), game.enter("Ida", 700)
    assert (game.places, game.chips[first], game.chips["Ida"]) == ({second: 9}, 1000, 700)
    game.enter("Bo")
    assert sizes(game) == [9]
    game.enter("Eva")
    assert (sizes(game), game.places) == ([5, 5], {second: 11})
    assert club.refused(game, "enter", "Bo").code == "name-taken"
    assert "give chips" in str(club.refused(field(2, chips=[5, 6]), "enter", "Bo"))
    game = field(2)
    knock_out(game, 1)
    assert club.refused(game, "enter", "Bo").code == "tournament-over"


def test_a_player_who_enters_again_keeps_their_cards_in_the_last_hand():
    game = field(4)
    out = knock_out(game, 1)
    before = dict(game.history(out))
    game.enter(out)
    assert game.history(out)["actions"] == before["actions"] != game.history(None)["actions"]


def random_call(rng, game, entries):
    draw, chips = rng.random(), game.chips
    playing = [name for seats in game.tables.values() for name in seats if name]
    if draw < 0.04 and entries < 30:
        return "enter", rng.choice([f"late{entries}", *(name for name in chips if name not in playing)])
    if draw < 0.06:
        return rng.choice(["sit_out", "sit_in", "sit_in"]), rng.choice(playing)
    if draw < 0.07:
        return "__setattr__", "payouts", [101, 53, 29, 11, 7, 7, 7][: rng.randint(1, len(chips))]
    number = rng.choice([*game.actors, *game.ready])
    table = game.table(number)
    if not table.actor:
        return "deal", number
    action, *arguments = random_action(rng, table.play)
    if action == "raise_to":
        arguments[0] -= arguments[0] % table.play.rules.chip
    return "act", table.actor, action, *arguments


@pytest.mark.parametrize("seed", range(12))
def test_a_random_tournament_keeps_every_chip_and_pays_exactly_the_prizes(club, seed):
    rng = random.Random(seed)
    entries, seats = rng.randint(2, 22), rng.choice([2, 3, 4, 6, None])
    payouts = [50, 30, 20, 10, 10, 10, 5, 5][: max(1, entries // 2)]
    game = field(entries, payouts, 60, rng.choice([LEVELS, MIXED]), seats=seats, plays_per_level=2, seed=seed)
    twin, clients = club.restored(game), [Client(name) for name in ("p0", "p1")]
    while not game.done:
        call = random_call(rng, game, entries)
        for each in (game, twin):
            getattr(each, call[0])(*call[1:])
        if call[0] == "enter":
            clients += [Client(call[1])] if call[1] == f"late{entries}" and entries % 5 == 0 else []
            entries += 1
        twin = club.restored(twin) if rng.random() < 0.05 else twin
        for client in clients:
            client.check(twin)
        pots = sum(game.table(number).play.pot for number in game.actors)
        assert sum(game.chips.values()) + pots == 60 * entries
        if not game.actors and not game.hand_for_hand:
            counts = sizes(game)
            assert max(counts) - min(counts) < 2
            assert len(counts) == 1 or sum(counts) > (len(counts) - 1) * len(game.tables[min(game.tables)])
    assert twin.to_dict() == game.to_dict()
    assert sum(game.prizes.values()) == sum(game.payouts)
    places = game.places
    assert places == {name: 1 + sum(other < places[name] for other in places.values()) for name in game.chips}
    assert all(
        name in twin.history(name)["players"]
        for name in places
        if twin._room.players[name].left and twin._room.players[name].hand
    )


def test_plays_that_are_finished_directly_count():
    game = field(200, range(30, 0, -1), 100)
    while not game.done:
        play = game.deal()
        while not play.done:
            play.all_in() if play.min_raise_to else play.check_or_call()
    assert (len(game.places), sum(game.prizes.values()), max(game.chips.values())) == (200, 465, 20_000)


def test_ten_thousand_players(club):
    game = field(10_000)
    assert (len(game.ready), set(sizes(game))) == (1112, {8, 9})
    with pytest.raises(pulje.CountError, match="10,000 players at most"):
        game.enter("Ida")
