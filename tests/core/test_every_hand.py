"""Every hand there is."""

from itertools import chain, combinations
from math import comb

import numpy as np
import pytest
from support import deals

import pulje
from pulje import reference
from pulje._core import _compiled as tables
from pulje.reference._orders import hands_of_every_kind, numbering, standard

FIVE_CARD_COUNTS = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
SEVEN_CARD_COUNTS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324]


@pytest.fixture(scope="module")
def fives():
    """All five-card hands. Those from the top n cards are the last comb(n, 5) rows."""
    return np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)


@pytest.fixture(scope="module")
def five_ranks():
    return np.fromiter(map(pulje.rank, combinations(range(52), 5)), np.uint16)


def by_category(hands_by_rank):
    counts = [0] * 10
    for number in range(1, 7463):
        counts[pulje.Rank(number).category] += int(hands_by_rank[number])
    return counts


@pytest.mark.exhaustive
def test_the_core_equals_the_reference_on_all_five_card_hands(five_ranks):
    numbers = numbering("standard")
    expected = np.fromiter((numbers[standard(hand).score] for hand in combinations(range(52), 5)), np.uint16)
    np.testing.assert_array_equal(five_ranks, expected)


@pytest.mark.exhaustive
def test_five_cards_give_the_published_counts(fives, five_ranks, kernel):
    np.testing.assert_array_equal(pulje.rank_many(fives), five_ranks)
    counts = np.bincount(five_ranks)
    assert np.count_nonzero(counts) == 7462
    assert by_category(counts) == FIVE_CARD_COUNTS


@pytest.mark.exhaustive
def test_seven_cards_give_the_published_counts(fives, kernel):
    counts = np.zeros(7463, np.int64)
    for low, high in combinations(range(47), 2):
        counts += np.bincount(pulje.rank_many(fives[-comb(51 - high, 5) :], [low, high]), minlength=7463)
    assert counts.sum() == 133_784_560
    assert np.count_nonzero(counts) == 4824
    assert by_category(counts) == SEVEN_CARD_COUNTS


@pytest.mark.parametrize("cards", [6, 7])
@pytest.mark.parametrize("deck", [range(52), range(28, 52), [*range(0, 52, 4), *range(1, 52, 4)]])
def test_longer_hands_equal_the_references_best_five(cards, deck):
    """The small decks bring out full houses, quads and flushes."""
    for hand in deals(1000, cards, seed=cards, deck=deck).tolist():
        assert pulje.rank(hand) == reference.rank(hand)
        assert pulje.best_five(hand) == reference.best_five(hand)


@pytest.mark.parametrize("cards", [6, 7])
def test_longer_hands_equal_their_best_five_card_rank(cards, kernel):
    hands = deals(200_000, cards)
    best = np.max([pulje.rank_many(hands[:, five]) for five in combinations(range(cards), 5)], axis=0)
    np.testing.assert_array_equal(pulje.rank_many(hands), best)


def test_each_rank_has_the_references_category():
    for hand in hands_of_every_kind("standard"):
        assert pulje.rank(hand).category == standard(hand).score[0]


def test_the_tables_stay_small():
    standard_order, everything = tables.sizes()
    assert standard_order < 512_000
    assert everything < 4_000_000
