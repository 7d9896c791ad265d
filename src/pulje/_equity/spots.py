"""Reads and checks the arguments of an equity call, for the core and the reference alike."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple, SupportsIndex, TypeAlias

from pulje._base.arguments import bounded, choice, in_order, integer
from pulje._base.errors import (
    CardError,
    CountError,
    OptionError,
    PokerError,
    RangeError,
    at,
    shown,
    type_name,
)
from pulje._base.limits import MAX_SEATS
from pulje._base.threads import check_threads
from pulje._cards.annotations import Cards
from pulje._cards.combinations import CARDS_OF, combination_index
from pulje._cards.names import BY_NAME, NAMES
from pulje._cards.reading import reusable
from pulje._orders.holdings import read_from_deck, span
from pulje._orders.specs import GameSpec, find_spec
from pulje._ranges.range import Range
from pulje._ranges.terms import named_combinations
from pulje._ranges.text import read_terms

Players: TypeAlias = Iterable[Cards | Iterable[SupportsIndex | str | None] | Range]
Progress: TypeAlias = Callable[[int, int], object]

MAX_TRIALS = 10**15
MAX_SEED_BITS = 4096
NO_DEAL = "no such deal exists: the ranges cannot all be held at once without sharing a card"

# What the core reads as one or two cards. As a range of one combination, a seed would deal it otherwise.
_PLAIN_HAND = re.compile(r"[ ,]*(?:(?:[2-9TJQKA]|10)[cdhs][ ,]*){1,2}", re.IGNORECASE | re.ASCII)


class Spot(NamedTuple):
    spec: GameSpec
    hole_size: int
    players: list[list[int] | dict[int, float]]  # the cards known so far, or a range's live combinations
    board: list[int]
    dead: list[int]

    @property
    def board_missing(self) -> int:
        return self.spec.board_cards - len(self.board)

    @property
    def live(self) -> list[int]:
        """The cards that nobody is known to hold."""
        hands = [player for player in self.players if isinstance(player, list)]
        gone = {card for cards in (self.board, self.dead, *hands) for card in cards}
        return [card for card in self.spec.deck if card not in gone]

    @property
    def weighted(self) -> bool:
        return any(isinstance(player, dict) and {*player.values()} != {1} for player in self.players)


class Options(NamedTuple):
    method: str
    trials: int | None
    seed: int | None
    threads: int | None
    progress: Progress | None


def read_options(method: object, trials: object, seed: object, threads: object, progress: object) -> Options:
    method = choice(method, "method", ("auto", "exact", "sample"))
    count = number = None
    if trials is not None:
        count = bounded(trials, "trials", 1, MAX_TRIALS)
        if method == "exact":
            raise OptionError("trials means sampling, and the method is exact; give one of them")
        method = "sample"
    if seed is not None and (number := integer(seed, "seed")).bit_length() > MAX_SEED_BITS:
        raise OptionError(f"a seed has {MAX_SEED_BITS:,} bits at most, got {shown(number)}")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type_name(progress)}")
    return Options(method, count, number, check_threads(threads), progress)


def has_ranges(spec: GameSpec) -> bool:
    return spec.hole_cards == 2


def _read_cards(spec: GameSpec, cards: object) -> list[int]:
    if type(cards) is str and len(cards) <= 14:  # the usual notation, without the cost of the full reader
        numbers = [BY_NAME.get(cards[start : start + 2], -1) for start in range(0, len(cards), 2)]
        if len({*numbers}) == len(numbers) and min(numbers, default=51) >= spec.deck.start:
            return numbers
    return [] if cards is None else read_from_deck(spec, cards)


def _is_range(text: str) -> bool:
    try:
        return bool(Range(text))
    except PokerError:
        return False


def _read_text(spec: GameSpec, text: str) -> list[int] | Range:
    if len(text) < 100 and text.strip().lower() == "random":
        return []
    if not has_ranges(spec):
        try:
            return _read_hand(spec, text)
        except CardError:
            if _is_range(text.replace("x", "")[:100]) and not _PLAIN_HAND.fullmatch(text):  # as in AAxx
                raise RangeError(_no_ranges(shown(text))) from None
            raise
    if _PLAIN_HAND.fullmatch(text) or not text.strip():
        return _read_hand(spec, text)
    try:
        return _in_deck(spec, text, Range(text))
    except RangeError as unreadable:
        from pulje._cards.notation import read_text  # slow to start

        try:
            suitless = read_text(text)[1]
        except PokerError:
            suitless = True
        if suitless:
            raise unreadable from None
    return _read_hand(spec, text)


def _in_deck(spec: GameSpec, text: str, hands: Range) -> Range:
    """Text that names a card which the deck lacks was likely meant for another game."""
    if spec.deck.start and len(hands) < len(CARDS_OF):  # all of them say "any two cards", whichever the deck
        named = [key for term in read_terms(text) for key in named_combinations(term)]
        card = min((CARDS_OF[key][1] for key in named if key in hands._weights), default=51)
        if card not in spec.deck:
            raise CardError(f"the range holds {NAMES[card]}, which is not in the {len(spec.deck)}-card deck")
    return hands


def _no_ranges(what: str) -> str:
    return f"{what} is a range, and those are for holdem and short-deck; give cards, or random"


def _read_hand(spec: GameSpec, cards: object) -> list[int]:
    """None stands for a card that is not known, as in a seat's view of a play."""
    given = reusable(cards)
    hand = _read_cards(
        spec, given if isinstance(given, str) else [card for card in given if card is not None]
    )
    size = len(hand if isinstance(given, str) else given)
    if not size:
        raise CountError("no cards are given; write random for a hand that is not known")
    if size > spec.hole[-1]:
        hint = "; is it a board, or a hand of another game?" if has_ranges(spec) else ""
        raise CountError(f"a hand has {spec.hole[-1]} cards at most in {spec.name}, got {size}{hint}")
    return hand


def _as_given(player: object) -> str | list[object] | Range:
    if player is None or isinstance(player, Mapping):
        hint = "" if player is None else "; for hands and their weights, give Range(...)"
        raise TypeError(f"a player must be cards, a range or 'random', not {type_name(player)}{hint}")
    return player if isinstance(player, Range) else reusable(player)


def _read_player(spec: GameSpec, player: str | list[object] | Range) -> list[int] | Range:
    if isinstance(player, str):
        return _read_text(spec, player)
    if not isinstance(player, Range):
        try:
            return _read_hand(spec, player)
        except CardError as error:
            if has_ranges(spec) and any(isinstance(item, str) and _is_range(item) for item in player):
                raise CardError(f"{error}; for a range of several hands, give Range(...)") from None
            raise
    if not has_ranges(spec):
        raise RangeError(_no_ranges("this"))
    return player


@cache
def _combinations_with(card: int) -> tuple[int, ...]:
    return tuple(combination_index(card, other) for other in range(52) if other != card)


def _live_combinations(spec: GameSpec, hands: Range, known: dict[int, str]) -> dict[int, float]:
    weights = hands._weights
    if not weights:
        raise RangeError("the range is empty")
    lowest = spec.deck.start
    if lowest and max(CARDS_OF[key][1] for key in weights) < lowest:
        raise RangeError(f"every combination holds a card that is not in the {len(spec.deck)}-card deck")
    live = dict(weights)
    for card in (*known, *range(lowest)):
        for key in live.keys() & _combinations_with(card):
            del live[key]
    if not live:
        blockers = sorted({card for key in weights for card in CARDS_OF[key] if card in known})
        raise RangeError(
            f"no such deal exists: every combination of {shown(str(hands))} holds a card that is known "
            f"to be elsewhere ({' '.join(NAMES[card] for card in blockers)})"
        )
    return live


def read_spot(players: object, board: object, dead: object, game: object) -> Spot:
    spec = find_spec(game)
    if isinstance(players, str | Range):
        raise TypeError("players must be a list with a hand or a range for each player")
    given = list(islice(in_order(players, "players must be a list of hands or ranges"), MAX_SEATS + 1))
    if not 2 <= len(given) <= MAX_SEATS:
        count = len(given) if len(given) < 2 else "more"
        raise CountError(f"equity is for 2 to {MAX_SEATS} players, got {count}")
    place = "board"
    try:  # one handler for all the parts: `at` around each would cost as much as reading it
        shared = _read_cards(spec, board)
        if len(shared) > (size := spec.board_cards):
            rule = f"a board has {span(range(size + 1))} cards" if size else f"{spec.name} has no board"
            raise CountError(f"{rule}, got {len(shared)}")
        place = "dead"
        parts = {"the board": shared, "the dead cards": _read_cards(spec, dead)}
        read, hole_size = [], spec.hole_cards
        for seat, player in enumerate(given):
            place = f"player {seat}"
            cards = _as_given(player)
            read.append(hand := _read_player(spec, cards))
            if isinstance(hand, list):
                hole_size = max(hole_size, len(cards if isinstance(cards, list) else hand))  # None counts too
                parts[f"the hand of {place}"] = hand
        place = ""
        known = _owners(parts)
        hands: list[list[int] | dict[int, float]] = []
        for seat, hand in enumerate(read):
            place = f"player {seat}"
            hands.append(hand if isinstance(hand, list) else _live_combinations(spec, hand, known))
    except (PokerError, TypeError):
        with at(place):
            raise
    spot = Spot(spec, hole_size, hands, shared, parts["the dead cards"])
    if (needed := hole_size * len(hands) + size) > (left := len(spec.deck) - len(spot.dead)):
        rest = "are left beside the dead ones" if spot.dead else "are in the deck"
        raise CountError(f"{len(hands)} players of {spec.name} need {needed} cards, and {left} {rest}")
    return spot


def _owners(parts: dict[str, list[int]]) -> dict[int, str]:
    owners: dict[int, str] = {}
    for part, cards in parts.items():
        for card in cards:
            if owners.setdefault(card, part) != part:
                raise CardError(f"duplicate card {NAMES[card]}, in {owners[card]} and {part}")
    return owners


def read_tracked(spot: Spot, player: object) -> int:
    """The player whose combinations are asked for."""
    if not has_ranges(spot.spec):
        raise OptionError(f"equity by combination is for holdem and short-deck, not {spot.spec.name}")
    return bounded(player, "player", 0, len(spot.players) - 1)
