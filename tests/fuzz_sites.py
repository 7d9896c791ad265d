"""The fuzzer's targets for the sites' text. A target takes bytes, and may end only in verdicts."""

import io
from contextlib import suppress
from unittest.mock import patch

import text_hands
from site_hands import CANCELLED, HANDS
from structured_hands import FILES, ohh

from pulje import PokerError, history
from pulje.history._sites.stars_format import StarsFormat
from pulje.history._sources import hands_in, text_pieces


def findings(verdict):
    return verdict.status, verdict.stacks, verdict.recorded, verdict.rake, verdict.house_rules


def read_both_ways(text):
    """The compiled reader takes the usual lines by itself, and must agree with the patterns."""
    quick = list(history.check(io.StringIO(text)))
    with patch.object(StarsFormat, "QUICK", False):
        assert list(history.check(io.StringIO(text))) == quick
    return quick


def verdict_on(text, *changes):
    """Of one hand, which as PHH must replay to the same."""
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    (verdict,) = read_both_ways(text)
    if verdict.status in ("ok", "mismatch"):
        assert findings(history.loads(history.dumps(history.loads(text)))[0].replay()) == findings(verdict)
    return verdict


def _read(data):
    text = data.decode("utf-8", "replace")
    read_both_ways(text)
    for piece in text_pieces(None, [text]):
        for hand in hands_in(piece):
            if isinstance(hand, history.History):
                (again,) = history.loads(history.dumps(hand))
                assert findings(again.replay()) == findings(hand.replay())
                hand.describe()
                with suppress(PokerError):
                    list(hand.steps())
                    hand.to_play(seed=1)


def pokerstars(data):
    _read(data)


def ggpoker(data):
    _read(data)


def structured(data):
    _read(data)


def text_formats(data):
    _read(data)


SEEDS = {
    text_formats: [text.encode() for text in text_hands.HANDS.values()],
    structured: [text.encode() for text in (*FILES.values(), ohh())],
    pokerstars: [text.encode() for text in (*HANDS.values(), CANCELLED) if not text.startswith("Poker Hand")],
    ggpoker: [text.encode() for text in HANDS.values() if text.startswith("Poker Hand")],
}
