from pulje.solver._isomorphism cimport Scheme


cdef class Numbering:
    cdef Scheme scheme
    cdef readonly tuple _groups
