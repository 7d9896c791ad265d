"""Reads a hand's actions, and replays them on the engine."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport INT64_MAX, int64_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memchr, memcmp, memset, strchr, strlen

from pulje._core.lookup cimport MAX_CHIPS, MAX_HOLE, MAX_SEATS
from pulje._core.lookup cimport lowest_bit
from pulje._play._compiled cimport (
    TableState, act, build_pots, cards_owed, choose_runs, close_round, draw, has_room, leading_boards,
    move_on, next_street, next_to_draw, not_now, open_betting, owe_common_card, pay, place_of, put_in_raise,
    release_thrown, rivals_reach, shows_open_pair, size_raise, weigh_run, why_no_raise,
)
from pulje._play.engine.dealing cimport give, turn_up
from pulje._play.engine.log cimport Log, note, note_board, note_cards
from pulje._play.engine.pots cimport Pots, Stakes
from pulje._play.engine.showdown cimport UNRANKED
from pulje._play.engine.table cimport (
    ANTE, ASKING, BETTING, BLIND, BOARD, BRING_IN, CHECK_OR_CALL, DEAL, DEALING, DISCARD, DONE, DRAWING, FOLD,
    LIMIT, MAX_RUNS, MUCK, NOBODY, POST, RAISE, ROUND_OVER, SETTLING, SHOW, UNKNOWN, Cards, Discards, Round,
    Table, all_up, big_bet, bit, card_bit, first_from, reach_of, several,
)
from pulje._play.events cimport DEALER
from pulje.history._actions cimport REMARK, Action

from pulje._base.errors import short_repr, type_name
from pulje._cards.card import NAMES
from pulje._play.engine.terms import HOUSE_RULES
from pulje.history._amounts import MAX_PLACES, plain_number
from pulje.history._faults import Unreadable
from pulje.history._stated import Stated

include "_actions.pxi"
include "_house_rules.pxi"
include "_phh/notation.pxi"
include "_told.pxi"
include "_replay.pxi"
include "_sites/scanning.pxi"
include "_sites/transcript.pxi"
include "_sites/lines.pxi"
include "_sites/translation.pxi"
