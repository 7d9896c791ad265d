"""The inner loops of a hold'em solver: all 1,326 hands at once, and an index of hands up to their suits."""

from pulje.solver._indexer import Indexer
from pulje.solver._push_fold import PushFold, push_fold
from pulje.solver._vectors import COMBOS, Showdown, combo_index, equities, histograms, ranks

__all__ = ["COMBOS", "Indexer", "Showdown", "combo_index", "equities", "histograms", "ranks"]
__all__ += ["PushFold", "push_fold"]

for _call in (combo_index, equities, histograms, push_fold, ranks):
    _call.__module__ = __name__  # pickles must not name a private module
del _call
