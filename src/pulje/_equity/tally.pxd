from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memset

from pulje._core.limits cimport MAX_SEATS, POT_PARTS
from pulje._core.lookup cimport Ranking
from pulje._core.tables cimport bit_count, lowest_bit


cdef struct Score:
    double wins
    double ties
    double parts  # of the pots that were shared, with POT_PARTS to a pot
    double squares  # of those parts
    double lows  # the parts that a low hand won, also in pots that were not shared


cdef struct ComboScore:
    double deals
    double shares
    double squares


cdef struct Tally:
    int players
    int outcomes  # 0 where there are too many to count one by one
    Score* scores
    int64_t counts[1 << MAX_SEATS]


# The inline ones run once a deal, in the loops of the count and of the sample.
cdef inline int share_of(uint32_t outcome, int players, int seat) noexcept nogil:
    cdef uint32_t high = outcome & (1u << players) - 1, low = outcome >> players or high
    cdef int share = 0
    if high >> seat & 1:
        share += POT_PARTS // 2 // bit_count(high)
    if low >> seat & 1:
        share += POT_PARTS // 2 // bit_count(low)
    return share


cdef inline void credit(Score* scores, int players, uint32_t outcome, double weight) noexcept nogil:
    cdef uint32_t seats = (outcome | outcome >> players) & (1u << players) - 1
    cdef double part
    cdef int seat
    cdef uint32_t lows = outcome >> players
    while lows:
        scores[lowest_bit(lows)].lows += weight * (POT_PARTS // 2 // bit_count(outcome >> players))
        lows &= lows - 1
    if not seats & seats - 1:
        scores[lowest_bit(seats)].wins += weight
        return
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        part = share_of(outcome, players, seat)
        scores[seat].ties += weight
        scores[seat].parts += weight * part
        scores[seat].squares += weight * part * part


cdef inline void count_outcome(Tally* tally, uint32_t outcome, int64_t deals) noexcept nogil:
    if tally.outcomes:
        tally.counts[outcome] += deals
    else:
        credit(tally.scores, tally.players, outcome, <double>deals)


cdef void prepare_tally(Tally* tally, const Ranking* game, int players) noexcept nogil
cdef void open_tally(Tally* tally, Score* scores) noexcept nogil
cdef void close_tally(Tally* tally) noexcept nogil
cdef list listed(double deals, const Score* scores, int players, bint whole)
