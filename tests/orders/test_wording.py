import re
from itertools import pairwise

import pytest
from support import refusal

import pulje
from pulje._orders.ranks import RANK_TYPES
from pulje._orders.wording import verdict
from pulje._words import LANGUAGES, language


@pytest.mark.parametrize(
    ("hand", "english", "danish"),
    [
        ("A-J-9-5-3", "High card, ace", "Højeste kort, es"),
        ("6-6-K-7-2", "Pair of sixes", "Et par seksere"),
        ("A-A-K-K-5", "Two pair, aces and kings", "To par, esser og konger"),
        ("J-J-J-3-2", "Three of a kind, jacks", "Tre ens, knægte"),
        ("5-4-3-2-A", "Straight, five high", "Straight til fem"),
        ("A-9-7-5-2 suited", "Flush, ace high", "Flush med esset højest"),
        ("5-5-5-Q-Q", "Full house, fives full of queens", "Fuldt hus, tre femmere og to damer"),
        ("8-8-8-8-A", "Four of a kind, eights", "Fire ens, ottere"),
        ("9-T-J-Q-K suited", "Straight flush, king high", "Straight flush til konge"),
        ("T-J-Q-K-A suited", "Royal flush", "Royal flush"),
    ],
)
def test_descriptions(api, hand, english, danish):
    assert (api.rank(hand).describe(), api.rank(hand).describe("da")) == (english, danish)


@pytest.mark.parametrize(
    ("game", "cards", "english", "danish"),
    [
        ("razz", ["8-6-4-2-A"], "8-6-4-2-A low", "8-6-4-2-Es lav"),
        ("razz", ["A-A-4-3-2"], "Pair of aces", "Et par esser"),
        ("2-7-triple-draw", ["A-5-4-3-2"], "A-5-4-3-2 low", "Es-5-4-3-2 lav"),
        ("2-7-triple-draw", ["6-5-4-3-2"], "Straight, six high", "Straight til seks"),
        ("short-deck", ["Ac6d", "7c8d9hKsQd"], "Straight, nine high", "Straight til ni"),
        ("badugi", ["As2h3dJc"], "J-3-2-A badugi", "Kn-3-2-Es badugi"),
        ("badugi", ["As2s3d7c"], "Three-card hand, 7-3-A", "Tre kort, 7-3-Es"),
        ("badugi", ["As2s3d7d"], "Two-card hand, 3-A", "To kort, 3-Es"),
        ("badugi", ["KsKhKdKc"], "One-card hand, K", "Ét kort, Ko"),
    ],
)
def test_descriptions_in_other_orders(api, game, cards, english, danish):
    rank = api.game(game).rank(*cards)
    assert (rank.describe(), rank.describe(lang="da")) == (english, danish)


CATEGORY_NAMES = {
    "en": "High card|Pair|Two pair|Three of a kind|Straight|Flush|Full house|Four of a kind|"
    "Straight flush|Royal flush",
    "da": "Højeste kort|Et par|To par|Tre ens|Straight|Flush|Fuldt hus|Fire ens|Straight flush|Royal flush",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_all_7462_ranks_are_described(lang):
    found = [set() for _ in pulje.Category]
    for rank in map(pulje.Rank, range(1, 7463)):
        assert rank.describe(lang).startswith(CATEGORY_NAMES[lang].split("|")[rank.category])
        found[rank.category].add(rank.describe(lang))
    # As many names as there are top cards, pairs, or pairs of ranks.
    assert list(map(len, found)) == [8, 13, 78, 13, 10, 8, 156, 13, 9, 1]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("order", sorted(set(RANK_TYPES) - {"eight-or-better"}))
def test_every_rank_is_described_and_explained_against_the_next(order, lang):
    words = language(lang)
    winner = words.say("wins.pot", who=words.say("who.second"))
    for worse, better in pairwise(map(RANK_TYPES[order], range(1, RANK_TYPES[order]._count + 1))):
        assert re.fullmatch(r"[A-ZÉ\d][^{}]*[^\W_]", better.describe(lang))
        sentence = verdict([worse, better], None, words)
        assert sentence.startswith(winner)
        assert re.fullmatch(r"[^.:{}]+: [^.:{}]+\.", sentence)


@pytest.mark.parametrize(
    ("better", "worse", "english", "danish"),
    [
        ("Es-Kn-9-5-3", "Es-10-9-6-4", "the jack beats the ten", "knægten slår tieren"),
        ("Es-Es-7-6-5", "Es-Es-7-3-2", "the six beats the three", "sekseren slår treeren"),
        ("Es-Es-Ko-Ko-5", "Es-Es-Kn-Kn-3", "the kings beat the jacks", "kongerne slår knægtene"),
        ("Es-Es-10-10-5", "Es-Es-10-10-4", "the five beats the four", "femmeren slår fireren"),
        ("Ko-Ko-Ko-Es-10", "Ko-Ko-Ko-Es-9", "the ten beats the nine", "tieren slår nieren"),
        ("Kn-9-7-5-2 i klør", "Kn-9-7-4-3 i hjerter", "the five beats the four", "femmeren slår fireren"),
        ("6-5-4-3-2", "5-4-3-2-Es", "the six beats the five", "sekseren slår femmeren"),
        ("Es-Es-Es-5-5", "6-6-6-2-2", "the aces beat the sixes", "esserne slår sekserne"),
        ("5-5-5-5-Es", "5-5-5-5-D", "the ace beats the queen", "esset slår damen"),
        ("Es-9-7-5-2 i spar", "D-Kn-10-9-8", "a flush beats a straight", "en flush slår en straight"),
    ],
)
def test_explain_names_the_card_that_decides(api, better, worse, english, danish):
    assert api.compare(better, worse) == 1
    assert re.fullmatch(f"The first hand wins.*: {english}\\.", api.explain(better, worse))
    assert re.fullmatch(f"Den anden hånd vinder.*: {danish}\\.", api.explain(worse, better, lang="da"))


def test_a_tie_is_explained_by_the_five_that_count(api):
    a, b = "5c6d7h8s9c AdKh", "5c6d7h8s9c 2d2h"
    assert api.explain(a, b) == (
        "The hands tie with a straight, nine high: each plays 9-8-7-6-5, and suits never break a tie."
    )
    assert api.explain(a, b, "da") == (
        "Hænderne står lige med en straight til ni: de har hver 9-8-7-6-5, og kulørerne er lige meget værd."
    )


@pytest.mark.parametrize(
    ("game", "cards", "sentence"),
    [
        ("razz", ["8642A", "8742A"], "The first hand wins with 8-6-4-2-A: the six is lower than the seven."),
        ("razz", ["AA432", "KQJT9"], "The second hand wins: a hand with no pair is lower than a pair."),
        (
            "razz",
            ["22543", "AAKQJ"],
            "The second hand wins with a pair of aces: the aces are lower than the twos.",
        ),
        ("razz", ["8642A", "KK8642A"], "The hands tie: each plays 8-6-4-2-A, and suits never break a tie."),
        ("2-7-single-draw", ["65432", "AA432"], "The second hand wins: a pair is lower than a straight."),
        ("badugi", ["KsQhJdTc", "As2s3d4c"], "The first hand wins: a badugi beats a three-card hand."),
        ("short-deck", ["AhJh", "Kc9c", "KhKd9h7h6c"], "The first hand wins: a flush beats a full house."),
        (
            "omaha-hilo",
            ["AsAd3d2s", "KsKc9h9d", "4s9c3sKdQh"],
            "The second hand wins: three of a kind beats a pair. "
            "No hand has a low, so high takes the whole pot.",
        ),
        (
            "stud-hilo",
            ["KKK8642", "AA8642Q"],
            "The first hand wins the high half: three of a kind beats a pair. "
            "The second hand wins the low half with 8-6-4-2-A: no other hand has a low.",
        ),
    ],
)
def test_a_game_explains_by_its_own_order(api, game, cards, sentence):
    assert api.game(game).explain(*cards) == sentence


def test_a_game_reads_an_iterator_once(api):
    hands = [iter(api.parse_cards(text)) for text in ("AsAd3d2s", "KsKc9h9d", "4s8c3sKdQh")]
    assert "den lave halvdel med 8-4-3-2-Es" in api.game("omaha-hilo").explain(*hands, lang="da")


def test_errors():
    known = "unknown language 'sv'; choose from en, da"
    assert refusal(lambda api: api.rank("AKQJT").describe("sv"), pulje.OptionError) == known
    assert refusal(lambda api: api.explain("AKQJT", "AKQJ9", "sv"), pulje.OptionError) == known
    assert "must be a string" in refusal(lambda api: api.rank("AKQJT").describe(None), TypeError)
    assert refusal(lambda api: api.explain("AKQJT", "AK")) == refusal(lambda api: api.compare("AKQJT", "AK"))
    assert refusal(lambda api: api.game("razz").explain("AK", "AKQJT")).startswith("first hand: razz: ")
