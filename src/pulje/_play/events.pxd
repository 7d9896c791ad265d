# Viewers besides the seats.
cdef enum:
    ONLOOKER = -1
    DEALER = -2
