cimport cython

from pulje._play.state cimport TableState


@cython.final
@cython.no_gc
cdef class Sight:
    cdef TableState state  # a snapshot
    cdef int viewer

    cpdef object tell(self, str name)


cdef Sight sight_of(TableState snapshot, int viewer)
