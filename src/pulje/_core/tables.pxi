"""Owns the table data, which other modules reach through one pointer."""

cdef extern from "table_data.h":
    const LookupTables PULJE_TABLES


cdef const LookupTables* tables() noexcept nogil:
    return &PULJE_TABLES


def sizes():
    """The bytes that the standard order reads, and the bytes of all tables."""
    cdef const LookupTables* t = tables()
    shared = <const char*>&t.orders[0] - <const char*>&t.key[0]
    return shared + sizeof(Order), sizeof(LookupTables)
