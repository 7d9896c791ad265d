"""Counts and samples deals."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_FromDouble
from cpython.object cimport PyObject_GenericSetAttr
from libc.math cimport INFINITY, frexp, ldexp, sqrt
from libc.stdint cimport INT16_MAX, int16_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from pulje._core._compiled cimport (
    BLOCK, MOST_COLUMNS, STREAMS, CardList, Column, DealerState, Kernel, Ranker, active_kernel,
    active_sweeper, deal_portably, rank_columns, read_plain, split_mix, tables,
)
from pulje._core.lookup cimport (
    COMBINATIONS, LAST_BOARD_SLOT, LAST_SEVEN_SLOT, MAX_BOARD, MAX_SEATS, NO_ORDER, POT_PARTS, RANK_MASK,
    STANDARD, SUIT_BITS, HandKey, LookupTables, Order, Ranking, add_card, best_in_row, binomial, bit_count,
    card_at, combination_index, key_of_mask, lowest_bit, no_cards, omaha_flush, omaha_row, rank_best_five,
    rank_holding, rank_unsuited, ranks_in, sizes_fit, slot,
)
from pulje._core.sweeper cimport MOST_BLOCKS, MOST_PIECES, Payoff, Piece, SortedHands, Sweeper
from pulje._equity.sampling.xoshiro cimport Xoshiro, random_below, random_bits, random_fraction, seed_xoshiro
from pulje._ranges._compiled cimport HandSet, choose_table, read_plain_range, start_of
from pulje._ranges._compiled cimport Choose, Cursor, hand_at, has_index, index_of, next_hand

from functools import cache

from pulje._base.errors import RangeError
from pulje._base.threads import MAX_THREADS
from pulje._equity.results import Equity
from pulje._equity.spots import MAX_SEED_BITS, Spot
from pulje._orders.specs import SPECS, find_spec
from pulje._ranges.range import Range
from pulje._ranking.games import Game, game_of


# Left to itself, the compiler makes one slow copy of the loops in place of one for each set of constants.
cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__OPTIMIZE__)
    #undef CYTHON_INLINE
    #define CYTHON_INLINE inline __attribute__((always_inline))
    #endif
    """


include "problem.pxi"
include "tally.pxi"
include "exact/boards.pxi"
include "exact/groups.pxi"
include "exact/enumeration.pxi"
include "exact/sorted_hands.pxi"
include "exact/heads_up.pxi"
include "exact/matchups.pxi"
include "exact/subsets.pxi"
include "exact/two_random.pxi"
include "fast_path.pxi"
include "sampling/search.pxi"
include "sampling/trials.pxi"
include "sampling/two_cards.pxi"
include "sampling/omaha.pxi"
