"""From the figures of an exact count to each seat's share of the pot."""

cdef object new_object = object.__new__
cdef tuple FIELDS = Equity.__match_args__


cpdef object exact_equity(list figures, object weight_exponent):
    """`weight_exponent` undoes the scaling of the weights, and is None where there are none."""
    cdef list shares = [], wins = [], ties = []
    cdef Py_ssize_t first
    cdef bint has_low = False
    if len(figures) % 5 != 1:
        raise ValueError("the figures are the deals, and five for each seat")
    deals = figures[0]
    if deals < 1e-280:
        raise RangeError("the weights are too far apart: every deal that is possible weighs nothing")
    pots = POT_PARTS * deals
    for first in range(1, len(figures), 5):
        won, tied, parts = figures[first], figures[first + 1], figures[first + 2]
        if weight_exponent is not None:
            # Corrections for flushes subtract, which can leave a rounding error below zero.
            won, tied, parts = max(won, 0.0), max(tied, 0.0), max(parts, 0.0)
        shares.append(min(<double>((POT_PARTS * won + parts) / pots), 1.0))
        has_low |= figures[first + 4] > 0
        wins.append(unscaled(won, weight_exponent))
        ties.append(unscaled(tied, weight_exponent))
    deals = unscaled(deals, weight_exponent)
    equity = high = tuple(shares)
    errors = low = (0.0,) * len(shares)
    if has_low:
        low = tuple([max(<double>(parts / pots), 0.0) for parts in figures[5::5]])
        high = tuple([max(<double>(share - part), 0.0) for share, part in zip(equity, low)])
    return frozen((equity, tuple(wins), tuple(ties), deals, True, errors, None, high, low))


cdef inline object unscaled(object count, object exponent):
    return count if exponent is None else ldexp(count, exponent)


cdef object frozen(tuple values):
    """`Equity(*values)`, whose `__init__` would take longer than a river does."""
    cdef Py_ssize_t i
    result = new_object(Equity)
    for i in range(len(values)):
        PyObject_GenericSetAttr(result, FIELDS[i], values[i])
    return result
