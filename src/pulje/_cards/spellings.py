"""Every spelling of a rank, a suit and a card, in lower case. The words come from the language tables."""

from pulje._cards.names import RANKS, SUITS
from pulje._words import every_language

_LANGUAGES = every_language()

RANK_SPELLINGS = {
    spelling.lower(): rank
    for words in _LANGUAGES
    for rank, forms in enumerate(words.ranks)
    for spelling in (forms.mark, forms.name, *forms.also.split())
}
# The ranks as cards and players abbreviate them: A, 10, Kn, B.
RANK_MARKS = {
    spelling.lower(): rank
    for words in _LANGUAGES
    for rank, forms in enumerate(words.ranks)
    for spelling in (forms.mark, *forms.also.split())
    if not spelling.islower()
}
SUIT_LETTERS = {letter: suit for suit, letter in enumerate(SUITS)}
# Unlike a letter, these may stand apart from their rank.
SUIT_SPELLINGS = {
    **{symbol: suit for suit, symbols in enumerate(("♣♧", "♦♢", "♥♡❤", "♠♤")) for symbol in symbols},
    **{
        spelling: suit
        for words in _LANGUAGES
        for suit, forms in enumerate(words.suits)
        for spelling in (forms.name, *forms.also.split())
    },
}
LINKS = {link for words in _LANGUAGES for link in words.links}
FILLERS = {filler for words in _LANGUAGES for filler in words.fillers}

# What may follow the ranks of a hand in one suit. Where it names no suit, any will do.
ONE_SUIT_ENDINGS = {
    **{tuple(ending.split()): 0 for words in _LANGUAGES for ending in words.all_in_any_suit},
    **{
        (*lead.split(), spelling): suit
        for words in _LANGUAGES
        for lead in words.all_in_suit
        for spelling, suit in SUIT_SPELLINGS.items()
    },
}

# Unicode has a row for each suit: ace, 2 to 10, jack, knight, queen, king.
_ROWS = (0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0)
_COLUMNS = (*range(2, 12), 13, 14, 1)
KNIGHTS = {chr(row + 12) for row in _ROWS}
JOKERS = {"\U0001f0bf", "\U0001f0cf", "\U0001f0df", "joker", "jokers", "jokere"}

USUAL = {
    mark + letter: 4 * rank + suit
    for mark, rank in (*zip(RANKS.lower(), range(13), strict=True), ("10", 8))
    for letter, suit in SUIT_LETTERS.items()
}


def card_spellings() -> list[tuple[str, int]]:
    """Each card as one word, rank first or suit first."""
    spellings = [
        (chr(row + column), 4 * rank + suit)
        for suit, row in enumerate(_ROWS)
        for rank, column in enumerate(_COLUMNS)
    ]
    for ranks, suits in ((RANK_MARKS, SUIT_LETTERS), (RANK_SPELLINGS, SUIT_SPELLINGS)):
        for rank_text, rank in ranks.items():
            for suit_text, suit in suits.items():
                spellings += [
                    (rank_text + suit_text, 4 * rank + suit),
                    (suit_text + rank_text, 4 * rank + suit),
                ]
    # "Es" is the ace, and not the ace of spades.
    return [(spelling, card) for spelling, card in spellings if spelling not in RANK_SPELLINGS]


CARD_SPELLINGS = dict(card_spellings())
