"""The postflop solver's answers."""

import json
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from decimal import Decimal
from multiprocessing import get_context

import numpy as np
import pytest

import pulje
from pulje import reference, solver
from pulje._core import _compiled as kernels

RIVER = "Kd8s4h2c9d"
TURN = {"players": ["TT+,AK,AQs,76s", "99-JJ,KQ,AJs,T9s"], "board": "Kh9h4h2h", "pot": 60, "stack": 200}


def confirmed(players, board, **options):
    """Any strategy will do, so it stops early, while the exploitability is still large enough to tell."""
    solution = solver.solve(players, board, **{"target": 0.02, **options})
    shared = options.keys() & {"stack", "rake", "payouts", "others", "locks"}
    given = {name: options[name] for name in shared}
    ev, exploitability = reference.best_response(solution.node(), players, **given)
    assert solution.ev == pytest.approx(ev, rel=2e-5, abs=2e-4)
    assert solution.exploitability == pytest.approx(exploitability, abs=2e-5)
    return solution


def some_range(chance, count):
    hands = [pulje.format_cards(chance.sample(range(16, 52), 2)).replace(" ", "") for _ in range(count)]
    return pulje.Range({hand: chance.choice([1, 1, 0.5, 0.13]) for hand in hands})


EXTRAS = {
    "chips": {},
    "rake": {"rake": pulje.Rake(percent=5, cap=9)},
    "icm": {"payouts": [50, 30, 20], "others": [150, 400], "stack": (120, 310)},
    "icm and rake": {"payouts": [65, 35], "others": [90], "stack": (300, 95), "rake": pulje.Rake(percent=3)},
}


@pytest.mark.parametrize("extra", EXTRAS)
@pytest.mark.parametrize(("cards", "seed"), [(5, 1), (5, 2), (5, 3), (4, 4)])
def test_the_reference_confirms_seeded_spots(cards, seed, extra):
    chance = random.Random(f"{seed}{extra}")
    players = [some_range(chance, 19 if cards == 5 else 6) for _ in range(2)]
    sizes = {"bets": (0.33, 1), "all_in": seed == 2} if cards == 5 else {"bets": [0.7], "max_raises": 0}
    options = {"pot": chance.randint(20, 90), "stack": chance.randint(50, 400), **sizes, **EXTRAS[extra]}
    confirmed(players, chance.sample(range(52), cards), **options)


@pytest.mark.parametrize(
    "players",
    [["AA,QJs", "KK,T9s"], ["AA,QJs,QcJc:0.5", "KK,T9s"], ["AsAc,QJs", "KK,Td9d"]],
    ids=["three equal suits", "two", "none"],
)
def test_the_reference_confirms_merged_suits(players):
    confirmed(players, "Kh9h4h2h", pot=60, stack=150, bets=[0.75], max_raises=0)


@pytest.mark.exhaustive
def test_the_reference_confirms_a_flop():
    bets = {"oop": {"flop": [0.5], "river": [2]}, "ip": {"turn": [2]}}
    confirmed(["JsJd,JsJc,JdJc,AhKh", "QdQc,QsQc,QsQd"], "9h8h2h", pot=40, stack=20, bets=bets)


def test_the_reference_confirms_many_rounds_on_a_street():
    """They are solved eight at a time."""
    bets = {"turn": [0.2, 0.5, 1], "river": [9]}
    confirmed(["AhKh,7d7c", "QhQd,AcKd"], "Ks9h4h2c", pot=40, stack=300, bets=bets, max_raises=1)


def test_the_reference_confirms_locks():
    locks = {
        ("bet 45",): {"call": "KK:0.3,T9s"},
        ("check", "check", "5d"): np.tile([[0.25], [0.75]], 1326),
    }
    solution = confirmed(
        ["AA,QJs", "KK,T9s"], "Kh9h4h2h", pot=60, stack=150, bets=[0.75], raises=(), locks=locks
    )
    kings, nines = solver.combo_index("KsKd"), solver.combo_index("Ts9s")
    assert solution.node("bet 45").strategy[:, [kings, nines]] == pytest.approx(
        np.array([[0.7, 0], [0.3, 1]])
    )
    aces = solver.combo_index("AhAs")
    assert solution.node("check", "check", "5d").strategy[:, aces].tolist() == [0.25, 0.75]
    assert solution.node("check", "check", "5c").strategy[:, aces].tolist() != [0.25, 0.75]


def test_the_reference_reads_locks_and_stacks_as_solve_does():
    locks = {"Bet 50": {"fold": "random"}, "check, bet 100": {"call": "65s"}}
    confirmed(["KK,65s", "QQ,88"], RIVER, pot=100, stack=200, payouts=[5, 3], others=[90], locks=locks)


def test_a_player_who_never_calls_is_always_bluffed():
    locks = {"bet 100": {"fold": "100%"}}
    bets = {"oop": [1]}
    solution = solver.solve(["KK,65s", "QQ"], RIVER, pot=100, stack=100, bets=bets, locks=locks, target=1e-4)
    assert solution.ev == pytest.approx((100, 0), abs=0.02)


@pytest.mark.parametrize("size", [0.5, 1, 2])
def test_nuts_or_air_against_a_bluff_catcher(size):
    solution = solver.solve(
        ["KK,65s,76s", "QQ"],
        RIVER,
        pot=100,
        stack=900,
        bets={"oop": [size]},
        raises=(),
        target=1e-4,
        iterations=10**5,
    )
    bet = f"bet {100 * size:.0f}"
    bluffs = solution.node().range(bet) - "KK"
    assert sum(weight for _, weight in bluffs) == pytest.approx(3 * size / (1 + size), abs=0.01)
    assert solution.node(bet).frequencies["call"] == pytest.approx(1 / (1 + size), abs=0.003)
    assert solution.ev[0] == pytest.approx(100 * 3 / 11 * (1 + size / (1 + size)), abs=0.02)


def test_the_ace_king_queen_game():
    """Kuhn's game is worth -1/18 of an ante to the first player."""
    hands = "AsAh,KsKh,QsQh"
    solution = solver.solve(
        [hands, hands], "2c3d7c8dJc", pot=200, stack=100, bets=[0.5], target=1e-4, iterations=10**5
    )
    assert solution.ev[0] == pytest.approx(100 - 100 / 18, abs=0.04)


@pytest.mark.parametrize("board", ["Kh9h4c", "Kh9h4c4d", RIVER])
@pytest.mark.parametrize("options", [{"stack": 0}, {"stack": 50, "bets": ()}], ids=["all-in", "no bets"])
def test_without_betting_the_ev_is_the_equity(board, options):
    players = ["TT+,AK:0.4,QhJh", "99,KQ,AJs"]
    equity = pulje.equity(players, board, method="exact").equity
    assert solver.solve(players, board, pot=100, **options).ev == pytest.approx(
        np.multiply(equity, 100), abs=1e-4
    )


def known_spot(data, name):
    (spot,) = (spot for spot in json.loads((data / "solver/spots.json").read_bytes()) if spot["name"] == name)
    return spot, {key: spot[key] for key in ("players", "board", "pot", "stack", "bets", "raises")}


@pytest.mark.parametrize(
    "name",
    [
        "river-1",
        "river-2",
        *(pytest.param(n, marks=pytest.mark.exhaustive) for n in ("turn-1", "turn-2", "flop-2", "flop-3")),
    ],
)
def test_known_values(data, name):
    spot, arguments = known_spot(data, name)
    low, high = spot["value_bounds"]
    assert low <= solver.solve(**arguments, target=0.0002).ev[0] <= high


@pytest.mark.parametrize("name", ["flop-2", "flop-3"])
def test_a_flop_needs_under_six_tenths_of_the_peers_memory(data, name):
    spot, arguments = known_spot(data, name)
    assert solver.memory(**arguments, threads=1) < 0.6e6 * spot["peer"]["megabytes"]


@pytest.mark.parametrize(
    "spot",
    [TURN, TURN | {"board": "Kh9h4c", "stack": 45, "bets": [0.75], "players": ["AA,76s", "KQs,99"]}],
    ids=["turn", "flop"],
)
def test_threads_kernels_and_progress_change_no_bit(spot):
    first, steps, before = solver.solve(**spot, target=0.02, threads=1), [], kernels.kernel()
    assert solver.solve(**spot, target=0.02, threads=2) == first
    assert solver.solve(**spot, target=0.02, threads=5, progress=lambda *step: steps.append(step)) == first
    assert steps == sorted(steps)
    assert steps[0][0] < steps[-1][0] == steps[-1][1]
    try:
        kernels.use("portable")
        assert solver.solve(**spot, target=0.02) == first
    finally:
        kernels.use(before)


def test_the_scale_of_weights_and_chips_changes_nothing():
    vectors = [pulje.Range(text).to_array() for text in TURN["players"]]
    small = solver.solve(vectors, RIVER, pot=100, stack=400)
    large = solver.solve(
        [vectors[0] * 2.0**1000, vectors[1] * 2.0**-1000], RIVER, pot=10**14, stack=4 * 10**14
    )
    assert np.divide(large.ev, 10**12) == pytest.approx(small.ev, abs=1e-3)


def test_a_solve_that_stops_short_warns():
    with pytest.warns(RuntimeWarning, match="short of its target.*after 3 iterations"):
        solution = solver.solve(**TURN, iterations=3)
    assert (solution.converged, solution.iterations) == (False, 3)


SPOTS = [TURN | {"board": f"Kh9h4c2c{card}"} for card in ("As", "7h", "9d")]


@pytest.mark.parametrize(
    "pool",
    [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))],
    ids=["threads", "processes"],
)
def test_many_on_an_executor(pool):
    with pool(2) as executor:
        assert solver.solve_many(SPOTS, executor=executor) == [solver.solve(**spot) for spot in SPOTS]


def test_other_calls_take_the_arguments_of_solve():
    spot = SPOTS[0] | {"bets": Decimal("0.5"), "progress": False}
    assert solver.solve_many([spot]) == [solver.solve(**spot)]
    with pytest.raises(TypeError, match="^got an unexpected keyword argument 'bet'"):
        solver.memory(**TURN, bet=[1])


def test_many_names_the_spot():
    with pytest.raises(pulje.RangeError, match="spot 1: .* is empty"):
        solver.solve_many([SPOTS[0], SPOTS[1] | {"players": ["AA", np.zeros(1326)]}])
    with pytest.warns(RuntimeWarning, match="spot 0: "):
        solver.solve_many([SPOTS[0] | {"iterations": 1}])


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        ({"bets": [0.5, 0]}, pulje.OptionError, "a size in bets is 0"),
        ({"bets": [-1]}, pulje.OptionError, "a size in bets must be"),
        ({"raises": {"turn": [float("nan")]}}, pulje.OptionError, r"raises\['turn'\] must be"),
        ({"bets": {"trun": [1]}}, pulje.OptionError, "unknown street in bets 'trun'"),
        ({"bets": {"oop": [1], "turn": [1]}}, pulje.OptionError, "unknown player in bets 'turn'"),
        ({"bets": "50%"}, TypeError, "bets must be a list"),
        ({"bets": np.linspace(0.1, 2, 33)}, pulje.CountError, "more than 32"),
        ({"players": ["AA", ""]}, pulje.RangeError, "in position is empty"),
        ({"players": ["KhQh", "AA"]}, pulje.RangeError, "out of position is wholly blocked"),
        ({"players": ["AsAd", "AsQs"]}, pulje.RangeError, "block each other"),
        ({"players": ["AA", "KK", "QQ"]}, pulje.CountError, "two players, got 3"),
        ({"players": ["AA", "KX!"]}, pulje.RangeError, r"players\[1\]"),
        ({"players": ["AA", np.full(1326, -1)]}, pulje.RangeError, "negative"),
        ({"board": "KhKh2c"}, pulje.CardError, "board"),
        ({"board": ""}, pulje.CountError, "3, 4 or 5"),
        ({"pot": 0}, pulje.RulesError, "pot must be 1"),
        ({"pot": 5.5}, TypeError, "pot must be an integer"),
        ({"stack": [1, 2, 3]}, pulje.CountError, "one amount or two"),
        ({"others": [100]}, pulje.OptionError, "needs payouts"),
        ({"payouts": [50, 50]}, pulje.OptionError, "worth nothing"),
        ({"target": 3}, pulje.OptionError, "0.003 for 0.3%"),
        ({"iterations": 0}, pulje.OptionError, "iterations"),
        ({"stack": 10**9, "raises": [1e-6]}, pulje.OptionError, "give max_raises"),
        ({"stack": 10**5, "raises": [0.1, 0.2, 0.3]}, pulje.OptionError, "too large for memory"),
        (
            {"board": "Kh9d4c", "stack": 9000, "bets": [0.2, 0.4, 0.7, 1], "raises": [0.5, 1]},
            pulje.OptionError,
            r"needs [\d,.]+ GB",
        ),
        ({"locks": {("bet 7",): {}}}, pulje.OptionError, "lock at .*'bet 7' is not in the tree"),
        ({"locks": {(): {"call": "AA"}}}, pulje.OptionError, "'call' is not in the tree at the root"),
        ({"locks": {(): {"bet 30": "AA", "bet 60": "QQ+"}}}, pulje.RangeError, "add up to 2"),
        (
            {"locks": {(): np.ones((2, 1326)) / 2}},
            pulje.OptionError,
            "a row for each of check, bet 30, bet 60",
        ),
        ({"locks": {("check", "check"): {}}}, pulje.OptionError, "nobody acts"),
        ({"locks": {("check",): {}, "Check": {}}}, pulje.OptionError, "two locks"),
    ],
)
def test_bad_input_names_its_cause(change, error, message):
    with pytest.raises(error, match=message):
        solver.solve(**TURN | change)
