import pytest
from support import refusal

import pulje
from pulje._cards.writing import STYLES
from pulje._words import LANGUAGES


@pytest.mark.parametrize(
    ("style", "lang", "text"),
    [
        ("plain", "en", "As Th Jc"),
        ("symbols", "en", "A♠ 10♥ J♣"),
        ("words", "en", "ace of spades, ten of hearts, jack of clubs"),
        ("plain", "da", "spar Es, hjerter 10, klør Kn"),
        ("symbols", "da", "Es♠ 10♥ Kn♣"),
        ("words", "da", "spar es, hjerter ti, klør knægt"),
    ],
)
def test_styles(api, style, lang, text):
    assert api.format_cards("AsThJc", style, lang) == text


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("style", STYLES)
def test_every_card_reads_back(api, style, lang):
    for card in range(52):
        text = api.format_cards([card], style, lang)
        assert api.parse_cards(text) == api.parse_cards(text.upper()) == (card,)
    assert api.parse_cards(api.format_cards(range(52), style, lang)) == tuple(range(52))


def test_an_unknown_style_lists_the_known():
    message = refusal(lambda api: api.format_cards("As", "emoji"), pulje.OptionError)
    assert message == "unknown style 'emoji'; choose from plain, symbols, words"
