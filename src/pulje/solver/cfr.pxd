# simd/cfr.h explains these.

from libc.stdint cimport int32_t, uint16_t, uint8_t


cdef extern from "cfr.h" nogil:
    enum:
        LANES "PULJE_CFR_LANES"
        NO_CARD "PULJE_CFR_NO_CARD"

    ctypedef struct WeightedHand "pulje_cfr_hand":
        uint8_t high, low
        uint16_t same
        float weight

    ctypedef struct BoardHands "pulje_cfr_hands":
        WeightedHand* hands[2]
        int width[2]
        uint16_t (*levels)[2]
        int level_count

    ctypedef struct Terminals "pulje_cfr_terminals":
        float[LANES] below, up_to, all
        int[LANES] reach_row, value_row
        int lanes, has_showdown

    ctypedef struct CfrStep "pulje_cfr_step":
        float discount, share
        int32_t dither
        ptrdiff_t ahead

    ctypedef struct CfrKernel "pulje_cfr_kernel":
        void (*split_reach)(size_t, size_t, uint16_t*, uint16_t*, CfrStep*, float*, float*) noexcept nogil
        void (*add_value)(size_t, size_t, uint16_t*, const CfrStep*, float*, float*) noexcept nogil
        void (*add_best)(size_t, size_t, float*, float*) noexcept nogil
        void (*add_payoffs)(const Terminals*, const BoardHands*, int, float*, float*, float*) noexcept nogil
        void (*add_to_lanes)(float**, size_t, const uint16_t*, float, float*) noexcept nogil
        void (*add_to_rows)(const float*, size_t, const uint16_t*, size_t, float**) noexcept nogil

    const CfrKernel* pulje_portable_cfr()
    const CfrKernel* pulje_avx2_cfr()
