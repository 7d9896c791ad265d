"""Chooses the vector kernel, once, from what the processor has and what PULJE_KERNEL says."""

cdef extern from "kernel.h" nogil:
    const Kernel* pulje_avx2()
    const Kernel* pulje_avx512()
    const Kernel* pulje_neon()

cdef extern from "sweeper.h" nogil:
    const Sweeper* pulje_avx2_sweeper()
    const Sweeper* pulje_portable_sweeper()

cdef const Kernel* VECTOR[3]  # the default first: AVX-512 has not been measured to be faster than AVX2
VECTOR[0], VECTOR[1], VECTOR[2] = pulje_avx2(), pulje_avx512(), pulje_neon()
cdef const Kernel* active = NULL
cdef const Sweeper* AVX2_SWEEPER = pulje_avx2_sweeper()


cdef const Kernel* active_kernel() noexcept nogil:
    return active


cdef const Sweeper* active_sweeper() noexcept nogil:
    """Four suits fill an AVX2 register, so AVX-512 has no sweeper of its own."""
    return AVX2_SWEEPER if active != NULL and AVX2_SWEEPER != NULL else pulje_portable_sweeper()


cdef str name_of(const Kernel* vector):
    return "portable" if vector == NULL else vector.name.decode("ascii")


def available():
    """The kernels that this machine can run, the default first."""
    cdef int i
    return (*[name_of(VECTOR[i]) for i in range(3) if VECTOR[i] != NULL], "portable")


def use(name, /):
    """Switches kernels, so that the tests can run each."""
    global active
    cdef const Kernel* chosen = NULL
    cdef int i
    if name not in available():
        from pulje._base.arguments import choice
        choice(name, "PULJE_KERNEL", available())
    for i in range(3):
        if VECTOR[i] != NULL and name_of(VECTOR[i]) == name:
            chosen = VECTOR[i]
    active = chosen


def kernel():
    """The kernel that batches and sampling use: "avx512", "avx2", "neon" or "portable".

    Raises `OptionError` on first use if PULJE_KERNEL names one that this machine lacks.
    """
    return name_of(active)


use(os.environ.get("PULJE_KERNEL") or available()[0])
