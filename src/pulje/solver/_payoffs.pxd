from pulje._core.sweeper cimport Ladder, Payoff


# The sweeps whose sum, over `divisor`, is one kind of answer.
cdef struct Sweeps:
    Ladder* ladders
    int count
    Payoff payoff
    double divisor
