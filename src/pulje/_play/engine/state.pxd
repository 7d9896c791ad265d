# One play as plain data, so that a copy is an assignment. A set of seats is a bit mask.

from libc.stdint cimport int64_t, uint32_t, uint64_t, uint8_t

from pulje._core.lookup cimport MAX_HOLE, MAX_PAYERS, MAX_SEATS, LookupTables, Ranking, lowest_bit


# Numbered as in terms.py.
cdef extern from "terms.h":
    enum:
        NO_LIMIT "PULJE_NO_LIMIT"
        LIMIT "PULJE_LIMIT"

cdef extern from "base_limits.h":
    enum:
        MAX_RUNS "PULJE_MAX_RUNS"

cdef enum:
    MAX_STREETS = 5
    UNKNOWN = 63  # a card
    NOBODY = 15  # a seat
    FOLDED = -1  # the rank of a folded hand
    UNRANKED = MAX_SEATS + 1  # ranks count from here; a replay puts mucked hands below an unknown one
    SPECTATOR = -1  # a viewer who sees only what is face up

# The phases. In DEALING, ROUND_OVER and SETTLING the table waits for its owner.
cdef enum:
    DEALING
    BETTING
    ROUND_OVER
    DRAWING
    ASKING  # how many times to run it
    SETTLING
    DONE


cdef struct PotRules:
    int64_t rate
    int64_t cap
    int64_t chip  # the smallest, of which every amount is a multiple
    bint no_flop_no_drop
    bint left_of_button  # the odd-chip rule


# What each seat paid and holds, from which the pots are built.
cdef struct Claims:
    PotRules pot_rules
    int seats
    bint saw_flop
    int64_t dead
    int64_t paid[MAX_PAYERS]
    int64_t largest[MAX_PAYERS]
    int high[MAX_PAYERS]  # FOLDED, or from 0; at least one seat has not folded
    int low[MAX_PAYERS]  # 0 for none
    bint has_rakes  # the rake of each pot is given, and does not follow from the rate
    int64_t rakes[MAX_PAYERS]


cdef struct SidePot:
    int64_t amount
    int64_t rake
    uint32_t eligible
    uint32_t winners
    uint32_t low_winners


cdef struct Pots:
    int count
    int uncalled_seat
    int64_t uncalled
    int64_t rake
    SidePot at[MAX_PAYERS]


cdef struct StreetSetup:
    int down
    int up
    int board
    bint draw
    int64_t bet  # the fixed bet in limit, else the smallest


# The rules for one number of seats.
cdef struct Setup:
    const LookupTables* tables
    Ranking ranking
    PotRules pot_rules
    int seats
    int last_street
    int last_draw
    StreetSetup streets[MAX_STREETS]
    uint8_t up_cards  # a bit for each card of a hand that is dealt face up; none but in stud
    bint deck_may_run_out
    int betting
    int cap  # 0 for none
    bint cap_heads_up
    bint trim_antes
    bint muck
    bint bomb_pot
    bint open_pair
    bint ask_runs
    int runs  # the most
    int undealt  # the cards that no seat gets
    size_t log_room  # the most entries that one step can log, which may be a whole play
    int opener
    int opening_bets  # what the blinds count for, towards the cap
    int64_t ante
    int64_t bring_in
    int64_t own_antes[MAX_SEATS]  # beyond the ante that all pay
    int64_t blinds[MAX_SEATS]
    int64_t posts[MAX_SEATS]


cdef struct CardRow:
    uint8_t count
    uint8_t up  # a bit for each card that everyone has seen
    uint8_t at[MAX_HOLE]


cdef struct Round:
    int64_t price  # the total that a call brings a seat to
    int64_t size  # what a full raise adds
    int64_t level  # in limit, the last total that counted as a bet
    int64_t shortfall  # what short blinds could not post
    int count  # bets so far, in limit
    int aggressor
    uint32_t acted
    uint32_t forced  # the seat that may not fold, as it has the bring-in
    bint capped
    bint bring_in_due
    bint bring_in_only  # nobody has completed it
    bint open_pair  # a bet or raise may be the big one, and none has been yet


cdef struct PlayState:
    const Setup* setup
    int phase
    int street
    int actor
    int first_to_show
    uint32_t live
    uint32_t active  # live, with chips behind
    uint32_t waiting  # yet to act, to draw or to be asked
    bint closed  # there will be no more betting
    Round round
    int64_t pot
    int64_t stacks[MAX_SEATS]
    int64_t bets[MAX_SEATS]  # in this round
    int64_t faced[MAX_SEATS]  # the price when the seat last acted
    int64_t paid[MAX_SEATS]  # what others had to match
    int64_t dead[MAX_SEATS]  # what they did not
    int64_t largest[MAX_SEATS]  # own bet, raise or blind
    CardRow hole[MAX_SEATS]
    uint8_t owed[MAX_SEATS]
    uint8_t board_owed
    uint8_t late_shows  # the log's last entries, which came after the payout
    uint8_t run  # the one being dealt, from 0
    uint8_t reruns
    uint8_t fork  # the first street that is dealt for each run; 0 until the betting closes
    uint8_t shared  # the cards before that street
    CardRow boards[MAX_RUNS]


# In a draw game, a bit for each card that has been thrown away.
cdef struct Discards:
    uint64_t replaced  # these may be dealt again
    uint64_t thrown[MAX_SEATS]  # in this draw, by seats that are still owed cards


cdef struct Stub:
    uint32_t key[8]
    uint32_t block[16]
    uint32_t used  # bytes of the key stream
    bint in_order  # a given deck, until it is reshuffled
    int top
    int end
    uint8_t cards[52]


cdef enum:
    BOARD_ROW = 10  # after those of the seats
    ROWS = 11
    MOST_DEALT = 20  # to one seat: a hand, and three more in triple draw; or four boards


# Cards to pick out of the stub, so that a play can be dealt again: a row for each seat, in the order dealt.
cdef struct Stacked:
    uint8_t cards[ROWS][MOST_DEALT]
    uint8_t count[ROWS]
    uint8_t dealt[ROWS]
    bint missing  # one was not in the stub


cdef struct Deck:
    Stub stub
    Discards discards
    CardRow given[ROWS]  # each that is known is dealt in its turn, in place of one from the stub
    Stacked* stacked  # usually NULL


# These are an instruction or two each, and every action runs several.

cdef inline uint32_t bit(int seat) noexcept nogil:
    return 1u << seat


cdef inline uint64_t card_bit(int card) noexcept nogil:
    return 0 if card == UNKNOWN else <uint64_t>1 << card


cdef inline bint several(uint32_t seats) noexcept nogil:
    return seats & seats - 1 != 0


cdef inline int64_t whole_chips(int64_t amount, int64_t chip) noexcept nogil:
    """Rounds down. The usual chip of 1 costs no division."""
    return amount - amount % chip if chip > 1 else amount


cdef inline int64_t all_in_total(const PlayState* t, int seat) noexcept nogil:
    return t.bets[seat] + t.stacks[seat]


cdef inline int64_t big_bet(const PlayState* t) noexcept nogil:
    return t.setup.streets[t.setup.last_street].bet


cdef inline bint all_up(const CardRow* cards) noexcept nogil:
    return cards.up == (1 << cards.count) - 1


cdef inline int first_from(uint32_t seats, int seat) noexcept nogil:
    """The first of some seats, going clockwise from `seat`."""
    cdef uint32_t later = seats >> seat << seat
    return lowest_bit(later if later else seats)


cdef inline int pop_seat(uint32_t* seats) noexcept nogil:
    """Takes out the lowest. A loop over a set mispredicts once, where a test of each seat does so often."""
    cdef int seat = lowest_bit(seats[0])
    seats[0] &= seats[0] - 1
    return seat
