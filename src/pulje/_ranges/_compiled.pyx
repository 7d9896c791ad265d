"""Reads plain ranges, and keeps sets of Omaha hands."""

cimport cython
from cpython.conversion cimport PyOS_string_to_double
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DATA
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset, strchr, strspn

from pulje._core.lookup cimport combination_index
from pulje._core.lookup cimport COMBINATIONS
from pulje._core.lookup cimport bit_count, lowest_bit
from pulje._ranges.omaha.sets cimport Choose, Cursor, has_index, index_of, next_hand

from pulje._cards.card import DECK
from pulje._ranges.omaha import patterns
from pulje._ranges.text import MAX_RANGE_TEXT

include "omaha/sets.pxi"
include "plain.pxi"
