"""The tables, and ranking one hand at a time. It needs no NumPy, which keeps a first `rank` quick."""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_Release
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.object cimport Py_TPFLAGS_HEAPTYPE, Py_TYPE, PyObject
from cpython.tuple cimport PyTuple_GET_ITEM
from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset, strchr, strcmp, strncmp

from pulje._core.lookup cimport (
    ACE_TO_FIVE, ANY_SIZE, BADUGI, DEUCE_TO_SEVEN, EIGHT_OR_BETTER, LAST_BOARD_SLOT, LAST_FIVE_SLOT,
    LAST_SEVEN_SLOT, LAST_SIX_SLOT, MAX_PADDED, NO_ORDER, RANK_MASK, STANDARD, SUIT_BITS, WORST_EIGHT_LOW,
    HandKey, LookupTables, Order, Ranking, add_card, best_in_row, holding_fits, key_of_cards, low_ranks_in,
    lowest_bit, no_cards, omaha_flush, omaha_row, prefetch, rank_best_five, rank_either, rank_holding,
    rank_in_order, ranks_in, ranks_in_suit, sizes_fit, suits_with, with_omaha_flush,
)
from pulje._core.sweeper cimport Sweeper

import os

from pulje._base.arguments import choice
from pulje._cards.card import DECK
from pulje._cards.reading import read_cards, read_hand, read_two_hands
from pulje._orders.holdings import read_deal, read_holding
from pulje._orders.made import HOLDEM, Draw, Made
from pulje._orders.ranks import ORDERS, RANK_TYPES

include "tables.pxi"
include "kernels.pxi"
include "columns.pxi"
include "reading.pxi"
include "hands.pxi"
include "made.pxi"
include "ranker.pxi"
