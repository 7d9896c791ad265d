# The solver's calls without the GIL. They check all that they are given, the kind of object too.


cdef int64_t index(object indexer, const uint8_t* cards, int count) noexcept nogil:
    if not is_a(<PyObject*>indexer, <PyTypeObject*>Numbering) or cards == NULL:
        return -1
    return index_of(&(<Numbering>indexer).scheme, cards) if count == (<Numbering>indexer).scheme.cards else -1


# These three are for Numba, which has checked the object and the index.

cdef api int64_t indexer_size(object indexer) noexcept nogil:
    return (<Numbering>indexer).scheme.size


cdef api int indexer_count(object indexer, int64_t index) noexcept nogil:
    return count_of(&(<Numbering>indexer).scheme, index)


cdef api int indexer_cards(object indexer, int64_t index, uint8_t* cards) noexcept nogil:
    cards_of(&(<Numbering>indexer).scheme, index, cards)
    return (<Numbering>indexer).scheme.cards


cdef bint count_preflop(Payoffs showdown) noexcept with gil:
    """Ctrl-C cannot be raised from here, so it is pressed again for the caller's own code to see."""
    try:
        showdown.keep_margins(1)
    except KeyboardInterrupt:
        PyErr_SetInterrupt()
        return False
    return True


cdef int pay(Payoffs showdown, bint folded, const void* reach, void* out, bint narrow) noexcept nogil:
    if not folded and not showdown.board.count and showdown.preflop_margins() == NULL:
        if not count_preflop(showdown):
            return -1
    showdown.pay(&showdown.fold if folded else &showdown.showdown, reach, out, narrow)
    return 0


cdef int values(object showdown, bint folded, const void* reach, void* out, bint narrow) noexcept nogil:
    if not is_a(<PyObject*>showdown, <PyTypeObject*>Payoffs) or reach == NULL or out == NULL:
        return -1
    return pay(<Payoffs>showdown, folded, reach, out, narrow) if are_weights(reach, 1, narrow) else -1


cdef int values_float(object showdown, const float* reach, float* out) noexcept nogil:
    return values(showdown, False, reach, out, True)


cdef int values_double(object showdown, const double* reach, double* out) noexcept nogil:
    return values(showdown, False, reach, out, False)


cdef int unblocked_float(object showdown, const float* reach, float* out) noexcept nogil:
    return values(showdown, True, reach, out, True)


cdef int unblocked_double(object showdown, const double* reach, double* out) noexcept nogil:
    return values(showdown, True, reach, out, False)
