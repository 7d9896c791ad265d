# Random numbers one at a time (xoshiro256++), for the draws that a vector cannot make.
# Inline, as each is a few instructions and a sample takes several a trial.

from libc.stdint cimport uint32_t, uint64_t

from pulje._core._compiled cimport split_mix


cdef struct Xoshiro:
    uint64_t state[4]


cdef inline void seed_xoshiro(Xoshiro* rng, uint64_t* seed) noexcept nogil:
    cdef int i
    for i in range(4):
        rng.state[i] = split_mix(seed)


cdef inline uint64_t random_bits(Xoshiro* rng) noexcept nogil:
    cdef uint64_t a = rng.state[0], b = rng.state[1], c = rng.state[2] ^ a, d = rng.state[3] ^ b
    cdef uint64_t total = a + rng.state[3]
    rng.state[0] = a ^ d
    rng.state[1] = b ^ c
    rng.state[2] = c ^ b << 17
    rng.state[3] = d << 45 | d >> 19
    return (total << 23 | total >> 41) + a


cdef inline double random_fraction(Xoshiro* rng) noexcept nogil:
    return <long long>(random_bits(rng) >> 11) * (1.0 / 9007199254740992.0)


cdef inline uint32_t random_below(Xoshiro* rng, uint32_t limit) noexcept nogil:
    """Without bias, by Lemire's method."""
    cdef uint64_t product = (random_bits(rng) >> 32) * limit
    while <uint32_t>product < limit and <uint32_t>product < (0u - limit) % limit:
        product = (random_bits(rng) >> 32) * limit
    return <uint32_t>(product >> 32)
