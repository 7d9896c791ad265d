"""Values and indices of every hand at once."""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals, PyErr_Clear
from libc.math cimport cbrt, sqrt
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcmp, memset, strcmp

from pulje._core._compiled cimport active_sweeper, read_checked, read_plain, tables
from pulje._core.lookup cimport combination_index
from pulje._core.lookup cimport COMBINATIONS
from pulje._core.lookup cimport RANK_MASK, SUIT_BITS, HandKey, add_card, no_cards, rank_best_five
from pulje._core._compiled cimport CardList, load_unsigned
from pulje._core.sweeper cimport MOST_BLOCKS, MOST_PIECES, SortedHands, Payoff, Piece, Sweeper
from pulje._core.lookup cimport STANDARD, LookupTables, bit_count, lowest_bit
from pulje._equity._compiled cimport (
    Duel, Matchups, Sweep, sort_river, cut_slice, deck_without, every_hand_against, list_hands,
    list_runouts, rescale, river_of, ways_to_choose,
)
from pulje._equity.exact.ladder cimport Hands, Runouts
from pulje._equity.exact.slices cimport MOST_SLICES
from pulje.solver._isomorphism cimport MOST_CARDS, Pattern, Scheme
from pulje.solver._payoffs cimport Sweeps

import numpy as np

from pulje._base.errors import error_context
from pulje._base.threads import check_threads, run_chunks
from pulje._cards.card import DECK
from pulje._cards.reading import read_cards
from pulje._equity._compiled import Matchups
from pulje.solver._arguments import check_board, read_deal, read_groups, read_index
from pulje.solver._blocks import in_blocks
from pulje.solver._shapes import holdings_of, list_patterns

include "_board.pxi"
include "_isomorphism.pxi"
include "_margins.pxi"
include "_numbering.pxi"
include "_payoffs.pxi"
include "_strength.pxi"
