import json
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, permutations
from math import comb, prod
from pathlib import Path

import numpy as np
import pytest
import stored_values
from support import deals
from twins import indexer as twin

import pulje
from pulje.solver import Indexer

# As Kevin Waugh published them, and the well-known counts of boards.
SIZES = {
    (1,): 13, (2,): 169, (3,): 1755, (4,): 16_432, (5,): 134_459, (2, 3): 1_286_792, (2, 4): 13_960_050,
    (2, 5): 123_156_254, (2, 3, 1): 55_190_538, (2, 3, 1, 1): 2_428_287_420, (4, 3): 204_461_673,
}  # fmt: skip
GROUPS = [*SIZES, (9,), (8,), (4, 5), (1, 8), (4, 4), (3, 3, 3), (4, 3, 1, 1), (1,) * 7]


def all_deals(groups):
    return prod(comb(52 - sum(groups[:number]), size) for number, size in enumerate(groups))


def every_deal(groups):
    rows = np.empty((1, 0), np.uint8)
    for size in groups:
        sets = np.array(list(combinations(range(52), size)), np.uint8)
        held, wanted = ((1 << cards.astype(np.int64)).sum(axis=1) for cards in (rows, sets))
        row, chosen = np.nonzero([(wanted & mask) == 0 for mask in held])
        rows = np.hstack([rows[row], sets[chosen]])
    return rows


@pytest.mark.parametrize("groups", SIZES, ids=str)
def test_the_published_sizes(groups):
    assert Indexer(*groups).size == SIZES[groups]


@pytest.mark.parametrize(
    "groups",
    [
        (1,),
        (2,),
        (3,),
        (4,),
        (1, 1, 1),
        (2, 2),
        *(pytest.param(g, marks=pytest.mark.exhaustive) for g in [(5,), (2, 3)]),
    ],
    ids=str,
)
def test_every_deal_has_the_index_of_its_class_and_no_other(groups):
    """Each index has as many deals as its member has renamings, and those are among them."""
    indexer = Indexer(*groups)
    every = np.arange(indexer.size)
    found = np.bincount(indexer.index_many(every_deal(groups)).view(np.int64))
    assert np.array_equal(found, indexer.count_many(every))
    members, renamed = indexer.cards_many(every), []
    for names in permutations(range(4)):
        cards = members & 252 | np.uint8(names)[members & 3]
        assert np.array_equal(indexer.index_many(cards), every)
        ordered = np.hstack([np.sort(group) for group in np.split(cards, np.cumsum(groups)[:-1], axis=1)])
        renamed.append(ordered @ 64 ** np.arange(sum(groups), dtype=np.int32))
    assert np.array_equal(1 + np.count_nonzero(np.diff(np.sort(renamed, axis=0), axis=0), axis=0), found)


@pytest.mark.parametrize(
    "groups",
    [(2, 3), (6,), *(pytest.param(g, marks=pytest.mark.exhaustive) for g in [(2, 4), (2, 3, 1), (2, 5)])],
    ids=str,
)
def test_the_counts_add_up_to_all_deals(groups):
    indexer = Indexer(*groups)
    blocks = (np.arange(start, min(start + 10**6, indexer.size)) for start in range(0, indexer.size, 10**6))
    assert sum(int(indexer.count_many(block).sum()) for block in blocks) == all_deals(groups)


@pytest.mark.parametrize("groups", GROUPS, ids=str)
def test_against_the_reference(groups):
    indexer, plain = Indexer(*groups), twin.Indexer(*groups)
    assert indexer.size == plain.size
    rows = np.vstack(
        [deals(80, sum(groups), 1, deck) for deck in (range(52), range(40, 52), range(0, 52, 4))]
    )
    indices = indexer.index_many(rows)
    for cards, index in zip(rows.tolist(), indices.tolist(), strict=True):
        assert index == indexer.index(cards) == plain.index(cards)
        members = plain.members(cards)
        assert (len(members), members) == (indexer.count(index), plain.members(indexer.cards(index)))


@pytest.mark.parametrize("groups", [*GROUPS, (1,) * 9], ids=str)
def test_an_index_comes_back_from_its_cards(groups):
    indexer = Indexer(*groups)
    indices = np.r_[0, indexer.size - 1, np.random.default_rng(1).integers(0, indexer.size, 70_000)]
    cards = indexer.cards_many(indices, threads=2)
    assert np.array_equal(indexer.index_many(cards, threads=2), indices)
    assert np.array_equal(indexer.index_many(cards, threads=1), indices)
    assert tuple(cards[1]) == indexer.cards(indexer.size - 1)


def test_the_numbers_are_those_that_users_have_stored():
    stored = Path(__file__).parent.parent / "stored" / "0.2" / "solver.json"
    assert json.loads(stored.read_text(encoding="ascii")) == stored_values.solver_numbers()


def test_any_rows():
    indexer, rows = Indexer(2, 3), deals(12, 5)
    expected = indexer.index_many(rows)
    assert expected.dtype == np.uint64
    texts = [pulje.format_cards(row) for row in rows]
    for other in (
        rows.astype(">i4"),
        rows.astype(np.int64, order="F"),
        rows.astype(np.int8),
        rows.tolist(),
        texts,
    ):
        assert np.array_equal(indexer.index_many(other), expected)
    assert np.array_equal(indexer.index_many(rows.reshape(3, 4, 5)), expected.reshape(3, 4))
    assert indexer.cards_many(expected.reshape(3, 4)).shape == (3, 4, 5)
    assert np.array_equal(indexer.count_many(expected.tolist()), indexer.count_many(expected.astype(">i4")))
    assert (indexer.index_many([]).shape, indexer.cards_many([]).shape) == ((0,), (0, 5))


@pytest.mark.parametrize(
    ("card", "message"), [(52, "52"), (-1, "-1"), (257, "257"), (0, "duplicate card 2c")]
)
@pytest.mark.parametrize("column", [1, 4])
def test_the_first_bad_row_is_named(card, message, column):
    rows = np.tile(np.arange(5, dtype=np.int16), (200_000, 1))
    rows[[70_000, 190_000], column] = card
    with pytest.raises(pulje.CardError, match=f"^row 70000: .*{message}"):
        Indexer(2, 3).index_many(rows, threads=3)
    with pytest.raises(pulje.CardError, match=message):
        Indexer(2, 3).index(rows[70_000])


def test_bad_arguments():
    for groups in ((), (0,), (2, -1), (5, 5), (10,)):
        with pytest.raises(pulje.CountError, match="1 to 9"):
            Indexer(*groups)
    indexer = Indexer(2)
    for call in (lambda: indexer.index("AsKsQs"), lambda: indexer.index_many(deals(4, 3))):
        with pytest.raises(pulje.CountError, match="expected 2 cards, got 3"):
            call()
    for index in (-1, 169, 2**70):
        for call in (indexer.cards, indexer.count):
            with pytest.raises(pulje.OptionError, match=f"an index must be 0 to 168, got {index}"):
                call(index)
        for call in (indexer.cards_many, indexer.count_many):
            for indices in ([0, index], np.array([0, index])):
                with pytest.raises(pulje.OptionError, match=f"item 1: .* 0 to 168, got {index}"):
                    call(indices)
    for call, wrong in [
        (Indexer, 2.0), (indexer.cards, True), (indexer.cards_many, [1, True]),
        (indexer.count_many, np.ones(2)), (indexer.index_many, np.ones((2, 2))),
        (Indexer(1, 1).index, {0, 1}),
    ]:  # fmt: skip
        with pytest.raises(TypeError):
            call(wrong)


def test_threads_share_an_indexer():
    indexer, rows = Indexer(2, 5), deals(40_000, 7)
    with ThreadPoolExecutor(4) as pool:
        assert np.array_equal(
            np.hstack(list(pool.map(indexer.index_many, np.split(rows, 40)))), indexer.index_many(rows)
        )


def test_an_indexer_is_its_groups():
    assert {Indexer(2, 3), Indexer(np.int8(2), 3)} == {Indexer(2, 3)} != {Indexer(3, 2)}
    assert repr(Indexer(2, 3)) == "Indexer(2, 3)"


def test_rows_that_do_not_follow_each_other():
    indexer = pulje.solver.Indexer(2, 3)
    rows = np.random.default_rng(1).permuted(np.tile(np.arange(52), (40_000, 1)), axis=1)[:, :5]
    spread = np.broadcast_to(rows, (2, *rows.shape))
    assert (indexer.index_many(spread) == indexer.index_many(rows)).all()
    assert (pulje.solver.combo_index(spread[..., :2]) == pulje.solver.combo_index(rows[:, :2])).all()
    rows[39_999, 0] = 52
    with pytest.raises(pulje.CardError, match=r"row \(0, 39999\)"):
        indexer.index_many(spread)
    with pytest.raises(pulje.CountError, match="expected 5 cards, got 0"):
        indexer.index_many(np.zeros((3, 0), int))
