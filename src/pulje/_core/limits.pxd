# The values are in pulje._base.limits.

cdef extern from "base_limits.h":
    enum:
        MAX_SEATS "PULJE_MAX_SEATS"
        MAX_PAYERS "PULJE_MAX_PAYERS"
        MAX_RAISES "PULJE_MAX_RAISES"
        MAX_HOLE "PULJE_MAX_HOLE"
        MAX_BOARD "PULJE_MAX_BOARD"
        MAX_PADDED "PULJE_MAX_PADDED"
        COMBINATIONS "PULJE_COMBINATIONS"
        POT_PARTS "PULJE_POT_PARTS"
        WHOLE_RATE "PULJE_WHOLE_RATE"
    const long long MAX_CHIPS "PULJE_MAX_CHIPS"
