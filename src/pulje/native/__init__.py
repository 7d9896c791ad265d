"""Ranks hands from a caller's own compiled loop: in Numba, in Cython, and through `pulje.h` in C.

These calls give 0 for bad cards and never raise there. They also work in Python, for debugging.
"""

from pulje.native._calls import add_card, no_cards, rank_cards, rank_omaha, rank_partial
from pulje.native._entries import _TABLE as _TABLE  # what pulje.h imports
from pulje.native._entries import __pyx_capi__ as __pyx_capi__  # what Cython imports

__all__ = ["add_card", "no_cards", "rank_cards", "rank_omaha", "rank_partial"]

for _name in __all__:
    globals()[_name].__module__ = __name__  # pickles must not name a private module
del _name
