"""The same calls from Python, which is also how Numba knows them."""

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from pulje.native cimport _entries
from pulje.native._entries cimport Partial

from pulje._base.arguments import integer, iterate


cdef int number_of(object card) except -1:
    card = integer(card, "a card")
    return card if 0 <= card < 52 else 52


cdef int read_row(object row, uint8_t* cards) except -1:
    """Eight at most, which is one too many for any hand."""
    cdef int count = 0
    for card in iterate(row, "a row must be an array or a tuple of integers"):
        cards[count] = <uint8_t>number_of(card)
        count += 1
        if count == 8:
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
