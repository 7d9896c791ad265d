"""What a hold'em hand has made and draws to, and the outs of any hand."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from pulje._cards.card import Card
from pulje._cards.reading import Cards
from pulje._orders.classes import Category
from pulje._orders.holdings import read_deal_so_far, read_holding
from pulje._orders.made import HOLDEM, Draw, Made
from pulje._orders.specs import DescribedGame, find_spec
from pulje.reference._best import choices, each_row, pot_halves
from pulje.reference._orders import ACE, LOW_ACE, Hand, ScoredHand, ace_high, standard


def best(hole: Hand, board: Hand) -> ScoredHand:
    return max(map(standard, choices(HOLDEM, hole, board)))


def pocket_pair(value: int, on_board: list[int]) -> Made:
    """`on_board` are the board's different values, the highest first."""
    if value in on_board:
        return Made.SET
    if value > on_board[0]:
        return Made.OVERPAIR
    return Made.UNDERPAIR if len(on_board) > 1 and value > on_board[1] else Made.WEAK_PAIR


def made(hole: Cards, board: Cards) -> Made:
    """The twin of `pulje.made`."""
    own, shared = read_holding(HOLDEM, hole, board)
    hand = best(own, shared)
    category = Category(hand.score[0])
    beats_board = len(shared) < 5 or hand.score > standard(shared).score
    helps = category != Category.FOUR_OF_A_KIND or any(card in own for card in hand.cards[:4])
    if category >= Category.STRAIGHT and beats_board and helps:
        return Made[min(category, Category.STRAIGHT_FLUSH).name]  # a royal flush is one of those

    values, counts = [ace_high(card) for card in own], Counter(map(ace_high, shared))
    on_board = sorted(counts, reverse=True)
    paired = [value for value in values if value in counts]
    if values[0] == values[1]:
        return pocket_pair(values[0], on_board)
    if any(counts[value] > 1 for value in paired):
        return Made.TRIPS
    if len(paired) == 2:
        return Made.TWO_PAIR
    if paired:
        return {0: Made.TOP_PAIR, 1: Made.MIDDLE_PAIR}.get(on_board.index(paired[0]), Made.WEAK_PAIR)
    return Made.ACE_HIGH if ACE in values else Made.NOTHING


def highest_straight(values: set[int]) -> int:
    """Its top card, or 0."""
    values = values | {LOW_ACE} if ACE in values else values
    return max((top for top in range(5, ACE + 1) if values >= set(range(top - 4, top + 1))), default=0)


def draws(hole: Cards, board: Cards) -> Draw:
    """The twin of `pulje.draws`."""
    own, shared = read_holding(HOLDEM, hole, board)
    found = Draw(0)
    if len(shared) == 5:
        return found
    category = best(own, shared).score[0]
    values, on_board = {*map(ace_high, own)}, {*map(ace_high, shared)}
    if category < Category.FLUSH:
        suits = Counter(card % 4 for card in own + shared)
        lengths = [suits[card % 4] for card in own]
        if 4 in lengths:
            found |= Draw.FLUSH
        if 3 in lengths and len(shared) == 3:
            found |= Draw.BACKDOOR_FLUSH
    if category < Category.STRAIGHT:
        ways = sum(
            highest_straight({value, *values, *on_board}) > highest_straight({value, *on_board})
            for value in range(2, ACE + 1)
        )
        if ways:
            found |= Draw.GUTSHOT if ways == 1 else Draw.OPEN_ENDED
    if len(values) == 2 and min(values) > max(on_board) and made(own, shared) <= Made.ACE_HIGH:
        found |= Draw.OVERCARDS
    return found


def made_many(holes: Any, boards: object, *, pad: int | None = None, threads: int | None = None) -> Any:
    """`made`, row by row."""
    return each_row(made, HOLDEM, holes, boards, pad, None, threads).astype("uint8")


def draws_many(holes: Any, boards: object, *, pad: int | None = None, threads: int | None = None) -> Any:
    """`draws`, row by row."""
    return each_row(draws, HOLDEM, holes, boards, pad, None, threads)


def outs(
    hands: Iterable[Cards], board: Cards, *, dead: Cards | None = "", game: str | DescribedGame = "holdem"
) -> tuple[tuple[Card, ...], ...]:
    """The twin of `pulje.outs`."""
    spec = find_spec(game)
    held, shared, unseen = read_deal_so_far(spec, hands, board, dead)

    def leaders(cards: list[int]) -> list[int]:
        shares = [sum(parts) for parts in zip(*pot_halves(spec, held, cards), strict=True)]
        return [seat for seat, share in enumerate(shares) if share == max(shares)]

    found: list[list[Card]] = [[] for _ in held]
    for card in sorted(unseen, reverse=True) if len(shared) < 5 else []:
        seats = leaders([*shared, card])
        if len(seats) == 1 and seats != leaders(shared):
            found[seats[0]].append(Card(card))
    return tuple(map(tuple, found))
