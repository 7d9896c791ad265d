"""A range: the hands that a player may hold, each with a weight."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from math import comb, fsum
from typing import TYPE_CHECKING, Any, Self, SupportsFloat, TypeAlias, TypeVar

from pulje._base.arguments import is_integer, iterate
from pulje._base.errors import CountError, OptionError, RangeError, error_context, short_repr, type_name
from pulje._base.pickling import PICKLE_VERSION
from pulje._base.plots import DrawnAsGrid
from pulje._cards.card import CARDS_OF, NAMES, Card, combination_index
from pulje._cards.reading import Cards, read_cards, reusable
from pulje._orders.made import CLASSES, Draw, Made, read_classes, read_holdem_board
from pulje._orders.specs import SPECS, DescribedGame, GameSpec, find_spec
from pulje._ranges.terms import best, read_combination
from pulje._ranges.two_cards import TwoCardHands, read_in_deck

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    from pulje._ranges.grid import RangeGrid
    from pulje._ranges.omaha.hands import OmahaHands
    from pulje._ranges.omaha.text import Term
    from pulje._ranking.games import Game

Hands: TypeAlias = "Range | str | Mapping[Any, SupportsFloat] | Iterable[Cards | tuple[Cards, SupportsFloat]]"

MAX_TWO_CARD_ITEMS = 20_000
MAX_OMAHA_ITEMS = 270_725  # every hand of four cards
_HOLDEM = SPECS["holdem"]
_UNWEIGHTED = object()
Key = TypeVar("Key")
ItemReader: TypeAlias = Callable[[object], list[tuple[Key, float]]]  # its parts, and their written weights


class Range(DrawnAsGrid):
    """Hands with weights: `Range("QQ+, AKs:0.5")`, or `Range("AA$ds, KK!A", game="omaha")`.

    It is made from text, from a mapping of hands to weights, or from an iterable of hands or of
    (hand, weight) pairs. It never changes, and equals any range with the same weights.

    Bad text or weights raise `RangeError`, and bad cards `CardError` or `CountError`, in any of its calls.
    Ranges whose hands differ in size raise `CountError` together, and a game without ranges `OptionError`.
    """

    __module__ = "pulje"
    __slots__ = ("_hands", "_spec")
    _hands: TwoCardHands | OmahaHands
    _spec: GameSpec

    def __new__(cls, hands: Hands = "", *, game: str | DescribedGame | None = None) -> Self:
        if game is None:
            return cls._read(hands, hands._spec if isinstance(hands, Range) else _HOLDEM)
        spec = find_spec(game)
        if not spec.board_cards:
            raise OptionError(f"{spec.name} has no ranges; those are for hold'em, short deck and Omaha")
        if isinstance(hands, Range) and hands._hands.size in {*spec.hole} - {spec.hole_cards}:
            spec = find_spec(spec, hands._hands.size)
        return cls._read(hands, spec)

    @classmethod
    def _read(cls, hands: object, spec: GameSpec) -> Self:
        if not isinstance(hands, Range):
            held = _read_omaha(hands, spec) if spec.two_from_hole else _read_two_cards(hands, spec)
        elif (held := hands._hands).size != spec.hole_cards:
            raise CountError(f"the range has hands of {held.size} cards, where {spec.hole_cards} are needed")
        elif spec.low != hands._spec.low and not isinstance(held, TwoCardHands):
            held = held.without_percentages()
        return cls._of(held.without([*range(spec.deck.start)]) if spec.deck.start else held, spec)

    @classmethod
    def _of(cls, hands: TwoCardHands | OmahaHands, spec: GameSpec) -> Self:
        self = object.__new__(cls)
        self._hands, self._spec = hands, spec
        return self

    @classmethod
    def top(cls, percent: float) -> Self:
        """The best hold'em hands, by their equity against three random ones: the fewest that reach `percent`.

        Raises `RangeError` outside 0 to 100.
        """
        if not hasattr(percent, "__float__") or isinstance(percent, bool):
            raise TypeError(f"percent must be a number, not {type_name(percent)}")
        if percent != percent or not 0 <= percent <= 100:
            raise RangeError(f"percent must be 0 to 100, got {short_repr(percent)}")
        return cls._of(TwoCardHands(dict.fromkeys(best(float(percent)), 1.0)), _HOLDEM)

    @classmethod
    def from_array(cls, weights: ArrayLike) -> Self:
        """The range with these 1,326 weights, in the order of `pulje.solver.COMBOS`.

        Raises `CountError` for another shape, and `RangeError` for a weight that is negative or not finite.
        """
        from pulje._ranges.vectors import read_vector  # NumPy is slow to start

        vector = read_vector(weights, "weights").tolist()
        return cls._of(TwoCardHands({key: weight for key, weight in enumerate(vector) if weight}), _HOLDEM)

    def to_array(self) -> NDArray[np.float64]:
        """The weight of each of the 1,326 combinations, in the order of `pulje.solver.COMBOS`.

        Raises `CountError` in Omaha.
        """
        import numpy as np

        if not isinstance(self._hands, TwoCardHands):
            raise CountError(f"a vector is of two-card hands, and this range's have {self._hands.size}")
        weights, count, vector = self._hands.weights, len(self), np.zeros(len(CARDS_OF))
        vector[np.fromiter(weights, np.intp, count)] = np.fromiter(weights.values(), np.float64, count)
        return vector

    @property
    def game(self) -> Game:
        """The game that these hands are for."""
        from pulje._ranking.games import game_of  # the reference does without the core

        return game_of(self._spec)

    def weight(self, combination: Cards) -> float:
        """The weight of one hand, or 0 where the range lacks it."""
        return self._hands.weight(read_combination(combination, self._hands.size))

    def without(self, cards: Cards) -> Self:
        """The combinations that hold none of these cards."""
        return self._of(self._hands.without(read_cards(cards)), self._spec)

    def _hands_of(self, other: Hands) -> Any:
        """The other's hands, which are of the same kind as these."""
        return Range._read(other, self._spec)._hands

    def union(self, other: Hands) -> Self:
        """The combinations of either range, each at the larger of its weights."""
        return self._of(self._hands.union(self._hands_of(other)), self._spec)

    def intersection(self, other: Hands) -> Self:
        """The combinations of both ranges, each at the smaller of its weights."""
        return self._of(self._hands.intersection(self._hands_of(other)), self._spec)

    def difference(self, other: Hands) -> Self:
        """What is left of each weight when the other range's is taken from it."""
        return self._of(self._hands.difference(self._hands_of(other)), self._spec)

    def _classes(self, board: Cards) -> list[tuple[int, float, tuple[Made | Draw, ...]]]:
        """Each combination that a hold'em board leaves, with its weight, and its made hand and draws."""
        from pulje._core._compiled import draws, made  # the reference does without the core

        if self._spec != _HOLDEM or not isinstance(self._hands, TwoCardHands):
            raise OptionError(f"made hands and draws are for holdem, not {self._spec.name}")
        cards = read_holdem_board(board)
        live = self._hands.without(cards).weights
        return [(key, live[key], (made(CARDS_OF[key], cards), *draws(CARDS_OF[key], cards))) for key in live]

    def breakdown(self, board: Cards) -> dict[Made | Draw, float]:
        """For each `Made` from the highest, then each `Draw`: its share of the weight that the board leaves.

        Raises `CardError`, `CountError`, `RangeError` if it leaves none, or `OptionError` outside hold'em.
        """
        if not (live := self._classes(board)):
            raise RangeError("the board leaves no combination of the range")
        heaviest = max(weight for _, weight, _ in live)  # so that no sum overflows
        found: dict[Made | Draw, list[float]] = {kind: [] for kind in CLASSES}
        for _, weight, kinds in live:
            for kind in kinds:
                found[kind].append(weight / heaviest)
        total = fsum(weight / heaviest for _, weight, _ in live)
        return {kind: fsum(shares) / total for kind, shares in found.items()}

    def where(self, board: Cards, *classes: Made | Draw) -> Self:
        """The combinations that have any of these made hands or draws on the board.

        Raises `CardError`, `CountError`, or `OptionError` outside hold'em.
        """
        wanted = read_classes(classes)
        weights = {key: weight for key, weight, kinds in self._classes(board) if not wanted.isdisjoint(kinds)}
        return self._of(TwoCardHands(weights), self._spec)

    def _grid(self, board: Collection[int] = (), lang: str = "en") -> RangeGrid:
        from pulje._ranges.grid import RangeGrid

        if not isinstance(self._hands, TwoCardHands):
            raise OptionError(f"a grid is for holdem and short-deck, not {self._spec.name}")
        weights = [self._hands.weights.get(key, 0.0) for key in range(len(CARDS_OF))]
        return RangeGrid(weights, board=board, deck=self._spec.deck, lang=lang)

    def _repr_html_(self) -> str:
        from pulje._base.markup import block, tag

        name = tag("code", f"{self!s:.200}", "..." * (len(str(self)) > 200))
        size = f"{len(self):,} of {comb(len(self._spec.deck), self._spec.hole_cards):,} combos"
        return block(name, "" if self._spec.two_from_hole else self._grid().html(), size)

    def __or__(self, other: Range | str) -> Self:
        return self.union(other) if isinstance(other, Range | str) else NotImplemented

    def __and__(self, other: Range | str) -> Self:
        return self.intersection(other) if isinstance(other, Range | str) else NotImplemented

    def __sub__(self, other: Range | str) -> Self:
        return self.difference(other) if isinstance(other, Range | str) else NotImplemented

    def __len__(self) -> int:
        return len(self._hands)

    def __contains__(self, combination: Cards) -> bool:
        return self.weight(combination) > 0

    def __iter__(self) -> Iterator[tuple[tuple[Card, ...], float]]:
        """Each combination and its weight, from the highest cards down."""
        return iter(self._hands)

    def __eq__(self, other: object) -> bool:
        return self._hands == other._hands if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._hands)

    def __str__(self) -> str:
        return str(self._hands)

    def __repr__(self) -> str:
        game = self._spec.name if self._spec == SPECS[self._spec.name] else self._spec
        return f"Range({str(self)!r}{'' if game == 'holdem' else f', game={game!r}'})"

    def __reduce__(self) -> tuple[type[Self], tuple[()], tuple[object, ...]]:
        game = () if self._spec == _HOLDEM else (self._spec.name, *self._spec.options)
        return type(self), (), (PICKLE_VERSION, str(self), *game)

    def __setstate__(self, state: object) -> None:
        match state:
            case (int(version), str(text)) if version == PICKLE_VERSION:
                made = Range(text)
            case (int(version), str(text), str(name), hole_cards, bool(trips)) if version == PICKLE_VERSION:
                made = Range._read(text, find_spec(name, hole_cards, trips))
            case _:
                raise RangeError("the pickled range is damaged, or comes from a later release of pulje")
        self._hands, self._spec = made._hands, made._spec


def _read_two_cards(hands: object, spec: GameSpec) -> TwoCardHands:
    def read(hand: object) -> list[tuple[int, float]]:
        if isinstance(hand, str):
            return list(read_in_deck(hand, spec.deck).items())
        return [(combination_index(*read_combination(hand, 2)), 1.0)]

    if isinstance(hands, str):
        weights = read_in_deck(hands, spec.deck)
    else:
        weights = dict(read_items(hands, read, MAX_TWO_CARD_ITEMS))
    if not all(weights.values()):
        weights = {key: weight for key, weight in weights.items() if weight}
    return TwoCardHands(weights)


def _read_omaha(hands: object, spec: GameSpec) -> OmahaHands:
    from pulje._ranges.omaha.hands import OmahaHands  # hold'em need not load these
    from pulje._ranges.omaha.text import read_terms

    def read(hand: object) -> list[tuple[Term, float]]:
        if not isinstance(hand, str):
            hand = "".join(NAMES[card] for card in read_combination(hand, size))
        return [(term, term.weight) for term in read_terms(hand, size, spec.name)]

    size = spec.hole_cards
    parts = read(hands) if isinstance(hands, str) else read_items(hands, read, MAX_OMAHA_ITEMS)
    return OmahaHands.of_terms([term._replace(weight=weight) for term, weight in parts], size)


def read_items(hands: object, read: ItemReader[Key], most: int) -> Iterator[tuple[Key, float]]:
    """Reads a mapping to weights, or an iterable."""
    items = hands.items() if hasattr(hands, "items") else hands
    for place, item in enumerate(iterate(items, "a range must be text, a mapping or an iterable of hands")):
        if place == most:
            raise RangeError(f"a range may be made from {most:,} items at most")
        with error_context(f"item {place}"):
            parts = _read_item(read, *(_with_weight(item) if items is hands else reusable(item)))
        yield from parts


def _with_weight(item: object) -> tuple[object, ...]:
    """Tells (hand, weight) from two cards, as in ("AhKh", 1) and ("Ah", 1)."""
    parts = reusable(item)
    if isinstance(parts, str) or len(parts) != 2 or isinstance(parts[1], str) or is_integer(parts[0]):
        return (parts,)
    first, second = parts
    if isinstance(first, str) and is_integer(second):
        try:
            return (read_cards(parts),)
        except ValueError:
            pass
    return first, second


def _read_item(read: ItemReader[Key], hand: object, weight: object = _UNWEIGHTED) -> list[tuple[Key, float]]:
    parts = read(hand)
    if weight is _UNWEIGHTED:
        return parts
    if not hasattr(weight, "__float__"):
        raise TypeError(f"the weight of {short_repr(hand)} must be a number, not {type_name(weight)}")
    if any(own != 1 for _, own in parts):
        raise RangeError(f"{short_repr(hand)} has a weight of its own, and is given another; keep one")
    try:
        number = float(weight)
    except (OverflowError, ValueError):
        number = float("nan")
    if not 0 <= number < float("inf"):
        raise RangeError(f"the weight of {short_repr(hand)} is {'negative' if number < 0 else 'not finite'}")
    return [(key, number) for key, _ in parts]
