"""Leading dimensions, padded rows and categories."""

import itertools
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from support import GAME_NAMES, deals, refusal

import pulje
from pulje import CardError, CountError, OptionError, reference
from pulje._ranking import batch
from pulje._ranking._compiled import rank_small


def padded(rows, pad, dtype, most=2, seed=0):
    """Up to `most` cells of each row are no card, wherever they stand."""
    rng = np.random.default_rng(seed)
    gone = rng.permuted(np.arange(rows.shape[1]) < rng.integers(0, most + 1, (len(rows), 1)), axis=1)
    cells = rows.astype(dtype)
    cells[gone] = pad
    return cells, [row[~out].tolist() for row, out in zip(rows, gone, strict=True)]


PADS = [(-1, "i1"), (-1, "i2"), (-1, "i4"), (-1, "i8"), (-1, ">i4"), (255, "u1"), (52, "u1"), (64, "i1")]
PADS += [
    (-128, "i1"),
    (-128, "i8"),
    (127, "i4"),
    (255, "i8"),
    (65535, "u2"),
    (2**64 - 1, "u8"),
    (-999, ">i2"),
]


@pytest.mark.parametrize(("pad", "dtype"), PADS)
def test_padded_rows_of_any_type(kernel, pad, dtype):
    cells, hands = padded(deals(1500, 7, deck=range(0, 52, 2)), pad, dtype)
    expected = list(map(pulje.rank, hands))
    for array in (cells, np.asfortranarray(cells), np.repeat(cells, 2, axis=0)[::2]):
        assert pulje.rank_many(array, pad=pad).tolist() == expected
    assert pulje.rank_many(cells[:, :3], cells[:, 3:].copy(), pad=pad).tolist() == expected
    assert pulje.rank_many(cells[:5], pad=pad).tolist() == expected[:5]
    assert reference.rank_many(cells[:40], pad=pad).tolist() == expected[:40]


@pytest.mark.parametrize(("pad", "dtype"), PADS)
def test_nothing_else_passes_for_a_pad_or_a_card(kernel, pad, dtype):
    cells, limits = padded(deals(700, 7), pad, dtype)[0], np.iinfo(dtype)
    near = [-1, 52, 53, 58, 63, 64, 127, 128, 254, 255, -128, -129, 259, pad + 256, pad - 256, pad + 2**16]
    near += [2**32 - 1, 2**32 + 3, -(2**32) + 3, 2**16 - 1, pad + 2**32, limits.min or 99, limits.max]
    for row, stray in itertools.product((300, 699), near):
        if stray != pad and limits.min <= stray <= limits.max:
            bad = cells.copy()
            bad[row] = [0, 1, 2, 4, 8, 9, stray]
            for parts in ([bad], [bad[:, :2], bad[:, 2:]]):
                with pytest.raises(CardError, match=f"^row {row}: .*card index {stray} is outside"):
                    pulje.rank_many(*parts, pad=pad)


@pytest.mark.exhaustive
@pytest.mark.parametrize("cards", [5, 6])
def test_every_set_of_ranks_and_every_flush_when_padded(kernel, cards):
    ranks = np.array(list(itertools.combinations_with_replacement(range(13), cards)))
    mixed = 4 * ranks + np.arange(cards) % 4
    suited = 4 * np.array(list(itertools.combinations(range(13), cards)))
    hands = np.vstack(
        [mixed[(ranks[:, :-4] != ranks[:, 4:]).all(axis=1)], suited, suited + (np.arange(cards) > 4)]
    )
    cells = np.hstack([np.full((len(hands), 7 - cards), -1), hands])
    assert_array_equal(pulje.rank_many(cells, pad=-1), pulje.rank_many(hands))


@pytest.mark.parametrize(
    ("row", "kind", "message"),
    [
        ([0, 1, 2, 3, -1, -1, -1], CountError, "row 500: a hand has 5 to 7 cards, got 4"),
        ([-1] * 7, CountError, "row 500: a hand has 5 to 7 cards, got 0"),
        ([0, 1, -1, 3, 4, -1, 0], CardError, "row 500: duplicate card 2c"),
    ],
)
def test_a_bad_padded_row(kernel, row, kind, message):
    cells = padded(deals(900, 7), -1, "i1")[0]
    cells[500] = row
    assert refusal(lambda api: api.rank_many(cells, pad=-1), kind) == message


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_game_takes_padded_rows(kernel, name):
    game = pulje.game(name)
    spec = game._spec
    cards = deals(600, spec.hole[-1] + spec.board[-1], deck=spec.deck)
    own, holes = padded(cards[:, : spec.hole[-1]], -1, "i1", len(spec.hole) - 1)
    shared, boards = padded(cards[:, spec.hole[-1] :], -1, "i8", len(spec.board) - 1, seed=1)
    for many, one in [(game.rank_many, game.rank), (game.rank_low_many, game.rank_low)][: 1 + game.has_low]:
        expected = [one(hole, board) or 0 for hole, board in zip(holes, boards, strict=True)]
        assert many(own, shared, pad=-1).tolist() == expected
        assert many(np.pad(own, [(0, 0), (3, 0)], constant_values=-1), shared, pad=-1).tolist() == expected
    own[400, : len(spec.hole)] = -1
    assert refusal(lambda api: api.game(name).rank_many(own[390:], shared[390:], pad=-1)).startswith(
        f"{name}: row 10: a hand has"
    )


def test_the_deck_still_counts_in_padded_rows(kernel):
    cards = deals(300, 7, deck=range(16, 52)).astype(int)
    cards[200, 3] = 0
    with pytest.raises(CardError, match="row 200: board: 2c is not in the 36-card deck"):
        pulje.game("short-deck").rank_many(cards[:, :2], cards[:, 2:], pad=-1)


def test_padded_lists_and_one_board(api):
    hands = [[51, 47, -1], [0, -1, 1, 2], "9h 9d", (-1, 20, 21)]
    expected = [pulje.rank(f"{hand} QsJsTs") for hand in ("AsKs", "2c2d2h", "9h9d", "7c7d")]
    for board in ([43, -1, 39, 35, -1], np.array([43, 39, 35, -1]), "QsJsTs"):
        assert api.rank_many(hands, board, pad=-1).tolist() == expected
    assert api.compare_many([[0, 1, 2, 3, 4, -1]], np.array([[-1, 0, 1, 2, 5, 4]]), pad=-1).tolist() == [1]


def test_a_pad_that_the_type_cannot_hold_is_in_no_cell(kernel):
    cells = deals(300, 7)
    cells[200, 0] = 255
    with pytest.raises(CardError, match="row 200: card index 255"):
        pulje.rank_many(cells, pad=-1)


LAYOUTS = [
    lambda array: array,
    np.asfortranarray,
    lambda array: array.transpose(2, 0, 1, 3),
    lambda array: array[::-1, 1:, ::2].astype(">i4", copy=False),
    lambda array: array.astype(int)[:, None, :3, :, ::-1],
    lambda array: array[:1, :, :1],
    lambda array: array[:, :0],
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_leading_dimensions(kernel, layout):
    hands = layout(deals(6 * 5 * 40, 7).reshape(6, 5, 40, 7))
    expected = pulje.rank_many(hands.reshape(-1, 7).copy()).reshape(hands.shape[:-1])
    assert_array_equal(pulje.rank_many(hands), expected, strict=True)
    assert_array_equal(pulje.game("holdem").rank_many(hands[..., :2], hands[..., 2:], pad=-1), expected)
    out = np.zeros((2, *expected.shape[::-1]), np.uint16).T[..., 0]
    assert pulje.rank_many(hands, out=out) is out
    assert_array_equal(out, expected)
    signs = np.sign(expected.astype(int) - expected[:1]).astype(np.int8)
    assert_array_equal(pulje.compare_many(hands, hands[:1]), signs, strict=True)


def test_each_table_shares_its_board(api):
    cards = deals(20, 11)
    holes, boards = cards[:, :6].reshape(20, 3, 2), cards[:, None, 6:]
    expected = [
        [pulje.rank([*hole, *board[0]]) for hole in table] for table, board in zip(holes, boards, strict=True)
    ]
    for given in (holes, holes.tolist(), list(holes), holes.astype(object)):
        assert api.rank_many(given, boards).tolist() == expected


def test_leading_dimensions_cost_no_copy():
    hands = deals(300_000, 7).reshape(3, 100_000, 7).transpose(1, 0, 2)
    out = pulje.rank_many(hands)
    tracemalloc.start()
    pulje.rank_many(hands, pad=-1, out=out, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000


BAD = deals(24, 7).reshape(2, 3, 4, 7)
BAD[1, 2, 0, 0] = 99


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda api: api.rank_many(BAD), CardError, "row (1, 2, 0): card index 99"),
        (lambda api: api.rank_many(BAD.tolist()), CardError, "row (1, 2, 0): card index 99"),
        (lambda api: api.compare_many(BAD[:1], BAD), CardError, "second hands: row (1, 2, 0)"),
        (
            lambda api: api.rank_many(BAD[0, ..., :2], BAD[0, 0, :, 2:]),
            CountError,
            "3 x 4 hands, but 4 boards",
        ),
        (lambda api: api.rank_many([[range(5)], [range(5)] * 2]), CountError, "equally long"),
        (lambda api: api.rank_many(BAD[0], out=np.zeros(12, np.uint16)), CountError, "(3, 4)"),
        (lambda api: api.rank_many(deals(3, 7), pad=0), OptionError, "pad must not be a card"),
        (lambda api: api.rank_many(deals(3, 7), pad=-1.0), TypeError, "pad must be an integer"),
        (lambda api: api.rank_many(deals(3, 33), pad=-1), CountError, "32 cells at most"),
        (lambda api: api.rank_many(deals(3, 8), pad=-1), CountError, "row 0: a hand has 5 to 7 cards, got 8"),
        (
            lambda api: api.category_many(np.array([[1, 2], [0, 3]])),
            OptionError,
            "entry (1, 0): a rank is 1 to",
        ),
        (lambda api: api.category_many([1, 2**70]), OptionError, "entry 1"),
        (lambda api: api.category_many(np.ones(3)), TypeError, "float64"),
        (lambda api: api.category_many([1, True]), TypeError, "bool"),
        (lambda api: api.category_many([pulje.ShortDeckRank(5)]), TypeError, "ShortDeckRank"),
    ],
)
def test_errors_name_the_full_index(call, kind, message):
    assert message in refusal(call, kind)


def test_categories(api):
    ranks = np.arange(1, 7463, dtype=np.uint16)
    expected = np.array([pulje.Rank(rank).category for rank in ranks], np.uint8)
    assert_array_equal(api.category_many(ranks.reshape(2, -1).T), expected.reshape(2, -1).T, strict=True)
    assert api.category_many([pulje.Rank(7462), 1]).tolist() == [9, 0]
    assert api.category_many([]).shape == (0,)
    assert_array_equal(api.category_many(np.tile(ranks, (40, 1)).T), np.tile(expected, (40, 1)).T)


@pytest.mark.parametrize("rows", [1, 8, 15, 16, 17, 64, 65, 256, 5000])
def test_a_small_batch_takes_the_short_cut_to_the_same_ranks(kernel, rows):
    hands = deals(rows, 7, deck=range(48))
    for holes, board in ((hands, None), (hands[:, :2], hands[:, 2:]), (hands[:, :4].astype(int), "AsAh")):
        small = rank_small(batch._ANY_ROW, holes, board, False, None, None, None, batch.CHUNK)
        assert_array_equal(
            small, pulje.rank_many(holes[None], board if np.ndim(board) < 2 else board[None])[0]
        )


def test_the_first_of_ragged_boards_may_be_empty():
    ranks = pulje.rank_many(["AsKsQsJsTs", "AdKd"], ["", "2c3c4c"], pad=-1)
    assert ranks.tolist() == [7462, pulje.rank("AdKd2c3c4c")]


def test_masked_ranks_have_no_category():
    with pytest.raises(TypeError, match="masked"):
        pulje.category_many(np.ma.array([1, 7462], mask=[0, 1]))
