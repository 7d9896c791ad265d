"""The two methods of ICM."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.math cimport M_PI, cos, exp, expm1, log, sqrt

from pulje._core.lookup cimport bit_count, lowest_bit

include "clocks.pxi"
include "subsets.pxi"
