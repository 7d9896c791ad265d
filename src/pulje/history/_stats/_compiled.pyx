"""Collects statistics from a replay."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from pulje._core.lookup cimport MAX_HOLE, MAX_SEATS
from pulje._play._compiled cimport TableState, build_pots, raise_bounds
from pulje._play.engine.log cimport Entry
from pulje._play.engine.pots cimport Pots, Stakes
from pulje._play.engine.table cimport (
    ANTE, BET, BETTING, BRING_IN, CALL, CHECK, CHECK_OR_CALL, COMPLETE, DISCARD, DONE, FOLD, MUCK, RAISE,
    SHOW, UNKNOWN, Cards, Table, bit, several,
)
from pulje.history._actions cimport Action
from pulje.history._compiled cimport Actions

import numpy as np

include "watch.pxi"
