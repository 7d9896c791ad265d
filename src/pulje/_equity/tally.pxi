"""From who won a deal to each seat's wins, ties and parts of the pot.

An outcome has a bit for each seat that wins the high hand, and above those a bit for each that
wins the low.
"""


cdef struct Score:
    double wins
    double ties
    double parts  # of the pots that were shared, with POT_PARTS to a pot
    double squares  # of those parts
    double lows  # the parts that a low hand won, also in pots that were not shared


cdef struct ComboScore:
    double deals
    double shares
    double squares


cdef struct Tally:
    int players
    int outcomes  # 0 where there are too many to count one by one
    Score* scores
    int64_t counts[1 << MAX_SEATS]


# The inline ones run once a deal, in the loops of the count and of the sample.
cdef inline int share_of(uint32_t outcome, int players, int seat) noexcept nogil:
    cdef uint32_t high = outcome & (1u << players) - 1, low = outcome >> players or high
    cdef int share = 0
    if high >> seat & 1:
        share += POT_PARTS // 2 // bit_count(high)
    if low >> seat & 1:
        share += POT_PARTS // 2 // bit_count(low)
    return share


cdef inline void credit(Score* scores, int players, uint32_t outcome, double weight) noexcept nogil:
    cdef uint32_t seats = (outcome | outcome >> players) & (1u << players) - 1
    cdef double part
    cdef int seat
    cdef uint32_t lows = outcome >> players
    while lows:
        scores[lowest_bit(lows)].lows += weight * (POT_PARTS // 2 // bit_count(outcome >> players))
        lows &= lows - 1
    if not seats & seats - 1:
        scores[lowest_bit(seats)].wins += weight
        return
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        part = share_of(outcome, players, seat)
        scores[seat].ties += weight
        scores[seat].parts += weight * part
        scores[seat].squares += weight * part * part


cdef inline void count_outcome(Tally* tally, uint32_t outcome, int64_t deals) noexcept nogil:
    if tally.outcomes:
        tally.counts[outcome] += deals
    else:
        credit(tally.scores, tally.players, outcome, <double>deals)


cdef void prepare_tally(Tally* tally, const Ranking* game, int players) noexcept nogil:
    cdef int bits = players if game.low == NO_ORDER else 2 * players
    tally.players = players
    tally.outcomes = 1 << bits if bits <= MAX_SEATS else 0
    memset(tally.counts, 0, tally.outcomes * sizeof(int64_t))


cdef void open_tally(Tally* tally, Score* scores) noexcept nogil:
    tally.scores = scores
    memset(scores, 0, tally.players * sizeof(Score))


cdef void close_tally(Tally* tally) noexcept nogil:
    cdef int outcome
    for outcome in range(1, tally.outcomes):
        if tally.counts[outcome]:
            credit(tally.scores, tally.players, outcome, <double>tally.counts[outcome])
            tally.counts[outcome] = 0


cdef list listed(double deals, const Score* scores, int players, bint whole):
    """The deals, and then the five figures of each seat: ints if they are `whole`."""
    cdef list figures = [PyLong_FromDouble(deals) if whole else <object>deals]
    cdef double count
    cdef const Score* score
    cdef int seat
    for seat in range(players):
        score = &scores[seat]
        for count in (score.wins, score.ties, score.parts, score.squares, score.lows):
            figures.append(PyLong_FromDouble(count) if whole else <object>count)
    return figures


cdef object new_object = object.__new__
cdef tuple FIELDS = Equity.__match_args__


cpdef object exact_equity(list figures, object weight_exponent):
    """`weight_exponent` undoes the scaling of the weights, and is None where there are none."""
    cdef list shares = [], wins = [], ties = []
    cdef Py_ssize_t first
    cdef bint has_low = False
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
