"""Builds a hand's actions, replays them on the engine, and collects statistics."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.stdint cimport INT64_MAX, int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memchr, memcmp, memcpy, memset, strlen

from pulje._core.lookup cimport MAX_CHIPS, MAX_HOLE, MAX_SEATS, lowest_bit
from pulje._play._compiled cimport (
    BasePlay, act, allocate_rake, apply_raise, build_pots, card_index, cards_owed, choose_runs, close_round,
    draw, has_room, leading_boards, max_rival_total, next_street, next_to_draw, next_turn, open_betting,
    owe_common_card, pay, raise_refusal, rank_run, refusal_of, release_discards, shows_open_pair, size_raise,
    raise_bounds, wrong_phase,
)
from pulje._play.engine.actions cimport (
    ALLOWED, ANTE, BET, BLIND, BOARD, BRING_IN, CALL, CHECK, CHECK_OR_CALL, COMPLETE, DEAL, DISCARD, FOLD,
    MUCK, MUST_BRING_IN, NOT_IN_HAND, OUT_OF_TURN, POST, RAISE, SHOW, Action, Log, RefusalCode,
    deal_board_card, deal_hole_card, log_action, log_board, log_cards,
)
from pulje._play.engine.state cimport (
    ASKING, BETTING, DEALING, DONE, DRAWING, LIMIT, MAX_RUNS, NOBODY, ROUND_OVER, SETTLING, UNKNOWN,
    UNRANKED, CardRow, Claims, Discards, PlayState, Pots, Round, all_in_total, all_up, big_bet, bit, card_bit,
    first_from, several,
)

from pulje._base.errors import IllegalAction, short_repr, type_name
from pulje._cards.card import NAMES
from pulje._play.engine.terms import HOUSE_RULES
from pulje.history._amounts import MAX_AMOUNT, MAX_PLACES, max_rake, plain_number
from pulje.history._records import RecordedResult, Unreadable

include "_scanning.pxi"
include "_actions.pxi"
include "_card_tracker.pxi"
include "_house_rules.pxi"
include "_replay.pxi"
include "_sites/builder.pxi"
include "_sites/assembly.pxi"
include "_sites/lines.pxi"
include "_sites/phrases.pxi"
include "_stats/collector.pxi"
