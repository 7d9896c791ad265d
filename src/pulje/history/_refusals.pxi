"""Why a replay refuses an action, beyond the engine's own reasons."""

cdef enum:
    NOT_IN_DECK = 100
    DEALT_TWICE
    OWN_DISCARD
    NAMED_TWICE
    NO_CARD_DUE
    NO_BOARD_DUE
    TOO_MANY_DEALT
    TOO_MANY_SHOWN
    EMPTY_DEAL
    DECK_EMPTY
    NEEDLESS_COMMON_CARD
    EARLY_SHOW
    EARLY_MUCK
    ALREADY_MUCKED
    NO_BRING_IN_DUE
    ACTIONS_STOP
    CARDS_UNKNOWN

cdef dict REPLAY_WORDS = {
    NOT_IN_DECK: "{card} is not in this game's deck",
    DEALT_TWICE: "{card} is dealt twice",
    OWN_DISCARD: "{card} is dealt twice, for nobody draws their own discard",
    NAMED_TWICE: "{card} is named twice",
    NO_CARD_DUE: "no card is due to this seat",
    NO_BOARD_DUE: "no board card is due",
    TOO_MANY_DEALT: "that is more cards than are due",
    TOO_MANY_SHOWN: "that is more cards than the hand has",
    EMPTY_DEAL: "a deal has at least one card",
    DECK_EMPTY: "the deck has run out",
    NEEDLESS_COMMON_CARD: "a common card is dealt only where the deck cannot go round",
    EARLY_SHOW: "a hand is shown only once its betting is over",
    EARLY_MUCK: "hands are mucked only once the betting is over",
    ALREADY_MUCKED: "the hand is already given up",
    NO_BRING_IN_DUE: "no bring-in is due",
    ACTIONS_STOP: "the actions stop before the end",
    CARDS_UNKNOWN: "the cards that decide a pot are unknown",
}


cdef object broken_rule(RefusalCode code, int card):
    if code in REPLAY_WORDS:
        return IllegalAction(REPLAY_WORDS[code].format(card=NAMES[card % 52]))
    refusal = refusal_of(code)
    return IllegalAction(refusal.words.format(card=NAMES[card % 52]), code=refusal.code)
