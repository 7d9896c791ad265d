cdef extern from "pyrank.h":
    void adopt_rank_type "pulje_adopt_rank_type"(type kind)
    object new_rank "pulje_new_rank"(type kind, int number)
