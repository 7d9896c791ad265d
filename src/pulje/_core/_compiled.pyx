"""The tables, and ranking one hand at a time.

A first `rank` must be quick, so whatever else of pulje a call needs is imported where it is used.
"""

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
from pulje._orders._compiled cimport new_rank

import os

from pulje._orders import ORDERS
from pulje._orders.ranks import RANK_TYPES

cdef extern from "table_data.h":
    const LookupTables PULJE_TABLES

cdef const LookupTables* T = &PULJE_TABLES


cdef const LookupTables* tables() noexcept nogil:
    return T


def sizes():
    """The bytes that the standard order reads, and the bytes of all tables."""
    return <const char*>&T.orders[0] - <const char*>&T.key[0] + sizeof(Order), sizeof(LookupTables)


include "kernels.pxi"
include "fast_path.pxi"
include "hands.pxi"
include "made.pxi"
include "columns.pxi"
