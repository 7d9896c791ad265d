"""Takes plainly valid stacks and fractions, and leaves all else to arguments.py."""

cdef extern from "Python.h":
    PyObject** PySequence_Fast_ITEMS(object sequence)
    Py_ssize_t PySequence_Fast_GET_SIZE(object sequence)

cdef enum:
    PLAIN_PARTS = 1024


cdef inline int read_ints(object stacks, int64_t* start) noexcept:
    cdef int seat, overflow = 0
    cdef Py_ssize_t seats = PySequence_Fast_GET_SIZE(stacks)
    if seats > MAX_SEATS:
        return 0
    for seat in range(seats):
        stack = <object>PySequence_Fast_ITEMS(stacks)[seat]
        if type(stack) is not int:
            return 0
        start[seat] = PyLong_AsLongLongAndOverflow(stack, &overflow)
        if not 0 < start[seat] <= MAX_CHIPS:
            return 0
    return <int>seats


cdef int plain_stacks(object stacks, int64_t* start) except -1:
    """The number of seats; 0 unless these are plainly valid stacks."""
    if type(stacks) is not list and type(stacks) is not tuple:
        return 0
    with cython.critical_section(stacks):
        return read_ints(stacks, start)


cdef Ratio share_of(object fraction) except *:
    cdef int64_t parts
    if (type(fraction) is float or type(fraction) is int) and 0 <= fraction <= 1000:
        parts = <int64_t>(<double>fraction * <int>PLAIN_PARTS)
        if parts == <double>fraction * <int>PLAIN_PARTS:
            return Ratio(parts // PLAIN_PARTS, parts % PLAIN_PARTS, PLAIN_PARTS)
    whole, part, denominator = read_share(fraction)
    return Ratio(whole, part, denominator)
