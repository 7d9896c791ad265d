import copy
import pickle
from functools import cache

import numpy as np
import pytest
from twins.push_fold_simulation import HANDS, Simulation

import pulje
from pulje import solver
from pulje.solver import _push_fold

BB = 1000
RULES = pulje.Rules(blinds=(BB // 2, BB))
BOUNTIES = {"payouts": [40, 25, 15, 10, 6], "others": [15_000, 9000], "bounties": [3, 5, 2, 4]}


@pytest.fixture
def quick(monkeypatch):
    """A rough search, for tests that do not depend on the ranges being good."""
    for name, size in {"_ITERATIONS": 24, "_BOARDS": 128, "_MEASURES": 12, "_MEASURE_BOARDS": 128}.items():
        monkeypatch.setattr(_push_fold, name, size)


@cache
def heads_up(big_blinds):
    return solver.push_fold(RULES, [big_blinds * BB] * 2)


def percent(hands):
    return 100 * hands.to_array().mean()


def big_blind_worth(result, payouts=None, others=(), bounties=None):
    """By seat."""
    if payouts is None:
        return np.full(len(result.stacks), BB)
    return np.array(pulje.icm([*result.stacks, *others], payouts)[: len(result.stacks)]) * BB / result.stacks


def assert_values_agree(result, values):
    error = np.hypot(values.std(axis=0, ddof=1) / len(values) ** 0.5, result.stderr)
    assert (abs(values.mean(axis=0) - result.values) <= 4.5 * error + 1e-4).all()


@pytest.mark.parametrize(
    ("stack", "pushes", "calls", "value"),
    [  # solved as a linear program
        (2, 89.44, 100, 0.00955),
        (5, 71.48, 62.07, 0.05620),
        (8, 61.86, 44.97, -0.00414),
        (10, 58.28, 37.38, -0.04537),
        (15, 45.65, 28.55, -0.12723),
        (20, 40.24, 21.73, -0.18319),
    ],
)
def test_heads_up_is_exact(stack, pushes, calls, value):
    result = heads_up(stack)
    assert result.values == pytest.approx([(stack - value) * BB, (stack + value) * BB], abs=1e-5 * BB)
    assert percent(result.range(1)) == pytest.approx(pushes, abs=0.05)
    assert percent(result.range(0, [1])) == pytest.approx(calls, abs=0.05)
    assert 0 <= min(result.exploitability) <= max(result.exploitability) < 1e-5 * BB
    assert (result.order, result.stderr, result.seed) == ((1, 0), (0, 0), None)


def test_a_hand_can_have_several_thresholds():
    assert ["6h3h" in heads_up(stack).range(1) for stack in (2, 4, 6, 8)] == [True, False, True, False]


def test_the_gain_of_a_call_follows_from_its_equity():
    result = heads_up(10)
    equity = pulje.equity(["Kh7h", result.range(1)]).equity[0]
    assert result.gain(0, [1])["K7s"] == pytest.approx(20 * BB * equity - 9 * BB)


@pytest.mark.parametrize(
    ("rules", "stacks", "prizes", "batches"),
    [
        pytest.param(RULES.replace(ante=100), [6000, 11_000, 8000], {}, 10, id="chips"),
        pytest.param(RULES.replace(big_blind_ante=BB), [7000, 5000, 9000, 5000], BOUNTIES, 8, id="bounties"),
        pytest.param(
            RULES, [9000, 6000], {**BOUNTIES, "payouts": [5, 3, 2], "bounties": [1, 2]}, 4, id="two"
        ),
    ],
)
def test_a_simulation_finds_nothing_to_gain(rules, stacks, prizes, batches):
    result = solver.push_fold(rules, stacks, seed=1, **prizes)
    simulation, worth = Simulation(result, **prizes), big_blind_worth(result, **prizes)
    values, gains, _ = simulation.run(batches)
    assert_values_agree(result, values)
    won = simulation.won_by_response(gains.mean(axis=0), gains.mean(axis=0))
    assert (won < 0.01 * worth).all()
    assert (result.exploitability < 0.01 * worth).all()


@pytest.mark.exhaustive
def test_nine_seats_count_the_folded_cards():
    prizes = {"payouts": [30, 20, 14, 10, 8, 6, 5, 4, 3]}
    stacks = [BB * stack for stack in (12, 15, 6, 20, 9, 14, 4, 11, 18)]
    result = solver.push_fold(RULES.replace(big_blind_ante=BB), stacks, seed=1, **prizes)
    simulation, worth = Simulation(result, **prizes), big_blind_worth(result, **prizes)
    values, gains, deals = simulation.run(16)
    assert_values_agree(result, values)
    assert (result.exploitability < 0.01 * worth).all()
    # So few deals would show gains that are only noise, so the response is the one that the result suggests.
    suggested = np.zeros_like(simulation.strategy)
    for seat, all_in in result.choices:
        gain = result.gain(seat, all_in)
        suggested[seat, sum(1 << other for other in all_in)] = [gain.get(hand, 0) for hand in HANDS]
    assert (simulation.won_by_response(suggested, gains.mean(axis=0)) < 0.01 * worth).all()
    # The small blind after seven folds, where the folded cards matter most.
    error = (gains - suggested * deals)[:, 0, 0].sum(axis=1) / deals[:, 0, 0].sum(axis=1)
    assert abs(error.mean()) < 0.04 * worth[0]


def test_the_exploitability_of_a_rough_search_is_not_understated(quick, monkeypatch):
    monkeypatch.setattr(_push_fold, "_ITERATIONS", 2)
    result = solver.push_fold(RULES, [10_000] * 3, seed=1)
    simulation = Simulation(result)
    _, gains, _ = simulation.run(6)
    won = simulation.won_by_response(gains[:3].mean(axis=0), gains[3:].mean(axis=0))
    assert won.max() > 0.02 * BB
    assert (won < result.exploitability).all()
    assert max(result.exploitability) < 2 * won.max()


@pytest.mark.parametrize(
    ("settings", "stacks"),
    [
        ({"ante": 200}, [400, 900, 100, 5000, 3000]),
        ({"ante": 200, "trim_antes": False}, [5000, 4000, 100]),
        ({"big_blind_ante": BB}, [3000, 1500, 2000, 300, 4000]),
        ({"straddles": [2 * BB]}, [6000, 5000, 7000, 4000]),
        ({"rake": pulje.Rake(percent=10, no_flop_no_drop=True)}, [3000, 4000, 5000]),
        ({"blinds": (), "ante": BB}, [3000, 4000, 5000]),
        ({}, [300, 5000]),
        ({}, [700, 5000]),
        ({}, [5000, 700]),
        ({"ante": BB}, [500, 600, 700]),
    ],
)
@pytest.mark.parametrize("prizes", [{}, {"payouts": [5, 3], "others": [4000]}], ids=["chips", "icm"])
def test_short_stacks_and_house_rules_pay_as_the_engine_does(quick, settings, stacks, prizes):
    result = solver.push_fold(RULES.replace(**settings), stacks, seed=1, **prizes)
    simulation, rng = Simulation(result, **prizes), np.random.default_rng(1)
    assert_values_agree(result, np.array([simulation.batch(rng, 3000)[0] for _ in range(12)]))


def test_those_who_are_out_place_by_their_stacks_as_in_a_tournament(quick):
    """Everyone is all-in, and only third place is paid."""
    result = solver.push_fold(RULES.replace(ante=BB), [100, 200, 900], payouts=[0, 0, 9], seed=1)
    assert result.choices == ()
    # The shortest stack is last unless it wins the main pot. Half of those times, nobody is out.
    assert result.values[0] == pytest.approx(6 + pulje.icm([300, 200, 700], [0, 0, 9])[0] / 6, abs=0.3)
    assert sum(result.values) == pytest.approx(9)


def test_a_satellites_leader_folds_aces(quick):
    result = solver.push_fold(RULES, [20_000, 20_000, 30_000], payouts=[1, 1, 1], others=[100], seed=1)
    assert result.gain(1, [2])["AA"] < 0
    assert len(result.range(1, [2])) == 0


def test_the_choices(quick):
    result = solver.push_fold(RULES.replace(ante=100), [3000, 3000, 50, 3000, 3000, 3000], seed=1)
    assert result.order == (2, 3, 4, 5, 0, 1)
    assert result.choices[:4] == ((3, ()), (4, ()), (4, (3,)), (5, ()))
    assert result.range(0, [4, 3]) == result.range(0, (2, 3, 4))
    assert sum(result.values) == pytest.approx(15_050)
    for seat, all_in, cause in [
        (0, [3, 4, 5], "after three go in, the rest fold"),
        (2, [], "it is all-in already"),
        (1, [], "has nothing to call"),
        (3, [4], "seat 4 does not act before seat 3"),
        (6, [], "seat must be 0 to 5"),
    ]:
        for call in (result.range, result.gain):
            with pytest.raises(pulje.OptionError, match=cause):
                call(seat, all_in)


def test_a_seed_fixes_the_result_whatever_the_threads(quick):
    first = solver.push_fold(RULES, [5000] * 4, threads=1)
    assert solver.push_fold(RULES, [5000] * 4, seed=first.seed, threads=3) == first
    assert solver.push_fold(RULES, [5000] * 4, seed=first.seed + 1).values != first.values
    assert pickle.loads(pickle.dumps(first)) == copy.deepcopy(first) == first


def test_progress_rises_to_the_end_and_can_stop_the_search(quick):
    steps = []
    solver.push_fold(RULES, [5000] * 3, progress=lambda done, total: steps.append(done / total))
    assert steps == sorted(steps)
    assert (steps[0] < 0.1, steps[-1]) == (True, 1)

    def interrupt(done, total):
        if done > 0.5 * total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solver.push_fold(RULES, [5000] * 3, threads=2, progress=interrupt)


def test_it_draws_itself_in_a_notebook():
    html = heads_up(10)._repr_html_()
    assert all(text in html for text in ("SB shoves 58.3%", "BB calls SB with 37.4%", "9,954.63"))
    assert html.count(">AKs<") == 2


@pytest.mark.parametrize(
    ("rules", "stacks", "options", "error", "cause"),
    [
        ("holdem", [5, 5], {}, TypeError, "rules must be a Rules"),
        (RULES.replace(game="omaha"), [5, 5], {}, pulje.RulesError, "for no-limit holdem"),
        (RULES.replace(betting="pot-limit"), [5, 5], {}, pulje.RulesError, "for no-limit holdem"),
        (RULES.replace(runs=2), [5, 5], {}, pulje.RulesError, "with one run"),
        (RULES, [5], {}, pulje.CountError, "seats 2 to"),
        (RULES, [5] * 10, {}, pulje.CountError, "more than 9"),
        (RULES, [5, 0], {}, pulje.RulesError, r"stacks\[1\]"),
        (RULES.replace(ante=5), [5] * 7, {}, pulje.CountError, "too many all-in"),
        (RULES, [5, 5], {"others": [5]}, pulje.OptionError, "others count only with payouts"),
        (RULES, [5, 5], {"bounties": [1, 1]}, pulje.OptionError, "bounties count only with payouts"),
        (RULES, [5, 5], {"payouts": [3, 2, 1]}, pulje.CountError, "more prizes than stacks"),
        (RULES, [5, 5], {"payouts": [3, 2, 1], "others": [0]}, pulje.CountError, "more prizes than stacks"),
        (RULES, [5, 5], {"payouts": [1], "bounties": [1]}, pulje.CountError, "each of 2 seats"),
        (RULES, [5, 5], {"seed": -1}, pulje.OptionError, "seed must be"),
    ],
)
def test_bad_input(rules, stacks, options, error, cause):
    with pytest.raises(error, match=cause):
        solver.push_fold(rules, stacks, **options)
