"""Equity by dealing every deal and holding its showdown."""

import random
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, combinations, islice
from math import comb, prod, sqrt

from pulje._base.errors import OptionError, RangeError
from pulje._base.terminal import Progress, reporting
from pulje._cards.card import CARDS_OF
from pulje._cards.reading import Cards
from pulje._equity.results import Equity
from pulje._equity.spots import NO_DEAL, Player, Players, Spot, read_options, read_spot
from pulje._orders.specs import DescribedGame
from pulje.reference._best import pot_halves
from pulje.reference._orders import Hand

MAX_DEALS = 10**8
USUAL_TRIALS = 10_000
MAX_REDEALS = 1_000_000

Weights = dict[Hand, float]
WeightedDeal = tuple[list[list[int]], list[int], Fraction]  # the hands, the board, and the deal's weight


def listed(player: Player) -> Weights | None:
    """A range's hands."""
    if isinstance(player, list):
        return None
    return {CARDS_OF[key]: own for key, own in player.items()} if isinstance(player, dict) else dict(player)


def every_deal(spot: Spot) -> Iterator[WeightedDeal]:
    ranges = [listed(player) for player in spot.players]

    def deal_from(deck: list[int], hands: list[list[int]], weight: Fraction) -> Iterator[WeightedDeal]:
        if len(hands) == len(spot.players):
            for cards in combinations(deck, spot.board_missing):
                yield hands, [*spot.board, *cards], weight
            return
        player, weights = spot.players[len(hands)], ranges[len(hands)] or {}
        choices: Iterable[tuple[list[int], float]]
        if isinstance(player, list):
            choices = (([*player, *cards], 1) for cards in combinations(deck, spot.hole_size - len(player)))
        else:
            choices = (([*hand], own) for hand, own in weights.items() if {*hand} <= {*deck})
        for hand, own in choices:
            rest = [card for card in deck if card not in hand]
            yield from deal_from(rest, [*hands, hand], weight * Fraction(own))

    return deal_from(spot.live, [], Fraction(1))


def random_deals(spot: Spot, rng: random.Random) -> Iterator[WeightedDeal]:
    """If two ranges collide, all start over: redealing only the later one would favour the earlier."""
    ranges = [([*hands], [*accumulate(hands.values())]) for hands in map(listed, spot.players) if hands]

    def filled(cards: list[int], size: int) -> list[int]:
        return cards + [deck.pop() for _ in range(size - len(cards))]

    size, failures = spot.hole_size, 0
    while failures < MAX_REDEALS:
        drawn = [[*rng.choices(hands, cum_weights=totals)[0]] for hands, totals in ranges]
        taken = {card for hand in drawn for card in hand}
        failures = 0 if len(taken) == size * len(ranges) else failures + 1
        if not failures:
            deck = [card for card in spot.live if card not in taken]
            rng.shuffle(deck)
            hands = [filled(own, size) if isinstance(own, list) else drawn.pop(0) for own in spot.players]
            yield hands, filled(spot.board, spot.spec.board_cards), Fraction(1)
    raise RangeError(NO_DEAL)


def most_deals(spot: Spot) -> int:
    cards = len(spot.live)
    choices = [
        comb(cards, spot.hole_size - len(own)) if isinstance(own, list) else len(own) for own in spot.players
    ]
    return prod(choices) * comb(cards, spot.board_missing)


def tally(spot: Spot, deals: Iterable[WeightedDeal], seed: int | None) -> Equity:
    """`seed` is None where the deals are all there are."""
    total = Fraction(0)
    wins, ties, sums, squares, lows = ([Fraction(0)] * len(spot.players) for _ in range(5))
    for hands, board, weight in deals:
        total += weight
        for seat, (high, low) in enumerate(zip(*pot_halves(spot.spec, hands, board), strict=True)):
            share = high + low
            lows[seat] += weight * low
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
        high=tuple(float((share - low) / total) for share, low in zip(sums, lows, strict=True)),
        low=tuple(float(low / total) for low in lows),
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
    progress: Progress | bool | None = None,
) -> Equity:
    """The twin of `pulje.equity`, for small spots. It samples only when told to, with seeds of its own."""
    reporter = reporting(progress)
    options = read_options(method, trials, seed, threads, None)
    spot = read_spot(players, board, dead, game)
    if options.method == "sample":
        seed = random.getrandbits(48) if options.seed is None else options.seed
        deals = islice(random_deals(spot, random.Random(seed)), options.trials or USUAL_TRIALS)
        result = tally(spot, deals, seed)
    elif most_deals(spot) > MAX_DEALS:
        # Too large, unless its ranges plainly allow no deal at all.
        alone = spot._replace(players=[own for own in spot.players if not isinstance(own, list)])
        if prod(map(len, alone.players)) <= MAX_REDEALS and next(every_deal(alone), None) is None:
            raise RangeError(NO_DEAL)
        raise OptionError(f"the reference counts {MAX_DEALS:,} deals at most; give a number of trials")
    else:
        result = tally(spot, every_deal(spot), None)
    with reporter as report:
        if report is not None:
            report(1, 1)
    return result
