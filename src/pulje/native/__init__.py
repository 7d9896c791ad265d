"""Ranks and values hands from a caller's own compiled loop: in Numba, in Cython, and through `pulje.h` in C.

These calls give 0 for bad input, or -1 where 0 is an answer, and never raise there.
They also work in Python, for debugging.
"""

from pulje.native._calls import (
    add_card,
    index,
    no_cards,
    rank_cards,
    rank_each,
    rank_omaha,
    rank_partial,
    values,
)
from pulje.native._entries import _TABLE as _TABLE  # what pulje.h imports
from pulje.native._entries import __pyx_capi__ as __pyx_capi__  # what Cython imports

__all__ = ["add_card", "index", "no_cards", "rank_cards", "rank_each", "rank_omaha", "rank_partial", "values"]

for _name in __all__:
    globals()[_name].__module__ = __name__  # pickles must not name a private module
del _name
