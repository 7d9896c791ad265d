from pulje._play.engine.dealer cimport Stacked
from pulje._play.engine.redeal cimport Known
from pulje._play.engine.shuffle cimport Stub
from pulje._play.engine.table cimport Table


cdef bint fit_mucks(Table t, const Known* known, Stub* chance, Stacked* stacked) noexcept nogil
