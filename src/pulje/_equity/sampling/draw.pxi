"""What the trials ask of a way to draw from ranges."""


cdef class Draw:
    cdef EquityProblem layout
    cdef uint32_t seats  # a bit for each that has a range
    cdef readonly bint impossible

    def __cinit__(self, EquityProblem layout not None, *rest):
        self.layout = layout

    cdef bint attempt(self, Xoshiro* chance, uint8_t* cards) noexcept nogil:
        """Writes the hands of the ranges in the order of their seats, or gives up on this deal."""
        return True

    def rate(self, int most, /):
        """The share of attempts that are kept, from a fixed series of at most so many."""
        cdef uint8_t cards[52]
        cdef uint64_t seed = 0
        cdef Xoshiro chance
        cdef int tries = 0, kept = 0
        seed_xoshiro(&chance, &seed)
        with nogil:
            while tries < most and kept < 64:
                tries += 1
                kept += self.attempt(&chance, cards)
                if not tries & 0x3FFF:
                    self.layout.pause()
        return <double>kept / max(tries, 1)
