from pulje._core.lookup cimport MAX_SEATS


cdef enum:
    # Ranks count from here. A replay puts mucked hands below an unknown one.
    UNRANKED = MAX_SEATS + 1
