"""Cards as people write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import examples, refusal, run_python

import pulje
from pulje import CardError, Category
from pulje._cards.card import NAMES
from pulje._cards.notation import (
    CARD_SPELLINGS,
    MAX_TEXT,
    RANK_SPELLINGS,
    SUIT_SPELLINGS,
    card_spellings,
    read_text,
)
from pulje._words import every_language


def names(cards):
    return " ".join(map(str, cards))


SPELLINGS = {
    "As Kd": [
        "AsKd",
        "As Kd",
        "as kd",
        "AS KD",
        "aSkD",
        "Ａｓ　Ｋｄ",
        "As\tKd",
        "As\xa0Kd",
        "As–Kd",
        "As — Kd",
        " As\nKd\r\n",
    ],
    "Th": ["10h", "10H", "Th", "h10", "ten of hearts", "hjerter ti", "🂺"],
    "Kh 7h 2c": [
        "Kh,7h,2c",
        "Kh; 7h; 2c",
        "Kh/7h/2c",
        "Kh | 7h + 2c",
        "['Kh', '7h', '2c']",
        "“Kh” «7h» (2c).",
    ],
    "9d 9h Kc": ["9d-9h-Kc", "9d−9h−Kc", "\ufeff9d\u200b9h\u202fKc", "9d_9h\u3000Kc", "9d, 9h and Kc"],
    "Qs Ts 4s Jc": ["[Qs Ts 4s] [Jc]", "{Qs}{Ts}<4s>[Jc]", "Q♠10♠4♠J♣", "SQ S10 S4 CJ", "SQSTS4CJ"],
    "Th Ac": ["[T♥,A♣]", "T♥️A♣️", "10❤️ A♧", "10 ♡ A ♣", "♥ 10 ♣ A", "🂺🃑"],
    "As": ["A♠️", "A♠︎", "A♤", "🂡", "Spar Es", "ace of spades", "ACE OF SPADES", "Es♠", "E♠", "es i spar"],
    "Ah 5d Td": ["HA D5 ♦10", "HAD5♦10"],
    "Kh": ["hjerter konge", "Ko♥", "K♥", "Koh", "HjerterKonge", "king-of-hearts", "konge hjerter"],
    "Jd": ["ruder bonde", "ruder knægt", "RUDER KNÆGT", "Kn♦", "B♦", "Bd", "jack of diamonds", "🃋"],
    "Tc 7c Qs": ["klør ti, kloer 7 og spar dronning", "klør 10 klør syv spar dame", "10♣ 7♣ D♠"],
    "Kd": ["Kd", "KD", "kd", "DK"],
    "Qd Qh": ["Dd Dh", "DD HD", "🃍🂽"],
    "": ["", " ", "[]"],
}


@pytest.mark.parametrize(
    ("text", "cards"), [(text, cards) for cards in SPELLINGS for text in SPELLINGS[cards]]
)
def test_spellings(api, text, cards):
    assert names(api.parse_cards(text)) == cards


def test_every_call_reads_them(api):
    assert api.Card("spar es") == 51
    assert names(api.parse_cards(["hjerter konge", "🂡", "♦10", 0])) == "Kh As Td 2c"
    assert names(api.best_five("E♠ Ko♠ D♠ Kn♠ 10♠ 2♦")) == "As Ks Qs Js Ts"
    assert api.winners(["A♥ K♥", "spar dame, klør dame"], board="[2♣ 7♦ J♥] [3♠] [Q♦]") == (1,)
    assert api.rank_many([[51, 47]], board="D♠ Kn♠ 10♠").tolist() == [7462]
    assert api.game("badugi").rank("🂡 ♥2 ruder tre, four of clubs") == 1092


def test_the_unicode_cards_are_what_their_names_say():
    from unicodedata import name

    pictures = [text for text in CARD_SPELLINGS if len(text) == 1]
    assert sorted(pulje.Card(picture) for picture in pictures) == list(range(52))
    for picture in pictures:
        assert name(picture) == "PLAYING CARD " + pulje.format_cards(picture, "words").upper()


def test_no_spelling_has_two_meanings():
    assert all(CARD_SPELLINGS[text] == card for text, card in card_spellings())
    assert not CARD_SPELLINGS.keys() & (RANK_SPELLINGS.keys() | SUIT_SPELLINGS.keys())
    for words in every_language():
        for rank, forms in enumerate(words.ranks):
            assert {
                RANK_SPELLINGS[text.lower()] for text in (forms.mark, forms.name, *forms.also.split())
            } == {rank}


DANISH_HANDS = {
    Category.HIGH_CARD: ["Es-Kn-9-5-3", "Es-10-9-6-4", "3-2-Es-Ko-D"],
    Category.PAIR: ["Es-Es-Ko-7-6", "Kn-Kn-8-5-3", "Es-Es-7-6-5", "Es-Es-7-3-2"],
    Category.TWO_PAIR: ["Kn-Kn-10-10-7", "Es-Es-Ko-Ko-5", "Es-Es-Kn-Kn-3", "Es-Es-10-10-5", "Es-Es-10-10-4"],
    Category.THREE_OF_A_KIND: ["Es-Es-Es-3-2", "5-5-5-Ko-Kn", "Ko-Ko-Ko-Es-10", "Ko-Ko-Ko-Es-9"],
    Category.STRAIGHT: ["6-5-4-3-2", "D-Kn-10-9-8", "5-4-3-2-Es"],
    Category.FLUSH: [
        "Es-9-7-5-2 i spar",
        "Ko-Kn-8-6-3 i ruder",
        "Kn-9-7-5-2 i klør",
        "Kn-9-7-4-3 i hjerter",
        "D-Ko-Es-2-3 i spar",
    ],
    Category.FULL_HOUSE: ["Es-Es-Es-5-5", "6-6-6-2-2"],
    Category.FOUR_OF_A_KIND: ["A-A-A-A-3", "5-5-5-5-7"],
    Category.STRAIGHT_FLUSH: ["7-6-5-4-3 i ruder", "9-10-Kn-D-Ko alle i spar"],
    Category.ROYAL_FLUSH: ["10-Kn-D-Ko-Es i samme kulør", "Es-Ko-D-Kn-10 i hjerter"],
}


@pytest.mark.parametrize("category", Category)
def test_the_hands_of_the_danish_rules(api, category):
    assert {api.rank(hand).category for hand in DANISH_HANDS[category]} == {category}


def test_the_lowest_straight_and_equal_royals(api):
    assert api.rank("5-4-3-2-Es") == api.rank("Es-Es-Es-Ko-D") + 1
    assert api.compare(*DANISH_HANDS[Category.ROYAL_FLUSH]) == 0


@pytest.mark.parametrize(
    ("suitless", "cards"),
    [
        ("AKQJT", "AsKdQhJcTs"),
        ("a a k k 5", "AsAdKhKc5s"),
        ("EsEsKo76", "AsAdKh7c6s"),
        ("E K D B 10 9 8", "AsKdQhJcTs"),
        ("ace, king, queen, jack and ten", "AsKdQhJcTs"),
        ("AKQJT suited", "AsKsQsJsTs"),
        ("A-K-9-5-2 in hearts", "AhKh9h5h2h"),
        ("A K 9 5 2 all ♠", "AhKh9h5h2h"),
        ("2 3 4 5 6 7 8 i klør", "4c5c6c7c8c"),
        (["Es", "Es", "Ko", "7", "6"], "AsAdKh7c6s"),
        (("A", "K", "Q", "J", " 10"), "AsKdQhJcTs"),
    ],
)
def test_hands_without_suits(api, suitless, cards):
    assert api.rank(suitless) == api.rank(cards)


@given(st.lists(st.integers(0, 51), min_size=5, max_size=7, unique=True))
def test_stand_in_suits_keep_the_ranks_and_make_no_flush(hand):
    cards, suitless = read_text("-".join(NAMES[card][0] for card in hand))
    assert suitless
    assert [card // 4 for card in cards] == [card // 4 for card in hand]
    assert len(set(cards)) == len(cards)
    assert max(sum(card % 4 == suit for card in cards) for suit in range(4)) < 5


def test_lowball_without_suits(api):
    assert api.game("razz").rank("K-K-8-6-4-2-A").describe() == "8-6-4-2-A low"
    assert api.game("2-7-single-draw").rank("75432") == 7462
    assert api.game("2-7-single-draw").rank("75432 suited").category == Category.FLUSH
    assert api.game("stud-hilo").rank_low(iter("A2345")) == 6175


@pytest.mark.parametrize(
    "call",
    [
        lambda api: api.parse_cards("Es-Es-Ko-7-6"),
        lambda api: api.parse_cards(["Es", "Ko"]),
        lambda api: api.best_five("Es-9-7-5-2 i spar"),
        lambda api: api.winners(["AsKs", "QdQh"], board="2-7-Kn"),
        lambda api: api.winners(["Es-Es-Ko-7-6", "Kn-Kn-8-5-3"]),
        lambda api: api.rank_many([[0, 1]], board="A K Q"),
        lambda api: api.game("holdem").rank("A K", "2c7dJh"),
        lambda api: api.game("badugi").rank("A-2-3-4"),
        lambda api: api.format_cards("AK"),
    ],
)
def test_calls_that_need_real_cards_say_so(call):
    assert "does not give each card a suit, and real cards are needed" in refusal(call, CardError)


def test_stand_in_suits_stay_out_of_errors():
    message = refusal(lambda api: api.game("short-deck").rank("A-K-Q-J-5"), CardError)
    assert message == "short-deck: a 5 is not in the 36-card deck"


@pytest.mark.parametrize(
    ("hand", "parts"),
    [
        ("Es-Es-Es-Es-Es", ["'Es' makes 5 aces", "a deck has four"]),
        ("Es-Es-Ko-7-6 i spar", ["'Es' makes 2 aces", "'i spar'", "leave those words out"]),
        ("Es Kd Qh Jh Th", ["'Es' has no suit", "As or Es♠"]),
        ("As Kd Q Jh Th", ["'Q' has no suit", "Qh"]),
        ("KD 7 5 3 2", ["'KD' (Kd) has a suit"]),
        ("A K Q J 10 of spades", ["'10 of spades' (Ts)", "in spades"]),
        ("AKQJTs", ["'AKQJTs'", "in spades"]),
        ("As Ks Qs Js Ts in spades", ["'in spades'", "only ranks"]),
        ("As Ks Qs Js hjerter", ["'hjerter' is a suit with no rank"]),
        ("A s K s Q s", ["'s' is a suit with no rank"]),
        ("As of Ks", ["'of' must stand between"]),
        ("As Ks Qs Js 🃏", ["'🃏'", "joker"]),
        ("As Ks Qs Js Joker", ["'Joker'", "joker"]),
        ("🂡🂮🂭🂬🂫", ["knight", "the jack or the queen"]),
        ("AKDB9", ["could mean two hands", "'A-K-D-B-9'"]),
        ("HESESD 2c 3c", ["'HESESD' could mean", "Ah As Qs", "Ah Ad", "put spaces"]),
        ("AsKxQdJdTd", ["'Kx' in 'AsKxQdJdTd'", "the suits are"]),
        ("A♠K♥Q♦X♣2♣", ["'X♣' in"]),
        ("AsKQdJdTd", ["'K' in", "no suit"]),
        ("1h 2h 3h 4h 5h", ["'1h'", "Ah or 10h"]),
        ("13h 2h 3h 4h 5h", ["'13h'", "did you mean Kh?"]),
        ("Zh 2h 3h 4h 5h", ["'Zh'", "the ranks are"]),
        ("ace of spdes", ["'spdes'", "did you mean 'spades'?"]),
        ("51 47 43 39 35", ["'51'", "must be integers"]),
        ("As\x1b 2c", ["'As\\x1b'"]),
        ("spar es, As, 2c 3c 4c", ["duplicate card As"]),
        (["As", "Ks", "Qs", "Js", "10"], ["'10' has no suit"]),
        (["AsKs", "Qs", "Js", "Ts"], ["one card", "'AsKs' holds 2"]),
    ],
)
def test_errors_point_at_the_token_and_the_fix(hand, parts):
    message = refusal(lambda api: api.rank(hand), CardError)
    assert [part for part in parts if part not in message] == [], message


def test_the_length_limit(api):
    assert api.rank("AsKsQsJsTs".ljust(MAX_TEXT)) == 7462
    assert len(api.parse_cards(api.format_cards(range(52), "words"))) == 52
    assert "the limit is 4,096" in refusal(lambda api: api.rank("AsKsQsJsTs".ljust(MAX_TEXT + 1)))
    assert "the limit is 4,096" in refusal(lambda api: api.rank(["A".ljust(MAX_TEXT + 1)] * 5))


def usual_spellings(name):
    ranks = [name[0], name[0].lower(), *(["10"] if name[0] == "T" else [])]
    return st.sampled_from([rank + suit for rank in ranks for suit in (name[1], name[1].upper())])


@settings(max_examples=examples(300))
@given(st.lists(st.integers(0, 51), max_size=12, unique=True), st.data())
def test_the_full_reader_agrees_with_the_core_on_the_usual_notation(cards, data):
    gaps = st.sampled_from(["", "", " ", ",", ", "])
    text = data.draw(gaps) + "".join(
        data.draw(usual_spellings(NAMES[card])) + data.draw(gaps) for card in cards
    )
    assert read_text(text) == (cards, False)
    assert list(pulje.parse_cards(text)) == cards


def test_they_agree_on_every_two_cards_run_together():
    """Here is where "Ac" and "Es", or "Te" and "n", could be cut another way."""
    usual = {
        **{name: card for card, name in enumerate(NAMES)},
        **{f"10{s}": 32 + n for n, s in enumerate("cdhs")},
    }
    for first, a in usual.items():
        for second, b in usual.items():
            assert read_text(first + second) == read_text((first + second).upper()) == ([a, b], False)


PIECES = [*"2359TAKDEBcdhsi10 ,-♠\ufe0fİ", "Es", "Kn", " spar ", " of ", " i ", "🂡", "\ud800", "suited"]


@settings(max_examples=examples(400))
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=12))
def test_any_text_gives_the_same_cards_or_the_same_error(text):
    try:
        cards = pulje.parse_cards(text)
    except CardError:
        assert refusal(lambda api: api.parse_cards(text), CardError).isprintable()
    else:
        assert read_text(text) == (list(cards), False)


def test_the_usual_notation_loads_no_words():
    program = (
        "import pulje, sys; pulje.rank('As Ks Qs Js 10s'); print([m for m in sys.modules if '_words' in m])"
    )
    assert run_python("-c", program).stdout == "[]\n"
