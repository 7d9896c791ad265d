import random
from concurrent.futures import ProcessPoolExecutor
from math import inf

import pytest
from support import refusal

import pulje
from pulje import Range, reference
from pulje._equity import cost, planner, samplers

HILO = "omaha-hilo"


def same(ours, theirs):
    assert ours.exact
    assert type(ours.deals) is type(theirs.deals)
    assert (ours.deals, *ours.wins, *ours.ties) == pytest.approx(
        (theirs.deals, *theirs.wins, *theirs.ties), 1e-10, 1e-9
    )
    assert ours.equity + ours.high + ours.low == pytest.approx(
        theirs.equity + theirs.high + theirs.low, abs=1e-10
    )


def close(sampled, exact):
    assert not sampled.exact
    for name in ("equity", "high", "low"):
        for ours, theirs, error in zip(
            getattr(sampled, name), getattr(exact, name), sampled.stderr, strict=True
        ):
            assert ours == pytest.approx(theirs, abs=4.5 * error)


@pytest.mark.parametrize(("board", "equity"), [("2c7dJh3s", 0.8436433535), ("2c7dJh3sQd", 0.8822402133)])
def test_aces_against_kings_as_xiapl_counts_it(board, equity):
    result = pulje.equity(["AA", "KK"], board, game="omaha")
    assert result.exact
    assert result.equity[0] == pytest.approx(equity, abs=1e-10)


def small_spot(seed, name, cards, kinds, board_to_deal):
    """A few hands from a few cards, so that they collide, tie and come in several ranges."""
    chance, game = random.Random(seed), pulje.game(name, hole_cards=cards)
    deck = [card for card in range(52) if card % 4 < 2 or card < 16 or card > 47]
    deck = chance.sample(deck, cards * len(kinds) + 5 + (4 if "random" not in kinds else 1))
    dead = [card for card in range(52) if card not in deck]
    board = [deck.pop() for _ in range(5 - board_to_deal)]
    known = {"hand": cards, "part": cards - 1}
    players = [[deck.pop() for _ in range(known[kind])] if kind in known else kind for kind in kinds]
    chance.shuffle(deck)
    apart = [deck[start : start + cards] for start in range(0, len(deck) - cards + 1, cards)]
    for seat, kind in enumerate(kinds):
        if kind in ("range", "weighted"):
            hands = [*apart, *(chance.sample(deck, cards) for _ in range(2))]
            weights = [1] if kind == "range" else [0.1, 0.5, 3]
            players[seat] = Range([(hand, chance.choice(weights)) for hand in hands], game=game)
    return {"players": players, "board": board, "dead": dead, "game": game}


@pytest.mark.parametrize(
    "spot",
    [
        ("omaha", 4, ["range", "range"], 2), (HILO, 4, ["weighted", "range"], 1),
        (HILO, 4, ["hand", "weighted"], 4), (HILO, 4, ["range", "part", "weighted"], 0),
        ("omaha", 4, ["random", "weighted"], 1), (HILO, 5, ["range", "range", "hand"], 0),
        ("omaha", 5, ["weighted", "weighted"], 1), ("omaha", 6, ["weighted", "range"], 0),
        (HILO, 6, ["hand", "range"], 1),
    ],
    ids=str,
)  # fmt: skip
def test_brute_force_in_the_reference(spot, monkeypatch):
    spot = small_spot(1, *spot)
    expected = reference.equity(**spot)
    same(pulje.equity(**spot), expected)
    close(pulje.equity(**spot, trials=50_000, seed=1), expected)
    monkeypatch.setattr(cost, "omaha_sweep_work", lambda *_: 0)
    same(pulje.equity(**spot), expected)


@pytest.mark.parametrize(
    ("players", "board", "cards"),
    [
        (["AA$ds,KKQ@30", "AK:xxyy@70, AAK"], "2h7hJh", 4), (["random", "AAKK,TT98"], "2h7hJh3h9h", 4),
        (["AAKQJ,98766", "AAKQ2@25, 98766"], "Th8h5c5d", 5),
        (["AAKKQJ,987655", "AAKKQT,987655@10"], "Th8h4h4d2c", 6),
    ],
)  # fmt: skip
def test_the_sweep_counts_as_the_enumeration_does(players, board, cards, monkeypatch):
    results = []
    for work in (0, inf):
        monkeypatch.setattr(cost, "omaha_sweep_work", lambda *_, work=work: work)
        results.append(
            pulje.equity(players, board, game=pulje.game("omaha", hole_cards=cards), method="exact")
        )
    same(*results)


@pytest.mark.parametrize("drawn", range(5))
def test_every_size_of_core_deals_fairly(drawn, monkeypatch):
    def chosen(options, live):
        used.extend(plan for choices in options for plan in choices if plan.drawn == drawn)
        return used

    used = []
    dead = [card for card in range(52) if 8 <= card < 40]
    spot = {
        "players": ["AA,KK2@20", "AK:xx@50, 32A", "QQ,A2@10"],
        "board": "2c3dKhQs",
        "dead": dead,
        "game": HILO,
    }
    spot["players"] = [Range(text, game=HILO) & "xxyz" for text in spot["players"]]
    monkeypatch.setattr(samplers, "_GOOD_RATE", 2)
    monkeypatch.setattr(samplers, "_best", chosen)
    close(pulje.equity(**spot, trials=10_000, seed=1), pulje.equity(**spot, method="exact"))
    assert len(used) == 3


@pytest.mark.parametrize("trials", [100_000, 500_000])
def test_ranges_too_large_to_list(trials):
    spot = {"players": ["xx!K, AA@25", "9c8c7d6d2s"], "board": "Ah7hJc3s4d", "game": HILO}
    close(pulje.equity(**spot, trials=trials, seed=1), pulje.equity(**spot, method="exact"))


def test_a_full_table():
    pairs = pulje.equity([rank * 2 for rank in "AKQJT98765"], game="omaha", trials=20_000, seed=1)
    assert pairs.equity[0] == max(pairs.equity)
    alike = pulje.equity(["xx!RRR"] * 10, game=HILO, trials=10_000, seed=1)
    assert alike.equity == pytest.approx([0.1] * 10, abs=4 * max(alike.stderr))


def test_threads_kernels_and_wording_change_nothing(kernel):
    def sampled(text, threads):
        return pulje.equity([text, "KK", "QQ"], game="omaha", trials=300_000, seed=1, threads=threads)

    assert sampled("AA,JJ@50", 1) == sampled("JJ@50,AA**!JJ", 3)
    one, three = (pulje.equity(["AA@30,JJ", "KK"], "2c7dJh3s", game="omaha", threads=n) for n in (1, 3))
    assert one == three


def test_spots_travel_to_other_processes():
    spots = [["AA$ds", "9c8c7d6d"], ["AA", "KK@50"]]
    with ProcessPoolExecutor(1) as pool:
        found = pulje.equity_many(spots, executor=pool, board="2c7hJh3s", game="omaha")
    assert found == [pulje.equity(spot, "2c7hJh3s", game="omaha") for spot in spots]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("As,Ks, Ad;Kd", "AsKsAdKd"),
        ("[As, Ks]", "AsKs"),
        ("SA,HK,Dd,10♥", "AsKhQdTh"),
        ("As Ks", "AsKs"),
        ("A♠K♠", "AsKs"),
        ("AsKs QsJs", "AsKsQsJs"),
        ("As-Ks-Qs-Js", "AsKsQsJs"),
        ("ruder dame", "Qd"),
        ("*", "random"),
    ],
)
def test_text_that_is_cards_stays_cards(text, cards):
    options = {"game": "omaha", "trials": 1000, "seed": 1}
    assert pulje.equity([text, "2c2d3c3d"], **options) == pulje.equity([cards, "2c2d3c3d"], **options)


@pytest.mark.parametrize(("text", "equity"), [("dd", 0.3920), ("AdKd,AcKc", 0.6381), ("Ad,Kd,Ac,Kc", 0.3128)])
def test_two_suits_and_two_pairs_of_cards_are_ranges(text, equity):
    result = pulje.equity(["AsAhKsQh", text], "7d6d2s", game="omaha")
    assert result.equity[0] == pytest.approx(equity, abs=5e-5)


@pytest.mark.parametrize("cards", [4, 5])
@pytest.mark.parametrize(
    "text",
    [
        "dd",
        "ds",
        "dd,dh",
        "dd,As",
        "sA",
        "hK",
        "AsKs,AdKd",
        "As Ks, Ad Kd",
        "AsKs;Ad",
        "AsKs-QsJs",
        "As-Qs",
        "AsKs+",
    ],
)
def test_text_that_is_a_range_means_what_the_range_does(api, text, cards):
    live = pulje.parse_cards("As Ks Qs Js Ad Kd Kh 5d 5h 2c 3c 4c 6c 7c 8h 9h Tc 9c 8c")
    spot = {"board": live[-5:], "dead": [card for card in range(52) if card not in live], "game": HILO}
    hands, other = Range(text, game=pulje.game(HILO, hole_cards=cards)), live[9 : 9 + cards]
    assert api.equity([text, other], **spot) == api.equity([hands, other], **spot)


@pytest.mark.parametrize(
    ("players", "game", "deals"),
    [
        (["AsAhKsKh,AsAhQsQh", "2c2d3c3d"], "omaha", 2), (["AAAA", "2c2d3c3d4c"], "omaha", 38),
        (["AAAA", ["2c", "2d", "3c", "3d", None]], "omaha", 39 * 38),
        (["AAAA", Range("2222Kc", game=pulje.game(HILO, hole_cards=5))], "omaha", 38),
        (["AAAAKK", "2c2d3c3d4c4d"], pulje.game("omaha", hole_cards=6), 6),
    ],
)  # fmt: skip
def test_range_text_takes_the_size_of_the_longest_hand(players, game, deals):
    assert pulje.equity(players, "5c6d7h8s9c", game=game).deals == deals


@pytest.mark.parametrize(
    ("players", "options", "problem"),
    [
        (["AA", "KQ?"], {}, "player 1: in 'KQ?', at character 3"),
        (["AA", "AsAsKdKh"], {}, "player 1: duplicate card As"),
        (["AA", "As,As,Kd,Kh"], {}, "player 1: duplicate card As"),
        (["AA", "AsKsQsJsTs9s8s"], {}, "6 cards at most"),
        (["AA", "AKQJT"], {}, "give the game its hole cards"),
        (["AA", "K!K"], {}, "player 1: the range is empty"),
        (["AA", ""], {}, "no cards are given"),
        (["AA", "KK"], {"board": "AsAhAd"}, "every combination of 'AA' holds a card that is known"),
        (["AAAK", "AAKK"], {"board": "2c3c4c5c6c"}, "no such deal exists"),
        (["AA", Range("KK")], {}, "player 1: the range has hands of 2 cards, and omaha has 4 to 6"),
        (["2c2d3c3d4c", Range("KK", game="omaha")], {}, "hands of 4 cards, and another player has 5"),
        (["AA", Range("KK", game="omaha")], {"game": "holdem"}, "hands of 4 cards, and holdem has 2"),
    ],
)
def test_bad_input(players, options, problem):
    assert problem in refusal(lambda api: api.equity(players, **{"game": "omaha", **options}))


@pytest.mark.parametrize(
    ("players", "options", "problem"),
    [
        (["AA"] * 3, {}, "no such deal exists"),
        (["A"] * 5, {"trials": 10}, "no such deal exists"),
        (["AA", "KK", "QQ", "JJ", "TT"], {"method": "exact"}, "sample it instead"),
        (["xx!AA", "2c2d3c3d4c4d"], {"method": "exact", "board": "5c6d7h8s9c"}, "2,000,000 hands"),
        (["sss"] * 5, {}, "no deal was found"),
        (["$R$R$R$R"] * 5, {}, "1,000 trials would take some .* seconds"),
        (["$ds"] * 10, {"method": "sample"}, "give a number of trials"),
    ],
)
def test_jobs_that_cannot_be_done(players, options, problem):
    with pytest.raises(pulje.PokerError, match=problem):
        pulje.equity(players, game="omaha", **options)


def test_a_slow_sample_shrinks_and_given_trials_are_played(monkeypatch):
    monkeypatch.setattr(planner, "_LONGEST_SAMPLE", cost.SECOND // 50)
    assert 1000 <= pulje.equity(["$ds"] * 5, game="omaha").deals < 250_000
    with pytest.raises(pulje.RangeError, match="give a number of trials"):
        pulje.equity(["$ds"] * 7, game="omaha")
    assert pulje.equity(["$ds"] * 7, game="omaha", trials=200).deals == 200


def test_the_halves_of_a_pot(api):
    def halves(players, board, game=HILO):
        result = api.equity(players, board, game=game)
        return result.high, result.low

    assert halves(["As2d9c9d", "Ah2cKsKc"], "Kh3c4dJs8h") == ((0, 0.5), (0.25, 0.25))
    assert halves(["As2d9c9d", "QhQdKsKc"], "Kh3c4dJs5h") == ((0.5, 0), (0.5, 0))
    assert halves(["As2d9c9d", "Ah2cKsKc"], "Kh3c4dJsTh") == ((0, 1), (0, 0))
    assert halves(["AsAd", "KsKc"], "Kh3c4dJsTh", "holdem") == ((0, 1), (0, 0))


@pytest.mark.parametrize(("name", "players"), [(HILO, 2), (HILO, 6), ("stud-hilo", 3)])
def test_the_halves_with_known_hands(name, players, random_spot):
    game = pulje.game(name)
    spot = random_spot(game, 2, players, to_deal=1, board_to_deal=1, live=7, suits=2)
    expected = reference.equity(**spot)
    assert any(expected.low)
    same(pulje.equity(**spot), expected)
    close(pulje.equity(**spot, trials=50_000, seed=1), expected)
