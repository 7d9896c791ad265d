"""The names that Python and the engine share. The build writes each tuple to a C header as an enum."""

from enum import Enum
from typing import Literal, TypeAlias, get_args

Betting: TypeAlias = Literal["no-limit", "pot-limit", "limit"]
OddChip: TypeAlias = Literal["highest-bet", "left-of-button"]
LegalAction: TypeAlias = Literal["fold", "check", "call", "raise_to", "discard", "stand_pat", "run"]
ActionName: TypeAlias = Literal[LegalAction, "check_or_call", "all_in"]  # the methods of a Play that act

BETTINGS: tuple[Betting, ...] = get_args(Betting)
EVENTS = (
    *("ante", "blind", "post", "bring-in", "check", "call", "bet", "complete", "raise", "fold", "muck"),
    *("deal", "board", "discard", "show", "run", "runout"),
)
# What some rooms allow and pulje's own table does not.
HOUSE_RULES = (
    *("open-pair", "completed-all-in", "folded-all-in"),
    *("uncallable-raise", "straddle-raise", "bomb-pot", "ante-first", "short-bet-reopens"),
    "short-blind-call",
)


class Refusal(Enum):
    """Why the rules refuse an action: the `code` of its `IllegalAction`, and the words of the message."""

    PLAY_OVER = "play-over", "the play is over"
    PLAY_NOT_OVER = "wrong-phase", "the play is not over"
    MUST_BET = "wrong-phase", "this is a betting round"
    MUST_DRAW = "wrong-phase", "the draw comes first"
    MUST_CHOOSE_RUNS = "wrong-phase", "the seats are choosing how many times to run it"
    MUST_DEAL = "wrong-phase", "there are cards to deal first"
    BETTING_OVER = "wrong-phase", "the betting is over"
    OUT_OF_TURN = "out-of-turn", "it is out of turn"
    BET_TO_CALL = "bet-to-call", "there is a bet to call"
    NO_BET_TO_CALL = "no-bet", "there is no bet to call"
    MUST_BRING_IN = "must-bring-in", "the bring-in is forced"
    CALL_IS_ALL_IN = "raise-closed", "a call takes the whole stack"
    NOBODY_CAN_CALL = "raise-closed", "no opponent could put in more"
    ROUND_CAPPED = "raise-closed", "the round has reached its cap"
    NOT_REOPENED = "raise-closed", "a short all-in does not reopen the betting"
    RAISE_TOO_SMALL = "too-small", "that is less than a full bet or raise"
    RAISE_OVER_STACK = "too-large", "that is more than the stack"
    RAISE_OVER_POT = "too-large", "that is more than the pot"
    FIXED_SIZE = "fixed-size", "limit betting fixes the size"
    NOT_WHOLE_CHIPS = "not-whole-chips", "that is no multiple of the smallest chip"
    BAD_DISCARD = "not-in-hand", "only cards in the hand can be discarded"
    NOT_IN_HAND = "not-in-hand", "{card} is not in the hand"
    BAD_RUN_COUNT = "run-count", "no board is run that many times"
    HAND_FOLDED = "folded", "the hand was folded"
    NO_SUCH_DEAL = "illegal", "no deal agrees with the cards seen"
    BAD_MUCK = "illegal", "a mucked hand would have been shown"

    def __init__(self, code: str, words: str) -> None:
        self.code, self.words = code, words


REFUSALS = ("ALLOWED", *Refusal.__members__)
