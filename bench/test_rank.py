"""One hand a call, in a Python loop."""

import holdem_hand_evaluator
import pkrbot
import pytest
from poker import cpoker
from workloads import as_text, deals, for_pkrbot, same_order

import pulje

HANDS = 20_000


@pytest.mark.parametrize(("cards", "goal"), [(5, 2.5), (7, 3)])
def test_a_list_of_ints(race, cards, goal):
    hands = deals(HANDS, cards).tolist()
    parsed = for_pkrbot(deals(HANDS, cards))
    rank, evaluate = pulje.rank, pkrbot.evaluate
    race(
        f"`rank`, a list of {cards} ints",
        "pkrbot",
        goal,
        lambda: [rank(hand) for hand in hands],
        lambda: [evaluate(hand) for hand in parsed],
        check=same_order,
        items=HANDS,
        rounds=250,
    )


def test_a_list_of_ints_against_pokyr(race):
    """It takes only seven cards, checks nothing, and numbers the cards from the top."""
    hands, mirrored = deals(HANDS, 7).tolist(), (51 - deals(HANDS, 7)).tolist()
    rank, evaluate = pulje.rank, cpoker.handvalue
    race(
        "`rank`, a list of 7 ints",
        "pokyr",
        None,
        lambda: [rank(hand) for hand in hands],
        lambda: [evaluate(hand) for hand in mirrored],
        check=same_order,
        items=HANDS,
        rounds=100,
    )


def test_text(race):
    hands = [as_text(hand) for hand in deals(HANDS, 7)]
    rank, evaluate = pulje.rank, holdem_hand_evaluator.evaluate_hand
    race(
        "`rank`, 7 cards as text",
        "holdem-hand-evaluator",
        5,
        lambda: [rank(hand) for hand in hands],
        lambda: [evaluate(hand) for hand in hands],
        check=same_order,
        items=HANDS,
        rounds=250,
    )
