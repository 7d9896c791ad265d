"""Collects statistics from a replay."""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint16_t, uint32_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from pulje._core.lookup cimport MAX_HOLE, MAX_SEATS
from pulje._play._compiled cimport BasePlay, build_pots, raise_bounds
from pulje._play.engine.actions cimport (
    ANTE, BET, BRING_IN, CALL, CHECK, CHECK_OR_CALL, COMPLETE, DISCARD, FOLD, MUCK, RAISE, SHOW, Action,
)
from pulje._play.engine.state cimport BETTING, DONE, UNKNOWN, CardRow, Claims, PlayState, Pots, bit, several
from pulje.history._compiled cimport Actions

import numpy as np

include "watch.pxi"
