from pulje._core.sweeper cimport SortedHands, Payoff


# The sweeps whose sum, over `divisor`, is one kind of answer.
cdef struct Sweeps:
    SortedHands* rivers
    int count
    Payoff payoff
    double divisor
