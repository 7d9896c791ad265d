"""The core makes its own rank objects."""

import gc
import sys
import sysconfig
import weakref

import pytest
from support import deals

import pulje
from pulje import reference
from pulje._orders import ORDERS
from pulje._orders.classes import CLASSES
from pulje._orders.ranks import RANK_TYPES


def test_a_rank_that_is_kept_never_changes():
    razz, hands = pulje.game("razz"), deals(300, 7).tolist()
    calls = [pulje.rank, razz.rank, pulje.game("stud").rank]
    kept = {}
    for number, hand in enumerate(hands):
        rank = calls[number % 3](hand)
        if number % 7 < 3:
            kept[number] = rank
    for number, rank in kept.items():
        expected = (reference.game("razz").rank if number % 3 == 1 else reference.rank)(hands[number])
        assert (type(rank), rank, hash(rank), rank + 1) == (type(expected), expected, expected, expected + 1)


def test_ranks_give_back_their_references():
    hands = deals(1000, 7).tolist()
    gc.collect()  # free-threaded Python adds up a type's references only then
    before = sys.getrefcount(pulje.Rank)
    ranks = [*map(pulje.rank, hands), *map(pulje.Rank, range(1, 1000))]
    del ranks
    gc.collect()
    assert abs(sys.getrefcount(pulje.Rank) - before) <= 2


@pytest.mark.skipif(sysconfig.get_config_var("Py_GIL_DISABLED") == 1, reason="its collector goes by memory")
def test_freeing_ranks_does_not_keep_the_collector_from_running():
    class Node:
        pass

    hands, first = deals(10, 7).tolist(), None
    gc.collect()
    for _ in range(50_000):
        node = Node()
        node.next, first = node, first or weakref.ref(node)
        assert len(list(map(pulje.rank, hands))) == 10
    assert first() is None


@pytest.mark.parametrize("gap", ["", " "])
def test_text_of_seven_cards_is_checked_at_every_place(gap):
    text = gap.join(["As", "Kd", "7h", "7c", "2s", "Td", "3h"])
    for place in range(len(text)):
        for letter in "Ash7 ,x\0":
            changed = text[:place] + letter + text[place + 1 :]
            try:
                expected = reference.rank(changed)
            except pulje.PokerError as error:
                with pytest.raises(type(error)):
                    pulje.rank(changed)
            else:
                assert pulje.rank(changed) == expected


def test_every_order_has_an_untracked_type_that_counts_its_classes():
    assert tuple(RANK_TYPES) == ORDERS
    for order, classes in CLASSES.items():
        assert RANK_TYPES[order]._count == len(classes())
        assert not gc.is_tracked(RANK_TYPES[order](1))


def test_a_subclass_of_a_rank_is_freed_as_usual():
    class Noted(pulje.Rank):
        pass

    for number in range(1, 100):
        noted = Noted(number)
        noted.note = pulje.rank("As Ks Qs Js Ts")
        assert (noted, noted.note, noted.category) == (number, 7462, pulje.Category.HIGH_CARD)
