"""Equity by dealing every deal and holding its showdown."""

import random
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import combinations
from math import comb, prod, sqrt
from typing import NoReturn

from pulje._base.errors import OptionError, RangeError
from pulje._cards.annotations import Cards
from pulje._cards.combinations import CARDS_OF
from pulje._equity.results import Equity
from pulje._equity.spots import NO_DEAL, Players, Progress, Spot, read_options, read_spot
from pulje._orders.specs import DescribedGame
from pulje.reference._best import best_rank

MAX_DEALS = 10**8
USUAL_TRIALS = 10_000
MAX_REDEALS = 1_000_000

Deal = tuple[list[list[int]], list[int], Fraction]  # the hands, the board, and the deal's weight


def every_deal(spot: Spot, deck: list[int], hands: list[list[int]], weight: Fraction) -> Iterator[Deal]:
    """Every way to go on from the hands dealt so far."""
    if len(hands) == len(spot.players):
        for cards in combinations(deck, spot.board_missing):
            yield hands, [*spot.board, *cards], weight
        return
    player = spot.players[len(hands)]
    choices: Iterable[tuple[list[int], float]]
    if isinstance(player, dict):
        choices = (([*CARDS_OF[key]], own) for key, own in player.items() if {*CARDS_OF[key]} <= {*deck})
    else:
        choices = (([*player, *cards], 1) for cards in combinations(deck, spot.hole_size - len(player)))
    for hand, own in choices:
        rest = [card for card in deck if card not in hand]
        yield from every_deal(spot, rest, [*hands, hand], weight * Fraction(own))


def random_deal(spot: Spot, chance: random.Random) -> Deal:
    """If two ranges collide, all start over: redealing only the later one would favour the earlier."""
    ranges = [player for player in spot.players if isinstance(player, dict)]
    for _ in range(MAX_REDEALS):
        drawn = [[*CARDS_OF[chance.choices([*hands], [*hands.values()])[0]]] for hands in ranges]
        taken = {card for hand in drawn for card in hand}
        if len(taken) == 2 * len(ranges):
            break
    else:
        raise RangeError(NO_DEAL)
    deck = [card for card in spot.live if card not in taken]
    chance.shuffle(deck)

    def filled(cards: list[int], size: int) -> list[int]:
        return cards + [deck.pop() for _ in range(size - len(cards))]

    hands = [drawn.pop(0) if isinstance(own, dict) else filled(own, spot.hole_size) for own in spot.players]
    return hands, filled(spot.board, spot.spec.board_cards), Fraction(1)


def shares(spot: Spot, hands: list[list[int]], board: list[int]) -> list[Fraction]:
    """Each player's part of the pot. Where no low qualifies, the high hand takes it all."""
    halves = []
    for order in filter(None, (spot.spec.high, spot.spec.low)):
        ranks = [best_rank(spot.spec, order, hand, board) or 0 for hand in hands]
        if any(ranks):
            halves.append([seat for seat, rank in enumerate(ranks) if rank == max(ranks)])
    return [
        sum((Fraction(1, len(halves) * len(winners)) for winners in halves if seat in winners), Fraction(0))
        for seat in range(len(hands))
    ]


def most_deals(spot: Spot) -> int:
    cards = len(spot.live)
    choices = [
        len(own) if isinstance(own, dict) else comb(cards, spot.hole_size - len(own)) for own in spot.players
    ]
    return prod(choices) * comb(cards, spot.board_missing)


def refuse(spot: Spot) -> NoReturn:
    """A spot that is too large, unless its ranges plainly allow no deal at all."""
    ranges = [own for own in spot.players if isinstance(own, dict)]
    deals = every_deal(spot._replace(players=[*ranges]), spot.live, [], Fraction(1))
    if prod(map(len, ranges)) <= MAX_REDEALS and next(deals, None) is None:
        raise RangeError(NO_DEAL)
    raise OptionError(f"the reference counts {MAX_DEALS:,} deals at most; give a number of trials")


def tally(spot: Spot, deals: Iterable[Deal], seed: int | None) -> Equity:
    """`seed` is None where the deals are all there are."""
    total = Fraction(0)
    wins, ties, sums, squares = ([Fraction(0)] * len(spot.players) for _ in range(4))
    for hands, board, weight in deals:
        total += weight
        for seat, share in enumerate(shares(spot, hands, board)):
            wins[seat] += weight * (share == 1)
            ties[seat] += weight * (0 < share < 1)
            sums[seat] += weight * share
            squares[seat] += weight * share * share
    if not total:
        raise RangeError(NO_DEAL)

    def error(seat: int) -> float:
        if seed is None:
            return 0.0
        variance = squares[seat] / total - (sums[seat] / total) ** 2
        return max(sqrt(variance / max(int(total) - 1, 1)), min(float(1 / total), 0.5))

    number = float if spot.weighted and seed is None else int
    return Equity(
        equity=tuple(float(share / total) for share in sums),
        wins=tuple(map(number, wins)),
        ties=tuple(map(number, ties)),
        deals=number(total),
        exact=seed is None,
        stderr=tuple(map(error, range(len(sums)))),
        seed=seed,
    )


def equity(
    players: Players,
    board: Cards | None = "",
    *,
    dead: Cards | None = "",
    game: str | DescribedGame = "holdem",
    method: str = "auto",
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Equity:
    """The twin of `pulje.equity`, for small spots. It samples only when told to, with seeds of its own."""
    options = read_options(method, trials, seed, threads, progress)
    spot = read_spot(players, board, dead, game)
    if options.method == "sample":
        seed = random.getrandbits(48) if options.seed is None else options.seed
        chance = random.Random(seed)
        result = tally(spot, (random_deal(spot, chance) for _ in range(options.trials or USUAL_TRIALS)), seed)
    elif most_deals(spot) > MAX_DEALS:
        refuse(spot)
    else:
        result = tally(spot, every_deal(spot, spot.live, [], Fraction(1)), None)
    if options.progress is not None:
        options.progress(1, 1)
    return result
