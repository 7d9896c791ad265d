"""The names that Python and the engine share. The build writes each tuple to a C header as an enum."""

BETTINGS = ("no-limit", "pot-limit", "limit")
EVENTS = (
    *("ante", "blind", "post", "bring-in", "check", "call", "bet", "complete", "raise", "fold", "muck"),
    *("deal", "board", "discard", "show", "run", "runout"),
)
# What some rooms allow and pulje's own table does not.
HOUSE_RULES = (
    *("open-pair", "completed-all-in", "folded-all-in"),
    *("uncallable-raise", "straddle-raise", "bomb-pot", "ante-first", "short-bet-reopens"),
)
