"""Ranks the rows of arrays."""

cimport cython
cimport numpy as np
from cpython.buffer cimport PyBUF_RECORDS, PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t, int8_t, uint16_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset, strchr

from pulje._core._compiled cimport (
    BLOCK, DRAW_FLAGS, MADE_HAND, NO_PAD, PAD, STEP, CardList, Column, Kernel, Ranker, active_kernel,
    load_unsigned, narrow_portably, rank_columns, rank_padded_columns, read_plain, tables, whole_steps,
)
from pulje._core.lookup cimport (
    DEUCE_TO_SEVEN, MAX_PADDED, LookupTables, Order, Ranking, no_cards, prefetch, sizes_fit,
)

from sys import byteorder

from pulje._base.threads import MAX_THREADS

include "rows.pxi"
include "blocks.pxi"
