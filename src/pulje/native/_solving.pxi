# The solver's calls without the GIL. They check all that they are given, the kind of object too.

cdef extern from "Python.h":
    bint PyObject_TypeCheck(PyObject* item, PyTypeObject* kind) nogil


cdef inline bint is_a(PyObject* item, PyTypeObject* kind) noexcept nogil:
    return item != NULL and PyObject_TypeCheck(item, kind)


cdef api int64_t index(object indexer, const uint8_t* cards, int count) noexcept nogil:
    if not is_a(<PyObject*>indexer, <PyTypeObject*>Numbering) or cards == NULL:
        return -1
    return index_of(&(<Numbering>indexer).scheme, cards) if count == (<Numbering>indexer).scheme.cards else -1


cdef bint count_preflop(Payoffs showdown) noexcept with gil:
    """Ctrl-C cannot be raised from here, so it is pressed again for the caller's own code to see."""
    try:
        showdown.keep_margins(1)
    except KeyboardInterrupt:
        PyErr_SetInterrupt()
        return False
    return True


cdef int pay(Payoffs showdown, const void* reach, void* out, bint narrow) noexcept nogil:
    if not showdown.board.count and showdown.preflop_margins() == NULL and not count_preflop(showdown):
        return -1
    showdown.pay(&showdown.showdown, reach, out, narrow)
    return 0


cdef int values(object showdown, const void* reach, void* out, bint narrow) noexcept nogil:
    if not is_a(<PyObject*>showdown, <PyTypeObject*>Payoffs) or reach == NULL or out == NULL:
        return -1
    return pay(<Payoffs>showdown, reach, out, narrow) if are_weights(reach, 1, narrow) else -1


cdef api int values_float(object showdown, const float* reach, float* out) noexcept nogil:
    return values(showdown, reach, out, True)


cdef api int values_double(object showdown, const double* reach, double* out) noexcept nogil:
    return values(showdown, reach, out, False)
