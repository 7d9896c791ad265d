"""The short cut for known hands must read and refuse just as the full reader does."""

import random

import numpy as np
import pytest
from support import GAME_NAMES

import pulje
from pulje._cards.names import NAMES
from pulje._equity import calls

GAMES = [*GAME_NAMES, pulje.game("omaha", hole_cards=5), pulje.game("short-deck", trips_beat_straight=True)]
FORMS = [
    list,
    tuple,
    lambda cards: np.array(cards, np.uint8),
    lambda cards: [NAMES[card] for card in cards],
    lambda cards: "".join(NAMES[card] for card in cards),
    lambda cards: " ".join(NAMES[card] for card in cards).replace("T", "10"),
    lambda cards: ",".join(NAMES[card] for card in cards).lower(),
    lambda cards: "".join(NAMES[card] for card in cards).upper(),
    lambda cards: " " + "".join(NAMES[card] for card in cards).lower().replace("t", "10") + ", ",
]


def random_spot(chance, game):
    """Most are legal; the rest have a card twice, or too many or too few of something."""
    rules = pulje.game(game)
    deck = [*rules._spec.deck] if chance.random() < 0.9 else [*range(52)]
    chance.shuffle(deck)
    if chance.random() < 0.2:
        deck[-chance.randrange(1, 12)] = deck[-chance.randrange(1, 12)]

    def deal(count):
        return chance.choice(FORMS)([deck.pop() for _ in range(min(count, len(deck)))])

    seats = chance.choice([1, 2, 2, 2, 3, 3, 4, 10, 11])
    players = [deal(rules.hole_cards + chance.choice([0] * 30 + [-1, 1])) for _ in range(seats)]
    board = deal(chance.choice([3, 4, 5, 5, 6]) if rules.board_cards else chance.choice([0] * 9 + [1]))
    return players, board, chance.choice([None, "", deal(chance.choice([1, 2, 52]))])


def outcome(read, spot, game):
    try:
        return read(*spot, game)
    except (pulje.PokerError, TypeError) as error:
        return str(error)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_short_cut_changes_nothing(game):
    chance = random.Random(1)
    spots = [random_spot(chance, game) for _ in range(500)]
    quick = [outcome(calls.quick_spot, spot, game) for spot in spots]
    assert quick == [outcome(calls.read_spot, spot, game) for spot in spots]
    assert 100 < sum(isinstance(result, str) for result in quick) < 400


def test_known_hands_take_the_short_cut(monkeypatch):
    monkeypatch.delattr(calls, "read_spot")
    assert pulje.equity(["AhKh", "AdKc"], "Qs7d2c").ties == (990, 990)


def test_known_hands_report_progress_and_can_be_sampled():
    steps = []
    pulje.equity(["AhKh", "QsQc"], progress=lambda *step: steps.append(step))
    assert steps == [(1, 1)]
    sampled = pulje.equity(["AhKh", "QsQc"], trials=1000)
    assert (sampled.exact, sampled.deals) == (False, 1000)
