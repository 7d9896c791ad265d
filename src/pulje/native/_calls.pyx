"""The same calls from Python, which is also how Numba knows them."""

from libc.limits cimport INT_MAX
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from pulje.native cimport _entries
from pulje.native._entries cimport Partial

from pulje._base.arguments import integer, iterate
from pulje._base.errors import PokerError, type_name
from pulje.solver import Indexer, Showdown


cdef int number_of(object card) except -1:
    card = integer(card, "a card")
    return card if 0 <= card < 52 else 52


cdef int read_row(object row, uint8_t* cards, int most=8) except -1:
    """Eight is one too many for any hand."""
    cdef int count = 0
    for card in iterate(row, "a row must be an array or a tuple of integers"):
        cards[count] = <uint8_t>number_of(card)
        count += 1
        if count == most:
            break
    return count


cdef tuple as_tuple(Partial hand):
    cdef uint64_t words[2]
    memcpy(words, &hand, sizeof(words))
    return words[0], words[1]


cdef Partial as_partial(object given) except *:
    cdef uint64_t words[2]
    cdef Partial hand
    if type(given) is not tuple or len(given) != 2:
        raise TypeError("a partial hand comes from no_cards or add_card")
    words[0], words[1] = given
    memcpy(&hand, words, sizeof(words))
    return hand


def rank_cards(row, /):
    """The rank of the best five of 5 to 7 cards, or 0 for bad ones. Only a wrong type raises."""
    cdef uint8_t cards[8]
    return _entries.rank_cards(cards, read_row(row, cards))


def rank_omaha(hole, board, /):
    """The rank of two of 4 to 6 hole cards and three of the board, or 0. Only a wrong type raises."""
    cdef uint8_t cards[16]
    return _entries.rank_omaha(cards, read_row(hole, cards), cards + 8, read_row(board, cards + 8))


def no_cards():
    """A partial hand to start from. It never raises."""
    return as_tuple(_entries.no_cards())


def add_card(hand, card, /):
    """The hand with one more card. A bad, repeated or eighth one spoils it. Only a wrong type raises."""
    return as_tuple(_entries.add_card(as_partial(hand), number_of(card)))


def rank_partial(hand, /):
    """The rank of a partial hand: 0 if it is spoilt or has under five cards. Only a wrong type raises."""
    return _entries.rank_partial(as_partial(hand))


def rank_each(hand, cards, ranks, /):
    """Puts into `ranks` the hand's rank with each of `cards`, and gives their count; 0 if they do not fit.

    Only a wrong type raises.
    """
    cdef Partial own = as_partial(hand)
    cdef bytes row = bytes([number_of(card) for card in cards])
    if getattr(ranks, "dtype", None) != "uint16" or ranks.ndim != 1 or not ranks.flags.carray:
        raise TypeError("ranks must be a one-dimensional array of uint16, writable and without gaps")
    cdef uint16_t[::1] out = ranks
    return _entries.rank_each(own, row, len(row), &out[0]) if 0 < len(row) <= min(len(out), INT_MAX) else 0


def index(indexer, row, /):
    """`indexer.index(row)`, or -1 for bad cards. Only a wrong type raises."""
    cdef uint8_t cards[10]
    if not isinstance(indexer, Indexer):
        raise TypeError(f"indexer must be an Indexer, not {type_name(indexer)}")
    return _entries.index(indexer, cards, read_row(row, cards, 10))


def values(showdown, reach, out, /):
    """`showdown.values(reach, out=out)` of one vector, and then 0; or else -1. Only a wrong type raises."""
    if not isinstance(showdown, Showdown) or getattr(out, "ndim", 0) != 1:
        raise TypeError("values takes a Showdown and two vectors")
    try:
        showdown.values(reach, out=out)
    except PokerError:
        return -1
    return 0
