"""Reads and checks the arguments of an equity call, for the core and the reference alike."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from math import comb
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex, TypeAlias

from pulje._base.arguments import bounded, check_seed, choice, in_order
from pulje._base.errors import CountError, OptionError, PokerError, RangeError, error_context, short_repr
from pulje._base.limits import MAX_SEATS
from pulje._base.terminal import Progress
from pulje._base.threads import check_threads
from pulje._cards.card import NAMES
from pulje._cards.reading import Cards
from pulje._equity.players import as_given, hand_or_text, owners_of, read_known, read_player
from pulje._orders.holdings import span
from pulje._orders.specs import GameSpec, find_spec
from pulje._ranges.range import Range
from pulje._ranges.two_cards import TwoCardHands

if TYPE_CHECKING:
    from pulje._ranges.omaha.hands import WeightedSets


Players: TypeAlias = Iterable[Cards | Iterable[SupportsIndex | str | None] | Range]
# The cards known so far, or what the known cards leave of a range.
Player: TypeAlias = "list[int] | dict[int, float] | WeightedSets"

MAX_TRIALS = 10**15
MAX_SEED_BITS = 4096
NO_DEAL = "no such deal exists: the ranges cannot all be held at once without sharing a card"


class Spot(NamedTuple):
    spec: GameSpec
    hole_size: int
    players: list[Player]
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
        ranges = (player for player in self.players if not isinstance(player, list))
        return any({*(own.values() if isinstance(own, dict) else own.sets)} != {1} for own in ranges)

    @property
    def has_omaha_ranges(self) -> bool:
        return self.spec.two_from_hole and not all(isinstance(player, list) for player in self.players)

    def after(self, card: int) -> Spot:
        """With one more of the live cards on the board."""
        players = [*self.players]
        for seat, own in enumerate(players):
            if not isinstance(own, list):
                left = TwoCardHands(own).live([card]).weights if isinstance(own, dict) else own.live([card])
                if not left:
                    raise RangeError(NO_DEAL)
                players[seat] = left
        return self._replace(players=players, board=[*self.board, card])


class Options(NamedTuple):
    method: str
    trials: int | None
    seed: int | None
    threads: int | None
    progress: Progress | None


def read_options(
    method: object, trials: object, seed: object, threads: object, progress: Progress | None
) -> Options:
    method = choice(method, "method", ("auto", "exact", "sample"))
    count = None
    if trials is not None:
        count = bounded(trials, "trials", 1, MAX_TRIALS)
        if method == "exact":
            raise OptionError("trials means sampling, and the method is exact; give one of them")
        method = "sample"
    number = None if seed is None else check_seed(seed, MAX_SEED_BITS, signed=True)
    return Options(method, count, number, check_threads(threads), progress)


def _live_range(spec: GameSpec, hole_size: int, given: Range | str, known: dict[int, str]) -> Player:
    hands = (Range._read(given, find_spec(spec, hole_size)) if isinstance(given, str) else given)._hands
    if hands.size != hole_size:
        raise CountError(f"the range has hands of {hands.size} cards, and another player has {hole_size}")
    if not hands:
        raise RangeError("the range is empty")
    outside = [*range(spec.deck.start)]
    if outside and not hands.live(outside):
        raise RangeError(f"every combination holds a card that is not in the {len(spec.deck)}-card deck")
    live = hands.live([*known, *outside])
    if not live:
        blockers = " ".join(NAMES[card] for card in sorted(known) if len(hands.live([card])) < len(hands))
        raise RangeError(
            f"no such deal exists: every combination of {short_repr(str(hands))} holds a card that is known "
            f"to be elsewhere ({blockers})"
        )
    if isinstance(live, TwoCardHands):
        return live.weights
    return [] if [*live.sets] == [1] and len(live) == comb(52 - len(known), hole_size) else live


def read_spot(players: object, board: object, dead: object, game: object, first_number: int = 0) -> Spot:
    """Messages count the players from `first_number`."""
    spec = find_spec(game)
    if isinstance(players, str | Range):
        raise TypeError("players must be a list with a hand or a range for each player")
    given = list(islice(in_order(players, "players must be a list of hands or ranges"), MAX_SEATS + 1))
    if not 2 <= len(given) <= MAX_SEATS:
        count = len(given) if len(given) < 2 else "more"
        raise CountError(f"equity is for 2 to {MAX_SEATS} players, got {count}")
    place = "board"
    try:  # one handler for all the parts: `error_context` around each would cost as much as reading it
        shared = read_known(spec, board)
        if len(shared) > (size := spec.board_cards):
            rule = f"a board has {span(range(size + 1))} cards" if size else f"{spec.name} has no board"
            raise CountError(f"{rule}, got {len(shared)}")
        place = "dead"
        parts = {"the board": shared, "the dead cards": read_known(spec, dead)}
        read, hole_size = [], spec.hole_cards
        for seat, player in enumerate(given, first_number):
            place = f"player {seat}"
            cards = as_given(player)
            read.append(hand := read_player(spec, cards))
            if isinstance(hand, list):
                hole_size = max(hole_size, len(cards if isinstance(cards, list) else hand))  # None counts too
            elif isinstance(hand, Range):
                hole_size = max(hole_size, hand._hands.size)
        given_size = hole_size
        for seat, hand in enumerate(read):
            place = f"player {seat + first_number}"
            read[seat] = own = hand_or_text(spec, hand, given_size) if isinstance(hand, str) else hand
            if isinstance(own, list):
                hole_size, parts[f"the hand of {place}"] = max(hole_size, len(own)), own
        place = ""
        known = owners_of(parts)
        hands: list[Player] = []
        for seat, hand in enumerate(read, first_number):
            place = f"player {seat}"
            hands.append(hand if isinstance(hand, list) else _live_range(spec, hole_size, hand, known))
    except (PokerError, TypeError):
        with error_context(place, place_name=place):
            raise
    spot = Spot(spec, hole_size, hands, shared, parts["the dead cards"])
    if (needed := hole_size * len(hands) + size) > (left := len(spec.deck) - len(spot.dead)):
        rest = "are left beside the dead ones" if spot.dead else "are in the deck"
        raise CountError(f"{len(hands)} players of {spec.name} need {needed} cards, and {left} {rest}")
    return spot
