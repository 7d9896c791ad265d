import csv
import random
from math import comb

import numpy as np
import pytest
from support import GAME_NAMES

import pulje
from pulje import reference
from pulje._equity import cost

TIGHT, LOOSE = "QQ+,AKs,AKo", "22+,A2s+,KTs+,QJs,ATo+"
GAMES = [
    *map(pulje.game, GAME_NAMES),
    pulje.game("short-deck", trips_beat_straight=True),
    pulje.game("omaha", hole_cards=5),
    pulje.game("omaha-hilo", hole_cards=6),
]


def same(ours, theirs):
    assert ours.exact
    assert type(ours.deals) is type(theirs.deals)
    if isinstance(ours.deals, int):
        assert ours == theirs
    else:
        assert ours.deals == pytest.approx(theirs.deals)
        assert ours.equity == pytest.approx(theirs.equity, abs=1e-12)
        assert ours.wins + ours.ties == pytest.approx(theirs.wins + theirs.ties, abs=1e-12 * ours.deals)


@pytest.mark.parametrize(
    ("players", "board", "game", "deals", "wins", "ties"),
    [
        (["AhKh", "QsQc"], "", "holdem", 1_712_304, (787_966, 917_606), 6_732),
        (["AhKh", "QsQc", "7d6d"], "", "holdem", 1_370_754, (517_365, 541_734, 309_549), 2_106),
        ([TIGHT, LOOSE], "", "holdem", 9_160_826_400, (5_896_472_408, 2_889_299_532), 375_054_460),
        ([TIGHT, LOOSE], "2c7dJh", "holdem", 4_775_760, (2_908_973, 1_690_786), 176_001),
        (["AsAhKsKh", "JdTd9c8c"], "", "omaha", 1_086_008, (667_649, 418_273), 86),
        (["AhKh", "AdKc"], "Qs7d2c", "holdem", 990, (0, 0), 990),
    ],
)
def test_known_results_to_the_deal(players, board, game, deals, wins, ties):
    result = pulje.equity(players, board, game=game)
    assert (result.deals, result.wins, result.ties) == (deals, wins, (ties,) * len(players))
    assert {type(count) for count in (result.deals, *result.wins, *result.ties)} == {int}
    assert (result.exact, result.stderr, result.seed) == (True, (0,) * len(players), None)
    assert sum(result.equity) == pytest.approx(1, abs=1e-15)


def test_a_tie_is_a_share_and_not_a_win(api):
    assert api.equity(["AhKh", "AdKc"], "Qs7d2c").equity == (0.5, 0.5)


def test_weights_count(api):
    result = api.equity(["JcJd", "QQ:0.01,88"], "Ks9d7c4h2s")
    assert result.equity == pytest.approx((100 / 101, 1 / 101))
    assert (result.deals, *result.wins) == pytest.approx((6.06, 6, 0.06))


def test_every_compatible_deal_counts_once(api):
    result = api.equity(["AsAh,QsQh", "AsKs,KdKh", "JcJd"], "2c3d8h9s4d")
    assert (result.deals, result.equity) == (3, (2 / 3, 1 / 3, 0))


def test_a_pot_is_quartered(api):
    result = api.equity(["As2sKdKc", "Ah2hQdJc"], "3c4d8hKs9s", game="omaha-hilo")
    assert (result.equity, result.wins, result.ties) == ((0.75, 0.25), (0, 0), (1, 1))


def test_high_takes_all_where_no_low_qualifies(api):
    result = api.equity(["As2sKdKc", "Ah2hQdJc"], "3c4d9hKs9s", game="omaha-hilo")
    assert (result.equity, result.wins, result.ties) == ((1, 0), (1, 0), (0, 0))


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_small_spots_in_every_game_equal_the_reference(game, random_spot):
    slow = "omaha" in game.name
    for seed in range(8 if slow else 12):
        board_to_deal = seed % (4 if slow else 6) if game.board_cards else 0
        to_deal = (seed % 3 if board_to_deal < 3 else seed % 2) + (not game.board_cards)
        live = to_deal + board_to_deal + (2 if slow else 3)
        spot = random_spot(game, seed, 2 + seed % 3, to_deal, board_to_deal, live, suits=1 + seed % 4)
        same(pulje.equity(**spot), reference.equity(**spot))


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_full_table_equals_the_reference(name, random_spot):
    game = pulje.game(name)
    players = min(10, (len(game.deck) - game.board_cards) // game.hole_cards)
    spot = random_spot(game, 1, players, to_deal=1, board_to_deal=1, live=4, suits=2)
    same(pulje.equity(**spot), reference.equity(**spot))


@pytest.mark.parametrize("name", ["holdem", "short-deck"])
@pytest.mark.parametrize("seed", range(8))
def test_small_ranges_equal_the_reference(name, seed, random_range):
    chance, game = random.Random(seed), pulje.game(name)
    board = chance.sample([card for card in game.deck if card.suit < 2], 4 + seed % 2)
    deck = [card for card in game.deck if card not in board]
    ranges = [random_range(chance, deck, 7 - seed // 2, seed % 3 == 0) for _ in range(2 + seed // 4)]
    same(pulje.equity(ranges, board, game=game), reference.equity(ranges, board, game=game))


def by_matchup(ranges, board, game="holdem"):
    """Sums single matchups, which share no work between them."""
    matchups = [([], 1)]
    for hands in ranges:
        matchups = [
            ([*held, combo], weight * own)
            for held, weight in matchups
            for combo, own in hands.without([*board, *(card for hand in held for card in hand)])
        ]
    results = [(pulje.equity(hands, board, game=game), weight) for hands, weight in matchups]
    return sum(weight * np.array([one.deals, *one.wins, *one.ties]) for one, weight in results)


@pytest.mark.parametrize(
    ("players", "size", "shown"), [(2, 30, 0), (2, 30, 1), (3, 12, 2), (4, 8, 3), (7, 3, 3)]
)
def test_ranges_equal_the_sum_of_their_matchups(players, size, shown, random_range):
    chance = random.Random(players)
    ranges = [random_range(chance, range(52), size, weighted=True) for _ in range(players)]
    board = chance.sample(range(0, 52, 2), shown)
    result = pulje.equity(ranges, board, method="exact")
    assert [result.deals, *result.wins, *result.ties] == pytest.approx(by_matchup(ranges, board))


@pytest.mark.parametrize("name", ["holdem", "short-deck"])
@pytest.mark.parametrize("board", ["6h7hJh", "6c7hJh9h", "6c6dJhTh9h"])
@pytest.mark.parametrize("other", ["66+,A9s+,KT+", "TT+:0.3,AT+:0.7,98s", "random", "Ah", "AhKd"])
def test_a_sweep_equals_the_count_by_groups(name, board, other, monkeypatch):
    def both(work):
        monkeypatch.setattr(cost, "heads_up_work", lambda spot: work)
        spot = {"players": ["77+,A6s+,QJ,T9s", other], "board": board, "dead": "Qs", "game": name}
        return pulje.equity(**spot), pulje.combo_equity(**spot, player=1)

    (swept, swept_combos), (counted, counted_combos) = both(0), both(float("inf"))
    for result in (swept, swept_combos.overall):
        same(result, counted)
    assert np.array_equal(swept_combos.cards, counted_combos.cards)
    assert swept_combos.equity == pytest.approx(counted_combos.equity, abs=1e-12)
    assert swept_combos.weight == pytest.approx(counted_combos.weight)


@pytest.mark.parametrize(
    ("name", "board", "dead", "other"),
    [
        ("holdem", "", "", "TT+:0.3,AT+:0.7,98s"),
        ("holdem", "", "Qs2c2d", "AhKd"),
        ("holdem", "7h", "Qs", "Ah"),
        ("holdem", "7h6h", "", "random"),
        ("holdem", "7h7c", "7d", "22+,A9s+"),
        ("short-deck", "", "", "66+,A9s+,KT+"),
        ("short-deck", "9h", "QsQh", "random"),
    ],
)
def test_all_matchups_at_once_equal_the_count_by_groups(name, board, dead, other, kernel, monkeypatch):
    def combos(work):
        monkeypatch.setattr(cost, "heads_up_work", lambda spot: work)
        spot = {"players": ["77,QQ+,A6s,QJ,T9s", other], "board": board, "dead": dead, "game": name}
        return pulje.combo_equity(**spot, player=1, method="exact")

    at_once, counted = combos(0), combos(float("inf"))
    same(at_once.overall, counted.overall)
    assert np.array_equal(at_once.cards, counted.cards)
    assert at_once.equity == pytest.approx(counted.equity, abs=1e-12)
    assert at_once.weight == pytest.approx(counted.weight)


def test_any_two_ranges_are_counted_before_the_flop():
    steps = []
    players = [pulje.Range.from_array(np.random.default_rng(seed).random(1326)) for seed in (1, 2)]
    combos = pulje.combo_equity(players, dead="2c3d4h", progress=lambda *step: steps.append(step))
    assert (combos.overall.exact, len(combos)) == (True, 1176)
    assert steps == [(done + 1, len(steps)) for done in range(len(steps))]
    assert combos == pulje.combo_equity(players, dead="2c3d4h", threads=1)
    result = pulje.equity(["random", "random"])
    assert (result.equity, result.deals) == ((0.5, 0.5), 1326 * 1225 * 1_712_304)


def test_more_suit_patterns_than_are_kept():
    ranges = [pulje.Range(text) for text in ("AKs", "QJs", "T9s", "87s", "65s", "43s")]
    result = pulje.equity(ranges, "2c2d", method="exact")
    assert [result.deals, *result.wins, *result.ties] == list(by_matchup(ranges, [0, 1]))


def test_partial_and_random_hands_equal_their_ranges():
    everything = pulje.Range("random")
    aces = pulje.Range([(51, card) for card in range(51)])
    assert pulje.equity(["As", "KdKh"], "2c7c") == pulje.equity([aces, "KdKh"], "2c7c")
    assert pulje.equity(["random", "KK"], "2c7cTd") == pulje.equity([everything, "KK"], "2c7cTd")
    halved = pulje.equity(["random:0.5", "KK"], "2c7cTd")
    assert 2 * halved.deals == pulje.equity(["random", "KK"], "2c7cTd").deals


def test_omaha_fills_hands_up_to_the_longest():
    assert pulje.equity(["AsAhKs", "JdTd"], "2c3c4d5h9s", game="omaha").deals == 42 * comb(41, 2)
    assert pulje.equity(["AsAhKsKhQd", "JdTd9c8c"], "2c3c4d5h9s", game="omaha").deals == 38
    six = pulje.game("omaha", hole_cards=6)
    assert pulje.equity(["AsAhKsKhQd", "JdTd9c8c7c"], "2c3c4d5h9s", game=six).deals == 37 * 36


def test_counts_past_32_bits_stay_exact():
    result = pulje.equity(["AA", "KK", "QQ", "JJ", "TT", "99", "88", "77"], method="exact", threads=2)
    assert result.deals == 6**8 * comb(36, 5)
    assert sum(result.equity) == pytest.approx(1, abs=1e-15)


@pytest.mark.parametrize("weight", [1e-200, 1e200])
def test_the_size_of_the_weights_does_not_matter(weight):
    ranges = [pulje.Range({"QQ+": weight, "AK": weight / 2}), pulje.Range({"22+": weight})]
    plain = pulje.equity(["QQ+,AK:0.5", "22+"], "2c7dJh")
    assert pulje.equity(ranges, "2c7dJh").equity == pytest.approx(plain.equity)


def test_threads_do_not_change_a_weighted_result():
    results = [pulje.equity(["22+:0.3,AT+:0.7", "55+:0.9,A9s+,KQ:0.1"], threads=n) for n in (1, 2, 5)]
    assert results[0] == results[1] == results[2]


def test_auto_counts_what_is_quick_and_samples_the_rest():
    assert pulje.equity(["AhKh", "random"]).exact
    assert pulje.equity(["random", "random"], "2c7dJh").exact
    sampled = pulje.equity(["AhKh", "random", "random", "random"])
    assert (sampled.exact, sampled.deals) == (False, 1_000_000)
    assert 0 < max(sampled.stderr) <= 0.0005


@pytest.mark.exhaustive
def test_every_published_preflop_matchup(data):
    with (data / "equity" / "heads-up-preflop.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 2938
    for row in rows:
        result = pulje.equity([row["hand1"], row["hand2"]])
        assert (*result.wins, result.ties[0]) == (int(row["wins1"]), int(row["wins2"]), int(row["ties"])), row
