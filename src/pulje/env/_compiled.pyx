"""Steps tables, and writes their observations."""

cimport cython
cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memmove, memset

from pulje._core.lookup cimport MAX_BOARD, MAX_CHIPS, MAX_RAISES, prefetch
from pulje._equity.sampling.xoshiro cimport Xoshiro, random_below
from pulje._play._compiled cimport (
    BasePlay, CompiledRules, apply_raise, check_or_call, compile_rules, fold, next_turn, raise_bounds,
    round_to_legal, run_dealer, start_play, to_call,
)
from pulje._play.engine.actions cimport CHECK_OR_CALL, FOLD, RAISE, Action, Ratio, decision_kind, raise_total
from pulje._play.engine.state cimport BETTING, CardRow, Deck, PlayState, Setup, whole_chips

import numpy as np
from _thread import RLock

from pulje._base.arguments import bounded, integer
from pulje._base.errors import (
    CountError, IllegalAction, OptionError, RulesError, error_context, short_repr, type_name,
)
from pulje._base.threads import run_chunks, usable_cpus
from pulje._play._compiled import Play, View
from pulje._play.amounts import check_whole
from pulje._play.wording import what_is_legal
from pulje.env._inputs import check_game, copy_column, read_raises
from pulje.env._state import ARRAY_TYPES, State, layout_of

include "_table.pxi"
include "_observation.pxi"
include "_batch.pxi"
include "_stepping.pxi"
