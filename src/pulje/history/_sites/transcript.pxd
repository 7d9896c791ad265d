cimport cython
from libc.stdint cimport int64_t


@cython.final
@cython.no_gc
cdef class Player:
    cdef readonly str name
    cdef readonly int seat
    cdef readonly int64_t stack
    cdef readonly int64_t ante
    cdef readonly int64_t dead  # a missed blind, which counts towards no call
    cdef readonly int64_t posted  # all that is live before the deal
    cdef readonly int64_t bet  # in this round
    cdef readonly int64_t paid  # in all, less what came back
    cdef public int64_t collected  # from the pots
    cdef public int64_t outside  # by a cash-out or insurance
    cdef public object won  # by the summary; None where it does not say
    cdef public str hole
    cdef public str shown
    cdef public bint away
    cdef public bint dealt_in
    cdef public bint mucked
    cdef public bint cashed_out
    cdef public bint in_summary
    cdef readonly bint folded
    cdef bint forfeited  # the hand was thrown away at the showdown, whatever it held
    cdef bint acted  # in this round
    cdef bint straddled
    cdef str tag  # p1, p2 and so on
    cdef readonly tuple payments  # what `collected` adds up

    cpdef collect(self, int64_t chips)


@cython.final
cdef class Transcript:
    cdef public object spec
    cdef public str betting
    cdef public int64_t small  # as the header has them: the blinds, or in limit the bets
    cdef public int64_t big
    cdef public str venue
    cdef public str number
    cdef public str table
    cdef public str currency
    cdef public str tournament
    cdef public str level  # these two are kept as written, until they are needed
    cdef public str time
    cdef public int seat_count
    cdef public object button
    cdef public int places  # a chip is one unit in the last of so many decimals
    cdef public int64_t loss_cap
    cdef public int64_t added
    cdef public int64_t rake
    cdef public object pot  # before the rake; None until it is given
    cdef public tuple pots  # after it: the main pot, and then each side pot
    cdef public bint begun
    cdef public bint cancelled
    cdef public bint whole
    cdef public bint uneven  # the site does not share out the fees and odd chips by any rule
    cdef public tuple contradiction  # the player, or None, and what the summary tells otherwise
    cdef readonly dict players
    cdef readonly list moves  # (player, action), (None, board cards), or a deal: {player: cards}
    cdef readonly dict reruns
    cdef readonly dict deal
    cdef readonly str board
    cdef readonly bint seating
    cdef list seated
    cdef list showdown
    cdef list drawn
    cdef Player small_blind
    cdef Player big_blind
    cdef Player returned  # who got a bet back
    cdef int64_t bring_in
    cdef bint raised
    cdef bint overcalled  # so what nobody matched is no uncalled bet
    cdef Py_ssize_t last_bet  # how many moves there were, when the betting last went on

    cpdef Player sit(self, str name, int seat, int64_t stack)
    cpdef int64_t behind(self, Player player) except? -1
    cpdef post_ante(self, Player player, int64_t chips)
    cpdef post(self, Player player, str kind, int64_t chips)
    cpdef act(self, Player player, str move, int64_t chips=*)
    cpdef fold(self, Player player)
    cpdef call(self, Player player, int64_t chips)
    cpdef raise_to(self, Player player, int64_t total)
    cpdef give_back(self, Player player, int64_t chips)
    cpdef turn_up(self, str cards, int run)
    cpdef show(self, Player player, str cards)
    cpdef sum_up_cards(self, Player player, str cards, bint mucked)
    cpdef sum_up_fold(self, Player player)
    cpdef int64_t in_pot(self) except? -1
    cdef next_round(self)
    cdef bint is_at_showdown(self, Player player) except -1
    cdef bint are_two_hands(self, str cards, str others) except -1
    cdef learn_from_call(self, Player player, int64_t chips)
    cdef int64_t to_match(self, Player player) except? -1
    cdef int64_t uncalled(self, Player player) except? -1


cdef inline int from_button(int seat, int button) noexcept:
    """Rises clockwise, from the seat on its left."""
    return seat if seat > button else seat + 100
