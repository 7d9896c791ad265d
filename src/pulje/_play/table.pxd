# One play as plain data, so that a copy is a memcpy. A set of seats is a bit mask.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from pulje._core.lookup cimport Ranking
from pulje._core.tables cimport Tables, lowest_bit
from pulje._play.pots cimport House
from pulje._play.shuffle cimport Stub


cdef enum:
    MAX_SEATS = 10
    MAX_HOLE = 7
    MAX_BOARD = 5
    MAX_STREETS = 5
    UNKNOWN = 63  # a card
    NOBODY = 15  # a seat

# The order of pulje._play.rules.BETTING.
cdef enum:
    NO_LIMIT
    POT_LIMIT
    LIMIT

cdef enum:
    DEALING
    BETTING
    DRAWING
    SHOWDOWN
    DONE

# The order of pulje._play.state.KINDS. Those from DEAL to SHOW carry cards.
cdef enum:
    ANTE
    BLIND
    POST
    BRING_IN
    CHECK
    CALL
    BET
    COMPLETE
    RAISE
    FOLD
    MUCK
    DEAL
    BOARD
    DISCARD
    SHOW
    NEW_STREET


cdef struct Street:
    int down
    int up
    int board
    bint draw
    int64_t bet  # the fixed bet in limit, else the smallest


# The rules for one number of seats.
cdef struct Setup:
    const Tables* tables
    Ranking ranking
    House house
    int seats
    int last_street
    int last_draw
    Street streets[MAX_STREETS]
    uint8_t up_cards  # a bit for each card of a hand that is dealt face up; none but in stud
    bint deck_may_run_out
    int betting
    int cap  # 0 for none
    bint cap_heads_up
    bint trim_antes
    int opener
    int opening_bets  # what the blinds count for, towards the cap
    int64_t ante
    int64_t bring_in
    int64_t own_antes[MAX_SEATS]  # beyond the ante that all pay
    int64_t blinds[MAX_SEATS]
    int64_t posts[MAX_SEATS]


cdef struct Cards:
    uint8_t count
    uint8_t up  # a bit for each card that everyone has seen
    uint8_t at[MAX_HOLE]


cdef struct Round:
    int64_t price  # the total that a call brings a seat to
    int64_t size  # what a full raise adds
    int64_t level  # in limit, the last total that counted as a bet
    int64_t whole  # in limit, the last total that a whole bet reached
    int64_t raised  # outside limit, the most that a bet or raise has added
    int64_t shortfall  # what short blinds could not post
    int count  # bets so far, in limit
    int aggressor
    int turn_from  # the turn went clockwise from here to the actor
    uint32_t acted
    uint32_t forced  # the seat that may not fold, as it has the bring-in
    uint32_t openers  # who may act first, where unknown cards leave that open
    bint capped
    bint bring_in_due
    bint bring_in_only  # nobody has completed it


cdef struct Table:
    const Setup* setup
    uint64_t* log  # the owner keeps room for ROOM more events
    size_t logged
    int phase
    int street
    int actor
    int first_to_show
    uint32_t live
    uint32_t able  # live, with chips behind
    uint32_t waiting  # yet to act or to draw
    bint closed  # there will be no more betting
    bint main_pot_pays  # all the rake: the play was stored in format 1
    Round round
    int64_t pot
    int64_t start[MAX_SEATS]
    int64_t stacks[MAX_SEATS]
    int64_t bets[MAX_SEATS]  # in this round
    int64_t faced[MAX_SEATS]  # the price when the seat last acted
    int64_t paid[MAX_SEATS]  # what others had to match
    int64_t dead[MAX_SEATS]  # what they did not
    int64_t largest[MAX_SEATS]  # own bet, raise or blind
    Cards hole[MAX_SEATS]
    Cards board
    uint8_t owed[MAX_SEATS]
    uint8_t board_owed
    uint64_t discards  # a bit for each card, like the next
    uint64_t thrown[MAX_SEATS]  # discarded in this draw, and not yet replaced
    # Where the table deals:
    Stub stub
    Cards given[MAX_SEATS]
    Cards given_board
    uint8_t given_deck[52]  # kept for pickling
    int deck_size
    # Where it is told the cards, as by a history:
    bint told
    int undealt
    bint strict  # no house rule is accepted
    uint32_t forced_all_in
    uint32_t house_rules  # those that were needed
    bint cards_held_back  # the deck may be shorter than `undealt` says
    int spare  # the seat whose turn was just skipped, as nobody was left to bet against
    int64_t spare_bet
    uint64_t seen
    uint8_t mucks
    uint8_t mucked[MAX_SEATS]  # 1 for the first to muck, and so on


cdef enum:
    ROOM = 96  # for the events of one step, which can be a whole play; Seating checks that they fit


cdef inline bint is_chips(int64_t amount) noexcept nogil:
    """Up to pulje._play.rules.MAX_CHIPS, so that no sum overflows and any bet fits in an event."""
    return 0 <= amount <= 10_000_000_000_000_000LL


cdef inline uint32_t bit(int seat) noexcept nogil:
    return 1u << seat


cdef inline uint64_t card_bit(int card) noexcept nogil:
    return 0 if card == UNKNOWN else <uint64_t>1 << card


cdef inline bint several(uint32_t seats) noexcept nogil:
    return seats & seats - 1 != 0


cdef inline bint all_up(const Cards* cards) noexcept nogil:
    return cards.up == (1 << cards.count) - 1


cdef inline int first_from(uint32_t seats, int seat) noexcept nogil:
    """The first of some seats, going clockwise from `seat`."""
    cdef uint32_t later = seats >> seat << seat
    return lowest_bit(later if later else seats)


# An event is one word: four bits of kind, four of seat, and then chips or cards.
cdef inline void note(Table* t, int kind, int seat, uint64_t value) noexcept nogil:
    t.log[t.logged] = value << 8 | <uint64_t>(seat << 4 | kind)
    t.logged += 1


cdef inline uint64_t packed(const Cards* cards, int first) noexcept nogil:
    """The cards from `first` on: three bits of count, seven of `up`, and six for each card."""
    cdef uint64_t value = 0
    cdef int i
    for i in range(cards.count - 1, first - 1, -1):
        value = value << 6 | cards.at[i]
    return value << 10 | <uint64_t>(cards.up >> first << 3 | cards.count - first)


cdef inline Cards unpacked(uint64_t value) noexcept nogil:
    cdef Cards cards
    cdef int i
    cards.count = value & 7
    cards.up = value >> 3 & 127
    for i in range(<int>MAX_HOLE):
        cards.at[i] = value >> 10 + 6 * i & 63
    return cards


cdef inline int place_of(const Cards* cards, int card) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        if cards.at[i] == card:
            return i
    return -1
