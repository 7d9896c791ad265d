import numpy as np
import pytest
from support import deals, run_python

import pulje

numba = pytest.importorskip("numba")


@numba.njit
def rank(cards):
    return pulje.rank(cards)


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, np.int64, np.uint64])
def test_rank_on_any_integer_row(dtype):
    hands = deals(200, 7).astype(dtype)
    for rows in (hands, np.asfortranarray(hands[:, 1:]), hands[:, 4::-1]):
        assert [rank(row) for row in rows] == pulje.rank_many(rows).tolist()


def test_rank_on_tuples():
    assert (rank((51, 47, 43, 39, 35)), type(rank((51, 47, 43, 39, 35)))) == (7462, int)
    assert rank((np.uint8(51), 47, np.int16(43), 39, 35, 0)) == 7462
    assert numba.njit(lambda card: pulje.rank((card, 47, 43, 39, 35)))(51) == 7462


@pytest.mark.parametrize(
    "row",
    [
        [0, 1, 2, 3, 4, 5, 60],
        [0, 1, 2, 3, 4, 5, 262],
        [0, 1, 2, 3, 4, 5, -7],
        [0, 1, 2, 3, 3],
        [0, 1, 2, 3, 52],
        [0, 1, 2, 4, 259],
        [-1, 1, 2, 3, 4],
        [0, 1, 2, 3],
        range(8),
        [],
    ],
)
def test_rank_raises_as_in_python(row):
    errors = []
    for call in (rank, pulje.rank):
        with pytest.raises(pulje.PokerError) as caught:
            call(np.array(row, np.int64))
        errors.append((type(caught.value), str(caught.value)))
    assert errors[0] == errors[1]


@pytest.mark.parametrize("cards", [np.zeros(5), np.zeros((2, 5), int), (True, 1, 2, 3, 4), "AsKsQsJsTs"])
def test_other_types_do_not_compile(cards):
    with pytest.raises(numba.TypingError, match="one-dimensional array or a tuple of integers"):
        rank(cards)


PROGRAM = """
import sys, numpy as np, pulje
assert "numba" not in sys.modules
import numba
assert "pulje.native" not in sys.modules

@numba.njit(cache=True)
def rank(row):
    return pulje.rank(row)

try:
    rank(np.zeros(5, np.int64))
except pulje.CardError as error:
    print(rank(np.array([51, 47, 43, 39, 35])), error, len(rank.stats.cache_hits))
"""


def test_a_cached_function_runs_in_a_new_process(tmp_path):
    (path := tmp_path / "program.py").write_text(PROGRAM)
    runs = [run_python(path) for _ in range(2)]
    assert [run.stdout + run.stderr for run in runs] == [
        f"7462 duplicate card 2c {hits}\n" for hits in (0, 1)
    ]


def test_a_nan_that_was_cast_is_named():
    with pytest.raises(pulje.CardError, match=f"card index {-(2**63)} is outside"):
        rank(np.array([1, 2, 3, 4, -(2**63)]))


def test_an_indexer_takes_a_tuple_of_mixed_integers():
    indexer, index = pulje.solver.Indexer(2, 1), numba.njit(lambda own, row, card: own.index((*row, card)))
    assert index(indexer, (np.uint8(7), np.int16(30)), 51) == indexer.index([7, 30, 51])
    with pytest.raises(pulje.CardError, match="duplicate card 3s"):
        index(indexer, (np.uint8(7), np.int16(30)), 7)


def test_the_names_that_users_caches_hold_are_there():
    from pulje.native import _compiled, _numba, _numba_solver

    assert all([_numba.register, _numba_solver._Reference])
    calls = "rank_packed rank_packed_omaha key_with mask_with rank_words rank_each_words"
    calls += " index values_float values_double"
    assert {f"pulje_{call}" for call in calls.split()} <= set(_compiled.NUMBA_SYMBOLS)
    assert pulje.native.no_cards() == (0, 0)
