"""Reads cards as people write them. The core reads the usual notation by itself, and sends the rest here.

The text is cut into words at its separators. A word is whole cards ("AsKd", "♦10"), bare ranks
("Kn", "AKQ") or a suit. A bare rank and the suit beside it make a card. In the end either every card
has a suit or none has.
"""

import re
from typing import NamedTuple
from unicodedata import category, normalize

from pulje._base.errors import CardError, short_repr
from pulje._cards import NAMES, RANKS, SUITS
from pulje._words import every_language, language

_LANGUAGES = every_language()

# Every spelling is in lower case. The words come from the language tables.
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

MAX_TEXT = 4096

_SEPARATORS = ",;:./\\|+&'\"`<>·•−，、；"
# Spaces, dashes, brackets, quotes, underscores and invisible marks, of every script.
_SEPARATOR_CATEGORIES = {"Zs", "Zl", "Zp", "Pd", "Ps", "Pe", "Pi", "Pf", "Pc", "Cf"}
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
_LONGEST_SPELLING = max(map(len, CARD_SPELLINGS))
_LONGEST_ENDING = max(map(len, ONE_SUIT_ENDINGS))
_USUAL_CARD = re.compile("(?:10|[2-9tjqka])[cdhs]")
SHORT_CARD = re.compile("(?:10|[2-9tjqka])[cdhs♣♦♥♠♧♢♡♤]")  # for finding the cards in a word with a slip
_EXAMPLES = "write cards like As, 10♥, ace of spades or spar es"
_ONE_SUIT = "for a hand in one suit, write like 'A-K-9-5-2 in spades' or 'Es-Ko-9-5-2 i spar'"


class ParsedCards(NamedTuple):
    cards: list[int]
    suitless: bool  # the suits in `cards` are stand-ins


class CardWord(NamedTuple):
    """One word and its meaning. A link, such as "of", has none of the three."""

    text: str
    cards: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    suit: int | None = None


def read_text(text: str) -> ParsedCards:
    """The cards in a string, in order. Duplicates are for the caller to find."""
    if len(text) > MAX_TEXT:
        raise CardError(f"the text is {len(text):,} characters long; the limit is {MAX_TEXT:,}")
    texts = [word for word in split_words(text) if word.lower() not in FILLERS]
    return _in_one_suit(texts) or _card_by_card(_join_suits([read_word(word) for word in texts]))


def read_card(text: str) -> int:
    cards, suitless = read_text(text)
    if len(cards) != 1:
        raise CardError(f"expected one card, but {short_repr(text)} holds {len(cards)}")
    if suitless:
        raise CardError(f"{short_repr(text)} has no suit; {_with_suit(text, cards[0] >> 2)}")
    return cards[0]


def is_bare_rank(text: str) -> bool:
    return len(text) <= MAX_TEXT and " ".join(split_words(text)).lower() in RANK_SPELLINGS


def split_words(text: str) -> list[str]:
    for character in set(text):
        if character in _EMOJI_SELECTORS:
            text = text.replace(character, "")
        elif character in _SEPARATORS or category(character) in _SEPARATOR_CATEGORIES:
            text = text.replace(character, " ")
        elif "０" <= character <= "ｚ" and character.isalnum():  # as East Asian keyboards type them
            text = text.replace(character, normalize("NFKC", character))
    return text.split()


def read_word(text: str) -> CardWord:
    word = text.lower()
    if word in CARD_SPELLINGS:
        return CardWord(text, cards=(CARD_SPELLINGS[word],))
    if word in RANK_SPELLINGS:
        return CardWord(text, ranks=(RANK_SPELLINGS[word],))
    if word in SUIT_SPELLINGS:
        return CardWord(text, suit=SUIT_SPELLINGS[word])
    if word in LINKS:
        return CardWord(text)
    usual = _USUAL_CARD.findall(word)
    if "".join(usual) == word:  # it means this and nothing else, as in the core
        return CardWord(text, cards=tuple(CARD_SPELLINGS[card] for card in usual))
    readings = _readings(word, CARD_SPELLINGS)
    meanings = [tuple(CARD_SPELLINGS[card] for card in reading) for reading in readings]
    if len(set(meanings)) > 1:
        one, other = (" ".join(NAMES[card] for card in cards[:8]) for cards in meanings)
        raise CardError(f"{short_repr(text)} could mean {one} or {other}; put spaces between the cards")
    if meanings:
        return CardWord(text, cards=meanings[0])
    return CardWord(text, ranks=_run_of_ranks(text))


def _readings(word: str, spellings: dict[str, int]) -> list[tuple[str, ...]]:
    """The ways to cut a word into spellings. Two are enough to show that it is ambiguous."""
    reaching: dict[int, list[tuple[str, ...]]] = {0: [()]}
    for start in range(len(word)):
        if before := reaching.pop(start, None):
            for end in range(start + 1, min(start + _LONGEST_SPELLING, len(word)) + 1):
                if word[start:end] in spellings:
                    ways = reaching.setdefault(end, [])
                    ways += [(*way, word[start:end]) for way in before][: 2 - len(ways)]
    return reaching.get(len(word), [])


def _run_of_ranks(text: str) -> tuple[int, ...]:
    """Ranks with nothing between them, as in "AKQJT" and "86432"."""
    readings = _readings(text.lower(), RANK_MARKS)
    if not readings:
        raise CardError(_unreadable(text))
    marks = readings[0]
    if "d" in marks:
        apart = "-".join(mark.capitalize() for mark in marks)
        raise CardError(
            f"{short_repr(text)} could mean two hands, since D is both the queen and diamonds; "
            f"write the ranks apart, as in {short_repr(apart)}, or give every card a suit"
        )
    return tuple(RANK_MARKS[mark] for mark in marks)


def _in_one_suit(texts: list[str]) -> ParsedCards | None:
    """A hand such as "Es-9-7-5-2 i spar", or None where the text is not of that form."""
    for size in range(min(_LONGEST_ENDING, len(texts) - 1), 0, -1):
        suit = ONE_SUIT_ENDINGS.get(tuple(text.lower() for text in texts[-size:]))
        if suit is not None:
            break
    else:
        return None
    ending = " ".join(texts[-size:])
    words = [read_word(text) for text in texts[:-size]]
    ranks = [rank for word in words for rank in word.ranks]
    if len(ranks) == 1 or not all(word.ranks for word in words):
        if texts[-size].lower() in LINKS and texts[-1].lower() in SUIT_SPELLINGS:
            return None  # the suit of the last card alone: "es i spar"
        if not all(word.ranks for word in words):
            raise CardError(
                f"{short_repr(ending)} gives the whole hand one suit, so write only ranks before it"
            )
    if too_many := _too_many(words, 1):
        raise CardError(
            f"{too_many}, so the hand cannot be {short_repr(ending)}; for mixed suits, leave those words out"
        )
    return ParsedCards([4 * rank + suit for rank in ranks], suitless=True)


def _join_suits(words: list[CardWord]) -> list[CardWord]:
    """Makes one card of "spar es", "A ♠" or "ace of spades"."""
    joined: list[CardWord] = []
    place = 0
    while place < len(words):
        group = words[place : place + 3]
        if len(group) < 3 or not group[0].ranks or group[1].text.lower() not in LINKS:
            group = group[:2]
        ranks = group[0].ranks + group[-1].ranks
        suit = group[-1].suit if group[0].ranks else group[0].suit
        if len(ranks) == 1 and suit is not None:
            joined.append(CardWord(" ".join(word.text for word in group), cards=(4 * ranks[0] + suit,)))
            place += len(group)
        elif words[place].cards or words[place].ranks:
            joined.append(words[place])
            place += 1
        elif words[place].suit is None:
            raise CardError(
                f"{short_repr(words[place].text)} must stand between a rank and a suit; {_EXAMPLES}"
            )
        else:
            raise CardError(f"{short_repr(words[place].text)} is a suit with no rank of its own; {_ONE_SUIT}")
    return joined


def _card_by_card(words: list[CardWord]) -> ParsedCards:
    bare = [word for word in words if word.ranks]
    if not bare:
        return ParsedCards([card for word in words for card in word.cards], suitless=False)
    suited = [word for word in words if word.cards]
    if not suited:
        if too_many := _too_many(bare, 4):
            raise CardError(f"{too_many}, and a deck has four")
        return ParsedCards(_in_mixed_suits([rank for word in bare for rank in word.ranks]), suitless=True)
    if len(suited) > 1 or len(bare) == 1:
        fix = _with_suit(bare[0].text, bare[0].ranks[0])
        raise CardError(f"{short_repr(bare[0].text)} has no suit, but other cards do; {fix}")
    odd = suited[0]
    meaning = " ".join(NAMES[card] for card in odd.cards[:8])
    named = short_repr(odd.text) + ("" if odd.text == meaning else f" ({meaning})")
    # As in "A K Q J 10 of spades", where the suit was likely meant for all.
    fix = _ONE_SUIT if " " in odd.text else "give every card a suit, or none"
    raise CardError(f"{named} has a suit, but the other cards do not; {fix}")


def _too_many(words: list[CardWord], most: int) -> str | None:
    counts = [0] * 13
    for word in words:
        for rank in word.ranks:
            counts[rank] += 1
            if counts[rank] > most:
                return f"{short_repr(word.text)} makes {counts[rank]} {language('en').ranks[rank].many}"
    return None


def _in_mixed_suits(ranks: list[int]) -> list[int]:
    """Deals the suits in turn along the sorted ranks: no card comes twice, and seven hold no flush."""
    cards = [0] * len(ranks)
    for turn, place in enumerate(sorted(range(len(ranks)), key=ranks.__getitem__)):
        cards[place] = 4 * ranks[place] + turn % 4
    return cards


def _with_suit(text: str, rank: int) -> str:
    if text.strip().lower() == "es":
        return "Es is Danish for the ace, so write the ace of spades as As or Es♠"
    return f"add c, d, h or s, as in {RANKS[rank]}h"


def _unreadable(text: str) -> str:
    word = text.lower()
    if word in JOKERS or not JOKERS.isdisjoint(word):
        return f"{short_repr(text)} shows a joker, and the deck has none"
    if word == "knight" or not KNIGHTS.isdisjoint(word):
        return f"{short_repr(text)} shows a knight, which poker lacks; did you mean the jack or the queen?"
    if word in SUIT_LETTERS:
        return f"{short_repr(text)} is a suit with no rank; write the two together, as in A{word}"
    # In cards run together, point at the first that is not one.
    if len(word) == len(text) and len(SHORT_CARD.findall(word)) > 1:
        start = 0
        while match := SHORT_CARD.match(word, start):
            start = match.end()
        following = SHORT_CARD.search(word, start)
        slip = text[start : following.start() if following else None]
        if 0 < len(slip) < 4:
            return (
                f"cannot read {short_repr(slip)} in {short_repr(text)} as a card; {_suggestion(slip.lower())}"
            )
    return f"cannot read {short_repr(text)} as a card; {_suggestion(word)}"


def _suggestion(word: str) -> str:
    rank, suit = word[:-1], word[-1]
    if word in RANK_MARKS:
        return f"it has no suit; {_with_suit(word, RANK_MARKS[word])}"
    if suit in SUIT_LETTERS and rank in ("1", "0", "1o", "01"):
        return f"did you mean {f'A{suit} or ' if rank == '1' else ''}10{suit}?"
    if suit in SUIT_LETTERS and rank in ("11", "12", "13", "14"):
        return f"did you mean {RANKS[int(rank) - 2]}{suit}?"
    if word.isdecimal():
        return "the ranks are 2 to 10, J, Q, K and A, and card numbers must be integers, not text"
    if len(word) > 5 and _readings(word.strip("cdhs♣♦♥♠"), RANK_MARKS):  # as in "AKQJTs"
        return _ONE_SUIT
    if len(word) > 3:
        from difflib import get_close_matches

        for close in get_close_matches(word[:40], [*RANK_SPELLINGS, *SUIT_SPELLINGS], n=1, cutoff=0.75):
            return f"did you mean {close!r}?"
    if rank in RANK_MARKS:
        return "the suits are c, d, h and s"
    if suit in SUIT_LETTERS and len(rank) == 1:
        return "the ranks are 2 to 10, J, Q, K and A"
    return _EXAMPLES
