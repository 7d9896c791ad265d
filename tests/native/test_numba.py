import numpy as np
import pytest
from support import deals, run_python

import pulje
from pulje import native

numba = pytest.importorskip("numba")
_numba_cards = pytest.importorskip("pulje.native._numba_cards")
_numba_solver = pytest.importorskip("pulje.native._numba_solver")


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

@numba.njit(parallel=True)
def unsafe(hands):
    found = 0
    for i in numba.prange(len(hands)):
        found += rank(hands[i])
    return found

try:
    rank(np.zeros(5, np.int64))
except pulje.CardError as error:
    print(rank(np.array([51, 47, 43, 39, 35])), error, len(rank.stats.cache_hits), end=" ")
try:
    if rank.stats.cache_hits:  # test_numba_guard.py has the fresh one
        unsafe(np.zeros((9, 5), np.int64))
except numba.TypingError as error:
    print("native.rank_cards" in str(error) and "refused", end=" ")

from pulje import native, solver

@numba.njit(parallel=True, cache=True)
def total(indexer, rows):
    found = 0
    for i in numba.prange(len(rows)):
        found += native.index(indexer, rows[i])
    return found

indexer = solver.Indexer(2)
print(total(indexer, solver.COMBOS) == indexer.index_many(solver.COMBOS).sum(), len(total.stats.cache_hits))
"""


@pytest.mark.exhaustive
def test_cached_functions_run_in_a_new_process_and_are_still_refused_in_a_prange(tmp_path):
    (path := tmp_path / "program.py").write_text(PROGRAM)
    runs = [run_python(path) for _ in range(2)]
    assert [run.stdout + run.stderr for run in runs] == [
        "7462 duplicate card 2c 0 True 0\n",
        "7462 duplicate card 2c 1 refused True 1\n",
    ]


def add_and_rank(card):
    return native.rank_partial(native.add_card(native.no_cards(), card))


def start(card):
    return native.no_cards()


@pytest.mark.parametrize("call", [add_and_rank, start])
def test_code_that_was_cached_for_other_tables_is_compiled_again(call, tmp_path, monkeypatch):
    def hits():
        function = numba.njit(call, cache=True)
        assert function(3) == call(3)
        return len(function.stats.cache_hits)

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert [hits(), hits()] == [0, 1]
    (path,), prefix = tmp_path.rglob("*.nbc"), _numba_cards.PREFIX.encode()
    path.write_bytes(path.read_bytes().replace(prefix, prefix[:-2] + b"x_"))
    assert [hits(), hits()] == [0, 1]


def test_a_nan_that_was_cast_is_named():
    with pytest.raises(pulje.CardError, match=f"card index {-(2**63)} is outside"):
        rank(np.array([1, 2, 3, 4, -(2**63)]))


def test_an_indexer_takes_a_tuple_of_mixed_integers():
    indexer, index = pulje.solver.Indexer(2, 1), numba.njit(lambda own, row, card: own.index((*row, card)))
    assert index(indexer, (np.uint8(7), np.int16(30)), 51) == indexer.index([7, 30, 51])
    with pytest.raises(pulje.CardError, match="duplicate card 3s"):
        index(indexer, (np.uint8(7), np.int16(30)), 7)


def test_the_names_that_users_caches_hold_are_there():
    """Numba reads its index, with the types of the arguments, before pulje can see that an entry is stale."""
    assert _numba_solver._Reference
