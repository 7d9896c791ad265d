"""Reads plain ranges, and keeps sets of Omaha hands."""

cimport cython
from cpython.conversion cimport PyOS_string_to_double
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DATA
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset, strchr, strspn

from pulje._core._compiled cimport tables
from pulje._core.lookup cimport COMBINATIONS, LookupTables, bit_count, combination_index, lowest_bit

from pulje._cards.card import DECK
from pulje._ranges.omaha import patterns
from pulje._ranges.text import MAX_RANGE_TEXT

include "omaha/sets.pxi"
include "fast_path.pxi"
