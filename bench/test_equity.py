"""Equity through the public call, parsing included, with different cards in every round."""

import ctypes
import random

import poker_equity
import pokerfast.equity
import pytest
from poker import cpoker
from workloads import NAMES, as_text
from xiapl import card, simulation, utils
from xiapl.range import Range

import pulje

RANKS = "23456789TJQKA"
# Half of all hands, and a third of them.
WIDE = "22+,A2s+,A2o+,K2s+,K7o+,Q2s+,Q8o+,J4s+,J8o+,T6s+,T8o+,96s+,98o,85s+,75s+,64s+,54s"
LESS_WIDE = "22+,A2s+,A5o+,K5s+,K9o+,Q7s+,Q9o+,J7s+,JTo,T7s+,97s+,86s+,75s+,65s"


class Spots:
    """`deal` draws the next round's spots."""

    def __init__(self, count, draw):
        self.count, self.draw, self.chance = count, draw, random.Random(1)

    def deal(self):
        self.spots = [self.draw(self.chance) for _ in range(self.count)]

    def each(self, call):
        return lambda: [call(spot) for spot in self.spots]


def hands(players, cards=2):
    def draw(chance):
        dealt = chance.sample(range(52), players * cards)
        return [as_text(dealt[seat::players]) for seat in range(players)]

    return draw


def two_ranges(chance):
    """`QQ+,AKs,AKo` and `22+,A2s+,KTs+,QJs,ATo+`, with another suited hand each time in place of `QJs`."""
    high = chance.randrange(1, 11)
    return ["QQ+,AKs,AKo", f"22+,A2s+,KTs+,{RANKS[high]}{RANKS[chance.randrange(high)]}s,ATo+"]


def same_equity(ours, theirs):
    for mine, other in zip(ours, theirs, strict=True):
        assert mine.exact
        assert mine.equity[: len(other)] == pytest.approx(other, abs=1e-9)


def exact(race, work, against, goal, spots, ours, theirs, rounds=15):
    # The best round of each side is the easiest for it, so a round has enough spots to even them out.
    sides = spots.each(ours), spots.each(theirs)
    race(work, against, goal, *sides, check=same_equity, items=spots.count, rounds=rounds, before=spots.deal)


def holdem(players):
    return pulje.equity(players, threads=1)


@pytest.mark.parametrize(("players", "word", "goal"), [(2, "two", 12), (3, "three", 10)])
def test_exact_preflop(race, players, word, goal):
    spots = Spots(50, hands(players))
    exact(race, f"Exact preflop, {word} hands", "pokerfast", goal, spots, holdem, pokerfast.equity.equity)


def test_exact_preflop_ranges(race):
    spots = Spots(1, two_ranges)
    exact(race, "Exact preflop, two ranges", "pokerfast", 10, spots, holdem, pokerfast.equity.equity, 5)


def xiapl_equity(spot):
    ranges, flop = spot
    options = simulation.SimulationOptions.exact()
    options.threads = 1
    board = utils.cards_to_mask([card.Card.from_string(name) for name in flop])
    mode = simulation.RangeEquityMode.AggregateOnly
    result = simulation.calculate_range_equity(*map(Range.from_string, ranges), board, options, mode)
    return [result.hero_aggregate_equity]


def on_board(spot):
    return pulje.equity(spot[0], "".join(spot[1]), threads=1)


def test_exact_flop_ranges(race):
    spots = Spots(30, lambda chance: (two_ranges(chance), chance.sample(NAMES, 3)))
    exact(race, "Exact flop, two ranges", "xiapl", 5, spots, on_board, xiapl_equity)


@pytest.mark.parametrize(("street", "cards", "count"), [("flop", 3, 4), ("river", 5, 100)])
def test_exact_wide_ranges(race, street, cards, count):
    spots = Spots(count, lambda chance: ([WIDE, LESS_WIDE], chance.sample(NAMES, cards)))
    exact(race, f"Exact {street}, two wide ranges", "xiapl", None, spots, on_board, xiapl_equity, 5)


@pytest.mark.parametrize(
    ("work", "other"), [("two hands", None), ("a hand and a wide range", WIDE)], ids=["hands", "range"]
)
def test_exact_river(race, work, other):
    """Next to nothing to count, so reading the input is all that takes time."""

    def draw(chance):
        cards = chance.sample(NAMES, 9)
        return [cards[0] + cards[1], other or cards[2] + cards[3]], cards[4:]

    exact(race, f"Exact river, {work}", "xiapl", 3, Spots(300, draw), on_board, xiapl_equity)


@pytest.mark.parametrize(("street", "cards"), [("flop", 3), ("turn", 4)])
def test_exact_known_hands(race, street, cards):
    """pokyr takes no full board, and numbers the cards from the top."""

    def draw(chance):
        dealt = chance.sample(range(52), 4 + cards)
        return [([row[:2], row[2:4]], row[4:]) for row in (dealt, [51 - card for card in dealt])]

    def ours(spot):
        return pulje.equity(*spot[0])

    def theirs(spot):
        return cpoker.full_enumeration(*spot[1])

    exact(race, f"Exact {street}, two hands", "pokyr", None, Spots(300, draw), ours, theirs)


def test_exact_omaha(race):
    def theirs(players):
        return [player["equity"] for player in poker_equity.exact_from_text("omaha", players)["players"]]

    def ours(players):
        return pulje.equity(players, game="omaha", threads=1)

    exact(race, "Exact Omaha preflop, two hands", "poker-equity", 100, Spots(3, hands(2, 4)), ours, theirs, 4)


def pokerfast_trials(players, seconds):
    """Its C entry, since only that reports how many trials it made."""
    ranges = (ctypes.c_char_p * len(players))(*[player.encode() for player in players])
    shares, trials = (ctypes.c_double * len(players))(), ctypes.c_uint64()
    library = pokerfast.equity._load()
    assert (
        library.pf_equity(ranges, len(players), b"", b"", 0, 0, 1, seconds, shares, ctypes.byref(trials)) == 0
    )
    return shares[0], trials.value


@pytest.mark.parametrize("opponents", [1, 5])
def test_sampling(race, opponents):
    spots, trials = Spots(1, lambda chance: hands(1)(chance) + ["random"] * opponents), 10_000_000

    def check(ours, theirs):
        assert ours[0].deals == trials
        assert ours[0].equity[0] == pytest.approx(theirs[0][0], abs=0.003)

    race(
        f"Sampling, a hand against {opponents} random, a trial",
        "pokerfast",
        2,
        spots.each(lambda players: pulje.equity(players, trials=trials, threads=1)),
        spots.each(lambda players: pokerfast_trials(players, 0.3)),
        check=check,
        items=trials,
        their_items=lambda theirs: theirs[0][1],
        rounds=6,
        before=spots.deal,
    )


@pytest.mark.parametrize(
    ("work", "options"),
    [
        ("Exact equity", {"players": ["22+,A2+,K2+,Q2+,J2+,T2+", "random"], "method": "exact"}),
        ("Sampled equity", {"players": ["AhKh", *["random"] * 5], "trials": 150_000_000, "seed": 1}),
    ],
    ids=["exact", "sampled"],
)
def test_two_threads(race, work, options):
    def check(ours, theirs):
        assert ours == theirs

    two, one = (lambda threads=threads: pulje.equity(**options, threads=threads) for threads in (2, 1))
    race(f"{work}, a long job on two threads", "one thread", 1.8, two, one, check=check, rounds=6)
