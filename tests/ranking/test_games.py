"""The eleven games."""

import copy
import pickle
import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from support import GAME_NAMES, deals, refusal

import pulje
from pulje import CardError, Category, CountError, OptionError, reference
from pulje._core._compiled import Ranker
from pulje._orders.specs import SPECS
from pulje.reference._orders import hands_of_every_kind

GAMES = [*map(pulje.game, GAME_NAMES), pulje.game("short-deck", trips_beat_straight=True)]
every_game = pytest.mark.parametrize("game", GAMES, ids=repr)


def sizes(game):
    return [(hole, board) for hole in game._spec.hole for board in game._spec.board]


def holdings(game, count, seed):
    """Half come from few ranks or few suits, so that the rare hands turn up."""
    rng = random.Random(seed)
    deck = list(game._spec.deck)
    for _ in range(count):
        hole, board = rng.choice(sizes(game))
        cards = rng.sample(rng.choice([deck, deck, deck[::2], deck[:24] + deck[-4:]]), hole + board)
        yield cards[:hole], cards[hole:]


@pytest.mark.parametrize(
    ("game", "classes"),
    [
        (pulje.game("five-card-draw"), 7462),
        (pulje.game("short-deck"), 1404),
        (pulje.game("short-deck", trips_beat_straight=True), 1404),
        (pulje.game("razz"), 6175),
        (pulje.game("2-7-single-draw"), 7462),
    ],
    ids=repr,
)
def test_every_five_card_class(game, classes):
    twin, own = reference.game(game), min(game.hole_cards, 5)
    hands = list(hands_of_every_kind(game._spec.high))
    ranks = [game.rank(hand[:own], hand[own:]) for hand in hands]
    assert list(map(repr, ranks)) == [repr(twin.rank(hand[:own], hand[own:])) for hand in hands]
    assert set(ranks) == set(range(1, classes + 1))
    assert game.rank_many(np.array(hands)[:, :own], np.array(hands)[:, own:]).tolist() == ranks


def test_every_eight_or_better_class():
    hands = list(hands_of_every_kind("standard"))
    lows = list(map(pulje.game("stud-hilo").rank_low, hands))
    assert lows == list(map(reference.game("stud-hilo").rank_low, hands))
    assert set(lows) == {None, *range(6120, 6176)}


@pytest.mark.exhaustive
def test_every_badugi_hand():
    # Renaming the suits can make any hand's lowest card a club.
    hands = [hand for hand in combinations(range(52), 4) if hand[0] % 4 == 0]
    ranks = list(map(pulje.game("badugi").rank, hands))
    assert ranks == list(map(reference.game("badugi").rank, hands))
    assert set(ranks) == set(range(1, 1093))


@every_game
def test_samples_equal_the_reference(game):
    twin = reference.game(game)
    calls = ["rank", "best_five", *(["rank_low", "best_low"] if game.has_low else [])]
    for hole, board in holdings(game, 400, seed=1):
        for call in calls:
            assert repr(getattr(game, call)(hole, board)) == repr(getattr(twin, call)(hole, board))


@every_game
def test_winners_equal_the_reference(game):
    twin, own = reference.game(game), game.hole_cards
    for cards in deals(60, 3 * own + game.board_cards, deck=game._spec.deck[:28]).tolist():
        holes, board = [cards[seat * own : seat * own + own] for seat in range(3)], cards[3 * own :]
        assert game.winners(holes, board) == twin.winners(holes, board)
        if game.has_low:
            assert game.low_winners(holes, board) == twin.low_winners(holes, board)


@every_game
def test_batches_equal_single_calls(game, kernel):
    for hole, board in sizes(game):
        cards = deals(1500, hole + board, deck=game._spec.deck)
        holes, boards = cards[:, :hole].copy(), cards[:, hole:].astype(int)
        ranks = game.rank_many(holes, boards if board else None)
        assert ranks.tolist() == list(map(game.rank, holes, boards))
        assert ranks[:10].tolist() == reference.game(game).rank_many(holes[:10], boards[:10]).tolist()
        if game.has_low:
            lows = game.rank_low_many(holes, boards)
            assert lows.tolist() == [low or 0 for low in map(game.rank_low, holes, boards)]
            assert lows[:10].tolist() == reference.game(game).rank_low_many(holes[:10], boards[:10]).tolist()


def test_omaha_equals_its_sixty_five_card_hands():
    cards = np.vstack([deals(50_000, 9), deals(20_000, 9, deck=range(0, 52, 2))])
    fives = [two + three for two in combinations(range(4), 2) for three in combinations(range(4, 9), 3)]
    hilo = pulje.game("omaha-hilo")
    highs = np.max([pulje.rank_many(cards[:, five]) for five in fives], axis=0)
    lows = np.max([pulje.game("stud-hilo").rank_low_many(cards[:, five]) for five in fives], axis=0)
    np.testing.assert_array_equal(hilo.rank_many(cards[:, :4], cards[:, 4:]), highs)
    np.testing.assert_array_equal(hilo.rank_low_many(cards[:, :4], cards[:, 4:]), lows)


@pytest.mark.parametrize(
    ("name", "call", "theirs"),
    [
        *[(name, "rank", "StandardHighHand") for name in ("holdem", "stud", "stud-hilo", "five-card-draw")],
        *[(name, "rank", "OmahaHoldemHand") for name in ("omaha", "omaha-hilo")],
        *[(name, "rank", "StandardLowHand") for name in ("2-7-single-draw", "2-7-triple-draw")],
        ("short-deck", "rank", "ShortDeckHoldemHand"),
        ("omaha-hilo", "rank_low", "OmahaEightOrBetterLowHand"),
        ("stud-hilo", "rank_low", "EightOrBetterLowHand"),
        ("razz", "rank", "RegularLowHand"),
        ("badugi", "rank", "BadugiHand"),
    ],
)
def test_the_order_is_pokerkits(name, call, theirs):
    pokerkit = pytest.importorskip("pokerkit")
    game, ranked = pulje.game(name), []
    for holding in holdings(game, 300, seed=2):
        hand = getattr(pokerkit, theirs).from_game_or_none(
            *["".join(map(str, pulje.parse_cards(cards))) for cards in holding]
        )
        rank = getattr(game, call)(*holding)
        assert (rank is None) == (hand is None)
        ranked += [] if rank is None else [(rank, hand)]
    ranked.sort(key=lambda pair: pair[0])
    assert len(ranked) > 50
    for (rank, hand), (next_rank, next_hand) in pairwise(ranked):
        assert hand == next_hand if rank == next_rank else hand < next_hand


def test_omaha_takes_exactly_two_hole_cards(api):
    omaha = api.game("omaha")
    assert omaha.winners(["AhQsQd3c", "4h3h5c6d"], "2h7h9hJhKc") == (1,)
    assert omaha.best_five("AhQsQd3c", "2h7h9hJhKc") == pulje.parse_cards("Qs Qd Kc Jh 9h")


def test_a_low_must_qualify(api):
    hilo = api.game("omaha-hilo")
    assert hilo.best_low("AsAd3d2s", "4s8c3sKdQh") == pulje.parse_cards("8c 4s 3s 2s As")
    assert hilo.rank_low("AsAd3d2s", "4s9c3sKdQh") is None
    assert hilo.best_low("AsAd3d2s", "4s9c3sKdQh") is None
    assert hilo.low_winners(["AsAd3d2s", "KsKh5c6c"], "4s9c3sKdQh") == ()


def test_the_ace_is_high_in_deuce_to_seven(api):
    king, ace, pair = map(api.game("2-7-triple-draw").rank, ["Kc5d4h3s2c", "Ac2d3h4s5c", "2c2d7h8s9c"])
    assert king > ace > pair
    assert ace.category is Category.HIGH_CARD


def test_the_short_deck_order(api):
    short, trips_first = api.game("short-deck"), api.game("short-deck", trips_beat_straight=True)
    assert short.rank("Ac6d", "7c8d9hKsQd").category is Category.STRAIGHT
    assert short.winners(["AhJh", "Kc9c"], "KhKd9h7h6c") == (0,)
    assert short.winners(["Ac6d", "KcKd"], "7c8d9hKsQd") == (0,)
    assert trips_first.winners(["Ac6d", "KcKd"], "7c8d9hKsQd") == (1,)
    assert trips_first.rank("7d7h", "7c8d9hTsJd").category is Category.THREE_OF_A_KIND


def test_badugi_counts_cards_of_different_ranks_and_suits(api):
    badugi = api.game("badugi")
    assert badugi.best_five("As2s3d3h") == pulje.parse_cards("3d As")
    assert badugi.winners(["KsQhJdTc", "As2h3d4d"]) == (0,)


@pytest.mark.parametrize(
    ("name", "hole", "board", "kind", "cause"),
    [
        ("short-deck", "As5s", "6c7c8c", CardError, "5s is not in the 36-card deck"),
        ("short-deck", "As6s", "6c7c2c", CardError, "board: 2c is not in the 36-card deck"),
        ("holdem", "AsKsQs", "2c3c4c", CountError, "a hand has 2 hole cards, got 3"),
        ("holdem", "AsKs", None, CountError, "the board has 3 to 5 cards, got 0"),
        ("omaha", "AsKsQs", "2c3c4c", CountError, "a hand has 4 to 6 hole cards, got 3"),
        ("omaha", "AsKsQsJs", "2c3c4c5c6c7c", CountError, "the board has 3 to 5 cards, got 6"),
        ("omaha", "AsKsQsJs", "2c3cKs", CardError, "duplicate card Ks, in both the hand and the board"),
        ("razz", "AsKsQsJs", None, CountError, "a hand has 5 to 7 cards, got 4"),
        ("stud", "AsKsQsJsTs", "2c", CountError, "the game has no board, got 1 board cards"),
        ("badugi", "AsKsQsJsTs", None, CountError, "a hand has 4 cards, got 5"),
        ("2-7-single-draw", "AsKsQsJsTs9s", None, CountError, "a hand has 5 cards, got 6"),
    ],
)
def test_errors_name_the_game_and_the_cause(kernel, name, hole, board, kind, cause):
    holes, boards = np.array([pulje.parse_cards(hole)]), board and np.array([pulje.parse_cards(board)])
    assert refusal(lambda api: api.game(name).rank(hole, board), kind) == f"{name}: {cause}"
    assert refusal(lambda api: api.game(name).best_five(hole, board), kind) == f"{name}: {cause}"
    assert refusal(lambda api: api.game(name).winners([hole], board), kind).endswith(cause)
    assert refusal(lambda api: api.game(name).rank_many(holes, boards), kind) == f"{name}: row 0: {cause}"


@every_game
def test_a_batch_names_the_first_bad_row(game, kernel):
    own = game.hole_cards
    good = deals(1000, own + game.board_cards, deck=game._spec.deck)
    for column in range(good.shape[1]):
        for bad in (good[333, column - 1], 52, *range(game._spec.deck[0])[-1:]):
            cards = good.copy()
            cards[[333, 334, 900], column] = bad
            with pytest.raises(CardError, match=f"^{game.name}: row 333: "):
                game.rank_many(cards[:, :own], cards[:, own:])


def test_options_are_checked():
    assert ", ".join(GAME_NAMES) in refusal(lambda api: api.game("bridge"), OptionError)
    assert "4 to 6" in refusal(lambda api: api.game("omaha", hole_cards=7), OptionError)
    assert "Omaha" in refusal(lambda api: api.game("holdem", hole_cards=3), OptionError)
    assert "short-deck" in refusal(lambda api: api.game("holdem", trips_beat_straight=True), OptionError)
    assert "no low half" in refusal(lambda api: api.game("razz").rank_low("As2s3s4s5s"), OptionError)
    assert "got 4" in refusal(lambda api: api.game("omaha", hole_cards=5).rank("AsKsQsJs", "2c3c4c"))
    assert "2 boards" in refusal(lambda api: api.game("holdem").rank_many(deals(3, 2), deals(2, 3)))
    assert refusal(lambda api: api.game(None), TypeError)


@pytest.mark.parametrize(
    "game", [*GAMES, pulje.game("omaha", hole_cards=4), reference.game("razz")], ids=repr
)
def test_games_and_their_ranks_pickle(game):
    for value in (game, game.rank(game.deck[: game.hole_cards], game.deck[8 : 8 + game.board_cards])):
        assert b"pulje._" not in pickle.dumps(value)
        for twin in (pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value)):
            assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))


@pytest.mark.parametrize(
    "change",
    [{"total": range(9)}, {"high": "badugi"}, {"low": "standard"}, {"two_from_hole": True, "hole": [7]}],
)
def test_the_core_refuses_a_game_that_its_tables_do_not_cover(change):
    with pytest.raises(ValueError, match="tables"):
        Ranker(SPECS["holdem"]._replace(**change))
