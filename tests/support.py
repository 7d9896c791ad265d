"""What several test files need."""

import os
import subprocess
import sys

import numpy as np
import pytest

import pulje
from pulje import reference
from pulje._orders.specs import SPECS

GAME_NAMES = list(SPECS)
# How many times slower than usual this run is: under a sanitizer, or an emulator.
SLOWDOWN = int(os.environ.get("PULJE_TEST_SLOWDOWN", "1"))


def examples(usual):
    """How many a property test tries: its usual number, and in the `long` profile 20 times as many."""
    from hypothesis import settings

    return usual * settings().max_examples // settings.get_profile("seeded").max_examples


def deals(rows, cards, seed=0, deck=range(52)):
    """Random rows of different cards."""
    decks = np.tile(np.array(deck, np.uint8), (rows, 1))
    return np.ascontiguousarray(np.random.default_rng(seed).permuted(decks, axis=1)[:, :cards])


def refusal(call, kind=pulje.PokerError):
    """The message with which `call(api)` fails, which must be the same in the core and the reference."""
    errors = []
    for api in (pulje, reference):
        with pytest.raises(kind) as caught:
            call(api)
        errors.append((type(caught.value), str(caught.value)))
    assert errors[0] == errors[1]
    return errors[0][1]


def run_python(*arguments, **options):
    """A fresh interpreter, with its output as text."""
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 300 * SLOWDOWN, **options}
    return subprocess.run([sys.executable, *arguments], check=False, **options)
