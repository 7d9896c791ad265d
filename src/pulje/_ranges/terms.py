"""What one term of a range stands for, such as "QQ+" or "Th9h-7h6h", and the terms that write a range.

A *combination* is two cards, kept as their index. A *hand* is two ranks and a kind: "s", "o",
"" for both and for a pair, or two exact suits.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from pulje._base.errors import CardError, CountError, RangeError, short_repr
from pulje._cards.card import CARDS_OF, NAMES, RANKS, SUITS, combination_index
from pulje._cards.reading import read_cards

HandType = tuple[int, int, str]
ACE = 12
PERCENTAGES = r"(?:([0-9]*+\.[0-9]++|[0-9]++)%?-)?([0-9]*+\.[0-9]++|[0-9]++)%"  # 15%, or 5%-15%
_EXAMPLES = "write hands like QQ+, AKs, A5s-A2s, AhKh or random, and weights like AQs:0.75"
_CARDS = {name.lower(): card for card, name in enumerate(NAMES)}
_SIZES = {2: "two", 4: "four", 5: "five", 6: "six"}
SUIT_SYMBOLS = str.maketrans("♣♧♦♢♥♡❤♠♤", "ccddhhhss")

# The 169 hands by their equity against three random hands, as `tests/order_hands.py` prints them.
BEST_FIRST = """
AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs QJs KTs AJo KQo QTs A9s 77 ATo JTs KJo A8s K9s QJo
A7s KTo Q9s A5s 66 QTo A6s J9s A9o A4s T9s K8s JTo A3s K7s A8o Q8s K9o A2s J8s K6s 55 T8s A7o 98s Q9o
K5s A5o J9o Q7s T9o K4s A6o A4o K8o J7s Q6s T7s K3s 97s 87s A3o 44 Q5s K7o K2s Q8o Q4s J8o A2o T8o K6o
J6s 76s T6s 98o 86s Q3s 96s J5s K5o Q2s J4s 33 Q7o 65s K4o 75s J7o J3s T5s T7o 85s Q6o 87o 95s 97o K3o
T4s J2s 54s Q5o 64s T3s K2o 22 74s Q4o T2s 84s 76o J6o 94s 86o T6o 53s 96o 93s Q3o J5o 63s 43s 92s Q2o
73s J4o 65o 83s 75o 52s 82s 85o T5o J3o 95o 42s 54o 62s T4o J2o 72s 64o 32s T3o 74o 84o T2o 94o 53o 93o
63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""

_PAIRED = [(high, low) for high in range(4) for low in range(high)]
_SUITED = [(suit, suit) for suit in range(4)]
_OFFSUIT = [(high, low) for high in range(4) for low in range(4) if high != low]
COMBINATIONS_OF = {
    (high, low, kind): [combination_index(4 * high + one, 4 * low + other) for one, other in suits]
    for high in range(13)
    for low in range(high + 1)
    for kind, suits in (
        {"s": _SUITED, "o": _OFFSUIT, "": _SUITED + _OFFSUIT} if low < high else {"": _PAIRED}
    ).items()
}
_HANDS = {(RANKS[high] + RANKS[low]).lower() + kind: (high, low, kind) for high, low, kind in COMBINATIONS_OF}


def _plain(term: str) -> str:
    return (term if term.isascii() else term.translate(SUIT_SYMBOLS)).lower().replace("10", "t")


def is_card(word: str) -> bool:
    return _plain(word) in _CARDS


def is_hand(word: str) -> bool:
    return _plain(word) in _HANDS or (is_card(word[:2]) and is_card(word[2:]))


def expand(term: str) -> Sequence[int]:
    """The combinations of one term."""
    if term[-1] == "%":
        least, most = read_percentages(term)
        return best(most)[len(best(least)) :]
    text = _plain(term)
    if text in _HANDS:
        return COMBINATIONS_OF[_HANDS[text]]
    if text == "random":
        return range(len(CARDS_OF))
    if text[-1] == "+":
        high, low, kind = _hand(text[:-1], term)
        # Nothing lies between a connector's kicker and its top card, so both cards rise, as in a pair.
        return _span((high, low), (ACE, ACE - high + low) if high - low < 2 else (high, high - 1), kind)
    if "-" in text:
        first, _, last = text.partition("-")
        end = _hand(first, term)
        return _between(end, _hand(last, term), term) if last else _downwards(end, term)
    if text[1:2] == "x" and (hand := _HANDS.get(f"{text[0]}2{text[2:]}")) and hand[0]:
        return _span(hand[:2], (hand[0], hand[0] - 1), hand[2])
    if text[:2] in _CARDS and text[2:] in _CARDS:
        return [_combination(term, _CARDS[text[:2]], _CARDS[text[2:]])]
    from pulje._cards.notation import MAX_TEXT, read_word  # for the rarer spellings, such as "♠A♠K"

    try:
        cards = read_word(term).cards if len(term) <= MAX_TEXT else ()
    except CardError:
        cards = ()
    if len(cards) == 2:
        return [_combination(term, *cards)]
    if cards:
        raise RangeError(
            f"a combination has two cards, but {short_repr(term)} has {len(cards)}", code="not-two-cards"
        )
    return COMBINATIONS_OF[_hand(text, term)]


def best(percent: float) -> list[int]:
    """The fewest of the best hands that make up so much of all combinations."""
    keys: list[int] = []
    for hand in BEST_FIRST.lower().split():
        if 100 * len(keys) / len(CARDS_OF) < percent:
            keys += COMBINATIONS_OF[_HANDS[hand]]
    return keys


def read_percentages(term: str) -> tuple[float, float]:
    match = re.fullmatch(PERCENTAGES, term)
    if not match or max(ends := [float(end) for end in match.groups("0")]) > 100:
        raise RangeError(
            f"cannot read {short_repr(term)} as the best hands; write like 15% or 5%-15%, up to 100%"
        )
    return min(ends), max(ends)


def named_combinations(term: str) -> Sequence[int]:
    """All of them, but of a term that runs down to the end of whatever deck there is, only its highest."""
    text, keys = _plain(term), expand(term)
    return [max(keys)] if text == "random" or text[-1] == "-" or text[1:2] == "x" else keys


def marks_its_kind(term: str) -> bool:
    """Whether each hand in it is a pair, or says which suits it has."""
    hands = (_HANDS.get(end) or _HANDS.get(end[::-1]) for end in _plain(term).rstrip("+").split("-"))
    return all(hand is None or hand[0] == hand[1] or hand[2] for hand in hands)


def _hand(text: str, term: str) -> HandType:
    if hand := _HANDS.get(text) or _HANDS.get(text[1::-1] + text[2:]):
        return hand
    if text[:2] in _CARDS and text[2:] in _CARDS:
        high, low = CARDS_OF[_combination(term, _CARDS[text[:2]], _CARDS[text[2:]])]
        return high >> 2, low >> 2, SUITS[high & 3] + SUITS[low & 3]
    if text[:2] in _HANDS and text[2:] in ("s", "o"):
        raise RangeError(f"a pair takes no s or o, but {short_repr(term)} has one")
    raise RangeError(f"cannot read {short_repr(term)} in the range; {_EXAMPLES}")


def hand_name(high: int, low: int, kind: str) -> str:
    if len(kind) == 2:
        return RANKS[high] + kind[0] + RANKS[low] + kind[1]
    return RANKS[high] + RANKS[low] + kind


def _downwards(hand: HandType, term: str) -> list[int]:
    high, low, kind = hand
    if high - low == 1 and low:
        top, kicker_down, both_down = (hand_name(*ranks, kind) for ranks in ((high, low), (high, 0), (1, 0)))
        raise RangeError(
            f"{short_repr(term)} could be {top}-{kicker_down} or {top}-{both_down}; write one of those"
        )
    return _span((0 if high == low else high, 0), (high, low), kind)


def _between(one: HandType, other: HandType, term: str) -> list[int]:
    bottom, top = sorted([one, other])
    same_top_card = bottom[0] == top[0] != top[1]
    if bottom[2] != top[2] or not (same_top_card or bottom[0] - bottom[1] == top[0] - top[1]):
        raise RangeError(
            f"the ends of {short_repr(term)} do not line up; they must be alike, and be two pairs (QQ-88), "
            "share their top card (A5s-A2s) or have the same gap (T9s-65s)"
        )
    return _span(bottom[:2], top[:2], top[2])


def _span(bottom: tuple[int, int], top: tuple[int, int], kind: str) -> list[int]:
    """The kicker rises from bottom to top, and the top card with it if the two ends differ there."""
    rises = top[0] > bottom[0]
    keys = []
    for step in range(top[1] - bottom[1] + 1):
        high, low = bottom[0] + step * rises, bottom[1] + step
        if len(kind) == 2:
            keys.append(combination_index(4 * high + SUITS.index(kind[0]), 4 * low + SUITS.index(kind[1])))
        else:
            keys += COMBINATIONS_OF[high, low, kind]
    return keys


def _combination(term: str, one: int, other: int) -> int:
    if one == other:
        raise RangeError(f"duplicate card {NAMES[one]} in {short_repr(term)}")
    return combination_index(one, other)


def read_combination(combination: object, size: int) -> list[int]:
    try:
        cards = read_cards(combination)
    except CardError as error:
        example = "AhKhQsJsTd9d"[: 2 * size]
        raise CardError(f"{error}; a combination is {_SIZES[size]} cards, such as {example}") from None
    if len(cards) != size:
        raise CountError(f"a combination has {_SIZES[size]} cards, got {len(cards)}")
    return cards


def write_range(weights: dict[int, float]) -> str:
    """Text that reads back equal: pairs, then hands by top card, then stray combinations, each once."""
    if len(weights) == len(CARDS_OF) and len(levels := set(weights.values())) == 1:
        return "random" + _written_weight(levels.pop())
    left = dict(weights)
    terms = _take_runs(left, [(rank, rank, "") for rank in range(ACE, -1, -1)])
    for high in range(ACE, 0, -1):
        suited, offsuit = (
            _take_runs(left, [(high, low, kind) for low in range(high - 1, -1, -1)]) for kind in "so"
        )
        for term in suited:
            if (twin := term.replace("s", "o")) in offsuit:
                offsuit.remove(twin)
                term = term.replace("s", "")
            terms.append(term)
        terms += offsuit
    for key in sorted(left, reverse=True):
        terms.append("".join(NAMES[card] for card in CARDS_OF[key]) + _written_weight(left[key]))
    return ",".join(terms)


def _take_runs(left: dict[int, float], hands: list[HandType]) -> list[str]:
    """Terms for the neighbouring hands that are whole and of one weight. Takes them out of `left`."""

    def level(hand: HandType) -> float | None:
        levels = {left.get(key) for key in COMBINATIONS_OF[hand]}
        return levels.pop() if len(levels) == 1 else None

    terms = []
    for weight, neighbours in groupby(hands, level):
        if weight is not None:
            run = list(neighbours)
            top, bottom = hand_name(*run[0]), hand_name(*run[-1])
            term = top if len(run) == 1 else f"{bottom}+" if run[0] == hands[0] else f"{top}-{bottom}"
            terms.append(term + _written_weight(weight))
            for hand in run:
                for key in COMBINATIONS_OF[hand]:
                    del left[key]
    return terms


def _written_weight(weight: float) -> str:
    if weight <= 1:
        return "" if weight == 1 else f":{weight!r}"
    return f":{as_percentage(weight)}%"  # a bare number above 1 would read back as a percentage


def as_percentage(weight: float) -> str:
    """Moving the point loses no digit."""
    digits, _, exponent = repr(weight).partition("e")
    if exponent:
        return f"{digits}e{int(exponent) + 2}"
    whole, _, fraction = digits.partition(".")
    return f"{int(f'{whole}{fraction[:2]:0<2}')}.{fraction[2:]}".removesuffix(".")
