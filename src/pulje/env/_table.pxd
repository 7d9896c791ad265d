# One table among many. It runs on the engine of `Play`, with no log.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from pulje._core.limits cimport MAX_RAISES
from pulje._equity.sampling.xoshiro cimport Xoshiro
from pulje._play.engine.betting cimport onto_a_bet
from pulje._play.engine.dealer cimport Deck
from pulje._play.engine.sizing cimport Share
from pulje._play.engine.table cimport Setup, Table
from pulje.env._decisions cimport Decisions


# The actions. Those from FIRST_RAISE on are the plan's raises, and then the largest.
cdef enum:
    FOLDS
    CALLS
    FIRST_RAISE


cdef enum:
    MOST_SEAT_STREETS = 40  # ten seats on four streets, or eight on five


# What all the tables share.
cdef struct Plan:
    const Setup* setup
    int cards  # the most that a play takes
    int raises
    Share shares[MAX_RAISES]
    const Table* opening  # how every play starts but for its cards, or NULL where that varies


# Seventeen whole cache lines, which a step fetches ahead.
cdef struct Running:
    Table table
    int64_t least  # the bounds of a raise; 0 where none is open
    int64_t most
    float scale  # of chips in an observation
    int dealt
    Decisions decisions
    float raises[MOST_SEAT_STREETS]  # a row of streets for each seat
    Xoshiro chance
    uint8_t cards[64]  # top card first; the last twelve only fill the line


cdef void shuffle(Running* run, const Plan* plan) noexcept nogil
cdef void start(Running* run, const Plan* plan, Deck* deck, const int64_t* stacks) noexcept nogil
cdef uint32_t offer(Running* run, const Plan* plan, uint64_t* decisions) noexcept nogil
cdef void take(Running* run, uint64_t decision) noexcept nogil
cdef void deal(Running* run, Deck* deck) noexcept nogil


cdef inline bint may_raise_to(const Running* run, int64_t total) noexcept nogil:
    """Once the table has made its offer."""
    cdef const Table* t = &run.table
    return run.least <= total <= run.most and (not t.round.open_pair or onto_a_bet(t, total) == total)
