"""The functions that users' compiled code calls. Those marked `api` are for Numba alone."""

cimport cython
from cpython.exc cimport PyErr_SetInterrupt
from cpython.object cimport PyObject, PyTypeObject
from cpython.pycapsule cimport PyCapsule_GetName, PyCapsule_GetPointer
from libc.math cimport NAN
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from pulje._core._compiled cimport DRAW_FLAGS, MADE_HAND, Column, Ranker, rank_padded_columns, tables
from pulje._core.lookup cimport (
    BUCKET_MASK, BUCKET_SHIFT, LAST_SIX_SLOT, MAX_BOARD, MAX_HOLE, MAX_SEATS, POT_PARTS, RANK_MASK, STANDARD,
    SUIT_COUNTS_SHIFT, HandKey, LookupTables, Ranking, add_card as add_to_key, key_of_cards, low_ranks_in,
    lowest_bit, omaha_unsuited, rank_best_five, with_omaha_flush,
)
from pulje._equity.sampling.xoshiro cimport Xoshiro, random_below, seed_xoshiro
from pulje._play._compiled cimport BasePlay, apply_action, raise_bounds, run_dealer, start_play, to_call
from pulje._play.engine.actions cimport CHECK_OR_CALL, FOLD, NO_ACTION, RAISE, RUN, Action, decision_kind
from pulje._play.engine.state cimport (
    ASKING, BETTING, BOARD_ROW, DONE, UNKNOWN, CardRow, Deck, PlayState, Setup, Stub,
)
from pulje.solver._compiled cimport Numbering, Payoffs, are_weights, cards_of, count_of, index_of

from pulje._base.arguments import integer
from pulje._base.errors import CountError, RulesError, type_name
from pulje._base.pickling import PICKLE_VERSION, damaged, pickled_state
from pulje._orders.made import HOLDEM
from pulje._play._compiled import Play

cdef extern from "Python.h":
    bint PyObject_TypeCheck(PyObject* item, PyTypeObject* kind) nogil

cdef const LookupTables* T = tables()


cdef inline bint is_a(PyObject* item, PyTypeObject* kind) noexcept nogil:
    return item != NULL and PyObject_TypeCheck(item, kind)


include "_partial.pxi"
include "_holdings.pxi"
include "_solving.pxi"
include "_playing.pxi"
include "_state.pxi"

NO_CARDS, UNUSUAL, STATE_SIZE = (PULJE_EMPTY_KEY, no_cards().mask), PULJE_UNUSUAL, sizeof(pulje_state)


def open_capsule(capsule, /):
    """The address, and the type in C."""
    cdef const char* kind = PyCapsule_GetName(capsule)
    return <size_t>PyCapsule_GetPointer(capsule, kind), kind.decode("ascii")
