# Random numbers one at a time (xoshiro256++), for the draws that a vector cannot make.
# Inline, as each is a few instructions and a sample takes several a trial.

from libc.stdint cimport uint64_t

from pulje._core.kernels cimport split_mix


cdef struct Xoshiro:
    uint64_t state[4]


cdef inline void seed_xoshiro(Xoshiro* chance, uint64_t* seed) noexcept nogil:
    cdef int i
    for i in range(4):
        chance.state[i] = split_mix(seed)


cdef inline uint64_t random_bits(Xoshiro* chance) noexcept nogil:
    cdef uint64_t a = chance.state[0], b = chance.state[1], c = chance.state[2] ^ a, d = chance.state[3] ^ b
    cdef uint64_t total = a + chance.state[3]
    chance.state[0] = a ^ d
    chance.state[1] = b ^ c
    chance.state[2] = c ^ b << 17
    chance.state[3] = d << 45 | d >> 19
    return (total << 23 | total >> 41) + a


cdef inline double random_fraction(Xoshiro* chance) noexcept nogil:
    return <long long>(random_bits(chance) >> 11) * (1.0 / 9007199254740992.0)
