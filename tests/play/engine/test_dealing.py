"""Where the cards come from, and the procedure of stud and draw."""

from collections import Counter

import pytest
from plays import act, call_down
from support import refusal

import pulje
from pulje import IllegalAction, Play, Rules, parse_cards
from pulje.reference._dealer import chacha20_block

STUD = {"betting": "limit", "ante": 1, "bring_in": 3, "bets": (10, 20)}


def text(cards):
    return "".join(map(str, cards))


def test_the_key_stream_is_that_of_rfc_8439():
    assert chacha20_block(bytes(32), 0).hex().startswith("76b8e0ada0f13d90405d6ae55386bd28")
    assert chacha20_block(bytes(32), 1).hex().startswith("9f07e7be5551387a98ba977c732d080d")


@pytest.mark.parametrize("seed", [0, 2**32, 2**63 - 1, 2**63, 2**256 - 1])
def test_every_bit_of_a_seed_counts(seed):
    plays = [api.Play(Rules(), [9] * 6, seed=seed) for api in (pulje, pulje.reference)]
    assert plays[0].holes == plays[1].holes != Play(Rules(), [9] * 6, seed=seed ^ 1 << 255).holes


@pytest.mark.parametrize("seeded", [True, False])
def test_every_card_is_as_likely_in_every_place(seeded):
    rules, deals = Rules(game="omaha"), 5200
    counts = Counter()
    for seed in range(deals):
        play = call_down(Play(rules, [1] * 10, seed=seed if seeded else None))
        counts.update(enumerate(sum(play.holes, play.board)))
    chi_square = sum((counts[place, card] - 100) ** 2 / 100 for place in range(45) for card in range(52))
    assert abs(chi_square - 45 * 51) < 7 * (2 * 45 * 51) ** 0.5


def test_without_a_seed_no_two_deals_are_alike():
    assert len({Play(Rules(), [9] * 9).holes for _ in range(1000)}) == 1000


def test_a_deck_is_dealt_a_card_at_a_time_and_none_is_burnt(api):
    play = call_down(api.Play(Rules(), [100] * 3, deck=range(52)))
    assert (play.holes, play.board) == (((0, 3), (1, 4), (2, 5)), (6, 7, 8, 9, 10))


def test_cards_that_are_not_given_are_shuffled(api):
    play = api.Play(Rules(), [100] * 3, hole=["AsAh", None, ["Kd", "Kc"]], board="2c3c4c", seed=5)
    assert play.board == ()
    call_down(play)
    assert (text(play.holes[0]), text(play.holes[2]), text(play.board[:3])) == ("AsAh", "KdKc", "2c3c4c")
    assert len(set(sum(play.holes, play.board))) == 11


@pytest.mark.parametrize(
    ("game", "cards", "message"),
    [
        ("holdem", {"deck": range(51)}, "deck: it needs all 52 cards, and lacks 1: As"),
        ("holdem", {"deck": [*range(51), 0]}, "deck: duplicate card 2c"),
        ("short-deck", {"deck": range(52)}, "deck: 2c is not in the 36-card deck"),
        ("holdem", {"deck": range(52), "board": "AsKsQs"}, "not both"),
        ("holdem", {"hole": ["AsKs", "AsQd"]}, "duplicate card As, in hole[0] and hole[1]"),
        ("holdem", {"hole": ["AsKs", None], "board": "Ks2d3d"}, "duplicate card Ks, in board and hole[0]"),
        ("holdem", {"hole": ["AsKs", "Qd"]}, "hole[1]: a hand in holdem has 2 cards, got 1"),
        ("holdem", {"hole": ["AsKs"]}, "for each of the 2 seats, got 1"),
        ("holdem", {"board": "AsKs"}, "has 0 or 3 or 4 or 5 cards, got 2"),
        ("badugi", {"board": "As"}, "has 0 cards, got 1"),
        ("holdem", {"seed": -1}, "seed must be 0 to 2**256 - 1"),
        ("holdem", {"seed": 2**256}, "seed must be 0 to 2**256 - 1"),
    ],
)
def test_bad_cards(game, cards, message):
    assert message in refusal(lambda api: api.Play(Rules(game=game), [100, 100], **cards))


@pytest.mark.parametrize(
    ("game", "doors", "seat"),
    [("stud", "As 2d 2c", 2), ("stud-hilo", "Ac 3d 4c", 1), ("razz", "As Ks Kh", 1)],
)
def test_the_door_card_brings_in(api, game, doors, seat):
    hole = [f"{down} {door}" for down, door in zip(["7c7d", "8c8d", "9c9d"], doors.split(), strict=True)]
    play = api.Play(Rules(game=game, **STUD), [100] * 3, hole=hole)
    assert (play.actor, play.to_call, play.min_raise_to, play.max_raise_to) == (seat, 3, 10, 10)
    with pytest.raises(IllegalAction, match="the bring-in is forced; .* or call the bring-in of 3"):
        play.fold()
    assert act(play.copy(), "c c c").street == "fourth street"
    assert act(play, "c 10 20 30 40").min_raise_to is None


def test_the_bring_in_passes_on_from_a_seat_that_is_all_in(api):
    play = api.Play(Rules(game="stud", **STUD), [100, 1, 100], hole=["7c7dAs", "8c8d2c", "9c9dKs"])
    assert (play.actor, play.to_call, play.legal_actions) == (2, 3, ("fold", "call", "raise_to"))


@pytest.mark.parametrize(("game", "firsts"), [("stud", [0, 1, 1, 1]), ("razz", [2, 0, 0, 0])])
def test_the_best_board_acts_first(api, game, firsts):
    hole = ["2c2d KsQsJsTs", "3c3d KhQhQdKd", "4c4d 5s6s6h9d"]
    play = act(api.Play(Rules(game=game, **STUD), [100] * 3, hole=hole), "c c c")
    seen = []
    while not play.done:
        seen.append((play.actor, play.min_raise_to))
        act(play, "c c c")
    assert seen == list(zip(firsts, [10, 20, 20, 20], strict=True))
    assert play.showdown_order[0] == firsts[-1]


def test_a_common_card_when_the_deck_runs_out(api):
    rules = Rules(game="stud", **STUD)
    play = call_down(api.Play(rules, [100] * 8, seed=3))
    assert ({len(hole) for hole in play.holes}, len(play.board)) == ({6}, 1)
    assert play.settlement.ranks == tuple(pulje.rank(hole + play.board) for hole in play.holes)
    assert call_down(act(api.Play(rules, [100] * 8, seed=3), "c f")).board == ()
    given = [range(7 * seat, 7 * seat + 7) for seat in range(7)]
    with pytest.raises(pulje.CountError, match="too few cards"):
        api.Play(rules, [100] * 8, hole=[*given, None])


def test_a_draw(api):
    play = act(api.Play(Rules(game="five-card-draw"), [100, 100], deck=range(52)), "c c")
    assert (play.drawing, play.actor, play.street, play.to_call) == (True, 0, "draw", 0)
    with pytest.raises(IllegalAction, match="the draw comes first; seat 0 may discard or stand pat"):
        play.check()
    with pytest.raises(IllegalAction, match="cannot discard: 2d is not in the hand; seat 0 may"):
        play.discard([0, 1])
    play.discard("2c 3c")
    play.stand_pat()
    assert (play.drawing, play.holes) == (False, ((2, 6, 8, 10, 11), (1, 3, 5, 7, 9)))


def test_all_in_players_still_draw(api):
    play = act(api.Play(Rules(game="2-7-triple-draw"), [100, 100]), "a c")
    for _ in range(6):
        assert play.drawing
        play.discard(play.holes[play.actor][:1])
    assert play.done


@pytest.mark.parametrize("seed", range(5))
def test_discards_are_reshuffled_and_never_come_straight_back(api, seed):
    play = api.Play(Rules(game="2-7-triple-draw"), [100] * 9, seed=seed)
    for _ in range(3):
        before = act(play, "c " * 9).holes
        for hole in before:
            play.discard(hole)
        assert len(set(sum(play.holes, ()))) == 45
        assert not any(set(old) & set(new) for old, new in zip(before, play.holes, strict=True))


@pytest.mark.parametrize(
    ("game", "most"),
    [("holdem", 10), ("short-deck", 10), ("badugi", 10), ("five-card-draw", 9), ("razz", 8)]
    + [(pulje.game("omaha", hole_cards=cards), most) for cards, most in ((4, 10), (5, 9), (6, 7))],
)
def test_as_many_seats_as_the_deck_allows(game, most):
    rules = Rules(game=game, ante=1)
    assert sum(call_down(Play(rules, [50] * most)).stacks) == 50 * most
    assert str(most) in refusal(lambda api: api.Play(rules, [50] * (most + 1)))


def test_short_deck_is_dealt_from_36_cards():
    play = call_down(Play(Rules(game="short-deck"), [9] * 10, seed=1))
    assert min(sum(play.holes, play.board)) >= parse_cards("6c")[0]
