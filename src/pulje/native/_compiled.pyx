"""The functions that users' compiled code calls. Cython and Numba find those marked `api` by name."""

cimport cython
from cpython.exc cimport PyErr_SetInterrupt
from cpython.object cimport PyObject, PyTypeObject
from cpython.pycapsule cimport PyCapsule_GetName, PyCapsule_GetPointer, PyCapsule_New
from libc.math cimport NAN
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from pulje._core._compiled cimport DRAW_FLAGS, MADE_HAND, Column, Ranker, rank_padded_columns, tables
from pulje._core.lookup cimport (
    BUCKET_MASK, BUCKET_SHIFT, LAST_SIX_SLOT, MAX_BOARD, MAX_HOLE, MAX_SEATS, POT_PARTS, RANK_MASK, STANDARD,
    SUIT_COUNTS_SHIFT, HandKey, LookupTables, Ranking, add_card, key_of_cards, low_ranks_in, lowest_bit,
    omaha_unsuited, rank_best_five, with_omaha_flush,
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

cdef extern from "include/pulje.h" nogil:
    """
    #define PULJE_TABLE(...) (pulje_table){PULJE_TABLE_VERSION, sizeof(pulje_table), __VA_ARGS__}
    """
    ctypedef struct pulje_partial:
        uint64_t key, mask

    ctypedef struct pulje_state:
        pass

    ctypedef struct pulje_lookups:
        uint64_t keys[256]
        uint64_t bits[256]
        uint16_t offsets[8192]
        uint16_t ranks[65536]

    ctypedef struct pulje_table:
        pass

    const uint64_t PULJE_TABLE_VERSION, PULJE_EMPTY_KEY, PULJE_UNUSUAL
    pulje_table PULJE_TABLE(...)  # the C compiler checks each function against the header
    void pulje_use_table(const pulje_table* table)
    pulje_partial pulje_no_cards()
    pulje_partial pulje_add_card(pulje_partial hand, int card)
    int pulje_rank_partial(pulje_partial hand)
    int pulje_rank_cards(const uint8_t* cards, int count)

cdef const LookupTables* T = tables()


cdef inline bint is_a(PyObject* item, PyTypeObject* kind) noexcept nogil:
    return item != NULL and PyObject_TypeCheck(item, kind)


include "_partial.pxi"
include "_holdings.pxi"
include "_solving.pxi"
include "_playing.pxi"
include "_state.pxi"

cdef pulje_table table = PULJE_TABLE(
    &lookups_2, rank_unusual, rank_each, rank_omaha, rank_omaha_low, made, draws, equity, index, values_float,
    values_double, unblocked_float, unblocked_double, state_from, state_actor, state_street, state_pot,
    state_to_call, state_min_raise_to, state_max_raise_to, state_payoff, state_hole, state_board, state_fold,
    state_check_or_call, state_raise_to, state_redeal,
)
pulje_use_table(&table)
_API = PyCapsule_New(&table, "pulje.native._API", NULL)
TABLE_VERSION, UNUSUAL, STATE_SIZE = PULJE_TABLE_VERSION, PULJE_UNUSUAL, sizeof(pulje_state)
NO_CARDS = PULJE_EMPTY_KEY, pulje_no_cards().mask


def address_in(capsule, /):
    return <size_t>PyCapsule_GetPointer(capsule, PyCapsule_GetName(capsule))
