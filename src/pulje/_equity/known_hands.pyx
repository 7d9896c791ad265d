"""Reads a spot in which every hand is plainly known. It never raises: all else goes to `read_spot`."""

from libc.stdint cimport uint64_t

from pulje._core.limits cimport MAX_SEATS
from pulje._core.ranker cimport Ranker
from pulje._core.reading cimport Hand, read_plain
from pulje._core.tables cimport Tables, tables

cdef const Tables* T = tables()


cdef list take(object cards, uint64_t* gone):
    cdef Hand hand
    cdef int i
    if cards is None:
        return []
    if not read_plain(T, cards, &hand) or hand.held.mask & gone[0]:
        return None
    gone[0] |= hand.held.mask
    return [hand.cards[i] for i in range(hand.held.count)]


def known_cards(Ranker ranker not None, int hole_size, int board_size, players, board, dead, /):
    """The hands, the board and the dead cards as lists, or None."""
    cdef uint64_t gone = ranker.ranking.missing
    cdef list hands = [], hand, shared, unused
    if type(players) is not list and type(players) is not tuple:
        return None
    for player in tuple(players[:MAX_SEATS + 1]):
        hand = take(player, &gone)
        if hand is None or len(hand) != hole_size:
            return None
        hands.append(hand)
    shared, unused = take(board, &gone), take(dead, &gone)
    if shared is None or unused is None or len(shared) > board_size or not 2 <= len(hands) <= MAX_SEATS:
        return None
    if ranker.ranking.lowest_card + hole_size * len(hands) + board_size + len(unused) > 52:
        return None
    return hands, shared, unused
