"""`Tables` beside plays of the core and the reference."""

import copy
import pickle
import random
from fractions import Fraction
from pathlib import Path

import numpy as np
import observations as twin
import pytest
from observations import GAMES, random_actions, random_tables
from plays import call_down, house_table, random_table, state

import pulje
from pulje import Rules, env, reference

RAISES = [(0.5, 1), (), (0, Fraction(1, 3), 0.75, 2.2, 10**20)]
OPTIONS = [pulje.game("omaha-hilo", hole_cards=6), pulje.game("short-deck", trips_beat_straight=True)]


def arrays(now):
    return [array.tobytes() for array in vars(now).values()]


def run(tables, now, steps, seed=0):
    rng = np.random.default_rng(seed)
    for _ in range(steps):
        now = tables.step(random_actions(rng, now))
    return now


def side_by_side(game, seed, table=random_table):
    rules, stacks = random_tables(game, seed, 3, table)
    rng, raises = random.Random(seed), RAISES[seed // 3 % 3]
    tables = env.Tables(rules, stacks, 3, raises=raises, seed=seed)
    decks = [twin.decks(seed, i, rules.game, len(stacks[i]), rules.runs) for i in range(3)]

    def deal(i):
        deck = next(decks[i])
        return [api.Play(rules, stacks[i], deck=deck) for api in (pulje, reference)]

    assert [tables.play(i).holes for i in range(3)] == [deal(i)[0].holes for i in range(3)]
    now, plays, calls = tables.reset(), [deal(i) for i in range(3)], rng.choice([0, 0.6, 1])
    assert not now.done.any()
    for _ in range(30):
        actions, totals = [], []
        for i, (play, plain) in enumerate(plays):
            np.testing.assert_allclose(now.observation[i], twin.observation(play.view(play.actor)), rtol=1e-6)
            assert (now.actor[i], now.mask[i].tolist()) == (plain.actor, twin.mask(plain, raises))
            assert state(tables.play(i)) == state(plain)
            actions.append(1 if rng.random() < calls else rng.choice(np.flatnonzero(now.mask[i])))
            total = rng.randint(play.min_raise_to, play.max_raise_to) if actions[i] > 1 else 7
            total = play.raise_total(total / 40) if rules.open_pair and actions[i] > 1 else total
            totals.append(rng.choice([total, 0, -3]))
            for each in plays[i]:
                twin.take(each, actions[i], raises, totals[i])
        now = tables.step(actions, totals=totals)
        for i, (_, plain) in enumerate(plays):
            assert (now.done[i], tuple(now.rewards[i])) == (
                plain.done,
                plain.payoffs or (0,) * len(stacks[i]),
            )
            if plain.done:
                plays[i] = deal(i)


@pytest.mark.parametrize("game", [*GAMES, *OPTIONS], ids=str)
def test_tables_go_as_plays_do(game):
    for seed in range(6):
        side_by_side(game, seed + 6 * len(str(game)))


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", GAMES)
def test_tables_go_as_plays_do_under_many_more_rules(game):
    for seed in range(1000, 1090):
        side_by_side(game, seed)


@pytest.mark.parametrize("game", ["holdem", "short-deck", "omaha-hilo", "stud"])
def test_tables_honour_the_settings_that_need_no_decision(game):
    for seed in range(2, 36, 3 if game == "stud" else 4):
        side_by_side(game, seed, house_table)


def test_tables_refuse_to_ask_for_runs():
    with pytest.raises(pulje.RulesError, match="runs='ask' needs an answer"):
        env.Tables(Rules(runs="ask"), [100] * 2, 1)


def test_a_total_between_the_two_bets_of_an_open_pair_is_refused():
    rules = Rules(game="stud", betting="limit", bets=(10, 20), ante=1, open_pair=True)
    tables = env.Tables(rules, [100] * 2, 50, seed=1)
    tables.step([1] * 50), tables.step([1] * 50)
    largest = [tables.play(i).max_raise_to for i in range(50)]
    assert set(largest) == {10, 20}
    with pytest.raises(pulje.IllegalAction, match="may bet 10 or 20") as caught:
        tables.step([4] * 50, totals=[min(total, 15) for total in largest])
    assert caught.value.code == "fixed-size"
    tables.step([4] * 50)
    assert [max(copy.copy(tables).play(i).bets) for i in range(50)] == largest


def test_loaded_tables_give_their_state():
    tables = env.Tables(Rules(), [100] * 2, 2, seed=1)
    loaded = pickle.loads(pickle.dumps(tables))
    assert arrays(loaded.state) == arrays(tables.state)
    assert loaded.step([1, 1]) is loaded.state


def test_rows_of_stacks_of_any_kind():
    assert env.Tables(Rules(), [range(50, 52), np.array([60, 70])], 2).play(0).starting_stacks == (50, 51)
    with pytest.raises(TypeError, match="some of stacks are masked"):
        env.Tables(Rules(), np.ma.array(np.full((3, 2), 100), mask=[[1, 0]] * 3), 3)


def test_eight_in_stud_share_the_last_card():
    tables = env.Tables(Rules(game="stud", ante=1), [100] * 8, 1, seed=1)
    for _ in range(32):
        now = tables.step([1])
    assert now.observation[0, tables.layout["board"]].sum() == 1
    np.testing.assert_allclose(now.observation[0], twin.observation(tables.play(0).view(now.actor[0])), 1e-6)


@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_never_change_an_observation(game):
    for seed in range(6):
        rules, stacks = random_tables(game, seed, 20)
        tables, rng = env.Tables(rules, stacks, 20, seed=seed), random.Random(seed)
        now = run(tables, tables.reset(), 3 * seed)
        version, fields, threads = tables.__getstate__()
        size, decks = len(rules.game.deck), []
        for i in range(20):
            view, deck = tables.play(i).view(now.actor[i]), fields["decks"][size * i : size * (i + 1)]
            hidden = [card for card in deck if card not in sum(view.holes, view.board)]
            swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
            decks += [swap.get(card, card) for card in deck]
        other = env.Tables.__new__(env.Tables)
        other.__setstate__((version, fields | {"decks": bytes(decks)}, threads))
        assert other.play(0).holes != tables.play(0).holes
        assert np.array_equal(other._batch.state.observation, now.observation)


def test_the_layout():
    tables = env.Tables(Rules(), [1000, 500, 800], 1)
    starts = {name: place.start for name, place in tables.layout.items()}
    assert starts == {
        **{"hole": 0, "board": 52, "street": 104, "position": 108, "pot": 111, "to_call": 112},
        **{"min_raise_to": 113, "max_raise_to": 114, "smallest_bet": 115, "stacks": 116, "bets": 119},
        **{"paid": 122, "live": 125, "all_in": 128, "raises": 131, "up_cards": 143},
    }
    row = tables.step([4]).observation[0]
    assert row.shape == (143,)
    assert row[tables.layout["stacks"]] == pytest.approx([0.995, 0.49, 0])
    assert row[tables.layout["raises"]].reshape(3, 4).tolist() == [[0] * 4, [0] * 4, [1, 0, 0, 0]]


def test_a_seed_fixes_every_deal_whatever_the_threads_and_the_count():
    def outcome(count=3000, **options):
        tables = env.Tables(Rules(), [200] * 3, count, **options)
        return run(tables, tables.reset(), 12)

    assert arrays(outcome(seed=1, threads=1)) == arrays(outcome(seed=1, threads=2))
    assert arrays(outcome(17_000, seed=1, threads=7)) == arrays(outcome(17_000, seed=1))
    assert arrays(outcome(seed=1)) != arrays(outcome(seed=2**200 + 1))
    assert arrays(outcome()) != arrays(outcome())
    few, many = (env.Tables(Rules(), [200] * 3, count, seed=1) for count in (2, 50))
    assert few.play(1).holes == many.play(1).holes != many.play(0).holes


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
def test_every_card_is_as_likely_in_every_place(game):
    rules = Rules(game=game)
    size, tables = len(rules.game.deck), env.Tables(rules, [100] * 2, 20_000, seed=3)
    for _ in range(2):  # from a deck in order, and from a shuffled one
        decks = np.frombuffer(tables.__getstate__()[1]["decks"], np.uint8).reshape(-1, size) - (52 - size)
        counts = np.array([np.bincount(decks[:, place], minlength=size) for place in range(9)])
        chi_square, freedom = ((counts - counts.mean()) ** 2 / counts.mean()).sum(), 9 * (size - 1)
        assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5
        tables.reset()


def test_a_play_is_independent_and_has_the_cards_to_come():
    tables = env.Tables(Rules(), [100] * 2, 1, seed=4)
    ended = call_down(tables.play(0))
    for _ in range(8):
        now = tables.step([1])
    assert tuple(now.rewards[0]) == ended.payoffs != (0, 0)


def test_a_long_play_keeps_every_decision():
    tables = env.Tables(Rules(), [10**16] * 2, 2, raises=[0], seed=1)
    for _ in range(2000):
        tables.step([2, 2])
    for kept in (tables, copy.copy(tables)):
        assert kept.play(1).bets == (20_010, 20_000)
        assert kept.step([2, 0]).observation[0, tables.layout["raises"]].sum() == 2001


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
@pytest.mark.parametrize("game", ["holdem", "short-deck", "razz"])
def test_a_clone_carries_on_alike(clone, game):
    rules, stacks = random_tables(game, 1, 30)
    tables = env.Tables(rules, stacks, 30, raises=(1 / 3, 2))
    now = run(tables, tables.reset(), 9)
    other, kept = clone(tables), clone(now)
    assert arrays(kept) == arrays(now)
    assert arrays(run(tables, now, 30)) == arrays(run(other, kept, 30))


def test_the_arrays_are_new_and_pass_to_other_libraries_as_they_are():
    tables = env.Tables(Rules(), [100] * 3, 5)
    first = tables.reset()
    kinds = {"observation": np.float32, "mask": bool, "actor": np.int64, "done": bool, "rewards": np.int64}
    for name, array in vars(tables.step([1] * 5)).items():
        assert not np.shares_memory(array, getattr(first, name))
        assert (array.dtype, len(array), array.ctypes.data % 64) == (kinds[name], 5, 0)
        assert array.flags.c_contiguous
        assert array.flags.writeable
    assert np.shares_memory(np.from_dlpack(first.observation), first.observation)


def test_each_step_gives_a_state_of_its_own_and_out_gets_the_same():
    tables, other = (env.Tables(Rules(), [100] * 3, 600, seed=1) for _ in range(2))
    kept = [tables.reset(), *(tables.step([1] * 600) for _ in range(14))]
    out = pickle.loads(pickle.dumps(kept[-1]))
    for step, expected in enumerate(kept):
        for array in vars(out).values():
            array.fill(1)
        assert (other.step([1] * 600, out=out) if step else other.reset(out=out)) is out is other.state
        assert arrays(out) == arrays(expected)
    assert len({now.observation.tobytes() for now in kept}) == 15
    other.step([1] * 600)
    assert arrays(out) == arrays(kept[-1])


@pytest.mark.parametrize("seed", [None, 1])
def test_copies_share_their_cards_after_a_reset_only_with_a_seed(seed):
    stored = pickle.dumps(env.Tables(Rules(), [100] * 2, 20, seed=seed))
    workers = [pickle.loads(stored) for _ in range(3)]
    assert len({run(tables, tables.state, 9).observation.tobytes() for tables in workers}) == 1
    assert len({tables.reset().observation.tobytes() for tables in workers}) == (1 if seed else 3)


def test_stored_tables_keep_the_deals_of_their_seed():
    folder = Path(__file__).parent.parent / "stored"
    old, new = (
        [pickle.loads((folder / name).read_bytes()).reset().observation.tobytes() for _ in range(2)]
        for name in ("0.2/env.Tables.pickle", "0.3/env/unseeded-tables.pickle")
    )
    assert (len({*old}), len({*new})) == (1, 2)


def test_writing_to_the_arrays_changes_no_table():
    tables, other = (env.Tables(Rules(), [100] * 3, 40, seed=1) for _ in range(2))
    for _ in range(12):
        for array in vars(tables.step([1] * 40)).values():
            array.fill(1)
        other.step([1] * 40)
    assert arrays(tables.step([1] * 40)) == arrays(other.step([1] * 40))


@pytest.mark.parametrize("kind", ["i1", "u1", "<i2", ">i4", "u8", "i8"])
def test_actions_and_stacks_of_any_integer_type_and_stride(kind):
    tables = env.Tables(Rules(), np.array([[100, 120], [50, 60]], kind).T, 2)
    tables.step(np.array([1, 9, 4, 9], kind)[::2], totals=np.array([0, 33], kind))
    assert [tables.play(i).stacks for i in range(2)] == [(90, 40), (110, 27)]
