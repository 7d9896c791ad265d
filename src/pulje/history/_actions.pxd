from libc.stdint cimport int64_t

from pulje._play.engine.table cimport Cards


cdef enum:
    REMARK = -1  # the kind of an action that is only commentary


cdef struct Action:
    int kind
    int seat
    int64_t chips
    Cards cards
