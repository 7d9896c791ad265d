"""Browsing a solution, and its file."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import pulje
from pulje import solver

SPOT = {"players": ["AA,KQs,76s", "99,AJs,QQ:0.5"], "board": "Kh9h4h", "pot": 60, "stack": 150}
STORED = Path(__file__).parent.parent / "stored/0.3/solver"


@pytest.fixture(scope="module")
def solution():
    return solver.solve(**SPOT, bets=[0.5], max_raises=1, target=0.01)


def random_nodes(solution, seed, lines=12):
    chance = random.Random(seed)
    for _ in range(lines):
        node = solution.node()
        while not node.done:
            yield node
            steps = [action for action in node.actions if action != "fold"]
            node = node.child(chance.choice(steps or [card for card in range(52) if card not in node.board]))


def test_the_actions_are_those_of_a_play():
    sizes, stack = (0.01, 0.33, 0.331, 1.5, 40), 977
    solution = solver.solve(
        ["AA", "KK"], "2c3d7c8d", pot=50, stack=stack, bets=sizes, raises=sizes[1:], max_raises=2, target=0.5
    )
    for node in random_nodes(solution, 1):
        play = pulje.Play(pulje.Rules(blinds=(1, 1), ante=24), [stack + 25] * 2, seed=1)
        for step in ("check", "check", "check", "check", *node.path):
            word, _, total = step.partition(" ")
            if total or word in ("check", "call"):
                play.raise_to(int(total)) if total else play.check_or_call()
        totals = [int(action.split()[1]) for action in node.actions if " " in action]
        if totals:
            shares = sizes[1:] if play.to_call else sizes
            assert (node.player, node.pot) == (play.actor, play.pot)
            assert totals == sorted({play.raise_total(share) for share in shares})


def test_a_strategy_covers_the_range_and_nothing_else(solution):
    for node in random_nodes(solution, 2):
        assert node.strategy.shape == node.values.shape == (len(node.actions), 1326)
        assert node.strategy.dtype == np.float32
        if node.player is not None:
            held = pulje.Range(SPOT["players"][node.player]).without(node.board).to_array() > 0
            assert node.strategy.sum(axis=0) == pytest.approx(held * 1.0, abs=1e-6)
            assert not node.values[:, ~held].any()
            assert sum(node.frequencies.values()) == pytest.approx(1)
            for action, row in zip(node.actions, node.strategy, strict=True):
                taken = node.reach[node.player] * row
                assert node.child(action).reach[node.player] == pytest.approx(taken)
                assert node.range(action).to_array() == pytest.approx(taken, abs=1e-6)


def test_the_values_at_the_root_add_up_to_the_ev(solution):
    root = solution.node()
    met = root.reach[0] * solver.Showdown(root.board).unblocked(root.reach[1])
    assert (root.strategy * root.values).sum(axis=0) @ met / met.sum() == pytest.approx(
        solution.ev[0], abs=1e-3
    )


@pytest.mark.parametrize("cards", [("2c", "2d"), ("Qs", "7d"), ("Ad", "Ah"), ("5h", "Jd")])
def test_calling_on_any_river_is_worth_the_equity(solution, cards):
    node = solution.node("check", "check", cards[0], "bet 30", "call", cards[1], "bet 60")
    held = node.strategy.any(axis=0)
    equities = solver.equities(node.board, node.reach[0])
    assert node.values[0, held] == pytest.approx(0, abs=1e-2)
    assert node.values[1, held] == pytest.approx(equities[held] * (node.pot + 60) - 60, abs=1e-2)


def test_equal_suits_have_equal_strategies(solution):
    one, other = (
        solution.node("check", "check", turn, "check", "check", river)
        for turn, river in (("Qs", "7d"), ("Qd", "7c"))
    )
    for hand, twin in (("AsAd", "AdAc"), ("7s6s", "7d6d"), ("KcQc", "KsQs")):
        assert np.array_equal(
            one.strategy[:, solver.combo_index(hand)], other.strategy[:, solver.combo_index(twin)]
        )


def test_threads_may_browse_together(solution):
    nodes = [node for node in random_nodes(solution, 3, lines=2) if node.actions]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda node: solution.node(*node.path).values, nodes))
    assert all(
        np.array_equal(values, node.values, equal_nan=True)
        for values, node in zip(together, nodes, strict=True)
    )


@pytest.mark.parametrize(
    ("path", "error", "message"),
    [
        (["bet 31"], pulje.OptionError, "'bet 31' is not in the tree at the root; choose from check, bet 30"),
        (["check", "9d"], pulje.OptionError, "'9d' is not in the tree after check"),
        (["check", "check", "check"], pulje.CardError, "a card comes after check, check"),
        (["check", "check", "Kh"], pulje.CardError, "Kh is already on the board"),
        (["check", "check", "2c2d"], pulje.CardError, "2c2d"),
        (["bet 30", "fold", "2c"], pulje.OptionError, "the hand is over after bet 30, fold"),
    ],
)
def test_a_path_that_is_not_in_the_tree(solution, path, error, message):
    with pytest.raises(error, match=message):
        solution.node(*path)


def test_steps_as_people_write_them(solution):
    node = solution.node(" Bet  30", "RAISE to 150", "call", pulje.Card("2c"), "10♠")
    assert (node.path, node.done, node.pot) == (("bet 30", "raise 150", "call", "2c", "Ts"), True, 360)


def test_a_node_draws_itself(solution, tmp_path):
    node = solution.node("check")
    assert "bet 30 (" in node.grid()
    assert "Kh 9h 4h, pot 60, after check: IP to act" in node._repr_html_()
    with pytest.raises(pulje.OptionError, match="a card comes"):
        node.child("check").grid()
    pytest.importorskip("matplotlib")
    node.plot(tmp_path / "node.png")
    assert (tmp_path / "node.png").read_bytes().startswith(b"\x89PNG")


def test_a_file_keeps_everything(tmp_path):
    saved = solver.solve(
        ["AA,76s", "KQs"], "Kh9h4h2c", pot=61, stack=(99, 150), bets={"ip": [1 / 3]}, all_in=True,
        rake=pulje.Rake(percent=4.5, cap=5), payouts=[7, 3], others=[80], locks={"check": {"bet 20": "KcQc"}},
    )  # fmt: skip
    saved.save(tmp_path / "spot")
    loaded = solver.load(tmp_path / "spot")
    assert (loaded.ev, loaded.exploitability, loaded.converged) == (saved.ev, saved.exploitability, True)
    for node in random_nodes(saved, 4, lines=5):
        twin = loaded.node(*node.path)
        assert np.array_equal(twin.strategy, node.strategy)
        assert np.array_equal(twin.values, node.values, equal_nan=True)


def test_an_interrupted_save_leaves_the_old_file(solution, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "spot").write_text("old")
    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        solution.save(tmp_path / "spot")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("spot", "old")]


def test_a_damaged_file_is_a_clear_error(tmp_path):
    whole, chance = (STORED / "turn.solution").read_bytes(), random.Random(5)
    places = [*range(20), *chance.sample(range(len(whole)), 30), len(whole) - 1]
    flipped = [whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :] for place in places]
    for data in (*flipped, *(whole[:place] for place in places), whole + b"\n"):
        (tmp_path / "spot").write_bytes(data)
        with pytest.raises(pulje.OptionError, match="spot is (damaged|not a saved solution)"):
            solver.load(tmp_path / "spot")


@pytest.mark.parametrize(
    ("name", "players"),
    [
        ("turn", ["AA,76s", "KQs"]),
        pytest.param("flop", ["AhKh,7h6h", "QsQd,QsQc,QdQc"], marks=pytest.mark.exhaustive),
    ],
)
def test_a_stored_solution_still_has_its_value(name, players):
    """The reference reads every node, so any change to the layout shows."""
    stored = solver.load(STORED / f"{name}.solution")
    ev, exploitability = pulje.reference.best_response(stored.node(), players)
    assert (*ev, exploitability) == pytest.approx((*stored.ev, stored.exploitability), abs=1e-4)
