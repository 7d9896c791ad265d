"""Says why one hand beats another."""

from collections.abc import Callable, Sequence
from typing import Any

from pulje._base.errors import error_context
from pulje._cards.reading import Cards, reusable
from pulje._orders.holdings import read_board
from pulje._orders.ranks import LOWBALL, AnyRank, hand_phrase, marks
from pulje._words import language
from pulje._words.table import Language


def best_places(ranks: Sequence[AnyRank | None]) -> list[int]:
    best = max(rank or 0 for rank in ranks)
    return [place for place, rank in enumerate(ranks) if rank == best]


def _who(places: list[int], hands: int, words: Language) -> str:
    if len(places) == hands:
        return words.say("who.both")
    if hands == 2:
        return words.say("who.second" if places[0] else "who.first")
    if len(places) == 1:
        return words.say("who.one", number=places[0] + 1)
    return words.say("who.several", numbers=words.listed(place + 1 for place in places))


def _win(outcome: str, best: AnyRank, second: AnyRank, words: Language) -> str:
    (category, cards), (other_category, other_cards) = best._hand_class(), second._hand_class()
    verb = "lower" if best._order in LOWBALL else "beats"
    if category != other_category:
        verb = "beats" if best._order == "badugi" else verb  # there, more cards win
        reason = words.say(f"{verb}.category", *(hand_phrase("any", rank, words) for rank in (best, second)))
        return words.say("verdict.category", outcome=outcome, reason=reason)
    ours, theirs = next(pair for pair in zip(cards, other_cards, strict=True) if pair[0] != pair[1])
    number = "cards" if cards.count(ours) > 1 else "card"
    reason = words.say(f"{verb}.{number}", words.ranks[ours], words.ranks[theirs])
    return words.say("verdict.card", outcome=outcome, hand=hand_phrase("held", best, words), reason=reason)


def _sentence(ranks: Sequence[AnyRank | None], share: str, words: Language, names: Sequence[str]) -> str:
    """Who takes the `share` ("pot", "high" or "low"), and what puts them ahead of the next best."""
    best, *rest = sorted(filter(None, ranks), reverse=True)
    places = best_places(ranks)
    who = words.listed(names[place] for place in places) if names else _who(places, len(ranks), words)
    outcome = words.say(f"{'ties' if places[1:] else 'wins'}.{share}", who=who)
    hand = hand_phrase("held", best, words)
    if places[1:]:
        # The name of a low already lists its cards.
        key = "verdict.tie_low" if marks(best, words) in hand else "verdict.tie"
        return words.say(key, outcome=outcome, hand=hand, marks=marks(best, words))
    if not rest:
        return words.say("verdict.only_low", outcome=outcome, hand=hand)
    return _win(outcome, best, rest[0], words)


def verdict(
    highs: Sequence[AnyRank],
    lows: Sequence[AnyRank | None] | None,
    words: Language,
    names: Sequence[str] = (),
) -> str:
    """One sentence on two or more hands; in a high-low game, one more on the low half."""
    if lows is None:
        return _sentence(highs, "pot", words, names)
    if not any(lows):
        return f"{_sentence(highs, 'pot', words, names)} {words.say('verdict.no_low')}"
    return f"{_sentence(highs, 'high', words, names)} {_sentence(lows, 'low', words, names)}"


def explain_with(rank: Callable[[Any], AnyRank], a: Cards, b: Cards, lang: str) -> str:
    words = language(lang)
    with error_context("first hand"):
        first = rank(a)
    with error_context("second hand"):
        second = rank(b)
    return verdict([first, second], None, words)


def explain_in_game(game: Any, a: Cards, b: Cards, board: Cards | None, lang: str) -> str:
    words = language(lang)
    with error_context(game.name):
        shared = read_board(game._spec, board)
    highs, lows = [], []
    for place, hand in (("first hand", a), ("second hand", b)):
        with error_context(place):
            hole = reusable(hand)
            highs.append(game.rank(hole, shared))
            lows.append(game.rank_low(hole, shared) if game.has_low else None)
    return verdict(highs, lows if game.has_low else None, words)
