"""Shuffled input, and the checks that make a fast wrong answer fail."""

import numpy as np
import pkrbot

import pulje

NAMES = [str(pulje.Card(card)) for card in range(52)]
# Six players in open-spiel.
HOLDEM = {
    "betting": "nolimit",
    "numPlayers": 6,
    "numRounds": 4,
    "blind": "5 10 0 0 0 0",
    "firstPlayer": "3 1 1 1",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
    "stack": " ".join(["1000"] * 6),
}
CALL = 1  # in open-spiel


def deals(rows, cards, seed=1, deck=range(52)):
    """Random rows of different cards."""
    rng = np.random.default_rng(seed)
    dealt = np.empty((rows, cards), np.uint8)
    for start in range(0, rows, 100_000):
        decks = np.tile(np.array(deck, np.uint8), (min(100_000, rows - start), 1))
        dealt[start : start + len(decks)] = rng.permuted(decks, axis=1)[:, :cards]
    return dealt


def as_text(cards):
    return "".join(NAMES[card] for card in cards)


def same_order(ours, theirs):
    """Both sides sort the hands alike, ties included, whatever their numbers."""
    assert np.array_equal(np.unique(ours, return_inverse=True)[1], np.unique(theirs, return_inverse=True)[1])


def mirrored(ours, theirs):
    """phevaluator counts from the top."""
    assert np.array_equal(7463 - np.asarray(ours), theirs)


def checked_down(seed):
    play = pulje.Play(pulje.Rules(), [1000] * 6, seed=seed)
    while not play.done:
        play.check_or_call()
    return play


def for_pkrbot(hands):
    deck = [pkrbot.Card(name) for name in NAMES]
    return [[deck[card] for card in hand] for hand in hands.tolist()]
