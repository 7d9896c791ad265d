"""Omaha ranges against each other, parsing included, with another board in every round."""

import random

import pytest
from workloads import NAMES, as_text
from xiapl import card, simulation, utils
from xiapl.range import Range

import pulje

PLO = simulation.GameType.Plo


class Spot:
    """Aces against kings, on a board that blocks neither."""

    def __init__(self, cards):
        self.cards, self.chance = cards, random.Random(1)

    def deal(self):
        board = self.chance.sample(range(44), self.cards)
        self.text = as_text(board)
        self.mask = utils.cards_to_mask([card.Card.from_string(NAMES[number]) for number in board])

    def by_xiapl(self, options):
        options.threads = 1
        ranges = Range.from_string("AA**", PLO), Range.from_string("KK**", PLO)
        mode = simulation.RangeEquityMode.AggregateOnly
        return simulation.calculate_range_equity(*ranges, self.mask, options, mode).hero_aggregate_equity


@pytest.mark.parametrize(("street", "cards", "goal"), [("river", 5, 100), ("turn", 4, 40)])
def test_exact(race, street, cards, goal):
    def check(ours, theirs):
        assert ours.exact
        assert ours.equity[0] == pytest.approx(theirs, abs=1e-9)

    spot = Spot(cards)
    race(
        f"Omaha, `AA` against `KK`, exact on the {street}",
        "xiapl",
        goal,
        lambda: pulje.equity(["AA", "KK"], spot.text, game="omaha", threads=1),
        lambda: spot.by_xiapl(simulation.SimulationOptions.exact()),
        check=check,
        before=spot.deal,
        rounds=10 if cards == 5 else 4,
    )


def test_sampled(race):
    def check(ours, theirs):
        assert ours.equity[0] == pytest.approx(theirs, abs=8 * ours.stderr[0])

    spot, trials = Spot(0), 1_000_000
    race(
        "Omaha, `AA` against `KK`, a trial before the flop",
        "xiapl",
        20,
        lambda: pulje.equity(["AA", "KK"], game="omaha", trials=trials, threads=1),
        lambda: spot.by_xiapl(simulation.SimulationOptions.mc_random(trials)),
        check=check,
        before=spot.deal,
        items=trials,
        rounds=3,
    )
