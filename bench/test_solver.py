"""A solver's inner loops, on one thread. Boards and weights differ from round to round."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pokerfast.equity
import pytest
from workloads import NAMES, as_text, deals
from xiapl import canonicalize, card, simulation, utils
from xiapl.range import Range

import pulje
from pulje import solver

XIAPL_BITS = [utils.cards_to_mask([card.Card.from_string(name)]) for name in NAMES]
BY_XIAPL_MASK = {
    XIAPL_BITS[high] | XIAPL_BITS[low]: i for i, (high, low) in enumerate(solver.COMBOS.tolist())
}


def xiapl_mask(cards):
    return sum(XIAPL_BITS[number] for number in cards)


class Boards:
    """New ones for each round."""

    def __init__(self, count, cards):
        self.shape, self.round = (count, cards), 0

    def deal(self):
        self.round += 1
        self.cards = deals(*self.shape, seed=self.round).tolist()
        self.masks = [xiapl_mask(board) for board in self.cards]


def dense_matrix(board):
    """From `rank_many`, so that the check owes nothing to the sweep."""
    live = ~np.isin(solver.COMBOS, board).any(axis=1)
    ranks = np.zeros(1326, np.float32)
    ranks[live] = pulje.rank_many(solver.COMBOS[live], board)
    bits = (1 << solver.COMBOS.astype(np.int64)).sum(axis=1)
    return np.sign(ranks[:, None] - ranks) * (live & live[:, None] & (bits & bits[:, None] == 0))


def close(ours, theirs):
    assert np.abs(np.subtract(ours, theirs)).max() < 2e-3


@pytest.mark.parametrize(("shape", "calls", "goal"), [((), 50, 25), ((256,), 1, 20)], ids=["one", "256"])
def test_river_values(race, shape, calls, goal):
    """Each side stays on a river for a while, as a solver would, so NumPy's matrix is in the cache."""

    def last_values(values):
        """Each result is freed in turn, or both sides would mostly wait for fresh memory."""
        for reach in vectors:
            result = values(reach)
        return np.atleast_2d(result)[-1].copy()

    boards, chance = deals(12, 5).tolist(), np.random.default_rng(1)
    vectors = list(chance.random((calls, *shape, 1326), np.float32))
    showdowns, matrices = map(list, (map(solver.Showdown, boards), map(dense_matrix, boards)))
    race(
        f"Showdown values of {'256 river vectors, each' if shape else 'a river vector'}",
        "NumPy's matrix product",
        goal,
        lambda: [last_values(showdown.values) for showdown in showdowns],
        lambda: [last_values(lambda reach, matrix=matrix: (matrix @ reach.T).T) for matrix in matrices],
        check=close,
        items=len(boards) * calls * (shape[0] if shape else 1),
        rounds=9,
    )


def test_making_a_river_showdown(race):
    boards, reach = Boards(200, 5), np.random.default_rng(1).random(1326, np.float32)
    matrix = dense_matrix([0, 5, 10, 15, 20])
    race(
        "Making a river `Showdown`",
        "one such product",
        4,
        lambda: [solver.Showdown(board) for board in boards.cards],
        lambda: [matrix @ reach for _ in boards.cards],
        check=lambda ours, _: close(ours[-1].values(reach), dense_matrix(boards.cards[-1]) @ reach),
        items=200,
        before=boards.deal,
        rounds=9,
    )


def xiapl_equities(boards):
    options, everything = simulation.SimulationOptions.exact(), Range.all()
    options.threads = 1
    return [simulation.calculate_range_equity(everything, everything, mask, options) for mask in boards.masks]


def as_vector(result):
    equities = np.full(1326, np.nan)
    for entry in result.hero:
        equities[BY_XIAPL_MASK[entry.combo_mask]] = entry.equity
    return equities


@pytest.mark.parametrize(
    ("street", "cards", "count", "goal"), [("river", 5, 20, 300), ("turn", 4, 4, 80), ("flop", 3, 1, 100)]
)
def test_equities(race, street, cards, count, goal):
    def check(ours, theirs):
        assert np.allclose(ours, [as_vector(result) for result in theirs], rtol=0, atol=1e-9, equal_nan=True)

    def ours():
        return [solver.equities(board, threads=1) for board in boards.cards]

    boards = Boards(count, cards)
    sides, work = (ours, lambda: xiapl_equities(boards)), f"Every hand's equity on the {street}"
    race(
        work,
        "xiapl",
        goal,
        *sides,
        check=check,
        items=count,
        before=boards.deal,
        rounds=3 if cards == 3 else 5,
    )


def test_histograms(race):
    def check(counts, theirs):
        """Every runout leaves as many opponents, so the mean of the bins is the equity to half a bin."""
        equities = as_vector(theirs[0])
        live = ~np.isnan(equities)
        assert np.array_equal(counts.sum(axis=1), 1081 * live)
        assert np.abs(counts @ (np.arange(50) + 0.5) / 50 / 1081 - equities)[live].max() <= 0.01 + 1e-9

    boards = Boards(1, 3)
    sides = (lambda: solver.histograms(boards.cards[0], threads=1)), lambda: xiapl_equities(boards)
    race("Histograms of a flop", "xiapl's equities", 75, *sides, check=check, before=boards.deal, rounds=3)


def test_the_preflop_matrix(race):
    def check(matrix, theirs):
        margins = matrix[solver.combo_index(cards[:, :2]), solver.combo_index(cards[:, 2:])]
        assert np.allclose((1 + margins) / 2, [shares[0] for shares in theirs], rtol=0, atol=1e-6)

    cards = deals(300, 4)
    matchups = [[as_text(row[:2]), as_text(row[2:])] for row in cards]
    race(
        "The preflop matrix, all 47,008 matchups",
        "pokerfast on 300",
        1,
        lambda: solver.Showdown("").matrix(threads=1),
        lambda: [pokerfast.equity.equity(players) for players in matchups],
        check=check,
        rounds=3,
    )


@pytest.mark.parametrize(("groups", "goal"), [((2, 5), 10), ((2, 3, 1, 1), None)], ids=str)
def test_index_many(race, groups, goal):
    def check(indices, theirs):
        """xiapl's canonical form is a renaming of the suits, so it has the same index."""
        masks = np.array(theirs[::50], np.uint64)
        held = masks[:, :, None] & np.array(XIAPL_BITS, np.uint64) != 0
        by_river = solver.Indexer(2, 5).index_many
        assert np.array_equal(
            by_river(np.nonzero(held)[2].reshape(-1, 7)), by_river(indexer.cards_many(indices[::50]))
        )

    indexer, rows = solver.Indexer(*groups), deals(100_000, 7)
    heroes, boards = ([xiapl_mask(row) for row in part.tolist()] for part in (rows[:, :2], rows[:, 2:]))
    race(
        f"`index_many` with the groups {groups}",
        "xiapl's canonical form",
        goal,
        lambda: indexer.index_many(rows, threads=1),
        lambda: list(map(canonicalize.canonicalize_hero_and_board_masks, heroes, boards)),
        check=check,
        items=len(rows),
        rounds=9,
    )


def histograms():
    """A flop takes some 10 ms, so a long job is many flops, each on a thread."""

    def run(threads):
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(lambda flop: solver.histograms(flop, threads=1), deals(30, 3)))

    return run


def one_flop():
    return lambda threads: solver.histograms("Th9h2c", threads=threads)


def matrix():
    return lambda threads: solver.Showdown("").matrix(threads=threads)


def indices():
    indexer, rows = solver.Indexer(2, 5), deals(3_000_000, 7)
    return lambda threads: indexer.index_many(rows, threads=threads)


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize(
    ("work", "job", "goal"),
    [
        ("Histograms of 30 flops", histograms, 1.7),
        ("Histograms of one flop", one_flop, None),
        ("The preflop matrix", matrix, 1.7),
        ("3,000,000 indices", indices, 1.7),
    ],
    ids=["flops", "one flop", "matrix", "indices"],
)
def test_two_threads(race, work, job, goal):
    run, check = job(), np.testing.assert_array_equal
    race(f"{work}, two threads", "one thread", goal, lambda: run(2), lambda: run(1), check=check, rounds=5)
