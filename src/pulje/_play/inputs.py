"""Reads and checks the arguments of `Play` and `settle`, for the core and the reference alike."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypeAlias

from pulje._base.arguments import bounded, bounded_list, choice, flag, integer, is_integer
from pulje._base.errors import (
    CardError,
    CountError,
    OptionError,
    RulesError,
    error_context,
    short_repr,
    type_name,
)
from pulje._base.limits import MAX_CHIPS, MAX_PAYERS, MAX_SEATS
from pulje._cards.card import NAMES
from pulje._cards.reading import reusable
from pulje._orders.holdings import read_board, read_from_deck, span
from pulje._orders.ranks import AnyRank
from pulje._orders.specs import GameSpec
from pulje._play.amounts import amounts, check_whole, chips
from pulje._play.rules import ODD_CHIP, Rake, Rules, check_rake

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

Hand: TypeAlias = str | Iterable[SupportsIndex | str | None]
PotFraction: TypeAlias = "float | Fraction | Decimal"

MAX_PARTS = 1_000_000  # the denominator of a fraction of the pot


def check_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules, not {type_name(rules)}")
    return rules


def read_stacks(stacks: object) -> tuple[int, ...]:
    return amounts(stacks, "stacks", least=1)


class Share(NamedTuple):
    """A fraction of the pot: `whole + part / parts`."""

    whole: int
    part: int
    parts: int

    @property
    def fraction(self) -> "Fraction":
        from fractions import Fraction

        return self.whole + Fraction(self.part, self.parts)


@lru_cache(maxsize=256, typed=True)  # a bot asks for the same few at every turn
def _nearest_share(fraction: Any) -> Share:
    from fractions import Fraction

    nearest = Fraction(min(fraction, MAX_CHIPS)).limit_denominator(MAX_PARTS)  # no raise is larger
    return Share(*divmod(int(nearest.numerator), int(nearest.denominator)), int(nearest.denominator))


def read_share(fraction: Any, name: str = "fraction") -> Share:
    """The nearest ratio of small numbers, so that 1/3 of 30 is 10 and 0.29 of 100 is 29."""
    if type(fraction) not in (float, int):
        from decimal import Decimal
        from fractions import Fraction
        from numbers import Real

        if getattr(fraction, "ndim", None) == 0:  # from NumPy or torch
            is_single = str(fraction.dtype).endswith("float32")  # and so good for seven digits
            fraction = float(f"{fraction.item():.7g}") if is_single else fraction.item()
        if is_integer(fraction):
            fraction = integer(fraction, name)
        elif isinstance(fraction, bool) or not isinstance(fraction, Real | Decimal):
            raise TypeError(f"{name} must be a number, not {type_name(fraction)}")
        elif type(fraction) is not Fraction:
            fraction = float(fraction)
    if not 0 <= fraction < inf:
        raise OptionError(f"{name} must be a finite number from 0 up, got {short_repr(fraction)}")
    return _nearest_share(fraction)


class GivenCards(NamedTuple):
    """The cards that the caller chose. Each is dealt in its turn."""

    stub: list[int]
    in_order: bool
    holes: list[list[int | None]]
    board: list[int]


def _read_deck(spec: GameSpec, deck: object) -> list[int]:
    with error_context("deck"):
        cards = read_from_deck(spec, deck)
        if missing := [NAMES[card] for card in spec.deck if card not in cards]:
            names = " ".join(missing[:5]) + (" ..." if missing[5:] else "")
            raise CountError(f"it needs all {len(spec.deck)} cards, and lacks {len(missing)}: {names}")
    return cards


def _read_hand(spec: GameSpec, hand: object) -> list[int | None]:
    """None stands for a card that is left open."""
    items = reusable(hand)
    if isinstance(items, str):
        return [*read_from_deck(spec, items)]
    cards = iter(read_from_deck(spec, [item for item in items if item is not None]))
    return [None if item is None else next(cards) for item in items]


def _check_distinct(board: Iterable[int], holes: Iterable[Iterable[int | None]], name: str) -> set[int]:
    places = dict.fromkeys(board, "board")
    for seat, hand in enumerate(holes):
        for card in hand:
            if card in places:
                raise CardError(f"duplicate card {NAMES[card]}, in {places[card]} and {name}[{seat}]")
            if card is not None:
                places[card] = f"{name}[{seat}]"
    return set(places)


def _read_holes(spec: GameSpec, seats: int, hole: object) -> list[list[int | None]]:
    hands = [None] * seats if hole is None else bounded_list(hole, "hole", MAX_SEATS)
    if len(hands) != seats:
        raise CountError(f"hole needs a hand, or None, for each of the {seats} seats, got {len(hands)}")
    sizes = range(spec.streets[0].down + spec.streets[0].up, spec.hole_cards + 1)
    holes = []
    for seat, hand in enumerate(hands):
        with error_context(f"hole[{seat}]"):
            holes.append([] if hand is None else _read_hand(spec, hand))
            if hand is not None and len(holes[-1]) not in sizes:
                raise CountError(f"a hand in {spec.name} has {span(sizes)} cards, got {len(holes[-1])}")
    last_cards = sum(len(hand) == spec.hole_cards and hand[-1] is not None for hand in holes)
    if spec.is_stud and seats * (spec.hole_cards - 1) + last_cards >= len(spec.deck):
        raise CountError("hole leaves too few cards to deal every seat six, and a common card")
    return holes


def read_given(spec: GameSpec, seats: int, deck: object, hole: object, board: object) -> GivenCards:
    if deck is not None:
        if hole is not None or board is not None:
            raise OptionError("give deck, or hole and board, not both")
        return GivenCards(_read_deck(spec, deck), True, [[] for _ in range(seats)], [])
    holes, shared = _read_holes(spec, seats, hole), read_board(spec, board)
    sizes = sorted(set(accumulate(street.board for street in spec.streets)))
    if len(shared) not in sizes:
        raise CountError(
            f"a board in {spec.name} has {' or '.join(map(str, sizes))} cards, got {len(shared)}"
        )
    taken = _check_distinct(shared, holes, "hole")
    return GivenCards([card for card in spec.deck if card not in taken], False, holes, shared)


def read_wanted(
    spec: GameSpec, holes: object, seen: Sequence[Sequence[int | None]], board: Iterable[int]
) -> list[list[int | None]]:
    """Each seat's hand in a sample: what the view shows, and what `holes` adds."""
    if not isinstance(holes, Mapping):
        raise TypeError(f"holes must map seats to hands, not be a {type_name(holes)}")
    hands = [list(hand) for hand in seen]
    for key, hand in holes.items():
        seat = bounded(key, "a seat in holes", 0, len(seen) - 1)
        with error_context(f"holes[{seat}]"):
            cards = hands[seat] if hand is None else _read_hand(spec, hand)
            if len(cards) != len(seen[seat]):
                raise CountError(f"the seat holds {len(seen[seat])} cards, got {len(cards)}")
            for place, (card, shown_card) in enumerate(zip(cards, seen[seat], strict=True)):
                if shown_card is None:
                    hands[seat][place] = card
                elif card is not None and card != shown_card:
                    fault = f"the view shows {NAMES[shown_card]} where this hand has {NAMES[card]}"
                    raise CardError(f"{fault}; the order counts")
    _check_distinct(board, hands, "holes")
    return hands


class Payments(NamedTuple):
    paid: tuple[int, ...]
    ranks: tuple[int | None, ...]
    lows: tuple[int | None, ...]
    bets: tuple[int, ...]
    dead: int
    rake: Rake | None
    saw_flop: bool
    odd_chip: str
    chip: int


def _read_ranks(ranks: object, name: str) -> tuple[int | None, ...]:
    read = tuple(
        rank if rank is None or isinstance(rank, AnyRank) else integer(rank, f"{name}[{seat}]")
        for seat, rank in enumerate(bounded_list(ranks, name, MAX_PAYERS))
    )
    kinds = sorted({type(rank).__name__ for rank in read if isinstance(rank, AnyRank)})
    if len(kinds) > 1:
        raise RulesError(f"{name} mixes the orders of different games: {' and '.join(kinds)}")
    return read


def read_payments(*arguments: Any) -> Payments:
    """Those of `settle`, in its order."""
    paid, ranks, lows, bets, dead, rake, saw_flop, odd_chip, chip = arguments
    each = amounts(paid, "paid", most=MAX_PAYERS)
    seats = len(each)
    if seats < 2:
        raise CountError(f"paid must list 2 to {MAX_PAYERS} seats, got {seats}")
    highs = _read_ranks(ranks, "ranks")
    lows = (None,) * seats if lows is None else _read_ranks(lows, "lows")
    largest = (0,) * seats if bets is None else amounts(bets, "bets", most=MAX_PAYERS)
    for name, listed in (("ranks", highs), ("lows", lows), ("bets", largest)):
        if len(listed) != seats:
            raise CountError(f"{name} has {len(listed)} entries, and paid has {seats}")
    if all(rank is None for rank in highs):
        raise RulesError("every seat has folded, so nobody can win")
    dead, chip = chips(dead, "dead"), chips(chip, "chip", 1)
    check_whole(chip, paid=each, bets=largest, dead=dead)
    # A 0 is what rank_low_many gives where no low qualifies.
    lows = tuple(None if high is None or low == 0 else low for high, low in zip(highs, lows, strict=True))
    rules = check_rake(rake), flag(saw_flop, "saw_flop"), choice(odd_chip, "odd_chip", ODD_CHIP), chip
    return Payments(each, highs, lows, largest, dead, *rules)
