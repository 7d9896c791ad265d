"""Cuts a range's weights into slices whose sums are exact.

A sweep subtracts what a hand blocks from the total. If that is nearly all of it, rounding would leave
noise in place of a small answer or of zero. A slice holds 31 bits of each weight, at the same place in
all of them, so a double has room for their sum over every hand and runout. Weights of 1 and 0.5 make
one slice, and most others two or three.
"""

cdef enum:
    SLICE_BITS = 31
    HIGHEST_EXPONENT = 960  # leaves room for the sums of two million boards


cdef int top_exponent(const double* weights, bint* found) noexcept nogil:
    cdef int exponent
    found[0] = frexp(active_sweeper().largest_size(weights, COMBINATIONS), &exponent) > 0
    return exponent


cdef double rescale(double* weights) noexcept nogil:
    """Moves the weights clear of overflow and underflow. Returns the power of two that moves them back."""
    cdef bint found
    cdef int shift = min(HIGHEST_EXPONENT - top_exponent(weights, &found), HIGHEST_EXPONENT), i
    cdef double factor = ldexp(1, shift), least = ldexp(1, -1073)
    for i in range(COMBINATIONS if shift < 0 else 0):
        if weights[i]:
            weights[i] = max(weights[i], least / factor)  # no hand may drop out of the range
    for i in range(COMBINATIONS):
        weights[i] *= factor
    return 1 / factor


cdef bint cut_slice(double* rest, double* top) noexcept nogil:
    """Moves the top bits of the rescaled weights in `rest` to `top`. False if there are none left."""
    cdef bint found
    # Adding this rounds off all that lies below the slice.
    cdef double rounder = ldexp(1.5, top_exponent(rest, &found) - SLICE_BITS + 52)
    cdef int i
    for i in range(COMBINATIONS if found else 0):
        top[i] = (rest[i] + rounder) - rounder
        rest[i] -= top[i]
    return found
