"""The short cuts for plain spots must read, count and refuse just as the long way does."""

import random

import numpy as np
import pytest
from support import GAME_NAMES

import pulje
from pulje._cards.card import NAMES, RANKS
from pulje._equity import equity as calls
from pulje._equity._compiled import Enumeration, EquityProblem, count_small, small_equity
from pulje.solver._compiled import plain_vector

GAMES = [*GAME_NAMES, pulje.game("omaha", hole_cards=5), pulje.game("short-deck", trips_beat_straight=True)]
FORMS = [
    list,
    tuple,
    lambda cards: np.array(cards, np.uint8),
    lambda cards: [NAMES[card] for card in cards],
    lambda cards: "".join(NAMES[card] for card in cards),
    lambda cards: " ".join(NAMES[card] for card in cards).replace("T", "10"),
    lambda cards: ",".join(NAMES[card] for card in cards).lower(),
    lambda cards: "".join(NAMES[card] for card in cards).upper(),
    lambda cards: " " + "".join(NAMES[card] for card in cards).lower().replace("t", "10") + ", ",
]


def random_spot(rng, game):
    """Most are legal; the rest have a card twice, or too many or too few of something."""
    rules = pulje.game(game)
    deck = [*rules._spec.deck] if rng.random() < 0.9 else [*range(52)]
    rng.shuffle(deck)
    if rng.random() < 0.2:
        deck[-rng.randrange(1, 12)] = deck[-rng.randrange(1, 12)]

    def deal(count):
        return rng.choice(FORMS)([deck.pop() for _ in range(min(count, len(deck)))])

    seats = rng.choice([1, 2, 2, 2, 3, 3, 4, 10, 11])
    players = [deal(rules.hole_cards + rng.choice([0] * 30 + [-1, 1])) for _ in range(seats)]
    if rng.random() < 0.2:
        players[rng.randrange(seats)] = "random"
    board = deal(rng.choice([3, 4, 5, 5, 6]) if rules.board_cards else rng.choice([0] * 9 + [1]))
    return players, board, rng.choice([None, "", deal(rng.choice([1, 2, 52]))])


def outcome(read, spot, game):
    try:
        return read(*spot, game)
    except (pulje.PokerError, TypeError) as error:
        return str(error)


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_short_cut_changes_nothing(game):
    rng = random.Random(1)
    spots = [random_spot(rng, game) for _ in range(500)]
    quick = [outcome(calls.quick_spot, spot, game) for spot in spots]
    assert quick == [outcome(calls.read_spot, spot, game) for spot in spots]
    assert 100 < sum(isinstance(result, str) for result in quick) < 400


def test_known_hands_take_the_short_cut(monkeypatch):
    monkeypatch.delattr(calls, "read_spot")
    assert pulje.equity(["AhKh", "AdKc"], "Qs7d2c").ties == (990, 990)


def test_known_hands_report_progress_and_can_be_sampled():
    steps = []
    pulje.equity(["AhKh", "QsQc"], progress=lambda *step: steps.append(step))
    assert steps == [(1, 1)]
    sampled = pulje.equity(["AhKh", "QsQc"], trials=1000)
    assert (sampled.exact, sampled.deals) == (False, 1000)


def random_range(rng):
    """Plain for the most part, with now and then a term that is wrong or spelled another way."""

    def hand(kind):
        one, other = sorted(rng.choices(range(13), k=2), reverse=rng.random() < 0.97)
        if len(kind) == 2:
            return RANKS[one] + kind[0] + RANKS[other] + kind[1]
        return RANKS[one] + RANKS[other] + (kind if one != other or rng.random() < 0.1 else "")

    def term():
        kind = rng.choice(["", "s", "o", "".join(rng.choices("cdhs", k=2))])
        first = hand(kind)
        ending = rng.choice(
            [""] * 8 + ["+"] * 4 + ["-", f"-{hand(kind)}", f"-{first[0]}2{kind}", "-22", "-32s"]
        )
        weights = [
            ":0.5",
            ":0.125",
            ":1.0",
            ":0.0",
            ":0.3333333333333333333",
            ":1",
            ":1.5",
            ":0.",
            ":0.5e1",
            ":50%",
        ]
        return first + ending + rng.choice([""] * 20 + weights)

    return rng.choice([",", ",", ", ", " ", ",,", " ,"]).join(term() for _ in range(rng.randint(1, 4)))


def test_a_plain_range_reads_as_any_other():
    rng, plain = random.Random(2), 0
    for text in (random_range(rng) for _ in range(20_000)):
        if (weights := plain_vector(text)) is not None:
            assert (weights == pulje.Range(text).to_array()).all(), text
            plain += 1
    assert 4000 < plain < 15_000


@pytest.mark.parametrize("game", ["holdem", "short-deck"])
def test_a_small_job_gives_what_the_long_way_gives(game):
    rng, short = random.Random(3), 0
    for _ in range(1500):
        cards = rng.sample([NAMES[card] for card in pulje.game(game)._spec.deck], 11)
        text = random_range(rng)
        hands = pulje.Range(text) if plain_vector(text) is not None and rng.random() < 0.3 else text
        players = [rng.choice([hands, hands, "random"]), cards[:2], cards[2:4]][: rng.randint(2, 3)]
        rng.shuffle(players)
        board, dead = cards[4 : rng.randint(7, 9)], cards[9 : rng.randint(9, 11)]
        if (quick := small_equity(players, board, dead, game, "auto", None, None)) is not None:
            assert quick == pulje.equity(players, board, dead=dead, game=game, progress=lambda *_: None)
            short += 1
    assert short > 500


def test_known_hands_on_the_turn_and_the_river():
    rng = random.Random(4)
    for number in range(500):
        cards = rng.sample(range(rng.choice([26, 52])), 25)
        players, board = (
            [cards[i : i + 2] for i in range(0, 20, 2)][: rng.randint(2, 10)],
            cards[20 + number % 2 :],
        )
        quick, full = pulje.equity(players, board), pulje.equity(players, board, progress=lambda *_: None)
        assert repr(quick) == repr(full)


@pytest.mark.parametrize("game", ["holdem", "short-deck", GAMES[-1]], ids=str)
@pytest.mark.parametrize("others", [["random", "random"], ["22+,A2s+:0.25,KTo+"], ["66+,A6+"], []], ids=str)
def test_small_jobs_count_as_the_enumeration_does(game, others):
    rng = random.Random(4)
    for board in [3, *[4] * 3, *[5] * 40]:
        deck = rng.choice([range(16, 52), [card for card in range(16, 52) if card % 4 < 2 or card > 43]])
        cards = rng.sample(deck, 14)
        players = [cards[:2], cards[2:4], cards[4:6]][: rng.randint(1 if others else 2, 3)] + others
        rng.shuffle(players)
        players = [pulje.Range(each) if "+" in each else each for each in players]
        spot = calls.read_spot(players, cards[6 : 6 + board], cards[11 : rng.randint(11, 14)], game)
        problem = EquityProblem(pulje.game(game), 2, spot.players, spot.board, spot.dead, -1)
        job = Enumeration(problem)
        small, full = count_small(problem)[0], job.count(0, job.tuples, not problem.weighted)[0]
        del small[4::5], full[4::5]  # only a sample needs the squares
        assert small == full


@pytest.mark.parametrize(
    "options", [{"method": "exact "}, {"threads": 0}, {"threads": True}, {"seed": 1.5}, {"seed": 1 << 5000}]
)
def test_the_short_cut_lets_no_bad_option_by(options):
    with pytest.raises((pulje.OptionError, TypeError), match=next(iter(options))):
        pulje.equity(["AhKh", "QsQc"], "2c3d4h5s9c", **options)
