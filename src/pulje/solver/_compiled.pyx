"""Values and indices of every hand at once."""

cimport cython
from cpython.buffer cimport PyBUF_RECORDS_RO, PyBuffer_IsContiguous, PyBuffer_Release, PyObject_GetBuffer
from cpython.exc cimport PyErr_CheckSignals, PyErr_Clear
from cpython.pythread cimport (
    NOWAIT_LOCK, WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_release_lock, PyThread_type_lock,
)
from libc.math cimport cbrt, sqrt
from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcmp, memcpy, memset, strcmp

from pulje._core._compiled cimport (
    CardList, active_kernel, active_sweeper, load_unsigned, read_checked, read_plain, tables,
)
from pulje._core.lookup cimport (
    COMBINATIONS, MAX_CHIPS, RANK_MASK, STANDARD, SUIT_BITS, HandKey, LookupTables, Order, add_card,
    binomial, bit_count, combination_index, lowest_bit, no_cards, rank_best_five,
)
from pulje._core.sweeper cimport MOST_BLOCKS, MOST_PIECES, Payoff, Piece, SortedHands, Sweeper
from pulje._equity._compiled cimport (
    MOST_SLICES, Arena, HeadsUp, Matchups, RankPairs, Runouts, RunoutSweep, cut_slice, deck_without,
    every_hand_against, list_hands, list_runouts, rescale, river_of, sort_by_rank, sort_river,
)
from pulje._play._compiled cimport CompiledRules, act, compile_rules, open_betting, raise_bounds
from pulje._play.engine.actions cimport CALL, CHECK, FOLD, RAISE, Action, Ratio, raise_total
from pulje._play.engine.state cimport BETTING, ROUND_OVER, PlayState
from pulje._ranges._compiled cimport read_plain_range
from pulje.solver.cfr cimport (
    LANES, NO_CARD, BoardHands, CfrKernel, CfrStep, Terminals, WeightedHand, pulje_avx2_cfr,
    pulje_portable_cfr,
)

from itertools import product

import numpy as np

from pulje._base.arguments import bounded
from pulje._base.errors import CountError, OptionError, error_context
from pulje._base.threads import check_threads, run_chunks
from pulje._cards.card import CARDS_OF, DECK
from pulje._cards.reading import read_cards
from pulje._play.rules import Rules
from pulje.solver._checks import check_board, in_blocks, read_against, read_deal, read_index

include "_strength.pxi"
include "_isomorphism.pxi"
include "_margins.pxi"
include "_numbering.pxi"
include "_payoffs.pxi"
include "_betting_tree.pxi"
include "_board_tree.pxi"
include "_cfr.pxi"
include "_push_deals.pxi"
