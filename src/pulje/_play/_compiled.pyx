"""The betting engine, and `Play` on top of it."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_FromLongLong
from cpython.object cimport PyObject, PyObject_GenericSetAttr
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport INT32_MAX, INT64_MAX, int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memchr, memcmp, memcpy, memmove, memset

from pulje._core._compiled cimport Ranker, tables
from pulje._core.lookup cimport MAX_BOARD, MAX_CHIPS, MAX_HOLE, MAX_PAYERS, MAX_SEATS, WHOLE_RATE
from pulje._core.lookup cimport HandKey, add_card, no_cards, rank_holding, sizes_fit
from pulje._core.lookup cimport ACE_TO_FIVE, NO_ORDER, STANDARD, bit_count, lowest_bit
from pulje._play.engine.actions cimport (
    ALLOWED, ALL_IN, ANTE, BAD_DISCARD, BAD_MUCK, BAD_RUN_COUNT, BET, BETTING_OVER, BET_TO_CALL, BLIND, BOARD,
    BRING_IN, CALL, CALL_IS_ALL_IN, CHECK, CHECK_OR_CALL, COMPLETE, DEAL, DISCARD, FIXED_SIZE, FOLD,
    HAND_FOLDED, MUCK, MUST_BET, MUST_BRING_IN, MUST_CHOOSE_RUNS, MUST_DEAL, MUST_DRAW, NOBODY_CAN_CALL,
    NOT_IN_HAND, NOT_REOPENED, NO_ACTION, NO_BET_TO_CALL, NO_SUCH_DEAL, PLAY_NOT_OVER, PLAY_OVER, POST, RAISE,
    RAISE_OVER_POT, RAISE_OVER_STACK, RAISE_TOO_SMALL, ROUND_CAPPED, RUN, RUNOUT, SHOW, Action, Log, Ratio,
    RefusalCode, deal_board_card, deal_hole_card, decision_kind, log_action, log_board, log_cards,
    NOT_WHOLE_CHIPS, raise_total,
)
from pulje._play.engine.state cimport (
    ASKING, BETTING, BOARD_ROW, DEALING, DONE, DRAWING, FOLDED, LIMIT, MAX_RUNS, MAX_STREETS,
    MOST_DEALT, NOBODY, NO_LIMIT, SPECTATOR, ROUND_OVER, ROWS, SETTLING, UNKNOWN, UNRANKED, CardRow, Claims,
    Deck, Discards, PlayState, PotRules, Pots, Round, Setup, SidePot, Stacked, StreetSetup, Stub,
    all_in_total, all_up, big_bet, bit, card_bit, first_from, pop_seat, several, whole_chips,
)

import copyreg
from collections.abc import Mapping

from pulje._base.arguments import bounded, choice, integer, seed_key
from pulje._base.errors import CardError, OptionError, error_context, short_repr, type_name
from pulje._base.pickling import FIRST_PLAY_FORMAT, PLAY_FORMAT, damaged, pickled_state
from pulje._cards.card import DECK
from pulje._cards.reading import read_cards
from pulje._play.amounts import any_chips, check_whole
from pulje._play.dicts import DICT_FORMAT, card_names, loading, stored_fields, with_lists
from pulje._play.engine.terms import BETTINGS, EVENTS, Refusal
from pulje._play.inputs import check_rules, read_given, read_payments, read_share, read_stacks, read_wanted
from pulje._play.results import Event, Pot, Settlement, with_runs
from pulje._play.rules import Rules, last_blind
from pulje._play.storing import Origin, action_of, dict_of, events_from, play_from
from pulje._play.vocabulary import read_action
from pulje._play.wording import illegal, table_html, table_text

include "engine/pots.pxi"
include "engine/betting.pxi"
include "engine/flow.pxi"
include "engine/showdown.pxi"
include "engine/shuffle.pxi"
include "engine/dealer.pxi"
include "codecs.pxi"
include "engine/routes.pxi"
include "engine/redeal.pxi"
include "events.pxi"
include "settling.pxi"
include "setup.pxi"
include "state.pxi"
include "sampling.pxi"
include "play.pxi"
include "view.pxi"
include "luck.pxi"
