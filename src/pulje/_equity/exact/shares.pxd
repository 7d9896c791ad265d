cpdef object exact_equity(list figures, object weight_exponent)
