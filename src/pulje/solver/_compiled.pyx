"""Values and indices of every hand at once."""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals, PyErr_Clear
from libc.math cimport cbrt, sqrt
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcmp, memset, strcmp

from pulje._core._compiled cimport CardList, active_sweeper, load_unsigned, read_checked, read_plain, tables
from pulje._core.lookup cimport (
    COMBINATIONS, RANK_MASK, STANDARD, SUIT_BITS, HandKey, LookupTables, add_card, binomial, bit_count,
    combination_index, lowest_bit, no_cards, rank_best_five,
)
from pulje._core.sweeper cimport MOST_BLOCKS, MOST_PIECES, Payoff, Piece, SortedHands, Sweeper
from pulje._equity._compiled cimport (
    MOST_SLICES, Arena, HeadsUp, Matchups, RankPairs, Runouts, RunoutSweep, cut_slice, deck_without,
    every_hand_against, list_hands, list_runouts, rescale, river_of, sort_river,
)

from itertools import product

import numpy as np

from pulje._base.errors import error_context
from pulje._base.threads import check_threads, run_chunks
from pulje._cards.card import DECK
from pulje._cards.reading import read_cards
from pulje.solver._checks import check_board, in_blocks, read_deal, read_groups, read_index

include "_strength.pxi"
include "_isomorphism.pxi"
include "_margins.pxi"
include "_numbering.pxi"
include "_payoffs.pxi"
include "_push_deals.pxi"
