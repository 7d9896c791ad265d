from pulje._equity.layout cimport Layout


cpdef bint is_small(Layout layout) except -1
cpdef tuple count_small(Layout layout)
