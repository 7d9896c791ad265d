import pytest

import pulje


@pytest.mark.parametrize(
    ("players", "board", "game", "cards"),
    [
        (["AhKh", "JsJd"], "2h7hJc", "holdem", 44),
        (["QQ+,AKs:0.5", "random"], "2h7hJc3s", "holdem", 47),
        (["AK", "TT+"], "6h7hJc", "short-deck", 32),
        (["AAKK", "9c8c7d6d"], "2h7hJc3s", "omaha-hilo", 43),
    ],
)
def test_each_card_gives_what_equity_does(players, board, game, cards):
    found = pulje.next_cards(iter(players), board, dead="Ts", game=game)
    assert (len(found), [*found]) == (cards, sorted(found, reverse=True))
    assert found == {card: pulje.equity(players, f"{board}{card}", dead="Ts", game=game) for card in found}
    assert {type(card) for card in found} == {pulje.Card}


def test_a_card_that_some_player_must_hold_cannot_come():
    def missing(players, game="holdem"):
        found = pulje.next_cards(players, "2c7dJh3s", game=game)
        return pulje.format_cards(sorted({*range(52)} - {*found, *pulje.parse_cards("2c7dJh3s")}))

    assert missing(["AsKs,AsQs", "TT"]) == "As"
    assert missing(["AA", "AA"]) == "Ac Ad Ah As"
    assert missing(["AAA2", "As9c8c6d"], "omaha") == "6d 8c 9c Ac Ad Ah As"
    with pytest.raises(pulje.RangeError, match="no such deal"):
        missing(["AA", "AA", "AA"])


def test_one_seed_repeats_every_card_and_progress_counts_them():
    steps, arguments = [], (["AK", "random", "random"], "2c7dJh")
    found = pulje.next_cards(*arguments, trials=100, progress=lambda *step: steps.append(step))
    (seed,) = {result.seed for result in found.values()}
    assert pulje.next_cards(*arguments, trials=100, seed=seed, threads=1) == found
    assert steps == [(done, 49) for done in range(1, 50)]


@pytest.mark.parametrize("board", ["", "2c", "2c7dJh3s4s"])
def test_other_boards_have_no_next_card(board):
    with pytest.raises(pulje.CountError, match="3 or 4 cards"):
        pulje.next_cards(["AA", "KK"], board)
