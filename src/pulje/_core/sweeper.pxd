from libc.stdint cimport int16_t, int32_t, uint16_t, uint8_t


cdef extern from "sweeper.h" nogil:
    enum:
        MOST_BLOCKS "PULJE_MOST_BLOCKS"
        MOST_PIECES "PULJE_MOST_PIECES"

    ctypedef struct Piece "pulje_piece":
        uint16_t first
        uint16_t suits
        uint16_t level
        uint16_t high_cell
        uint16_t low_cell
        uint8_t high
        uint8_t low

    ctypedef struct SortedHands "pulje_sorted_hands":
        Piece* pieces
        int blocks
        int singles
        int levels
        int buckets

    ctypedef struct Payoff "pulje_payoff":
        double win
        double tie
        double loss

    ctypedef struct Sweeper "pulje_sweeper":
        bint (*check_floats)(const float* weights, ptrdiff_t count) noexcept nogil
        bint (*check_doubles)(const double* weights, ptrdiff_t count) noexcept nogil
        double (*largest_size)(const double* numbers, int count) noexcept nogil
        bint (*sweep_floats)(const SortedHands*, const float*, const Payoff*, float* out) noexcept nogil
        bint (*sweep_doubles)(const SortedHands*, const double*, const Payoff*, double* out) noexcept nogil
        void (*find_bins)(
            const double* shares, const double* met, int count, int bins, int32_t* found
        ) noexcept nogil
        void (*recount)(
            int own, int count, const int16_t* before, const int16_t* after, const int16_t* ways,
            int16_t* wins, int16_t* losses
        ) noexcept nogil
