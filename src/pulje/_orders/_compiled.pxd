from cpython.object cimport PyObject

# `kind` is one of RANK_TYPES, and `number` is within its order.
cdef object new_rank(PyObject* kind, int number)
