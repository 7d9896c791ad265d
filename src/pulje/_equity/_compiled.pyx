"""Counts and samples deals."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.float cimport PyFloat_FromDouble
from cpython.long cimport PyLong_FromDouble
from cpython.object cimport PyObject_GenericSetAttr
from libc.math cimport INFINITY, frexp, ldexp, sqrt
from libc.stdint cimport INT16_MAX, int16_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.stdlib cimport calloc, free, free as release, malloc, realloc
from libc.string cimport memcpy, memset

from pulje._core._compiled cimport Ranker, active_kernel, active_sweeper, rank_columns, read_plain, tables
from pulje._core._compiled cimport MOST_COLUMNS
from pulje._core.lookup cimport combination_index
from pulje._core._compiled cimport BLOCK, STREAMS, Column, DealerState, Kernel, deal_portably, split_mix
from pulje._core.lookup cimport COMBINATIONS, MAX_BOARD, MAX_SEATS, POT_PARTS
from pulje._core.lookup cimport (
    LAST_BOARD_SLOT, LAST_SEVEN_SLOT, RANK_MASK, SUIT_BITS, HandKey, Ranking, add_card, best_in_row, card_at,
    key_of_mask, no_cards, omaha_flush, omaha_row, rank_best_five, rank_holding, rank_unsuited, ranks_in,
    sizes_fit, slot,
)
from pulje._core._compiled cimport CardList
from pulje._core.sweeper cimport MOST_BLOCKS, MOST_PIECES, SortedHands, Payoff, Piece, Sweeper
from pulje._core.lookup cimport NO_ORDER, STANDARD, LookupTables, Order, bit_count, lowest_bit
from pulje._equity.exact.ladder cimport RANK_PAIRS, Hands, RankPair, Runouts
from pulje._equity.exact.matchups cimport KINDS, WIDTH, Wins
from pulje._equity.exact.slices cimport MOST_SLICES
from pulje._equity.exact.sweep cimport Counts, Slice
from pulje._equity.layout cimport Combo, Seat, Spot
from pulje._equity.sampling.xoshiro cimport Xoshiro, random_below, random_bits, random_fraction, seed_xoshiro
from pulje._ranges._compiled cimport HandSet, choose_table, read_plain_range, start_of
from pulje._ranges.omaha.sets cimport Choose, Cursor, hand_at, has_index, index_of, next_hand

from functools import cache

from pulje._base.errors import RangeError
from pulje._base.threads import MAX_THREADS
from pulje._equity.results import Equity
from pulje._equity.spots import MAX_SEED_BITS, Spot as GivenSpot
from pulje._orders.specs import SPECS, find_spec
from pulje._ranges.range import Range
from pulje._ranking.games import Game, game_of

include "layout.pxi"
include "tally.pxi"
include "exact/boards.pxi"
include "exact/ladder.pxi"
include "exact/slices.pxi"
include "exact/duel.pxi"
include "exact/groups.pxi"
include "exact/enumeration.pxi"
include "exact/matchups.pxi"
include "exact/shares.pxi"
include "exact/two_random.pxi"
include "exact/small.pxi"
include "exact/sweep.pxi"
include "sampling/draw.pxi"
include "omaha/deal.pxi"
include "omaha/seating.pxi"
include "omaha/sweep.pxi"
include "plain.pxi"
include "sampling/search.pxi"
include "sampling/trials.pxi"
include "sampling/weighted_deal.pxi"
