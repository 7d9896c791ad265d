import random
from collections import Counter

import numpy as np
import pytest
from support import GAME_NAMES

import pulje
from pulje import reference
from pulje._core import _compiled as kernels
from pulje._equity._compiled import EquityProblem, TwoCardSampler, contested, play_trials
from pulje._equity.jobs import JobTotals
from pulje._equity.spots import read_options, read_spot

COLLIDING = [
    ["QQ+"] * 6,
    ["TT+"] * 10,
    ["TT+,AQ+"] * 10,
    ["JJ+,AK"] * 8,
    ["22+,A2s+,KTs+,ATo+"] * 10,
    ["99+,A9+,K9+,Q9+,J9+,T9"] * 10,
    ["AKs,AQs,AJs,KQs,KJs,QJs,JTs,QTs,KTs,ATs"] * 8,
    ["AA,72o:0.000000001"] * 5,
]


def near(sampled, exact, errors=4.5):
    assert not sampled.exact
    for ours, true, error in zip(sampled.equity, exact, sampled.stderr, strict=True):
        assert abs(ours - true) <= errors * error + 2 / sampled.deals


def test_whole_deals_are_sampled_and_not_player_by_player(api):
    spot = (["AsAh,QsQh", "AsKs,KdKh", "JcJd"], "2c3d8h9s4d")
    near(api.equity(*spot, trials=3000, seed=1), (2 / 3, 1 / 3, 0))


@pytest.mark.parametrize("trials", [1, 2, 255, 256, 257, 100_001, 2_500_000])
def test_there_are_exactly_that_many_trials(trials):
    result = pulje.equity(["AhKh", "QQ+:0.5"], trials=trials, seed=1)
    assert result.deals == trials == sum(result.wins) + result.ties[0]
    assert {type(count) for count in (result.deals, *result.wins, *result.ties)} == {int}


@pytest.mark.parametrize("name", GAME_NAMES)
def test_every_game_samples_its_exact_result(name, kernel, random_spot):
    game = pulje.game(name)
    for seed, players in enumerate([2, 3, 6]):
        spot = random_spot(game, seed, players, to_deal=3, board_to_deal=2, live=20)
        near(pulje.equity(**spot, trials=30_000, seed=seed), pulje.equity(**spot, method="exact").equity)


@pytest.mark.parametrize(
    "spot",
    [
        {"players": ["AhKh", "random"]},
        {"players": ["QQ+:0.3,AK", "TT+,AQs+:0.6", "AK,KQs"], "board": "2c7dJh"},
        {"players": ["As2s4d5d", "Ah2hKdKc", "3h3dQcJs"], "board": "3c8h", "game": "omaha-hilo"},
    ],
    ids=["random", "ranges", "high-low"],
)
def test_results_fall_as_their_standard_errors_claim(spot):
    exact = pulje.equity(**spot, method="exact").equity
    results = [pulje.equity(**spot, trials=4000, seed=seed) for seed in range(600)]
    scores = np.array([(np.array(result.equity) - exact) / result.stderr for result in results])
    assert np.abs(scores.mean(axis=0)).max() < 4 / np.sqrt(600)
    assert np.abs(scores.std(axis=0) - 1).max() < 0.1


@pytest.mark.parametrize(
    "spot",
    [
        {"players": ["AhKh", "random", "Qd", "22+:0.5,AK", "JJ+"], "board": "2c"},
        {"players": ["QQ+"] * 6},
        {"players": ["As2s", "random"], "game": "omaha-hilo"},
        {"players": ["random"] * 7, "game": "stud-hilo"},
        {"players": ["random"] * 3, "game": "short-deck"},
    ],
    ids=lambda spot: spot.get("game", "holdem"),
)
def test_one_seed_gives_one_result_on_any_kernel_and_threads(spot, kernel):
    ours = pulje.equity(**spot, trials=300_001, seed=7, threads=3)
    kernels.use(kernels.available()[0])
    assert ours == pulje.equity(**spot, trials=300_001, seed=7, threads=1)


def test_a_seed_gives_this_result_on_every_machine():
    assert pulje.equity(["AhKh", "random", "QQ+:0.3,AK"], trials=100_000, seed=1).wins == (
        13789,
        29597,
        18191,
    )
    assert pulje.equity(["TT+,AQ+:0.7"] * 8, trials=20_000, seed=1).wins[:3] == (2122, 2258, 2140)


def test_a_sample_with_no_spread_still_has_an_error(api):
    result = api.equity(["AsAh", "KsQd"], "AdAc7h", trials=50, seed=3)
    assert (result.equity, result.stderr) == ((1, 0), (0.02, 0.02))
    assert api.equity(["AsAh", "KsKd"], trials=1).stderr == (0.5, 0.5)


def test_seeds():
    def sample(seed, players=("AhKh", "QQ,JJ,AK")):
        return pulje.equity(players, trials=100_000, seed=seed)

    assert len({sample(seed).wins for seed in (0, 1, -1, 2**64, 2**64 + 1, 10**100, None, None)}) == 8
    unseeded = sample(None)
    assert sample(unseeded.seed) == unseeded
    assert sample(np.int64(3)) == sample(3, ["KhAh", "AK,JJ,QQ"])


def test_every_two_cards_are_dealt_equally_often(kernel):
    for player in (0, 8):  # the first cards drawn, and ones that come after many
        combos = pulje.combo_equity(
            ["random"] * 9 + ["AA"], player=player, dead="2c7d", trials=400_000, seed=2
        )
        aces = (combos.cards >= 48).sum(axis=1)
        assert len(combos) == 50 * 49 // 2
        # Two of the four aces are in the last hand.
        expected = 400_000 * np.array([1, 1 / 2, 1 / 6])[aces] / (48 * 47 / 2)
        chi_squared = ((combos.weight * 400_000 - expected) ** 2 / expected).sum()
        assert abs(chi_squared - len(combos)) < 4.5 * np.sqrt(2 * len(combos))


@pytest.mark.parametrize("players", COLLIDING, ids=lambda players: f"{len(players)}x{players[0]}")
def test_ranges_that_nearly_always_collide(players):
    near(pulje.equity(players, trials=5000, seed=3), [1 / len(players)] * len(players))


@pytest.mark.parametrize("tracked", [0, 1, 3, 6, 10, 16])
@pytest.mark.parametrize("seed", range(3))
def test_tracking_cards_changes_no_chance(tracked, seed):
    """Whichever cards the draw tracks, each combination comes up as often as it should."""
    rng = random.Random(seed)
    combos = [(high, low) for high in range(36, 52) for low in range(36, high)]
    ranges = [
        pulje.Range({combo: rng.choice([0.05, 1, 4]) * (combo[0] - 35) for combo in rng.sample(combos, 25)})
        for _ in range(5)
    ]
    spot = read_spot(ranges, "2c3d7h8s9s", "", "holdem")
    for player in (0, 4):
        problem = EquityProblem(pulje.game("holdem"), 2, spot.players, spot.board, [], player)
        totals = JobTotals(read_options("sample", None, None, 1, None), 1)
        totals.add(
            play_trials(TwoCardSampler(problem, contested(problem, True)[:tracked], True), seed, 0, 20_000)
        )
        sampled = totals.by_combination(totals.sampled(seed), "holdem")
        counts = Counter(dict(zip(map(bytes, sampled.cards), sampled.weight * 20_000, strict=True)))
        exact = pulje.combo_equity(ranges, spot.board, player=player, method="exact")
        assert set(counts) <= set(map(bytes, exact.cards))
        for cards, weight in zip(exact.cards, exact.weight, strict=True):
            assert abs(counts[bytes(cards)] - 20_000 * weight) < 4.5 * np.sqrt(20_000 * weight) + 1


def test_the_reference_samples_with_an_error_like_the_core():
    spot = (["AhKh", "QQ,JJ:0.5", "Td"], "2c7hJh")
    ours, theirs = (api.equity(*spot, trials=1500, seed=1) for api in (pulje, reference))
    near(theirs, pulje.equity(*spot).equity)
    assert ours.stderr == pytest.approx(theirs.stderr, rel=0.25)
