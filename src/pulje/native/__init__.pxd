# For `from pulje.native cimport ...`. Each name and signature is checked when your module is imported.
# A card is 4 * rank + suit. A rank is 1 to 7462, higher wins, and bad cards give 0.

from libc.stdint cimport int64_t, uint8_t, uint16_t


cdef extern from *:
    """
    #ifndef PULJE_PARTIAL
    #define PULJE_PARTIAL
    typedef struct { uint64_t opaque[2]; } pulje_partial;
    #endif
    """
    # Up to seven cards. Copy it freely, and never look inside or store it.
    ctypedef struct Partial "pulje_partial":
        pass


cdef int rank_cards(const uint8_t* cards, int count) noexcept nogil
cdef int rank_omaha(const uint8_t* hole, int hole_count, const uint8_t* board, int board_count) noexcept nogil

cdef Partial no_cards() noexcept nogil
cdef Partial add_card(Partial hand, int card) noexcept nogil
cdef int rank_partial(Partial hand) noexcept nogil
cdef int rank_each(Partial hand, const uint8_t* cards, int count, uint16_t* ranks) noexcept nogil

# For a pulje.solver.Indexer and a Showdown. A vector has 1,326 entries, and bad input gives -1.
cdef int64_t index(object indexer, const uint8_t* cards, int count) noexcept nogil
cdef int values_float(object showdown, const float* reach, float* out) noexcept nogil
cdef int values_double(object showdown, const double* reach, double* out) noexcept nogil
