"""Ranks the rows of arrays."""

cimport cython
cimport numpy as np
from cpython.buffer cimport PyBUF_RECORDS, PyBUF_RECORDS_RO, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int64_t, int8_t, uint16_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset, strchr

from pulje._core._compiled cimport (
    Ranker, active_kernel, rank_columns, rank_padded_columns, read_plain, tables,
)
from pulje._core._compiled cimport whole_steps
from pulje._core._compiled cimport BLOCK, NO_PAD, PAD, STEP, Column, Kernel, narrow_portably
from pulje._core.lookup cimport MAX_PADDED
from pulje._core.lookup cimport Ranking, no_cards, sizes_fit
from pulje._core._compiled cimport CardList, load_unsigned
from pulje._core.lookup cimport DEUCE_TO_SEVEN, LookupTables, Order, prefetch

from sys import byteorder

from pulje._base.threads import MAX_THREADS

include "rows.pxi"
include "blocks.pxi"
