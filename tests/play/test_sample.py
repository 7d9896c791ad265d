"""`View.sample`, and the views that stand in for a play."""

import copy
import dataclasses
import inspect
import pickle
import random
import threading
from collections import Counter
from itertools import permutations

import pytest
from plays import BETTING, act, call_down, house_table, play_on, random_table, state
from support import GAME_NAMES

import pulje
from pulje import CardError, CountError, OptionError, Play, PokerError, Rules, View, history


def reloaded(value):
    return pickle.loads(pickle.dumps(value))


def check_sample(view, seed):
    sample = view.sample(seed)
    assert sample.view(view.seat) == view
    in_play = sum(sample.holes, sample.board)
    assert len(set(in_play)) == len(in_play)
    # Loading takes each card out of the stub of its time, so it refuses a deal that could not happen.
    twins = [reloaded(sample), reloaded(view).sample(seed), sample.copy()]
    ended = play_on(random.Random(seed), sample)
    for twin in twins:
        assert play_on(random.Random(seed), twin).log == ended.log
    assert reloaded(reloaded(ended)).log == ended.log
    return ended


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_sample_agrees_with_the_view_and_plays_on(game):
    for seed in range(60):
        rng = random.Random(seed)
        rules, stacks = random_table(rng, game, BETTING[seed % 3])
        play = play_on(rng, Play(rules, stacks, seed=seed), rng.choice([0, 3, 10, 25, 1000]))
        check_sample(play.view(rng.choice([None, *range(len(stacks))])), seed)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_sample_agrees_with_mucks_runs_and_late_shows(game):
    for seed in range(30):
        rng = random.Random(seed)
        rules, stacks = house_table(rng, game, BETTING[seed % 3])
        play = play_on(rng, Play(rules, stacks, seed=seed), rng.choice([3, 10, 1000, 1000]))
        if play.done and seed % 2:
            play.show(rng.choice(play.live))
        check_sample(play.view(rng.choice([None, *range(len(stacks))])), seed)


@pytest.mark.parametrize(
    ("game", "hole"),
    [
        ("five-card-draw", ["8c5d4h3s2c", "7d5h4s3c2d", "7h5s4c3d2h", "7s6c4d3h2s"]),
        ("2-7-single-draw", ["QcQdQhQs2c", "KcKdKhKs2d", "AcAdAhAs2h"]),
    ],
)
def test_a_sample_finds_the_few_hands_that_lose_to_a_very_bad_one(game, hole):
    view = call_down(Play(Rules(game=game, muck=True), [99] * len(hole), hole=hole)).view(None)
    assert view.settlement.ranks[1:] == (None,) * (len(hole) - 1)
    for seed in range(10):
        assert view.sample(seed).view(None) == view


def test_a_mucked_hand_cannot_be_given_a_winner():
    view = call_down(Play(Rules(muck=True), [99] * 2, hole=["KsKd", "QsQd"], board="2c7d9h3s4c")).view(0)
    assert view.sample(holes={1: "JsJd"}).view(0) == view
    with pytest.raises(CardError, match="given the discards and mucks"):
        view.sample(holes={1: "AsAd"})


def test_a_sample_owes_nothing_to_a_play_or_a_sample_of_the_same_seed():
    suited = repeated = 0
    for seed in range(2000):
        play = Play(Rules(), [99] * 3, seed=seed)
        sample = play.view(0).sample(seed)
        repeated += sample.view(1).sample(seed).holes[2] == sample.holes[2]
        suited += call_down(sample).board[0] % 4 == play.holes[0][0] % 4
    assert 400 < suited < 560
    assert repeated < 8


def drawn_heavily(game, seats, seed, actions):
    rng, play = (
        random.Random(seed),
        Play(Rules(game=game, betting="limit", bets=(2, 4)), [99] * seats, seed=seed),
    )
    fewest = rng.choice([0, 2, 3, 4, 5])
    for _ in range(actions):
        if play.drawing:
            hand = play.holes[play.actor]
            play.discard(rng.sample(hand, rng.randint(min(fewest, len(hand)), len(hand))))
        elif not play.done:
            play.check_or_call()
    return play


@pytest.mark.parametrize(("game", "seats"), [("2-7-triple-draw", 9), ("2-7-triple-draw", 6), ("badugi", 10)])
def test_a_sample_after_many_reshuffles_is_a_deal_that_could_happen(game, seats):
    for seed in range(40):
        play = drawn_heavily(game, seats, seed, 99 if seed % 2 else 20 + seed)
        ended = check_sample(play.view(seed % seats), seed)
        assert history.History.from_play(ended).replay().status == "ok"
        assert play.view(0).sample(seed, holes=dict(enumerate(play.holes))).holes == play.holes


@pytest.mark.exhaustive
def test_the_search_finds_a_deal_in_the_tightest_game():
    for seed in range(10_000):
        view = drawn_heavily("2-7-triple-draw", 9, seed, 99).view(seed % 9)
        assert view.sample(seed).view(view.seat) == view


@pytest.mark.parametrize("held_back", [False, True])
def test_a_sample_has_the_common_card_in_stud(held_back):
    hole = [range(7), *[None] * 7] if held_back else None  # the cards of a seat that folds stay out
    for seed in range(20):
        play = Play(Rules(game="stud", ante=1), [99] * 8, seed=seed, hole=hole)
        while play.street != "seventh street":
            play.fold() if held_back and play.actor == 0 and play.street == "fifth street" else play.check()
        assert len(play.board) == 1
        check_sample(play.view(3), seed)


def assert_uniform(counts, cells):
    expected = counts.total() / cells
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    assert len(counts) == cells
    assert abs(chi_square - cells + 1) < 4.5 * (2 * cells) ** 0.5


def test_hidden_cards_and_those_to_come_are_uniform_and_independent():
    view = act(Play(Rules(game="short-deck"), [99] * 3, seed=1), "f c c").view(0)
    samples = [act(view.sample(seed), "c c") for seed in range(20_000)]
    assert_uniform(Counter(sample.holes[1] for sample in samples), 31 * 30)
    assert_uniform(Counter((sample.holes[2][0], sample.board[3]) for sample in samples), 31 * 30)
    assert_uniform(Counter((sample.holes[1][0], sample.board[3]) for sample in samples), 31 * 30)


def test_unseen_discards_are_any_cards_from_any_places():
    play = act(Play(Rules(game="five-card-draw"), [99] * 2, seed=1), "c c")
    play.discard(play.holes[0][:2]), play.discard(play.holes[1][:3])
    view, places, cards = call_down(play).view(1), Counter(), Counter()
    for seed in range(4000):
        dealt, thrown = [e.cards for e in view.sample(seed).log if e.seat == 0 and e.cards][:2]
        places[tuple(map(dealt.index, thrown))] += 1
        cards[thrown[0]] += 1
    assert_uniform(places, len(list(permutations(range(5), 2))))
    assert_uniform(cards, 52 - 8 - 5)


def test_a_sample_knows_nothing_that_the_view_hides():
    plays = [act(Play(Rules(), [99] * 2, hole=["AsKs", other]), "30") for other in ("2c2d", "QhJh")]
    assert pickle.dumps(plays[0].view(0).sample(7)) == pickle.dumps(plays[1].view(0).sample(7))
    assert len({plays[0].view(0).sample().holes for _ in range(20)}) > 10


def test_holes_give_seats_their_hands():
    view = act(Play(Rules(), [99] * 3, hole=["AsKs", "2c2d", None], board="7h8h9h"), "c c c").view(0)
    samples = [view.sample(seed, holes={0: "AsKs", 1: "QdQc", 2: [None, "2c"]}) for seed in range(300)]
    assert {(sample.view(0), sample.holes[1], sample.holes[2][1]) for sample in samples} == {
        (view, pulje.parse_cards("QdQc"), pulje.Card("2c"))
    }
    assert len({sample.holes[2][0] for sample in samples}) == 52 - 8
    assert reloaded(samples[0]).holes == samples[0].holes


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"holes": {1: "As2d"}}, CardError, r"duplicate card As, in holes\[0\] and holes\[1\]"),
        ({"holes": {1: "7h2d"}}, CardError, r"duplicate card 7h, in board and holes\[1\]"),
        ({"holes": {0: "AsQs"}}, CardError, r"holes\[0\]: the view shows Ks where this hand has Qs"),
        ({"holes": {1: "2d"}}, CountError, r"holes\[1\]: the seat holds 2 cards, got 1"),
        ({"holes": {2: "2d3d"}}, OptionError, "a seat in holes must be 0 to 1, got 2"),
        ({"holes": ["2d3d"]}, TypeError, "holes must map seats to hands"),
        ({"seed": -1}, OptionError, "seed must be 0 to"),
    ],
)
def test_samples_that_are_refused(options, error, message):
    view = act(Play(Rules(), [99] * 2, hole=["AsKs", None], board="7h8h9h"), "c c").view(0)
    with pytest.raises(error, match=message):
        view.sample(**options)


def test_nobody_holds_a_card_that_the_viewer_threw_away():
    play = act(Play(Rules(game="badugi"), [99] * 2, hole=["As2d3h4c", None]), "c c")
    play.discard("As"), play.stand_pat()
    with pytest.raises(CardError, match="given the discards"):
        play.view(0).sample(holes={1: ["As", None, None, None]})


def fields_of(view):
    return view.__reduce__()[2][1]


JUNK = [
    None,
    -1,
    0,
    1,
    3,
    51,
    99,
    10**30,
    1.5,
    True,
    "x",
    "deal",
    "board",
    "discard",
    "show",
    (),
    (0,) * 9,
    (None,),
]


@pytest.mark.parametrize("game", ["holdem", "short-deck", "stud", "2-7-triple-draw"])
def test_a_view_made_by_hand_is_refused_or_sampled_truly(game):
    refused = 0
    for seed in range(400):
        rng = random.Random(seed)
        rules, stacks = random_table(rng, game, BETTING[seed % 3])
        view = play_on(rng, Play(rules, stacks, seed=seed), seed % 40).view(0)
        log, place = list(view.log), rng.randrange(len(view.log))
        name = rng.choice(["kind", "seat", "amount", "cards"])
        changed = dataclasses.replace(log[place], **{name: rng.choice(JUNK)})
        log[place : place + 1] = rng.choice([[changed], [changed], [], [log[place]] * rng.choice([2, 40])])
        change = {"log": tuple(log)} if seed % 4 else {rng.choice(list(fields_of(view))): rng.choice(JUNK)}
        try:
            made = View(**fields_of(view) | change)
        except (PokerError, TypeError) as error:
            refused += str(error).startswith("no play gives this view: ")
        else:
            assert made.sample(1).view(made.seat) == made
    assert refused > 300


def test_a_damaged_pickle_of_a_sample_is_refused():
    sample = act(Play(Rules(), [99] * 2, seed=1), "c c").view(0).sample(1)
    *start, rows = sample.__reduce__()[2]
    for damaged in (
        None,
        rows[1:],
        [rows[1], *rows[1:]],
        [[52], *rows[1:]],
        [[0] * 21, *rows[1:]],
        [[0]] * 11,
    ):
        with pytest.raises(OptionError, match="is damaged|no play deals"):
            sample.__setstate__((*start, damaged))


def test_a_view_is_a_snapshot_whenever_it_is_read():
    play, views, expected = Play(Rules(), [10**6] * 2, seed=1), [], []
    for _ in range(300):
        views.append(play.view(0))
        expected.append(repr(play.view(0)))
        twin = play.copy()
        play.raise_to(play.min_raise_to)
        call_down(twin)
    play.__setstate__(Play(play.rules, play.starting_stacks).__reduce__()[2])
    del play
    assert list(map(repr, views)) == expected


def test_a_view_is_an_immutable_value():
    play = act(Play(Rules(), [99] * 3), "30 f")
    view, made = play.view(1), View(**fields_of(play.view(1)))
    assert (made, hash(made), repr(made), str(made)) == (view, hash(view), repr(view), str(view))
    assert copy.copy(view) == copy.deepcopy(view) == view != play.view(0)
    assert dict(inspect.getmembers(view))["pot"] == 45
    for change in (lambda: setattr(view, "pot", 1), lambda: view.__init__(**fields_of(play.view(0)))):
        with pytest.raises(AttributeError):
            change()
    with pytest.raises(OptionError, match="no play gives this view: its pot"):
        View(**fields_of(view) | {"pot": 3})
    with pytest.raises(TypeError, match="exactly these keywords"):
        View(seat=0)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_view_holds_no_hidden_card_and_settles_as_its_play(game):
    for seed in range(30):
        rng = random.Random(seed)
        rules, stacks = random_table(rng, game, BETTING[seed % 3])
        play = play_on(rng, Play(rules.replace(muck=seed % 2 == 1), stacks, seed=seed), 4 * seed)
        view = play.view(0)
        assert (view.settlement, view.payoffs) == (play.settlement, play.payoffs)
        assert pickle.loads(pickle.dumps(view)) == view
        # The base class reads the memory as a dealer would, and hides nothing itself.
        assert Play.__base__.log.__get__(view) == view.log == view.sample(seed).view(0).log
        onlooker = play.view(None)
        dealt = [event.cards[0] for event in onlooker._events() if event.kind in ("deal", "discard")]
        assert rules._spec.is_stud or set(dealt) == {None}


def test_threads_view_and_sample_a_play_that_moves_on():
    play, agreed = Play(Rules(), [10**6] * 2, seed=1), []

    def watch():
        for seed in range(40):
            view = play.view(0)
            agreed.append(state(view.sample(seed))["bets"] == view.bets)

    threads = [threading.Thread(target=watch) for _ in range(3)]
    for thread in threads:
        thread.start()
        for _ in range(300):
            play.raise_to(play.min_raise_to)
    for thread in threads:
        thread.join()
    assert agreed == [True] * 120
